"""The format of extracted.md, and its passages with their sections and pages.

    <!-- page 1 -->

    # The title

    ## Abstract

    ### 3.2 A subsection

    One paragraph a line, escaped. <!-- page 2 --> A mark inside it follows the sentence that ran over.

A section of level N has N + 1 hashes. Tables are Markdown tables.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from papersd.library.markdown import escape, unescape
from papersd.library.records import Section

PAGE_MARK = re.compile(r"<!-- page (\d+) -->")
CAPTION = re.compile(r"\**((?:Fig(?:ure|\.)|FIG(?:URE|\.)|Table|TABLE) ?[A-Z]?[\dIVX]+)[.:|*]")

_REFERENCE_LIST = re.compile(
    r"(?i)references?(?: and notes| cited| list)?|bibliograph\w+|(?:literature|works) cited|参考文献"
)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d+)*|(?:[IVX]+|[A-Z])(?:\.\d+)+|(?:[IVX]+|[A-Z])(?=\.))\.? +(\S.*)")


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, or the part of one that is on one page, as plain text."""

    text: str
    page: int
    sections: tuple[Section, ...]  # from the top level down; empty before the first heading

    @property
    def is_table_row(self) -> bool:
        return self.text.startswith("|")

    @property
    def is_reference(self) -> bool:
        """A manuscript's tables and figures often follow its reference list, under the same heading."""
        is_listed = bool(self.sections and _REFERENCE_LIST.fullmatch(self.sections[-1].title))
        return is_listed and not (self.is_table_row or CAPTION.match(self.text))


def page_mark(page: int) -> str:
    return f"<!-- page {page} -->"


def heading(section: Section) -> str:
    """A number of letters keeps a dot, which tells "A. Proofs" from "A Model"."""
    number = section.number or ""
    prefix = f"{number}." if number.isalpha() else number
    return f"{'#' * min(section.level + 1, 6)} {escape(f'{prefix} {section.title}')}"


def passages(markdown: str) -> list[Passage]:
    return [part for part in walk(markdown) if isinstance(part, Passage)]


def sections(markdown: str) -> list[Section]:
    return [part for part in walk(markdown) if isinstance(part, Section)]


def walk(markdown: str) -> Iterator[Section | Passage]:
    """Headings and passages in reading order. The title is a passage."""
    page = 1
    path: tuple[Section, ...] = ()
    for line in markdown.split("\n"):
        found = _HEADING.match(line)
        if found and len(found[1]) > 1:
            section = _section(unescape(found[2]).strip(), len(found[1]) - 1, page)
            path = (*(outer for outer in path if outer.level < section.level), section)
            yield section
            continue
        for position, piece in enumerate(PAGE_MARK.split(found[2] if found else line)):
            if position % 2:
                page = int(piece)
            elif piece.strip():
                yield Passage(unescape(piece).strip(), page, path)


def _section(text: str, level: int, page: int) -> Section:
    numbered = _NUMBERED.fullmatch(text)
    return Section(numbered[2], level, page, numbered[1]) if numbered else Section(text, level, page)
