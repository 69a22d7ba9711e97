"""What the pipeline calls."""

from collections.abc import Sequence

from papersd.handlers.links.citations import update_header, update_references
from papersd.handlers.links.citations_file import CrossReferences, checksum, cross_references, write_citations
from papersd.handlers.links.reference_list import cited_works
from papersd.handlers.links.related import traits_of, update_traits
from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace
from papersd.library.folder import CITATIONS, STRUCTURE, PaperFolder
from papersd.library.index.links import FileState
from papersd.library.records import Change, Paper

NAME = "links"


def prepare(folder: PaperFolder, settings: Settings) -> None:
    write_citations(folder, CrossReferences(), with_list=True)


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    owed: set[str] = set()
    for change in changes:
        owed |= _notice(workspace, change)
    gone = {change.id for change in changes if change.after is None}
    workspace.index.pending.add(NAME, sorted(owed - gone))


def write(workspace: Workspace, paper: Paper) -> None:
    index, folder = workspace.index, workspace.library.folder(paper.id)
    found = cross_references(index, paper.id)
    if not paper.broken_files & {CITATIONS, STRUCTURE}:
        known = index.links.file_state(paper.id)
        before, after = write_citations(folder, found, with_list=not known.has_list)
        if before == known.checksum:
            index.links.set_file_state(paper.id, FileState(after, has_list=True))


def _notice(workspace: Workspace, change: Change) -> set[str]:
    """Returns the papers whose citations.md may now be out of date."""
    index, links, folder = workspace.index, workspace.index.links, workspace.library.folder(change.id)
    before, after = (paper.header if paper else None for paper in (change.before, change.after))
    text = folder.readable_text(CITATIONS) if change.files & {CITATIONS, STRUCTURE} else None
    edited = text is not None and checksum(text) != links.file_state(change.id).checksum
    reread = edited or STRUCTURE in change.files or before is None or after is None
    if before == after and not reread:
        return set()
    owed = {change.id}
    if before != after:
        owed |= update_header(index, change.id, after)
        if before and (not after or (before.title, before.year) != (after.title, after.year)):
            owed.update(
                links.cites(change.id), links.cited_by(change.id), links.listing_as_related(change.id)
            )
    if reread:
        links.set_file_state(change.id, FileState(checksum(text or "")))
        owed |= update_references(index, change.id, list(cited_works(folder)) if after else ())
    if after is None:
        links.set_related(change.id, {})
    return owed | update_traits(
        links, change.id, traits_of(after, links.works(change.id)) if after else set()
    )
