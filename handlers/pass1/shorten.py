"""Cuts a sentence to the length of one line, and refuses where that would change what it says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from papersd.handlers.pass1.record import LINE_WORDS
from papersd.handlers.pass1.wording import HEDGE, NEGATION, RESTRICTION, acts

FEWEST_WORDS = 10  # less than this is seldom a claim any more
FULL_LINE, WORD_COST = 22, 0.12  # each word that a cut line falls short of this costs so much
MOTIVE_COST, ASIDE_COST = 0.2, 0.7
WORDS_AFTER_THAT = 9  # "we show that X" needs room for X's own verb

_SIGNPOST = re.compile(
    r"(?i)(?:(?:(?:here|herein|therefore|thus|hence|so|accordingly|overall|(?:taken )?together|collectively"
    r"|in (?:summary|conclusion|short|response)|to (?:this|that) (?:end|aim)|interestingly"
    r"|importantly|notably|in particular"
    r"|with this (?:background|in mind)|based on (?:this|these)(?: (?:finding|result|observation|insight)s?)?"
    r"|further(?:more)?|moreover|in addition|additionally|finally|specifically|for this (?:reason|purpose)"
    r"|to \w+ (?:this|these)(?: \w+)?),"
    r"|here(?= we)|herein(?= we)"
    r"|in (?:this|the present|the current|our) (?:brief |short |application )?"
    r"(?:paper|work|article|study|letter|note|chapter|thesis|report|review)"
    r"(?:,|(?= we))) +)+"
)
_MOTIVE = re.compile(
    r"(?i)(?:to|in order to|towards?|motivated|inspired|building|based on|drawing|using|by|through|leveraging"
    r"|following|with th(?:is|ese)|as a|in light of) .*?, (?=(?:we|this (?:paper|work|study)|here|in this)\b)"
)
_MEANS = re.compile(r"(?i)^(?:based on|drawing|by|through|leveraging|following|with)\b|\busing\b")
_LOOKS_BACK = re.compile(r"(?i).*\b(?:this|these|those|such|them|above)\b")  # "To close this gap,"
_ASIDE = re.compile(r" (?:\([^()]*\)|\[[\d,–\- ]+\])")
# Where a sentence may be broken off, by what the break costs the reader.
_BREAKS = {
    0.3: re.compile(
        r"[;:] | — (?=[^—]*$)|, (?=which|where|while|with|thereby|thus|such as|\w+ing |and (?:we|show))"
    ),
    0.6: re.compile(
        r",? (?=(?:which|by \w+ing|using|based on|in order to|so that|such as|and we|and show) )"
    ),
    0.9: re.compile(r", (?=and )| (?=that (?:is|are|\w+s) |as well as|via |through |to \w+ (?:the|an?) )"),
    1.6: re.compile(
        r",? (?=(?:that|and|with|for|from|in|on|by|across) )|(?:(?<=approach)|(?<=method))(?= where )"
    ),
}
_INSERTED = re.compile(r",? and(?: \w+){1,2}, ")  # "early, and some late, floods" is one phrase
_REPORTS = re.compile(
    r"\b(?:show|find|found|prove|argue|demonstrate|suggest|indicate|reveal)\w* that\b| where "
)
_UNFINISHED = re.compile(
    r"(?i)\b(?:an?|the|of|to|and|or|is|are|was|were|be|that|we|both|as|than|in|on|for|with|by|from"
    r"|over|between|under|at|into|about|able|but|following(?: \w+)?"
    r"|\w+ly|\w+ed)$"
)
_VERB = re.compile(r"\b(?:is|are|was|were|ha(?:s|ve|d)|may|can|will)\b")
_BY_US = re.compile(r"\bwe\b")  # where only the dropped part says so, what is kept is the background
_CONCEDES = re.compile(r"(?i)(?:while|although|though|whereas|despite|if|since|because)\b")


@dataclass(frozen=True)
class Line:
    text: str
    cost: float  # 0 for a whole sentence


def shorten(sentence: str) -> Line | None:
    """At most 30 of the sentence's words, in order, with "…" for a cut. No cut takes a qualifier with it."""
    text = _without(_SIGNPOST, sentence)
    motive = _MOTIVE.match(text)
    if _fits(text) and not (motive and _LOOKS_BACK.match(motive[0])):
        return Line(_capitalised(text), 0)
    if motive and not _qualifies(motive[0]):
        text = _without(_SIGNPOST, text[motive.end() :])
        # Why a thing was done may go unmarked. How it was done bounds the claim.
        text = f"…{text}" if _MEANS.search(motive[0]) else text
        if _fits(text):
            return Line(_capitalised(text), MOTIVE_COST)
    elif _fits(text):
        return Line(_capitalised(text), 0)
    best = min([*_broken_off(text), *_without_asides(text)], key=lambda line: line.cost, default=None)
    return best and Line(_capitalised(best.text), best.cost)


def _broken_off(text: str) -> Iterator[Line]:
    for cost, pattern in _BREAKS.items():
        for place in reversed(list(pattern.finditer(text))):
            kept, dropped = text[: place.start()], text[place.start() :]
            if (
                _fits(kept)
                and _stands_alone(kept, text)
                and not (_qualifies(dropped) or _INSERTED.match(dropped))
            ):
                yield Line(f"{kept.rstrip(',')}…", cost + WORD_COST * max(FULL_LINE - len(kept.split()), 0))
                break


def _without_asides(text: str) -> Iterator[Line]:
    for aside in sorted(_ASIDE.findall(text), key=len, reverse=True):
        if not _qualifies(aside) and _fits(shorter := text.replace(aside, " […]")):
            yield Line(shorter, ASIDE_COST)


def _stands_alone(kept: str, whole: str) -> bool:
    reported = _REPORTS.search(kept)
    return (
        len(kept.split()) >= FEWEST_WORDS
        and bool(acts(kept) or (_VERB.search(kept) and not _BY_US.search(whole, len(kept))))
        and kept.count("(") == kept.count(")")
        and not _UNFINISHED.search(kept[-20:])
        and not (reported and len(kept[reported.end() :].split()) < WORDS_AFTER_THAT)
        and not _CONCEDES.match(kept)
    )


def _qualifies(words: str) -> bool:
    lower = words.lower()
    return bool(HEDGE.search(lower) or NEGATION.search(lower) or RESTRICTION.search(lower))


def _fits(text: str) -> bool:
    return len(text.split()) <= LINE_WORDS


def _without(opening: re.Pattern[str], text: str) -> str:
    found = opening.match(text)
    return text[found.end() :] if found else text


def _capitalised(text: str) -> str:
    """Only a plain word: "mRNA" and "p53" keep their case."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]+ ", text) else text
