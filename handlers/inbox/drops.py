"""Lists what a person dropped, leaving out the working files of browsers, editors and sync clients."""

import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from papersd.handlers.events import warn_once

_DOWNLOADING = r"crdownload|part|partial|filepart|download|opdownload|aria2|!qb|!ut|!sync"
_DOWNLOAD = re.compile(rf"(.*)\.(?:{_DOWNLOADING})", re.IGNORECASE | re.DOTALL)
_DROPPING = re.compile(
    rf"""\..* | ~(?:\$|syncthing~).* | .*~ | \#.*\#
       | .*\.(?:{_DOWNLOADING}|tmp|temp|sw[a-p]|icloud|crswap|lock)
       | .*:Zone\.Identifier | thumbs\.db | desktop\.ini | icon\r | __MACOSX
       | @eaDir | lost\+found | \$RECYCLE\.BIN""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
# A hidden name that ends in .pdf is a person's file, unless it starts as these programs' own do.
_HIDDEN_PDF = re.compile(
    r"""\.(?! [_~\#$] | (?:syncthing|sync|unison|goutputstream|azDownload|pending|trashed|te?mp)(?![a-z]) )
       .*(?<=\.)pdf""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
HIDDEN_REASON = "its name starts with a dot, so it is hidden and left alone; rename it to have it filed"


@dataclass(frozen=True, slots=True)
class Drop:
    """A file as it stood when it was seen. Once it changes it is another drop."""

    path: Path
    inode: int
    size: int
    modified: int
    is_file: bool  # or a link to one

    def is_unchanged(self) -> bool:
        return look_at(self.path) == self


def look_at(path: Path) -> Drop | None:
    for follow in (True, False):
        try:
            status = os.stat(path, follow_symlinks=follow)
        except OSError:
            continue
        if stat.S_ISREG(status.st_mode):
            return Drop(path, status.st_ino, status.st_size, status.st_mtime_ns, True)
        return Drop(path, status.st_ino, 0, 0, False)
    return None


def list_drops(folder: Path) -> tuple[list[Drop], list[Path]]:
    """The drops, and the hidden PDFs that are passed over. In subfolders too, but never through a link."""
    drops, hidden, folders = [], [], [folder]
    while folders:
        try:
            with os.scandir(folders.pop()) as listing:
                entries = list(listing)
        except PermissionError as error:
            warn_once(
                "ignored", file=error.filename, reason="the folder cannot be read; mend its permissions"
            )
            continue
        except OSError:
            continue
        placeholders = {found[1] for entry in entries if (found := _DOWNLOAD.fullmatch(entry.name))}
        for entry in entries:
            if _DROPPING.fullmatch(entry.name):
                if _HIDDEN_PDF.fullmatch(entry.name) and os.path.isfile(entry.path):
                    hidden.append(Path(entry.path))
            elif entry.is_dir(follow_symlinks=False):
                folders.append(Path(entry.path))
            elif (drop := look_at(Path(entry.path))) and not _is_placeholder(drop, placeholders):
                drops.append(drop)
    return drops, sorted(hidden)


def _is_placeholder(drop: Drop, downloading: set[str]) -> bool:
    """aria2 fills the real name out of order; the others leave it empty until they rename over it."""
    if drop.path.name not in downloading:
        return False
    return not drop.size or os.path.exists(f"{drop.path}.aria2")
