"""What a file's first and last bytes say: whether it is a PDF, and whether all of it has arrived."""

import re
from mmap import mmap
from pathlib import Path

from papersd.library.errors import Incomplete, Refusal

_REACH = 1 << 20  # how much junk may stand before the header or after the end marker
_ZERO_TAIL = 4096  # more zeros than padding to a block leaves: space that a downloader reserved
_TRIMMED = 8  # some archives strip the line end after the last marker
_HEADER = re.compile(rb"%PDF-\d")
_DECLARED_LENGTH = re.compile(rb"/Linearized\b[^>]{0,200}?/L\s+(\d{1,15})")
_OBJECT = re.compile(rb"\d \d+ obj\b")
_HTML = re.compile(
    rb"<(!doctype\s+html|html|head|body|script|meta|title|div|form|iframe|h1|a\s+href)\b", re.IGNORECASE
)
_BIBTEX = re.compile(rb"@[A-Za-z]{4,15}\s*\{[^\s,]{1,200},")
_OTHER_FORMATS = {
    b"PK\x03\x04": "a ZIP archive, or a Word or EPUB file. Unpack it or export it as a PDF",
    b"\x1f\x8b": "a gzip archive. Unpack it",
    b"%!PS": "PostScript. Convert it with ps2pdf",
    b"AT&TFORM": "DjVu. Convert it with ddjvu",
    b"\x89PNG": "an image. Convert it with img2pdf",
    b"\xff\xd8\xff": "an image. Convert it with img2pdf",
    b"version https://git-lfs": "a Git LFS pointer. Fetch the real file with git lfs pull",
}


def looks_whole(path: Path) -> bool:
    """False for an empty file and for a PDF that seems still to be arriving. Other formats count as whole."""
    head, tail, size = _ends(path)
    start = _header(head)
    if start is None:
        return not _is_placeholder(head)
    declared = _DECLARED_LENGTH.search(head, start, start + 1024)
    if declared and size - start + _TRIMMED < int(declared[1]):
        return False
    _, marker, rest = tail.rpartition(b"%%EOF")
    # Objects after the last marker belong to an update that has not ended yet.
    return bool(marker) and not _OBJECT.search(rest) and not rest.endswith(bytes(_ZERO_TAIL))


def is_cut_short(data: mmap) -> bool:
    """Whether the PDF lacks its last trailer. Unlike `looks_whole`, this is sure, and may read all of it."""
    end = max(data.rfind(b"startxref"), data.rfind(b"%%EOF"))
    return end < 0 or bool(_OBJECT.search(data, end))


def header_offset(path: Path) -> int:
    """Raises for a file that is no PDF at all. pdfium gives the same error for each of these."""
    with path.open("rb") as file:
        head = file.read(_REACH)
    if (start := _header(head)) is not None:
        return start
    if not head.strip():
        raise Incomplete("The file is empty. Download it again.")
    if _is_placeholder(head):
        raise Incomplete("The file is truncated: its download never got going. Download it again.")
    for signature, advice in _OTHER_FORMATS.items():
        if head.startswith(signature):
            raise Refusal(f"The file is not a PDF but {advice}, and drop the PDF.")
    if _HTML.search(head.replace(b"\0", b"")):
        raise Refusal(
            "The file is an HTML page, not a PDF: probably a login or error page saved in the paper's place. "
            "Open the link in a browser, sign in, and save the PDF from there."
        )
    if _BIBTEX.search(head.replace(b"\0", b"")):
        raise Refusal("The file is BibTeX, not a PDF. Name it *.bib and give it to `papersd add`.")
    raise Refusal("The file is not a PDF. Export or print it as one, and drop that.")


def _header(head: bytes) -> int | None:
    """Further in, it counts only with objects after it: a web page's script may name it."""
    found = None if head.startswith(tuple(_OTHER_FORMATS)) else _HEADER.search(head)
    return found.start() if found and (not found.start() or _OBJECT.search(head, found.end())) else None


def _is_placeholder(head: bytes) -> bool:
    return b"%PDF-".startswith(head.rstrip(b"\0"))


def _ends(path: Path) -> tuple[bytes, bytes, int]:
    with path.open("rb") as file:
        head = file.read(_REACH)
        size = file.seek(0, 2)
        file.seek(max(0, size - _REACH))
        return head, file.read(_REACH), size
