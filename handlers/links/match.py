"""Whether one reference cites one paper, and on what evidence. Nothing else in the library bears on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from papersd.handlers.links.keys import (
    BREAK,
    REFERENCE_LENGTH,
    doi_ending,
    families,
    family,
    family_initials,
    has_title,
    venue_words,
    volume_and_page,
)
from papersd.handlers.links.titles import (
    LONG_TITLE,
    Likeness,
    compare_titles,
    compare_wording,
    letters,
    notice_kind,
    starts_with_part,
)
from papersd.library.identifiers import find_arxiv_id
from papersd.library.names import fold
from papersd.library.records import Header, Reference

PUBLISHING_YEARS = 2  # between a preprint and its journal
REVISING_YEARS = 5  # between a first version and a last
TELLING_TITLE = 20  # letters; a shorter title says little without its authors
LENGTH_SLACK = 0.2  # stretches of a reference that differ more in length from a title are not compared
BY_AUTHORS_ALONE = "authors and year"

_PREPRINT_DOI = re.compile(r"10\.(?:48550/|1101/\d|2139/ssrn|21203/|26434/|20944/|312\d\d/|36227/)")
_BOOK_DOI = re.compile(r"97[89](?:-?\d){10}$")
_UNPUBLISHED = re.compile(r"(?i)\b(?:(?:private|personal|priv\.) comm|in prep|unpublished)")
_CONTAINER = re.compile(r"[.,”\"] +[Ii]n\b")


class Authors(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1
    SOME = 2
    FIRST = 3
    ALL = 4  # of at least two


@dataclass(frozen=True)
class Match:
    rank: tuple[int, ...]  # of several papers that match, the highest is the one cited
    evidence: str
    by_title: bool


def match(reference: Reference, paper: Header) -> Match | None:
    authors = _authors(reference, paper)
    likeness = _title_likeness(reference, paper, authors)
    gap = _year_gap(reference, paper)
    doi, arxiv_id = reference.doi, reference.arxiv_id
    closeness = (likeness, authors, -(PUBLISHING_YEARS if gap is None else gap))
    same_doi = doi is not None and doi == paper.doi
    if same_doi or (arxiv_id and arxiv_id == (paper.arxiv_id or find_arxiv_id(paper.doi or ""))):
        # An erratum or a supplement prints the identifier of its paper.
        if notice_kind(paper.title or "") and has_title(reference) and not likeness:
            return None
        if same_doi and not likeness and authors == Authors.DIFFERENT and _is_in_a_volume(reference):
            return None
        return Match((3, *closeness), "DOI" if same_doi else "arXiv id", bool(likeness))
    other_work = are_rival_dois(doi, paper.doi) or bool(arxiv_id and paper.arxiv_id)
    if other_work and (likeness < Likeness.SAME or authors < Authors.FIRST or (gap or 0) > PUBLISHING_YEARS):
        return None
    if are_other_places(reference, paper) and (likeness < Likeness.SAME or authors < Authors.FIRST):
        likeness = Likeness.DIFFERENT
    titles = (paper.title, reference.title if likeness == Likeness.SHORTENED else paper.title)
    if likeness and _bears_out(likeness, min(len(letters(title or "")) for title in titles), authors, gap):
        return Match((2, *closeness, not other_work), "title", True)
    return None if has_title(reference) else _without_title(reference, paper, authors, gap)


def are_rival_dois(one: str | None, other: str | None) -> bool:
    """Two publications, rather than a preprint and its paper or one DOI that was cut short."""
    if not one or not other:
        return False
    short, long = sorted((one, other), key=len)
    if long.startswith(short) and not re.fullmatch(r"\d\d", long[len(short) - 1 : len(short) + 1]):
        return False
    return not (_PREPRINT_DOI.match(one) or _PREPRINT_DOI.match(other))


def are_other_places(one: Reference | Header, other: Header) -> bool:
    """Whether both give a volume and a page, and neither agrees."""
    places = ((one.volume, other.volume), (one.first_page, other.first_page))
    return all(a and b and a.lstrip("0") != b.lstrip("0") for a, b in places)


def _is_in_a_volume(reference: Reference) -> bool:
    """Whether its DOI may be that of the whole book or proceedings."""
    return has_title(reference) and bool(
        _CONTAINER.search(reference.raw) or _BOOK_DOI.search(reference.doi or "")
    )


def _bears_out(likeness: Likeness, length: int, authors: Authors, gap: int | None) -> bool:
    """The less a title says, the more the authors and the year must."""
    close = gap is None or gap <= PUBLISHING_YEARS
    if likeness == Likeness.REVISED:
        return authors == Authors.ALL and close
    if likeness == Likeness.SHORTENED:
        return authors >= Authors.FIRST and (gap or 0) <= 1 and length >= TELLING_TITLE
    if authors >= Authors.FIRST:
        return authors == Authors.ALL or length >= LONG_TITLE or (gap or 0) <= REVISING_YEARS
    if authors == Authors.DIFFERENT:
        return length >= LONG_TITLE and not gap
    return close and (length >= TELLING_TITLE or gap == 0)


def _title_likeness(reference: Reference, paper: Header, authors: Authors) -> Likeness:
    if not paper.title:
        return Likeness.DIFFERENT
    parsed = compare_titles(reference.title, paper.title) if reference.title else Likeness.DIFFERENT
    if parsed == Likeness.SAME and not _goes_on(reference):
        return parsed
    printed = (compare_wording(stretch, paper.title) for stretch in _stretches(reference, paper.title))
    if authors >= Authors.UNKNOWN and Likeness.SAME in printed:
        return Likeness.SAME
    return Likeness.DIFFERENT if parsed == Likeness.SAME else parsed


def _goes_on(reference: Reference) -> bool:
    """Whether the title as it was read stops short of its "Part II"."""
    rest = reference.raw.partition(reference.title or "")[2]
    return _qualifies(next((piece for piece in BREAK.split(rest) if piece.strip()), ""))


def _qualifies(piece: str) -> bool:
    is_part = starts_with_part(piece) and not fold(piece).startswith("vol")
    return is_part or notice_kind(f"{piece}:") is not None


def _stretches(reference: Reference, title: str) -> Iterator[str]:
    """The stretches of the raw text that could be a whole title of this length."""
    raw, length = reference.raw[-REFERENCE_LENGTH:], len(letters(title))
    breaks = list(BREAK.finditer(raw))
    starts, ends = [0, *(gap.end() for gap in breaks)], [*(gap.start() for gap in breaks), len(raw)]
    marks = [".", *(gap[0] for gap in breaks), "."]
    pieces = ["", *(raw[start:end] for start, end in zip(starts, ends, strict=True)), ""]
    sizes = [len(letters(piece)) for piece in pieces]
    parsed = letters(reference.title or "")
    for first, start in enumerate(starts):
        if _CONTAINER.search(raw, 0, start) and parsed in letters(raw[:start]):
            return  # what follows is the book that holds the work
        for last in range(first, len(ends)):
            size = sum(sizes[first + 1 : last + 2])
            if size > length * (1 + LENGTH_SLACK):
                break
            if size < length * (1 - LENGTH_SLACK) or re.match(r"\s*[:—–-]", marks[last + 1]):
                continue
            stretch, before, after = raw[start : ends[last]], pieces[first], pieces[last + 2]
            # Only a full stop or a quotation mark can overrule the title as it was read.
            cut_in = not _is_stop(marks[first]) and letters(before + stretch) in parsed
            cut_off = not _is_stop(marks[last + 1]) and after and letters(stretch + after) in parsed
            if not (cut_in or cut_off or _qualifies(after) or notice_kind(f"{before}:")):
                yield stretch


def _is_stop(mark: str) -> bool:
    return bool(re.search(r"[.“”\"*\d]", mark))


def _authors(reference: Reference, paper: Header) -> Authors:
    names = families(paper.authors)
    if not names:
        return Authors.UNKNOWN
    text = fold(reference.raw.replace(reference.title or "\0", " "))
    words = {*text.split(), *families(reference.authors)}
    joined = text.replace(" ", "")
    # A loose accent splits a name, and only a long one can be sought without its spaces.
    named = [name in words or (len(name) > 4 and name in joined) for name in names]
    if len(named) > 1 and all(named):
        return Authors.ALL
    if named[0] or sum(named) > 1:
        return Authors.FIRST
    if any(named):
        return Authors.SOME
    return Authors.DIFFERENT if reference.authors else Authors.UNKNOWN


def _year_gap(reference: Reference, paper: Header) -> int | None:
    years = [int(year) for year in re.findall(r"(?<![\d.])(?:19|20)\d\d(?!\d)", reference.raw)]
    years = [reference.year] if reference.year else years
    return min(abs(year - paper.year) for year in years) if years and paper.year else None


def _without_title(reference: Reference, paper: Header, authors: Authors, gap: int | None) -> Match | None:
    """Each way to match needs a clue in keys.py, or the pair never meets."""
    if family(reference.authors) != family(paper.authors) or gap is None or gap > 1:
        return None
    if _UNPUBLISHED.search(reference.raw):
        return None
    initials = {fold(names[0].given)[:1] for names in (reference.authors, paper.authors)} - {""}
    if len(initials) > 1:
        return None
    place, own = volume_and_page(reference), volume_and_page(paper)
    printed = {number.lstrip("0") for number in fold(reference.raw).split()}
    in_doi = len(place) == 2 and place == doi_ending(paper)
    if in_doi or (len(own) == 2 and printed.issuperset(own)):
        return Match((1, 2, authors), "author, volume and page", False)
    if place and not printed.issuperset(own):
        return None
    same_venue = _abbreviates(reference.venue, paper.venue)
    if (
        gap == 0
        and authors >= Authors.FIRST
        and (same_venue or (own and place))
        and _authors_agree(reference, paper)
    ):
        return Match((1, 1, authors), "author, journal and year", False)
    other_venue = reference.venue and paper.venue and not same_venue and not paper.arxiv_id
    in_time = gap == 0 or (paper.arxiv_id is not None and (reference.year or 0) > (paper.year or 0))
    # One Wang in the reference names both Wangs of a paper, so the lists are compared too.
    complete = authors == Authors.ALL and family_initials(reference.authors) == family_initials(paper.authors)
    return Match((0,), BY_AUTHORS_ALONE, False) if complete and in_time and not other_venue else None


def _authors_agree(reference: Reference, paper: Header) -> bool:
    """Whether the reference names the paper's authors in their order, and all of them but for "et al."."""
    cited, own = families(reference.authors), families(paper.authors)
    return cited == (own[: len(cited)] if "et al" in fold(reference.raw) else own)


def _abbreviates(short: str | None, long: str | None) -> bool:
    one, other = venue_words(short), venue_words(long)
    pairs = zip(one, other, strict=False)
    return bool(one) and len(one) == len(other) and all(a.startswith(b) or b.startswith(a) for a, b in pairs)
