"""Which numbered candidates count on from one another, as headings do and list items and years do not."""

import re
from collections import defaultdict

from papersd.handlers.convert.layout.body import Body
from papersd.handlers.convert.sections.heading import Heading
from papersd.handlers.convert.sections.names import MAIN

_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (value // 10) + _ONES[value % 10]: value for value in range(1, 30)}
_ARABIC = {str(value): value for value in range(100)}
_LETTERS = {letter: value for value, letter in enumerate("ABCDEFGH", 1)}
_MAX_SKIP = 3  # headings that were missed, or never printed
_LOOK_BACK = 60  # candidates between two headings of one chain
_DOUBTFUL = re.compile(
    r"(?:(\d{1,2})(?:-|: )|\((\d{1,2})\) |([IVX]{1,4}) |(?i:section) (\d{1,2})[.:]? )(?=[A-Z])"
)


def split_doubtful_numbers(candidates: list[Heading]) -> None:
    """In "2-Methods" there is one, unlike in "5-Fluorouracil": it counts on among the main sections."""
    chain: list[tuple[Heading, str, str]] = []
    for heading in candidates:
        if not heading.number and (found := _DOUBTFUL.match(heading.title)):
            number = "".join(filter(None, found.groups()))
            in_step = (_ARABIC | _ROMAN).get(number) == len(chain) + 1
            if in_step and (not chain or heading.style == chain[0][0].style):
                chain.append((heading, number, heading.title[found.end() :]))
    if len(chain) > 2 and any(MAIN.match(title) for _, _, title in chain):
        for heading, number, title in chain:
            heading.number, heading.title = number, title


def numbered_levels(candidates: list[Heading], body: Body) -> dict[Heading, int]:
    """The level of each candidate whose number belongs to the paper's numbering."""
    numbered = [heading for heading in candidates if heading.number]
    arabic = _top_chain([(h, int(h.number)) for h in numbered if h.number and h.number.isdecimal()], body)
    roman = _top_chain([(h, _ROMAN[h.number]) for h in numbered if h.number in _ROMAN], body)
    by_roman = _weight(roman, body) > _weight(arabic, body) or (
        len(roman) > 2 and bool(arabic) and roman[0].style > arabic[0].style
    )
    top = roman if by_roman else arabic
    lettered = _top_chain([(h, _LETTERS[h.number]) for h in numbered if h.number in _LETTERS], body)
    if sum(h.is_main for h in lettered) > 2 and not any(h.is_main for h in top):
        top, by_roman = lettered, True
    if not _is_outermost(top, candidates):
        top = []
    elif top is not lettered:
        top = _with_slips(top, numbered, _ROMAN if by_roman else _ARABIC)
    levels = dict.fromkeys(top, 1)
    current, under_letter = None, False
    for heading in numbered:
        number = heading.number or ""
        first, dot, _ = number.partition(".")
        if heading in levels:
            current, under_letter = number, False
        elif dot and _fits(heading, first, current, by_roman):
            levels[heading] = number.removesuffix(".0").count(".") + 1
        elif by_roman and top and current and not dot and not heading.plain:
            under_letter |= number.isalpha()
            levels[heading] = 3 if under_letter and not number.isalpha() else 2
    _add_lettered_appendices(candidates, levels, top)
    return levels


def _fits(heading: Heading, first: str, current: str | None, by_roman: bool) -> bool:
    if heading.plain:
        return first == current and heading.leads_text and not heading.title.endswith(".")
    return not first.isdecimal() or current is None or by_roman or 0 <= int(first) - int(current) <= _MAX_SKIP


def _with_slips(chain: list[Heading], numbered: list[Heading], values: dict[str, int]) -> list[Heading]:
    """Adds headings that an author set in another size, or gave a number twice."""
    ahead = chain[::-1]
    mended: list[Heading] = []
    for heading in numbered:
        if ahead and heading is ahead[-1]:
            mended.append(ahead.pop())
        elif (value := values.get(heading.number or "")) and heading.style.own_line and not heading.plain:
            last = values.get(mended[-1].number or "", 0) if mended else 0
            coming = values.get(ahead[-1].number or "", 0) if ahead else last + 2 * heading.is_main
            model = (mended or chain)[-1].style
            marked = (heading.style.bold and model.bold) or (heading.style.capitals and model.capitals)
            fills_gap = marked and heading.leads_text and last + 1 == value < coming
            new_stage = heading.stage and all(heading.stage != other.stage for other in chain)
            if fills_gap or (new_stage and heading.style == model and value <= last + 1):
                mended.append(heading)
    return mended


def _top_chain(numbered: list[tuple[Heading, int]], body: Body) -> list[Heading]:
    """The best run of rising numbers in one style."""
    groups: dict[tuple[object, ...], list[tuple[Heading, int]]] = defaultdict(list)
    for heading, value in numbered:
        groups[heading.style[:3]].append((heading, value))
    return max(
        (_rising(group) for group in groups.values()), key=lambda chain: _weight(chain, body), default=[]
    )


def _rising(group: list[tuple[Heading, int]]) -> list[Heading]:
    best: list[tuple[float, list[Heading]]] = []
    for index, (heading, value) in enumerate(group):
        options = [(0.0 if value <= 2 else -1.5, list[Heading]())]
        for before in range(max(0, index - _LOOK_BACK), index):
            other, other_value = group[before]
            if 0 < value - other_value <= _MAX_SKIP:
                penalty = 0.3 * (value - other_value - 1) + 0.5 * (other.style != heading.style)
                options.append((best[before][0] - penalty, best[before][1]))
        score, chain = max(options, key=lambda option: option[0])
        gain = 1 + _is_named(heading) + 0.2 * heading.leads_text
        best.append((score + gain, [*chain, heading]))
    return max(best, key=lambda option: option[0])[1]


def _is_named(heading: Heading) -> bool:
    return bool(heading.is_main or heading.outline_level)


def _weight(chain: list[Heading], body: Body) -> float:
    """A table of contents and a numbered list count up too, but stay on one page."""
    pages = len({heading.lines[0].page for heading in chain})
    marked = sum(0.2 if heading.plain else 1 + (heading.style.size > body.size + 0.4) for heading in chain)
    return (marked + 2 * sum(map(_is_named, chain))) * (pages / len(chain)) ** 0.5 if chain else 0


def _is_outermost(chain: list[Heading], candidates: list[Heading]) -> bool:
    """False for a numbered list, or numbered subsections, under main sections that have no numbers."""
    if not chain or (not chain[0].style.own_line and any(h.style.own_line and h.is_main for h in candidates)):
        return False
    if any(heading.is_main for heading in chain):
        return True
    style = chain[0].style
    outer = [h for h in candidates if not h.number and h.is_main and h.style.prominence >= style.prominence]
    return len(chain) > 1 and len(outer) < 2 and not chain[0].plain


def _add_lettered_appendices(
    candidates: list[Heading], levels: dict[Heading, int], top: list[Heading]
) -> None:
    """After the numbered sections, "A Proofs" has a number though no dot says so."""
    if not top:
        return
    letter = "A"
    for heading in candidates[candidates.index(top[-1]) + 1 :]:
        if heading.style[:3] == top[-1].style[:3] and heading not in levels and not heading.is_closing:
            if heading.number is None and heading.title.startswith(f"{letter} "):
                heading.number, heading.title = letter, heading.title[2:]
            if heading.number == letter:
                levels[heading] = 1
                letter = chr(ord(letter) + 1)
