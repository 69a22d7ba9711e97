"""Checks the quotations of one DIRECT claim against the places that it cites."""

import re
from collections.abc import Iterator

from papersd.handlers.quotes import Match, Miss, hedges
from papersd.handlers.verify.findings import Finding
from papersd.handlers.verify.marks import Citation
from papersd.handlers.verify.sources import Source, Sources
from papersd.library.names import fold

SHOWN_CHARACTERS = 600  # of the nearest true text; more than a long sentence

# A link, an address in angle brackets, or the bracket that marks a changed capital, as in "[W]e".
_WRAPPED = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)|<(https?://[^\s<>]+)>|\[([A-Za-z])\](?=[a-z])")
_MARKED_LINE = re.compile(r"(?m)^[ \t]*(?:>[ \t]?|[-+*] |\d{1,3}[.)] )(.*)")


def quotation_findings(
    line: int, claim: str, citations: list[Citation], quotations: list[str], sources: Sources
) -> Iterator[Finding]:
    """Each quotation must be in one of the cited sources, and each of these must hold one."""
    cited = [source for name in dict.fromkeys(c.source for c in citations) if (source := sources.get(name))]
    places = {source.slug: [c.place for c in citations if c.source == source.slug] for source in cited}
    results = [[_check(source, words, places[source.slug]) for source in cited] for words in quotations]
    for row in results:
        for column, (source, result) in enumerate(zip(cited, row, strict=True)):
            is_found = any(isinstance(other, Match) for other in row)
            holds_one = any(isinstance(other[column], Match) for other in results)
            if isinstance(result, Miss) and not (is_found and holds_one):
                yield _finding(line, source, result)
            elif isinstance(result, Match) and not hedges(claim) and (hedge := _hedge_just_before(result)):
                reason = f'the claim and its quotation both leave out "{hedge}"'
                yield _finding(line, source, Miss("qualifier", reason, result))


def _hedge_just_before(match: Match) -> str | None:
    """The "suggest" of "our results suggest that", where the quotation starts after these words."""
    lead = re.search(r"(\w+ that) \Z", match.sentence.partition(match.text)[0])
    return next(iter(hedges(lead[1])), None) if lead else None


def _check(source: Source, quotation: str, places: list[str]) -> Match | Miss:
    result = source.check(quotation, places)
    if isinstance(result, Match):
        return result
    # Words copied from a Markdown file bring its links and bullets along.
    plain = _MARKED_LINE.sub(lambda line: _unmarked(source, line), _WRAPPED.sub(r"\1\2\3", quotation))
    if plain != quotation and isinstance(again := source.check(plain, places), Match):
        return again
    # A paper may print a heading as the first words of its paragraph.
    opening, *rest = re.split(r"[:.]\s|\n", quotation.strip(), maxsplit=1)
    if rest and isinstance(again := source.check(rest[0], places), Match) and _opens(source, again, opening):
        return again
    return result


def _unmarked(source: Source, line: re.Match[str]) -> str:
    """Before a number, "-" and ">" are signs, unless the source opens a paragraph in that way."""
    openings = (fold(passage.text) for passage in source.text.passages)
    is_sign = re.match(r"\.?\d", line[1]) and not any(text.startswith(fold(line[1])) for text in openings)
    return line[0] if is_sign else line[1]


def _opens(source: Source, match: Match, heading: str) -> bool:
    first = next(passage for passage in source.text.passages if passage.sections == match.sections)
    return match.sections in source.find(heading) and first.text.startswith(match.text)


def _finding(line: int, source: Source, miss: Miss) -> Finding:
    if miss.nearest is None:
        return Finding(line, "quotation", f"the quotation is not in {source.slug}, nor is anything like it.")
    place = source.citation(miss.nearest.sections)
    if miss.kind == "misplaced":
        return Finding(line, "misplaced", f"the quotation is not in the cited section, but in {place}.")
    shown = miss.nearest.sentence_up_to(SHOWN_CHARACTERS)
    fault = f"the quotation is not in {source.slug}" if miss.kind == "altered" else miss.reason
    return Finding(line, "quotation", f'{fault}. Nearest, in {place}: "{shown}"')
