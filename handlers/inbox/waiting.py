"""Decides when a dropped file is whole."""

import math
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from papersd.handlers import convert
from papersd.handlers.events import report, warn
from papersd.handlers.inbox.drops import HIDDEN_REASON, Drop, list_drops
from papersd.handlers.settings.daemon import DaemonSettings
from papersd.library.disk import is_being_written
from papersd.library.layout import Library

DOUBT_SECONDS = 1.5  # for what does not look like a whole PDF: long enough to see that it is growing
PATIENCE_SECONDS = 10  # a single run leaves a file that grows for longer to the next run
RECHECK_SECONDS = 0.25  # closing a file changes nothing that a scan sees, so an open one is asked again


@dataclass
class _Wait:
    drop: Drop
    since: float
    due: float
    reported: bool = False


class Inbox:
    """Hands out each drop once, the newest first, so that one paper never waits behind an import."""

    def __init__(self, folder: Path, settings: DaemonSettings, patient: bool) -> None:
        """Unless `patient`, a cut-off file that nobody is writing is given up on at once."""
        self.folder = folder
        self._settings = settings
        self._patient = patient
        self._started = time.monotonic()
        self._waits: dict[Path, _Wait] = {}  # oldest first
        self._taken: set[Drop] = set()
        self._emptied: dict[Path, float] = {}
        self._hidden: dict[Path, float] = {}  # when each is to be named in the log

    def __len__(self) -> int:
        return len(self._waits)

    def scan(self) -> None:
        Library(self.folder.parent).check_inbox()
        listed, hidden = list_drops(self.folder)
        now, drops = time.monotonic(), set(listed)
        self._report_hidden(hidden, now)
        self._taken &= drops
        earlier = self._waits
        self._waits = {path: wait for path, wait in earlier.items() if wait.drop in drops}
        for drop in sorted(drops - self._taken, key=lambda drop: str(drop.path), reverse=True):
            if drop.path not in self._waits:
                growing = earlier.get(drop.path)
                reported = bool(growing and growing.reported)
                self._waits[drop.path] = _Wait(drop, now, now + self._settings.settle_seconds, reported)
                if growing and not self._patient and now - self._started > PATIENCE_SECONDS:
                    report(
                        "waiting", file=str(drop.path.relative_to(self.folder)), reason="it is still growing"
                    )
                    self._leave(drop)

    def take(self) -> Drop | None:
        now = time.monotonic()
        for wait in list(reversed(self._waits.values())):
            if wait.due > now:
                continue
            if not wait.drop.is_unchanged():
                self.scan()
                return None
            if self._is_ready(wait, now):
                self._leave(wait.drop)
                for parent in wait.drop.path.relative_to(self.folder).parents[:-1]:
                    self._emptied[self.folder / parent] = now
                return wait.drop
        return None

    def release(self, drop: Drop) -> None:
        """The next scan takes the file as new, should it be there still or again."""
        self._taken.discard(drop)

    def seconds_until_due(self) -> float | None:
        due = min((wait.due for wait in self._waits.values()), default=None)
        return None if due is None else max(due - time.monotonic(), 0)

    def remove_emptied_folders(self) -> None:
        """Only once they have been quiet for long, since a copy may still be filling them."""
        quiet = self._settings.incomplete_seconds if self._patient else 0
        for folder, taken in sorted(self._emptied.items(), reverse=True):
            if time.monotonic() - taken >= quiet:
                del self._emptied[folder]
                with suppress(OSError):
                    folder.rmdir()

    def _report_hidden(self, paths: list[Path], now: float) -> None:
        """Once each. A daemon first waits, since some program may be about to rename it."""
        due = now + DOUBT_SECONDS if self._patient else now
        self._hidden = {path: self._hidden.get(path, due) for path in paths}
        for path in paths:
            if self._hidden[path] <= now:
                warn("ignored", file=str(path.relative_to(self.folder)), reason=HIDDEN_REASON)
                self._hidden[path] = math.inf

    def _leave(self, drop: Drop) -> None:
        del self._waits[drop.path]
        self._taken.add(drop)

    def _is_ready(self, wait: _Wait, now: float) -> bool:
        path, waited = wait.drop.path, now - wait.since
        if not wait.drop.is_file:
            return True
        try:
            is_open, whole = is_being_written(path), convert.looks_whole(path)
            with path.open("rb") as file:
                is_pdf = b"%PDF-" in file.read(1024)
        except OSError:
            return True  # the worker names the cause
        incomplete = self._settings.incomplete_seconds if self._patient else DOUBT_SECONDS
        needed = incomplete if not whole else 0 if is_pdf else min(DOUBT_SECONDS, incomplete)
        if waited >= needed and not is_open:
            is_open = not whole and _is_open_on_macos(path)
            if not is_open:
                return True
        wait.due = now + min(max(waited / 4, RECHECK_SECONDS), self._settings.rescan_seconds)
        if waited >= DOUBT_SECONDS:
            if not wait.reported:
                reason = "a program is still writing it" if is_open else "it is not whole yet"
                report("waiting", file=str(path.relative_to(self.folder)), reason=reason)
                wait.reported = True
            if not self._patient:
                self._leave(wait.drop)
        return False


def _is_open_on_macos(path: Path) -> bool:
    """Slow, so it is asked only before a file is given up on."""
    if sys.platform != "darwin":
        return False
    import psutil

    name = str(path.resolve())
    files = (process.info["open_files"] or () for process in psutil.process_iter(["open_files"]))
    return any(file.path == name for opened in files for file in opened)
