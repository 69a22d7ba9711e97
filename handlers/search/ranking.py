"""Which papers fit a query, and how well: BM25 over the head, the full text and the notes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from papersd.handlers.search.query import Term, shortened
from papersd.handlers.search.words import STOP_WORDS, is_unspaced, phrase, words
from papersd.library.identifiers import find_doi, read_arxiv_id
from papersd.library.index import Index
from papersd.library.index.search import Part, fts_rarity
from papersd.library.records import Paper

Scores = defaultdict[int, float]

PART_WEIGHTS: dict[Part, float] = {"head": 1.0, "body": 0.8, "notes": 0.6}
TOGETHER = 0.8  # what the query's words earn again where they stand in a row
QUOTATION_WORDS = 6  # so many in a row are no accident: the query is a quotation
NEGLIGIBLE = 0.02  # a term with a smaller share of the query's weight is not worth counting
LONG_PHRASE = 3  # words; counting how often such a phrase recurs is slow, and tells little
LACKING = 0.6  # a score shrinks to this for each term that the paper lacks
NAMED = 1e6  # lifts a paper that the query names above any sum of terms
CITED = 1e3  # likewise, for a query that quotes a paper, or has its first author and year among other words
CONTENDERS = 500  # with this many matches in title or abstract, no match in the text alone reaches the top
WAIVE_ONE_IN = 4  # terms; a question has words, such as "cope", that its answer need not have
LIKE_TERMS = 16
LIKE_TITLE_COUNT = 3  # a word of the title counts as often as this many in the abstract


class Ranking:
    """For one query. Papers go by their numbers in the search tables."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._count = index.papers.count()
        self._sizes = {part: index.search.size(part) for part in PART_WEIGHTS}
        self._holders: dict[tuple[Part | None, str], set[int]] = {}

    def holders(self, text: str, part: Part | None = None) -> set[int]:
        """The papers that have the phrase in this part, or in any."""
        if (part, text) not in self._holders:
            self._holders[part, text] = (
                self._index.search.holding(part, text)
                if part
                else set.union(*(self.holders(text, each) for each in PART_WEIGHTS))
            )
        return self._holders[part, text]

    def rarity(self, text: str, part: Part | None = None) -> float:
        hits = len(self.holders(text, part))
        return math.log(1 + (self._count - hits + 0.5) / (hits + 0.5))

    def loosened(self, terms: Sequence[Term]) -> list[Term]:
        """Takes apart what was typed as one word but stands together nowhere: `a:b`, a run of Chinese."""
        loose: list[Term] = []
        for term in terms:
            parts = term.phrase.split()
            if term.quoted or len(parts) == 1 or self.holders(term.phrase):
                loose.append(term)
            elif any(map(is_unspaced, parts)):
                pairs = [" ".join(pair) for pair in pairwise(parts) if all(map(is_unspaced, pair))]
                loose += map(Term, [*pairs, *(part for part in parts if not is_unspaced(part))] or parts)
            else:
                loose += map(Term, parts)
        return list(dict.fromkeys(loose))

    def matching(self, terms: Sequence[Term], allowed: set[int]) -> set[int]:
        """Papers with every term, or nearly every one of many. Failing that, with the most of over half.

        A quoted term is never waived.
        """
        allowed = allowed.intersection(*(self.holders(term.phrase) for term in terms if term.quoted))
        holders = sorted((self.holders(term.phrase) for term in terms), key=len)
        for waived in range(len(terms) // WAIVE_ONE_IN, (len(terms) + 1) // 2):
            # A paper that lacks no more than so many terms has one of the rarest one more.
            candidates = allowed & set.union(*holders[: waived + 1])
            lacks = Counter(number for each in holders for number in candidates - each)
            if found := candidates - {number for number, count in lacks.items() if count > waived}:
                return found
        return set()

    def scores(self, text: str, terms: Sequence[Term], among: set[int], depth: int) -> Scores:
        """`depth` is how many papers will be looked at."""
        weights = {term.phrase: self.rarity(term.phrase) for term in terms}
        total = sum(weights.values())
        weights = {term: weight for term, weight in weights.items() if weight >= NEGLIGIBLE * total}
        whole = shortened(phrase(text))
        scores: Scores = defaultdict(float)
        for part, part_weight in PART_WEIGHTS.items() if whole not in weights else ():
            bonus = CITED if len(whole.split()) >= QUOTATION_WORDS else TOGETHER * total
            for number in self.holders(whole, part) & among:
                scores[number] += part_weight * bonus
        self._add(scores, "head", weights, among)
        if len(scores) > CONTENDERS + depth:
            among = set(sorted(scores, key=scores.__getitem__)[-CONTENDERS - depth :])
        self._add(scores, "body", weights, among)
        self._add(scores, "notes", weights, among)
        for term in terms:
            for number in scores.keys() - self.holders(term.phrase):
                scores[number] *= LACKING
        return scores

    def missing(self, terms: Sequence[Term], number: int) -> list[Term]:
        return [term for term in terms if number not in self.holders(term.phrase)]

    def named(self, text: str, matching: set[int]) -> dict[int, float]:
        """Bonuses for the papers that the text names by title, first author and year, or identifier."""
        search, papers = self._index.search, self._index.papers
        bonuses: dict[int, float] = {}
        tokens = [word for word in words(text) if word not in ("et", "al")]
        years = [token for token in tokens if re.fullmatch(r"[12][0-9]{3}[a-z]?", token)]
        if years:
            rest = [token for token in tokens if token not in years][:12]
            runs = {" ".join(rest[start:end]) for end in range(len(rest) + 1) for start in range(end)}
            bonuses |= dict.fromkeys(search.first_authored(int(years[-1][:4]), runs) & matching, CITED)
            bonuses |= dict.fromkeys(
                search.first_authored(int(years[-1][:4]), [" ".join(rest) or "-"]), NAMED
            )
        ids = [text, *(paper.id for paper in papers.with_identifier(find_doi(text), read_arxiv_id(text)))]
        return bonuses | dict.fromkeys(search.titled(phrase(text) or "-") | search.numbers(ids), NAMED * 2)

    def likeness(self, paper: Paper, opening: str, among: set[int]) -> Scores:
        """By the words that mark the paper out. `opening` stands in for an abstract."""
        counts = Counter(_telling(paper.header.abstract or opening))
        counts.update(
            _telling(" ".join((paper.title, *paper.all_tags, *paper.header.keywords))) * LIKE_TITLE_COUNT
        )
        weights = {
            word: (1 + math.log(count)) * self.rarity(word, "head") ** 2
            for word, count in counts.most_common(LIKE_TERMS * 4)
            if self.holders(word, "head") & among
        }
        best = sorted(weights, key=lambda word: -weights[word])[:LIKE_TERMS]
        scores: Scores = defaultdict(float)
        self._add(scores, "head", {word: weights[word] for word in best}, among)
        return scores

    def _add(self, scores: Scores, part: Part, weights: dict[str, float], among: set[int]) -> None:
        for text, weight in weights.items():
            holders = self.holders(text, part)
            if text.count(" ") >= LONG_PHRASE - 1:
                for number in holders & among:
                    scores[number] += PART_WEIGHTS[part] * weight
            elif wanted := holders & among:
                rarity = fts_rarity(len(holders), self._sizes[part])
                for number, strength in self._index.search.strengths(part, text, wanted, rarity).items():
                    scores[number] += PART_WEIGHTS[part] * weight * strength


def _telling(text: str) -> list[str]:
    tokens = words(text)
    pairs = [" ".join(pair) for pair in pairwise(tokens) if all(map(is_unspaced, pair))]
    return pairs + [
        word for word in tokens if len(word) > 2 and word not in STOP_WORDS and not word.isdigit()
    ]
