"""Reads the journal or meeting, the volume and the first page from the line in which a paper cites itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from papersd.handlers.convert.header import cues
from papersd.handlers.convert.header.claims import Claims
from papersd.handlers.convert.header.front import Found
from papersd.handlers.convert.header.imprint.notices import Notice, Place
from papersd.library.names import fold

_YEAR = r"(?:19|20)\d\d"
_ISSUE = r"(?: ?\([^()]{1,12}\))"
_PAGE = r"(?:\d+ ?\((?=e\d))?(?P<page>[A-Za-z]{0,4}\d+)"
_VOLUME = r"(?P<volume>\d{1,4})"
# The ways in which numbers follow a journal's name.
_NUMBERS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?i:\bvol(?:ume)?\.? ?){_VOLUME}(?:.{{0,50}}?(?i:\bpp?\.|\bpages?|\barticle(?: id)?) ?{_PAGE})?",
        rf"\(?{_YEAR}\)?(?: [A-Z][a-z]+(?: \d\d?)?)?[,;.]? ?{_VOLUME}(?:{_ISSUE} ?[:,]?| ?[:,]) ?{_PAGE}",
        rf"{_VOLUME}{_ISSUE}?,? \({_YEAR}\)[,:]? (?:pp?\. ?)?{_PAGE}",
        rf"(?<![\d.])(?!{_YEAR}){_VOLUME}{_ISSUE}? ?[:,] ?(?:pp?\. ?)?(?!{_YEAR}\b){_PAGE}"
        rf"(?:[–-]\d+|(?=,? \(?{_YEAR}|\.?$|\. | DOI| http))",
    )
)
_BEFORE_NAME = re.compile(
    rf".*(?:et al\.?|[/|©:]|\. \(|\({_YEAR}\)\.?|[a-z]{{4}}[.?] (?=\w+ \w+ )) *|^\d+ +(?=\w+ \w+ )"
)
_AFTER_NAME = re.compile(rf"(?:[\s,;:|•●·(–-]|\b{_YEAR}\b|\b{cues.MONTH}\b\.?)+$")
_MEETING = re.compile(
    r"(?:Proceedings of (?:the )?|(?<=conference paper at )"
    r"|(?:\d+(?:st|nd|rd|th) |(?<=\d{4} ))(?=[^.,]{0,60}(?:Conference|Symposium|Workshop)))"
    r"[A-Z\d][^.,(:]{3,120}"
)
_SHORT_MEETING = re.compile(rf"([A-Z][A-Za-z]+ ?(?:['’]\d\d|{_YEAR})),? {cues.MONTH}")


@dataclass(frozen=True, slots=True)
class Source:
    venue: str | None = None
    volume: str | None = None
    first_page: str | None = None


def find_source(
    notices: list[Notice], claims: Claims, title: str, families: set[str]
) -> Found[Source] | None:
    small_print = [notice for notice in dict.fromkeys(notices) if notice.place is not Place.TEXT]
    printed = [source for notice in small_print for source in _sources(notice, title, families)]
    numbered = max(printed, key=lambda each: (bool(each.volume), bool(each.first_page)), default=Source())
    if claims.venue:
        named = any(claims.venue.lower() in notice.text.lower() for notice in small_print)
        if named or claims.volume == numbered.volume:
            page = numbered.first_page or claims.first_page or None
            return Found(Source(claims.venue, claims.volume or numbered.volume, page), 0.95)
    venue = numbered.venue or next((source.venue for source in printed if source.venue), None)
    confidence = 0.8 if venue and numbered.volume else 0.6
    return Found(Source(venue, numbered.volume, numbered.first_page), confidence) if printed else None


def _sources(notice: Notice, title: str, families: set[str]) -> Iterator[Source]:
    joined = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", notice.text).replace("\n", " ")
    if not any(map(str.isdigit, joined)) and notice.place is Place.NOTE:
        return
    meeting = _MEETING.search(joined)
    if meeting:
        yield Source(re.sub(r"(?: \d+)+$", "", meeting[0].strip()))
    rows = (joined,) if notice.place is Place.CITATION else notice.rows
    for previous, row in zip(("", *rows), rows, strict=False):
        if short := _SHORT_MEETING.match(row):
            yield Source(short[1])
        if notice.place is Place.NOTE and not (cues.YEAR.search(row) and len(rows) < 7):
            continue
        if numbers := _numbers(row):
            before = _after_title(row[: numbers.start()].strip() or previous, title)
            yield Source(None if meeting else _name(before, families), numbers["volume"], numbers["page"])
        elif notice.place is Place.EDGE and not meeting and _names_periodical(row):
            yield Source(_name(row, families))


def _numbers(row: str) -> re.Match[str] | None:
    for pattern in _NUMBERS:
        match = pattern.search(row)
        if match and not re.search(rf"{cues.MONTH}\.? ?(?:\d+[–-])?$", row[: match.start("volume")][-14:]):
            return match
    return None


def _names_periodical(row: str) -> bool:
    if len(row) > 80 or cues.PERIODICALS.isdisjoint(row.lower().split()):
        return False
    return not (cues.is_genre(fold(row).split()) or cues.LINK.search(row) or cues.is_prose(row))


def _after_title(text: str, title: str) -> str:
    ending = title[-12:].lower()
    position = text.lower().rfind(ending) if ending else -1
    return text[position + len(ending) :].lstrip(' .,”"') if position >= 0 else text


def _name(text: str, families: set[str]) -> str | None:
    name = _AFTER_NAME.sub("", _BEFORE_NAME.sub("", _AFTER_NAME.sub("", text[-160:]))).strip(" ,;.”")
    name += "." if "." in name and f"{name}." in text else ""  # an abbreviation keeps its dot
    words = fold(name).split()
    if not 0 < len(words) <= 14 or name.islower() or cues.is_note(name) or cues.LINK.search(name):
        return None
    return name if families.isdisjoint(words) and sum(map(str.isalpha, name)) > 2 else None
