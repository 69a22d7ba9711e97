"""Work that is owed to a paper. It is recorded with the change that caused it, so a crash forgets none."""

import sqlite3
from collections.abc import Iterable

from papersd.library.index.queries import column

SCHEMA = """
CREATE TABLE pending (
    turn INTEGER PRIMARY KEY AUTOINCREMENT, stage TEXT NOT NULL, paper TEXT NOT NULL, UNIQUE (paper, stage)
);
CREATE INDEX pending_by_stage ON pending (stage, turn);
"""


class Pending:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, stage: str, paper_ids: Iterable[str]) -> None:
        rows = [(stage, paper_id) for paper_id in paper_ids]
        self._db.executemany("REPLACE INTO pending (stage, paper) VALUES (?, ?)", rows)

    def remove(self, stage: str, paper_ids: Iterable[str]) -> None:
        rows = [(stage, paper_id) for paper_id in paper_ids]
        self._db.executemany("DELETE FROM pending WHERE stage = ? AND paper = ?", rows)

    def forget(self, paper_id: str) -> None:
        self._db.execute("DELETE FROM pending WHERE paper = ?", (paper_id,))

    def next(self, stage: str, limit: int, after: int = 0) -> list[str]:
        """The newest first, of those added after the turn `after`."""
        query = "SELECT paper FROM pending WHERE stage = ? AND turn > ? ORDER BY turn DESC LIMIT ?"
        return column(self._db, query, stage, after, limit)

    def has(self, stage: str, paper_id: str) -> bool:
        query = "SELECT 1 FROM pending WHERE paper = ? AND stage = ?"
        return self._db.execute(query, (paper_id, stage)).fetchone() is not None

    def move(self, stage: str, to: str) -> None:
        self._db.execute("UPDATE OR REPLACE pending SET stage = ? WHERE stage = ?", (to, stage))

    def count(self, stage: str) -> int:
        return int(self._db.execute("SELECT count(*) FROM pending WHERE stage = ?", (stage,)).fetchone()[0])

    def turn(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(turn), 0) FROM pending").fetchone()[0])
