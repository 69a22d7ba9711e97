"""The keys under which references and papers meet in the index, so that no other pair is compared.

Each side's keys depend on that side alone. A pair therefore meets whichever of the two came first.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from papersd.handlers.links.titles import LONG_TITLE, letters
from papersd.library.identifiers import find_arxiv_id
from papersd.library.names import fold
from papersd.library.records import Author, Header, Reference

END_LETTERS = 10  # few of one author's titles share so many
PIECE_WORDS = 3  # shorter pieces of a reference are mostly names
PIECE_LETTERS = 5  # where no title was read, any piece so long may be one
PLACE_NUMBERS = 10  # a reference has given its volume and page by then; the rest are from an address
REFERENCE_LENGTH = 1500  # characters; the rest of a longer one is authors or a reader's mistake

# Where a title can start or end in a printed reference.
BREAK = re.compile(
    r"""(?=[^A-Za-z])(?:[.,;:?!“”„"‘«»*_()\[\]—]|(?<!\w)'|['’](?!\w)|\s[-–]+\s|\b(?:19|20)\d\d[a-z]?\b)"""
    r"""(?:[\s.,;:?!“”„"‘’'«»*_()\[\]—])*"""
)
_ABBREVIATED = re.compile(r"(?:[A-Z][a-z]{0,7}\. ?)+[A-Z][a-z]{0,7}\.?(?: [A-Z])?[\d ,]*")
_SMALL_IN_VENUE = frozenset({"of", "the", "and", "on", "in", "for"})
_UNSPACED = re.compile(r"^\w{20}|[\u3040-\ud7a3]{4,}")


def family(authors: Sequence[Author]) -> str | None:
    """The last word of the first family name, since "van der" is split either way."""
    return next(reversed(fold(authors[0].family).split()), None) if authors else None


def families(authors: Sequence[Author]) -> list[str]:
    return [name for author in authors if (name := family([author]))]


def family_initials(authors: Sequence[Author]) -> str:
    """What two lists of the same people share, in any order and where a loose accent cuts a name short."""
    return "".join(sorted(name[0] for name in families(authors)))


def volume_and_page(work: Reference | Header) -> list[str]:
    """Those of the two that it gives."""
    return [fold(part).lstrip("0") for part in (work.volume, work.first_page) if part]


def doi_ending(paper: Header) -> list[str]:
    """Many DOIs end in the volume and the page."""
    return [part.lstrip("0") for part in fold(paper.doi or "").split()[-2:]]


def venue_words(venue: str | None) -> list[str]:
    return [word for word in fold(venue or "").split() if word not in _SMALL_IN_VENUE]


def has_title(reference: Reference) -> bool:
    """A journal's short name can be misread as a title."""
    title = reference.title or ""
    return bool(letters(title)) and not _ABBREVIATED.fullmatch(title)


def work_key(reference: Reference) -> str:
    """The same for references that spell one work alike."""
    author = family(reference.authors)
    if has_title(reference):
        title = letters(reference.title or "")
        return title if len(title) >= LONG_TITLE else f"{title} {author}"
    if author and reference.volume and reference.first_page:
        return f"{author} {reference.volume} {reference.first_page}"
    return f"- {reference.doi or reference.arxiv_id or letters(reference.raw)}"


def place_key(reference: Reference) -> str | None:
    """Where the work was printed, which a reference gives whether or not it gives the title."""
    parts = (family(reference.authors), reference.year, reference.volume, reference.first_page)
    return " ".join(map(str, parts)) if all(parts) else None


def reference_keys(reference: Reference) -> set[int]:
    title, author = reference.title or "", family(reference.authors)
    keys = {reference.doi, reference.arxiv_id, letters(title), *_ends(title, author), *_ends(title, None)}
    # The raw text stands in for fields that were misread.
    pieces = BREAK.split(reference.raw[-REFERENCE_LENGTH:])
    keys.update(
        letters(piece)
        for piece in pieces
        if piece.strip().count(" ") >= PIECE_WORDS - 1 or _UNSPACED.search(piece)
    )
    if not has_title(reference):
        for piece in (piece for piece in pieces if len(piece) >= PIECE_LETTERS):
            keys.add(letters(piece))
            keys.update(_ends(piece, author) if len(piece) >= END_LETTERS else ())
        if author and reference.year:
            keys.update(f"{author} {reference.year} {clue}" for clue in _reference_clues(reference))
    return _hashed(keys)


def paper_keys(header: Header) -> set[int]:
    title, author = header.title or "", family(header.authors)
    keys = {header.doi, header.arxiv_id, find_arxiv_id(header.doi or ""), *_ends(title, author)}
    keys |= {letters(title), letters(max(BREAK.split(title), key=len))}
    if author and header.year:
        keys.update(f"{author} {year} {clue}" for year, clue in _paper_clues(header, header.year))
    return _hashed(keys)


def _reference_clues(reference: Reference) -> set[str]:
    """What a match without a title needs beside the first author and the year, which too many share."""
    numbers = dict.fromkeys(word.lstrip("0") for word in fold(reference.raw).split() if not word.isalpha())
    place = volume_and_page(reference)
    printed = {*place, *list(numbers)[:PLACE_NUMBERS]}
    clues = {_unordered(some) for size in (1, 2) for some in combinations(printed, size)}
    if len(reference.authors) > 1:
        clues.add(f"by {family_initials(reference.authors)}")
    return clues | _venue_clues(reference.venue, "placed" if place else "unplaced")


def _paper_clues(paper: Header, year: int) -> list[tuple[int, str]]:
    """Each clue by which a reference without a title can match it, with the year that the reference gives."""
    place = volume_and_page(paper)
    telling = [
        f"by {family_initials(paper.authors)}",
        *(_unordered(words) for words in (place, doi_ending(paper)) if words),
    ]
    # Where both give a volume or a page, those decide and the journal does not.
    venues = _venue_clues(paper.venue, "unplaced") | _venue_clues(None if place else paper.venue, "placed")
    # A preprint is cited by the year in which it was published.
    return [*product((year - 1, year, year + 1), telling), *product([year], venues)]


def _venue_clues(venue: str | None, kind: str) -> set[str]:
    """An abbreviation keeps the initials."""
    initials = "".join(word[0] for word in venue_words(venue))
    return {f"{kind} in {initials}"} if initials else set()


def _unordered(words: Iterable[str]) -> str:
    return " ".join(sorted(set(words)))


def _ends(title: str, author: str | None) -> list[str]:
    """A slip or a lost subtitle leaves one end whole. Many titles share an end, but few an author too."""
    whole, length = letters(title), END_LETTERS if author else 2 * END_LETTERS
    return [f"{author} {whole[:length]}", f"{whole[-length:]} {author}"] if whole else []


def _hashed(keys: set[str | None]) -> set[int]:
    return {zlib.crc32(key.encode()) - 2**31 for key in keys if key}
