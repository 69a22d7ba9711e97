import os
import shutil
from contextlib import ExitStack

import pytest

from tests.running import RunningDaemon
from tests.typeset import typeset

PLACES = "Harbour Glacier Orchard Desert Canyon Meadow Volcano Lagoon Tundra Forest Prairie Estuary".split()  # noqa: SIM905


@pytest.fixture
def pdf(tmp_path):
    """The bytes of distinct paper number N."""

    def make(number, **options):
        place = PLACES[number]
        text = " ".join(
            f"The {place.lower()} gave reading {number}{n} at station {n * number}." for n in range(60)
        )
        paper = {
            "title": f"{place} Measurements Over {PLACES[number - 5]} Seasons",
            "authors": [f"Ada {place}son"],
            "year": 2000 + number,
            "abstract": f"We measured the {place.lower()} for {number + 2} years. {text[:200]}",
            "sections": [("Introduction", text), ("Conclusion", text)],
        }
        return typeset(tmp_path / "typeset.pdf", **paper | options).read_bytes()

    return make


@pytest.fixture
def start(shelf):
    """Starts the daemon and waits until it is watching."""
    with ExitStack() as stack:

        def start(daemon="", more="", until="watching", **options):
            shelf.configure(f'[log]\nformat = "json"\n[daemon]\nrescan_seconds = 0.3\n{daemon}\n{more}')
            running = stack.enter_context(RunningDaemon(shelf.root.parent, **options))
            running.wait_for(until)
            return running

        yield start


@pytest.fixture
def prefix():
    """Root ignores permissions unless it gives up the capability to."""
    if os.geteuid():
        return []
    if not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to meet a read-only folder")
    given_up = "-dac_override,-dac_read_search"
    return ["setpriv", f"--bounding-set={given_up}", f"--inh-caps={given_up}"]
