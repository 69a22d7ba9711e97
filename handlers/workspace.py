"""An open library: its folder, its index, the settings, and the lock by which writers take turns."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from papersd.handlers.settings import Settings
from papersd.library.errors import IndexReplaced, PapersdError
from papersd.library.identifiers import find_doi, read_arxiv_id
from papersd.library.index import Index, delete_index
from papersd.library.layout import Library
from papersd.library.locks import WriteLock
from papersd.library.markdown import one_line
from papersd.library.records import Paper

NAMED_MATCHES = 8  # as many as an error message can list readably


class Workspace:
    """Belongs to one thread."""

    def __init__(self, library: Library, settings: Settings) -> None:
        library.check_format()
        self.library = library
        self.settings = settings
        # A library on a read-only disk can still be read, through an index in memory.
        self.read_only = not os.access(library.state if library.state.is_dir() else library.root, os.W_OK)
        self._lock = WriteLock(None if self.read_only else library)
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.index.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold this while changing the library or the index, and never across a slow call. May be nested."""
        with self._lock:
            if self._inode != self._index_inode():
                raise IndexReplaced(f"{self.library.index} was replaced while in use. Run the command again.")
            if self._lock.depth == 1:
                self.library.check_format()  # a pull may have brought a newer one
            with self.index.transaction():
                yield

    def reopen(self, discard: bool = False) -> None:
        """Opens the index that is there now, or with `discard` an empty one. It then needs a refresh."""
        self.index.close()
        self._open(discard)

    def _open(self, discard: bool = False) -> None:
        if self.read_only:
            self.index = Index(None)
            self.index.create_tables()
        else:
            self.library.create_state()
            self.index = Index(self.library.index)
            if discard or not self.index.is_usable():
                self._start_index(discard)
        self._inode = self._index_inode()

    def _start_index(self, discard: bool) -> None:
        with self._lock:
            self.index.close()
            self.index = Index(self.library.index)
            if discard or not self.index.is_usable():  # another process may have made it meanwhile
                self.index.close()
                delete_index(self.library.index)
                self.index = Index(self.library.index)
                self.index.create_tables()

    def _index_inode(self) -> int | None:
        try:
            return None if self.read_only else self.library.index.stat().st_ino
        except FileNotFoundError:
            return None

    def find(self, name: str) -> Paper:
        """The paper with this id, unique prefix of an id, DOI or arXiv id."""
        papers, name = self.index.papers, one_line(name).rstrip("/")
        if paper := papers.get(name):
            return paper
        matches = papers.with_prefix(name, NAMED_MATCHES) if name else []
        if matches and matches[0].id.casefold() == name.casefold():
            return matches[0]
        matches = matches or papers.with_identifier(find_doi(name), read_arxiv_id(name))
        if len(matches) == 1:
            return matches[0]
        if matches:
            listed = ", ".join(paper.id for paper in matches)
            raise PapersdError(f"{name!r} fits several papers: {listed}. Give more of the id.")
        from rapidfuzz import process, utils

        nearest = process.extractOne(name, papers.ids(), processor=utils.default_process, score_cutoff=75)
        hint = f"Did you mean {nearest[0]}?" if nearest else "Find its id with `papersd search`."
        raise PapersdError(f"No paper {name!r} in {self.library.root}. {hint}")
