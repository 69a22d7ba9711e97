"""Finds the folders that differ from the index, and records them as they now stand."""

import os
from collections.abc import Iterable

from papersd.handlers.workspace import Workspace
from papersd.library.folder import stamps
from papersd.library.layout import can_be_id
from papersd.library.records import Change


def scan(workspace: Workspace, edits: bool = True) -> list[str]:
    """The names of the folders that came or went and, with `edits`, of those whose files changed."""
    names, known = set(os.listdir(workspace.library.root)), set(workspace.index.papers.ids())
    suspects = filter(can_be_id, names if edits else names - known)
    return sorted(known - names) + differing(workspace, suspects)


def differing(workspace: Workspace, names: Iterable[str]) -> list[str]:
    root, known = str(workspace.library.root), workspace.index.papers.stamps_of(names)
    return sorted(name for name, recorded in known if stamps(f"{root}/{name}") != recorded)


def record(workspace: Workspace, names: Iterable[str]) -> list[Change]:
    return [change for name in names if (change := _record(workspace, name))]


def _record(workspace: Workspace, name: str) -> Change | None:
    papers, folder = workspace.index.papers, workspace.library.folder(name)
    # Stamps are taken before the files are read, so an edit in between is seen by the next scan.
    old, new = papers.stamps(name), stamps(str(folder.path))
    if old == new:
        return None
    files = frozenset(file for file in old.keys() | new.keys() if old.get(file) != new.get(file))
    before = papers.get(name)
    if not new:
        papers.remove(name)
        workspace.index.pending.forget(name)
        return Change(name, before, None, files)
    after = folder.read_again(before, files) if before else folder.read()
    if after != before:
        papers.put(after)
    papers.set_stamps(name, new)
    return Change(name, before, after, files)
