"""Which words a reader can see. Where only the drawn page can tell, just their part of it is drawn."""

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from papersd.handlers.convert.legibility import SCAN_COVER, WHOLE_PAGE
from papersd.handlers.convert.sources.pdfium_words import Flags, Floats, Words, decode

TINY = 2.0  # points; labels in shrunken figures go down to about this
_HIDDEN_LETTERS = 12  # fewer are a typesetter's leftovers: dropped, but not worth a flag
_PAPER = 225  # of 255: a paler background does not show white text
_BACKED = 0.55  # share of a white word's box that is dark, where it stands on something dark
_PROBE_SCALE, _PROBE_PIXELS = 2.0, 1200  # pixels a point, and at most along a side
_LAYER = 0.75  # share of a scanned page's text that is unpainted, if it is OCR's; the rest is a stamp


def is_text_layer(words: Words, image_cover: float) -> bool:
    """Whether the unpainted words are what OCR made of the image of a page."""
    if image_cover < SCAN_COVER:
        return False
    lengths = words.last - words.first + 1
    unpainted = words.invisible | words.pale if image_cover > WHOLE_PAGE else words.invisible
    # A title page has few words, of which a library's stamp can be many.
    painted = lengths[~unpainted].sum()
    enough = painted < (1 - _LAYER) * lengths.sum() or (
        image_cover > WHOLE_PAGE and painted < 250 and words.invisible.any()
    )
    return bool(enough)


def visible(page: pdfium.PdfPage, words: Words, on_page: Flags, sizes: Floats) -> Flags:
    shown: Flags = on_page & (sizes >= TINY) & ~words.invisible
    pale = np.flatnonzero(words.pale & shown)
    if pale.size:
        shown[pale] = [(patch < _PAPER).mean() > _BACKED for patch in _patches(page, words.boxes[pale])]
    return shown


def unseen_text(words: Words, shown: Flags) -> str:
    """What is left out, if it is enough to say something."""
    if shown.all():
        return ""
    characters = decode(words.codes)
    ends = zip(words.first[~shown].tolist(), words.last[~shown].tolist(), strict=True)
    text = " ".join([characters[first : last + 1] for first, last in ends])
    return text if sum(map(str.isalpha, text)) >= _HIDDEN_LETTERS else ""


def _patches(page: pdfium.PdfPage, boxes: Floats) -> list[NDArray[np.uint8]]:
    """The grey pixels of each box."""
    left, bottom, right, top = page.get_bbox()
    x0, x1 = max(float(boxes[:, 0].min()), left), min(float(boxes[:, 2].max()), right)
    y0, y1 = max(float(boxes[:, 3].min()), bottom), min(float(boxes[:, 1].max()), top)
    scale = min(_PROBE_SCALE, _PROBE_PIXELS / max(x1 - x0, y1 - y0, 1))
    width, height = int((x1 - x0) * scale) + 1, int((y1 - y0) * scale) + 1
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_Gray)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    placement = (left - x0, y1 - top, right - left, top - bottom)
    rotation = page.get_rotation()
    page.set_rotation(0)  # in memory only
    raw.FPDF_RenderPageBitmap(bitmap, page, *(round(length * scale) for length in placement), 0, 0)
    page.set_rotation(rotation)
    pixels = bitmap.to_numpy().reshape(height, width)
    columns = ((boxes[:, ::2] - x0) * scale).clip(0, width - 1).astype(int).tolist()
    rows = ((y1 - boxes[:, 1::2]) * scale).clip(0, height - 1).astype(int).tolist()
    return [
        pixels[min(row) : max(row) + 1, min(column) : max(column) + 1]
        for column, row in zip(columns, rows, strict=True)
    ]
