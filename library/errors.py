"""Failures that a person can act on. Each message names the cause and the way out."""

from papersd.library import disk
from papersd.library.records import Fault


class PapersdError(Exception):
    """A command could not run."""

    exit_status = 2


class Refusal(PapersdError):
    """One file or source cannot be taken. The text is what `failed/*.reason.txt` says."""

    exit_status = 1


class Incomplete(Refusal):
    """The file is empty or cut short, so it may still be arriving."""


class BrokenFile(PapersdError):
    """A file that a person edits cannot be understood, so it is left untouched."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


def unreadable(file: str, error: OSError) -> Fault:
    """Raises the error again where the disk is at fault and not the file."""
    if error.errno in disk.TROUBLE:
        raise error
    return Fault(file, None, f"cannot be read: {error.strerror}. Make it an ordinary file that you may read.")


class UnusableLibrary(PapersdError):
    """Nothing may be written until a person has mended the library's layout or upgraded papersd."""


class IndexReplaced(PapersdError):
    """The index file was deleted or replaced while it was open."""


class ScratchLost(PapersdError):
    """Something deleted a folder that was being put together."""

    def __str__(self) -> str:
        return f"{self.args[0]} was deleted while a file was being read. The file is still where it was."


class CannotWork(PapersdError):
    """The workers fail whatever they are given, so no file is to blame."""

    def __str__(self) -> str:
        return (
            f"A worker cannot start ({self.args[0]}). Restart papersd after an upgrade, or install it again."
        )


class FileBusy(PapersdError):
    """Another program keeps writing a file that papersd wants to update."""
