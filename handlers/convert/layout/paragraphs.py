"""Groups lines into paragraphs, and rejoins those that a column, a page or a float has cut."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from papersd.handlers.convert.layout.body import Body
from papersd.handlers.convert.layout.captions import starts_caption
from papersd.handlers.convert.page import Line, Role

_SENTENCE_END = re.compile(r"[.?!:。！？：][\"'”’)\]]*(?:\s?\[?[\d,–-]{1,12}\]?)?$")
_LIST_ITEM = re.compile(
    r"[•◦▪■●○‣∙·►➢✓\uf0a7\uf0b7]|[–*-] |\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)] |\[\d{1,3}\] "
)
_WORDS = re.compile(r"[^\W\d_]{6}|[a-z]{3},? [a-z]{2}|[A-Z][a-z]{3}|[\u3040-\u9fff]")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4} ?\d{1,4}$")
_INDENT = 0.6  # ems
_SAME_SIZE = 0.06  # relative
_MAX_PAGES_SKIPPED = 4  # of floats, inside one paragraph


def ends_sentence(text: str) -> bool:
    last = text[-1:]
    return last == "." or (not last.isalpha() and bool(_SENTENCE_END.search(text[-16:])))


def paragraphs_of(lines: list[Line], body: Body) -> list[list[Line]]:
    """In the order of their first lines. A heading is a paragraph that nothing runs across."""
    margins = _Margins(lines)
    paragraphs: list[list[Line]] = []
    waiting: dict[float, list[Line]] = {}  # by size, the last paragraph in it
    for piece in _pieces(lines, margins, body):
        first = piece[0]
        if first.role is Role.HEADING:
            waiting.clear()
        elif first.role is Role.BODY:
            earlier = waiting.get(_size(first, body))
            if earlier and _resumes(earlier, piece, margins, adjacent=earlier is paragraphs[-1]):
                earlier += piece
                continue
            stray = (
                earlier and len(piece) < 3 and not margins.is_full(first) and first.font != earlier[-1].font
            )
            if not stray:
                waiting[_size(piece[-1], body)] = piece
        paragraphs.append(piece)
    return paragraphs


def _size(line: Line, body: Body) -> float:
    return body.size if body.has_size(line) else line.size


class _Margins:
    """The left and right edge of each block."""

    def __init__(self, lines: list[Line]) -> None:
        blocks: dict[tuple[int, int], list[Line]] = defaultdict(list)
        for line in lines:
            blocks[line.page, line.block].append(line)
        self._edges = {
            key: (min([line.left for line in block]), max([line.right for line in block]))
            for key, block in blocks.items()
        }

    def is_full(self, line: Line) -> bool:
        """Whether it is long and the next word would hardly have fitted."""
        _, right = self._edges[line.page, line.block]
        return line.right > right - 5 * line.size and line.right - line.left > 12 * line.size

    def is_indented(self, line: Line) -> bool:
        return line.left > self._edges[line.page, line.block][0] + _INDENT * line.size


def _pieces(lines: list[Line], margins: _Margins, body: Body) -> Iterator[list[Line]]:
    piece = lines[:1]
    for above, line in pairwise(lines):
        if above.role is line.role and above.page == line.page and _goes_on(piece, line, margins, body):
            piece.append(line)
        else:
            yield piece
            piece = [line]
    if piece:
        yield piece


def _goes_on(piece: list[Line], line: Line, margins: _Margins, body: Body) -> bool:
    above = piece[-1]
    if line.role in (Role.BODY, Role.FOOTNOTE, Role.SIDEBAR):
        return _is_same_paragraph(piece, line, margins, body)
    if line.role is Role.CAPTION:
        return not starts_caption(line) or (line.block == above.block and not above.text.endswith("."))
    return line.block == above.block or line.role is Role.FIGURE


def _is_same_paragraph(piece: list[Line], line: Line, margins: _Margins, body: Body) -> bool:
    above = piece[-1]
    size, step = max(above.size, line.size), line.bottom - above.bottom
    if above.block != line.block and -3 * size < step < 3 * size and _is_formula(above) and _is_formula(line):
        return True
    if above.block != line.block:
        if abs(step) < 0.5 * size and line.left > above.left:
            return (
                line.left - above.right < (8 if line.text[0].islower() else 3) * size or len(line.text) < 8
            )  # the second is an equation's number
        if (
            min(len(above.text), len(line.text)) < 12
            and abs(step) < size
            and line.left < above.right + 2 * size
        ):
            return True  # part of a formula
        if (
            not 0 < step < 2.6 * size
            or line.left > above.right
            or abs(above.size - line.size) > _SAME_SIZE * size
        ):
            return False
    elif abs(above.size - line.size) > _SAME_SIZE * size:
        return line.text[0].islower() and not ends_sentence(above.text)
    if _is_next_item(piece[0], line) or _CONTENTS_ENTRY.search(above.text, len(above.text) - 16):
        return False
    ended = ends_sentence(above.text)
    if not ended and line.text[0].islower() and line.text[1:2] not in ").":
        return True
    if not ended and _is_caseless(line.text[0]) and above.width > 0.85 * body.width:
        return True
    leading = body.leading if body.has_size(line) else max(1.3, body.leading / body.size) * size
    if step > 1.2 * leading:
        return len(piece) > 1 and abs(above.bottom - piece[-2].bottom - step) < 0.1 * size and not ended
    if line.role is Role.FOOTNOTE and line.spans and line.spans[0].superscript:
        return False
    if ended or above.text.endswith(";") or not margins.is_full(above):
        hanging = len(piece) == 1 and margins.is_full(above) and _LIST_ITEM.match(above.text)
        moved = line.left > above.left + _INDENT * size and not hanging
        if _LIST_ITEM.match(line.text) or (ended and (moved or above.right < line.right - 5 * size)):
            return False
        if above.bold != line.bold and not margins.is_full(above):
            return False
    return line.text[0] != "•"


def _is_next_item(first: Line, line: Line) -> bool:
    """Whether it has the bullet that the paragraph began with, in the same place."""
    same_start = line.text[:2] == first.text[:2] and abs(line.left - first.left) < 1
    return same_start and not line.text[0].isalnum() and bool(_LIST_ITEM.match(line.text))


def _is_caseless(character: str) -> bool:
    return character.isalpha() and character.lower() == character.upper()


def _is_formula(line: Line) -> bool:
    return not _WORDS.search(line.text)


def _resumes(earlier: list[Line], piece: list[Line], margins: _Margins, *, adjacent: bool) -> bool:
    """Whether a piece is the rest of an earlier paragraph."""
    last, first = earlier[-1], piece[0]
    if first.page - last.page > _MAX_PAGES_SKIPPED:
        return False
    moved = first.page != last.page or first.top < last.top
    if (adjacent and not moved) or (_LIST_ITEM.match(first.text) and not last.text.endswith(("-", ","))):
        return False
    if not ends_sentence(last.text) or (first.text[0].islower() and margins.is_full(last)):
        if first.text[0].islower():
            return last.width > 8 * last.size
        return (
            margins.is_full(last)
            and (len(piece) > 1 or ends_sentence(first.text))
            and first.bold == last.bold
        )
    # After a full stop only the lack of an indent tells, and only where paragraphs have one.
    indents = len(earlier) > 1 and earlier[0].left > earlier[1].left + _INDENT * last.size
    flush = len(piece) > 1 and not margins.is_indented(first) and first.font == last.font
    return moved and indents and flush and last.right > earlier[-2].right - last.size
