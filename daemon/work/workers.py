"""The pool of worker processes. Each job has a time and a memory limit, and its worker can be killed."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any

import psutil

from papersd.handlers.settings.daemon import DaemonSettings
from papersd.library.disk import MEGABYTE
from papersd.library.errors import CannotWork, Refusal

WARMING = "warming"  # the lane of a spare worker that is still importing
ATTEMPTS = 3  # a worker may be killed from outside once or twice; a third death is the file's doing
WATCH_SECONDS = 0.1  # how often a running job's time and memory are looked at
EXIT_SECONDS = 2  # for a worker that has hung up to say how it ended
WORN_MB = 300  # a worker that has grown past this is replaced between jobs
IDLE_MB = 185  # for an idle daemon and its one spare worker together; past it, the worker is replaced
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OMP_THREAD_LIMIT"), "1")


@dataclass
class Job:
    lane: str  # jobs are counted by lane, so that slow ones cannot crowd out a new drop
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    finish: Callable[[Any], None]  # gets the result, or the exception
    seconds: float | None = None  # instead of the limit for one file
    own_worker: bool = False  # it imports much, so its worker is not kept
    attempts: int = 0


def _megabytes(pid: int) -> float:
    try:
        return psutil.Process(pid).memory_info().rss / MEGABYTE
    except psutil.Error:
        return 0


class _Worker:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "papersd.daemon.work.worker", str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=os.environ | _ONE_THREAD,
                start_new_session=True,  # out of reach of Ctrl-C, and killed together with its children
            )
        self.connection = Connection(ours.detach())
        self.job: Job | None = None
        self.started = 0.0
        self.jobs_done = 0

    def megabytes(self) -> float:
        return _megabytes(self.process.pid)

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.connection.close()


class Workers:
    def __init__(self, settings: DaemonSettings) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.size = settings.workers or cores or 1
        self._settings = settings
        self._workers: list[_Worker] = []
        self._bell, self._clapper = socket.socketpair()
        self._clapper.setblocking(False)

    def running(self, *lanes: str) -> int:
        """Jobs in these lanes, or in all."""
        return sum(1 for worker in self._workers if worker.job and (not lanes or worker.job.lane in lanes))

    def running_for(self, lane: str, seconds: float) -> int:
        """Jobs in this lane that have taken longer than that."""
        before = time.monotonic() - seconds
        return sum(
            1 for each in self._workers if each.job and each.job.lane == lane and each.started < before
        )

    def has_free(self) -> bool:
        return any(worker.job is None or worker.job.lane == WARMING for worker in self._workers)

    def start(self, job: Job) -> None:
        worker = next((worker for worker in self._workers if worker.job is None), None)
        if worker is None or job.own_worker:
            worker = _Worker()
            self._workers.append(worker)
        worker.job, worker.started = job, time.monotonic()
        job.attempts += 1
        with suppress(OSError):  # it has died, which `wait` finds out
            worker.connection.send((job.function, job.arguments))

    def wake(self) -> None:
        """Ends a `wait` early. Safe from any thread and from a signal handler."""
        with suppress(OSError):
            self._clapper.send(b"\0")

    def wait(self, seconds: float | None) -> list[tuple[Job, Any]]:
        """The jobs that ended within that time, each with its result or exception."""
        if self.running():
            seconds = WATCH_SECONDS if seconds is None else min(seconds, WATCH_SECONDS)
        ready = wait([self._bell, *(worker.connection for worker in self._workers)], seconds)
        if self._bell in ready:
            self._bell.recv(4096)
        ended: list[tuple[Job, Any]] = []
        for worker in self._workers[:]:
            if worker.connection in ready:
                ended += self._collect(worker)
            elif worker.job and (refusal := self._overrun(worker, worker.job)):
                ended.append((worker.job, refusal))
                self._retire(worker)
        return ended

    def trim(self) -> None:
        """Keeps one small worker of those that are free."""
        free = [worker for worker in self._workers if worker.job is None]
        room = IDLE_MB - _megabytes(os.getpid())
        spare = next((worker for worker in free if worker.jobs_done <= 1 or worker.megabytes() < room), None)
        for worker in free:
            if worker is not spare:
                self._retire(worker)

    def close(self) -> None:
        for worker in self._workers[:]:
            self._retire(worker)
        self._bell.close()
        self._clapper.close()

    def _collect(self, worker: _Worker) -> list[tuple[Job, Any]]:
        job, worker.job = worker.job, None
        try:
            result = worker.connection.recv()
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                worker.process.wait(EXIT_SECONDS)
            self._retire(worker)
            if job and worker.process.returncode > 0:  # a bad file ends a worker by a signal
                return [(job, CannotWork(f"exit status {worker.process.returncode}"))]
            if job and job.attempts < ATTEMPTS:
                self.start(job)
                return []
            result = Refusal(
                f"Reading it crashed a worker {ATTEMPTS} times. The file is probably damaged: "
                "download it again, or open it in a viewer and print it to a new PDF."
            )
        else:
            worker.jobs_done += 1
            if (job and job.own_worker) or worker.megabytes() > WORN_MB:
                self._retire(worker)
        return [(job, result)] if job else []

    def _overrun(self, worker: _Worker, job: Job) -> Refusal | None:
        seconds, megabytes = job.seconds or self._settings.max_file_seconds, self._settings.max_memory_mb
        if time.monotonic() - worker.started > seconds:
            limit = (
                f"took over the limit of {seconds:g} seconds. If the file is sound, raise `max_file_seconds`"
            )
        elif worker.megabytes() > megabytes:
            limit = f"passed the memory limit of {megabytes} MB. If the file is sound, raise `max_memory_mb`"
        else:
            return None
        return Refusal(f"Reading it {limit} under [daemon] in the config.")

    def _retire(self, worker: _Worker) -> None:
        worker.kill()
        self._workers.remove(worker)
