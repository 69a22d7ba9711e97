"""Describes each word of a reference for the labeller. Training uses the same code."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from papersd.handlers.convert.references.tokens import ITALIC, UPRIGHT, Tokens

_PLAIN_MARKS = str.maketrans(
    "“”„«»‘’‚`‐‑–—−，．。：；（）［］？《》、",
    '"""""\'\'\'\'-----,..:;()[]?"",',
    ITALIC + UPRIGHT,
)
_SHAPES = re.compile(
    r"(?P<link>(?:https?:|www\.|10\.).*)|(?P<year>(?:1[6-9]|20)\d\d)|(?P<yeara>(?:19|20)\d\d[a-z])"
    r"|(?P<years>(?:19|20)\d\d[-–](?:19|20)\d\d)|(?P<date>(?:19|20)\d\d-[01]\d-\d\d)"
    r"|(?P<n2>\d\d?)|(?P<n3>\d{3})|(?P<n4>\d+)|(?P<range>[A-Za-z]?\d+[A-Za-z]?[-‐‑–−][A-Za-z]?\d+[A-Za-z]?)"
    r"|(?P<nth>\d+(?:st|nd|rd|th))|(?P<e1>[A-Za-z]\d+)|(?P<mixed>.*\d.*)"
)
_SMALL_WORDS = frozenset(
    ["a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "via", "with"]
)

# The columns that a feature joins, and how many words away each is read.
Template = tuple[tuple[str, int], ...]
Columns = dict[str, list[str]]

_FEATURES = """
    word0 | word-1 | word1 | ending0 | word0 gap-1 | word0 gap0 | word-1 gap-1 | word1 gap0
    | gap-1 shape0 gap0 | shape-1 gap-1 shape0 | shape0 gap0 shape1 | shape1 gap1 shape2
    | shape-2 gap-2 shape-1 gap-1 | gap-1 gap0 gap1 | gap0 shape1 gap1
    | type-1 type0 type1 | type-1 type0 gap-1 | type0 type1 gap0 | within-1 within0 within1
    | clause0 | clause0 gap-1 | clause-1 gap-1 clause0 | clause0 gap0 clause1 | clause0 then0
    | place0 | place0 gap-1 | rest0 gap-1 | rest1 gap0 | stops0 clause0
    | before0 gap-1 | after0 gap-1 | after0 gap0 | after0 stops0 | after0 clause0 | after0 type0 type1
    | sentence0 | sentence0 gap-1 | sentence-1 gap-1 sentence0
"""
TEMPLATES: list[Template] = [
    tuple((name, int(offset)) for name, offset in re.findall(r"([a-z]+)(-?\d)", template))
    for template in _FEATURES.split("|")
]
PADDING = 2  # blanks around each reference, as far as a template reads


def describe(references: Sequence[Tokens]) -> Columns:
    """What is known of each word, for all the references end to end."""
    blanks = [""] * PADDING
    columns: Columns = {}
    for tokens in references:
        for name, cells in _columns(tokens).items():
            column = columns.setdefault(name, blanks.copy())
            column += cells
            column += blanks
    return columns


def values(template: Template, columns: Columns) -> Iterable[str]:
    """The feature at each word, from the first word to the last and at the blanks between references."""
    shifted = [columns[name][PADDING + offset : offset - PADDING or None] for name, offset in template]
    return map("\t".join, zip(*shifted, strict=True)) if len(shifted) > 1 else shifted[0]


def _columns(tokens: Tokens) -> dict[str, Sequence[str]]:
    words, shapes, endings = zip(*map(_word, tokens.words), strict=True)
    gaps = list(map(plain_gap, tokens.gaps))
    clauses, then, rest, stops = _clauses(shapes, gaps[1:])
    return {
        "word": words,
        "shape": shapes,
        "ending": endings,
        "gap": [*gaps[1:-1], gaps[-1].strip() + "$"],
        "type": _types(tokens.gaps[:-1]),
        "within": list(accumulate(gaps[:-1], _enclosure, initial="-"))[1:],
        "clause": clauses,
        "then": then,
        "rest": rest,
        "stops": stops,
        "place": _places(shapes),
        "sentence": _sentences(shapes, gaps[1:]),
    }


@lru_cache(maxsize=8192)
def _word(word: str) -> tuple[str, str, str]:
    """The word in lower case, its shape and its ending."""
    lower = word.lower()
    if not word.isalpha() and (match := _SHAPES.fullmatch(word)):
        return "#", match.lastgroup or "", "#"
    if word.islower():
        shape = "of" if word in _SMALL_WORDS else "a" if len(word) <= 2 else "aaa"
    elif word.isupper():
        letters = len(word.replace("-", ""))
        shape = "A" if letters == 1 else "AA" if letters == 2 else "AAA" if letters == 3 else "AAAA"
    elif not word[0].isupper():
        shape = "aA" if word[0].islower() else "han" if len(word) <= 4 else "hanhan"
    elif lower in _SMALL_WORDS:
        shape = "In" if lower == "in" else "Of"
    else:
        shape = "Aa-a" if "-" in word and not word.istitle() else "Aa" if len(word) <= 4 else "Aaaa"
    return lower, shape, lower[-3:] if len(lower) > 5 else ""


@lru_cache(maxsize=1024)
def plain_gap(gap: str) -> str:
    marks = re.sub(r"[^-.,:;()\[\]?\"'&/\s]", "*", gap.translate(_PLAIN_MARKS).replace("!", "?"))
    marks = re.sub(r"(.)\1+", r"\1", marks)
    return "".join(marks.split())[:4] or " "


def _types(gaps: Sequence[str]) -> list[str]:
    """Italic or upright, or unknown where the reference has one type only."""
    types, current = [], "u"
    for gap in gaps:
        if gap != " " and (ITALIC in gap or UPRIGHT in gap):
            current = "i" if gap.rfind(ITALIC) > gap.rfind(UPRIGHT) else "u"
        types.append(current)
    return types if "i" in types and "u" in types else ["?"] * len(types)


@lru_cache(maxsize=1024)
def _enclosure(before: str, gap: str) -> str:
    """The quotation marks or brackets that are open after `gap`."""
    state = before
    for mark in gap:
        if mark in "\"'([" and state == "-":
            state = mark
        elif state + mark in ('""', "''", "()", "[]"):
            state = "-"
    return state


def _clauses(shapes: Sequence[str], gaps: Sequence[str]) -> tuple[list[str], ...]:
    """For each word: its clause (words between punctuation), the next, the prose left, the stops passed."""
    ends = [index + 1 for index, gap in enumerate(gaps[:-1]) if gap != " "] + [len(shapes)]
    runs = [tuple(shapes[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
    kinds = list(map(_clause_kind, runs))
    wordy = sum(kind[0] in "pT" for kind in kinds)
    clauses: list[str] = []
    then: list[str] = []
    rest: list[str] = []
    stops: list[str] = []
    passed = 0
    for run, end, kind, following in zip(runs, ends, kinds, [*kinds[1:], "$"], strict=True):
        clauses += [kind] * len(run)
        then += [gaps[end - 1] + following] * len(run)
        wordy -= kind[0] in "pT"
        rest += [f"{min(wordy, 2)}{kind[0]}"] * len(run)
        stops += ["0123"[min(passed, 3)]] * len(run)
        passed += len(run) > 2 and kind[0] in "pT" and "." in gaps[end - 1]
    return clauses, then, rest, stops


@lru_cache(maxsize=4096)
def _clause_kind(shapes: tuple[str, ...]) -> str:
    """Prose, Title Case, a name, capitals or numbers, and roughly how long."""
    count = len(shapes)
    length = str(count) if count <= 4 else "5" if count <= 7 else "8"
    digits = "#" if shapes[-1] in _SHAPES.groupindex else ""
    if count == 1 and digits:
        return "#" + shapes[0]
    if "aaa" in shapes:
        kind = "p" if count > 1 else "w"
    elif count <= 6 and ("A" in shapes or shapes[-1] == "AA"):
        kind = "N"
    elif "Aaaa" in shapes or "Aa" in shapes:
        kind = "T" if count > 2 else "C"
    else:
        kind = "X"
    return kind + length + digits


def _sentences(shapes: Sequence[str], gaps: Sequence[str]) -> list[str]:
    """For each word, the kind of the stretch between full stops that it lies in."""
    ends = [index + 1 for index, gap in enumerate(gaps[:-1]) if "." in gap or "?" in gap] + [len(shapes)]
    kinds: list[str] = []
    for end in ends:
        kinds += [_clause_kind(tuple(shapes[len(kinds) : end]))] * (end - len(kinds))
    return kinds


def _places(shapes: Sequence[str]) -> list[str]:
    """Whether a word comes before the first year and the first lower-case word, and how near the start."""
    places, seen = [], ""
    for index, shape in enumerate(shapes):
        places.append(str(index) + seen if index < 3 else seen)
        if shape in ("year", "yeara", "aaa", "range") and shape[0] not in seen:
            seen += shape[0]
    return places
