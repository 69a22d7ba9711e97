"""Collects headings, paragraphs and tables in reading order, and writes them as a `Document`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from papersd.library import fulltext
from papersd.library.markdown import escape, one_line
from papersd.library.records import Caption, Document, Header, Reference, Structure

DEEPEST = 5  # Markdown has six levels, and the first is the title's

_CAPTION = re.compile(r"(Fig(?:ure|\.)?|Table) ?([A-Z]?\d+)\s*[.:|]\s*(.+)", re.IGNORECASE)
_LABEL = re.compile(r"\A(?:\[(\w{1,8})\]|(\d{1,3})\.)\s+")
_RAISED = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")


class Outline:
    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._open_ranks: list[int] = []

    def heading(self, text: str, rank: int) -> None:
        """Ranks need only be in order: an h4 under an h2 is one level down."""
        if one_line(text):
            self._open_ranks = [*(outer for outer in self._open_ranks if outer < rank), rank]
            self._blocks.append(f"#{'#' * min(len(self._open_ranks), DEEPEST)} {escape(text)}")

    def paragraph(self, text: str) -> None:
        if one_line(text):
            self._blocks.append(escape(text))

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        if width := max(map(len, rows), default=0):
            cells = [[escape(cell, also="|") for cell in row] for row in rows if row]
            cells.insert(1, ["---"] * width)
            lines = (" | ".join(row + [""] * (width - len(row))) for row in cells)
            self._blocks.append("\n".join(f"| {line} |" for line in lines))

    def document(self, header: Header, references: Sequence[Reference] = (), titled: bool = True) -> Document:
        title = [f"# {escape(header.title)}"] if header.title and titled else []
        markdown = "\n\n".join([fulltext.page_mark(1), *title, *self._blocks]) + "\n"
        passages = fulltext.passages(markdown)
        abstract = [p.text for p in passages if any(s.title.lower() == "abstract" for s in p.sections)]
        listed = (passage.text for passage in passages if passage.is_reference)
        captions = filter(None, (_CAPTION.fullmatch(passage.text) for passage in passages))
        structure = Structure(
            header=replace(header, abstract=header.abstract or " ".join(abstract) or None),
            sections=tuple(fulltext.sections(markdown)),
            captions=tuple(
                Caption(f"{'Figure' if found[1][0] in 'Ff' else 'Table'} {found[2]}", found[3], 1)
                for found in captions
            ),
            references=tuple(references or map(read_reference, listed)),
        )
        return Document(markdown, structure)


def read_reference(entry: str) -> Reference:
    from papersd.handlers.convert.references import parse_reference

    label = _LABEL.match(entry)
    return replace(parse_reference(_LABEL.sub("", entry)), label=(label[1] or label[2]) if label else None)


def raised(text: str) -> str:
    """A superscript as plain text, so that ten to the third does not become 103."""
    return text.translate(_RAISED) if re.fullmatch(r"[-−–\d, ]+", text) else text
