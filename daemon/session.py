"""What every command starts from: the settings, the library, and an index that is up to date."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click
import msgspec

from papersd.daemon.config import find_config, load_config, passed_over_config
from papersd.daemon.log import start_log
from papersd.handlers import changes
from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace
from papersd.library.errors import PapersdError
from papersd.library.layout import FORMAT_FILE, Library

QUICK_SCAN_LIMIT = 1000  # papers; looking at every file of more would slow a quick command


@dataclass
class Session:
    named_library: Path | None = None
    named_config: Path | None = None

    @cached_property
    def config(self) -> Path | None:
        found = find_config(self.named_config)
        if not self.named_config and (reason := passed_over_config(found)):
            click.echo(f"papersd: {reason}", err=True)
        return found

    @cached_property
    def _loaded(self) -> tuple[Settings, Path | None]:
        return load_config(self.config)

    @property
    def settings(self) -> Settings:
        return self._loaded[0]

    @cached_property
    def library(self) -> Library:
        configured = self._loaded[1]
        root = (self.named_library or configured or _default_library()).expanduser().absolute()
        if root.exists() and not root.is_dir():
            raise PapersdError(f"{root} is a file. Name the library's folder with --library.")
        return Library(root)

    @contextmanager
    def reading(self, quick: bool = False) -> Iterator[Workspace]:
        """For a command that writes nothing outside .papersd/.

        In a large library `quick` notices only the folders that came or went, and leaves edits to the daemon.
        """
        if not self.library.root.is_dir():
            raise PapersdError(
                f"There is no library at {self.library.root}. "
                "Start one with `papersd run`, or name yours with --library or PAPERSD_LIBRARY."
            )
        with Workspace(self.library, self.settings) as workspace:
            start_log(None, self.settings.log, quiet=True)
            large = quick and workspace.index.papers.count() > QUICK_SCAN_LIMIT
            names = changes.scan(workspace, edits=not large)
            if names or not quick:
                from papersd.handlers import pipeline

                pipeline.refresh(workspace, names)
            yield workspace

    @contextmanager
    def changing(self) -> Iterator[Workspace]:
        """For a command that edits the library under `workspace.writing()`. Writes what follows from it."""
        from papersd.handlers import pipeline

        with self.reading() as workspace:
            self.library.create()
            start_log(self.library, self.settings.log)
            yield workspace
            pipeline.refresh(workspace)
            pipeline.settle(workspace)


def _default_library() -> Path:
    """./papers; but from within a library that one, so that no second is started inside it."""
    here = Path.cwd()
    places = () if (here / "papers").exists() else (here, *here.parents)
    return next((place for place in places if os.path.isfile(place / FORMAT_FILE)), here / "papers")


pass_session = click.make_pass_decorator(Session, ensure=True)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_json(value: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value, enc_hook=str), ensure_ascii=False, indent=2))
