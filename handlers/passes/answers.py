"""One statement of a reader's, checked against the paper, and the answers that are made of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from papersd.handlers.pass1.wording import HEDGE, NEGATION, share, stems
from papersd.handlers.passes.facts import numbers_in
from papersd.handlers.passes.source import Source
from papersd.handlers.quotes import Match, Miss

RESTATES = 0.6  # of a statement's words: with more of them in its quotation, it repeats that claim
REPEATS = 0.85  # and with this many it says the same, so it needs the same "not"
FEWEST_QUOTED_WORDS = 3  # fewer are found in any paper
NEAREST_CHARACTERS = 400
NEGATION_REACH = 5  # words before a quotation; a "not" further off mostly belongs to something else

_QUOTED = re.compile(
    r"“([^”]+)”|\"([^\"]+)\"|«([^»]+)»|「([^」]+)」|(?<![\w’'])['‘]((?:\S+ ){3,}?\S+)['’](?!\w)"
)
_WORD = re.compile(r"[\u0e00-\u0eff\u3005-\u9fff]{1,2}|\w[\w'’.-]*")  # some scripts have no spaces
# The hedges that weaken a claim wherever they stand; "could" and "indicates" often do not.
_WEAKENS = re.compile(
    r"\b(?:may(?! \d)|might|possibly|perhaps|probably|potentially|presumably|likely|suggest(?:s|ing)?"
    r"|(?:seem|appear)s? to|could(?! not)|hypothesi[sz]e|speculate|conjecture)\b"
)
_FRAMES = re.compile(
    r"\b(?:(?:possible|plausible|potential) (?:reason|explanation|cause|interpretation)"
    r"|we (?:believe|suspect|think|expect)|preliminary)\b"
)
_AFTERTHOUGHT = re.compile(r"[^,;(]*[,;(] ?(?:but|(?:al)?though|albeit|however|yet)\b")
_DISTANCES = re.compile(
    r"\b(?:whether|if|assum\w+|expect\w*|suspect\w*|thinks?|guess\w*|untested|unproven)\b"
)
_DENIES = re.compile(r"\b(?:avoid|lack|absen|free|instead|rather|little|un\w+ed\b|independent|regardless)")
_CLAUSE_END = re.compile(
    r"[,;:()—]|\b(?:and|but|so|thus|whereas|while|although|because|since|which|when|until|if)\b"
)
_AUXILIARY = re.compile(r"\b(?:did|\w+n['’]t)\b")
_RISES = re.compile(r"\b(?:increas(?:e[sd]?|ing)|ris(?:es?|en|ing)|rose|rais(?:e[sd]?|ing)|gr[eo]w[sn]?)\b")
_FALLS = re.compile(r"\b(?:(?:decreas|reduc|declin)(?:e[sd]?|ing)|f[ae]ll(?:s|en|ing)?|drop(?:s|ped)?)\b")


@dataclass(frozen=True)
class Point:
    text: str
    quote: str = ""


# The schema demands the quotation, but a reply that lacks one is a fault to send back, not a malformed one.
Quoted = Annotated[Point, Meta(extra_json_schema={"required": ["text", "quote"]})]


@dataclass(frozen=True)
class Evidence:
    quote: str
    page: int = 0  # 0 for the abstract of a record, and for words that were not found
    paper: str = ""  # set where an answer draws on two


@dataclass(frozen=True)
class Entry:
    text: str
    lead: str = ""  # what the entry is about: a term, a figure, a reference
    evidence: tuple[Evidence, ...] = ()
    faults: tuple[str, ...] = ()  # with any, the entry is shown as unverified

    def faulted(self, *faults: str) -> "Entry":
        return replace(self, faults=self.faults + faults)


@dataclass(frozen=True)
class Part:
    """The answer to one question."""

    title: str
    entries: Sequence[Entry]
    missing: Sequence[str] = ()  # what it should have covered
    numbered: bool = False
    if_empty: str = "(not stated)"


def faults_of(parts: Iterable[Part]) -> list[str]:
    faults = []
    for part in parts:
        for number, entry in enumerate(part.entries, 1):
            faults += [f"{part.title}, {entry.lead or f'item {number}'}: {fault}" for fault in entry.faults]
        faults += [f"{part.title}: nothing is said of {name}" for name in part.missing]
    return faults


def checked(source: Source, point: Point, lead: str = "", needs_quote: bool = False) -> Entry:
    entry = checked_words([source], point.text, lead)
    return with_quote(entry, source, point.quote, needs_quote)


def checked_words(sources: Sequence[Source], text: str, lead: str = "") -> Entry:
    """Checks the numbers, labels and quotations within a reader's own words."""
    each = [source.facts.faults(text) for source in sources]
    faults = [fault for fault in each[0] if all(fault in others for others in each)]
    faults += [] if text.strip() else ["it is empty"]
    for quoted in _QUOTED.finditer(text):
        quote = next(filter(None, quoted.groups()))
        results = [source.quotable.check(quote) for source in sources]
        found = next((result for result in results if isinstance(result, Match)), results[0])
        if isinstance(found, Miss):
            faults.append(f"“{quote}”: {_reason(found)}")
        elif len(quote.split()) >= FEWEST_QUOTED_WORDS:
            faults += _lost_hedges(text, _hedges_around(found))
    return Entry(text, lead, faults=tuple(faults))


def with_quote(entry: Entry, source: Source, quote: str, required: bool, paper: str = "") -> Entry:
    quote = quote.strip().removeprefix("“").removesuffix("”")
    if not quote:
        return entry.faulted("it needs a quotation") if required else entry
    found = source.quotable.check(quote)
    if isinstance(found, Miss):
        page, faults = 0, [_reason(found)]
    elif len(_WORD.findall(quote)) < FEWEST_QUOTED_WORDS:
        page, faults = found.page, ["the quotation is too short to show anything"]
    else:
        page, faults = found.page, list(_departures(entry.text, found))
    return replace(entry, evidence=(*entry.evidence, Evidence(quote, page, paper))).faulted(*faults)


def _reason(miss: Miss) -> str:
    if miss.nearest is None:
        return miss.reason
    return f"{miss.reason}; the paper has “{miss.nearest.sentence_up_to(NEAREST_CHARACTERS)}”"


def _departures(text: str, match: Match) -> Iterator[str]:
    """Where a statement says something else than the quotation on which it rests."""
    own, theirs = stems(text), stems(match.text)
    hedges = _hedges_around(match)
    if max(share(own, theirs), share(theirs, own)) >= RESTATES:
        given, printed = numbers_in(text), numbers_in(match.text)
        if (changed := given - numbers_in(match.sentence, spelled_from=0)) and printed - given:
            yield f"it has {min(changed)} where its quotation has {min(printed - given)}"
        hedges += tuple(_WEAKENS.findall(match.text.lower()))
    yield from _lost_hedges(text, hedges)
    yield from _reversals(text.lower(), match)


def _reversals(said: str, match: Match) -> Iterator[str]:
    """Where a statement in the words of its quotation says the opposite."""
    quoted, sentence = match.text.lower(), match.sentence.lower()
    own, theirs = _topic(said), _topic(quoted)
    repeats = share(own, theirs) >= REPEATS
    lost = NEGATION.search(quoted) if repeats and share(theirs, own) >= RESTATES else None
    just_before = " ".join(_lead_in(match).split()[-NEGATION_REACH:])
    lost = lost or (NEGATION.search(just_before) if share(own, theirs) >= RESTATES else None)
    if lost and not _is_denial(said):
        yield f'it drops the paper\'s "{lost[0]}"'
    # With a word of its own, a statement may deny something else: "it does not say why silt fell".
    if own and own <= theirs and (added := NEGATION.search(said)) and not _is_denial(sentence):
        yield f'it has "{added[0]}", which its quotation has not'
    for one, other in ((_RISES, _FALLS), (_FALLS, _RISES)):
        given, printed = one.search(said), other.search(quoted)
        if repeats and given and printed and not (one.search(sentence) or other.search(said)):
            yield f'it has "{given[0]}" where its quotation has "{printed[0]}"'


def _topic(lower: str) -> set[str]:
    """The words of a statement apart from those that could reverse it."""
    for pattern in (_AUXILIARY, NEGATION, _RISES, _FALLS):
        lower = pattern.sub(" ", lower)
    return stems(lower)


def _is_denial(lower: str) -> bool:
    return bool(NEGATION.search(lower) or _DENIES.search(lower))


def _lead_in(match: Match) -> str:
    """The start of the clause in which the quotation begins: the "we did not see" of "a fall in silt"."""
    quoted = match.text.lower()
    before = "" if _CLAUSE_END.match(quoted) else match.sentence.lower().partition(quoted)[0]
    return _CLAUSE_END.split(before)[-1]


def _hedges_around(match: Match) -> tuple[str, ...]:
    """Those of the quoted sentence that the quotation leaves out, before it or as an afterthought."""
    before, _, after = match.sentence.lower().partition(match.text.lower())
    afterthought = _AFTERTHOUGHT.match(after)
    return (
        *match.hedges_left_out,
        *_FRAMES.findall(before),
        *re.findall(r"\bwhether\b", _lead_in(match)),
        *_WEAKENS.findall(after if afterthought else ""),
    )


def _lost_hedges(text: str, hedges: tuple[str, ...]) -> list[str]:
    lower = text.lower()
    kept = HEDGE.search(lower) or _DISTANCES.search(lower)
    return [f'it drops the paper\'s hedge "{hedges[0]}"'] if hedges and not kept else []
