"""The output folder. It keeps what a run has finished, and never loses a person's edit."""

import fcntl
import hashlib
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec

from papersd.handlers.events import warn
from papersd.library import disk
from papersd.library.errors import PapersdError

T = TypeVar("T")

KEPT = ".extraction"


@dataclass
class Ledger:
    topic_file: str = ""
    written: dict[str, list[str]] = field(default_factory=dict)  # by file, the hashes of what we put there
    rounds: dict[str, int] = field(default_factory=dict)  # by axis, how often --retry has started it afresh
    unfinished: list[str] = field(default_factory=list)  # the axes that --retry would start afresh
    shown: str = ""  # the work packet that --prompt last printed


class OutputFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.ledger = self.recall("ledger", Ledger) or Ledger()
        self._staged: dict[str, bytes] = {}

    def recall(self, name: str, shape: type[T]) -> T | None:
        """None also for a damaged file, whose work is then done again."""
        try:
            return msgspec.json.decode(self._kept(name).read_bytes(), type=shape)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
            return None

    def keep(self, name: str, value: object) -> None:
        _write(self._kept(name), msgspec.json.format(msgspec.json.encode(value), indent=1))

    def stage(self, name: str, content: str | bytes) -> None:
        """Holds a file until `publish`, so that a replay does not write the drafts that it passes through."""
        self._staged[name] = content if isinstance(content, bytes) else content.encode(errors="replace")

    def withdraw(self, name: str) -> None:
        """Removes a file that is no longer true, unless a person has written in it."""
        self._staged.pop(name, None)
        path = self.root / name
        if path.is_file() and disk.sha256(path) in self.ledger.written.get(name, []):
            path.unlink()

    def publish(self) -> None:
        for name, data in self._staged.items():
            self._publish(name, data)
        self._staged.clear()
        self.keep("ledger", self.ledger)

    def _publish(self, name: str, data: bytes) -> None:
        path, ours = self.root / name, self.ledger.written.get(name, [])
        new, old = hashlib.sha256(data).hexdigest(), disk.sha256(path) if path.is_file() else None
        if old and old != new and old not in ours:
            if new in ours:
                return  # a person's edit of this very text stands
            _set_aside(path)
        if old != new:
            # Both count as ours meanwhile, so that a kill at this point is not taken for an edit.
            self.ledger.written[name] = [*ours, new]
            self.keep("ledger", self.ledger)
            _write(path, data)
        self.ledger.written[name] = [new]

    def _kept(self, name: str) -> Path:
        return self.root / KEPT / f"{name}.json"


@contextmanager
def open_output(root: Path, topic_file: Path) -> Iterator[OutputFolder]:
    """For one run of one topic at a time."""
    (root / KEPT).mkdir(parents=True, exist_ok=True)
    with (root / KEPT / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise PapersdError(f"Another `papersd extract` is writing to {root}. Let it finish.") from error
        output = OutputFolder(root)
        owner = root.resolve() / output.ledger.topic_file
        if owner.is_file() and not owner.samefile(topic_file):
            raise PapersdError(
                f"{root} holds the work of {owner.resolve()}. Give {topic_file.name} an `output` of its own."
            )
        output.ledger.topic_file = os.path.relpath(topic_file.resolve(), root.resolve())
        try:
            yield output
        finally:
            output.publish()


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:20]


def _write(path: Path, data: bytes) -> None:
    if not (path.is_file() and path.read_bytes() == data):
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.replace(path, data)


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.stem}.edited-{number}{path.suffix}") for number in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    path.rename(kept)
    warn("edit set aside", file=str(path), kept_as=kept.name)
