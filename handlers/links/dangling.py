"""Finds `[[links]]` that point nowhere, each with the paper that it probably means."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from papersd.handlers.links.files import library_files
from papersd.handlers.workspace import Workspace
from papersd.library.folder import PaperFolder
from papersd.library.names import fold
from papersd.library.records import Fault, Paper
from papersd.library.wikilinks import find_wikilinks

LIKE_NAME = 85  # out of 100: a slip of the hand, or a word more or less
LIKE_TITLE = 60  # out of 100: enough to choose among the papers of one author and year
_AUTHOR_YEAR = re.compile(r"\W*([^\W\d_]+).*?((?:1[6-9]|20)\d\d)(.*)")


def dangling_links(workspace: Workspace) -> list[Fault]:
    root = workspace.library.root
    files = sorted(library_files(root))
    names = _linkable(files)
    targets = _Targets(workspace.index.papers.all())
    faults = []
    for file in files:
        if not file.lower().endswith(".md"):
            continue
        for link in find_wikilinks(PaperFolder(root).readable_text(file)):
            if _plain(link.target, root.name) in names or not re.search(r"[^\W\d_]", link.target):
                continue
            likely = targets.likely(link.target)
            remedy = f"Did you mean [[{likely}]]?" if likely else "Add the paper, or remove the link."
            faults.append(Fault(file, link.line, f"[[{link.target}]] points nowhere. {remedy}"))
    return faults


def _plain(target: str, library_name: str) -> str:
    path = re.sub(r"^(?:\.{0,2}/)+", "", posixpath.normpath(target))
    return path.removeprefix(f"{library_name}/").casefold().removesuffix(".md")


def _linkable(files: Iterable[str]) -> set[str]:
    """As in Obsidian, a link may give any tail of a path, in any letter case, without `.md`."""
    names: set[str] = set()
    for file in files:
        parts = file.casefold().removesuffix(".md").split("/")
        names.update("/".join(parts[start:]) for start in range(len(parts)))
        names.update("/".join(parts[:end]) for end in range(1, len(parts)))
    return names


class _Targets:
    def __init__(self, papers: Iterable[Paper]) -> None:
        self._by_name: dict[str, str] = {}
        self._by_author_year: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        self._answers: dict[str, str | None] = {}
        for paper in papers:
            self._by_name |= {_squeezed(paper.title): paper.id, _squeezed(paper.id): paper.id}
            header, words = paper.header, _words(f"{paper.id} {paper.title}")
            if named := _AUTHOR_YEAR.match(paper.id):
                self._by_author_year[_squeezed(named[1]), named[2]][paper.id] = words
            if header.authors:
                self._by_author_year[_squeezed(header.authors[0].family), str(header.year)][paper.id] = words

    def likely(self, target: str) -> str | None:
        if target not in self._answers:
            parts = [part for part in target.split("/") if part.strip(".")]
            self._answers[target] = self._guess(max(parts, key=len, default=""))
        return self._answers[target]

    def _guess(self, name: str) -> str | None:
        from rapidfuzz import fuzz, process

        if named := _AUTHOR_YEAR.match(name):
            papers, words = self._by_author_year.get((_squeezed(named[1]), named[2]), {}), _words(named[3])
            if len(papers) == 1 and not words:
                return next(iter(papers))
            if best := process.extractOne(
                words, papers, scorer=fuzz.token_set_ratio, score_cutoff=LIKE_TITLE
            ):
                return best[2]
        near = process.extractOne(
            _squeezed(name), self._by_name.keys(), scorer=fuzz.ratio, score_cutoff=LIKE_NAME
        )
        return self._by_name[near[0]] if near else None


def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")


def _words(text: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
