"""Rows: the lines of a paper, with a label and its text put back together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from papersd.handlers.convert.page import Line, Page, Role
from papersd.handlers.convert.references.tokens import ITALIC, UPRIGHT, unmarked

WIDEST_SPACE = 8.0  # ems; a justified line that ends in an address is stretched this far
SIZE_TOLERANCE = 0.07  # share of the size; a list is set a step of 10% or more from the text around it
OCR_SIZE_TOLERANCE = 0.3

_OPEN_LINK = re.compile(
    r"(?:https?:|www\.|doi\.|\b10\.\d{4,9}(?:/|$)|(?i:doi):? ?10\.|(?i:arxiv):\d|abs/)\S*$"
)
_LINK_REST = re.compile(r"[a-z\d/._%#?=&~-]|[A-Z(]\S*[\d/_]")
_NOT_LINK = re.compile(r"\(?(?:19|20)\d\d[a-z]?\)?[.,]?$|[a-z]+$|PM[CI]|IS[BS]N")


@dataclass(slots=True, eq=False)
class Row:
    lines: list[Line]
    text: str
    page: int
    left: float
    right: float
    bottom: float
    size: float
    role: Role
    bold: bool
    tolerance: float

    def has_size(self, size: float) -> bool:
        return abs(self.size - size) <= self.tolerance * size

    def drop_from(self, above: "Row") -> float | None:
        """How many ems this row lies under `above`; None where it is in another column or on another page."""
        drop = (self.bottom - above.bottom) / above.size
        beside = self.left > above.right + 3 * above.size or self.right < above.left - 3 * above.size
        return None if self.page != above.page or drop <= 0 or beside else drop


def read_rows(pages: Sequence[Page]) -> list[Row]:
    rows: list[Row] = []
    for page in pages:
        tolerance = OCR_SIZE_TOLERANCE if page.from_ocr else SIZE_TOLERANCE
        last = None
        for line in page.lines:
            if line.role is Role.FURNITURE or not line.upright or not line.text or line.size <= 0:
                continue
            if last and _continues(last, line):
                if len(line.text) > len(last.text):
                    last.size, last.bottom = _full_size(line), line.bottom
                    last.bold, last.role = line.bold, line.role
                last.lines.append(line)
                last.text += " " + line.text
                last.right = line.right
            else:
                place = (page.number, line.left, line.right, line.bottom)
                last = Row([line], line.text, *place, _full_size(line), line.role, line.bold, tolerance)
                rows.append(last)
    return rows


def _full_size(line: Line) -> float:
    """Small capitals are often capitals at a smaller size, and may be most of a row."""
    size = line.size
    for span in line.spans:
        if size < span.size < 1.5 * line.size and any(map(str.isalnum, span.text)):
            size = span.size
    return size


def _continues(row: Row, line: Line) -> bool:
    level = abs(line.bottom - row.bottom) < 0.6 * max(line.size, row.size)
    return level and -line.size < line.left - row.right < WIDEST_SPACE * line.size


def marked_text(rows: Sequence[Row]) -> str:
    """The rows as one line, with broken words and addresses mended and the italics marked."""
    text, last = "", None
    for row in rows:
        for line in row.lines:
            text = _marked(line) if last is None else _joined(text, last, line)
            last = line
    return text.replace(f"{UPRIGHT} {ITALIC}", " ").replace(UPRIGHT + ITALIC, "")


def _marked(line: Line) -> str:
    if not any(span.italic for span in line.spans):
        return unmarked(line.text)
    return "".join(ITALIC + span.text + UPRIGHT if span.italic else span.text for span in line.spans)


def _joined(text: str, last: Line, line: Line) -> str:
    following = _marked(line)
    tail = unmarked(text[-120:])
    if _OPEN_LINK.search(" ".join(tail.rsplit(" ", 2)[-2:])) and _continues_link(tail[-1], line.text):
        return text + following
    if last.broken_word:
        word, _, after_hyphen = text.rpartition("-")
        return word + after_hyphen + following
    closed = tail[-1:] in "-‐–—/" and not tail[:-1].endswith(" ")
    return text + ("" if closed else " ") + following


def _continues_link(mark: str, following: str) -> bool:
    word = following.partition(" ")[0]
    if mark in ",;" or word.startswith(("http", "www.", "doi:")):
        return False
    if mark in "-_=:" or (mark == "/" and not word.startswith(("(", "[", "Accessed"))):
        return True
    return bool(_LINK_REST.match(word)) and not (_NOT_LINK.match(word) and word != following)
