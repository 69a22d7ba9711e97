"""From one line of names to all of them: the lines set like it, less the addresses among them."""

import math
import re

from papersd.handlers.convert.header import cues
from papersd.handlers.convert.header.authors.byline import MARK, marked_text
from papersd.handlers.convert.header.front import Front
from papersd.handlers.convert.header.neighbours import Neighbours, begins_raised, gap, overlaps
from papersd.handlers.convert.page import Line, Span

# Distances between baselines, in ems.
_MAX_SKIP = 12  # an address of several lines may stand between two rows of authors
_NEXT_LINE, _NEXT_LINE_DOUBLE_SPACED = 1.75, 2.6  # with room for raised marks
_OPEN_END = re.compile(rf"(?:[,·&|;-]|\band|\bAND)[\s{MARK}]*$")


def gather(front: Front, seed: Line, title: tuple[Line, ...], taken: set[Line]) -> list[list[Line]]:
    """The stacks of names in the seed's style, row by row."""
    around = front.page(seed.page)
    zone = around.between(*_zone(around, seed, title, taken))
    style = _name_style(front, seed)
    alike = [
        line for line in zone if line not in taken and (line is seed or _alike(around, seed, style, line))
    ]
    if not title:
        alike = [line for line in alike if overlaps(line, seed)]
    # Where addresses are set like names, only its place tells "Blue Heron" from a person.
    shared = any((byline := front.byline(line)).affiliated and not byline.leads for line in alike)
    runs: list[list[Line]] = []
    used: set[Line] = set()
    reach = seed.bottom
    abstract = [line.top for line in taken if line.page == seed.page and line not in title]
    abstract_top = min(abstract) if abstract and min(abstract) > seed.bottom + 2 * seed.size else math.inf
    for line in alike:
        # A sidebar may run on beside the abstract.
        skip = _MAX_SKIP if line.top < abstract_top else _NEXT_LINE
        if line in used or line.top - reach > skip * seed.size:
            continue
        if line is seed or _begins_run(front, line, seed, alike, used, shared):
            runs.append(_run(front, line, alike, used))
            used.update(runs[-1])
            reach = max(reach, runs[-1][-1].bottom)
    return _row_by_row(runs)


def names_others(around: Neighbours, line: Line) -> bool:
    """Whether the line names editors, reviewers or supervisors, or stands under such a label."""
    if cues.OTHERS.match(line.text) or cues.is_note(line.text):
        return True
    if any(other.right < line.left and _is_others_label(other) for other in around.beside(line)):
        return line.width < 0.4 * around.page.width
    for _ in range(3):
        over = around.over(line)
        if over is None or gap(over, line) > _NEXT_LINE_DOUBLE_SPACED:
            return False
        if _is_others_label(over):
            return True
        line = over
    return False


def _is_others_label(line: Line) -> bool:
    return len(line.text) < 30 and cues.after_label(cues.OTHERS, line.text) == ""


def _zone(around: Neighbours, seed: Line, title: tuple[Line, ...], taken: set[Line]) -> tuple[float, float]:
    """The heights between which authors can stand: from the title to the abstract or the body."""
    if not title:
        top = seed.top - 1
    elif seed.bottom < title[0].top:
        return seed.top - 3 * seed.size, title[0].top
    else:
        top = title[-1].top + 1 if any(overlaps(seed, line) for line in title) else title[0].top - seed.size
    for line in around.between(seed.bottom, math.inf):
        if line in taken and line not in title and overlaps(line, seed):
            return top, line.top
        labelled = any(
            cues.after_label(label, line.text) is not None for label in (cues.ABSTRACT, cues.OPENING)
        )
        if labelled and line.left < seed.right:
            return top, line.top
    return top, math.inf


def _name_style(front: Front, seed: Line) -> Span | None:
    """The span in which the first name begins; a label or an affiliation on its line is set otherwise."""
    name = front.byline(seed).authors[0].display
    spans = [span for span in seed.spans if not span.superscript and any(map(str.isalpha, span.text))]
    return next((span for span in spans if name[0] in span.text and ":" not in span.text[-2:]), None)


def _alike(around: Neighbours, seed: Line, style: Span | None, line: Line) -> bool:
    if around.estimated or style is None or not line.spans:
        return around.same_size(seed, line) and (seed.bold, seed.italic) == (line.bold, line.italic)
    return any(
        span.font == style.font
        and abs(span.size - style.size) < 0.06 * style.size
        and len(span.text.strip()) > 0
        for span in line.spans
        if not span.superscript
    )


def _begins_run(
    front: Front, line: Line, seed: Line, alike: list[Line], used: set[Line], shared: bool
) -> bool:
    around, byline = front.page(line.page), front.byline(line)
    with_address = front.byline(seed).affiliated  # each line is a name and then whatever it belongs to
    if not byline.leads or (byline.strays > len(byline.authors) // 2 and not with_address):
        return False
    if names_others(around, line) or (begins_raised(line) and not begins_raised(seed)):
        return False
    is_list = len(front.byline(seed).authors) > 1
    if (
        is_list
        and not byline.marked
        and (_punctuated_otherwise(seed, line) or (shared and MARK in marked_text(seed)))
    ):
        return False
    over = around.over(line)
    if over is None or over not in alike or "@" in over.text or gap(over, line) > 1.5:
        return with_address or not (shared and byline.affiliated and not byline.marked)
    in_grid = any(other in alike for other in around.beside(over))
    if over in used and (with_address or not (shared and (in_grid or byline.affiliated or "," in line.text))):
        return True
    return byline.marked and (with_address or not byline.affiliated)


def _run(front: Front, first: Line, alike: list[Line], used: set[Line]) -> list[Line]:
    """A list of names that goes on over several lines."""
    run = [first]
    while (line := front.page(first.page).under(run[-1])) and line in alike and line not in used:
        if not _list_goes_on(front, run[-2:], line):
            break
        run.append(line)
    return run


def _list_goes_on(front: Front, run: list[Line], line: Line) -> bool:
    before, own, after = front.byline(*run), front.byline(line), front.byline(*run, line)
    mends = after.strays < before.strays  # it ends a name that was broken
    is_open = mends or bool(_OPEN_END.search(marked_text(run[-1])[-12:]))
    if gap(run[-1], line) > (_NEXT_LINE_DOUBLE_SPACED if is_open else _NEXT_LINE) or before.affiliated:
        return False
    if after.strays > before.strays + 1 or cues.is_note(line.text) or cues.DATE.match(line.text):
        return False
    if own.affiliated and not mends and not (own.leads and (is_open or own.marked)):
        return False
    if is_open or line.text.startswith(("and ", "& ", "for ", "on behalf")):
        return True
    # Under a lone name stands a company, a town or the next row of a grid, and not the rest of a list.
    lone = len(run) == 1 and before.is_lone_name
    if lone or (not own.marked and _punctuated_otherwise(run[-1], line) and len(before.authors) > 2):
        return False
    return not begins_raised(line) or begins_raised(run[0])


def _punctuated_otherwise(names: Line, line: Line) -> bool:
    """Under names that are parted by spaces alone, a line with commas is an address."""
    return "," in line.text and "," not in names.text and " and " not in f" {names.text} {line.text}"


def _row_by_row(runs: list[list[Line]]) -> list[list[Line]]:
    rows: list[list[list[Line]]] = []
    for run in runs:
        if rows and abs(gap(rows[-1][0][0], run[0])) < 0.6:
            rows[-1].append(run)
        else:
            rows.append([run])
    return [run for row in rows for run in sorted(row, key=lambda run: run[0].left)]
