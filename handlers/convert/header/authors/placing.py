"""Finds the likeliest line of names: near the title, or else under the text, where a letter is signed."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import islice

from papersd.handlers.convert.header import cues
from papersd.handlers.convert.header.authors.gathering import gather, names_others
from papersd.handlers.convert.header.front import Found, Front
from papersd.handlers.convert.header.neighbours import gap, overlaps
from papersd.handlers.convert.page import Line, Role
from papersd.library.names import fold
from papersd.library.records import Author

_MAX_TRIED = 30  # lines, the nearest to the title first
_MIN_SCORE, _SURE_SCORE = 1.0, 6.0
_ADDRESS_LINES = 3
_MAX_LETTER_PAGES = 6
_BY = re.compile(r"(?:\w+ )?(?:by|von|par|por)\b|authors?\b|candidat[eo]\b", re.I)

Authors = Found[tuple[Author, ...]]


def find_authors(front: Front, title: tuple[Line, ...], abstract: Collection[Line]) -> Authors | None:
    taken = {*title, *abstract}
    lines = [line for line in front.page(title[0].page).lines if line not in taken]
    echoes = _echoes(front, lines)
    best, seed = _MIN_SCORE, None
    for line in sorted(lines, key=lambda line: _distance(line, title))[:_MAX_TRIED]:
        if (score := _score(front, line, title, echoes)) > best:
            best, seed = score, line
        if best >= _SURE_SCORE:
            break
    if seed is None:
        return None
    return _found(front, gather(front, seed, title, taken), 0.5 + 0.45 * min(best / _SURE_SCORE, 1))


def find_signature(front: Front, title: tuple[Line, ...]) -> Authors | None:
    """Names that follow the end of a short paper's text and are followed by an address."""
    if len(front.pages) > _MAX_LETTER_PAGES:
        return None
    for page in front.pages[title[0].page - 1 :]:
        around = front.page(page.number)
        for line in around.lines:
            if (page.number, line.top) <= (title[0].page, title[-1].top) or line.role is Role.FURNITURE:
                continue
            if not line.text[0].isupper() or cues.YEAR.search(line.text):
                continue
            over = around.over(line)
            if (over and gap(over, line) < 1.5) or front.byline(line).certainty < 1:
                continue
            runs = gather(front, line, (), set())
            address = around.under(runs[-1][-1]) if runs else None
            if address and _is_address(address) and not names_others(around, line):
                return _found(front, runs, 0.6)
    return None


def _is_address(line: Line) -> bool:
    return cues.is_affiliation(line.text) and not cues.YEAR.search(line.text)  # a reference has a year


def _found(front: Front, runs: list[list[Line]], confidence: float) -> Authors | None:
    authors: list[Author] = []
    bylines = [front.byline(*run) for run in runs]
    places = Counter(author for byline in bylines for author in set(byline.authors))
    for byline in bylines:  # a bare name that stands under several authors is their employer's
        if byline.marked or not authors or all(places[author] == 1 for author in byline.authors):
            authors += byline.authors
    return Found(tuple(authors), confidence, tuple(line for run in runs for line in run)) if authors else None


def _echoes(front: Front, lines: list[Line]) -> str:
    """The places that repeat an author's name: metadata, running heads, addresses and the copyright line."""
    texts = [line.text for line in lines if "@" in line.text or "©" in line.text or "et al" in line.text]
    return " ".join((fold(" ".join((front.claims.authors, *texts))), *front.running_heads))


def _distance(line: Line, title: tuple[Line, ...]) -> float:
    """In points; above and beside the title are less usual places than under it."""
    if line.top >= title[-1].top:
        distance = max(line.top - title[-1].bottom, 0)
    else:
        distance = 40 + 1.5 * max(title[0].top - line.bottom, 0)
    return distance if overlaps(line, title[0]) or overlaps(line, title[-1]) else distance + 25


def _score(front: Front, line: Line, title: tuple[Line, ...], echoes: str) -> float:
    around, byline = front.page(line.page), front.byline(line)
    if not byline.leads or byline.strays > len(byline.authors) + byline.marked or names_others(around, line):
        return 0
    over, address = around.over(line), islice(around.all_under(line), _ADDRESS_LINES)
    between = sum(overlaps(other, line) for other in around.between(title[-1].bottom, line.top - 1))
    families = [fold(author.family) for author in byline.authors]
    words = [word.lower() for author in byline.authors for word in author.display.split()]
    follows_names = over and over not in title and gap(over, line) < 1.6 and front.byline(over).certainty
    return (
        2.5
        + 1.5 * byline.marked
        + 1.0 * (len(byline.authors) > 1)
        + 1.5 * any(len(family) > 2 and family in echoes for family in families)
        + 1.0 * any(cues.is_affiliation(other.text) or "@" in other.text for other in address)
        - 1.5 * bool(follows_names)
        + 2.5 * bool(_BY.match(line.text) or (over is not None and _BY.fullmatch(over.text.strip(": "))))
        - 2.5 * sum(word in front.words for word in words if len(word) > 4) / len(words)
        - 2.0 * all(not author.given and author.family.isascii() for author in byline.authors)
        - 1.0 * min(byline.strays, 2)
        - 1.0 * (line.size < 0.85 * front.body.size)
        - 2.0 * (line.role is Role.FURNITURE)
        - 0.25 * min(between, 8)
        - min(_distance(line, title) / 80, 2.5)
    )
