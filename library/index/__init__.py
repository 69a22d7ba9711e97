"""The SQLite index: a cache of the folders that can always be rebuilt. All SQL is in this package.

Each module owns its tables and states them in `SCHEMA`. A change to any of them rebuilds the index.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from papersd.library.index import guide, links, papers, pending, search, tags

_SCHEMA = "\n".join(module.SCHEMA for module in (papers, pending, links, tags, search, guide))
_VERSION = zlib.crc32(_SCHEMA.encode()) >> 1
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
BUSY_SECONDS = 60  # writers take turns by the write lock, so SQLite itself waits only for a checkpoint
BACKLOG_CACHE_MB = 160  # holds the tables that are read at random, at 10,000 papers
BACKLOG_LOG_PAGES = 40_000  # a page that several commits change is then copied to the index once

IndexFailure = sqlite3.Error


class Index:
    def __init__(self, path: Path | None) -> None:
        """Opens the file, or an index in memory."""
        self._db = sqlite3.connect(path or ":memory:", timeout=BUSY_SECONDS, isolation_level=None)
        self.papers = papers.Papers(self._db)
        self.pending = pending.Pending(self._db)
        self.links = links.Links(self._db)
        self.tags = tags.Tags(self._db)
        self.search = search.Search(self._db)
        self.guide = guide.Guide(self._db)

    def is_usable(self) -> bool:
        """False for an index that is new, of another version, or damaged."""
        try:
            self._db.execute("PRAGMA synchronous = NORMAL")
            return bool(self._db.execute("PRAGMA user_version").fetchone()[0] == _VERSION)
        except sqlite3.Error as error:
            if is_damage(error):
                return False
            raise

    def is_sound(self) -> bool:
        """Reads every page, so it is slow."""
        return bool(self._db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")

    def spend_memory(self) -> None:
        """For a large backlog, whose inserts land all over the index. The memory is not given back."""
        self._db.execute(f"PRAGMA cache_size = -{BACKLOG_CACHE_MB * 1024}")
        self._db.execute(f"PRAGMA wal_autocheckpoint = {BACKLOG_LOG_PAGES}")
        self._db.execute("PRAGMA temp_store = MEMORY")

    def outside_changes(self) -> int:
        """Differs from one call to the next where another process has written to the index."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def create_tables(self) -> None:
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.executescript(f"BEGIN; {_SCHEMA}; PRAGMA user_version = {_VERSION}; COMMIT;")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """May be nested: the outermost one commits, and an inner one that fails undoes only its own part."""
        nested = self._db.in_transaction
        self._db.execute("SAVEPOINT inner" if nested else "BEGIN IMMEDIATE")
        try:
            yield
            self._db.execute("RELEASE inner" if nested else "COMMIT")
        except BaseException:
            if nested and self._db.in_transaction:
                self._db.execute("ROLLBACK TO inner")
                self._db.execute("RELEASE inner")
            else:
                self._db.rollback()
            raise

    def close(self) -> None:
        self._db.close()


def delete_index(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def is_damage(error: BaseException) -> bool:
    undecodable = isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode")
    return undecodable or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED


def is_unwritable(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _UNWRITABLE
