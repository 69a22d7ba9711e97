"""The rotated log file, which the daemon and commands beside it all append to."""

import logging

from papersd.handlers.settings.daemon import LogSettings
from papersd.library.disk import MEGABYTE
from papersd.library.layout import Library


class LogFile(logging.Handler):
    """Opens the file for each line, so it follows another process's rotation and a deleted .papersd/."""

    def __init__(self, library: Library, settings: LogSettings) -> None:
        super().__init__()
        self._path = library.log
        self._settings = settings

    def emit(self, record: logging.LogRecord) -> None:
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write(self.format(record) + "\n")
                full = file.tell() > self._settings.max_mb * MEGABYTE
            if full:
                self._rotate()
        except OSError:
            self.handleError(record)

    def _rotate(self) -> None:
        for number in reversed(range(self._settings.keep)):
            older = self._path.with_suffix(f".log.{number}") if number else self._path
            if older.exists():
                older.replace(self._path.with_suffix(f".log.{number + 1}"))
        self._path.touch()
