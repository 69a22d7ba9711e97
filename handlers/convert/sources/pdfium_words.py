"""The words of a page from pdfium, as arrays. Only the first and last character of each is measured."""

import ctypes
import unicodedata
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from papersd.handlers.convert.letters import ACCENTS, has_right_to_left
from papersd.handlers.convert.sources import pdfium_calls as calls
from papersd.handlers.convert.sources.fonts import Font, describe_font

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

SPACE, DROPPED = 0x20, 0xFFFF
_IS_SPACE = np.zeros(0x10000, bool)
_IS_SPACE[[0x09, 0x20, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]] = True
_IS_ACCENT = np.zeros(0x10000, bool)
_IS_ACCENT[[ord(accent) for accent in ACCENTS]] = True
_ACCENT_SEARCH = (1, -1, 2, -2, 3, *range(-3, -80, -1))  # pdfium may put an accent after the rest of its line
_WHITE = 235  # of 255: paler ink cannot be read on white paper
_FAINT = 12  # opacity, of 255


@dataclass(frozen=True, slots=True)
class Words:
    """Pieces of text with no space and no change of text object inside. Places are in PDF user space."""

    codes: NDArray[np.uint32]  # the page's characters
    first: Integers  # by word: indexes into `codes`
    last: Integers
    objects: Integers  # addresses of the text objects
    boxes: Floats  # left, top, right, bottom
    matrices: Floats
    sizes: Floats
    font_ids: Integers
    pale: Flags  # white, so it shows only on something dark
    invisible: Flags  # not painted at all
    fonts: list[Font]
    by_letter: bool  # each character, spaces too, is a word, to be put in order by its place
    source: pdfium.PdfTextPage

    def guessed(self, indexes: Integers) -> Flags:
        """Which of these characters pdfium put in, as it does a space where it sees a gap."""
        return np.equal(
            calls.integers("FPDFText_IsGenerated", calls.handle(self.source), indexes.tolist()), 1
        )


def read_words(text: pdfium.PdfTextPage) -> Words | None:
    codes = _codes(text)
    _place_accents(text, codes)
    by_letter = has_right_to_left(decode(codes[codes > 0x58F]))
    first, last, objects = _letters(text, codes) if by_letter else _split(text, codes)
    if not len(first):
        return None
    longer = np.flatnonzero(last > first)
    ends = np.concatenate((first, last[longer])).tolist()
    edges = calls.records("FPDFText_GetLooseCharBox", calls.handle(text), ends, count=len(ends))[:, :4]
    start, end = edges[: len(first)], edges[: len(first)].copy()
    end[longer] = edges[len(first) :]
    boxes = np.maximum(start, end)
    boxes[:, ::3] = np.minimum(start[:, ::3], end[:, ::3])

    # Style belongs to the text object, so it is asked once for each.
    new = np.concatenate(([True], objects[1:] != objects[:-1]))
    owner = np.cumsum(new) - 1
    at, handles = first[new].tolist(), calls.pointers(objects[new].tolist())
    matrices = calls.records("FPDFText_GetMatrix", calls.handle(text), at, count=len(at))
    a, b, c, d = matrices[:, :4].T
    scale = np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), 1e-9)
    nominal = calls.doubles("FPDFText_GetFontSize", calls.handle(text), at)
    matrices[nominal < 0, :4] *= -1
    sizes = (scale * np.abs(nominal)).astype(np.float32)
    colours = calls.records("FPDFText_GetFillColor", calls.handle(text), at, count=len(at), outputs=4)
    rgba = colours.view(np.uint32)
    modes = calls.integers("FPDFTextObj_GetTextRenderMode", handles)
    filled = modes != raw.FPDF_TEXTRENDERMODE_STROKE
    pale = (rgba[:, :3].min(axis=1) >= _WHITE) & filled
    invisible = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | ((rgba[:, 3] <= _FAINT) & filled)
    # Filling and stroking together is how a font without a bold face is made bold.
    thickened = modes == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    keys = calls.addresses("FPDFTextObj_GetFont", handles) * 2 + thickened
    distinct, samples, font_ids = np.unique(keys, return_index=True, return_inverse=True)
    fonts = [_font(text, at[sample], bool(key & 1)) for key, sample in zip(distinct, samples, strict=True)]
    same_font = np.array([fonts.index(font) for font in fonts])[font_ids]
    styles = (matrices[owner], sizes[owner], same_font[owner], pale[owner], invisible[owner])
    return Words(codes, first, last, objects, boxes, *styles, fonts, by_letter, text)


def _codes(text: pdfium.PdfTextPage) -> NDArray[np.uint32]:
    count = max(text.count_chars(), 0)
    units = np.zeros(2 * count + 1, np.uint16)
    written = raw.FPDFText_GetText(text, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)))
    if written == count + 1:
        codes = units[:count].astype(np.uint32)
    else:  # pdfium left out control characters, which may be ligatures, and so shifted the indexes
        codes = calls.integers("FPDFText_GetUnicode", calls.handle(text), range(count)).astype(np.uint32)
        codes[codes > 0x10FFFF] = DROPPED
    marks = np.flatnonzero((codes == 2) | (codes == 0xFFFE))
    codes[marks[calls.integers("FPDFText_IsHyphen", calls.handle(text), marks.tolist()) == 1]] = ord("-")
    codes[codes == 0xFFFE] = 0xFFFD  # a glyph that the font gives no character for
    breaks = np.flatnonzero((codes[:-1] == 13) & (codes[1:] == 10))
    codes[breaks] = codes[breaks + 1] = DROPPED  # pdfium breaks at every superscript, so places decide
    codes[_IS_SPACE.take(codes, mode="clip")] = SPACE
    return codes


def decode(codes: NDArray[np.uint32]) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def _letters(text: pdfium.PdfTextPage, codes: NDArray[np.uint32]) -> tuple[Integers, Integers, Integers]:
    indexes = np.flatnonzero(codes != DROPPED)
    indexes = indexes[calls.integers("FPDFText_IsGenerated", calls.handle(text), indexes.tolist()) != 1]
    objects = calls.addresses("FPDFText_GetTextObject", calls.handle(text), indexes.tolist())
    return indexes[objects != 0], indexes[objects != 0], objects[objects != 0]


def _split(text: pdfium.PdfTextPage, codes: NDArray[np.uint32]) -> tuple[Integers, Integers, Integers]:
    """The first and last index and the text object of each word."""
    ink = np.concatenate(([False], (codes != SPACE) & (codes != DROPPED), [False]))
    edges = np.flatnonzero(ink[1:] != ink[:-1])
    first, last = edges[::2], edges[1::2] - 1
    objects = np.zeros(len(codes), np.int64)

    def look_up(indexes: Integers) -> None:
        objects[indexes] = calls.addresses("FPDFText_GetTextObject", calls.handle(text), indexes.tolist())

    look_up(first)
    # An object's characters stay together, so a word is all in one if the next word starts in the same.
    objects[last] = objects[first]
    look_up(last[np.append(objects[first[1:]] != objects[first[:-1]], True)[: len(last)] & (last > first)])
    mixed = objects[first] != objects[last]
    if mixed.any():
        steps = np.zeros(len(codes) + 1, np.int8)
        steps[first[mixed] + 1], steps[last[mixed] + 1] = 1, -1
        inner = np.flatnonzero(np.cumsum(steps))
        look_up(inner)
        changes = inner[objects[inner] != objects[inner - 1]]
        first, last = np.sort(np.concatenate((first, changes))), np.sort(np.concatenate((last, changes - 1)))
    # pdfium misses some narrow spaces, mostly before a capital. Cut there, and the gap will be measured.
    capital = (codes[1:] >= ord("A")) & (codes[1:] <= ord("Z")) & ink[1:-2]
    suspect = (codes[:-1] >= ord("a")) | (codes[1:] == ord("M")) | (codes[1:] == ord("W"))
    cuts = np.flatnonzero(capital & suspect) + 1
    if (cuts := cuts[~np.isin(cuts, first)]).size:
        objects[cuts] = objects[first[np.searchsorted(first, cuts) - 1]]
        first, last = np.sort(np.concatenate((first, cuts))), np.sort(np.concatenate((last, cuts - 1)))
    real = objects[first] != 0
    return first[real], last[real], objects[first[real]]


def _place_accents(text: pdfium.PdfTextPage, codes: NDArray[np.uint32]) -> None:
    """TeX draws an accent as a character of its own. Each joins the letter that it stands over."""
    for index in np.flatnonzero(_IS_ACCENT.take(codes, mode="clip")).tolist():
        left, bottom, right, top = text.get_charbox(index)
        middle, mark = (left + right) / 2, ACCENTS[chr(codes[index])]
        if mark == chr(codes[index]) and index and chr(codes[index - 1]).isalpha():
            continue  # a combining mark that already follows a letter
        near = [index + step for step in _ACCENT_SEARCH if 0 <= index + step < len(codes)]
        boxes = calls.records("FPDFText_GetLooseCharBox", calls.handle(text), near, count=len(near))
        reach = (boxes[:, 1] - boxes[:, 3]) / 2
        under = (boxes[:, 0] < middle) & (middle < boxes[:, 2])
        under &= (boxes[:, 3] - reach / 4 < top) & (bottom < boxes[:, 1] + reach)
        for position in np.flatnonzero(under):
            letter = chr(codes[near[position]]).replace("ı", "i").replace("\x10", "i")
            joined = unicodedata.normalize("NFC", letter + mark)
            if letter.isalpha() and len(joined) == 1:
                codes[near[position]], codes[index] = ord(joined), DROPPED
                break


def _font(text: pdfium.PdfTextPage, index: int, thickened: bool) -> Font:
    name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
    raw.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    font = describe_font(name.value.decode("utf-8", "replace"), flags.value)
    return font._replace(bold=True) if thickened else font
