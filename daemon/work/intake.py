"""Takes each arrival through a worker into the library, and says what became of it."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from papersd.daemon.work import tasks
from papersd.daemon.work.background import ONLINE, wants_online
from papersd.daemon.work.workers import Job, Workers
from papersd.handlers import filing, pipeline
from papersd.handlers.arrival import Arrival
from papersd.handlers.convert import ocr_available
from papersd.handlers.events import report, warn
from papersd.handlers.filing import Outcome
from papersd.handlers.trouble import describe, is_library_trouble
from papersd.handlers.workspace import Workspace
from papersd.library.errors import Refusal
from papersd.library.folder import PaperFolder

LANE = "filing"
# In an import, papers shelved within this time share one rewrite of their neighbours and the guides.
GATHER_SECONDS = 5
DAEMON_GATHER_SECONDS = 1  # shorter, since someone may be waiting for one drop
BOOK_SECONDS = 1.5  # an ordinary paper is read by then


@dataclass(frozen=True)
class Ticket:
    arrival: Arrival
    done: Callable[[Outcome | Refusal], None]  # the library now holds it durably, or never will
    is_current: Callable[[], bool] = lambda: True  # False once its source has changed


class Intake:
    def __init__(self, workspace: Workspace, workers: Workers, patient: bool) -> None:
        self._workspace = workspace
        self._workers = workers
        self._patient = patient
        self.queue: deque[Ticket] = deque()
        self._shelved: list[tuple[Ticket, Outcome, float]] = []
        self._turn = 0  # of the pending work, before the first of `_shelved`
        self._gathering_since = 0.0
        self._gather_seconds = DAEMON_GATHER_SECONDS if patient else GATHER_SECONDS
        self.filed: set[str] = set()  # since whoever cares last cleared it
        self.finished = 0
        self.refused = 0

    def is_busy(self) -> bool:
        return bool(self.queue or self._shelved or self._workers.running(LANE))

    def has_room(self) -> bool:
        return len(self.queue) < self._free_places()

    def dispatch(self) -> None:
        while self.queue and self._free_places() > 0:
            staged = PaperFolder(filing.scratch_folder(self._workspace.library))
            ticket = self.queue.popleft()
            finish = partial(self._finish, ticket, staged, time.monotonic())
            self._workers.start(
                Job(LANE, tasks.stage, (ticket.arrival, staged, self._workspace.settings), finish)
            )

    def announce(self, now: bool = False) -> None:
        """Writes the tags, links and index entries of what was shelved, and only then calls it filed."""
        gathering = (
            self._workers.running(LANE) and time.monotonic() - self._gathering_since < self._gather_seconds
        )
        if not self._shelved or (gathering and not now):
            return
        pipeline.settle(self._workspace, self._turn)
        while self._shelved:
            ticket, outcome, started = self._shelved.pop(0)
            self.finished += 1
            self.filed.add(outcome.paper_id)
            ticket.done(outcome)
            self._log(ticket.arrival, outcome, round(1000 * (time.monotonic() - started)))

    def refuse(self, name: str, refusal: Refusal) -> None:
        self.finished += 1
        self.refused += 1
        warn("refused", file=name, reason=str(refusal))

    def start_over(self) -> None:
        """After trouble the index may have lost what was shelved, so it is owed from the first turn."""
        self._turn = 0

    def _free_places(self) -> int:
        """In a daemon a book gives up its place, so that the next drop does not wait for it."""
        workers = self._workers
        books = min(workers.running_for(LANE, BOOK_SECONDS), workers.size) if self._patient else 0
        return workers.size + books - workers.running(LANE)

    def _finish(self, ticket: Ticket, staged: PaperFolder, started: float, result: object) -> None:
        try:
            if not ticket.is_current():
                return
            refusal = self._shelve(ticket, staged, started, result)
            if refusal:
                ticket.done(refusal)
                self.refuse(ticket.arrival.name, refusal)
        except Exception:
            self.queue.appendleft(ticket)
            raise
        finally:
            filing.discard(staged.path)

    def _shelve(self, ticket: Ticket, staged: PaperFolder, started: float, result: object) -> Refusal | None:
        """Raises where the library is at fault, so that the file is not blamed."""
        workspace = self._workspace
        try:
            if isinstance(result, Exception):
                raise result
            with workspace.writing():
                if not self._shelved:
                    self._turn, self._gathering_since = workspace.index.pending.turn(), time.monotonic()
                outcome = filing.shelve(workspace, staged)
                if outcome.event == "filed" and wants_online(workspace.settings):
                    workspace.index.pending.add(ONLINE, [outcome.paper_id])
        except Exception as error:
            if is_library_trouble(error, workspace.library) or not staged.path.is_dir():
                raise
            return Refusal(describe(error))
        self._shelved.append((ticket, outcome, started))
        return None

    def _log(self, arrival: Arrival, outcome: Outcome, milliseconds: int) -> None:
        index = self._workspace.index
        paper = index.papers.get(outcome.paper_id)
        if outcome.event != "filed" or paper is None:
            report(outcome.event, id=outcome.paper_id, file=arrival.name, reason=outcome.reason)
            return
        links = len({*index.links.cites(paper.id), *index.links.cited_by(paper.id)})
        tags = {"tags": paper.all_tags, "proposed": paper.proposed_tags or None}
        report("filed", id=paper.id, **tags, links=links, ms=milliseconds, file=arrival.name)
        ocr = (
            ""
            if self._workspace.settings.convert.ocr and ocr_available()
            else "; install Tesseract and turn `ocr` on"
        )
        flags = {
            "unsure": outcome.reason and f"{outcome.reason}; both are kept",
            "doubtful": paper.doubtful_title
            and f"the title may be wrong; correct it in {paper.id}/metadata.json",
            "hidden": paper.hidden_text and "it has text that a reader cannot see, which was left out",
            "scan": paper.needs_ocr and f"some pages need OCR{ocr}",
            "advice": arrival.advice,
        }
        for event, reason in flags.items():
            if reason:
                warn(event, id=paper.id, reason=reason)
