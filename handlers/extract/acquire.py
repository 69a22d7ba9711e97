"""Brings each source into sources/<slug>/, once, and opens the user's own documents where they are."""

import json
import os
import re
import stat
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from papersd.handlers import fetch
from papersd.handlers.extract.output import OutputFolder, fingerprint
from papersd.handlers.extract.topic import Entry, Topic, repeated
from papersd.handlers.fetch.formats import read_document
from papersd.handlers.verify import KB_LIST, KB_SUFFIXES, SOURCES, Source
from papersd.handlers.workspace import Workspace
from papersd.library import disk, fulltext
from papersd.library.disk import MEGABYTE
from papersd.library.errors import PapersdError, Refusal
from papersd.library.folder import EXTRACTED, METADATA
from papersd.library.metadata import format_metadata
from papersd.library.records import Document, Header, Paper, Structure
from papersd.library.text_files import read_text

_TYPES = {".pdf": "pdf", ".md": "markdown", ".markdown": "markdown", ".xml": "jats", ".nxml": "jats"}
_TYPES |= dict.fromkeys((".html", ".htm", ".xhtml"), "html")
_NOT_IN_A_SLUG = re.compile(r"[\[\]§|]")  # these would end a citation or a table's cell

PdfReader = Callable[[Path], Document]  # raises Refusal


@dataclass(frozen=True)
class Wanted:
    slug: str
    paper: Paper | None = None
    path: Path | None = None
    url: str | None = None


@dataclass(frozen=True)
class Card:
    """What is known of a source before it is read."""

    title: str
    type: str = "knowledge base"
    origin: str = ""
    abstract: str | None = None
    tags: tuple[str, ...] = ()
    date: str = ""
    caveat: str = ""  # why its text may be wrong or incomplete
    confidence: str = "high"  # in its text
    mark: str = ""  # changes when the original does


@dataclass(frozen=True)
class Acquired:
    source: Source
    card: Card
    path: Path | None = None  # of one of the user's own documents


def wanted_sources(topic: Topic, base: Path, workspace: Workspace) -> list[Wanted]:
    """Raises for a slip in the topic file, before any work is done."""
    wanted = list(dict.fromkeys(one for entry in topic.sources for one in _expand(entry, base, workspace)))
    if twice := repeated(one.slug for one in wanted):
        raise PapersdError(f"Two sources have the slug {twice!r}. Give each its own.")
    return wanted


def _expand(entry: Entry, base: Path, workspace: Workspace) -> Iterator[Wanted]:
    if entry.id or entry.tag:
        papers = [workspace.find(entry.id)] if entry.id else workspace.index.papers.with_tag(entry.tag or "")
        if not papers:
            raise PapersdError(f"No paper has the tag {entry.tag!r}. See `papersd tags list`.")
        yield from (Wanted(_NOT_IN_A_SLUG.sub("_", paper.id), paper) for paper in papers)
    else:
        path = base / os.path.expanduser(entry.path) if entry.path else None
        yield Wanted(entry.slug or "", path=path, url=entry.url)


def acquire(wanted: Wanted, workspace: Workspace, output: OutputFolder, read_pdf: PdfReader) -> Acquired:
    """Converts only what is new or changed. An address is downloaded once. Raises Refusal."""
    folder = f"{SOURCES}/{wanted.slug}"
    card = output.recall(f"cards/{wanted.slug}", Card)
    try:
        mark = _mark(wanted, workspace)
        if card is None or card.mark != mark or not (output.root / folder / EXTRACTED).is_file():
            with tempfile.TemporaryDirectory() as scratch:
                document, original = _read(wanted, workspace, Path(scratch), read_pdf)
                card = _card(wanted, document, original, mark)
                if original:
                    output.stage(f"{folder}/original{original.suffix.lower()}", original.read_bytes())
            output.stage(f"{folder}/{EXTRACTED}", document.markdown)
            output.stage(
                f"{folder}/{METADATA}", format_metadata({"title": card.title, "abstract": card.abstract})
            )
            output.publish()
            output.keep(f"cards/{wanted.slug}", card)
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}.") from error
    # Read from disk, since that is what `papersd verify` will see, and a person may have mended it.
    return Acquired(
        Source(wanted.slug, read_text(output.root / folder / EXTRACTED) or "", card.abstract), card
    )


def own_documents(topic: Topic, base: Path, output: OutputFolder) -> list[Acquired]:
    named = [base / os.path.expanduser(name) for name in topic.knowledge_base]
    paths = list(dict.fromkeys(file for path in named for file in _files(path, output)))
    is_ambiguous = repeated(path.name for path in paths)
    documents, listed = [], {}
    for path in paths:
        name = _NOT_IN_A_SLUG.sub("_", os.path.relpath(path, base) if is_ambiguous else path.name)
        try:
            source = Source(f"KB {name}", read_document(path.read_bytes(), path.suffix).markdown)
        except Refusal as refusal:
            raise PapersdError(f"{path}, in the knowledge base: {refusal}") from refusal
        if source.text.passages:
            documents.append(Acquired(source, Card(name), path))
        listed[name] = os.path.relpath(path.resolve(), output.root.resolve())
    output.stage(f"{SOURCES}/{KB_LIST}", json.dumps(listed, indent=2) + "\n")
    return documents


def _files(path: Path, output: OutputFolder) -> list[Path]:
    if path.is_dir():
        found = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in KB_SUFFIXES)
        shown = (file for file in found if not any(part[0] == "." for part in file.relative_to(path).parts))
        files = [file for file in shown if file.is_file() and not _is_result(file, path, output)]
    else:
        files = [path] if path.is_file() and path.suffix.lower() in KB_SUFFIXES else []
    if not files:
        raise PapersdError(f"The knowledge base has no Markdown, HTML or text at {path}. Check its path.")
    return files


def _is_result(file: Path, folder: Path, output: OutputFolder) -> bool:
    """An output folder within the user's folder is left out whole; of any other, what papersd wrote."""
    root, file = output.root.resolve(), file.resolve()
    is_within = folder.resolve() in root.parents
    return root in file.parents and (is_within or str(file.relative_to(root)) in output.ledger.written)


def _mark(wanted: Wanted, workspace: Workspace) -> str:
    if paper := wanted.paper:
        text = workspace.library.folder(paper.id).text(EXTRACTED) or ""
        return fingerprint(paper.title, paper.header.abstract, paper.sha256, text)
    if wanted.path is None:
        return wanted.url or ""
    _check_file(wanted.path, workspace.settings.daemon.max_file_mb)
    return disk.sha256(wanted.path)


def _check_file(path: Path, max_mb: int) -> None:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Refusal(f"{path} is not an ordinary file. Give the path of the document itself.")
    if status.st_size > max_mb * MEGABYTE:
        raise Refusal(f"{path} is over {max_mb} MB. Raise `max_file_mb` under [daemon] in the config.")


def _read(
    wanted: Wanted, workspace: Workspace, scratch: Path, read_pdf: PdfReader
) -> tuple[Document, Path | None]:
    """The text, and the file that it came from."""
    if paper := wanted.paper:
        folder = workspace.library.folder(paper.id)
        pdf, text = folder.pdf(), folder.text(EXTRACTED)
        if pdf and (text is None or paper.needs_ocr):
            return read_pdf(pdf), pdf
        structure = None if paper.faults else folder.structure()
        return Document(text or "", structure or Structure()), pdf
    path = wanted.path
    named = fetch.parse_source(wanted.url or "")
    if path is None and named and named.kind != "url":
        arrival = fetch.fetch(wanted.url or "", workspace.settings, scratch)
        if arrival.pdf is None:
            return arrival.document or Document("", Structure(arrival.known or Header())), None
        path = arrival.pdf
    elif path is None:
        data, suffix = fetch.download(wanted.url or "", workspace.settings)
        if suffix != ".pdf" and (wanted.url or "").lower().endswith(".pdf"):
            raise Refusal(
                f"{wanted.url} gave a page, perhaps a login, and no PDF. Download it and give its path."
            )
        path = scratch / f"original{suffix}"
        path.write_bytes(data)
    data = path.read_bytes()
    if path.suffix.lower() == ".pdf" or data.startswith(b"%PDF-"):
        return read_pdf(path), path
    return read_document(data, path.suffix), path


def _card(wanted: Wanted, document: Document, original: Path | None, mark: str) -> Card:
    structure, paper = document.structure, wanted.paper
    header = paper.header if paper else structure.header
    has_text = bool(fulltext.passages(document.markdown))
    if not (has_text or header.abstract):
        raise Refusal("It has no text. For a scan, install Tesseract; for a bare record, add its PDF.")
    confidence, caveat = "high", ""
    if not has_text:
        confidence, caveat = "low", "Only its abstract is available."
    elif structure.needs_ocr:
        confidence, caveat = "low", f"Pages that could not be read: {len(structure.needs_ocr)}."
    elif structure.ocr_pages:
        confidence, caveat = "medium", "It was read by OCR, so check numbers against the original."
    return Card(
        title=header.title or wanted.slug,
        type="paper" if paper or not original else _TYPES.get(original.suffix.lower(), "text"),
        origin=paper.id if paper else wanted.url or (wanted.path.name if wanted.path else ""),
        abstract=header.abstract,
        tags=paper.all_tags if paper else (),
        date=date.today().isoformat(),
        caveat=caveat,
        confidence=confidence,
        mark=mark,
    )
