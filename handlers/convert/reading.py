"""From a PDF to its pages of lines, in reading order and with their roles.

pdfium reads every page. A page that it garbles goes to pdfplumber, and one that is still unreadable to OCR.
"""

from pathlib import Path
from statistics import median

import pypdfium2 as pdfium

from papersd.handlers.convert.hidden import flag_hidden_text
from papersd.handlers.convert.hyphens import mark_broken_words
from papersd.handlers.convert.images import draw
from papersd.handlers.convert.layout.body import find_body
from papersd.handlers.convert.layout.floats import mark_floats
from papersd.handlers.convert.layout.footnotes import mark_footnotes
from papersd.handlers.convert.layout.furniture import mark_furniture
from papersd.handlers.convert.layout.lines import build_lines
from papersd.handlers.convert.layout.order import put_in_order
from papersd.handlers.convert.legibility import (
    WHOLE_PAGE,
    is_english,
    is_garbled,
    is_misread,
    is_picture,
    is_stamped_image,
)
from papersd.handlers.convert.page import DESCENT, Embedded, Page, Sheet, magnification
from papersd.handlers.convert.sources import tesseract
from papersd.handlers.convert.sources.pdfium_file import damaged, open_pdf, read_embedded
from papersd.handlers.convert.sources.pdfium_sheet import read_sheet
from papersd.handlers.convert.words.ligatures import mend_ligatures
from papersd.handlers.settings.convert import ConvertSettings

_PAGES_PER_OPENING = 200  # pdfium keeps all that it has parsed until a document is closed
_SECOND_READER_TRIES = 2  # it is slow, and a font that defeats it on these pages will on the rest
_SIZE_NOISE = 0.13  # how far OCR's estimates of one type size stray


def read_pdf(
    pdf: Path, settings: ConvertSettings, *, ocr: bool = False, ocr_limit: int | None = None
) -> tuple[list[Page], Embedded]:
    with open_pdf(pdf, settings.max_pages) as document:
        embedded, count = read_embedded(document, pdf), len(document)
        reader = _Reader()
        reader.read(document, range(min(count, _PAGES_PER_OPENING)))
    for start in range(_PAGES_PER_OPENING, count, _PAGES_PER_OPENING):
        with open_pdf(pdf, settings.max_pages) as document:
            reader.read(document, range(start, min(count, start + _PAGES_PER_OPENING)))
    reader.read_again(pdf)
    reader.flag_garbled()
    reader.flag_scans()
    if ocr:
        reader.recognise(pdf, settings, ocr_limit)
    _even_out_sizes(reader.estimated)
    _lay_out(reader.pages)
    flag_hidden_text(reader.pages, reader.unseen)
    return reader.pages, embedded


def _lay_out(pages: list[Page]) -> None:
    mend_ligatures(pages)
    body = find_body(line for page in pages for line in page.lines)
    mark_furniture(pages, body.size)
    for page in pages:
        put_in_order(page, body)
        mark_floats(page, body)
        mark_footnotes(page, body)
    mark_broken_words(pages)


class _Reader:
    """The pages so far, and which of them need another source."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.estimated: list[Page] = []  # their sizes come from OCR
        self.unseen: dict[Page, str] = {}
        self._pictures: list[Page] = []  # scans or figures
        self._scans: list[Page] = []
        self._broken: list[Page] = []  # pdfium cannot even load them

    def read(self, document: pdfium.PdfDocument, indexes: range) -> None:
        for index in indexes:
            try:
                source = document[index]
                sheet, rotation = read_sheet(source), source.get_rotation()
                source.close()
            except pdfium.PdfiumError:
                self.pages.append(Page(index + 1, 1, 1))
                self._broken.append(self.pages[-1])
                continue
            page = Page(index + 1, sheet.width, sheet.height, drawings=sheet.drawings, rotation=rotation)
            page.unreadable = is_garbled(sheet)
            self.pages.append(page)
            if not page.unreadable:
                self._fill(page, sheet)
                picture = is_picture(sheet)
                if picture or is_stamped_image(sheet):
                    self._pictures.append(page)
                if (picture and _fills_page(sheet)) or is_misread(sheet):
                    self._scans.append(page)

    def read_again(self, pdf: Path) -> None:
        doubtful = [page for page in self.pages if page.unreadable] + self._broken
        if not doubtful:
            return
        from papersd.handlers.convert.sources.plumber import open_plumber  # slow to import, and seldom needed

        failures = 0
        with open_plumber(pdf) as plumber:
            for page in doubtful:
                sheet = plumber.read_sheet(page) if failures < _SECOND_READER_TRIES else None
                if sheet and sheet.runs and not is_garbled(sheet):
                    self._fill(page, sheet)
                else:
                    failures += 1
        if self._broken and not any(page.lines or page.drawings or page.unreadable for page in self.pages):
            raise damaged(pdf)

    def flag_garbled(self) -> None:
        """Where most pages are garbled, so is one of names or figures, on which that is hard to see."""
        if 2 * sum(page.unreadable for page in self.pages) > len(self.pages):
            for page in self.pages:
                if page.lines and not is_english(" ".join(line.text for line in page.lines)):
                    page.unreadable = True

    def flag_scans(self) -> None:
        """Among pages of text, a picture is a figure unless it is the whole page."""
        mostly = 2 * len(self._pictures) >= len(self.pages)
        for page in self._scans + (self._pictures if mostly else []):
            page.unreadable = True

    def recognise(self, pdf: Path, settings: ConvertSettings, limit: int | None) -> None:
        for page in [page for page in self.pages if page.unreadable][:limit]:
            with open_pdf(pdf, settings.max_pages) as document:
                source = document[page.number - 1]
                pixels = draw(source, tesseract.DPI, settings.max_pixels)
                width = source.get_width() * magnification(*source.get_size())
            sheet = tesseract.recognise(pixels[:, :, 1], width / pixels.shape[1], settings.ocr_languages)
            self._fill(page, sheet)
            page.from_ocr, page.drawings = True, ()

    def _fill(self, page: Page, sheet: Sheet) -> None:
        page.width, page.height, page.lines = sheet.width, sheet.height, build_lines(sheet, page.number)
        page.unreadable = False
        if sheet.unseen:
            self.unseen[page] = sheet.unseen
        if sheet.recognised:
            self.estimated.append(page)


def _fills_page(sheet: Sheet) -> bool:
    areas = ((box.right - box.left) * (box.bottom - box.top) for box in sheet.drawings)
    return max(areas, default=0) > WHOLE_PAGE * sheet.width * sheet.height


def _even_out_sizes(pages: list[Page]) -> None:
    """Gives lines that OCR measured as nearly the usual size exactly that size, as a typesetter did."""
    lines = [line for page in pages for line in page.lines if line.upright]
    sizes = [line.size for line in lines if len(line.text) > 30]
    usual = round(median(sizes), 1) if sizes else 0
    for line in lines:
        if abs(line.size - usual) < _SIZE_NOISE * usual:
            line.bottom = line.baseline + DESCENT * usual
            line.top, line.size = line.bottom - usual, usual
            line.spans = tuple(span if span.superscript else span._replace(size=usual) for span in line.spans)
