"""The library folder: where things are, and which format it has."""

import os
import re
import time
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from papersd.library.errors import UnusableLibrary
from papersd.library.folder import PaperFolder, is_pdf_name
from papersd.library.text_files import create_text, read_text

FORMAT = 1
FORMAT_FILE = ".papersd-format"
OWN_FOLDERS = frozenset({"inbox", "failed", "tagged"})


@dataclass(frozen=True)
class Library:
    root: Path

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def failed(self) -> Path:
        return self.root / "failed"

    @property
    def tagged(self) -> Path:
        return self.root / "tagged"

    @property
    def vocabulary(self) -> Path:
        return self.root / "tags.yaml"

    @property
    def state(self) -> Path:
        """Holds only what can be rebuilt."""
        return self.root / ".papersd"

    @property
    def staging(self) -> Path:
        """Where a folder is put together before it is renamed into place."""
        return self.state / "staging"

    @property
    def index(self) -> Path:
        return self.state / "index.sqlite"

    @property
    def lock(self) -> Path:
        return self.state / "lock"

    @property
    def log(self) -> Path:
        return self.state / "papersd.log"

    def folder(self, paper_id: str) -> PaperFolder:
        return PaperFolder(self.root / paper_id)

    def folder_names(self) -> list[str]:
        """The folders that may be papers."""
        with os.scandir(self.root) as entries:
            return [entry.name for entry in entries if can_be_id(entry.name) and _is_folder(entry)]

    def loose_pdfs(self) -> list[Path]:
        names = os.listdir(self.root) if self.root.is_dir() else ()
        pdfs = (self.root / name for name in names if is_pdf_name(name) and name[0] != ".")
        return sorted(path for path in pdfs if path.is_file())

    def check_format(self) -> None:
        text = read_text(self.root / FORMAT_FILE)
        if text is None:
            return
        if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
            raise UnusableLibrary(
                f"{self.root / FORMAT_FILE} should hold the library's format number, such as {FORMAT}. "
                "Restore it from git or a backup."
            )
        if int(text) > FORMAT:
            raise UnusableLibrary(
                f"{self.root} has library format {int(text)}, which is newer than format {FORMAT} of this "
                "papersd. Nothing was changed. Upgrade papersd to open it."
            )

    def create(self) -> None:
        """Adds whatever an empty or adopted library lacks."""
        self.check_format()
        self.create_inbox()
        self.create_state()
        create_text(self.root / FORMAT_FILE, f"{FORMAT}\n")

    def create_inbox(self) -> None:
        if self.inbox.is_symlink():  # which may lead to a disk that is not there just now
            self.check_inbox()
        elif self.inbox.is_file():  # `mv paper.pdf papers/inbox` in a clone, which has no empty folders
            name = f"inbox-{time.time_ns()}.pdf"
            loose = self.inbox.rename(self.root / name)
            self.inbox.mkdir()
            loose.rename(self.inbox / name)
        else:
            self.inbox.mkdir(parents=True, exist_ok=True)

    def check_inbox(self) -> None:
        """The library's own files must never be taken for drops."""
        if not self.inbox.is_symlink():
            return
        inbox, root = (Path(os.path.realpath(path)) for path in (self.inbox, self.root))
        if root.is_relative_to(inbox) or inbox.is_relative_to(root):
            raise UnusableLibrary(
                f"{self.inbox} links to {inbox}, which holds files of the library itself. "
                "Link it to a folder apart from the library."
            )

    def ignored_by_git(self, name: str) -> bool:
        """Whether a .gitignore in or beside the library leaves this file of every paper out."""
        ignored = False
        for folder in (self.root.parent, self.root):
            for line in map(str.strip, PaperFolder(folder).readable_text(".gitignore").splitlines()):
                *parents, last = re.sub(r"/\**$", "", line.removeprefix("!")).split("/")
                if fnmatchcase(name, last) and set(parents) <= {"", "*", "**", self.root.name}:
                    ignored = not line.startswith("!")
        return ignored

    def is_alias(self, name: str) -> bool:
        """A link to a neighbour. As two papers they would rewrite the one folder in turn, for ever."""
        path = self.root / name
        if not path.is_symlink():
            return False
        target = self.root / path.readlink()
        return can_be_id(target.name) and os.path.realpath(target.parent) == os.path.realpath(self.root)

    def create_state(self) -> None:
        self.state.mkdir(exist_ok=True)
        ignore = self.state / ".gitignore"
        if not ignore.exists() or not ignore.stat().st_size:
            ignore.write_text("*\n")


def _is_folder(entry: os.DirEntry[str]) -> bool:
    # `is_dir` is quick, but raises for a link that loops or leads through a shut folder.
    return os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()


def can_be_id(name: str) -> bool:
    return (
        name[:1] not in ("", ".")
        and "/" not in name
        and name.isprintable()
        and name.lower() not in OWN_FOLDERS
    )
