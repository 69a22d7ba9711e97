"""Reads text however an editor saved it, and updates it without losing anyone's edit."""

import codecs
import errno
import os
import stat
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from papersd.library import disk, frontmatter
from papersd.library.errors import BrokenFile, FileBusy
from papersd.library.records import Fault

UPDATE_ATTEMPTS = 20  # with the pause below, outlasts an editor's save
UPDATE_PAUSE = 0.02
MAX_TEXT_MB = 100  # several times the text of the longest PDF that is filed

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@dataclass(frozen=True)
class _Style:
    """How a file was saved, so that it can be saved the same way."""

    mark: bytes = b""
    encoding: str = "utf-8"
    newline: str = "\n"

    def encode(self, text: str) -> bytes:
        return self.mark + text.replace("\n", self.newline).encode(self.encoding, "xmlcharrefreplace")


def decode(data: bytes) -> str:
    """The text with \\n line ends, from UTF-8, UTF-16 or a Windows code page."""
    return _decode(data)[0].replace("\r\n", "\n")


def read_text(path: Path) -> str | None:
    """None where there is no such file. Raises OSError for a pipe, a device or a huge file too."""
    data = _read(path)
    return None if data is None else decode(data)


def create_text(path: Path, text: str) -> bool:
    """Writes a file only where there is none."""
    return not os.path.lexists(path) and update_text(path, lambda old: old or text)


def write_text(path: Path, text: str) -> bool:
    """Replaces a file that is wholly papersd's. Says whether it changed."""
    data = text.encode("utf-8", "replace")
    if _read(path) == data:
        return False
    disk.replace(path, data)
    return True


def update_text(path: Path, edit: Callable[[str], str]) -> bool:
    """Applies `edit` to a file that a person may be saving at this moment. Says whether it changed.

    `edit` gets "" for a missing file and may be called again. The encoding and line ends are kept.
    """
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    for _ in range(UPDATE_ATTEMPTS):
        old = _read(target)
        text, style = _decode(old or b"")
        edited = edit(text)
        if edited == text:
            disk.clear_scratch(target)
            return False
        _check_encoding(path, edited, style.encoding)
        if disk.replace_if_unchanged(target, old, style.encode(edited)):
            return True
        time.sleep(UPDATE_PAUSE)
    raise FileBusy(f"{path} is being written by another program; papersd will update it later.")


def _check_encoding(path: Path, text: str, encoding: str) -> None:
    """Markdown takes &#955; for a letter that a code page lacks, but YAML and JSON would be corrupted."""
    if encoding.startswith("utf"):
        return
    if path.suffix == ".md":
        text = block[0] if (block := frontmatter.BLOCK.match(text)) else ""
    try:
        text.encode(encoding)
    except UnicodeEncodeError as error:
        message = f"its encoding, {encoding}, has no {text[error.start]!r}. Save the file as UTF-8."
        raise BrokenFile(Fault(str(path), None, message)) from error


def _read(path: Path) -> bytes | None:
    try:
        with disk.open_without_waiting(path) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise OSError(errno.EINVAL, "Not an ordinary file", str(path))
            if status.st_size > MAX_TEXT_MB * disk.MEGABYTE:
                raise OSError(errno.EINVAL, f"Over the limit of {MAX_TEXT_MB} MB for text", str(path))
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _decode(data: bytes) -> tuple[str, _Style]:
    mark, likely = next(((m, name) for m, name in _MARKS if data.startswith(m)), (b"", _unmarked(data)))
    for encoding in (likely, "cp1252", "latin-1"):
        try:
            text = data[len(mark) :].decode(encoding)
            break
        except UnicodeDecodeError:
            continue
    # Mixed line ends stay in the text, since only then can each be written back as it was.
    for newline in ("\r\n", "\r"):
        if newline in text and "\n" not in text.replace(newline, ""):
            return text.replace(newline, "\n"), _Style(mark, encoding, newline)
    return text, _Style(mark, encoding)


def _unmarked(data: bytes) -> str:
    """UTF-16 without a mark shows in the zero bytes beside its first ASCII letters."""
    if len(data) >= 4 and data[1:4:2] == b"\0\0" and data[0]:
        return "utf-16-le"
    if len(data) >= 4 and data[0:4:2] == b"\0\0" and data[1]:
        return "utf-16-be"
    return "utf-8"
