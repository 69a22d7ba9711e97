"""One page from pdfium: upright, cropped, without the text that a reader cannot see."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from papersd.handlers.convert.page import WIDE_GAP, WORD_GAP, Box, Run, Sheet, magnification
from papersd.handlers.convert.sources import pdfium_calls as calls
from papersd.handlers.convert.sources.pdfium_clips import clipped
from papersd.handlers.convert.sources.pdfium_ink import is_text_layer, unseen_text, visible
from papersd.handlers.convert.sources.pdfium_words import (
    DROPPED,
    SPACE,
    Flags,
    Floats,
    Integers,
    Words,
    decode,
    read_words,
)

_TOUCHING = 0.03  # ems; a space between letters this close is not a real one
_TRACKING = 0.14  # ems; the most air between the capitals of one word that is not taken for a space
_IS_CAPITAL = np.array([chr(code).isupper() for code in range(128)])
_SPACED_LETTERS = 5  # fewer single letters in a row may be variables or column heads
_MAX_SKEW = 0.1  # tangent; a scan's text layer leans a little
_MAX_DRAWINGS = 400  # a plot can have a million
_NAMELESS_TEXTS = 20  # text objects without a word; fewer are the spaces of a blank page


def read_sheet(page: pdfium.PdfPage) -> Sheet:
    """Sets the page's rotation, in memory, to that of its text: pdfium misplaces words that lie otherwise."""
    with np.errstate(all="ignore"):  # a damaged page can hold any number
        with closing(page.get_textpage()) as text:
            words = read_words(text)
            rotation = 90 * _main_turn(words) if words else page.get_rotation()
            if rotation == page.get_rotation():
                return _sheet(page, words)
        page.set_rotation(rotation)
        with closing(page.get_textpage()) as text:
            return _sheet(page, read_words(text))


def _angles(words: Words) -> Floats:
    """In quarter turns."""
    angles: Floats = np.nan_to_num(np.arctan2(words.matrices[:, 1], words.matrices[:, 0])) / (np.pi / 2)
    return angles


def _main_turn(words: Words) -> int:
    turns = np.rint(_angles(words)).astype(np.int64) % 4
    return int(np.bincount(turns, words.last - words.first + 1).argmax())


class _Frame:
    """Turns PDF user space into the page as its text stands, with y downwards."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.turns = page.get_rotation() // 90
        self.left, self.bottom, self.right, self.top = page.get_bbox()
        width, height = self.right - self.left, self.top - self.bottom
        self.zoom = magnification(width, height)
        sides = (width * self.zoom, height * self.zoom)
        self.width, self.height = sides[::-1] if self.turns % 2 else sides

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        if self.turns % 2:
            x, y = (y - self.bottom, x - self.left) if self.turns == 1 else (self.top - y, self.right - x)
        else:
            x, y = (self.right - x, y - self.bottom) if self.turns else (x - self.left, self.top - y)
        return x * self.zoom, y * self.zoom

    def boxes(self, corners: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        (x0, y0), (x1, y1) = (
            self.points(corners[:, 0], corners[:, 1]),
            self.points(corners[:, 2], corners[:, 3]),
        )
        return np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)


def _sheet(page: pdfium.PdfPage, words: Words | None) -> Sheet:
    others, kinds, nested = _others(page, words)
    frame = _Frame(page)
    drawings, cover = _drawings(others, kinds, frame)
    if words is None:
        texts = raw.FPDFPage_CountObjects(page) - len(others)
        wordless = len(others) > _MAX_DRAWINGS or texts > _NAMELESS_TEXTS
        return Sheet(frame.width, frame.height, [], drawings=drawings, cover=cover, wordless=wordless)
    upright = np.abs((_angles(words) - frame.turns + 2) % 4 - 2) * (np.pi / 2) < _MAX_SKEW
    left, top, right, bottom = frame.boxes(words.boxes)
    sizes = _true_sizes(words, words.sizes * frame.zoom, bottom - top, upright)

    shown = (right > 0) & (left < frame.width) & (bottom > 0) & (top < frame.height)
    shown &= np.isfinite(left + top + right + bottom + sizes + words.matrices[:, 4] + words.matrices[:, 5])
    if nested:
        shown &= ~clipped(others[kinds == raw.FPDF_PAGEOBJ_FORM], words)
    text_layer = is_text_layer(words, cover)
    shown = shown & (sizes > 0) if text_layer else visible(page, words, shown, sizes)

    baselines = frame.points(words.matrices[:, 4], words.matrices[:, 5])[1]
    middles = (top + bottom) / 2  # large brackets and sums hang from a baseline above the line
    baselines = np.where(middles > baselines + 0.2 * sizes, middles + 0.25 * sizes, baselines)
    kept = np.flatnonzero(shown & upright)
    runs = _runs(words, kept, left[kept], right[kept], baselines[kept], sizes[kept]) if kept.size else []
    sideways = _sideways(words, np.flatnonzero(shown & ~upright), (left, top, right, bottom), sizes)
    unseen = unseen_text(words, shown)
    return Sheet(frame.width, frame.height, runs, sideways, drawings, unseen, cover, recognised=text_layer)


def _true_sizes(words: Words, sizes: Floats, heights: Floats, upright: Flags) -> Floats:
    """A Type 3 font has a scale of its own, so its stated size can be anything. Its letters are measured."""
    for number, font in enumerate(words.fonts):
        if not font.name and (own := (words.font_ids == number) & upright & (sizes > 0)).any():
            ratio = np.percentile(heights[own] / sizes[own], 75)
            if not 0.5 < ratio < 2:
                sizes = np.where(words.font_ids == number, sizes * np.float32(ratio * 1.2), sizes)
    return sizes


def _runs(
    words: Words, kept: Integers, left: Floats, right: Floats, baselines: Floats, sizes: Floats
) -> list[Run]:
    codes, first, last, font_ids = words.codes, words.first[kept], words.last[kept], words.font_ids[kept]
    gaps = (left[1:] - right[:-1]) / sizes[1:]
    spaces = np.cumsum(codes == SPACE)
    spaced = spaces[first[1:]] > spaces[last[:-1]]
    alike = (font_ids[1:] == font_ids[:-1]) & (np.abs(sizes[1:] - sizes[:-1]) < 0.05)
    alike &= (np.abs(baselines[1:] - baselines[:-1]) < 0.1 * sizes[1:]) & (kept[1:] == kept[:-1] + 1)
    # Some programs put a space inside a ligature, and pdfium puts one beside a loose accent.
    ending, before = codes[last[:-1]], codes[last[:-1] - 1]
    slanted = np.array([font.italic for font in words.fonts])[font_ids[:-1]]  # its f leans over a real space
    ligature = (before == ord("f")) & (
        (ending == ord("i")) | (ending == ord("l")) | ((ending == ord("f")) & ~slanted)
    )
    ligature |= (ending >= 0xFB00) & (ending <= 0xFB04) | ((before == ord("T")) & (ending == ord("h")))
    dropped = np.cumsum(codes == DROPPED)
    accent = dropped[first[1:]] > dropped[last[:-1]]
    false_space = (
        spaced
        & (gaps > -0.15)
        & (gaps < _TOUCHING)
        & (ligature | (accent & ~(slanted & (ending == ord("f")))))
    )
    # pdfium also takes the air between widely set capitals for spaces.
    capitals = _IS_CAPITAL.take(ending, mode="clip") & _IS_CAPITAL.take(codes[first[1:]], mode="clip")
    airy = np.flatnonzero(spaced & capitals & alike & ~slanted & (gaps > _TOUCHING) & (gaps < _TRACKING))
    if airy.size:
        false_space[airy] |= words.guessed(last[airy] + 1)
    for start, end in _letter_spaced(
        codes, first, last, alike & (gaps > 0.05) & (gaps < WIDE_GAP) & ~slanted
    ):
        tight = np.flatnonzero(gaps[start:end] < np.median(gaps[start:end]) + WORD_GAP) + start
        false_space[tight] = True
    spaced &= ~false_space
    joined = alike & ~false_space & (gaps > -0.5) & (gaps < np.where(spaced, WIDE_GAP, WORD_GAP))
    text = decode(codes)
    if words.by_letter:
        joined[:] = spaced[:] = false_space[:] = False
    starts = np.concatenate(([0], np.flatnonzero(~joined) + 1))
    ends = np.concatenate((starts[1:] - 1, [len(kept) - 1]))
    # A false space is closed up, so that its gap does not bring it back.
    reach = np.append(np.where(false_space, left[1:], right[:-1]), right[-1])
    columns = (
        np.concatenate(([False], spaced))[starts], first[starts], last[ends] + 1, left[starts], reach[ends],
        baselines[starts], sizes[starts].astype(float).round(1), font_ids[starts],
    )  # fmt: skip
    fonts = words.fonts
    return [
        Run(" " * space + text[start:end], x0, x1, y, size, *fonts[font])
        for space, start, end, x0, x1, y, size, font in zip(
            *(column.tolist() for column in columns), strict=True
        )
    ]


def _letter_spaced(
    codes: NDArray[np.uint32], first: Integers, last: Integers, close: Flags
) -> Iterator[tuple[int, int]]:
    """Stretches of gaps between single letters, as in a heading that is set S P A C E D."""
    single = (first == last) & (codes[first] >= ord("A")) & (codes[first] < 0x250)
    linked = np.concatenate(([False], single[1:] & single[:-1] & close, [False]))
    edges = np.flatnonzero(linked[1:] != linked[:-1]).tolist()
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        letters = decode(codes[first[start : end + 1]])
        if (
            len(letters) >= _SPACED_LETTERS
            and set(letters.lower()) & set("aeiou")
            and letters.lower() != "".join(sorted(letters.lower()))
        ):
            yield start, end


def _sideways(
    words: Words, kept: Integers, edges: tuple[Floats, ...], sizes: Floats
) -> tuple[tuple[str, Box], ...]:
    if not kept.size:
        return ()
    left, top, right, bottom = (edge[kept] for edge in edges)
    apart = np.maximum(
        np.maximum(left[1:] - right[:-1], left[:-1] - right[1:]),
        np.maximum(top[1:] - bottom[:-1], top[:-1] - bottom[1:]),
    )
    breaks = np.flatnonzero((apart > 1.5 * sizes[kept[1:]]) | (kept[1:] != kept[:-1] + 1)) + 1
    starts = np.concatenate(([0], breaks))
    firsts, lasts = words.first[kept[starts]], words.last[kept[np.concatenate((breaks - 1, [-1]))]]
    boxes = [np.minimum.reduceat(edge, starts) for edge in (left, top)]
    boxes += [np.maximum.reduceat(edge, starts) for edge in (right, bottom)]
    text = decode(words.codes)
    return tuple(
        (text[first : last + 1].replace(chr(DROPPED), ""), Box(*box))
        for first, last, box in zip(firsts, lasts, np.column_stack(boxes).tolist(), strict=True)
    )


def _others(page: pdfium.PdfPage, words: Words | None) -> tuple[Integers, Integers, bool]:
    """The page's objects that are not text, their kinds, and whether some words are inside a form."""
    count = max(raw.FPDFPage_CountObjects(page), 0)
    objects = calls.addresses("FPDFPage_GetObject", calls.handle(page), range(count)).tolist()
    texts = set(words.objects.tolist()) if words else set()
    others = [address for address in objects if address not in texts]
    kinds = calls.integers("FPDFPageObj_GetType", calls.pointers(others))
    drawn = kinds != raw.FPDF_PAGEOBJ_TEXT
    return np.array(others, np.int64)[drawn], kinds[drawn], len(objects) - len(others) < len(texts)


def _drawings(objects: Integers, kinds: Integers, frame: _Frame) -> tuple[tuple[Box, ...], float]:
    """Their boxes, and the share of the page that pictures cover."""
    if not objects.size:
        return (), 0
    pictures = kinds != raw.FPDF_PAGEOBJ_PATH
    drawn = np.flatnonzero(pictures | (np.arange(len(kinds)) % (len(kinds) // (4 * _MAX_DRAWINGS) + 1) == 0))
    corners = calls.records(
        "FPDFPageObj_GetBounds", calls.pointers(objects[drawn].tolist()), count=len(drawn), outputs=4
    )
    boxes = np.nan_to_num(np.column_stack(frame.boxes(corners)))
    widths, heights = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    cover = float((widths * heights)[pictures[drawn]].sum()) / max(frame.width * frame.height, 1)
    largest = np.argsort(-(widths + heights), kind="stable")[:_MAX_DRAWINGS]
    return tuple(map(Box._make, boxes[largest].tolist())), cover
