"""Where git ignores PDFs, a pull that removes or renames a paper leaves its PDF behind in the old folder.

Such a leftover is not adopted anew. Its PDF goes to the paper that lacks it, if there is one.
"""

import os
from collections.abc import Sequence
from contextlib import suppress

from papersd.handlers.events import report, warn
from papersd.handlers.workspace import Workspace
from papersd.library import disk
from papersd.library.folder import PDF, PNGS, STRUCTURE, VERSIONS, Stamps, is_pdf_name
from papersd.library.records import Change, Paper

NAME = "leftovers"


def is_leftover(workspace: Workspace, name: str, old: Stamps, new: Stamps) -> bool:
    if not all(file in (PNGS, VERSIONS) or is_pdf_name(file) for file in new):
        return False
    if STRUCTURE in old:
        return workspace.library.ignored_by_git(PDF)
    return name in workspace.index.papers.leftovers()


def set_aside(workspace: Workspace, name: str, paper: Paper | None) -> None:
    if paper:
        workspace.index.papers.remove(name)
        workspace.index.papers.add_leftover(name, paper.sha256)
        warn("loose", file=name, reason="git left only its PDF here. If it stays, see `papersd check`.")


def advice(workspace: Workspace, sha256: str | None) -> str:
    owner = workspace.index.papers.with_hash(sha256) if sha256 else None
    if owner and not owner.pdf:
        return f"git left the PDF of {owner.id} here. `papersd run --once` moves it there."
    return (
        "git removed this paper and left its PDF, so it is not listed. To keep it, move the folder out of "
        "the library and give it to `papersd add`. Otherwise delete it."
    )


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
        if pdf is None or target.pdf():
            continue
        # The PDF goes last, so that after a crash the rest is moved too.
        for path in sorted(source.path.iterdir(), key=pdf.__eq__):
            if not os.path.lexists(target / path.name):
                path.rename(target / path.name)
        disk.sync(target.path)
        with suppress(OSError):
            source.path.rmdir()
        report("joined", id=paper.id, file=name, reason="git left its PDF in that folder")
