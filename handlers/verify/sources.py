"""A source as something to cite: its places, and the words that stand in each."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from papersd.handlers.quotes import Match, Miss, PaperText
from papersd.handlers.verify.marks import Citation
from papersd.library import fulltext
from papersd.library.names import fold
from papersd.library.records import Section

ABSTRACT = Section("Abstract", 1, 1)
UNDER_NO_HEADING = Section("Text", 1, 1)
LISTED_PLACES = 12  # as many as a message can hold

SectionPath = tuple[Section, ...]  # a section, after those that it is in


@dataclass(frozen=True)
class Source:
    slug: str  # "KB file.md" for a user's own document
    markdown: str  # in the format of extracted.md
    abstract: str | None = None

    @cached_property
    def text(self) -> PaperText:
        """Every passage has a place. The abstract has its own, whether or not the paper prints the word."""
        passages = fulltext.passages(self.markdown)
        stated = [fulltext.Passage(self.abstract, 1, (ABSTRACT,))] if self.abstract else []
        placed = (fulltext.Passage(p.text, p.page, p.sections or (UNDER_NO_HEADING,)) for p in passages)
        return PaperText([*stated, *placed])

    @cached_property
    def places(self) -> list[SectionPath]:
        paths: list[SectionPath] = [()]
        for section in fulltext.sections(self.markdown):
            paths.append((*(outer for outer in paths[-1] if outer.level < section.level), section))
        return list(dict.fromkeys([*paths[1:], *(passage.sections for passage in self.text.passages)]))

    def find(self, place: str) -> list[SectionPath]:
        """Several, where a heading or number is used more than once."""
        wanted = _comparable(place)
        return [path for path in self.places if wanted in _names(path)]

    def check(self, quotation: str, places: Iterable[str]) -> Match | Miss:
        paths = [path for place in places for path in self.find(place)]
        return self.text.check(quotation, lambda p: any(p.sections[: len(path)] == path for path in paths))

    def citation(self, path: SectionPath) -> Citation:
        """By number where that is unambiguous, since a number cannot be misspelt."""
        section = path[-1]
        by_number = section.number and len(self.find(section.number)) == 1
        title = " ".join(section.title.replace('"', "'").replace("§", " ").split())
        return Citation(self.slug, (by_number and section.number) or title)

    def no_such_place(self, place: str) -> str:
        from rapidfuzz import process, utils

        if not self.markdown:
            return (
                f"{self.slug} has no full text, so only its abstract can be cited. Drop its PDF in the inbox."
            )
        names = {path: f"{path[-1].number or ''} {path[-1].title}".strip() for path in self.places}
        near = process.extractOne(place, names, processor=utils.default_process, score_cutoff=80)
        tops = list(dict.fromkeys(name for path, name in names.items() if len(path) == 1))
        listed = "; ".join(tops[:LISTED_PLACES]) + ("; …" if len(tops) > LISTED_PLACES else "")
        hint = f'The nearest is "{near[0]}".' if near and len(place) > 3 else f"It has: {listed}."
        return f'{self.slug} has no section "{place}". {hint}'


@dataclass
class Sources:
    """The sources that a document may cite."""

    known: Mapping[str, Source] = field(default_factory=dict)

    def get(self, name: str) -> Source | None:
        return self.known.get(name)

    def no_such_source(self, name: str) -> str:
        return f'there is no source "{name}". The sources are: {", ".join(self.known)}.'


def _names(path: SectionPath) -> set[str]:
    section = path[-1]
    names = [section.title]
    if section.number:
        names += [section.number, f"{section.number} {section.title}"]
        if section.number[0].isalpha():
            names += [f"Appendix {section.number}", f"Appendix {section.number} {section.title}"]
        if section.number.isalpha() and len(path) > 1 and path[-2].number:  # subsection B of IV is IV-B
            names.append(f"{path[-2].number}-{section.number}")
    if appendix := re.match(r"(?i)(appendix ([A-Z]|\d+))\b\W*(.*)", section.title):
        names += filter(None, appendix.groups())
    names += [" > ".join(part.title for part in path[start:]) for start in range(len(path) - 1)]
    return set(map(_comparable, names))


def _comparable(name: str) -> str:
    return fold(name.replace("&", " and ")) or name
