"""Keeps the search tables in step with the folders."""

from collections import Counter
from collections.abc import Sequence

from papersd.handlers.search import texts
from papersd.handlers.search.words import folded, phrase
from papersd.handlers.workspace import Workspace
from papersd.library.folder import EXTRACTED, PaperFolder
from papersd.library.index.search import Part
from papersd.library.records import Change, Paper

SPELLED_LENGTHS = range(4, 25)  # shorter words are too alike to suggest, and longer ones are debris
SPELLED_COUNT = 2  # a word that a full text has once is often itself a misprint


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    index = workspace.index.search
    for change in changes:
        if (paper := change.after) is None:
            index.remove(change.id)
            continue
        folder, header = workspace.library.folder(paper.id), paper.header
        parts: dict[Part, Sequence[str]] = {}
        if paper != change.before:
            parts["head"] = _head(paper)
        if EXTRACTED in change.files:
            parts["body"] = _body(folder)
        if any(map(texts.holds_notes, change.files)):
            parts["notes"] = (" ".join(texts.notes(folder).values()),)
        if not parts:
            continue
        first_author = phrase(header.authors[0].family) if header.authors else ""
        number = index.put_paper(paper.id, phrase(paper.title), first_author, header.year)
        for part, columns in parts.items():
            plain = [folded(text) for text in columns]
            if index.put_part(number, part, plain):
                index.add_words(
                    _spelled(plain[0], SPELLED_COUNT) if part == "body" else _spelled(" ".join(plain))
                )


def _head(paper: Paper) -> tuple[str, str, str, str]:
    header = paper.header
    return (
        paper.title,
        " ".join((*(author.display for author in header.authors), str(header.year or ""))),
        " ".join((*paper.all_tags, *header.keywords)),
        " ".join(filter(None, (header.abstract, paper.one_line, header.venue))),
    )


def _body(folder: PaperFolder) -> tuple[str, str]:
    prose: list[str] = []
    bibliography: list[str] = []
    headings: dict[str, None] = {}
    for passage in texts.passages(folder):
        (bibliography if passage.is_reference else prose).append(passage.text)
        headings.update((section.title, None) for section in passage.sections)
    return " ".join((*prose, *headings)), " ".join(bibliography)


def _spelled(text: str, least: int = 1) -> list[str]:
    """The words that may be offered for a misspelling."""
    counts = Counter(text.split()).items()
    return [
        word for word, count in counts if count >= least and len(word) in SPELLED_LENGTHS and word.isalpha()
    ]
