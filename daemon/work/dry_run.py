"""Says what a run would write, by doing it on a scratch copy of the library."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from papersd.daemon.work.engine import Engine
from papersd.daemon.work.once import run_to_the_end
from papersd.handlers import chores
from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace
from papersd.library.folder import PNGS
from papersd.library.layout import Library

_EDITABLE = (".md", ".json", ".yaml")


@dataclass(frozen=True)
class Difference:
    action: Literal["create", "update", "remove"]
    path: str


def dry_run(library: Library, settings: Settings) -> list[Difference]:
    """Nothing goes online, and page images are named but not drawn."""
    library.check_format()
    offline = replace(
        settings,
        convert=replace(settings.convert, page_images=False),
        network=replace(settings.network, inbox_lists=False, enrich=False),
        model=Settings().model,
        reading=Settings().reading,
    )
    with tempfile.TemporaryDirectory(prefix="papersd-dry-run-") as scratch:
        before, after = Path(scratch, "before"), Library(Path(scratch, library.root.name + ".copy"))
        _mirror(library.root, before, library)
        shutil.copytree(before, after.root, symlinks=True)
        after.create()
        with Workspace(after, offline) as workspace, Engine(workspace, inbox=True) as engine:
            run_to_the_end(engine)
            undrawn = workspace.index.pending.next(chores.IMAGES, -1) if settings.convert.page_images else []
        images = [Difference("create", f"{paper_id}/{PNGS}/") for paper_id in undrawn]
        return sorted([*_differences(before, after.root), *images], key=lambda difference: difference.path)


def _mirror(source: Path, target: Path, library: Library, above: tuple[Path, ...] = ()) -> None:
    """Copies what papersd may edit, through links too, and links to the rest, which it only reads."""
    target.mkdir()
    if not source.is_dir() or source.resolve() in above:
        return
    for path in source.iterdir():
        mirrored = target / path.name
        if path.name in (library.state.name, ".git"):
            continue
        if path.is_symlink() and _stays_a_link(path, library):
            mirrored.symlink_to(path.readlink())
        elif path.is_dir() and not (path.is_symlink() and library.inbox in path.parents):
            _mirror(path, mirrored, library, (*above, source.resolve()))
        elif path.is_file() and path.suffix in _EDITABLE and os.access(path, os.R_OK):
            shutil.copyfile(path, mirrored)
        elif path.exists():
            mirrored.symlink_to(path)


def _stays_a_link(link: Path, library: Library) -> bool:
    """Those in tagged/, and one to its neighbour, as from CLAUDE.md to AGENTS.md."""
    neighbour = "/" not in str(link.readlink())
    return library.tagged in link.parents or neighbour


def _differences(before: Path, after: Path) -> Iterator[Difference]:
    old, new = _files(before), _files(after)
    yield from (Difference("remove", name) for name in old - new)
    yield from (Difference("create", name) for name in new - old)
    yield from (Difference("update", name) for name in old & new if not _same(before / name, after / name))


def _files(root: Path) -> set[str]:
    paths = (path for path in root.rglob("*") if path.is_symlink() or path.is_file())
    return {name for path in paths if not (name := str(path.relative_to(root))).startswith(".papersd/")}


def _same(one: Path, other: Path) -> bool:
    if one.is_symlink() or other.is_symlink():
        return one.is_symlink() and other.is_symlink() and one.readlink() == other.readlink()
    return filecmp.cmp(one, other, shallow=False)
