"""The inbox: which files are whole, and how one leaves it."""

from papersd.handlers.inbox.drops import HIDDEN_REASON, Drop, list_drops
from papersd.handlers.inbox.leaving import list_failed, move_to_failed, put_back, remove
from papersd.handlers.inbox.waiting import Inbox

__all__ = [
    "HIDDEN_REASON",
    "Drop",
    "Inbox",
    "list_drops",
    "list_failed",
    "move_to_failed",
    "put_back",
    "remove",
]
