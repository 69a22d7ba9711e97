"""Answers a query: the papers, best first, each with a snippet and its place."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from papersd.handlers.search import snippets, spelling, texts
from papersd.handlers.search.query import Query, Term, shortened
from papersd.handlers.search.ranking import CITED, Ranking, Scores
from papersd.handlers.search.words import phrase, words
from papersd.handlers.workspace import Workspace
from papersd.library.errors import BrokenFile
from papersd.library.records import Paper

OPENING = 2000  # characters that stand in for a missing abstract


@dataclass(frozen=True)
class Hit:
    id: str
    title: str
    authors: tuple[str, ...]
    year: int | None
    tags: tuple[str, ...]
    snippet: str
    file: str  # in the paper's folder
    section: str | None
    page: int | None
    marks: tuple[tuple[int, int], ...]  # where the query's words stand in the snippet
    missing: tuple[str, ...]  # words of the query that the paper lacks
    hidden_text: bool


@dataclass(frozen=True)
class Results:
    hits: tuple[Hit, ...]
    total: int
    suggestion: str | None = None


def search(workspace: Workspace, query: Query, limit: int, offset: int = 0) -> Results:
    index, ranking = workspace.index, Ranking(workspace.index)
    terms = ranking.loosened(query.terms)
    allowed = _allowed(workspace, query)
    found = ranking.matching(terms, allowed) if terms else allowed
    named: dict[int, float] = {}
    scores: Scores = defaultdict(float)
    if query.like is not None:
        example = workspace.find(query.like)
        found -= index.search.numbers([example.id])
        scores = ranking.likeness(example, _opening(workspace, example), found)
        found = set(scores)
    elif terms:
        named = {
            number: bonus for number, bonus in ranking.named(query.text, found).items() if number in allowed
        }
        scores = ranking.scores(query.text, terms, found, offset + limit)
        found |= named.keys()
    elif query.text or not query.filters:
        found = set()
    ranks = {number: scores[number] + named.get(number, 0) for number in found}
    order = _best_first(workspace, ranks, offset + limit)
    weights = {term.phrase: ranking.rarity(term.phrase, "head") for term in terms}
    if terms:
        weights.setdefault(shortened(phrase(query.text)), sum(weights.values()) / 2)
    listed = {
        number: paper for number, name in order[offset : offset + limit] if (paper := index.papers.get(name))
    }
    papers = list(listed.values())
    shown = (
        snippets.best_snippets(workspace.library, papers, weights) if terms else map(snippets.opening, papers)
    )
    hits = tuple(
        _hit(paper, snippet, [] if named.get(number, 0) > CITED else ranking.missing(terms, number))
        for (number, paper), snippet in zip(listed.items(), shown, strict=True)
    )
    return Results(
        hits, len(found), None if named else spelling.suggestion(index, ranking, query.text, terms)
    )


def _best_first(workspace: Workspace, ranks: dict[int, float], count: int) -> list[tuple[int, str]]:
    """At least the best so many, each with its id. The newer wins a tie."""
    least = min(sorted(ranks.values())[-count:], default=0)
    best = [number for number, rank in ranks.items() if rank >= least]
    return sorted(workspace.index.search.newest_first(best), key=lambda row: -ranks[row[0]])


def _allowed(workspace: Workspace, query: Query) -> set[int]:
    tables = workspace.index.search
    filters = [tables.tagged(tag) or tables.tagged(_unaliased(workspace, tag)) for tag in query.tags]
    # An initial is dropped, since the record has the name that it stands for.
    names = [
        [word for word in words(author) if len(word) > 1] or [phrase(author)] for author in query.authors
    ]
    filters += [tables.holding("head", word, "authors") for name in names for word in name]
    filters += [tables.published(*query.years)] if query.years else []
    filters += [tables.untagged()] if query.untagged else []
    return set.intersection(*filters) if filters else tables.everything()


def _unaliased(workspace: Workspace, name: str) -> str:
    from papersd.library.vocabulary import load_vocabulary

    with suppress(BrokenFile):
        for tag, entry in load_vocabulary(workspace.library).tags.items():
            if name.casefold() in map(str.casefold, entry.aliases):
                return tag
    return name


def _opening(workspace: Workspace, paper: Paper) -> str:
    if paper.header.abstract:
        return ""
    folder = workspace.library.folder(paper.id)
    passages = (passage.text for passage in texts.passages(folder))
    return " ".join((paper.one_line or "", *passages, *texts.notes(folder).values()))[:OPENING]


def _hit(paper: Paper, snippet: snippets.Snippet, missing: list[Term]) -> Hit:
    return Hit(
        id=paper.id,
        title=paper.title,
        authors=tuple(author.display for author in paper.header.authors),
        year=paper.header.year,
        tags=paper.all_tags,
        snippet=snippet.text,
        file=snippet.file,
        section=snippet.section,
        page=snippet.page,
        marks=snippet.marks,
        missing=tuple(term.phrase for term in missing),
        hidden_text=paper.hidden_text,
    )
