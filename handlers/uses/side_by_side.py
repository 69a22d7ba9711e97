"""Two papers' own words on the same points, found without a model."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from papersd.handlers.pass1 import first_pass, skim_of, wording
from papersd.handlers.pass1.record import Quote
from papersd.handlers.passes.source import Source
from papersd.library.names import fold
from papersd.library.records import Reference
from papersd.library.sentences import split_sentences

QUOTES = 3  # on each point
CAPTIONS = 8
SENTENCE_WORDS = range(8, 70)  # a shorter one says little, and a longer one is seldom prose

_RESULT_KINDS = ("result", "negative result", "replication")
_METHOD_SECTION = re.compile(r"(?i)method|approach|model|design|architecture|algorithm|procedure|framework")
_OTHERS_SECTION = re.compile(r"(?i)related|previous|prior|background|references|bibliography|acknowledg")
_DOES = re.compile(
    r"(?i)\bwe (?:\w+ )?(?:use|train|appl|employ|model|measur|recruit|collect|comput|fit|buil|design|adopt)"
    r"|\b(?:was|were) (?:\w+ly )?(?:measured|recruited|collected|assigned|used|performed|trained|analy[sz]ed)"
)
_EXPECTS = re.compile(
    r"(?i)\b(?:we (?:\w+ )?(?:hypothesi[sz]|expect|predict(?:ed)? that|conjectur|posit\b|argue|believe)"
    r"|(?:our|the) (?:\w+ )?(?:hypothes[ie]s|intuition|insight|(?:key|main|basic|central) idea)"
    r" (?:\w+ ){0,3}(?:is|was|that)\b|H\d ?:)"
)
_MEASURES = re.compile(
    r"(?i)\b(?:(?:we|to) (?:\w+ )?(?:evaluate|measure|assess|compare|report)d?\b|(?:evaluation )?metrics?\b"
    r"|(?:primary|main) (?:outcome|end ?point))"
)


@dataclass(frozen=True)
class Side:
    id: str
    title: str
    category: str | None
    points: dict[str, list[Quote]]


def side(source: Source) -> Side:
    found = first_pass(source.folder, source.paper.header)
    skimmed = skim_of(source.folder, source.paper.header).abstract
    own = [p for p in source.passages if not any(_OTHERS_SECTION.search(s.title) for s in p.sections)]
    prose = [passage for passage in own if not passage.is_table_row]
    body = [(p, Quote(text, p.page)) for p in prose for text in split_sentences(p.text) if _is_sentence(text)]
    sentences = [*skimmed, *(quote for _, quote in body)]
    in_method = [quote for p, quote in body if any(_METHOD_SECTION.search(s.title) for s in p.sections)]
    made = [each.quote for each in found.contributions if each.kind in ("new method", "dataset")]
    shown = [each.quote for each in found.contributions if each.kind in _RESULT_KINDS]
    done = (quote for quote in [*skimmed, *in_method, *sentences] if _DOES.search(quote.text))
    points = {
        "Claim": [found.claim] if found.claim else [],
        "Method": _first([*made[:2], *done, *in_method[:1]], besides=found.claim),
        "Hypotheses": _first(quote for quote in sentences if _EXPECTS.search(quote.text)),
        "What is measured": _first(
            q for q in sentences if _MEASURES.search(q.text) and wording.OWN.search(q.text.lower())
        ),
        "Results": _first(
            [*filter(_is_finding, [*skimmed, *shown]), *filter(_is_finding, sentences), *shown]
        ),
        "Figures": [Quote(f"{c.label}: {_opening(c.text)}", c.page) for c in source.captions[:CAPTIONS]],
    }
    return Side(source.paper.id, source.paper.title, found.category, points)


def shared_references(one: Sequence[Reference], other: Sequence[Reference]) -> list[str]:
    """By title and first author: different works share such titles as "Machine learning"."""

    def work(reference: Reference) -> tuple[frozenset[str], str]:
        author = fold(reference.authors[0].family) if reference.authors else ""
        return frozenset(wording.stems(reference.title or "")), author

    theirs = {(title, author) for title, author in map(work, other) if title}
    return list(dict.fromkeys(each.title for each in one if each.title and work(each) in theirs))


def _is_sentence(text: str) -> bool:
    return len(text.split()) in SENTENCE_WORDS and text[0].isupper() and text[-1] in ".?!"


def _is_finding(quote: Quote) -> bool:
    found = {"finds", "infers"}.intersection(wording.acts(quote.text))
    return (
        bool(found)
        and (" that " in quote.text or bool(wording.OUTCOME.search(quote.text)))
        and not wording.OTHERS.search(quote.text.lower())
    )


def _first(quotes: Iterable[Quote], besides: Quote | None = None) -> list[Quote]:
    different = {quote.text: quote for quote in quotes}
    others = [quote for quote in different.values() if not (besides and quote.text == besides.text)]
    return list(islice(others or different.values(), QUOTES))


def _opening(caption: str) -> str:
    return next(iter(split_sentences(caption)), "")
