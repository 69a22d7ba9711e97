"""Locks that the system releases when their holder dies, however it dies."""

import fcntl
import os
from contextlib import suppress

from papersd.library.layout import Library


class WriteLock:
    """Writers take turns. It is held on the library folder itself, which outlives a deleted .papersd/."""

    def __init__(self, library: Library | None) -> None:
        self._library = library
        self._descriptor = -1
        self.depth = 0

    def __enter__(self) -> None:
        if self._library and not self.depth:
            self._descriptor = _lock(self._library)
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1
        if self._library and not self.depth:
            os.close(self._descriptor)


def _lock(library: Library) -> int:
    descriptor = os.open(library.root, os.O_RDONLY)
    with suppress(OSError):
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        return descriptor
    os.close(descriptor)
    # NFS locks only files that are open for writing.
    descriptor = os.open(library.state / "write.lock", os.O_RDWR | os.O_CREAT, 0o666)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    return descriptor
