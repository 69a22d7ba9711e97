"""Finds what is damaged, missing or broken in a library. Changes nothing."""

import os
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from papersd.handlers import leftovers
from papersd.handlers.agents.index_page import INDEX
from papersd.handlers.agents.wrappers import GUIDE, WRAPPERS
from papersd.handlers.links import dangling_links
from papersd.handlers.tags.guess_file import read_offered
from papersd.handlers.workspace import Workspace
from papersd.library import disk, regions
from papersd.library import folder as names
from papersd.library.errors import BrokenFile
from papersd.library.layout import OWN_FOLDERS, Library
from papersd.library.markdown import one_line
from papersd.library.records import Fault, Paper
from papersd.library.text_files import read_text
from papersd.library.vocabulary import FILE as VOCABULARY
from papersd.library.vocabulary import load_vocabulary

Finding = tuple[str, Fault]  # with its kind
_DERIVED = (names.EXTRACTED, names.METADATA, names.DESCRIPTION, names.CITATIONS, names.READING)
_VERSION_NAME = re.compile(rf"_*([0-9a-f]{{{names.VERSION_NAME_LENGTH}}})\.pdf")
_GUIDES = (GUIDE, *WRAPPERS, INDEX)
_TYPED = (names.METADATA, names.DESCRIPTION, names.NOTES, names.ABSTRACT, names.CITATIONS)
_SHUT = "the folder cannot be read. Mend its permissions."
_UNWRITTEN = re.compile(r"([^:]*): (.*)", re.DOTALL)  # a fault of an agent file that names no line


def find_faults(workspace: Workspace) -> tuple[list[Finding], list[str]]:
    """The faults, and remarks on what is unusual but sound."""
    library, papers = workspace.library, list(workspace.index.papers.all())
    findings = [finding for paper in papers for finding in _paper_faults(library, paper)]
    lost = {paper.id for paper in papers if paper.sha256 and not paper.pdf}
    remarks = []
    if left_out := _left_out(library, papers, lost):
        remarks.append(
            f"Papers whose PDF is not in this copy: {len(left_out)}. Dropped again, a PDF rejoins its folder."
        )
    message = "the PDF is missing. Restore it from a backup, or drop it in the inbox again."
    findings += [("missing", Fault(f"{name}/{names.PDF}", None, message)) for name in sorted(lost - left_out)]
    remarks += _twins(papers)
    findings += _unlisted_folders(workspace)
    findings += _library_faults(library)
    findings += [("broken", fault) for fault in _guide_faults(workspace)]
    findings += [("misnamed", fault) for fault in misnamed_files(library, library.folder_names())]
    findings += [("link", fault) for fault in dangling_links(workspace)]
    return findings, remarks


def misnamed_files(library: Library, folders: list[str]) -> Iterator[Fault]:
    """Files such as Tags.yml or Notes.md, at the top and in these folders, which papersd does not read."""
    for folder, known in (("", (VOCABULARY,)), *((folder, _TYPED) for folder in sorted(folders))):
        with suppress(OSError):  # reported with the paper
            for name in sorted(os.listdir(library.root / folder)):
                meant = name.lower().removesuffix(".txt").replace(".yml", ".yaml").replace(".markdown", ".md")
                path, proper = library.root / folder / name, library.root / folder / meant
                if meant in known and name != meant and not (proper.exists() and proper.samefile(path)):
                    remedy = "Move what it says into that file" if proper.exists() else "Rename it"
                    message = f"it is not read, since papersd knows only the name {meant}. {remedy}."
                    yield Fault(str(Path(folder, name)), None, message)


def _paper_faults(library: Library, paper: Paper) -> Iterator[Finding]:
    folder, rebuild = library.folder(paper.id), f"`papersd rebuild {shlex.quote(paper.id)}`"
    yield from (("broken", fault) for fault in paper.faults)
    try:
        read_offered(folder)
    except BrokenFile as broken:
        yield "broken", broken.fault
    faults: list[Fault] = []
    conflict = regions.conflict_fault(folder.readable_text(names.EXTRACTED, faults), names.EXTRACTED)
    for fault in filter(None, (*faults, conflict)):
        yield "broken", replace(fault, file=f"{paper.id}/{fault.file}")
    if os.path.isdir(folder / names.VERSIONS) and not os.access(folder / names.VERSIONS, os.R_OK | os.X_OK):
        yield "broken", Fault(f"{paper.id}/{names.VERSIONS}", None, _SHUT)
    try:
        yield from _pdf_faults(folder, paper, rebuild)
    except OSError as error:
        message = (
            f"a PDF cannot be read: {error.strerror}. Mend its permissions, or restore it from a backup."
        )
        yield "damaged", Fault(paper.id, None, message)
    if not paper.added:  # an adopted folder need not have every file
        return
    for name in _DERIVED if paper.pdf else ():
        if not (folder / name).exists():
            yield (
                "missing",
                Fault(f"{paper.id}/{name}", None, f"the file is missing. Restore it, or run {rebuild}."),
            )
    # Pages are drawn in order, so a gap before the last one is a loss and not work in progress.
    images = [folder.page_image(page) for page in range(1, paper.pages + 1)]
    if paper.pdf and images and images[-1].exists():
        message = "the page image is missing. `papersd run --once` draws it again."
        gaps = (image.name for image in images if not image.exists())
        yield from (("missing", Fault(f"{paper.id}/{names.PNGS}/{name}", None, message)) for name in gaps)


def _pdf_faults(folder: names.PaperFolder, paper: Paper, rebuild: str) -> Iterator[Finding]:
    hashes = {path: disk.sha256(path) for path in folder.pdfs()}
    if (pdf := folder.pdf()) and paper.sha256 and hashes[pdf] != paper.sha256:
        sound = next((path for path, sha256 in hashes.items() if sha256 == paper.sha256), None)
        source = sound.relative_to(folder.path) if sound else "a backup"
        message = (
            "its hash differs from that of the PDF that was filed, so it is damaged or was edited. "
            f"Restore it from {source} or, if you changed it yourself, accept it with {rebuild}."
        )
        yield "damaged", Fault(f"{paper.id}/{paper.pdf}", None, message)
    for path, sha256 in hashes.items():
        named = _VERSION_NAME.fullmatch(path.name) if path.parent.name == names.VERSIONS else None
        if named and not sha256.startswith(named[1]):
            message = (
                "its hash differs from its name. Restore it from a backup, or rename it if you changed it."
            )
            yield "damaged", Fault(f"{paper.id}/{names.VERSIONS}/{path.name}", None, message)


def _library_faults(library: Library) -> Iterator[Finding]:
    try:
        load_vocabulary(library)
    except BrokenFile as broken:
        yield "broken", broken.fault
    for link in sorted(library.tagged.rglob("*")):
        if link.is_symlink() and not link.exists():
            message = "the link points nowhere. `papersd run --once` mends our own; delete any other."
            yield "link", Fault(one_line(str(link.relative_to(library.root))), None, message)
    for pdf in library.loose_pdfs():
        message = "this PDF is in no paper's folder. Move it to the inbox, or file a copy with `papersd add`."
        yield "loose", Fault(one_line(pdf.name), None, message)


def _guide_faults(workspace: Workspace) -> Iterator[Fault]:
    """The marks are read afresh, as they may be mended. What else stopped a write only the index knows."""
    library = workspace.library
    for path in (*(library.root / name for name in _GUIDES), *sorted(library.tagged.rglob("*.md"))):
        with suppress(OSError):  # then the index says why it was not written
            if fault := regions.find_fault(read_text(path) or "", str(path.relative_to(library.root))):
                yield fault
    for unwritten in filter(None, map(_UNWRITTEN.fullmatch, workspace.index.guide.faults())):
        yield Fault(unwritten[1], None, f"{unwritten[2]} Then run `papersd run --once`.")


def _left_out(library: Library, papers: list[Paper], lost: set[str]) -> set[str]:
    """Those of the lost PDFs that never were here, as in a clone."""
    if not library.ignored_by_git(names.PDF):
        return lost if len(papers) > 1 and not any(paper.pdf for paper in papers) else set()
    if not library.ignored_by_git(names.PNGS):
        return lost
    return {name for name in lost if not (library.folder(name) / names.PNGS).exists()}  # else drawn here


def _twins(papers: list[Paper]) -> list[str]:
    by_hash = defaultdict(list)
    for paper in papers:
        by_hash[paper.sha256].append(paper.id)
    return [f"These have the same PDF: {', '.join(ids)}." for key, ids in by_hash.items() if key and ids[1:]]


def _unlisted_folders(workspace: Workspace) -> Iterator[Finding]:
    """Those that a person would take for papers."""
    left = workspace.index.papers.leftovers()
    for path in sorted(workspace.library.root.iterdir()):
        name = path.name
        if name[0] == "." or name in (*OWN_FOLDERS, "lost+found") or not os.path.isdir(path):
            continue
        if name in left:
            yield "loose", Fault(name, None, leftovers.advice(workspace, left[name]))
        elif not os.access(path, os.R_OK | os.X_OK):
            yield "broken", Fault(one_line(name), None, _SHUT)
        elif not name.isprintable() and names.stamps(str(path)):
            message = "it is not read, since its name has a character that does not print. Rename it."
            yield "misnamed", Fault(ascii(name)[1:-1], None, message)
