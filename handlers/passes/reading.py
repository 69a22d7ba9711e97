"""Runs a pass on a paper, with a model or through a work packet, and appends it to reading.md."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from papersd.handlers.events import report, warn
from papersd.handlers.model import Model, ModelUnavailable, chunks, open_model, read_answer, work_packet
from papersd.handlers.pass1 import skim_of
from papersd.handlers.pass1 import stage as pass1
from papersd.handlers.passes import cited, journal
from papersd.handlers.passes.answers import Part, faults_of
from papersd.handlers.passes.figures import FIGURES
from papersd.handlers.passes.notes import LEAST_ROOM, MOST_IMAGES, Material, NoteTaker
from papersd.handlers.passes.questions import REPLIES, Pass2, Reply
from papersd.handlers.passes.relevance import relevance
from papersd.handlers.passes.source import Source
from papersd.handlers.templating import fill
from papersd.handlers.workspace import Workspace
from papersd.library.errors import BrokenFile, PapersdError
from papersd.library.folder import READING, STRUCTURE
from papersd.library.records import Paper

REFERENCE_SHARE = 5  # the reference list may take one part in five of the room in a prompt


@dataclass(frozen=True)
class Result:
    number: int
    markdown: str
    faults: Sequence[str]


class Reading:
    def __init__(self, workspace: Workspace, paper: Paper) -> None:
        for fault in paper.faults:
            if fault.file.endswith((READING, STRUCTURE)):
                raise BrokenFile(fault)
        self._workspace = workspace
        self.source = Source(workspace.library.folder(paper.id), paper)

    def due(self, number: int) -> list[int]:
        """The passes to run for this one. Pass 1 is always there."""
        return [2, 3] if number == 3 and not journal.has_pass(self.source, 2) else [number]

    def packet(self, number: int, then: int) -> str:
        """All that an agent needs for this pass. `then` is the pass that was asked for."""
        prompt = self._prompt(number, self._whole(number), sys.maxsize, list(self.source.images.values()))
        steps = fill(
            "passes/packet.md",
            number=number,
            then=then,
            paper=self.source.paper,
            library=self._workspace.library,
        )
        return f"{work_packet(prompt, REPLIES[number])}\n{steps}"

    def check_answer(self, number: int, path: Path, reader: str) -> Result:
        return self._result(number, reader, self._parts(read_answer(path, REPLIES[number])))

    def run(self, number: int, model: Model) -> Iterator[Result]:
        """Each pass is appended as soon as it is done, so an outage in the next one loses nothing."""
        for each in self.due(number):
            taker = NoteTaker(self._workspace.library, self.source, model)
            result = self._ask(each, model, taker)
            self.append(result)
            taker.finish()
            yield result

    def append(self, result: Result) -> None:
        paper = self.source.paper
        with self._workspace.writing():
            if not self.source.folder.path.is_dir():
                raise PapersdError(f"{paper.id} was renamed or removed while it was being read. Ask again.")
            pass1.write(self._workspace, self.source.folder.read(paper))  # in case it is still owed
            journal.append(self.source, result.markdown)
        report("read", id=paper.id, **{"pass": result.number}, faults=len(result.faults))

    def _ask(self, number: int, model: Model, taker: NoteTaker) -> Result:
        kind, material = REPLIES[number], self._whole(number)
        images = list(self.source.images.values()) if number == 2 and model.takes_images else []
        reference_tokens = model.room(self._prompt(number, Material(""), 0), kind) // REFERENCE_SHARE
        overflows = (
            model.room(self._prompt(number, material, reference_tokens, images), kind, len(images)) < 0
        )
        if overflows or len(images) > MOST_IMAGES:
            images = []
            room = model.room(self._prompt(number, Material("", is_notes=True), reference_tokens), kind) - 2
            if number == 1:
                material = Material(chunks(material.text, max(room, LEAST_ROOM))[0])
            else:
                questions = journal.confusions(self.source) if number == 3 else []
                material = taker.take(room, questions, figures=number == 2)

        def completed(reply: Reply) -> Reply:
            if material.is_notes and isinstance(reply, Pass2):
                return replace(reply, figures=list(material.figures))
            return reply

        def check(reply: Reply) -> list[str]:
            faults = faults_of(self._parts(completed(reply)))
            # Figures that were judged with the notes have been sent back already.
            return [fault for fault in faults if not (material.is_notes and fault.startswith(FIGURES))]

        prompt = self._prompt(number, material, reference_tokens, images)
        about = f"{self.source.paper.id} pass {number}"
        reply = model.ask(prompt, kind, check=check, images=images, about=about).value
        return self._result(number, model.name, self._parts(completed(reply)), material.unread)

    def _whole(self, number: int) -> Material:
        if number > 1 or not self.source.full_text:
            return Material(self.source.text)
        return Material(fill("passes/skim.md", skim=skim_of(self.source.folder, self.source.paper.header)))

    def _prompt(
        self, number: int, material: Material, reference_tokens: int, images: Sequence[Path] = ()
    ) -> str:
        return fill(
            f"passes/pass{number}.md",
            source=self.source,
            material=material,
            references=cited.listed(self.source.references, reference_tokens),
            confusions=journal.confusions(self.source),
            images=images,
        )

    def _parts(self, reply: Reply) -> list[Part]:
        return reply.parts(self.source, journal.confusions(self.source))

    def _result(self, number: int, reader: str, parts: list[Part], unread: Sequence[int] = ()) -> Result:
        faults = faults_of(parts) + [f"page {page} was not read" for page in unread]
        return Result(number, journal.render(self.source, number, reader, parts, unread), faults)


def read_as_configured(workspace: Workspace, paper_id: str) -> None:
    """Only an outage is worth another try; any other failure is logged and leaves the paper as it is."""
    wanted, folder = workspace.settings.reading, workspace.library.folder(paper_id)
    try:
        model = open_model(workspace, unattended=True)
        if model is None or not folder.path.is_dir():
            return
        paper = folder.read(workspace.index.papers.get(paper_id))
        passes = [1] if wanted.model_pass1 else []
        passes += [2] if wanted.automatic and relevance(paper, wanted).keep else []
        for number in passes:
            reading = Reading(workspace, paper)
            if not journal.has_pass(reading.source, number):
                list(reading.run(number, model))
    except ModelUnavailable:
        raise
    except PapersdError as error:
        warn("not read", id=paper_id, reason=str(error))
