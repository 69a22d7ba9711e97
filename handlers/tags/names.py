"""Tells when two spellings name one tag, and when they only look alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from papersd.handlers.tags.words import BREAK, CACHED_WORDS, STOP_WORDS, plain, stem, tokens
from papersd.library.vocabulary import Vocabulary

LINKING_WORDS = frozenset({"of", "the", "and", "for", "in", "on"})
SLIP_LETTERS = 8  # in a shorter word, one letter more or less is mostly another word
SAME_START = 3  # letters; a word's start carries meaning: "symmetric" and "asymmetric"
SURE_INITIALS = 3  # too many phrases share two initials

_DEFINITION = re.compile(r"\(([A-Z]{2,6})s?\)")


@lru_cache(CACHED_WORDS)
def name_words(name: str) -> tuple[str, ...]:
    words = [word for word in tokens(name) if word != BREAK]
    return tuple(word for word in words if word not in LINKING_WORDS) or tuple(words) or (name,)


@lru_cache(CACHED_WORDS)
def name_key(name: str) -> str:
    """The same for any letter case, plural, separator or word order."""
    return "/".join(" ".join(sorted(map(plain, name_words(part)))) for part in name.split("/"))


def leaf(tag: str) -> str:
    return tag.rstrip("/").rpartition("/")[2] or tag


def branches(tag: str) -> list[str]:
    """Its parents from the top down, then the tag itself."""
    parts = list(filter(None, tag.split("/"))) or [tag]
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def is_within(tag: str, parent: str) -> bool:
    """Whether it is that tag or lies below it."""
    return f"{name_key(tag)}/".startswith(f"{name_key(parent)}/")


def definitions(text: str) -> dict[str, str]:
    """The acronyms that a text spells out, as in "graph neural network (GNN)"."""
    found = {}
    for match in _DEFINITION.finditer(text):
        before = re.findall(r"[^\W_]+", text[max(match.start() - 120, 0) : match.start()].lower())
        words = [word for word in before if word not in STOP_WORDS][-len(match[1]) :]
        if "".join(word[0] for word in words) == match[1].lower():
            found[match[1].lower()] = " ".join(words)
    return found


def common_definitions(texts: Iterable[str]) -> dict[str, str]:
    """For each acronym, what it most often stands for."""
    counts = Counter(pair for text in texts for pair in definitions(text).items())
    return dict(sorted(counts, key=lambda pair: (counts[pair], pair)))


class Names:
    """The tags of a library, each under one spelling."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        used: Mapping[str, int] | None = None,
        acronyms: Mapping[str, str] | None = None,
    ) -> None:
        """`used` counts the owner's tags. The spelling in tags.yaml wins, then the one used most."""
        counts = used or {}
        self._acronyms = acronyms or {}
        self._spelling: dict[str, str] = {}
        for name in (*vocabulary.tags, *sorted(counts, key=lambda name: (-counts[name], name))):
            self._spelling.setdefault(name_key(name), name)
        self._alias_of = {
            name_key(alias): name_key(name)
            for name, tag in vocabulary.tags.items()
            for alias in tag.aliases
            if name_key(alias) != name_key(name)
        }
        self._rejected = {name_key(name) for name in vocabulary.rejected}
        self.forms: dict[str, list[str]] = defaultdict(list)  # by tag: its name, then its aliases
        for name in self._spelling.values():
            if (tag := self.tag(name)) and not self.is_rejected(tag):
                self.forms[tag] = [tag]
        for name, entry in vocabulary.tags.items():
            if (tag := self.tag(name)) and tag in self.forms:
                self.forms[tag] += entry.aliases
        self.forms = dict(sorted(self.forms.items()))
        self._loose = {
            key: tag for tag, forms in self.forms.items() for form in forms for key in self._loose_keys(form)
        }
        self._matches: dict[str, str | None] = {}
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for key in filter(str.isalpha, self._loose):
            self._by_start[key[:SAME_START]].append(key)
        self._initials: dict[str, list[str]] = defaultdict(list)
        for tag in self.forms:
            if len(name_words(leaf(tag))) > 1:
                self._initials[_initials(leaf(tag))].append(tag)

    def key(self, name: str) -> str:
        """The same for a tag and its aliases."""
        keys = [name_key(name)]
        while keys[-1] in self._alias_of and keys.count(keys[-1]) == 1:
            keys.append(self._alias_of[keys[-1]])
        return min(keys[keys.index(keys[-1]) :])  # aliases may go round in a circle

    def tag(self, name: str) -> str | None:
        """The tag of which this is a spelling or an alias."""
        return self._spelling.get(self.key(name))

    def is_rejected(self, name: str) -> bool:
        """A child goes with its parent, since a paper that has the child is filed under both."""
        return bool(self._rejected) and any(
            not self._rejected.isdisjoint((name_key(branch), self.key(branch)))
            for branch in (name, *branches(self.tag(name) or name))
        )

    def match(self, phrase: str) -> str | None:
        """The tag that a phrase would double."""
        if phrase not in self._matches:
            self._matches[phrase] = self.tag(phrase) or self._loose_match(phrase)
        return self._matches[phrase]

    def _loose_match(self, phrase: str) -> str | None:
        keys, words = self._loose_keys(phrase), name_words(phrase)
        if len(words) >= SURE_INITIALS and _initials(phrase) not in self._acronyms:
            keys.append(_initials(phrase))
        if tag := next((self._loose[key] for key in keys if key in self._loose), None):
            return tag
        spelled_out = self._initials.get(keys[0], [])
        if len(spelled_out) == 1 and keys[0] not in self._acronyms and _is_acronym(keys[0]):
            return spelled_out[0]
        return self._slip(keys[0])

    def _loose_keys(self, name: str) -> list[str]:
        words = name_words(leaf(name))
        keys = ["".join(map(plain, words))]
        if len(words) == 1 and keys[0] in self._acronyms:
            words = name_words(self._acronyms[keys[0]])
        if len(words) > 1:  # the stem of one word says too little: "animal" is not "animation"
            keys.append(" ".join(sorted(map(stem, words))))
        return keys

    def _slip(self, joined: str) -> str | None:
        """A doubled, dropped or swapped letter. A replaced one makes another word: "adsorption"."""
        if len(joined) < SLIP_LETTERS or not joined.isalpha():
            return None
        for key in self._by_start.get(joined[:SAME_START], ()):
            from rapidfuzz.distance import OSA  # seldom reached, and quick commands load this module

            if OSA.distance(key, joined, score_cutoff=1) == 1:
                replaced = len(key) == len(joined) and sorted(key) != sorted(joined)
                if not replaced and not any(word.endswith(("ii", "iv")) for word in (key, joined)):
                    return self._loose[key]
        return None


def _initials(name: str) -> str:
    return "".join(word[0] for word in name_words(name))


def _is_acronym(word: str) -> bool:
    """Not a word that initials spell by chance, as far as that shows: "rl" and "llm", but not "cat"."""
    return not re.fullmatch(r"[^aeiou]{1,2}[aeiou]{1,2}[^aeiou]{0,2}e?|[aeiou][^aeiou][et]", word)
