"""Opens a PDF with pdfium, or says why it cannot be opened, and reads what it says about itself."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from mmap import ACCESS_READ, mmap
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from papersd.handlers.convert.page import Bookmark, Embedded
from papersd.handlers.convert.sources import cross_references
from papersd.handlers.convert.wholeness import header_offset, is_cut_short, looks_whole
from papersd.library.errors import Incomplete, Refusal

_INFO_KEYS = ("Title", "Author", "Subject", "doi")
_TRUNCATED = "The PDF is truncated: its end is missing. Download it again."
_HEADER_REACH = 1000  # pdfium looks little further for "%PDF"
_MAX_BOOKMARKS = 5000
_XMP_REACH = 1 << 19  # the document's packet is near one end of the file; those between belong to images
_XMP_START, _XMP_LENGTH = b"<x:xmpmeta", 200_000


@contextmanager
def open_pdf(path: Path, max_pages: int) -> Iterator[pdfium.PdfDocument]:
    document = _opened(path)
    try:
        if len(document) > max_pages:
            raise Refusal(
                f"The PDF has {len(document)} pages and the limit is {max_pages}. "
                "Split it, or raise max_pages under [convert] in the config."
            )
        yield document
    finally:
        document.close()


def _opened(path: Path) -> pdfium.PdfDocument:
    header = header_offset(path)
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
        if is_cut_short(data):  # pdfium opens some such files, without their last pages, fonts or figures
            raise Incomplete(_TRUNCATED)
        if cross_references.is_sound(data, header):
            with suppress(pdfium.PdfiumError):
                return pdfium.PdfDocument(path if header < _HEADER_REACH else data[header:])
        try:
            return pdfium.PdfDocument(cross_references.without_table(data[header:]))
        except pdfium.PdfiumError as error:
            raise _refusal(path, error.err_code) from error


def _refusal(path: Path, code: int | None) -> Refusal:
    if code == raw.FPDF_ERR_PASSWORD:
        return Refusal(
            "The PDF needs a password to open. Save a copy without one "
            "(qpdf --password=... --decrypt in.pdf out.pdf) and drop that."
        )
    if code == raw.FPDF_ERR_SECURITY:
        return Refusal("The PDF is locked by a rights-management scheme. Get a copy that is not locked.")
    return damaged(path)


def damaged(path: Path) -> Refusal:
    if not looks_whole(path):
        return Incomplete(_TRUNCATED)
    return Refusal(
        "The PDF is damaged or has no pages. "
        "Download it again, or print it to a new PDF from a viewer that opens it."
    )


def read_embedded(document: pdfium.PdfDocument, path: Path) -> Embedded:
    info = {key: _wide_text(raw.FPDF_GetMetaText, document, key.encode()) for key in _INFO_KEYS}
    return Embedded({key: value for key, value in info.items() if value}, _xmp(path), _outline(document))


def _wide_text(getter: "ctypes._NamedFuncPointer", *arguments: object) -> str:
    length = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(length)
    getter(*arguments, buffer, length)
    return buffer.raw.decode("utf-16-le", "ignore").replace("\0", "").strip()


def _outline(document: pdfium.PdfDocument) -> tuple[Bookmark, ...]:
    bookmarks = []
    for entry in islice(document.get_toc(max_depth=6), _MAX_BOOKMARKS):
        destination = entry.get_dest()
        index = destination.get_index() if destination else None
        title = _wide_text(raw.FPDFBookmark_GetTitle, entry)
        bookmarks.append(Bookmark(title, entry.level + 1, None if index is None else index + 1))
    return tuple(bookmarks)


def _xmp(path: Path) -> str:
    """pdfium has no call for XMP, but the packet is meant to be found by scanning."""
    with path.open("rb") as file:
        ends = file.read(_XMP_REACH)
        file.seek(max(_XMP_REACH, file.seek(0, 2) - _XMP_REACH))
        ends += file.read()
    packets = []
    for part in ends.split(_XMP_START)[1:]:
        packet, end, _ = part[:_XMP_LENGTH].partition(b"</x:xmpmeta>")
        if end and (b"pdf:Producer" in packet or b"prism" in packet):
            packets.append(_XMP_START + packet + end)
    best = max(
        reversed(packets), key=lambda packet: (b"prism" in packet, b"xmpGImg" not in packet), default=b""
    )
    return best.decode("utf-8", "ignore")
