"""Names a group of papers from their titles, whatever their order."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise

from papersd.handlers.events import warn
from papersd.handlers.model import BadReply, Model, ModelUnavailable
from papersd.handlers.tags.keyphrases import BROAD_WORDS, Usage, as_tag, may_be_noun
from papersd.handlers.tags.names import Names, leaf, name_key, name_words
from papersd.handlers.tags.words import BREAK, CACHED_WORDS, singular, stem, tokens
from papersd.library.vocabulary import Tag, Vocabulary

CANDIDATES = 5
SHARED_PAIR = 1.7  # two words that titles share say more than either alone
LONE_PAIR, POOR_NAME = 0.9, 0.2  # two words that may meet by chance; an adjective, or a word like "model"
UNFINISHED = 0.55  # words with which no phrase ends are often only the start of one
DOUBTFUL_NOUN = 0.8  # "environmental" loses a tie with "twin"
TITLES_FOR_MODEL = 100
LAST_RESORT = "other"

# Nouns end so too, but they also end phrases.
_MAY_DESCRIBE = re.compile(r"(?:al|ar|[ae]nt|ian|ese|ing|ate|ic|deep|online|inner)$")


@dataclass(frozen=True)
class Suggestions:
    tags: list[str]


class Barred:
    """The parent, the names in use, and every other spelling of them."""

    def __init__(self, parent: str, blacklist: Iterable[str]) -> None:
        self.parent, self.blacklist = parent, sorted(set(blacklist))
        names = {part for name in (parent, *self.blacklist) for part in (name, leaf(name)) if part}
        self._names = Names(Vocabulary({name: Tag() for name in sorted(names)}))
        self.parent_stems = set(map(stem, name_words(parent)))

    def __contains__(self, tag: str) -> bool:
        return bool(self._names.match(tag)) or self.parent_stems.issuperset(map(stem, name_words(tag)))


def name_candidates(
    titles: Iterable[str],
    barred: Barred,
    model: Model | None = None,
    support: Callable[[str], float] | None = None,
) -> list[str]:
    """One to five names, best first. `support` says how many papers a name is worth, beyond their titles."""
    ordered = sorted(titles)
    suggested = _ask(model, ordered, barred) if model else []
    names: dict[str, str] = {}
    for name in (*suggested, *_ranked(ordered, barred, support)):
        if len(names) < CANDIDATES and name not in barred:
            names.setdefault(name_key(name), name)
    spare = (f"{LAST_RESORT}-{number}" if number > 1 else LAST_RESORT for number in count(1))
    return list(names.values()) or [next(name for name in spare if name not in barred)]


def _ranked(titles: Sequence[str], barred: Barred, support: Callable[[str], float] | None) -> list[str]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for title in titles:
        for key, phrase in _phrases(title).items():
            spellings[key][phrase] += 1
    usage, scores = Usage(f" {BREAK} ".join(titles)), {}
    for counts in spellings.values():
        name, here = counts.most_common(1)[0][0], counts.total()
        words = name.split("-")
        score = math.sqrt(here * support(name)) if support else here
        if len(words) > 1 and barred.parent_stems.isdisjoint(map(stem, words)):
            score *= SHARED_PAIR if here > 1 else LONE_PAIR
        if name in BROAD_WORDS or not may_be_noun(words[-1]):
            score *= POOR_NAME
        elif not usage.is_whole(name):
            score *= POOR_NAME if _MAY_DESCRIBE.search(words[-1]) else UNFINISHED
        elif len(words) == 1 and _MAY_DESCRIBE.search(name):
            score *= DOUBTFUL_NOUN
        scores[name] = score
    return sorted(scores, key=lambda name: (-scores[name], -len(name), name))


@lru_cache(CACHED_WORDS)
def _phrases(title: str) -> dict[str, str]:
    words = tokens(title)
    tags = [as_tag(phrase) for phrase in (*words, *map(" ".join, pairwise(words)))]
    broad = [word for word in map(singular, words) if word in BROAD_WORDS]
    return {name_key(tag): tag for tag in (*tags, *broad) if tag}


def _ask(model: Model, titles: list[str], barred: Barred) -> list[str]:
    from papersd.handlers.templating import fill  # Jinja is slow to load, and only a model needs it

    def faults(reply: Suggestions) -> list[str]:
        found = [f"{name!r} is not a tag of one or two words." for name in reply.tags if not as_tag(name)]
        return found + [f"{name!r} is the parent or in use." for name in reply.tags if name in barred]

    shuffled = random.Random(0).sample(titles, min(len(titles), TITLES_FOR_MODEL))
    prompt = fill("tags/name_cluster.md", count=CANDIDATES, barred=barred, titles=shuffled)
    try:
        answer = model.ask(prompt, Suggestions, check=faults, about="naming a cluster")
    except (ModelUnavailable, BadReply) as error:
        warn("named without the model", reason=str(error))
        return []
    return list(filter(None, map(as_tag, answer.value.tags)))
