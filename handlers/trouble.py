"""Tells the library's own trouble, such as a full disk, from that of one paper."""

import os
import traceback
from pathlib import Path

from papersd.library import disk
from papersd.library.errors import CannotWork, IndexReplaced, PapersdError, ScratchLost, UnusableLibrary
from papersd.library.index import IndexFailure, is_damage, is_unwritable
from papersd.library.layout import Library


def is_library_trouble(error: BaseException, library: Library) -> bool:
    if isinstance(error, OSError):
        return error.errno in disk.TROUBLE or not all(
            os.access(path, os.W_OK) for path in (library.root, library.state)
        )
    return (
        isinstance(error, IndexReplaced | ScratchLost | CannotWork | UnusableLibrary)
        or is_damage(error)
        or is_unwritable(error)
    )


def describe(error: BaseException) -> str:
    """An expected error speaks for itself. Any other is a bug, and says where it happened."""
    if isinstance(error, PapersdError | OSError | IndexFailure):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {'/'.join(Path(frames[-1].filename).parts[-2:])}:{frames[-1].lineno}" if frames else ""
    return f"This is a bug in papersd; please report it: {type(error).__name__}{place}: {error}"
