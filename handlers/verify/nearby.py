"""Finds the sources that a document on disk cites: beside it, in the library, and among the user's files."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from papersd.handlers.fetch.formats import read_document
from papersd.handlers.verify.sources import Source, Sources
from papersd.library.errors import Refusal
from papersd.library.folder import EXTRACTED, PaperFolder, stamps
from papersd.library.layout import Library, can_be_id
from papersd.library.text_files import read_text

SOURCES = "sources"
KB_LIST = "knowledge-base.json"  # in sources/: where each of the user's documents is, by name
KB_SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm")


class Nearby(Sources):
    def __init__(self, document: Path, library: Library, knowledge_base: Sequence[Path] = ()) -> None:
        self._document = document.resolve()
        self._library = library
        self._knowledge_base = knowledge_base
        self._around = [self._document.parent, self._document.parent.parent]
        self._parents = [*(folder / SOURCES for folder in self._around), library.root]  # of sources' folders
        self._opened: dict[str, Source | None] = {}

    def get(self, name: str) -> Source | None:
        if name not in self._opened:
            try:
                self._opened[name] = self._own(name) if name.startswith("KB ") else self._paper(name)
            except (OSError, ValueError, Refusal):  # a name that cannot be a file's, or a file of no text
                self._opened[name] = None
        return self._opened[name]

    def no_such_source(self, name: str) -> str:
        from rapidfuzz import process, utils

        if name.startswith("KB "):
            return f'there is no Markdown, HTML or text file "{name[3:]}" nearby. Name its folder with --kb.'
        parents = [Library(parent) for parent in self._parents if parent.is_dir()]
        slugs = [slug for parent in parents for slug in parent.folder_names()]
        near = process.extractOne(name, slugs, processor=utils.default_process, score_cutoff=75)
        hint = f" Did you mean {near[0]}?" if near and near[0] != name else ""
        return f'there is no source "{name}" in {self._library.root} or in {SOURCES}/ beside the file.{hint}'

    def _paper(self, slug: str) -> Source | None:
        for folder in (PaperFolder(parent / slug) for parent in self._parents if can_be_id(slug)):
            if (folder / EXTRACTED).is_file() or stamps(str(folder.path)):
                return Source(slug, folder.text(EXTRACTED) or "", folder.read().header.abstract)
        return None

    def _own(self, name: str) -> Source | None:
        for path in self._own_files(name.removeprefix("KB ")):
            # A document would find each of its quotations in itself.
            if path.suffix.lower() in KB_SUFFIXES and path.is_file() and path.resolve() != self._document:
                return Source(name, read_document(path.read_bytes(), path.suffix).markdown)
        return None

    def _own_files(self, name: str) -> Iterator[Path]:
        for given in self._knowledge_base:
            yield given / name
            files = sorted(given.rglob("*")) if given.is_dir() else [given]
            yield from (path for path in files if path.match(name))
        for folder in self._around:
            listed = json.loads(read_text(folder / SOURCES / KB_LIST) or "{}")
            if isinstance(listed, dict) and name in listed:
                yield folder / str(listed[name])
        yield from (folder / name for folder in (*self._around, Path.cwd(), self._library.root))
        for folder in (self._document.parent, Path.cwd()):
            yield from (inner / name for inner in sorted(folder.iterdir()) if inner.is_dir())
