"""The slow work on a PDF that comes after filing: page images, tables, OCR, and reading it (again).

`do` runs in a worker and writes only to a scratch folder. Its caller puts the result into the library.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from papersd.handlers import convert
from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace
from papersd.library import disk
from papersd.library.errors import BrokenFile, Refusal
from papersd.library.folder import (
    EXTRACTED,
    METADATA,
    NOTES,
    PNGS,
    STRUCTURE,
    PaperFolder,
    image_name,
    is_pdf_name,
)
from papersd.library.records import Change, Document, Paper, Structure

READ, IMAGES, TABLES, OCR = "read", "images", "tables", "ocr"
ACCEPT = "accept"  # reads a PDF whatever its hash, which is recorded only if that succeeds
PAGES_AT_ONCE = 40  # a book is drawn in parts, so that other papers get their turn


def allowed(settings: Settings) -> list[str]:
    """The chores that can be done now, in order of urgency. The others stay owed."""
    wanted = settings.convert
    can = {
        ACCEPT: True,
        READ: True,
        IMAGES: wanted.page_images,
        TABLES: wanted.tables,
        OCR: wanted.ocr and convert.ocr_available(),
    }
    return [chore for chore, possible in can.items() if possible]


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    for change in changes:
        paper, before = change.after, change.before
        if not paper or not paper.pdf:
            continue
        mended = before is not None and before.faults != paper.faults
        touched = any(name in (STRUCTURE, EXTRACTED, PNGS) or is_pdf_name(name) for name in change.files)
        if mended or touched:
            for chore in _owed(workspace.library.folder(paper.id), paper):
                workspace.index.pending.add(chore, [paper.id])


def obstacle(folder: PaperFolder) -> str | None:
    """Why the result could not be kept just now, so that the work is not done in vain."""
    if folder.path.is_dir() and not os.access(folder.path, os.W_OK):
        return f"{folder.path} is read-only. Mend its permissions."
    for path in (folder / EXTRACTED, folder / METADATA):
        with suppress(OSError):
            if disk.is_being_written(path):
                return f"{path} is being written by another program."
    return None


def do(chore: str, folder: PaperFolder, scratch: Path, settings: Settings) -> Document | None:
    pdf, structure = folder.pdf(), folder.structure() or Structure()
    if pdf is None:
        return None
    if chore == IMAGES:
        if missing := _missing_images(folder, structure.pages):
            pages = range(missing[0] - 1, min(missing[-1], missing[0] - 1 + PAGES_AT_ONCE))
            convert.render_pages(pdf, scratch, settings.convert, pages)
        for image in scratch.iterdir():
            disk.sync(image)
        return None
    if chore == TABLES:
        text = folder.text(EXTRACTED)
        owed = text is not None and structure.pending_tables
        return convert.add_tables(pdf, Document(text or "", structure), settings.convert) if owed else None
    return _read(
        pdf, replace(structure, sha256=None) if chore == ACCEPT else structure, chore == OCR, settings
    )


def keep_images(folder: PaperFolder, scratch: Path) -> None:
    for image in sorted(scratch.iterdir()):
        (folder / PNGS).mkdir(exist_ok=True)
        if not os.path.lexists(folder / PNGS / image.name):
            disk.move(image, folder / PNGS / image.name)


def _read(pdf: Path, old: Structure, ocr: bool, settings: Settings) -> Document:
    if old.ocr_pages and OCR not in allowed(settings):
        raise Refusal(
            "Its text came from OCR, which is now off or missing. Install Tesseract to read it again."
        )
    sha256 = disk.sha256(pdf)
    if old.sha256 not in (None, sha256):
        raise Refusal("Its PDF is not the one that was filed, so it was not read. See `papersd check`.")
    document = convert.convert(pdf, settings.convert, ocr=ocr or bool(old.ocr_pages))
    if settings.convert.tables and document.structure.pending_tables:
        document = convert.add_tables(pdf, document, settings.convert)
    return replace(document, structure=replace(document.structure, sha256=sha256))


def _owed(folder: PaperFolder, paper: Paper) -> list[str]:
    if paper.broken_files & {STRUCTURE, METADATA, NOTES} and not paper.pages:
        return []
    if not paper.pages or not paper.full_text:
        return [READ]
    try:
        tables = (folder.structure() or Structure()).pending_tables
    except BrokenFile:
        return []
    needs = {IMAGES: _missing_images(folder, paper.pages), TABLES: tables, OCR: paper.needs_ocr}
    return [chore for chore, needed in needs.items() if needed]


def _missing_images(folder: PaperFolder, pages: int) -> list[int]:
    there = set(os.listdir(folder / PNGS)) if (folder / PNGS).is_dir() else set()
    return [page for page in range(1, pages + 1) if image_name(page) not in there]
