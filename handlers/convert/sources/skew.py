"""Straightens the image of a page that lay askew on the scanner."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_ANGLES = np.arange(-10, 10.01, 0.2)  # degrees
_HARMLESS = 0.3  # degrees; turning blurs the letters more than this much skew hinders
_SAMPLE = 60_000  # pixels of ink that are enough to show the lines
_BAND = 3  # pixels; a fraction of a line's height


def straightened(grey: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Turned to where its ink lies most sharply in rows, or in columns if the page is on its side."""
    rows, columns = np.nonzero(grey < min(0.7 * np.median(grey[::8, ::8]), 140))
    if not rows.size:
        return grey
    sample = np.random.default_rng(0).integers(rows.size, size=_SAMPLE)
    y, x = rows[sample], columns[sample]

    def sharpness(degrees: float) -> int:
        slope = np.tan(np.radians(degrees))
        return max(_contrast(y - slope * x), _contrast(x + slope * y))

    angle = float(max(_ANGLES, key=sharpness))
    if abs(angle) < _HARMLESS:
        return grey
    return np.asarray(Image.fromarray(grey).rotate(angle, Image.Resampling.BICUBIC, fillcolor=255))


def _contrast(places: NDArray[np.float64]) -> int:
    ink = np.bincount(((places - places.min()) / _BAND).astype(np.int64))
    return int((np.diff(ink) ** 2).sum())
