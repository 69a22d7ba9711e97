"""Reads the image of a page with Tesseract."""

import os
import re
import subprocess
from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from papersd.handlers.convert.page import Run, Sheet
from papersd.handlers.convert.sources.skew import straightened
from papersd.library.errors import Refusal

Pixels = NDArray[np.uint8]

DPI = 300  # what Tesseract's models were trained near
_SECONDS = 300  # for one page
_SURE = 60  # mean confidence, of 100, below which the page may be lying on its side
_NOISE = 30  # a line of lower confidence is part of a picture
_BOLD = 1.22  # stroke width against that of the page's usual line
_EM = 1.08  # of the height from descender to ascender, in common text faces
_LINE_KINDS = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")


class _Line(NamedTuple):
    words: list[tuple[str, float, float]]  # text, left, right
    box: list[float]
    baseline: float
    size: float
    confidence: float


def recognise(grey: Pixels, points_per_pixel: float, languages: str) -> Sheet:
    grey, dpi = straightened(grey), round(72 / points_per_pixel)
    lines, sideways = _read(grey, dpi, languages)
    if (sideways or _confidence(lines) < _SURE) and (turns := _orientation(grey, dpi)):
        turned = np.rot90(grey, -turns)
        again, _ = _read(turned, dpi, languages)
        if _confidence(again) > _confidence(lines) or sideways:
            grey, lines = turned, again
    lines = [line for line in lines if line.confidence >= _NOISE]
    strokes = [_stroke(grey, line) for line in lines]
    usual = median(strokes) if strokes else 0
    scale = points_per_pixel
    runs = [
        Run(
            " " + text,
            left * scale,
            right * scale,
            line.baseline * scale,
            round(line.size * scale * _EM, 1),
            "",
            stroke > _BOLD * usual,
        )
        for line, stroke in zip(lines, strokes, strict=True)
        for text, left, right in _closed_up(line)
    ]
    return Sheet(grey.shape[1] * scale, grey.shape[0] * scale, runs, recognised=True)


def _run(grey: Pixels, *options: str) -> subprocess.CompletedProcess[bytes]:
    image = b"P5 %d %d 255\n" % grey.shape[::-1] + grey.tobytes()
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}  # the workers already use every core
    command = ["tesseract", "stdin", "stdout", *options]
    try:
        return subprocess.run(
            command, input=image, capture_output=True, timeout=_SECONDS, env=one_thread, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refusal(
            f"Tesseract could not read a page: {error}. Set ocr = false under [convert] to go without."
        ) from error


def _read(grey: Pixels, dpi: int, languages: str) -> tuple[list[_Line], bool]:
    """The upright lines, and whether more of them are not upright."""
    done = _run(grey, "--dpi", str(dpi), "-l", languages, "-c", "tessedit_create_hocr=1")
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").split())[-300:]
        raise Refusal(
            f"Tesseract failed: {cause} Check ocr_languages under [convert] against `tesseract --list-langs`."
        )
    lines: list[_Line] = []
    turned = 0
    for paragraph in ElementTree.fromstring(done.stdout).iterfind(".//*[@class='ocr_par']"):
        elements = [element for element in paragraph if element.get("class") in _LINE_KINDS]
        upright = [element for element in elements if not _is_turned(element)]
        turned += len(elements) - len(upright)
        own = [line for element in upright if (line := _line(element))]
        usual = median(line.size for line in own) if own else 0
        lines += [line._replace(size=usual) if abs(line.size - usual) < 0.2 * usual else line for line in own]
    return lines, turned > len(lines)


def _is_turned(line: ElementTree.Element) -> bool:
    """Tesseract reads a line that runs down the page without saying so."""
    facts = _facts(line)
    left, top, right, bottom = facts["bbox"]
    return "textangle" in facts or (len(line) > 1 and bottom - top > right - left)


def _line(element: ElementTree.Element) -> _Line | None:
    facts = _facts(element)
    words = [(text, _facts(word)) for word in element if (text := "".join(word.itertext()).strip())]
    if not words:
        return None
    left, top, right, bottom = box = facts["bbox"]
    slope, offset = facts.get("baseline", (0, 0))
    return _Line(
        [(text, word["bbox"][0], word["bbox"][2]) for text, word in words],
        box,
        bottom + offset + slope * (right - left) / 2,
        max(facts.get("x_size", [bottom - top])[0], 1),
        mean(word["x_wconf"][0] for _, word in words),
    )


def _facts(element: ElementTree.Element) -> dict[str, list[float]]:
    """hOCR keeps them in the title: "bbox 1 2 3 4; x_size 30"."""
    found = re.findall(r"(\w+) ([-\d. e]+)(?:;|$)", element.get("title", ""))
    return {name: [float(value) for value in values.split()] for name, values in found}


def _closed_up(line: _Line) -> Iterator[tuple[str, float, float]]:
    """Words with the spaces of a justified line taken out of their gaps, since ink is narrower than type."""
    for index, (text, left, right) in enumerate(line.words):
        gap = line.words[index + 1][1] - right if index + 1 < len(line.words) else 0
        yield text, left, right + (gap - 0.3 * line.size if 0.3 * line.size < gap < 1.5 * line.size else 0)


def _confidence(lines: list[_Line]) -> float:
    return mean(line.confidence for line in lines) if lines else 0


def _orientation(grey: Pixels, dpi: int) -> int:
    """Quarter turns clockwise that set the page upright; 0 where Tesseract cannot tell."""
    found = re.search(rb"Rotate: (\d+)", _run(grey, "--dpi", str(dpi), "--psm", "0").stdout)
    return int(found[1]) // 90 if found else 0


def _stroke(grey: Pixels, line: _Line) -> float:
    """The mean width of the line's strokes: its ink over half its outline."""
    left, top, right, bottom = map(int, line.box)
    ink = grey[top:bottom, left:right] < 140
    outline = np.count_nonzero(ink[:, 1:] != ink[:, :-1]) + np.count_nonzero(ink[1:] != ink[:-1])
    return float(2 * int(np.count_nonzero(ink)) / max(int(outline), 1))
