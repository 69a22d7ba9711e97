"""A paper's text, made ready for looking up quotations."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal, Self

from papersd.handlers.quotes import qualifiers
from papersd.handlers.quotes.gaps import Span, is_splice
from papersd.handlers.quotes.ligatures import as_damaged
from papersd.handlers.quotes.spelling import Spelling
from papersd.library import fulltext
from papersd.library.fulltext import Passage
from papersd.library.markdown import one_line
from papersd.library.records import Section
from papersd.library.sentences import sentence_spans, split_sentences

LONGEST_GAP = 2000  # characters, about two paragraphs; words further apart are two quotations
NEAR = 55  # of 100; a sentence that is less alike shares only common words

_GAP = re.compile(r"[\[(] ?(?:…|\. ?\. ?\.) ?[\])]|…|\. ?\. ?\.")
_LOOSE_START = re.compile(r"""\A(?:[\s,;:"“”—]|\.(?!\d)|[-–] (?!\d))+""")
_LOOSE_END = " \t\n.,;:\"“”'’。–—"
# After a word or a stop, raised digits point to a reference or a note; after a short unit they are a power.
_NOTE_MARK = re.compile(r"(?:(?<=[a-z]{4})|(?<=[a-z]{2}[.,;]))[⁰¹²³⁴-⁹]+(?:[,⁻–][⁰¹²³⁴-⁹]+)*")

Scope = Callable[[Passage], bool]


@dataclass(frozen=True)
class Match:
    text: str  # as the paper has it, with what a gap left out
    page: int
    sections: tuple[Section, ...]  # from the top level down
    sentence: str  # the whole sentence or sentences around it
    hedges_left_out: tuple[str, ...] = ()  # stand earlier in that sentence, outside the quotation

    def sentence_up_to(self, characters: int) -> str:
        return self.sentence if len(self.sentence) <= characters else f"{self.sentence[:characters]}…"


@dataclass(frozen=True)
class Miss:
    kind: Literal["altered", "qualifier", "spliced", "misplaced"]
    reason: str  # a clause, such as 'the quotation leaves out "not"'
    nearest: Match | None  # true text; for "misplaced", the quotation where it really stands


class PaperText:
    """Build one for a paper, and ask it about many quotations."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.passages = tuple(passages)
        self._text = "\n".join(passage.text for passage in self.passages)
        self._offsets = [0, *accumulate(len(passage.text) + 1 for passage in self.passages)]

    @classmethod
    def from_markdown(cls, extracted: str) -> Self:
        return cls(fulltext.passages(extracted))

    @classmethod
    def from_plain(cls, text: str) -> Self:
        return cls([Passage(one_line(text), 1, ())])

    def check(self, quotation: str, within: Scope | None = None) -> Match | Miss:
        """Finds the quotation, in the passages that `within` accepts if it is given."""
        misplaced = unqualified = spliced = None
        for pieces, spans in self._placements(fulltext.PAGE_MARK.sub(" ", quotation)):
            match = self._match(spans[0][0], spans[-1][1])
            if self._splices(pieces, spans):
                reason = "the gap joins parts of different sentences, which must be quoted apart"
                spliced = spliced or Miss("spliced", reason, match)
            elif word := self._dropped_qualifier(spans):
                unqualified = unqualified or Miss("qualifier", f'the quotation leaves out "{word}"', match)
            elif within and not all(map(within, self._passages_of(spans))):
                misplaced = Miss("misplaced", "the quotation is in another section", match)
            else:
                return match
        miss = misplaced or unqualified or spliced
        return miss or Miss("altered", "the quotation is not in the text", self.nearest(quotation, within))

    def nearest(self, words: str, within: Scope | None = None) -> Match | None:
        """The run of sentences that is most like `words`; on a tie, the one in the scope."""
        from rapidfuzz import fuzz, process, utils

        wanted = one_line(_GAP.sub(" ", words))
        reach = max(len(split_sentences(wanted)), 1) - 1
        last = len(self._sentences) - 1
        runs = [
            (start, self._sentences[min(n + reach, last)][1]) for n, (start, _) in enumerate(self._sentences)
        ]

        def likeness(one: str, other: str, **_: object) -> float:
            return fuzz.partial_ratio(one, other) if len(other) > len(one) else fuzz.ratio(one, other)

        texts = [self._text[start:end] for start, end in runs]
        best = process.extract(wanted, texts, scorer=likeness, processor=utils.default_process)
        ranked = [
            (score, bool(within and within(self.passages[self._passage_index(runs[n][0])])), -n)
            for _, score, n in best
            if score >= NEAR
        ]
        return self._match(*runs[-max(ranked)[2]]) if ranked else None

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self._text)

    @cached_property
    def _without_note_marks(self) -> Spelling:
        blanked = _NOTE_MARK.sub(lambda mark: " " * len(mark[0]), self._text)
        return self._spelling if blanked == self._text else Spelling(blanked)

    @cached_property
    def _sentences(self) -> list[Span]:
        return [
            (offset + start, offset + end)
            for offset, passage in zip(self._offsets, self.passages, strict=False)
            for start, end in sentence_spans(passage.text)
        ]

    def _placements(self, quotation: str) -> Iterator[tuple[list[str], list[Span]]]:
        """Each way to lay the quotation's pieces on the text. Its dots may also be the paper's own."""
        yield from (([quotation], [span]) for span in self._occurrences(quotation))
        pieces = [piece for piece in _GAP.split(quotation) if any(c.isalnum() for c in piece)]
        if not pieces or not _GAP.search(quotation):
            return
        chains = [[span] for span in self._occurrences(pieces[0])]
        for piece in pieces[1:]:
            chains = list(self._continued(chains, piece))
        yield from ((pieces, chain) for chain in chains)

    def _continued(self, chains: list[list[Span]], piece: str) -> Iterator[list[Span]]:
        """Each place of the piece continues the closest chain before it, which hides the least."""
        for span in self._occurrences(piece) if chains else ():
            before = bisect_right(chains, span[0], key=lambda chain: chain[-1][1])
            if before and span[0] - chains[before - 1][-1][1] <= LONGEST_GAP:
                yield [*chains[before - 1], span]

    def _occurrences(self, piece: str) -> Iterator[Span]:
        words = _LOOSE_START.sub("", piece).rstrip(_LOOSE_END)
        quoted = Spelling(words)
        exact = self._spelling.occurrences(quoted)
        if first := next(exact, None):
            yield first
            yield from exact
            return
        if (damaged := as_damaged(words, self._text)) != words:
            quoted = Spelling(damaged)
        yield from sorted(
            {*self._spelling.occurrences(quoted), *self._without_note_marks.occurrences(quoted)}
        )

    def _splices(self, pieces: list[str], spans: list[Span]) -> bool:
        for ((_, start), (end, _)), resumed in zip(pairwise(spans), pieces[1:], strict=True):
            sentences = self._sentences[self._sentence_index(start - 1) : self._sentence_index(end) + 1]
            if is_splice(self._text, sentences, (start, end), resumed):
                return True
        return False

    def _dropped_qualifier(self, spans: list[Span]) -> str | None:
        gaps = (self._text[left[1] : right[0]] for left, right in pairwise(spans))
        hidden = next(filter(None, map(qualifiers.hidden_in_gap, gaps)), None)
        return hidden or qualifiers.cut_from_start(self._text, spans[0][0])

    def _passages_of(self, spans: list[Span]) -> Iterator[Passage]:
        for start, end in spans:
            yield from self.passages[self._passage_index(start) : self._passage_index(end - 1) + 1]

    def _passage_index(self, position: int) -> int:
        return bisect_right(self._offsets, position) - 1

    def _sentence_index(self, position: int) -> int:
        return bisect_right(self._sentences, position, key=lambda span: span[0]) - 1

    def _match(self, start: int, end: int) -> Match:
        passage = self.passages[self._passage_index(start)]
        opening = self._sentences[self._sentence_index(start)][0]
        close = self._sentences[self._sentence_index(end - 1)][1]
        return Match(
            text=one_line(self._text[start:end]),
            page=passage.page,
            sections=passage.sections,
            sentence=one_line(self._text[opening:close]),
            hedges_left_out=qualifiers.hedges(self._text[opening:start]),
        )
