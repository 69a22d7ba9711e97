"""Where git ignores PDFs, a pull that removes or renames a paper leaves its PDF behind in the old folder.

Such a leftover is not adopted anew. Its PDF goes to the paper that lacks it, if there is one.
"""

import os
from collections.abc import Sequence
from contextlib import suppress

from papersd.handlers.events import report, warn
from papersd.handlers.workspace import Workspace
from papersd.library import disk
from papersd.library.folder import PNGS, STRUCTURE, VERSIONS, Stamps, is_pdf_name
from papersd.library.records import Change, Paper

NAME = "leftovers"
REASON = (
    "only its PDF is left, as when git removes a paper, so it is not listed. "
    "Delete the folder, or move its PDF to the inbox to file it anew."
)


def is_leftover(workspace: Workspace, name: str, old: Stamps, new: Stamps) -> bool:
    if not all(file in (PNGS, VERSIONS) or is_pdf_name(file) for file in new):
        return False
    if STRUCTURE in old:
        return workspace.library.ignored_by_git(".pdf")
    return name in workspace.index.papers.leftovers()


def set_aside(workspace: Workspace, name: str, paper: Paper | None) -> None:
    if paper:
        workspace.index.papers.remove(name)
        workspace.index.papers.add_leftover(name, paper.sha256)
        warn("loose", file=name, reason=REASON)


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    papers = workspace.index.papers
    hashes = set(filter(None, papers.leftovers().values())) if changes else set()
    for change in changes:
        paper = change.after or change.before
        owner = papers.with_hash(paper.sha256 or "") if paper and paper.sha256 in hashes else None
        if owner and not owner.pdf:
            workspace.index.pending.add(NAME, [owner.id])


def write(workspace: Workspace, paper: Paper) -> None:
    library = workspace.library
    for name, sha256 in workspace.index.papers.leftovers().items():
        source, target = library.folder(name), library.folder(paper.id)
        pdf = source.pdf() if sha256 == paper.sha256 else None
        if pdf is None or target.pdf() or disk.sha256(pdf) != sha256:
            continue
        # The PDF goes last, so that after a crash the rest is moved too.
        for path in sorted(source.path.iterdir(), key=pdf.__eq__):
            if not os.path.lexists(target / path.name):
                path.rename(target / path.name)
        disk.sync(target.path)
        with suppress(OSError):
            source.path.rmdir()
        report("joined", id=paper.id, file=name, reason="git left its PDF in that folder")
