"""One section or a run of pages of a paper, as plain text with its headings and page marks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from papersd.handlers.search.snippets import section_name
from papersd.handlers.search.words import phrase
from papersd.library import fulltext
from papersd.library.errors import PapersdError
from papersd.library.folder import EXTRACTED, PaperFolder
from papersd.library.fulltext import Passage
from papersd.library.markdown import one_line
from papersd.library.records import Paper, Section

LISTED_SECTIONS = 40


@dataclass(frozen=True)
class Excerpt:
    id: str
    sections: tuple[str, ...]  # those that the name fitted
    pages: tuple[int, ...]
    text: str


def excerpt(folder: PaperFolder, paper: Paper, section: str | None, pages: str | None) -> Excerpt:
    """With both, the part of the section that is on those pages. With neither, the whole text."""
    parts = list(fulltext.walk(folder.text(EXTRACTED) or ""))
    outline = [part for part in parts if isinstance(part, Section)]
    chosen = [] if section is None else _named(outline, one_line(section))
    if not chosen and phrase(section or "") == "abstract" and paper.header.abstract:
        return Excerpt(paper.id, ("Abstract",), (), _inert(paper.header.abstract))
    if not parts:
        remedy = "`papersd run --once` reads its PDF." if paper.pdf else "Drop its PDF into the inbox."
        raise PapersdError(f"{paper.id} has no full text yet. {remedy}")
    if section is not None and not chosen:
        names = "; ".join(map(section_name, outline[:LISTED_SECTIONS]))
        remedy = f"It has: {one_line(names)}" if names else "No headings were found in it: ask for pages."
        raise PapersdError(f"{paper.id} has no section {section!r}. {remedy}")
    last = max(paper.pages, parts[-1].page)
    wanted = _pages(pages, last) if pages is not None else None
    selected = [
        part
        for part in (_within(parts, chosen) if chosen else parts)
        if wanted is None or any(part.page in run for run in wanted)
    ]
    shown = tuple(dict.fromkeys(part.page for part in selected))
    return Excerpt(paper.id, tuple(map(section_name, chosen)), shown, _rendered(selected))


def _named(outline: list[Section], name: str) -> list[Section]:
    """By number, by heading, or else by some words of the heading."""
    number, words = name.strip("§ .").casefold(), phrase(name)
    numbered = [section for section in outline if (section.number or "").casefold() == number != ""]
    titled = [
        section for section in outline if words in (phrase(section.title), phrase(section_name(section)))
    ]
    near = [section for section in outline if f" {words}" in f" {phrase(section_name(section))}"]
    return (numbered or titled or near) if words else []


def _within(parts: Sequence[Section | Passage], chosen: list[Section]) -> Iterable[Section | Passage]:
    level = None  # of the chosen section that is open
    for part in parts:
        if isinstance(part, Section) and (level is None or part.level <= level):
            level = part.level if part in chosen else None
        if level is not None:
            yield part


def _pages(text: str, last: int) -> list[range]:
    runs = []
    for piece in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,6})\s*(?:([-–])\s*(\d{1,6})?)?\s*", piece)
        first = int(found[1]) if found else 0
        end = int(found[3] or (last if found[2] else first)) if found else 0
        if not 1 <= first <= min(end, last):
            raise PapersdError(
                f"There are no pages {text!r}. The paper has 1 to {last}; write 3, 3-5, 3- or 1,4."
            )
        runs.append(range(first, end + 1))
    return runs


def _rendered(parts: Sequence[Section | Passage]) -> str:
    blocks, page = [], 0
    for part in parts:
        if part.page != page:
            page = part.page
            blocks.append(fulltext.page_mark(page))
        if isinstance(part, Section):
            blocks.append(f"{'#' * (part.level + 1)} {_inert(section_name(part))}")
        elif part.is_table_row and blocks[-1].startswith("|"):
            blocks[-1] += f"\n{_inert(part.text)}"
        else:
            blocks.append(_inert(part.text))
    return "\n\n".join(blocks)


def _inert(text: str) -> str:
    """A paper's own words must not pass for a page mark or a heading."""
    return re.sub(r"^#|(?<=<)!--", r"\\\g<0>", one_line(text))
