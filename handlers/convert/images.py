"""Page images."""

import math
import struct
import zlib
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from papersd.handlers.convert.page import magnification
from papersd.handlers.convert.sources.pdfium_file import open_pdf
from papersd.handlers.settings.convert import ConvertSettings
from papersd.library.folder import image_name

Pixels = NDArray[np.uint8]

_MAX_SIDE = 20_000  # pixels; viewers fail on longer sides
_COLOURFUL = 24  # of 255 between channels: more than the tint of black ink or of a scan


def write_images(pdf: Path, into: Path, settings: ConvertSettings, pages: range) -> None:
    with open_pdf(pdf, settings.max_pages) as document:
        for index in range(pages.start, min(pages.stop, len(document)), pages.step):
            try:
                page = document[index]
            except pdfium.PdfiumError:
                continue  # a damaged page has no image, and the rest are still wanted
            pixels = draw(page, settings.dpi, settings.max_pixels)
            page.close()
            (into / image_name(index + 1)).write_bytes(encode(pixels))


def draw(page: pdfium.PdfPage, dpi: float, max_pixels: int) -> Pixels:
    """Rows of RGB pixels, at a lower resolution where the page is too large for `dpi`."""
    width, height = page.get_size()
    if min(width, height) < 1:  # a crop box outside the page leaves nothing
        return np.full((1, 1, 3), 255, np.uint8)
    dpi *= magnification(width, height)
    scale = min(dpi / 72, _MAX_SIDE / max(width, height), math.sqrt(max_pixels / (width * height)))
    if math.ceil(width * scale) * math.ceil(height * scale) > max_pixels:  # each side is rounded up
        scale = min(max(math.floor(side * scale), 1) / side for side in (width, height)) * (1 - 1e-9)
    bitmap = page.render(scale=scale, rev_byteorder=True, may_draw_forms=False)
    pixels: Pixels = bitmap.to_numpy()[:, :, :3]
    return pixels


def _has_colour(pixels: Pixels) -> bool:
    red, green, blue = (pixels[::2, ::2, channel].astype(np.int16) for channel in range(3))
    return bool(max(np.abs(red - green).max(), np.abs(blue - green).max()) > _COLOURFUL)


def encode(pixels: Pixels) -> bytes:
    """A PNG, grey where the page has no colour.

    Pillow tries five filters on each row, which is most of its time and no help to a page of text.
    """
    if not _has_colour(pixels):
        pixels = pixels[:, :, 1]
    height, width = pixels.shape[:2]
    rows = np.zeros((height, 1 + pixels[0].size), np.uint8)
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 0 if pixels.ndim == 2 else 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, 1), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
