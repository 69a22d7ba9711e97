"""Follows an abstract from its first line to its last, over columns and pages."""

import math
from dataclasses import dataclass, field, replace

from papersd.handlers.convert.header import cues
from papersd.handlers.convert.header.abstract import parts
from papersd.handlers.convert.header.front import Front
from papersd.handlers.convert.header.neighbours import Neighbours, begins_raised, gap, overlaps
from papersd.handlers.convert.page import Line, Role

MAX_LENGTH = 5500  # characters; a longer text has run into the body
_OVERLEAF = 90  # lines; a sidebar may come first on the next page
_NEW_PARAGRAPH = 1.3  # times the usual distance between lines
# Distances between baselines, in ems.
_DOUBLE_SPACED = 2.6
_PARAGRAPH_SKIP = 1.4  # on top of the usual distance
_PART_SKIP = 4.5


@dataclass(slots=True)
class _Flow:
    lines: list[Line] = field(default_factory=list)
    style: Line | None = None  # a full line of the text, once there is more than a label
    leading: float | None = None

    def is_label(self, line: Line) -> bool:
        """Whether the line is the label of a part: by its words, or by being set as an earlier label is."""
        if parts.is_bare_part(line):
            return True
        if not parts.is_short(line) or parts.is_matter(line):
            return False
        if self.style is None:
            return line.bold and not self.lines
        labels = (other for other in self.lines if parts.is_short(other) and other.font != self.style.font)
        return any((other.font, other.size) == (line.font, line.size) for other in labels)

    def add(self, line: Line) -> None:
        # The first line may be mostly its label, in another font, so a slightly shorter one replaces it.
        to_beat = 0 if self.style is None else self.style.width * (0.8 if self.style is self.lines[0] else 1)
        if len(self.lines) < 8 and line.width >= to_beat and not self.is_label(line):
            self.style = line
        self.lines.append(line)


def follow(front: Front, first: Line) -> list[Line]:
    flow = _Flow()
    line: Line | None = first
    while line is not None and sum(len(each.text) for each in flow.lines) < MAX_LENGTH:
        stop = _down_the_column(flow, line, front.page(line.page))
        if stop is not None and (parts.begins_body(stop) or parts.is_keywords(stop)):
            break
        line = _continuation(front, flow, stop)
    while flow.lines and parts.is_bare_part(flow.lines[-1]):
        flow.lines.pop()
    return flow.lines


def _down_the_column(flow: _Flow, line: Line, around: Neighbours) -> Line | None:
    """Adds lines, and returns the one that stopped it."""
    column = replace(line)  # as wide as the text so far and as low as its last line
    while True:
        for piece in _row(line, column, around):
            if piece not in flow.lines[-4:]:
                flow.add(piece)
        last = flow.lines[-1]
        column.left, column.right = min(column.left, line.left), max(column.right, last.right)
        column.bottom, column.size = max(line.bottom, last.bottom), line.size
        following = next((o for o in around.all_under(column) if _is_text(o, last, around)), None)
        if following is None or not _goes_on(flow, following, column, around):
            return following
        if flow.style and not flow.is_label(last) and not flow.is_label(following):
            flow.leading = min(flow.leading or math.inf, max(gap(last, following), 1))
        line = following


def _row(line: Line, column: Line, around: Neighbours) -> list[Line]:
    """The line with its other pieces, and with the text beside it if it is a label that hangs."""
    row = [line]
    for other in around.beside(line):
        inside = other.left > column.left - 2 and other.right < column.right + 2
        near = 0 < other.left - row[-1].right < 8 * line.size and other.left < 0.45 * around.page.width
        if (inside or (near and parts.is_bare_part(row[-1]))) and other.size > 0.8 * line.size:
            row.append(other)
    return sorted(row, key=lambda piece: piece.left)


def _is_text(line: Line, last: Line, around: Neighbours) -> bool:
    if line.role is Role.FURNITURE or line is last:
        return False
    return around.same_size(line, last) or (line.role is not Role.FIGURE and len(line.text) > 3)


def _goes_on(flow: _Flow, line: Line, column: Line, around: Neighbours) -> bool:
    last, style = flow.lines[-1], flow.style
    distance = gap(last, line)
    if not line.text[0].islower() and (
        parts.says_continued(line) or parts.is_keywords(line) or line.text[0] == "©"
    ):
        return False
    if style is None:
        return distance < _PART_SKIP
    apart = distance > (_NEW_PARAGRAPH * flow.leading if flow.leading else _DOUBLE_SPACED)
    if _dangles(last) and distance < _DOUBLE_SPACED and around.same_size(line, style):
        return True  # a formula may push its line down
    near_size = around.same_size(line, style) or abs(line.size - style.size) < 0.15 * style.size
    if not apart and not cues.ends_sentence(last.text) and last.width > 0.6 * column.width:
        return near_size and not (line.width < 0.6 * column.width and parts.begins_body(line))
    if flow.is_label(line):
        under = around.under(line)
        as_before = under is None or around.same_size(under, style) or parts.says_continued(under)
        return (
            distance < _PART_SKIP
            and as_before
            and not parts.begins_body(line)
            and parts.can_follow(line, flow.lines)
        )
    if parts.is_part(line) or flow.is_label(last):
        return distance < _PART_SKIP and near_size
    if not around.same_size(line, style) or parts.is_matter(line):
        return False
    if parts.begins_body(line) and (line.width < 0.6 * column.width or len(flow.lines) > 6):
        return False
    restyled = style.font != line.font and all(span.font != style.font for span in line.spans)
    if not apart:
        return not (restyled and (line.width < 0.6 * column.width or (last.bold and not line.bold)))
    near = distance < (flow.leading or 1.2) + _PARAGRAPH_SKIP
    return near and not restyled and not begins_raised(line) and _has_the_margins(line, column, around)


def _dangles(line: Line) -> bool:
    return line.text[-1] in ",-" or line.text.rpartition(" ")[2] in cues.FUNCTION_WORDS


def _has_the_margins(line: Line, column: Line, around: Neighbours) -> bool:
    """Whether a new paragraph is as wide as the text before it."""
    under = around.under(line)
    goes_on = under is not None and gap(line, under) < 1.4
    if line.left < column.left - line.size or line.right > column.right + 2 * line.size:
        return False
    return line.width > 0.7 * column.width or (cues.ends_sentence(line.text) and not goes_on)


def _continuation(front: Front, flow: _Flow, stop: Line | None) -> Line | None:
    """Where the text goes on, in the next column or on the next page."""
    style, last = flow.style, flow.lines[-1]
    if style is None:
        return None
    broken = _dangles(last) or last.width > 0.8 * style.width or parts.is_bare_part(last)
    unfinished = parts.says_continued(stop) or (broken and not cues.ends_sentence(last.text))
    at_foot = stop is None or stop.size < 0.95 * style.size or begins_raised(stop)
    if not (unfinished or at_foot or (stop is not None and gap(last, stop) > 3)):
        return None
    around = front.page(last.page)
    here = [line for line in flow.lines if line.page == last.page]
    level = around.between(min(line.top for line in here) - 4 * style.size, last.top + 2)
    edge = max(line.right for line in here) - 2
    places = [[line for line in level if line.left > edge]]
    if last.page < len(front.pages) and (unfinished or last.bottom > 0.55 * around.page.height):
        places.append([line for line in front.pages[last.page].lines[:_OVERLEAF] if line.upright])
    for lines in places:
        for line in lines:
            if line.role is Role.FURNITURE or parts.says_continued(line):
                continue
            if parts.begins_body(line) or parts.is_keywords(line):
                if not unfinished and line.size >= style.size:
                    return None
                break
            if (
                parts.is_part(line)
                and 0.9 * style.size < line.size < 1.25 * style.size
                and parts.can_follow(line, flow.lines)
            ):
                return line
            if around.same_size(line, style) and style.font in (
                line.font,
                *(span.font for span in line.spans),
            ):
                fits = 0.85 < line.width / max(style.width, 1) < 1.15 or cues.ends_sentence(line.text)
                fits = fits or (unfinished and line.page > last.page and line.width > 0.4 * style.width)
                if fits and not parts.is_matter(line) and (unfinished or (at_foot and _closes(front, line))):
                    return line
                if fits or parts.is_matter(line):
                    break
    return None


def _closes(front: Front, first: Line) -> bool:
    """Whether text of this size runs straight into a conclusion, the keywords or the introduction."""
    around = front.page(first.page)
    for line in around.between(first.top, first.top + 40 * first.size):
        if not overlaps(line, first):
            continue
        if parts.is_keywords(line) or cues.after_label(cues.OPENING, line.text) == "":
            return True
        if parts.is_conclusion(line) and not parts.is_bare_part(line):
            return True
        if not around.same_size(line, first) and not parts.is_bare_part(line):
            break
    return False
