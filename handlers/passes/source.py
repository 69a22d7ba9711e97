"""A paper as a reader is given it, and as the reader's answers are checked against it."""

from functools import cached_property
from pathlib import Path

from papersd.handlers.links import references_of
from papersd.handlers.passes.facts import Facts, labels_in
from papersd.handlers.quotes import PaperText
from papersd.library import fulltext
from papersd.library.errors import Refusal
from papersd.library.folder import EXTRACTED, PaperFolder
from papersd.library.fulltext import CAPTION, Passage
from papersd.library.markdown import unescape
from papersd.library.records import Caption, Paper, Reference, Section


class Source:
    def __init__(self, folder: PaperFolder, paper: Paper) -> None:
        self.folder = folder
        self.paper = paper
        self._parts = list(fulltext.walk(folder.text(EXTRACTED) or ""))
        self.passages = [part for part in self._parts if isinstance(part, Passage)]
        self.full_text = bool(self.passages)
        if not self.full_text and not paper.header.abstract:
            raise Refusal(
                f"{paper.id} has neither text nor an abstract to read. Put its PDF in its folder, "
                "or its abstract in metadata.json."
            )

    @cached_property
    def pages(self) -> dict[int, str]:
        """The text of each page with its headings, but without the reference list."""
        if not self.full_text:
            return {1: self.paper.header.abstract or ""}
        lines: dict[int, list[str]] = {}
        for part in self._parts:
            if isinstance(part, Section):
                line = unescape(fulltext.heading(part))
            elif self.references and part.is_reference:
                continue
            else:
                line = part.text
            lines.setdefault(part.page, [f"[page {part.page}]"]).append(line)
        return {page: "\n".join(each) + "\n" for page, each in lines.items()}

    @property
    def text(self) -> str:
        return "".join(self.pages.values())

    @cached_property
    def quotable(self) -> PaperText:
        """Page 0 stands for the title and abstract of the record."""
        header = self.paper.header
        recorded = [Passage(text, 0, ()) for text in (header.title, header.abstract) if text]
        return PaperText(self.passages + recorded)

    @cached_property
    def facts(self) -> Facts:
        texts = [passage.text for passage in self.quotable.passages if not passage.is_reference]
        years = map(str, filter(None, [self.paper.header.year, *(work.year for work in self.references)]))
        texts += [*(caption.label for caption in self.captions), *years]
        sections = [part for part in self._parts if isinstance(part, Section)]
        pages = max(self.paper.pages, *self.pages) if self.full_text else 0
        return Facts(texts, sections, pages)

    @cached_property
    def captions(self) -> list[Caption]:
        """One for each figure and table, labelled as "Figure 2"."""
        structure = self.folder.structure() if self.full_text else None
        printed = (
            Caption(c[1], p.text[c.end() :], p.page) for p in self.passages if (c := CAPTION.match(p.text))
        )
        found: dict[str, Caption] = {}
        for caption in structure.captions if structure and structure.captions else printed:
            if label := next(labels_in(caption.label), None):
                found.setdefault(label, Caption(label, caption.text, caption.page))
        return list(found.values())

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        return tuple(references_of(self.folder))

    @cached_property
    def images(self) -> dict[int, Path]:
        """The images of the pages that have a figure or a table."""
        paths = {caption.page: self.folder.page_image(caption.page) for caption in self.captions}
        return {page: path for page, path in sorted(paths.items()) if path.is_file()}
