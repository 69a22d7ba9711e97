"""Finds how far a list without numbers reaches, and cuts it into entries."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import median

from papersd.handlers.convert.page import Role
from papersd.handlers.convert.references.cues import (
    cue_count,
    has_year,
    is_reference,
    opens_other_part,
    prose_count,
    starts_with_name,
)
from papersd.handlers.convert.references.rows import Row

KEY = re.compile(r"\[(?P<key>[^\[\]]{2,60})\] *(?=\S)|[•▪●◦■] *")
_LINK_LABEL = re.compile(r"\[(?:Online|Cross|Pub|Access)")
_NAMES_AND_YEAR = re.compile(r"\D{4,90}[ (]\d{4}[a-z]?[).:]+ \D")
_INITIAL = re.compile(r"\b[A-Z]{1,2}[.,]")
Stack = list[Row]  # rows of one size, one under another

WIDEST_GAP = 3.4  # ems from row to row within a stack
LEAST_INDENT = 0.45  # ems; hanging punctuation and a scan's skew move a row less
LEAST_SPACING = 0.17  # ems of extra space that set entries apart; tall letters add less
CUES_EXPECTED = 0.45  # for each row; lists have about 1.3, prose with citations about 0.2
LONGEST_BREAK = 150  # rows of floats that may interrupt a list


def stacks(rows: Sequence[Row]) -> Iterator[Stack]:
    stack: Stack = []
    for row in rows:
        if stack and not _stacked(stack[-1], row):
            yield stack
            stack = []
        stack.append(row)
    if stack:
        yield stack


def _stacked(above: Row, row: Row) -> bool:
    drop = row.drop_from(above)
    if drop is None or drop > WIDEST_GAP or (row.role is Role.CAPTION) != (above.role is Role.CAPTION):
        return False
    if drop < 1.45 and ("/" in row.text or "/" in above.text):  # addresses are often in another type
        return True
    apart = drop > 1.45 and (opens_other_part(row) or (row.bold and not above.bold and "," not in row.text))
    return row.has_size(above.size) and not apart


def likeness(stack: Stack) -> float:
    """Above 0 where the rows read like references, and near 1 for a typical list."""
    return sum(cue_count(row.text) - prose_count(row.text) for row in stack) / len(stack) - CUES_EXPECTED


def entries_from(rows: Sequence[Row]) -> list[list[Row]]:
    """The entries of the list that `rows` begin with."""
    kept = _list_stacks(rows)
    if not kept:
        return []
    entries: list[list[Row]] = []
    for row, start in zip(chain.from_iterable(kept), _starts(kept), strict=True):
        if start or not entries:
            entries.append([])
        entries[-1].append(row)
    return _without_tail(entries)


def _list_stacks(rows: Sequence[Row]) -> list[Stack]:
    kept: list[Stack] = []
    skipped, size = 0, 0.0
    for stack in stacks(rows):
        first = stack[0]
        if skipped > (LONGEST_BREAK if kept else 12):
            break
        mid_list = not skipped and not first.bold and len(stack) > 8 and likeness(stack) > 0.6
        fits = first.role is not Role.CAPTION and (mid_list or not opens_other_part(first))
        fits = fits and (not kept or any(row.has_size(size) for row in stack))
        if fits and _belongs(stack, kept, interrupted=skipped > 0):
            size = size or median(row.size for row in stack)
            kept.append(stack)
            skipped = 0
        else:
            skipped += len(stack)
    return kept


def _belongs(stack: Stack, kept: list[Stack], interrupted: bool) -> bool:
    first = stack[0]
    if kept and not interrupted:
        is_remnant = len(stack) <= 3 and not first.bold and first.drop_from(kept[-1][-1]) is None
        unfinished = not kept[-1][-1].text.endswith(".") or first.text.endswith(".")
        return likeness(stack[:20]) > 0 or (is_remnant and unfinished and not prose_count(first.text))
    named = sum(starts_with_name(row.text) or bool(KEY.match(row.text)) for row in stack[:20])
    if not kept:
        return likeness(stack[:20]) > 0 or (named > 0 and len(stack) < 3 and not first.bold)
    return likeness(stack[:20]) > 0.1 and named >= max(1, len(stack[:20]) // 8) and len(stack) > 1


def _starts(kept: list[Stack]) -> list[bool]:
    """For each row, whether it opens an entry: by key, else by indent, else by spacing, else by its words."""
    rows = list(chain.from_iterable(kept))
    keyed = [bool(KEY.match(row.text)) for row in rows]
    if keyed[0] and sum(keyed) >= len(rows) / 8:
        return [key and not _LINK_LABEL.match(row.text) for key, row in zip(keyed, rows, strict=True)]
    by_shape = _by_indent(kept) or _by_spacing(kept) or [None] * len(rows)
    margins = [max(row.right for row in stack) for stack in kept for _ in stack]
    starts, dated = [True], has_year(rows[0].text)
    for (above, row), shape, margin in zip(pairwise(rows), by_shape[1:], margins, strict=False):
        start = _by_words(above, row, margin, dated) if shape is None else shape
        start = start or (row.text[:2] in (", ", ". ") and above.text.endswith("."))  # after a drawn rule
        dated = has_year(row.text) or (dated and not start)
        starts.append(start)
    return starts


def _by_indent(kept: list[Stack]) -> list[bool | None] | None:
    depths = [_depths(stack) for stack in kept]
    sides: dict[bool, list[Row]] = {True: [], False: []}
    for row, indented in zip(chain.from_iterable(kept), chain.from_iterable(depths), strict=True):
        if indented is not None:
            sides[indented].append(row)
    if min(map(len, sides.values())) < max(1, sum(map(len, kept)) // 12):
        return None
    named = {
        side: sum(starts_with_name(row.text) for row in rows) / len(rows) for side, rows in sides.items()
    }
    opening = named[True] > named[False] + 0.2  # most lists hang; a few indent the first row
    starts: list[bool | None] = []
    for stack, depth in zip(kept, depths, strict=True):
        if depth[0] is None:  # all its rows align, so compare them with other columns
            left = stack[0].left
            near = [side for side, rows in sides.items() if any(abs(row.left - left) < 1 for row in rows)]
            depth = [near[0] if len(near) == 1 else None] * len(stack)
        starts += [None if indented is None else indented == opening for indented in depth]
    return starts


def _depths(stack: Stack) -> list[bool | None]:
    """Whether each row is indented, judged from the row above so that skew does not add up."""
    depths: list[bool | None] = [None]
    for above, row in pairwise(stack):
        shift = (row.left - above.left) / row.size
        if abs(shift) > LEAST_INDENT and depths[-1] is None:
            depths = [shift < 0] * len(depths)
        depths.append(shift > 0 if abs(shift) > LEAST_INDENT else depths[-1])
    return depths


def _by_spacing(kept: list[Stack]) -> list[bool | None] | None:
    rows = list(chain.from_iterable(kept))
    drops = [None, *(row.drop_from(above) for above, row in pairwise(rows))]
    known = sorted(drop for drop in drops if drop)
    if len(known) < 2:
        return None
    pitch = known[len(known) // 5]
    wide = [drop for drop in known if drop > pitch + LEAST_SPACING]
    if len(wide) < max(1, len(known) / 10):
        return None
    limit = (pitch + wide[len(wide) // 3]) / 2
    return [None if drop is None else drop > limit for drop in drops]


def _by_words(above: Row, row: Row, margin: float, dated: bool) -> bool:
    """`dated` says whether the entry so far has its year."""
    first_word = (row.right - row.left) * (len(row.text.split()[0]) + 2) / len(row.text)
    stops_short = margin - above.right > first_word + row.size
    ended = above.text[-1] in ".)]" or above.text[-1].isdigit() or "/" in above.text.split()[-1]
    if not starts_with_name(row.text):
        return stops_short and ended and dated and row.text[0].isupper() and has_year(row.text[:60])
    if stops_short:
        return ended or dated
    if dated and _NAMES_AND_YEAR.match(row.text):
        return True
    return (
        ended
        and dated
        and bool(_INITIAL.search(row.text[:40]))
        and (cue_count(above.text) > 0 and not re.search(r"\d[:(–-]\d", row.text[:50]))
    )


def _without_tail(entries: list[list[Row]]) -> list[list[Row]]:
    """Cut where what follows is more often not a reference, and drop stray words."""
    texts = [" ".join(row.text for row in entry) for entry in entries]
    best = total = end = 0
    for count, (entry, text) in enumerate(zip(entries, texts, strict=True), 1):
        total += 1 if is_reference(text) and not opens_other_part(entry[0]) else -1
        if total >= best:
            best, end = total, count
    return [
        entry for entry, text in zip(entries[:end], texts, strict=False) if cue_count(text) or len(text) > 40
    ]
