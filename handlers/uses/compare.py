"""Sets two papers side by side: their own words, and with a reader where they really disagree."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from papersd.handlers.model import Model, count_tokens, read_answer, work_packet
from papersd.handlers.passes.answers import Entry, Part, Point, checked, checked_words, faults_of, with_quote
from papersd.handlers.passes.notes import Material, NoteTaker
from papersd.handlers.passes.source import Source
from papersd.handlers.templating import fill
from papersd.handlers.uses.side_by_side import Side, shared_references, side
from papersd.handlers.workspace import Workspace
from papersd.library.errors import PapersdError
from papersd.library.records import Paper


@dataclass(frozen=True)
class Both:
    a: list[Point]
    b: list[Point]


@dataclass(frozen=True)
class Contrast:
    text: str
    quote_a: str
    quote_b: str


@dataclass(frozen=True)
class Reply:
    method: Both
    hypotheses: Both
    figures: Both
    disagreements: list[Contrast]
    different_measures: list[Contrast]


@dataclass(frozen=True)
class Report:
    sides: tuple[Side, Side]
    citations: list[tuple[str, str]]  # the citing and the cited id
    shared_references: list[str]
    reader: str | None = None  # None where nobody has judged the two
    parts: Sequence[Part] = ()
    faults: Sequence[str] = ()


class Comparison:
    def __init__(self, workspace: Workspace, one: Paper, other: Paper) -> None:
        if one.id == other.id:
            raise PapersdError(f"Both names mean {one.id}. Name two different papers.")
        self._workspace = workspace
        self._a, self._b = (Source(workspace.library.folder(paper.id), paper) for paper in (one, other))
        self._sources = (self._a, self._b)

    def offline(self) -> Report:
        return self._report(None, [])

    def packet(self) -> str:
        prompt = self._prompt([Material(source.text) for source in self._sources])
        steps = fill("uses/compare_packet.md", sources=self._sources, library=self._workspace.library)
        return f"{work_packet(prompt, Reply)}\n{steps}"

    def check_answer(self, path: Path, reader: str) -> Report:
        return self._report(reader, self._parts(read_answer(path, Reply)))

    def run(self, model: Model) -> Report:
        room = model.room(self._prompt([Material("", is_notes=True)] * 2), Reply) - 4
        sizes = [count_tokens(source.text) for source in self._sources]
        share = max(room // 2, room - min(sizes))
        takers = [NoteTaker(self._workspace.library, source, model) for source in self._sources]
        materials = [
            Material(source.text) if size <= share else taker.take(share)
            for source, size, taker in zip(self._sources, sizes, takers, strict=True)
        ]
        about = " and ".join(source.paper.id for source in self._sources)
        answer = model.ask(
            self._prompt(materials), Reply, check=lambda r: faults_of(self._parts(r)), about=about
        )
        for taker in takers:
            taker.finish()
        unread = [
            f"{s.paper.id} p. {page}"
            for s, m in zip(self._sources, materials, strict=True)
            for page in m.unread
        ]
        parts = self._parts(answer.value)
        if unread:
            parts.append(Part("Pages", [], missing=unread))
        return self._report(model.name, parts)

    def _prompt(self, materials: Sequence[Material]) -> str:
        return fill("uses/compare_prompt.md", papers=zip("AB", self._sources, materials, strict=True))

    def _parts(self, reply: Reply) -> list[Part]:
        none = "None found."
        return [
            Part("Method", self._both(reply.method, needs_quote=True)),
            Part("Hypotheses", self._both(reply.hypotheses, needs_quote=True)),
            Part("Figures", self._both(reply.figures, needs_quote=False)),
            Part("Where they disagree", self._contrasts(reply.disagreements), if_empty=none),
            Part(
                "Where they only measure different things",
                self._contrasts(reply.different_measures),
                if_empty=none,
            ),
        ]

    def _both(self, both: Both, needs_quote: bool) -> list[Entry]:
        pairs = ((self._a, both.a), (self._b, both.b))
        return [
            checked(source, point, source.paper.id, needs_quote)
            for source, points in pairs
            for point in points
        ]

    def _contrasts(self, contrasts: Sequence[Contrast]) -> list[Entry]:
        entries = []
        for contrast in contrasts:
            entry = checked_words(self._sources, contrast.text)
            for source, quote in ((self._a, contrast.quote_a), (self._b, contrast.quote_b)):
                entry = with_quote(entry, source, quote, required=True, paper=source.paper.id)
            entries.append(entry)
        return entries

    def _report(self, reader: str | None, parts: list[Part]) -> Report:
        a, b = self._a.paper.id, self._b.paper.id
        citations = [
            pair for pair in ((a, b), (b, a)) if pair[1] in self._workspace.index.links.cites(pair[0])
        ]
        shared = shared_references(self._a.references, self._b.references)
        return Report((side(self._a), side(self._b)), citations, shared, reader, parts, faults_of(parts))


def render(report: Report) -> str:
    return fill("uses/compare.md", report=report, parts=report.parts, mark="", day=date.today())
