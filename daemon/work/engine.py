"""The loop that does the work, for the daemon and for commands. One thread owns the index and the writes."""

import time
from collections import deque
from collections.abc import Iterable
from typing import Any, Self

from papersd.daemon.work.background import REFIT, Background
from papersd.daemon.work.inbox_feed import InboxFeed
from papersd.daemon.work.intake import Intake
from papersd.daemon.work.workers import Job, Workers
from papersd.handlers import changes, pipeline
from papersd.handlers.events import warn_once
from papersd.handlers.workspace import Workspace

QUIET_SECONDS = 2  # drops come in bursts, so a daemon re-fits only after this long without one


class Engine:
    def __init__(self, workspace: Workspace, *, inbox: bool = False, patient: bool = False) -> None:
        """A `patient` engine expects more to come: it waits for paused files and re-fits in batches."""
        self.workspace = workspace
        self.workers = Workers(workspace.settings.daemon)
        self.intake = Intake(workspace, self.workers, patient)
        self.feed = InboxFeed(workspace, self.workers, self.intake, patient) if inbox else None
        self.background = Background(workspace, self.workers, patient)
        self.unnoticed: deque[str] = deque()  # nothing is filed until the index knows these folders
        self._ended: deque[tuple[Job, Any]] = deque()
        self._quiet_seconds = QUIET_SECONDS if patient else 0
        self._quiet_from = 0.0
        self._outside_changes = 0
        self._writing = False  # a backlog is finished before the next re-fit, or each batch could start one
        self._guides_owed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workers.close()

    def look_at_everything(self) -> None:
        self.unnoticed = deque(changes.scan(self.workspace))
        self.intake.start_over()
        self._guides_owed = True
        self.notice([])
        pipeline.retry_put_off(self.workspace)
        self._report_faults(paper.id for paper in self.workspace.index.papers.flagged())
        if self.feed:
            self.feed.inbox.scan()

    def notice(self, names: list[str]) -> None:
        pipeline.notice(self.workspace, names)
        self._report_faults(names)
        outside_changes = self.workspace.index.outside_changes()
        self._guides_owed |= bool(names) or outside_changes != self._outside_changes
        self._outside_changes = outside_changes

    def look_at_guides(self) -> None:
        """Someone may have deleted or overwritten one."""
        self._guides_owed = True

    def step(self, longest_wait: float) -> bool:
        """Does the most urgent piece of work, or waits for some. False once none is left."""
        if self.unnoticed:
            count = min(len(self.unnoticed), pipeline.NOTICE_BATCH)
            self.notice([self.unnoticed.popleft() for _ in range(count)])
            return True
        self._start_filing()
        if self._ended:
            job, result = self._ended.popleft()
            job.finish(result)
            self._guides_owed = True
            return True
        self.intake.announce()
        wrote = not self.intake.is_busy() and self._catch_up()
        busy = bool(
            wrote or self.workers.running() or self.intake.is_busy() or (self.feed and self.feed.is_busy())
        )
        self._ended += self.workers.wait(0 if wrote else self._seconds_to_wait(longest_wait))
        return busy

    def _start_filing(self) -> None:
        if self.feed:
            self.feed.dispatch()
        self.intake.dispatch()
        if self.intake.is_busy():
            self._quiet_from = time.monotonic() + self._quiet_seconds

    def _catch_up(self) -> bool:
        """Starts background work and writes one batch of what is owed. Says whether it wrote."""
        if self.feed and self.feed.inbox.seconds_until_due() == 0:
            return False
        self.background.dispatch()
        if not self._writing and time.monotonic() >= self._quiet_from:
            self.background.start_refit()
        # What is written during a re-fit would be written again after it.
        if self.workers.running(REFIT):
            return False
        self._writing = pipeline.write_batch(self.workspace)
        if self._writing:
            self._guides_owed = True
            return True
        if self._guides_owed:
            pipeline.write_guides(self.workspace)
            self._guides_owed = False
        return False

    def _seconds_to_wait(self, longest: float) -> float:
        due = self.feed.inbox.seconds_until_due() if self.feed and self.intake.has_room() else None
        return longest if due is None else min(due, longest)

    def _report_faults(self, ids: Iterable[str]) -> None:
        for paper in filter(None, map(self.workspace.index.papers.get, ids)):
            for fault in paper.faults:
                warn_once("broken", id=paper.id, reason=str(fault))
