"""Headings that stand in the margin, beside the first line of their text."""

from itertools import groupby

from papersd.handlers.convert.layout.body import Body
from papersd.handlers.convert.layout.paragraphs import ends_sentence
from papersd.handlers.convert.page import Line, Role

_MAX_LINES = 4
_MIN_PROSE = 3  # lines that show where a page's text stands


def with_margin_headings_placed(lines: list[Line], body: Body) -> list[Line]:
    """Each goes before the line that it stands beside, whenever it was drawn."""
    return [line for _, own in groupby(lines, lambda line: line.page) for line in _placed(list(own), body)]


def _placed(lines: list[Line], body: Body) -> list[Line]:
    prose = [line for line in lines if line.role is Role.BODY and body.is_prose(line)]
    if len(prose) < _MIN_PROSE:
        return lines
    left, right = min(line.left for line in prose), max(line.right for line in prose)
    outside = [line for line in lines if line.role is Role.BODY and (line.right < left or line.left > right)]
    for _, block in groupby(outside, lambda line: line.block):
        heading = list(block)
        if len(heading) > _MAX_LINES or not all(_is_display(line, body) for line in heading):
            continue
        rest = [line for line in lines if line not in heading]
        level = (line for line in prose if abs(line.baseline - heading[0].baseline) < 0.6 * body.size)
        if (beside := next(level, None)) and _opens_paragraph(beside, rest):
            place = rest.index(beside)
            lines = rest[:place] + heading + rest[place:]
    return lines


def _is_display(line: Line, body: Body) -> bool:
    styled = line.bold or line.italic or line.text.isupper() or line.size > 1.05 * body.size
    return styled and line.width < 0.5 * body.width and any(map(str.isalnum, line.text))


def _opens_paragraph(line: Line, lines: list[Line]) -> bool:
    earlier = [other for other in lines[: lines.index(line)] if other.block == line.block]
    return not line.text[0].islower() and (not earlier or ends_sentence(earlier[-1].text))
