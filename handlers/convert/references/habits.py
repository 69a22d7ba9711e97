"""The habits of a list: how most of its entries set off their titles. They settle the doubtful ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from papersd.handlers.convert.references.features import Columns, plain_gap
from papersd.handlers.convert.references.tokens import Tokens

FEWEST_ENTRIES = 3
MAJORITY = 0.6
_UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Habits:
    before_title: str = _UNKNOWN
    after_title: str = _UNKNOWN

    def columns(self, length: int) -> Columns:
        return {"before": [self.before_title] * length, "after": [self.after_title] * length}


def habits_of(references: Sequence[Tokens], labels: Sequence[Sequence[str]]) -> Habits:
    if len(references) < FEWEST_ENTRIES:
        return Habits()
    befores, afters = [], []
    for tokens, names in zip(references, labels, strict=True):
        title = [index for index, name in enumerate(names) if name.startswith("title")]
        befores.append(plain_gap(tokens.gaps[title[0]]) if title else "untitled")
        afters.append(plain_gap(tokens.gaps[title[-1] + 1]) if title else "untitled")
    return Habits(_usual(befores), _usual(afters))


def _usual(values: list[str]) -> str:
    value, count = Counter(values).most_common(1)[0]
    return value if count >= MAJORITY * len(values) else _UNKNOWN
