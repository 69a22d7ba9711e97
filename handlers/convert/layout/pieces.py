"""Finds the runs that stand together on one baseline. A piece never crosses a gutter."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from papersd.handlers.convert.page import WIDE_GAP, Run

# Distances are in ems.
_LOOSE_GAP = 3.0  # the widest space in a badly justified line, or after a label
SCRIPT_SHIFT = 0.62  # how far a superscript or subscript leaves the baseline
_BACKTRACK = 2.5  # a subscript is drawn back under its superscript
_COLUMN = 15  # two pieces this wide are two columns, even where one juts into the other
_GUTTER_ROWS = 3  # gaps that end at the same place in this many lines are a gutter
_FORMULA_PIECES = 8  # of one fraction or sum inside a line

_LABEL = re.compile(
    r"\s*(?:[\[(]?(?:\d{1,3}|[A-Za-z]|[IVXivx]{1,5})(?:\.\d{1,2})*[\]).]?|\[\S{2,12}\]|\W)(?: ?\|)?"
)


class Piece:
    """A line in the making."""

    __slots__ = ("baseline", "left", "right", "runs", "size")

    def __init__(self, run: Run) -> None:
        self.runs = [run]
        self.left, self.right, self.baseline, self.size = run.left, run.right, run.baseline, run.size

    def take(self, other: "Piece") -> None:
        self.runs += other.runs
        other.runs = []
        self.right = max(self.right, other.right)
        if other.size > self.size:
            self.baseline, self.size = other.baseline, other.size


def pieces_of(runs: list[Run]) -> list[Piece]:
    pieces: list[Piece] = []
    piece = None
    for run in runs:
        _, left, right, baseline, size = run[:5]
        if piece is not None:
            em = size if size > piece.size else piece.size
            gap = left - piece.right
            if -_BACKTRACK * em < gap < WIDE_GAP * em and left >= piece.left - 0.5 * em:
                if piece.size > 1.9 * size and _is_drop_cap(piece, run):
                    run = run._replace(text=piece.runs[0].text + run.text.lstrip(), left=piece.left)
                    piece = pieces[-1] = Piece(run)
                    continue
                if abs(baseline - piece.baseline) < SCRIPT_SHIFT * em:
                    piece.runs.append(run)
                    if right > piece.right:
                        piece.right = right
                    if size > piece.size or (size == piece.size and right - left > left - piece.left):
                        piece.baseline, piece.size = baseline, size
                    continue
            if (
                left > pieces[-1].left - em
                and abs(baseline - piece.baseline) < 2 * em
                and (host := _resumed(pieces, run))
            ):
                piece = host
                piece.runs.append(run)
                piece.right = max(piece.right, right)
                continue
        piece = Piece(run)
        pieces.append(piece)
    return pieces


def _resumed(pieces: list[Piece], run: Run) -> Piece | None:
    """The line that a run goes on with after a fraction or a sum, which then becomes part of it."""
    right = pieces[-1].right
    for index in range(len(pieces) - 2, max(len(pieces) - _FORMULA_PIECES, 0) - 1, -1):
        host, part = pieces[index], pieces[index + 1]
        if abs(part.baseline - run.baseline) > 1.6 * run.size or part.right - part.left > 14 * run.size:
            return None
        right = max(right, part.right)
        if abs(host.baseline - run.baseline) < 0.1 * run.size and host.size == run.size:
            parts = pieces[index + 1 :]
            start = min(part.left for part in parts) - host.right
            if not (
                -run.size < start < WIDE_GAP * run.size and -run.size < run.left - right < WIDE_GAP * run.size
            ):
                return None
            for part in parts:
                host.runs += [part.runs[0]._replace(text=" " + part.runs[0].text.lstrip()), *part.runs[1:]]
            host.right = max(host.right, right)
            del pieces[index + 1 :]
            return host
    return None


def _is_drop_cap(piece: Piece, run: Run) -> bool:
    letter = piece.runs[0].text.strip()
    lowered = 0.5 * run.size < piece.baseline - run.baseline < piece.size
    return len(piece.runs) == 1 and len(letter) == 1 and letter.isupper() and lowered and len(run.text) > 1


def join_touching(pieces: list[Piece]) -> list[Piece]:
    """Some programs draw the italic words or the superscripts of a page after the rest."""
    by_height = sorted(pieces, key=lambda piece: piece.baseline)
    heights = [piece.baseline for piece in by_height]
    for piece in sorted(pieces, key=lambda piece: piece.left):
        if not piece.runs:
            continue
        reach = 0.5 * piece.size
        low, high = (
            bisect_left(heights, piece.baseline - reach),
            bisect_right(heights, piece.baseline + reach),
        )
        if high - low == 1:
            continue
        row = [other for other in by_height[low:high] if other.left > piece.left and other.runs]
        for other in sorted(row, key=lambda other: other.left):
            gap = other.left - piece.right
            if gap > 0.45 * min(piece.size, other.size):
                break
            overfull = min(piece.right - piece.left, other.right - other.left) > _COLUMN * piece.size
            if gap > -0.3 * piece.size and other.size < 2 * piece.size and not overfull:
                piece.take(other)
    return [piece for piece in pieces if piece.runs]


def bridge_gaps(pieces: list[Piece]) -> list[Piece]:
    """Joins neighbours across a wide gap, unless the same gap runs through other lines."""
    pairs = [
        (a, b)
        for a, b in pairwise(pieces)
        if abs(a.baseline - b.baseline) < 0.5 * b.size and -b.size < b.left - a.right < _LOOSE_GAP * b.size
    ]
    if not pairs:
        return pieces
    starts = sorted((piece.left, piece.baseline) for piece in pieces)
    bridged = []
    for a, b in pairs:
        aligned = starts[bisect_left(starts, (b.left - 1, 0)) : bisect_left(starts, (b.left + 1, 0))]
        in_column = sum(abs(baseline - b.baseline) < 6 * b.size for _, baseline in aligned) >= _GUTTER_ROWS
        if (a.right - a.left < 5 * a.size and _is_label(a, b)) or not (in_column or _is_gutter(a, b, starts)):
            bridged.append((a, b))
    for a, b in reversed(bridged):
        a.take(b)
    return [piece for piece in pieces if piece.runs]


def _is_label(piece: Piece, following: Piece) -> bool:
    words = following.right - following.left > 3 * following.size or following.runs[0].text.strip().isalpha()
    return words and bool(_LABEL.fullmatch("".join(run.text for run in piece.runs)))


def _is_gutter(a: Piece, b: Piece, starts: list[tuple[float, float]]) -> bool:
    """Whether lines nearby start inside the gap, as they do beside an indented line of the next column."""
    inside = starts[bisect_left(starts, (a.right + 0.5 * b.size, 0)) : bisect_left(starts, (b.left + 1, 0))]
    return sum(abs(baseline - b.baseline) < 4 * b.size for _, baseline in inside) > _GUTTER_ROWS
