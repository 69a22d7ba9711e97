"""pdfplumber: a second reader for pages that pdfium reads badly, and the grid of a ruled table."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import pdfplumber

from papersd.handlers.convert.page import DESCENT, Box, Page, Run, Sheet
from papersd.handlers.convert.sources.fonts import describe_font
from papersd.handlers.convert.sources.pdfium_ink import TINY

_UNNAMED_GLYPH = re.compile(r"\(cid:\d+\)")
_WORD_GAP = 0.1  # ems; narrower than any that pdfium takes for a space

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it warns of every oddity on standard error


class Plumber:
    """pdfminer raises errors of any kind on a damaged file. Each means only that it has nothing to add."""

    def __init__(self, pages: list[Any]) -> None:
        self._pages = pages

    def _upright(self, read: Page) -> Any:
        page = self._pages[read.number - 1]
        page.page_obj.rotate = page.page_obj.attrs["Rotate"] = read.rotation
        return pdfplumber.page.Page(page.pdf, page.page_obj, read.number)

    def read_sheet(self, read: Page) -> Sheet | None:
        try:
            page = self._upright(read)
            words = page.extract_words(
                x_tolerance_ratio=_WORD_GAP,
                use_text_flow=True,
                extra_attrs=["fontname", "size", "non_stroking_color"],
            )
            left, top, right, bottom = page.cropbox
            page.close()
        except Exception:
            return None
        shown = [word for word in words if _is_shown(word, Box(left, top, right, bottom))]
        upright = [word for word in shown if word["upright"]]
        runs = [_run(word, before, left, top) for before, word in pairwise([*upright[:1], *upright])]
        kept = set(map(id, shown))
        unseen = [word["text"] for word in words if id(word) not in kept]
        return Sheet(right - left, bottom - top, runs, unseen=" ".join(unseen) if len(unseen) > 2 else "")

    def cells_and_words(self, read: Page, *, ruled: bool) -> tuple[list[Box], list[Box]]:
        """The boxes that rules enclose and those of the words; none where it sees the page otherwise."""
        try:
            page = self._upright(read)
            left, top, right, bottom = page.cropbox
            if abs(right - left - read.width) + abs(bottom - top - read.height) > 2:
                return [], []
            cells = [cell for table in page.find_tables() for cell in table.cells] if ruled else []
            words = [
                (w["x0"], w["top"], w["x1"], w["bottom"])
                for w in page.extract_words(x_tolerance_ratio=_WORD_GAP)
            ]
            page.close()
        except Exception:
            return [], []

        def cropped(boxes: list[tuple[float, float, float, float]]) -> list[Box]:
            return [Box(x0 - left, y0 - top, x1 - left, y1 - top) for x0, y0, x1, y1 in boxes]

        return cropped(cells), cropped(words)


@contextmanager
def open_plumber(pdf: Path) -> Iterator[Plumber]:
    with pdf.open("rb") as file:
        try:
            pages = pdfplumber.open(file).pages
        except Exception:
            pages = []
        yield Plumber(pages)


def _is_shown(word: dict[str, Any], page: Box) -> bool:
    white = word["non_stroking_color"] in (1, (1,), (1, 1, 1), (0, 0, 0, 0))
    on_page = (
        word["x1"] > page.left
        and word["x0"] < page.right
        and word["bottom"] > page.top
        and word["top"] < page.bottom
    )
    return bool(on_page and not white and word["size"] >= TINY)


def _run(word: dict[str, Any], before: dict[str, Any], left: float, top: float) -> Run:
    size = round(word["size"], 1)
    text = " " * (word["x0"] - before["x1"] > _WORD_GAP * size) + _UNNAMED_GLYPH.sub("\ufffd", word["text"])
    return Run(
        text,
        word["x0"] - left,
        word["x1"] - left,
        word["bottom"] - top - DESCENT * size,
        size,
        *describe_font(str(word["fontname"])),
    )
