"""The clock: says when a periodic job is due. The loop does the job, so one thread owns the index."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from apscheduler.executors.debug import DebugExecutor
from apscheduler.schedulers.background import BackgroundScheduler


class Schedule:
    def __init__(self, intervals: dict[str, float], wake: Callable[[], None]) -> None:
        self._due: set[str] = set()
        self._wake = wake
        self._clock = time.time()
        # No grace limit, so that a job that fell due while the machine slept runs once on waking.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        executors = {"default": DebugExecutor()}  # runs in the scheduler's own thread
        self._scheduler = BackgroundScheduler(job_defaults=defaults, executors=executors, timezone=UTC)
        for name, seconds in intervals.items():
            self._scheduler.add_job(self._ring, "interval", seconds=seconds, args=[name])
        self._scheduler.start()

    def take(self, name: str) -> bool:
        """Whether the job fell due since it was last taken."""
        before, self._clock = self._clock, time.time()
        if self._clock < before:  # set back, which would stall every job for as long
            for job in self._scheduler.get_jobs():
                job.modify(next_run_time=datetime.now(UTC))
        due = name in self._due
        self._due.discard(name)
        return due

    def stop(self) -> None:
        self._scheduler.shutdown(wait=False)

    def _ring(self, name: str) -> None:
        self._due.add(name)
        self._wake()
