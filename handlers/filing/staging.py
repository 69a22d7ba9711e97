"""In a worker: copies the PDF, converts it, and writes the first files of its folder."""

import errno
import hashlib
import os
import shutil
import stat
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from papersd.handlers import convert
from papersd.handlers.arrival import Arrival
from papersd.handlers.filing.rereading import text_hash
from papersd.handlers.settings import Settings
from papersd.library import disk, frontmatter
from papersd.library.disk import MEGABYTE
from papersd.library.errors import Refusal
from papersd.library.folder import DESCRIPTION, EXTRACTED, METADATA, PDF, PaperFolder
from papersd.library.markdown import one_line
from papersd.library.metadata import HEADER_KEYS, format_metadata, to_record
from papersd.library.records import Document, Header, Structure
from papersd.library.text_files import write_text


def stage(arrival: Arrival, folder: PaperFolder, settings: Settings) -> None:
    """Raises Refusal where the file is at fault, and OSError only where the library's disk is."""
    document, sha256 = arrival.document, None
    if arrival.pdf:
        sha256 = _copy(arrival.pdf, folder / PDF, settings.daemon.max_file_mb)
        # A scan's first page is read now, since the folder is named after it. The rest can wait.
        ocr = settings.convert.ocr and convert.ocr_available()
        document = convert.convert(folder / PDF, settings.convert, ocr=False)
        if ocr and 1 in document.structure.needs_ocr:
            with suppress(Refusal):  # it is filed all the same, and the later OCR says what is wrong
                document = convert.convert(folder / PDF, settings.convert, ocr=True, ocr_limit=1)
    known = {key: value for key in HEADER_KEYS if (value := getattr(arrival.known or Header(), key))}
    read = document.structure if document else Structure()
    if document:
        write_text(folder / EXTRACTED, document.markdown)
    structure = replace(
        read,
        header=replace(read.header, **known),
        confidence=read.confidence | dict.fromkeys(known, 1.0),
        trusted=tuple(known),
        sha256=sha256,
        text_sha256=text_hash(document.markdown) if document else None,
        source_name=one_line(os.path.basename(arrival.name) if arrival.pdf else arrival.name),
        added=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        wrote_metadata=True,
    )
    folder.write_structure(structure)
    write_text(folder / METADATA, format_metadata(_metadata(arrival, structure.header, document)))
    write_text(folder / DESCRIPTION, frontmatter.with_list("", "tags", arrival.tags))


def _metadata(arrival: Arrival, header: Header, document: Document | None) -> dict[str, object]:
    record = to_record(header) | ({} if document else {"full_text_available": False})
    return record | {key: value for key, value in arrival.extra.items() if key not in HEADER_KEYS}


def _copy(source: Path, target: Path, max_mb: int) -> str:
    try:
        file = disk.open_without_waiting(source)
    except OSError as error:
        raise _unreadable(error) from error
    digest = hashlib.sha256()
    with file, target.open("wb") as copy:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise Refusal("This is not an ordinary file. Give the PDF itself.")
        if status.st_size > max_mb * MEGABYTE:
            raise Refusal(
                f"The file has {status.st_size // MEGABYTE} MB, over the limit of {max_mb} MB. "
                "Raise `max_file_mb` under [daemon] in the config."
            )
        room = shutil.disk_usage(target.parent)  # some network disks report no size
        if room.total and room.free < status.st_size:
            # Trying would fill the disk for every other program and drop.
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(source))
        while True:
            try:
                block = file.read(MEGABYTE)
            except OSError as error:
                raise _unreadable(error) from error
            if not block:
                break
            digest.update(block)
            copy.write(block)
    disk.sync(target)
    return digest.hexdigest()


def _unreadable(error: OSError) -> Refusal:
    return Refusal(
        f"The file cannot be read: {error.strerror}. Check that it is there and that you may read it."
    )
