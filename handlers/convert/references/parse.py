"""Reads the fields of printed references."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from papersd.handlers.convert.references.authors import read_authors
from papersd.handlers.convert.references.tokens import ITALIC, UPRIGHT, Tokens, tokenize, unmarked
from papersd.library.identifiers import arxiv_year, find_arxiv_id, find_doi
from papersd.library.markdown import one_line, unescape
from papersd.library.records import Reference

_LABEL = re.compile(r"(?:[-+*•] +)?(?:\[([^\[\]]{1,40})\][.:]? +|\(?(\d{1,3})[.)] +)?")
_LINK = re.compile(r"(?<!\\)\[([^\[\]]*)\]\(((?:[^\s()]|\([^\s()]*\))*)\)")
_WIKI_LINK = re.compile(r"(?:(?:→|->) *)?\[\[[^\[\]]*\]\]")
_BOLD = re.compile(r"(?<!\\)\*\*")
_EMPHASIS = re.compile(r"(?<![\\\w])([*_])(?=\S)([^*_]+)(?<![\\\s])\1(?!\w)")
_DITTO = re.compile(r"(?:[—–_-] ?){2,}|—|(?=[,.] )")  # a rule for the same authors, typed or drawn
_STAND_IN = "Smith, A."  # gives the labeller a name where the rule was
_YEAR = re.compile(r"(?<![\w/–-])(?<!\d\.)(1[6-9]\d\d|20\d\d)[a-z]?(?![\w/–]|\.\d)")
_SEEN_ON = re.compile(r"(?i)\b(?:accessed|retrieved|cited|visited|last access)\b.{0,25}?\d{4}")
_SPLIT_DOI = re.compile(r"\b10\. ?(\d{4,9}) ?/ ?")
_KEPT = ("author", "title", "venue", "year", "volume", "page")
_MEETING_YEAR = re.compile(r"\b[A-Z][A-Za-z]*[A-Z][a-z]* ?['’](\d\d)\b")  # as in "WWW'13"
_IN_A_BOOK = re.compile(r"[.,] [Ii]n: .*")
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"), ("‘", "’"))


def parse_reference(raw: str) -> Reference:
    """Read one reference. It may be an item of a Markdown list, with a label, emphasis and links."""
    line = _WIKI_LINK.sub("", _BOLD.sub("", one_line(raw)))
    targets = " ".join(link[2] for link in _LINK.finditer(line))
    line = _LINK.sub(r"\1", line)
    start = _LABEL.match(line)
    assert start  # every part of the pattern is optional
    marked = unescape(_EMPHASIS.sub(rf"{ITALIC}\2{UPRIGHT}", line[start.end() :])).strip()
    (reference,) = parse_marked([marked])
    return replace(
        reference,
        label=start[1] or start[2],
        doi=reference.doi or find_doi(targets),
        arxiv_id=reference.arxiv_id or find_arxiv_id(targets),
    )


def parse_marked(entries: Sequence[str]) -> list[Reference]:
    """Read the entries of one list, which come without labels and with their italics marked."""
    from papersd.handlers.convert.references.labeller import label  # numpy is slow to import

    dittos = [_DITTO.match(entry) for entry in entries]
    worded = [
        tokenize(_STAND_IN + entry[ditto.end() :].removeprefix(".") if ditto else entry)
        for entry, ditto in zip(entries, dittos, strict=True)
    ]
    labels = iter(label([tokens for tokens in worded if tokens.words]))
    references: list[Reference] = []
    for entry, ditto, tokens in zip(entries, dittos, worded, strict=True):
        reference = _record(unmarked(entry), _fields(tokens, next(labels)) if tokens.words else {})
        if ditto:
            reference = replace(reference, authors=references[-1].authors if references else ())
        references.append(reference)
    return references


def _fields(tokens: Tokens, labels: list[str]) -> dict[str, str]:
    """The first stretch of words under each label."""
    fields: dict[str, str] = {}
    start = 0
    for name, run in groupby(map(_field_of, labels)):
        end = start + len(list(run))
        if name in _KEPT and name not in fields:
            fields[name] = _with_own_marks(
                name, tokens.text(start, end), tokens.gaps[start], tokens.gaps[end]
            )
        start = end
    return fields


@cache
def _field_of(label: str) -> str:
    return label.partition(":")[0].removeprefix("early-")


def _with_own_marks(field: str, text: str, before: str, after: str) -> str:
    """Add the punctuation on either side that belongs to the field rather than to the style."""
    if field not in ("author", "title", "venue"):
        return text
    before, after = unmarked(before), unmarked(after)
    if field == "author" or (field == "venue" and "." in text):
        text += "." * (after.startswith(".") and (field == "venue" or not text[-2:].isalpha()))
    for opener, closer in _PAIRS:
        if text.count(opener) > text.count(closer) and closer in after:
            text += closer
        elif text.count(opener) < text.count(closer) and before.endswith(opener) and opener != "‘":
            text = opener + text
    if field == "title" and (mark := re.match(r"[)\]”’ ]?([?!+%]+)", after)):
        text += mark[1]
    return text


def _record(raw: str, fields: dict[str, str]) -> Reference:
    arxiv_id = find_arxiv_id(raw) if "/" in raw or "rxiv" in raw.lower() else None
    page = re.match(r"\w+", fields.get("page", ""))
    return Reference(
        raw=raw,
        authors=read_authors(fields.get("author", "")),
        title=_IN_A_BOOK.sub("", fields.get("title", "")) or None,
        venue=fields.get("venue"),
        year=_year(fields.get("year", ""), raw) or (arxiv_year(arxiv_id) if arxiv_id else None),
        volume=fields.get("volume"),
        first_page=page[0] if page else None,
        doi=find_doi(_SPLIT_DOI.sub(r"10.\1/", raw)),
        arxiv_id=arxiv_id,
    )


def _year(labelled: str, raw: str) -> int | None:
    found = _YEAR.match(labelled[:4]) or _YEAR.search(_SEEN_ON.sub("", raw))
    if not found and (meeting := _MEETING_YEAR.search(raw)):
        return int(meeting[1]) + (1900 if meeting[1] >= "60" else 2000)
    return int(found[1]) if found else None
