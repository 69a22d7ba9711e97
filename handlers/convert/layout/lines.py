"""Makes lines of runs: their text, their style, and which parts are superscripts."""

import math

from papersd.handlers.convert.layout.line_numbers import line_numbers
from papersd.handlers.convert.layout.pieces import Piece, bridge_gaps, join_touching, pieces_of
from papersd.handlers.convert.layout.right_to_left import by_place, in_reading_order
from papersd.handlers.convert.letters import UNSPACED, has_right_to_left, plain_letters
from papersd.handlers.convert.page import ASCENT, DESCENT, WORD_GAP, Line, Role, Run, Sheet, Span

# Distances are in ems.
_SPAN_GAP = 0.7  # a wider gap ends a span, since it may part two names or two cells


def build_lines(sheet: Sheet, page: int) -> list[Line]:
    """The lines of a page in the order in which they are drawn."""
    runs = sheet.runs
    right_to_left = has_right_to_left("".join([run.text for run in runs if not run.text.isascii()]))
    pieces = pieces_of(by_place(runs) if right_to_left else runs)
    numbers = line_numbers(pieces)
    counted = set(numbers)
    pieces = bridge_gaps(join_touching([piece for piece in pieces if piece not in counted]))
    lines = [_line(piece, page, right_to_left) for piece in pieces]
    for piece in numbers:
        lines.append(_line(piece, page, False))
        lines[-1].role = Role.FURNITURE
    for text, box in sheet.sideways:
        size = round(min(box.right - box.left, box.bottom - box.top), 1)
        span = Span(plain_letters(text), box.left, box.right, size, "")
        lines.append(Line(span.text, *box, size, spans=(span,), page=page, upright=False, role=Role.FIGURE))
    return [line for line in lines if line.text]


def _line(piece: Piece, page: int, right_to_left: bool) -> Line:
    runs = piece.runs
    if len(runs) == 1:
        main = runs[0]
        text = plain_letters(main.text).strip(" ")
        spans: tuple[Span, ...] = (Span(text, main.left, main.right, *main[4:]),)
    else:
        main = _main_run(runs)
        spans = (
            _spans(in_reading_order(runs, WORD_GAP), main, math.inf)
            if right_to_left
            else _spans(runs, main, WORD_GAP)
        )
        text = "".join([span.text for span in spans])
    top, bottom = main.baseline - ASCENT * main.size, main.baseline + DESCENT * main.size
    return Line(text, piece.left, top, piece.right, bottom, *main[4:], spans, page)


def _main_run(runs: list[Run]) -> Run:
    weights: dict[tuple[object, ...], int] = {}
    main = largest = runs[0]
    most = 0
    for run in runs:
        style = run[4:]
        weight = weights[style] = weights.get(style, 0) + len(run.text)
        if weight > most:
            most = weight
            if style != main[4:] or len(run.text) > len(main.text):
                main = run
        if run.size > largest.size:
            largest = run
    # Small capitals take the size of their initials, and a line with many marks that of its words.
    if main.size < largest.size < 1.7 * main.size:
        initials = (run for run in runs if run.size == largest.size and run.font == main.font)
        small_capitals = main.text.isupper() and any(run.text.isupper() for run in initials)
        if small_capitals or largest.baseline - main.baseline > 0.2 * largest.size:
            return largest
    return main


def _spans(runs: list[Run], main: Run, word_gap: float) -> tuple[Span, ...]:
    spans: list[Span] = []
    raised_from, small = main.baseline - 0.18 * main.size, 0.92 * main.size
    previous = None
    for run in runs:
        text, left, right, baseline, size, font, bold, italic = run
        text = plain_letters(text)
        if previous is None:
            text = text.lstrip(" ")
        elif text[:1] != " ":
            gap = left - previous.right
            if gap > word_gap * main.size and not (UNSPACED.match(text) and gap < 0.5 * size):
                text = " " + text
        if not text:
            continue
        raised = baseline < raised_from and size < small
        if (
            spans
            and (last := spans[-1])[3:] == (size, font, bold, italic, raised)
            and left - last.right < _SPAN_GAP * size
        ):
            spans[-1] = Span(last.text + text, min(last.left, left), max(last.right, right), *last[3:])
        else:
            spans.append(Span(text, left, right, size, font, bold, italic, raised))
        previous = run
    return tuple(spans)
