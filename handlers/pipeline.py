"""What happens to a paper, in order: inbox → convert → Pass 1 → tags → cross-references → agent files.

`inbox` decides when a file is whole, and `filing` converts it and moves its folder into place.
Each later stage is a module with the steps that it needs of these three, and a `NAME` if it has `write`:

    prepare(folder, settings)     in a worker, on a new folder that is not yet in the library
    notice(workspace, changes)    updates the index alone, and marks the papers that it owes a write
    write(workspace, paper)       brings the files of one marked paper up to date

The agent files describe the whole library, so they are written once the papers are.
A drop, an edit, a `git pull` and an adopted collection all take this one path.
"""

from collections.abc import Callable, Iterable, Sequence

from papersd.handlers import changes, chores, leftovers
from papersd.handlers.agents import stage as agents
from papersd.handlers.events import warn_once
from papersd.handlers.links import stage as links
from papersd.handlers.pass1 import stage as pass1
from papersd.handlers.search import stage as search
from papersd.handlers.settings import Settings
from papersd.handlers.tags import stage as tags
from papersd.handlers.trouble import describe, is_library_trouble
from papersd.handlers.workspace import Workspace
from papersd.library.errors import FileBusy
from papersd.library.folder import PaperFolder
from papersd.library.records import Change, Paper

Notice = Callable[[Workspace, Sequence[Change]], None]

PREPARE = (pass1.prepare, tags.prepare, links.prepare)
NOTICE = (
    leftovers.notice,
    pass1.notice,
    tags.notice,
    links.notice,
    search.notice,
    agents.notice,
    chores.notice,
)
WRITE = {
    leftovers.NAME: leftovers.write,
    pass1.NAME: pass1.write,
    tags.NAME: tags.write,
    links.NAME: links.write,
}

BATCH = 20  # papers a transaction: short enough that a new drop or a command hardly waits
NOTICE_BATCH = 50  # more, since they share the index pages that a commit writes, and drops wait for them all
PUT_OFF = " (put off)"


def prepare(folder: PaperFolder, settings: Settings) -> None:
    for step in PREPARE:
        step(folder, settings)


def notice(workspace: Workspace, names: Iterable[str]) -> None:
    """Brings the index up to date with these folders. Writes nothing else."""
    with workspace.writing():
        found = changes.record(workspace, names)
        for step in NOTICE:
            _notice_around_errors(workspace, step, found)


def refresh(workspace: Workspace, changed: list[str] | None = None) -> None:
    """Brings the index up to date with the whole library. Writes nothing else."""
    names = changes.scan(workspace) if changed is None else changed
    for start in range(0, max(len(names), 1), NOTICE_BATCH):
        notice(workspace, names[start : start + NOTICE_BATCH])


def write_batch(workspace: Workspace, after: int = 0) -> bool:
    """Does one batch of the earliest stage that owes work marked after that turn. False if none does."""
    for stage in WRITE:
        if not workspace.index.pending.next(stage, 1, after):
            continue
        with workspace.writing():
            ids = workspace.index.pending.next(stage, BATCH, after)
            notice(workspace, ids)
            workspace.index.pending.remove(stage, ids)
            for paper in filter(None, map(workspace.index.papers.get, ids)):
                _write_around_errors(workspace, stage, paper)
            notice(workspace, ids)
        return True
    return False


def settle(workspace: Workspace, after: int = 0) -> None:
    """Writes all that is owed, then the guides."""
    while write_batch(workspace, after):
        pass
    write_guides(workspace)


def write_guides(workspace: Workspace) -> None:
    with workspace.writing():
        agents.write_guides(workspace)


def put_off(workspace: Workspace, stage: str, paper_id: str) -> None:
    """For a write or a chore that met a file in use or without permission."""
    workspace.index.pending.remove(stage, [paper_id])
    workspace.index.pending.add(stage + PUT_OFF, [paper_id])


def retry_put_off(workspace: Workspace) -> None:
    with workspace.writing():
        for stage in (*WRITE, *chores.allowed(workspace.settings)):
            workspace.index.pending.move(stage + PUT_OFF, stage)


def _write_around_errors(workspace: Workspace, stage: str, paper: Paper) -> None:
    """One paper's trouble stops no other. The library's own is passed on."""
    try:
        WRITE[stage](workspace, paper)
    except FileBusy:
        put_off(workspace, stage, paper.id)
    except Exception as error:
        if is_library_trouble(error, workspace.library):
            raise
        if isinstance(error, PermissionError):
            put_off(workspace, stage, paper.id)
        if workspace.library.folder(paper.id).path.is_dir():
            warn_once("untouched", id=paper.id, reason=describe(error))


def _notice_around_errors(workspace: Workspace, step: Notice, found: Sequence[Change]) -> None:
    try:
        with workspace.writing():
            step(workspace, found)
    except Exception as error:
        if is_library_trouble(error, workspace.library):
            raise
        if len(found) <= 1:
            warn_once("untouched", id=found[0].id if found else None, reason=describe(error))
            return
        for change in found:
            _notice_around_errors(workspace, step, [change])
