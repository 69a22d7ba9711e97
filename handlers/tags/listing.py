"""The tags and the proposals of a library, with counts."""

from collections import defaultdict
from dataclasses import dataclass

from papersd.handlers.tags.names import Names, branches, name_key
from papersd.handlers.tags.records import stored_state
from papersd.handlers.workspace import Workspace
from papersd.library.vocabulary import Tag

EXAMPLES = 3


@dataclass(frozen=True)
class TagCount:
    tag: str
    count: int  # papers with the tag or a child of it
    own: int  # of those, the papers to which the owner gave it
    guessed: int
    description: str | None
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class Proposal:
    tag: str
    count: int
    examples: list[str]  # titles


def vocabulary_fault(workspace: Workspace) -> str | None:
    return stored_state(workspace.index).fault


def tag_counts(workspace: Workspace) -> list[TagCount]:
    """The largest first, each followed by its children."""
    records = workspace.index.tags
    vocabulary = stored_state(workspace.index).vocabulary
    names = Names(vocabulary, records.counts("own"))
    spelling = {name_key(tag): tag for tag in names.forms}
    papers: dict[str, set[str]] = defaultdict(set)
    own: dict[str, set[str]] = defaultdict(set)
    for paper_id, tag, kind in (*(("", tag, "") for tag in names.forms), *records.given()):
        for branch in branches(names.tag(tag) or tag):
            spelling.setdefault(name_key(branch), branch)
            papers[name_key(branch)].update([paper_id] if paper_id else [])
            own[name_key(branch)].update([paper_id] if kind == "own" else [])
    counts = []
    for key in sorted(
        papers, key=lambda key: [(-len(papers.get(branch, ())), branch) for branch in branches(key)]
    ):
        entry, total = vocabulary.tags.get(spelling[key], Tag()), len(papers[key])
        guessed = total - len(own[key])
        counts.append(
            TagCount(spelling[key], total, len(own[key]), guessed, entry.description, entry.aliases)
        )
    return counts


def proposals(workspace: Workspace) -> list[Proposal]:
    """The most shared first."""
    records = workspace.index.tags
    names = Names(stored_state(workspace.index).vocabulary, records.counts("own"))
    return [
        Proposal(tag, count, records.titles_proposing(tag, EXAMPLES))
        for tag, count in records.counts("proposed").items()
        if not names.tag(tag) and not names.is_rejected(tag)
    ]
