"""Reads a source once, and keeps each relevant fact with the words and the place that prove it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from papersd.handlers.extract.acquire import Acquired
from papersd.handlers.extract.calls import Calls
from papersd.handlers.extract.output import OutputFolder, fingerprint
from papersd.handlers.extract.topic import Axis, Topic
from papersd.handlers.model import BadReply, chunks
from papersd.handlers.quotes import Miss
from papersd.handlers.templating import fill
from papersd.handlers.verify import Source
from papersd.library.names import fold

SMALLEST_PART = 200  # tokens; with less room a source is read a sentence at a time
LONG_SENTENCES = 700  # characters; a longer stretch is mostly a table or formulas


@dataclass(frozen=True)
class Noted:
    axes: tuple[str, ...]
    fact: str
    quotation: str


@dataclass(frozen=True)
class Reading:
    scope: str
    facts: tuple[Noted, ...]
    contradictions: tuple[str, ...] = ()
    tldr: str = ""
    read_when: str = ""
    concepts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mended:
    facts: tuple[Noted, ...]


@dataclass(frozen=True)
class Fact:
    statement: str  # the model's words
    quotation: str  # the source's, taken from it and not from the reply
    citation: str  # found by papersd, so that no heading is invented


@dataclass
class Memory:
    """Facts are kept by axis, so that a changed axis sends only its own question back to the source."""

    overview: Reading | None = None
    facts: dict[str, list[Fact]] = field(default_factory=dict)
    dropped: dict[str, int] = field(default_factory=dict)  # facts whose quotation was never found

    def on(self, *axes: Axis) -> list[Fact]:
        return list(dict.fromkeys(fact for axis in axes for fact in self.facts.get(_key(axis), [])))

    def dropped_on(self, axis: Axis) -> int:
        return self.dropped.get(_key(axis), 0)


def recall(source: Source, output: OutputFolder) -> Memory:
    return output.recall(_name(source), Memory) or Memory()


def read(acquired: Acquired, topic: Topic, calls: Calls, output: OutputFolder) -> Memory:
    source = acquired.source
    memory = recall(source, output)
    axes = [axis for axis in topic.axes if _key(axis) not in memory.facts]
    if not axes:
        return memory
    memory.facts |= {_key(axis): [] for axis in axes}
    about = {"topic": topic, "axes": axes, "slug": source.slug, "card": acquired.card}
    room = calls.room(fill("extract/read.md", **about, text="", part=10, parts=10), Reading)
    if room < SMALLEST_PART:
        raise BadReply("The model's context leaves no room for the source. Raise context_tokens in [model].")
    parts = chunks("".join(_lines(source)), min(room, calls.longest_part()))
    readings = []
    for number, text in enumerate(parts, 1):
        step = f"read {source.slug}" + (f", part {number} of {len(parts)}" if len(parts) > 1 else "")
        reading = calls.ask(
            step, fill("extract/read.md", **about, text=text, part=number, parts=len(parts)), Reading
        )
        readings.append(reading)
        if faulty := _learn(memory, reading.facts, source, axes):
            mended = _mended(
                calls,
                f"mend the quotations of {source.slug}",
                fill("extract/mend.md", **about, faulty=faulty),
            )
            lost = len(faulty) - len(mended) + len(_learn(memory, mended, source, axes))
            for axis in {axis for noted, _ in faulty for axis in _axes_of(noted, axes) or axes if lost > 0}:
                memory.dropped[_key(axis)] = memory.dropped_on(axis) + lost
    memory.overview = memory.overview or _joined(readings)
    output.keep(_name(source), memory)
    return memory


def _mended(calls: Calls, step: str, prompt: str) -> tuple[Noted, ...]:
    """A failure here costs only the faulty facts."""
    try:
        return calls.ask(step, prompt, Mended).facts
    except BadReply:
        return ()


def _learn(
    memory: Memory, facts: tuple[Noted, ...], source: Source, axes: list[Axis]
) -> list[tuple[Noted, str]]:
    """Keeps the facts that hold, and returns the others with their faults."""
    faulty = []
    for noted in facts:
        found = source.text.check(noted.quotation)
        if isinstance(found, Miss):
            nearest = f" The nearest text is: {found.nearest.sentence}" if found.nearest else ""
            faulty.append((noted, f"{found.reason}.{nearest}"))
            continue
        # The whole sentence shows the reviewer any condition or owner that the reader cut away.
        words = (
            found.sentence if found.hedges_left_out or len(found.sentence) < LONG_SENTENCES else found.text
        )
        citation = source.citation(found.sections)
        if isinstance(source.check(words, [citation.place]), Miss):
            faulty.append((noted, "the quotation runs over two sections. Quote from one."))
        elif not _axes_of(noted, axes):
            faulty.append((noted, "it names none of the axes."))
        else:
            for axis in _axes_of(noted, axes):
                memory.facts[_key(axis)].append(Fact(noted.fact, words, str(citation)))
    return faulty


def _axes_of(noted: Noted, axes: list[Axis]) -> list[Axis]:
    return [axis for axis in axes if fold(axis.name) in map(fold, noted.axes)]


def _lines(source: Source) -> Iterator[str]:
    """The text as it is checked, under its headings, without the reference list or a second abstract."""
    path, seen = None, set()
    for passage in source.text.passages:
        if passage.is_reference or (passage.sections[-1].title == "Abstract" and passage.text in seen):
            continue
        if passage.sections != path:
            yield f"\n## {' > '.join(section.title for section in passage.sections)}\n"
        path = passage.sections
        seen.add(passage.text)
        yield f"{passage.text}\n"


def _joined(readings: list[Reading]) -> Reading:
    return Reading(
        scope=" ".join(reading.scope for reading in readings),
        facts=(),
        contradictions=tuple(one for reading in readings for one in reading.contradictions),
        tldr=readings[0].tldr,
        read_when=readings[0].read_when,
        concepts=tuple(dict.fromkeys(one for reading in readings for one in reading.concepts)),
    )


def _name(source: Source) -> str:
    return f"memory/{fingerprint(source.slug, source.markdown, source.abstract)}"


def _key(axis: Axis) -> str:
    return f"{axis.slug} {fingerprint(axis.extract.split())}"
