"""The daemon: feeds events and the clock to the engine until it is told to stop, and outlasts trouble."""

import os
import signal
import sys
import time
from contextlib import suppress

from papersd.daemon.instance import AlreadyRunning, Instance
from papersd.daemon.log import start_log
from papersd.daemon.watch.schedule import Schedule
from papersd.daemon.watch.sweep import Sweep
from papersd.daemon.watch.watcher import Watcher
from papersd.daemon.work import tasks
from papersd.daemon.work.engine import Engine
from papersd.daemon.work.workers import WARMING, Job
from papersd.handlers import chores, filing, pipeline, uses
from papersd.handlers.events import report, warn
from papersd.handlers.settings.daemon import LogSettings
from papersd.handlers.trouble import describe
from papersd.library.errors import IndexReplaced, ScratchLost, UnusableLibrary
from papersd.library.index import IndexFailure, is_damage
from papersd.library.layout import Library

RESCAN, UPKEEP, DIGEST = "rescan", "upkeep", "digest"
UPKEEP_SECONDS = 15
DIGEST_SECONDS = 3600
PAUSE_SECONDS = 2  # between tries while the library cannot be written
LONG_PAUSE_SECONDS = 30  # for trouble that is unlikely to pass by itself
SCAN_SHARE = 0.1  # a flood of events may keep the inbox scan busy this much of the time
PROBE_BYTES = 2**20  # work resumes once this much can be written


class Daemon:
    def __init__(self, engine: Engine, instance: Instance) -> None:
        assert engine.feed
        self._engine, self._instance = engine, instance
        self._workspace, self._inbox = engine.workspace, engine.feed.inbox
        self._library, settings = self._workspace.library, self._workspace.settings.daemon
        intervals = {RESCAN: settings.rescan_seconds, UPKEEP: UPKEEP_SECONDS, DIGEST: DIGEST_SECONDS}
        self._schedule = Schedule(intervals, engine.workers.wake)
        self._watcher = None if settings.polling else Watcher(self._library, engine.workers.wake)
        self._sweep = Sweep(self._workspace)
        self._stopping = False
        self._announced = False
        self._digest_due = True
        self._next_scan = 0.0
        self._paused_at: int | None = None  # how much work was finished when trouble began

    def run(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as nohup leaves it
            signal.signal(signal.SIGHUP, self._stop)
        filing.clear_abandoned_scratch(self._library)
        self._warm_up()
        trouble: Exception | None = None
        started = False
        while not self._stopping:
            try:
                if trouble or not started:
                    self._start(trouble)
                    trouble, started = None, True
                self._turn()
            except AlreadyRunning:
                raise
            except Exception as error:
                self._pause(error, repeated=trouble is not None)
                trouble = error
        self._shut_down()

    def _start(self, trouble: Exception | None) -> None:
        if trouble:
            _probe(self._library)
            self._instance.hold()
            self._library.create()
            self._workspace.reopen(discard=is_damage(trouble))
        if self._watcher:
            self._watcher.arm()
        self._engine.look_at_everything()

    def _turn(self) -> None:
        engine = self._engine
        wait = self._follow_events()
        if self._schedule.take(RESCAN):
            self._rescan()
        if self._schedule.take(UPKEEP):
            self._upkeep()
        self._digest_due |= self._schedule.take(DIGEST)
        if not self._announced and not engine.unnoticed and not engine.workers.running(WARMING):
            self._announced = True
            report(
                "watching",
                inbox=str(self._library.inbox),
                papers=self._workspace.index.papers.count(),
                pid=os.getpid(),
            )
        busy = engine.step(wait)
        if self._paused_at is not None and (not busy or self._finished() > self._paused_at):
            self._paused_at = None
            report("resumed")
        if not busy and self._digest_due:
            self._digest_due = False
            uses.write_digest_if_due(self._workspace)

    def _follow_events(self) -> float:
        """Says how long the engine may wait."""
        watcher, wait = self._watcher, self._workspace.settings.daemon.rescan_seconds
        if watcher is None:
            return wait
        folders = watcher.changed_folders()
        self._sweep.hint(folders)
        if self._library.inbox.name in folders:
            watcher.arm(again=True)
            watcher.inbox_changed = True
        if watcher.inbox_changed and (now := time.monotonic()) < self._next_scan:
            return self._next_scan - now
        if watcher.inbox_changed:
            watcher.inbox_changed = False
            self._scan_inbox()
        return wait

    def _scan_inbox(self) -> None:
        started = time.monotonic()
        self._inbox.scan()
        self._next_scan = started + max((time.monotonic() - started) / SCAN_SHARE, 0.02)

    def _rescan(self) -> None:
        self._instance.hold()
        self._scan_inbox()
        if not self._engine.unnoticed:
            self._engine.unnoticed += self._sweep.changed_folders()
            self._engine.notice([])

    def _upkeep(self) -> None:
        engine = self._engine
        self._instance.hold()  # raises where the library has gone, which must not be made anew
        self._library.create_inbox()
        if self._watcher:
            self._watcher.arm()
        self._inbox.remove_emptied_folders()
        pipeline.retry_put_off(self._workspace)
        engine.background.chores = chores.allowed(self._workspace.settings)  # an OCR engine may have come
        engine.intake.filed.clear()
        engine.look_at_guides()
        if not engine.intake.is_busy():
            engine.workers.trim()
            self._warm_up()

    def _warm_up(self) -> None:
        if not self._engine.workers.has_free():
            self._engine.workers.start(Job(WARMING, tasks.warm_up, (), lambda _: None))

    def _pause(self, error: Exception, repeated: bool) -> None:
        lost_state = isinstance(error, IndexReplaced) or is_damage(error) or not self._library.state.exists()
        if lost_state and not repeated and self._library.root.is_dir():
            warn("reindexing", reason="the index was deleted or damaged, and is rebuilt from the folders")
            time.sleep(0.2)  # lets an `rm -r` finish
            return
        if self._paused_at is None:
            self._paused_at = self._finished()
            _say_paused(self._library, error)
        is_passing = isinstance(error, OSError | IndexFailure | ScratchLost)
        until = time.monotonic() + (PAUSE_SECONDS if is_passing else LONG_PAUSE_SECONDS)
        while not self._stopping and time.monotonic() < until:
            time.sleep(0.1)

    def _finished(self) -> int:
        return self._engine.intake.finished + self._engine.background.finished

    def _stop(self, *_: object) -> None:
        self._stopping = True
        self._engine.workers.wake()

    def _shut_down(self) -> None:
        """What is being read stays in the inbox for the next start."""
        self._schedule.stop()
        if self._watcher:
            self._watcher.stop()
        self._engine.workers.close()
        with suppress(OSError, IndexFailure, IndexReplaced, UnusableLibrary):
            self._engine.intake.announce(now=True)
        filing.clear_abandoned_scratch(self._library)
        report("stopped")


def wait_until_writable(library: Library, log: LogSettings) -> None:
    """A daemon that starts on a full or read-only disk waits, as a running one does."""
    library.check_format()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    start_log(library, log)
    paused = False
    while library.root.is_dir():
        try:
            _probe(library)
            break
        except OSError as error:
            if not paused:
                _say_paused(library, error)
            paused = True
            time.sleep(PAUSE_SECONDS)
    if paused:
        report("resumed")


def _probe(library: Library) -> None:
    """Raises where the library cannot be written."""
    library.create_state()
    if not os.access(library.root, os.W_OK):
        raise PermissionError(f"{library.root} is read-only")
    probe = library.state / f"probe-{os.getpid()}"
    try:
        probe.write_bytes(bytes(PROBE_BYTES))
    finally:
        probe.unlink(missing_ok=True)


def _say_paused(library: Library, error: Exception) -> None:
    remedy = "Nothing is lost, and work resumes by itself once the disk has room and can be written."
    if not isinstance(error, OSError | IndexFailure):
        remedy = "Nothing is lost, and it is tried again now and then."
    warn("paused", library=str(library.root), reason=f"{describe(error).rstrip('.')}. {remedy}")
