"""Makes a paper's folder out of sight, then moves it into the library in one step."""

from papersd.handlers.filing.rereading import take_reading
from papersd.handlers.filing.scratch import clear_abandoned_scratch, discard, scratch_folder
from papersd.handlers.filing.shelving import Outcome, shelve
from papersd.handlers.filing.staging import stage

__all__ = [
    "Outcome",
    "clear_abandoned_scratch",
    "discard",
    "scratch_folder",
    "shelve",
    "stage",
    "take_reading",
]
