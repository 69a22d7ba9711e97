"""Reads Markdown and plain text."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt

from papersd.handlers.fetch.formats import html
from papersd.handlers.fetch.formats.outline import Outline
from papersd.library import frontmatter
from papersd.library.markdown import COMMENT, one_line
from papersd.library.records import Document, Header

LONGEST_HEADING = 80  # characters; a longer line is a paragraph

_UNDERLINE = re.compile(r"([=~-])\1{2,}")
_NUMBER = re.compile(r"(\d{1,2}(?:\.\d+)*)\.?\s+[^\Wa-z\d]")


def from_markdown(text: str) -> Document:
    """Every heading is a section, the first too, so that each can be cited."""
    front = frontmatter.parse(text)
    rendered = MarkdownIt("commonmark", {"html": False}).enable("table").render(COMMENT.sub("", front.body))
    soup = html.parse(rendered)
    title = front.text("title") or (one_line(soup.h1.get_text()) if soup.h1 else None)
    return html.outline_of(soup).document(Header(title=title), titled=False)


def from_plain(text: str) -> Document:
    """A heading is a short line that opens a block and is underlined, numbered, in capitals or alone."""
    outline = Outline()
    for block in re.split(r"\n\s*\n", text.strip()):
        lines = [line.strip() for line in block.splitlines()]
        if lines and (rank := _rank(lines)):
            outline.heading(lines.pop(0).lstrip("# "), rank)
        outline.paragraph(" ".join(line for line in lines if not _UNDERLINE.fullmatch(line)))
    return outline.document(Header())


def _rank(lines: list[str]) -> int | None:
    first = lines[0]
    if len(first) > LONGEST_HEADING or not any(c.isalpha() for c in first):
        return None
    if hashes := re.match(r"#+(?= )", first):
        return len(hashes[0])
    if len(lines) > 1 and _UNDERLINE.fullmatch(lines[1]):
        return 1 if lines[1][0] == "=" else 2
    if first.endswith((".", ",", ";", "!", "。")):
        return None
    runs_on = any(after[:1].islower() or _NUMBER.match(after) for _, after in pairwise(lines[:2]))
    if (number := _NUMBER.match(first)) and not runs_on:
        return number[1].count(".") + 1
    stands_alone = len(lines) == 1 and first[0].isupper() and len(first.split()) <= 6
    return 1 if stands_alone or (first.isupper() and not runs_on) else None
