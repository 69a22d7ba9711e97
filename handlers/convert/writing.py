"""Writes extracted.md. Page marks only ever count up, and each stands before the words of its page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from papersd.handlers.convert.hyphens import joinable
from papersd.handlers.convert.layout.floats import rows_of
from papersd.handlers.convert.page import Line, Role
from papersd.library.fulltext import heading, page_mark
from papersd.library.markdown import escape
from papersd.library.records import Section
from papersd.library.sentences import sentence_spans

_EXPONENT = re.compile(r"[-−–+]?\d{1,3}")
_POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺"
_RAISED = str.maketrans("0123456789-−–+", _POWERS)
_SENTENCE_REACH = 600  # characters each side of a page break in which its sentence is looked for


@dataclass(frozen=True, slots=True)
class Block:
    """Markdown that is all on one page."""

    markdown: str
    page: int
    continues: "Block | None" = None  # the part of its paragraph on an earlier page
    floats: bool = False  # it may move, to let a paragraph run on
    footnote: bool = False


def title_block(title: str, page: int) -> Block:
    return Block(f"# {escape(title)}", page)


def heading_block(section: Section) -> Block:
    return Block(heading(section), section.page)


def entry_block(lines: list[Line]) -> Block:
    """A reference stays whole, on the page where it starts."""
    return Block(escape("".join(_texts(lines))), lines[0].page)


def table_text(cells: list[Line]) -> str:
    """A table before it is parsed: a paragraph a row."""
    return "\n\n".join(escape(" ".join(map(line_text, row))) for row in rows_of(cells))


def paragraph_blocks(lines: list[Line], *, floats: bool) -> Iterator[Block]:
    """One block for each page, cut after the sentence that runs over."""
    if lines[0].role is Role.TABLE:
        yield Block(table_text(lines), lines[0].page, floats=True)
        return
    texts = _texts(lines)
    text, page, start, offset = "".join(texts), lines[0].page, 0, 0
    block, footnote = None, lines[0].role is Role.FOOTNOTE
    for line, own in zip(lines, texts, strict=True):
        if line.page > page:
            end = _sentence_end(text, offset)
            if end > start:
                yield (block := Block(escape(text[start:end]), page, block, floats, footnote))
            page, start = line.page, max(start, end)
        offset += len(own)
    if text[start:].strip():
        yield Block(escape(text[start:]), page, block, floats, footnote)


def line_text(line: Line) -> str:
    """With a power raised, since 10³ is not 103."""
    if len(line.spans) < 2:
        return line.text
    parts = [line.spans[0].text]
    for before, span in pairwise(line.spans):
        after_figure = (before.text[-1:].isdigit() and not before.superscript) or parts[-1][-1:] in _POWERS
        power = (
            span.superscript
            and after_figure
            and span.text != "0"
            and (_EXPONENT.fullmatch(span.text) or span.text in "-−–+")
        )
        parts.append(span.text.translate(_RAISED) if power else span.text)
    return "".join(parts)


def assemble(blocks: list[Block], pages: int) -> str:
    by_page = {page: list(own) for page, own in groupby(sorted(blocks, key=_page), key=_page)}
    continued = {id(block.continues) for block in blocks}
    parts: list[str] = []
    last = None
    for page in range(1, pages + 1):
        own = by_page.get(page, [])
        # What comes over from the last page goes first, and what runs on to the next goes last.
        own.sort(key=lambda block: block.footnote)
        leaving = next(
            (i for i, block in enumerate(own) if id(block) in continued and not block.floats), None
        )
        if leaving is not None and all(block.floats for block in own[leaving + 1 :]):
            start = leaving
            while start and own[start - 1].markdown.startswith("##"):
                start -= 1  # its heading goes with it
            own = own[:start] + own[leaving + 1 :] + own[start : leaving + 1]
        if own and last is not None and own[0].continues is last:
            parts[-1] += f" {page_mark(page)} {own[0].markdown}"
            parts += [block.markdown for block in own[1:]]
        else:
            parts += [page_mark(page), *(block.markdown for block in own)]
        last = own[-1] if own else None
    return "\n\n".join(part for part in parts if part) + "\n"


def _page(block: Block) -> int:
    return block.page


def _texts(lines: list[Line]) -> list[str]:
    shown = [
        line if len(line.spans) < 2 or (text := line_text(line)) == line.text else replace(line, text=text)
        for line in lines
    ]
    return [*(joinable(line, following) for line, following in pairwise(shown)), shown[-1].text]


def _sentence_end(text: str, offset: int) -> int:
    """The end of the sentence that has begun before `offset`."""
    start = max(0, offset - _SENTENCE_REACH)
    window = text[start : offset + _SENTENCE_REACH]
    end = max(
        (start + end for begin, end in sentence_spans(window) if start + begin < offset), default=offset
    )
    if end == start + len(window) < len(text):  # no end in sight, so the mark stands at the next space
        return max(text.find(" ", offset - 1), offset)
    return end
