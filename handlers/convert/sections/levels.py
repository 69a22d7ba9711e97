"""Chooses among the candidates and gives each a level, from numbers, styles, names and the outline."""

import re
from collections import Counter, defaultdict

from papersd.handlers.convert.layout.body import Body
from papersd.handlers.convert.page import Bookmark, Line
from papersd.handlers.convert.sections.candidates import find_candidates
from papersd.handlers.convert.sections.heading import Heading, Style
from papersd.handlers.convert.sections.names import REVIEWS
from papersd.handlers.convert.sections.numbering import numbered_levels, split_doubtful_numbers
from papersd.handlers.convert.sections.report_form import levels_by_name

_MAX_LEVEL = 4
_MAX_REPEATS = 5  # of one subheading, as in a paper with several experiments
_OUTRANKS_CAPITALS = 1.3  # times their size
_MAX_ACRONYM = 6  # letters
_PAGE_NUMBER = " 0123456789"
_APPENDIX = re.compile("[A-H]")
_STEP = re.compile(r"\d+:")  # of an algorithm
_COUNTER = re.compile(r":? (?:\d|\().*")


def find_headings(lines: list[Line], body: Body, outline: tuple[Bookmark, ...]) -> list[Heading]:
    """The headings among the lines of running text, in order."""
    candidates = list(find_candidates(lines, body, outline))
    _unify_sizes(candidates)
    _unify_styles(candidates)
    split_doubtful_numbers(candidates)
    numbered = numbered_levels(candidates, body)
    top = _top_style(candidates, numbered)
    if top is None:
        return []
    headings = _credible(candidates, numbered, top, body)
    tops = _top_styles(headings, numbered, top)
    _set_levels(headings, numbered, tops, levels_by_name(headings, numbered, tops))
    return headings


def _unify_sizes(candidates: list[Heading]) -> None:
    """Each takes the commonest size near its own. Sizes from OCR, which has no font names, stray further."""
    sizes = [size for size, _ in Counter(heading.style.size for heading in candidates).most_common()]
    for heading in candidates:
        own = heading.style.size
        reach = (0.03 if heading.style.font else 0.08) * own
        heading.style = heading.style._replace(size=next(size for size in sizes if abs(size - own) <= reach))


def _unify_styles(candidates: list[Heading]) -> None:
    """A heading that is one acronym is not set in capitals, and one that fills the column may be centred."""
    counts = Counter(heading.style for heading in candidates if not heading.wide)
    for heading in candidates:
        style = heading.style
        centred, lower_case = style._replace(centred=True), style._replace(capitals=False)
        if (heading.wide and counts[centred] > counts[style]) or counts[centred] > 3 * counts[style]:
            heading.style = centred
        elif (
            style.centred
            and counts[style] == 1 < counts[style._replace(centred=False)]
            and not heading.is_main
        ):
            heading.style = style._replace(centred=False)
        elif style.capitals and " " not in heading.title and counts[lower_case] > counts[style]:
            is_word = len(heading.title) > _MAX_ACRONYM and heading.title.isalpha() and counts[style] > 2
            heading.style = style if is_word or heading.is_main or heading.is_closing else lower_case


def _top_style(candidates: list[Heading], numbered: dict[Heading, int]) -> Style | None:
    """The style that most of the evidence for a top level points to, else the most prominent that recurs."""
    evidence: dict[Style, set[str]] = defaultdict(set)
    listed = Counter(heading.outline_level for heading in candidates if heading.outline_level)
    outline_top = min((level for level, count in listed.items() if count > 1), default=0)
    for heading in candidates:
        if numbered.get(heading) == 1:
            evidence[heading.style] |= {f"number {heading.number}", f"numbered {heading.title}"}
        elif heading not in numbered and heading.is_main and heading.leads_text:
            evidence[heading.style].add(heading.title.lower())
        if heading.outline_level == outline_top and not heading.is_closing:
            evidence[heading.style].add(f"outline {heading.title}")
    # Labels of a structured abstract run in, and have the names of main sections.
    evidence = {style: signs for style, signs in evidence.items() if style.own_line} or evidence
    if evidence:
        most = max(map(len, evidence.values()))
        style = max(style for style, signs in evidence.items() if 2 * len(signs) > most)
        return style if numbered or outline_top else _enclosing(style, candidates)
    uses = Counter(heading.style for heading in candidates if heading.leads_text and not heading.plain)
    recurring = [style for style, count in uses.items() if count > 1]
    return max(recurring or [heading.style for heading in candidates], default=None)


def _enclosing(style: Style, candidates: list[Heading]) -> Style:
    """A stray "Background", or a "Method" for each of several studies, stands under some greater style."""
    names = [heading for heading in candidates if heading.style == style and heading.is_main]
    stages = [heading.stage for heading in names if heading.stage]
    if not names or (len(stages) > 1 and len(stages) - len(set(stages)) < 2):
        return style
    text = [heading for heading in candidates if heading.aligned and not heading.plain]
    before = {heading.style for heading in candidates[: candidates.index(names[0])] if heading in text}
    uses = Counter(heading.style for heading in text if not heading.is_closing)
    greater = (other for other in before if other.prominence > style.prominence and uses[other] > 2)
    return max(greater, default=style)


def _credible(
    candidates: list[Heading], numbered: dict[Heading, int], top: Style, body: Body
) -> list[Heading]:
    uses = Counter(heading.style for heading in candidates if heading.aligned and not heading.plain)
    repeats = Counter(_stem(heading) for heading in candidates)
    in_contents = {(heading.number, heading.title.rstrip(_PAGE_NUMBER)) for heading in numbered}
    headings: list[Heading] = []

    def is_credible(heading: Heading) -> bool:
        style = heading.style
        if heading in numbered or (heading.number, heading.title.rstrip(_PAGE_NUMBER)) in in_contents:
            return heading in numbered
        if heading.is_main or heading.is_closing or heading.outline_level:
            return style.own_line or bool(headings) or style == top
        if heading.plain or _STEP.match(heading.title):
            return False
        if _looks_like(style, top):
            in_line = (
                abs(other.lines[0].left - heading.lines[0].left) < 2
                for other in headings
                if other.style == top
            )
            return heading.leads_text or style.size > 1.15 * body.size or any(in_line)
        if repeats[_stem(heading)] > _MAX_REPEATS or (heading.number and not style.bold):
            return False  # a proof, an exercise or an item of a list
        if not headings:  # before the first sure heading stands front matter that nobody claimed
            return style.own_line and heading.aligned and uses[style] > 2 and style.size >= body.size
        if not style.own_line:
            return uses[style] > 1 and not headings[-1].is_closing
        if style.size > top.size + 0.5:
            return heading.leads_text and (uses[style] > 1 or (heading.aligned and style.bold))
        return heading.aligned and (uses[style] > 1 or style.bold)

    for candidate in candidates:
        if is_credible(candidate):
            headings.append(candidate)
    return headings


def _stem(heading: Heading) -> str:
    return _COUNTER.sub("", heading.title)


def _looks_like(style: Style, top: Style) -> bool:
    return style.prominence == top.prominence


def _top_styles(headings: list[Heading], numbered: dict[Heading, int], top: Style) -> set[Style]:
    """The styles of the top level. A paper is not always true to one."""
    by_style: dict[Style, list[Heading]] = defaultdict(list)
    for heading in headings:
        by_style[heading.style].append(heading)
    tops = {top}
    framing_only = (
        not numbered
        and all(h.is_main or h.is_closing for h in by_style[top])
        and sum(h.is_main for h in by_style[top]) <= 2
    )
    for style, own in by_style.items():
        main = {heading.title.lower() for heading in own if heading.is_main}
        if _looks_like(style, top):
            # Another font of the same weight marks subsections, unless it is a slip.
            is_top = len(own) == 1 or 2 * len(main) >= len(own)
        elif style.own_line and style.size > top.size + 0.5 and style.bold >= top.bold:
            # Capitals are often set a little smaller than the subheadings under them.
            is_top = style.capitals >= top.capitals or style.size > _OUTRANKS_CAPITALS * top.size
        else:
            # A review may set only "INTRODUCTION" and "CONCLUSION" in capitals.
            is_top = framing_only and len(own) > 2 and style._replace(capitals=True) == top
        if is_top:
            tops.add(style)
    return tops


def _set_levels(
    headings: list[Heading], numbered: dict[Heading, int], tops: set[Style], named: dict[Heading, int]
) -> None:
    votes = Counter((heading.style, level) for heading, level in numbered.items())
    of_style = {style: level for (style, level), _ in reversed(votes.most_common())}
    counted = [
        position
        for position, heading in enumerate(headings)
        if numbered.get(heading) == 1
        and not _APPENDIX.fullmatch(heading.number or "")
        and not heading.is_closing
    ]
    # Between two numbered sections, a heading without a number is inside the first.
    inside = range(counted[0], counted[-1]) if counted else range(0)
    last_main = max((position for position, heading in enumerate(headings) if heading.is_main), default=0)
    path: list[Heading] = []
    for position, heading in enumerate(headings):
        if path and REVIEWS.match(path[0].title):
            level = _level_under(path, heading, numbered)
        elif heading in numbered:
            level = numbered[heading]
        elif heading in named:
            level = named[heading]
        elif position in inside:
            level = max(2, of_style.get(heading.style) or _level_under(path, heading, numbered))
        elif heading.style in tops or _closes(heading, path, position > last_main):
            level = 1
        else:
            level = of_style.get(heading.style) or _level_under(path, heading, numbered)
        heading.level = min(level, path[-1].level + 1 if path else 1, _MAX_LEVEL)
        path = [*(outer for outer in path if outer.level < heading.level), heading]


def _closes(heading: Heading, path: list[Heading], after_main: bool) -> bool:
    """Whether it is closing matter that belongs under no open heading."""
    if not path:
        return heading.is_closing
    if heading.is_closing:
        declared = path[0].title.lower() == "declarations" and path[0].style > heading.style
        return not declared or heading.title.lower() == "references"
    at_end = path[0].stage in ("discussion", "conclusion") or path[0].is_statement
    return heading.is_statement and after_main and at_end


def _level_under(path: list[Heading], heading: Heading, numbered: dict[Heading, int]) -> int:
    """One below the nearest open heading that is more prominent."""
    for outer in reversed(path):
        if outer.style == heading.style and outer not in numbered and not outer.is_closing:
            return outer.level
        if outer.level == 1 or outer in numbered or outer.style.prominence > heading.style.prominence:
            return outer.level + 1
    return 1
