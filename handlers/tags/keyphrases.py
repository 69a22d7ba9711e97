"""A paper's candidates for new tags: its printed keywords, then YAKE's phrases, cut to the form of a tag."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from typing import Any

from papersd.handlers.tags.names import definitions, name_key
from papersd.handlers.tags.words import BREAK, STOP_WORDS, singular, tokens, word_list
from papersd.library.records import Header

KEPT = 12
ENOUGH_PRINTED = 5  # with this many usable keywords, YAKE would add nothing that gets proposed
YAKE_WORDS = 90  # its time grows with the text, and an abstract names its subject early
REPEATS = 3  # a single word outside the title must occur this often

EMPTY_WORDS = frozenset(word_list("empty_words"))
BROAD_WORDS = frozenset(word_list("broad_words"))
_NO_NOUN = re.compile(
    r"(?:[^e]ed|[^ibp]ly|ous|less|wise|aware|driven|\w{3}[ai]ble|\w{3}ive|[^g]ical|[tn]ional|[ct]ial|[ur]ual"
    r"|[^t]ural|\w{3}[tnmhr]ic|\w{3}i[sz]e|ify|[iu]lar|\w{3}[^r]nary|\w{3}sory)$"
)
_NOUNS_ALL_THE_SAME = frozenset(
    """anomaly alternative archive arithmetic derivative exercise expertise family heuristic incentive
    narrative variable antibiotic epidemic pandemic primitive""".split()  # noqa: SIM905
)
_UNSPACED_CLAUSE = re.compile("[\\u3040-\\u9fff]{9}")  # Chinese or Japanese, longer than a term is
_CITED = re.compile(r"(\w+) (?:et al\b|\((?:19|20)\d\d\))")
_VERB_CUES = frozenset({"we", "can", "may", "will", "which", "not", "it", "they", "also"})


@cache
def extractor() -> Any:
    import yake

    # Overlaps are removed later, by meaning and much faster than YAKE would.
    return yake.KeywordExtractor(lan="en", n=2, top=200, dedup_lim=1.0)


def keyphrases(header: Header, abstract: str) -> tuple[str, ...]:
    """Best first."""
    title = header.title or ""
    text = f"{title}. {abstract}"
    short = {name_key(phrase): acronym for acronym, phrase in definitions(text).items()}
    tags = [tag for word in header.keywords if (tag := as_tag(word) or as_tag(short.get(name_key(word), "")))]
    if len(tags) < ENOUGH_PRINTED:
        found = extractor().extract_keywords(" ".join(text.split()[:YAKE_WORDS]))
        usage, title_words = Usage(text), set(map(singular, tokens(title)))
        candidates = filter(None, (as_tag(phrase) for phrase, _ in found))
        tags += (tag for tag in candidates if usage.is_topic(tag, title_words))
    people = " ".join((*(author.family for author in header.authors if author.given), *_CITED.findall(text)))
    unwanted, venue = set(map(singular, tokens(people))), name_key(header.venue or "")
    topics = (
        tag for tag in tags if unwanted.isdisjoint(map(singular, tokens(tag))) and name_key(tag) != venue
    )
    return tuple(dict.fromkeys(topics))[:KEPT]


def as_tag(phrase: str) -> str | None:
    """Lower case, hyphenated and singular. None where it is too long, or names no topic."""
    words = tokens(phrase)
    if not 1 <= len(words) <= 2 or BREAK in words:
        return None
    # SARS is no plural, and the United States have no singular.
    if not (phrase.isupper() and len(phrase) <= 5) and words[0] != "united":
        words[-1] = singular(words[-1])
    if any(word in STOP_WORDS or singular(word) in EMPTY_WORDS or len(word) > 24 for word in words):
        return None
    if _UNSPACED_CLAUSE.search(phrase):
        return None
    if words[0].isdigit() or (len(words) == 1 and (words[0] in BROAD_WORDS or len(words[0]) < 3)):
        return None
    if words[-1].isdigit() and len(words[-1]) > 2:  # a year or a count
        return None
    return _with_accents(phrase, words)


def as_said(tag: str) -> str:
    """The form under which `Usage` counts a tag."""
    *start, last = tokens(tag)
    return "-".join((*start, singular(last)))


def may_be_noun(word: str) -> bool:
    return word in _NOUNS_ALL_THE_SAME or not _NO_NOUN.search(word)


def _with_accents(phrase: str, words: list[str]) -> str:
    written = {"".join(tokens(word)): word for word in re.findall(r"[^\W_]+", phrase.lower())}
    return "-".join(written.get(word, word) for word in words)


class Usage:
    """How a text uses its words, which tells a topic from a verb or half a phrase with no grammar."""

    def __init__(self, text: str) -> None:
        words = [BREAK, *tokens(text), BREAK]
        self._count: Counter[str] = Counter()
        self._closing: Counter[str] = Counter()
        self._as_verb: Counter[str] = Counter()
        self._followers: dict[str, set[str]] = defaultdict(set)
        for place, (word, following) in enumerate(pairwise(words)):
            closes = following == BREAK or following in STOP_WORDS or singular(following) in EMPTY_WORDS
            for start in range(max(place - 1, 1), place + 1):
                phrase = "-".join((*words[start:place], singular(word)))
                self._count[phrase] += 1
                self._closing[phrase] += closes or (following.endswith(("ed", "ing")) and start < place)
                self._followers[phrase].add(singular(following))
                takes_object = following in ("a", "an", "the", "that", "how", "their", "its")
                self._as_verb[phrase] += takes_object or words[start - 1] in _VERB_CUES

    def is_whole(self, tag: str) -> bool:
        """Whether a phrase ever ends with it, as with "twin" and not with "deep"."""
        return self._closing[as_said(tag)] > 0

    def is_topic(self, tag: str, title_words: set[str]) -> bool:
        phrase = as_said(tag)
        words = phrase.split("-")
        count, in_title = self._count[phrase], title_words.issuperset(words)
        if not may_be_noun(words[-1]) or words[0].endswith("ly"):
            return False
        if 2 * self._as_verb[phrase] >= count:
            return False
        if len(words) == 1:
            return self._closing[phrase] > 0 and (count >= REPEATS or in_title)
        # What one word always follows is the start of a longer name.
        return self._closing[phrase] > 0 or len(self._followers[phrase]) > 1
