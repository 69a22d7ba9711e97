"""The work that no drop waits for: chores on PDFs, re-fits of the tag model, and what goes online."""

import time
from collections.abc import Collection
from functools import partial
from pathlib import Path

from papersd.daemon.work import tasks
from papersd.daemon.work.workers import Job, Workers
from papersd.handlers import chores, filing, passes, pipeline
from papersd.handlers.events import report, warn, warn_once
from papersd.handlers.settings import Settings
from papersd.handlers.tags import stage as tags
from papersd.handlers.trouble import describe, is_library_trouble
from papersd.handlers.workspace import Workspace
from papersd.library.errors import FileBusy
from papersd.library.folder import STRUCTURE, Stamps, is_pdf_name
from papersd.library.records import Document

CHORE, REFIT, ONLINE = "chore", "refit", "online"
OCR_SECONDS_A_PAGE = 60  # many times what Tesseract needs
LONG_JOB_SECONDS = 3600
RETRY_SECONDS = 600  # after a failed re-fit, or an outage of the model


def wants_online(settings: Settings) -> bool:
    return settings.network.enrich or passes.wants_unattended(settings)


class Background:
    def __init__(self, workspace: Workspace, workers: Workers, patient: bool) -> None:
        self._workspace = workspace
        self._workers = workers
        self._patient = patient
        self._busy: set[str] = set()
        self._rest_until = {REFIT: 0.0, ONLINE: 0.0}
        self.chores = chores.allowed(workspace.settings)
        self.only: Collection[str] | None = None  # leave the other papers' work to a daemon
        self.refits = True
        self.finished = 0
        self.failures = 0

    def owed(self) -> int:
        return sum(map(self._workspace.index.pending.count, self.chores)) if self.only is None else 0

    def start_refit(self) -> bool:
        workspace = self._workspace
        if not (self.refits and self._may_start(REFIT) and tags.refit_due(workspace, patient=self._patient)):
            return False
        arguments = (workspace.library, workspace.settings)
        self._workers.start(
            Job(REFIT, tasks.refit, arguments, self._take_fit, LONG_JOB_SECONDS, own_worker=True)
        )
        return True

    def dispatch(self) -> None:
        # A daemon keeps one core for the next drop.
        room = max(self._workers.size - self._patient, 1)
        for chore in self.chores:
            while self._workers.running(CHORE) < room and (paper_id := self._next(chore)):
                self._start_chore(chore, paper_id)
        workspace = self._workspace
        if self._may_start(ONLINE) and (paper_id := self._next(ONLINE)) and self._is_drawn(paper_id):
            arguments = (workspace.library, workspace.settings, paper_id)
            finish = partial(self._back_from_online, paper_id)
            self._workers.start(Job(ONLINE, tasks.go_online, arguments, finish, LONG_JOB_SECONDS))

    def _is_drawn(self, paper_id: str) -> bool:
        """A model that takes page images waits for them."""
        wanted = self._workspace.settings.model.images and chores.IMAGES in self.chores
        return not (wanted and self._workspace.index.pending.has(chores.IMAGES, paper_id))

    def _may_start(self, lane: str) -> bool:
        return not self._workers.running(lane) and time.monotonic() >= self._rest_until[lane]

    def _next(self, stage: str) -> str | None:
        pending = self._workspace.index.pending
        if self.only is None:
            owed = pending.next(stage, len(self._busy) + 1)
        else:
            owed = [paper_id for paper_id in self.only if pending.has(stage, paper_id)]
        return next((paper_id for paper_id in owed if paper_id not in self._busy), None)

    def _start_chore(self, chore: str, paper_id: str) -> None:
        workspace = self._workspace
        folder = workspace.library.folder(paper_id)
        if reason := chores.obstacle(folder):
            self._put_off(chore, paper_id, reason)
            return
        scratch, paper = filing.scratch_folder(workspace.library), workspace.index.papers.get(paper_id)
        seconds = workspace.settings.daemon.max_file_seconds
        if paper and chore != chores.IMAGES:
            seconds += paper.pages * OCR_SECONDS_A_PAGE
        arguments = (chore, folder, scratch, workspace.settings)
        finish = partial(
            self._finish_chore, chore, paper_id, scratch, self._sources(paper_id), time.monotonic()
        )
        self._busy.add(paper_id)
        self._workers.start(Job(CHORE, chores.do, arguments, finish, seconds))

    def _put_off(self, chore: str, paper_id: str, reason: str) -> None:
        self.failures += 1
        warn_once("unfinished", id=paper_id, step=chore, reason=reason)
        with self._workspace.writing():
            if chore == chores.ACCEPT:  # later it might accept another PDF than the one that was meant
                self._workspace.index.pending.remove(chore, [paper_id])
            else:
                pipeline.put_off(self._workspace, chore, paper_id)

    def _sources(self, paper_id: str) -> Stamps:
        """The files that a chore reads."""
        stamps = self._workspace.index.papers.stamps(paper_id)
        return {name: stamp for name, stamp in stamps.items() if name == STRUCTURE or is_pdf_name(name)}

    def _finish_chore(
        self, chore: str, paper_id: str, scratch: Path, sources: Stamps, started: float, result: object
    ) -> None:
        workspace = self._workspace
        self._busy.discard(paper_id)
        try:
            with workspace.writing():
                pipeline.notice(workspace, [paper_id])
                if sources and self._sources(paper_id) != sources:
                    return  # it stays owed, and is done again on the files as they are now
                workspace.index.pending.remove(chore, [paper_id])
                self.finished += 1
                if sources and self._keep(chore, paper_id, scratch, result):
                    self._log(chore, paper_id, round(1000 * (time.monotonic() - started)))
        finally:
            filing.discard(scratch)

    def _keep(self, chore: str, paper_id: str, scratch: Path, result: object) -> bool:
        workspace = self._workspace
        folder = workspace.library.folder(paper_id)
        try:
            if isinstance(result, Exception):
                raise result
            if isinstance(result, Document):
                filing.take_reading(folder, result)
            chores.keep_images(folder, scratch)
        except FileBusy as busy:
            self._put_off(chore, paper_id, str(busy))
            return False
        except Exception as error:
            if is_library_trouble(error, workspace.library):
                raise
            self.failures += 1
            warn("unfinished", id=paper_id, step=chore, reason=describe(error))
            return False
        pipeline.notice(workspace, [paper_id])
        return True

    def _log(self, chore: str, paper_id: str, milliseconds: int) -> None:
        index = self._workspace.index
        paper = index.papers.get(paper_id)
        last_steps = {chores.IMAGES, chores.TABLES}.intersection(self.chores)
        if chore not in last_steps:
            report(chores.READ if chore == chores.ACCEPT else chore, id=paper_id, ms=milliseconds)
        elif paper and not any(index.pending.has(step, paper_id) for step in last_steps):
            report("rendered", id=paper_id, pages=paper.pages)

    def _take_fit(self, result: object) -> None:
        if self._failed(REFIT, result):
            return
        with self._workspace.writing():
            tags.take_fit(self._workspace)

    def _back_from_online(self, paper_id: str, result: object) -> None:
        if result is False:
            self._rest_until[ONLINE] = time.monotonic() + RETRY_SECONDS
            return
        self._failed(ONLINE, result)
        with self._workspace.writing():
            self._workspace.index.pending.remove(ONLINE, [paper_id])
            pipeline.notice(self._workspace, [paper_id])

    def _failed(self, lane: str, result: object) -> bool:
        if not isinstance(result, Exception):
            return False
        if is_library_trouble(result, self._workspace.library):
            raise result
        self._rest_until[lane] = time.monotonic() + RETRY_SECONDS
        self.failures += 1
        warn("unfinished", step=lane, reason=describe(result))
        return True
