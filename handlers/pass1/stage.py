"""Keeps abstract.md, the one line of description.md and Pass 1 in reading.md in step with the paper."""

from collections.abc import Sequence

from papersd.handlers.pass1 import first_pass
from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace
from papersd.library import frontmatter, regions
from papersd.library.description import SUMMARY_REGION, parse_description
from papersd.library.folder import ABSTRACT, DESCRIPTION, EXTRACTED, METADATA, READING, STRUCTURE, PaperFolder
from papersd.library.markdown import escape, one_line
from papersd.library.records import Change, Paper
from papersd.library.text_files import update_text

NAME = "pass1"
ABSTRACT_REGION = "abstract"


def prepare(folder: PaperFolder, settings: Settings) -> None:
    # The stand-in record spares hashing the PDF, which Pass 1 does not need.
    _write(folder, folder.read(Paper(folder.id)), is_new=True)


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    workspace.index.pending.add(NAME, [change.id for change in changes if _is_owed(workspace, change)])


def write(workspace: Workspace, paper: Paper) -> None:
    _write(workspace.library.folder(paper.id), paper, is_new=False)


def _is_owed(workspace: Workspace, change: Change) -> bool:
    before, after = change.before, change.after
    if after is None:
        return False
    modified = {name: stamp[1] for name, stamp in workspace.index.papers.stamps(after.id).items()}
    lacking = {ABSTRACT, READING} - modified.keys()
    if before is None:  # a folder that `prepare` has just written is not read twice
        newest = max(modified.get(name, 0) for name in (METADATA, EXTRACTED, ABSTRACT))
        return bool(lacking) or after.one_line is None or newest > modified[READING]
    return (
        (before.header, before.faults) != (after.header, after.faults)
        or bool(change.files & {EXTRACTED, STRUCTURE, *lacking})
        or (DESCRIPTION in change.files and after.one_line is None)
    )


def _write(folder: PaperFolder, paper: Paper, is_new: bool) -> None:
    from papersd.handlers.pass1.page import render
    from papersd.handlers.pass1.record import NOT_STATED

    broken = paper.broken_files
    if broken & {METADATA, STRUCTURE}:
        return
    found = first_pass(folder, paper.header)
    abstract = paper.header.abstract
    was_read = is_new or paper.full_text or bool(abstract)

    def put(file: str, name: str, body: str, wanted: bool) -> None:
        """Updates our region, and adds it only where it is wanted and a person has not done its job."""

        def edit(text: str) -> str:
            if regions.read_region(text, name) is None and (not wanted or _is_a_persons(file, text)):
                return text
            return regions.with_region(text, name, body, str(folder / file))

        if file not in broken:
            update_text(folder / file, edit)

    shown = "" if _is_typed(abstract, folder) else f"# Abstract\n\n{escape(abstract or NOT_STATED)}"
    put(ABSTRACT, ABSTRACT_REGION, shown, was_read)
    put(DESCRIPTION, SUMMARY_REGION, escape(found.one_line or ""), found.one_line is not None)
    put(READING, NAME, render(found), was_read)


def _is_a_persons(file: str, text: str) -> bool:
    if file == DESCRIPTION:
        return parse_description(text).own_words is not None
    return file == ABSTRACT and bool(frontmatter.parse(regions.outside_regions(text)).body.strip())


def _is_typed(abstract: str | None, folder: PaperFolder) -> bool:
    """Whether a person has typed the abstract beside our region, which then has nothing to add."""
    theirs = one_line(regions.outside_regions(folder.text(ABSTRACT) or ""))
    return abstract is not None and abstract[:80] in theirs
