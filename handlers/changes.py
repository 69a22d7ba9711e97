"""Finds the folders that differ from the index, and records them as they now stand."""

import os
from collections.abc import Iterable

from papersd.handlers import leftovers
from papersd.handlers.events import warn_once
from papersd.handlers.trouble import describe, is_library_trouble
from papersd.handlers.workspace import Workspace
from papersd.library.folder import stamps
from papersd.library.layout import can_be_id
from papersd.library.records import Change


def scan(workspace: Workspace, edits: bool = True) -> list[str]:
    """The names of the folders that came or went and, with `edits`, of those whose files changed."""
    names, known = set(os.listdir(workspace.library.root)), set(workspace.index.papers.stamped())
    suspects = filter(can_be_id, names if edits else names - known)
    return sorted(known - names) + differing(workspace, suspects)


def differing(workspace: Workspace, names: Iterable[str]) -> list[str]:
    library, known = workspace.library, workspace.index.papers.stamps_of(names)
    root = str(library.root)
    return sorted(
        name
        for name, recorded in known
        if stamps(f"{root}/{name}") != recorded and (recorded or not library.is_alias(name))
    )


def record(workspace: Workspace, names: Iterable[str]) -> list[Change]:
    """A folder that cannot be recorded stays as the index had it, and stops no other."""
    found = []
    for name in names:
        try:
            with workspace.writing():
                found.append(_record(workspace, name))
        except Exception as error:
            if is_library_trouble(error, workspace.library):
                raise
            warn_once("untouched", id=name, reason=describe(error))
    return list(filter(None, found))


def _record(workspace: Workspace, name: str) -> Change | None:
    papers, folder = workspace.index.papers, workspace.library.folder(name)
    # Stamps are taken before the files are read, so an edit in between is seen by the next scan.
    old, new = papers.stamps(name), {} if workspace.library.is_alias(name) else stamps(str(folder.path))
    if old == new:
        return None
    before = papers.get(name)
    known = old if before else {}  # to the stages, a leftover that becomes a paper is new
    files = frozenset(file for file in known.keys() | new.keys() if known.get(file) != new.get(file))
    if new and not leftovers.is_leftover(workspace, name, old, new):
        after = folder.read_again(before, files) if before else folder.read()
        if after != before:
            papers.put(after)
        papers.set_stamps(name, new)
        return Change(name, before, after, files)
    if new:
        leftovers.set_aside(workspace, name, before)
        papers.set_stamps(name, new)
    else:
        papers.remove(name)
    workspace.index.pending.forget(name)
    return Change(name, before, None, files) if before else None
