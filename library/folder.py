"""One paper's folder: the names of its files, and reading them into a `Paper`."""

import errno
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from papersd.library import disk, frontmatter, regions
from papersd.library.description import parse_description
from papersd.library.errors import BrokenFile, unreadable
from papersd.library.markdown import one_line, unescape
from papersd.library.metadata import overlay, parse_metadata
from papersd.library.records import Fault, Header, Paper, Structure
from papersd.library.text_files import read_text, write_text

PDF = "paper.pdf"
PNGS = "pngs"
VERSIONS = "versions"
EXTRACTED = "extracted.md"
METADATA = "metadata.json"
STRUCTURE = "structure.json"
DESCRIPTION = "description.md"
ABSTRACT = "abstract.md"
CITATIONS = "citations.md"
READING = "reading.md"
NOTES = "notes.md"

VERSION_NAME_LENGTH = 12  # a further version is named by this much of its hash
SURE_TITLE = 0.6  # below this confidence a title is flagged rather than passed off
_SUPPLEMENT = re.compile(
    r"(?i)(?<![a-z])(?:suppl?|supplement(?:al|ary)?)(?:[\W_]*(?:material|info)\w*)?[\W_\d]*$"
)
_STAMP_RANGE = 2**63  # nanoseconds that the index can store; a file from Windows may be dated 1601
_NOTES_KEYS = ("title", "authors", "year", "venue", "doi", "arxiv_id", "url")

Stamps = dict[str, tuple[int, int, int]]  # by file name: size, modified, changed


@dataclass(frozen=True)
class PaperFolder:
    path: Path

    @property
    def id(self) -> str:
        return self.path.name

    def __truediv__(self, name: str) -> Path:
        return self.path / name

    def text(self, name: str) -> str | None:
        return read_text(self.path / name)

    def readable_text(self, name: str, faults: list[Fault] | None = None) -> str:
        """Empty where the file is missing or cannot be read."""
        try:
            return self.text(name) or ""
        except OSError as error:
            fault = unreadable(name, error)
            if faults is not None:
                faults.append(fault)
            return ""

    def page_image(self, page: int) -> Path:
        return self.path / PNGS / image_name(page)

    def pdfs(self) -> list[Path]:
        """Every PDF, with those in versions/ last."""
        found = [
            path
            for folder in (self.path, self.path / VERSIONS)
            if folder.is_dir() and os.access(folder, os.R_OK | os.X_OK)
            for path in folder.iterdir()
            if is_pdf_name(path.name) and not path.name.startswith(".") and os.path.isfile(path)
        ]
        return sorted(found, key=self._precedence)

    def pdf(self) -> Path | None:
        """The paper itself: paper.pdf, else a PDF under any name but that of a supplement."""
        own = (path for path in self.pdfs() if path.parent == self.path)
        return next((path for path in own if not _SUPPLEMENT.search(path.stem)), None)

    def structure(self) -> Structure | None:
        """None where papersd has not read the paper. Raises BrokenFile."""
        try:
            text = self.text(STRUCTURE)
            return None if text is None else msgspec.json.decode(text, type=Structure)
        except OSError as error:
            raise BrokenFile(unreadable(str(self / STRUCTURE), error)) from error
        except msgspec.DecodeError as error:
            file = str(self / STRUCTURE)
            parse_metadata(text or "", file)  # names the line where the JSON itself is broken
            message = f"{error}. Restore the file, or delete it and the PDF is read again."
            raise BrokenFile(Fault(file, 1, message)) from error

    def write_structure(self, structure: Structure) -> bool:
        encoded = msgspec.json.format(msgspec.json.encode(structure), indent=1)
        return write_text(self / STRUCTURE, encoded.decode() + "\n")

    def read(self, unchanged_pdfs: Paper | None = None) -> Paper:
        """Never fails on a broken file, but lists it in `faults`. `unchanged_pdfs` saves hashing again."""
        faults: list[Fault] = []
        try:
            structure = self.structure() or Structure()
        except BrokenFile as broken:
            structure = Structure()
            faults.append(broken.fault)
        header = self._header(structure, faults)
        description = parse_description(self.readable_text(DESCRIPTION, faults), str(self / DESCRIPTION))
        conflict = regions.conflict_fault(self.readable_text(NOTES, faults), NOTES)
        faults += filter(None, (description.fault, conflict))
        faults += self._mark_faults((ABSTRACT, CITATIONS, READING))
        pdf = self.pdf()
        if unchanged_pdfs and not unchanged_pdfs.faults:
            sha256, versions = unchanged_pdfs.sha256, unchanged_pdfs.version_hashes
        else:
            sha256 = structure.sha256 or (_hash(pdf, faults) if pdf else None)
            versions = tuple(filter(None, (_hash(path, faults) for path in self.pdfs() if path != pdf)))
        return Paper(
            id=self.id,
            header=header,
            one_line=description.own_words or description.summary,
            tags=description.tags,
            auto_tags=description.auto_tags,
            proposed_tags=description.proposed_tags,
            pdf=os.fsencode(pdf.name).decode(errors="replace") if pdf else None,
            sha256=sha256,
            version_hashes=versions,
            pages=structure.pages,
            added=structure.added,
            full_text=os.path.isfile(self / EXTRACTED),
            doubtful_title=structure.pages > 0
            and header.title == structure.header.title
            and structure.confidence.get("title", 0) < SURE_TITLE,
            hidden_text=bool(structure.hidden_text_pages),
            needs_ocr=bool(structure.needs_ocr),
            faults=tuple(replace(fault, file=f"{self.id}/{Path(fault.file).name}") for fault in faults),
        )

    def read_again(self, before: Paper, changed: frozenset[str]) -> Paper:
        """Reads no more than the changed files call for."""
        if changed <= {CITATIONS, READING, PNGS} and not (
            before.faults or self._mark_faults(changed - {PNGS})
        ):
            return before
        pdfs_changed = any(name in (STRUCTURE, VERSIONS) or is_pdf_name(name) for name in changed)
        return self.read(None if pdfs_changed else before)

    def _mark_faults(self, names: Iterable[str]) -> list[Fault]:
        faults: list[Fault] = []
        for name in names:
            if fault := regions.find_fault(self.readable_text(name, faults), name):
                faults.append(fault)
        return faults

    def _header(self, structure: Structure, faults: list[Fault]) -> Header:
        """metadata.json, else the notes, else what was read from the PDF."""
        read, record = structure.header, {}
        try:
            if (text := self.text(METADATA)) is not None:
                record = parse_metadata(text, METADATA)
        except BrokenFile as broken:
            faults.append(broken.fault)
        except OSError as error:
            faults.append(unreadable(METADATA, error))
        if not structure.wrote_metadata:  # then an empty field is one that nobody knew, not a correction
            record = {key: value for key, value in record.items() if value}
        header = overlay(read if record.get("title") else self._noted(read), record)
        if header.title is None:
            header = replace(header, title=self._noted(read).title)
        return header if header.abstract else replace(header, abstract=self._written_abstract())

    def _noted(self, read: Header) -> Header:
        notes = frontmatter.parse(self.readable_text(NOTES))
        noted = {key: notes.fields[key] for key in _NOTES_KEYS if notes.fields.get(key)}
        if doi := notes.text("doi_url"):
            noted = {"doi": doi, "arxiv_id": doi} | noted
        heading = re.search(r"(?m)^# +(\S.*)", notes.body)
        if heading and not (read.title and re.search(r"(?i)\bnotes?\b", heading[1])):
            noted.setdefault("title", heading[1].strip("*_ "))
        return overlay(read, noted)

    def _written_abstract(self) -> str | None:
        body = frontmatter.parse(regions.outside_regions(self.readable_text(ABSTRACT))).body
        parts = (one_line(part) for part in re.split(r"(?m)^(?:#+ .*|-{3,})$", body))
        return next((unescape(part).lstrip("> ") for part in parts if part), None)

    def _precedence(self, pdf: Path) -> tuple[bool, bool, bool, str]:
        is_extra = re.search(r"(?i)appendi|slides|poster(?!ior)", pdf.name) is not None
        return pdf.parent != self.path, pdf.name != PDF, is_extra, pdf.name


def _hash(pdf: Path, faults: list[Fault]) -> str | None:
    try:
        return disk.sha256(pdf)
    except OSError as error:
        faults.append(unreadable(os.fsencode(pdf.name).decode(errors="replace"), error))
        return None


def is_pdf_name(name: str) -> bool:
    return name.lower().endswith(".pdf")


def image_name(page: int) -> str:
    """Pages count from 1 and their images from 0."""
    return f"page-{page - 1:03d}.png"


def stamps(folder: str) -> Stamps:
    """What shows that a folder's files changed. Empty where the folder is not a paper."""
    found: Stamps = {}
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name[0] == ".":
                    continue
                try:
                    status = entry.stat()
                except FileNotFoundError:  # a dangling link, or a file that just went
                    continue
                except OSError:  # such as a link to itself
                    status = entry.stat(follow_symlinks=False)
                name = (
                    entry.name if entry.name.isascii() else os.fsencode(entry.name).decode(errors="replace")
                )
                found[name] = (
                    status.st_size,
                    status.st_mtime_ns % _STAMP_RANGE,
                    status.st_ctime_ns % _STAMP_RANGE,
                )
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EACCES, errno.EPERM, errno.ELOOP):
            return {}
        raise
    marked = METADATA in found or DESCRIPTION in found or NOTES in found
    return found if marked or any(map(is_pdf_name, found)) else {}
