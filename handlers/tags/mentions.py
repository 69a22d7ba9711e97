"""Finds where a paper names a tag."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import add

from papersd.handlers.tags.names import LINKING_WORDS, Names, leaf, name_words
from papersd.handlers.tags.texts import Text
from papersd.handlers.tags.words import BREAK, STOP_WORDS, forms_of, plain, stem, tokens

# The chance of a tag that no paper carries yet, by where the paper names it.
PROMINENT, REPEATED, PASSING = 0.65, 0.45, 0.35
HALVING_CARRIERS = 6  # at this many carriers the name alone counts half, as the examples take over
HALVING_MISSES = 5  # likewise for tagged papers that name a tag and do not carry it


@dataclass(slots=True)
class Mention:
    title: int = 0
    abstract: int = 0
    keywords: int = 0
    headings: int = 0
    keyphrase: bool = False
    verbatim: int = 0  # times in the very words and order of the name
    exact: bool = False  # by more than the stem of a single word
    alone: bool = False  # at least once outside the name of a longer tag
    opposite: bool = False  # "type 2 diabetes" for type-1-diabetes
    title_share: float = 0.0  # of the name's words, those in the title
    wording: str = ""

    @property
    def named(self) -> bool:
        return bool(self.title or self.abstract or self.keywords or self.headings or self.keyphrase)


class Finder:
    def __init__(self, names: Names, acronyms: Mapping[str, str]) -> None:
        self._names = names
        # By sorted stems: each tag that they name, with the words of that name.
        self._phrases: dict[tuple[str, ...], dict[str, tuple[str, ...]]] = defaultdict(dict)
        self._contrasts: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._compounds: dict[str, str] = {}
        self._shares: dict[str, dict[str, float]] = defaultdict(dict)
        short = {tuple(map(stem, name_words(phrase))): acronym for acronym, phrase in acronyms.items()}
        leaves = Counter(name_words(leaf(tag)) for tag in names.forms)
        for tag, forms in names.forms.items():
            for form in forms:
                # Two branches may end in the same word, which then names neither by itself.
                words = name_words(form if leaves[name_words(leaf(form))] > 1 else leaf(form))
                self._add(tag, words)
                if len(words) == 1 and plain(words[0]) in acronyms:
                    self._add(tag, name_words(acronyms[plain(words[0])]))
                elif acronym := short.get(tuple(map(stem, words))):
                    self._add(tag, (acronym,))
        self._stems = {word for key in (*self._phrases, *self._contrasts) for word in key}
        self._longest = max(map(len, self._phrases), default=0)

    def find(self, text: Text) -> dict[str, Mention]:
        found: dict[str, Mention] = defaultdict(Mention)
        parts = {
            "title": text.title,
            "keywords": BREAK.join(text.keywords),
            "abstract": text.abstract,
            "headings": BREAK.join(text.headings),
        }
        for part, content in parts.items():
            words = [word for word in tokens(content) if word not in LINKING_WORDS]
            hits = list(self._hits(words, found)) if words else []
            longer = [(start, end) for _, start, end, _ in hits if end - start > 1]
            for tag, start, end, verbatim in hits:
                mention = found[tag]
                setattr(mention, part, getattr(mention, part) + 1)
                mention.verbatim += verbatim
                mention.exact |= verbatim or end - start > 1
                mention.alone |= not any(a <= start and end <= b and b - a > end - start for a, b in longer)
                mention.wording = mention.wording or " ".join(words[start:end])
        for word in dict.fromkeys(forms_of(token).stem for token in tokens(text.title)):
            for tag, share in self._shares.get(word, {}).items():
                found[tag].title_share = min(found[tag].title_share + share, 1)
        for phrase in text.keyphrases:
            if (doubled := self._names.match(phrase)) in self._names.forms:
                mention = found[doubled]
                mention.keyphrase = mention.exact = True
                mention.wording = mention.wording or phrase.replace("-", " ")
        return found

    def _add(self, tag: str, words: tuple[str, ...]) -> None:
        if all(word in STOP_WORDS or word == BREAK for word in words):
            return
        key = tuple(sorted(map(stem, words)))
        self._phrases[key].setdefault(tag, tuple(map(plain, words)))
        self._compounds["".join(map(plain, words))] = tag
        for word in key:
            self._shares[word][tag] = 1 / len(key)
        if len(words) > 1 or forms_of(words[0]).neutral != key[0]:
            self._contrasts[tuple(sorted(forms_of(word).neutral for word in words))].add(tag)

    def _hits(self, words: list[str], found: dict[str, Mention]) -> Iterator[tuple[str, int, int, bool]]:
        """Each tag with where its name starts and ends, and if verbatim. Notes opposites in `found`."""
        stems, forms, neutral, _ = zip(*map(forms_of, words), strict=True)
        known, compounds = self._stems, self._compounds
        for start in [place for place, root in enumerate(stems) if root in known or neutral[place] in known]:
            for end in range(start + 1, min(start + self._longest, len(words)) + 1):
                if stems[end - 1] not in known and neutral[end - 1] not in known:
                    break
                said = forms[start:end]
                for tag, name in self._phrases.get(tuple(sorted(stems[start:end])), {}).items():
                    yield tag, start, end, name == said or compounds.get("".join(said)) == tag
                if end - start > 1 or neutral[start] != stems[start]:
                    for tag in self._contrasts.get(tuple(sorted(neutral[start:end])), ()):
                        found[tag].opposite = True
        # "dataset" for data-set, and "data set" for dataset
        for length, joined in ((1, forms), (2, map(add, forms, forms[1:]))):
            for start, tag in [(at, compounds[word]) for at, word in enumerate(joined) if word in compounds]:
                if tag not in self._phrases.get(tuple(sorted(stems[start : start + length])), ()):
                    yield tag, start, start + length, True


def name_chance(mention: Mention, carriers: int = 0, misses: int = 0) -> float:
    """What the name alone is worth. The regression cannot tell for a tag with few carriers or none."""
    if not mention.exact or not (mention.alone or mention.keyphrase):
        return 0
    trust = 1 / (1 + carriers / HALVING_CARRIERS + misses / HALVING_MISSES) if carriers else 1
    if mention.title or mention.keywords:
        return PROMINENT * trust
    if mention.keyphrase or mention.abstract + mention.headings > 1:
        return REPEATED * trust**2
    return PASSING if mention.abstract and not carriers else 0


def name_reason(mention: Mention) -> str:
    places = {
        "its title says": mention.title,
        "its keywords say": mention.keywords,
        "its abstract says": mention.abstract,
        "a heading says": mention.headings,
        "a key phrase is": mention.keyphrase,
    }
    return next((f'{place} "{mention.wording}"' for place, found in places.items() if found), "")
