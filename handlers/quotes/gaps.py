"""Tells a gap that shortens what a paper says from one that makes a new sentence out of two."""

import re
from collections.abc import Sequence

Span = tuple[int, int]

_ASIDE = re.compile(r"[\s,]*\([^()]*\)[\s,]*")
_FINISHED = re.compile(r"[.?!。！？][^A-Za-z]*\Z")
_CARRIES_ON = re.compile(r"[a-z]{2,}\b")
_NO_CLAIM = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[\W⁰¹²³⁴-⁹])*+")  # stops, asides and citation marks
_CLAUSE_END = re.compile(r" ?[,;(\[—，；]")
_OPENER = re.compile(r"(?:\(?\w{1,3}[.)] |(?:[^\W\d]+ ){0,3}[^\W\d]+, )?\W*")  # "(2)", "In addition,"


def is_splice(text: str, sentences: Sequence[Span], gap: Span, resumed: str) -> bool:
    """`sentences` are those from before the gap to after it. `resumed` is the quotation after it, as typed.

    A gap that leaves its sentence must start at the end of a sentence and end at the start of another.
    It may start at the end of a clause where the quotation shows, by a capital, that a new sentence follows.
    """
    start, end = gap
    if len(sentences) == 1 or _ASIDE.fullmatch(text, start, end):
        return False
    first, *between, last = (text[slice(*span)] for span in sentences)
    # A displayed formula or a figure cuts a sentence into parts, of which the last starts in lower case.
    if _CARRIES_ON.match(last) and not _FINISHED.search(first):
        return any(_CARRIES_ON.match(part) and _FINISHED.search(part) for part in between)
    shows_break = not next((c for c in resumed if c.isalnum()), "").islower()
    closes = _NO_CLAIM.fullmatch(text, start, sentences[0][1]) or (
        shows_break and _CLAUSE_END.match(text, start)
    )
    return not (closes and _OPENER.fullmatch(text, sentences[-1][0], end))
