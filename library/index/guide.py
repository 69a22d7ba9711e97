"""Tables for the agent files: each paper's entries, ready to be joined, and which files are owed a write."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from papersd.library.index.queries import column, json_list

SCHEMA = """
CREATE TABLE guide_entries (paper TEXT PRIMARY KEY, entry TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE guide_lines (paper TEXT PRIMARY KEY, line TEXT NOT NULL, added TEXT, year INTEGER) WITHOUT ROWID;
CREATE INDEX guide_lines_by_age ON guide_lines (added DESC, year DESC, paper);
CREATE INDEX guide_lines_by_year ON guide_lines (year);
-- A topic is a folder of tagged/. A paper is in those of its tags directly, and in their parents too.
CREATE TABLE guide_topics (
    topic TEXT, paper TEXT, direct INTEGER NOT NULL, PRIMARY KEY (topic, paper)
) WITHOUT ROWID;
CREATE INDEX guide_topics_by_paper ON guide_topics (paper);
CREATE TABLE guide_counts (topic TEXT PRIMARY KEY, folded TEXT, papers INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX guide_counts_by_folded ON guide_counts (folded);
CREATE TABLE guide_owed (name TEXT PRIMARY KEY) WITHOUT ROWID;
-- How each file stood when it was last brought up to date, and what was wrong with it.
CREATE TABLE guide_files (name TEXT PRIMARY KEY, stamp TEXT NOT NULL, fault TEXT) WITHOUT ROWID;
"""

_SPELLINGS = "SELECT topic FROM guide_counts WHERE folded = ?"


@dataclass(frozen=True)
class Listing:
    """How one paper shows in the agent files."""

    entry: str  # in index.md
    line: str  # on the page of a topic
    topics: dict[str, bool]  # whether the paper is in each directly
    added: str | None
    year: int | None


class Guide:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def put(self, paper_id: str, listing: Listing) -> None:
        self.remove(paper_id)
        self._db.execute("INSERT INTO guide_entries VALUES (?, ?)", (paper_id, listing.entry))
        line = (paper_id, listing.line, listing.added, listing.year)
        self._db.execute("INSERT INTO guide_lines VALUES (?, ?, ?, ?)", line)
        count = (
            "INSERT INTO guide_counts VALUES (?, ?, 1) ON CONFLICT (topic) DO UPDATE SET papers = papers + 1"
        )
        for topic, direct in listing.topics.items():
            row = (topic, paper_id, direct)
            self._db.execute("INSERT INTO guide_topics VALUES (?, ?, ?)", row)
            self._db.execute(count, (topic, topic.casefold()))

    def remove(self, paper_id: str) -> None:
        its = "topic IN (SELECT topic FROM guide_topics WHERE paper = ?)"
        self._db.execute(f"UPDATE guide_counts SET papers = papers - 1 WHERE {its}", (paper_id,))
        self._db.execute(f"DELETE FROM guide_counts WHERE papers = 0 AND {its}", (paper_id,))
        for table in ("guide_entries", "guide_lines", "guide_topics"):
            self._db.execute(f"DELETE FROM {table} WHERE paper = ?", (paper_id,))

    def entries(self, without: Iterable[str]) -> str:
        """By id, each after a blank line."""
        unwanted = "SELECT value FROM json_each(?)"
        listed = f"SELECT entry FROM guide_entries WHERE paper NOT IN ({unwanted}) ORDER BY paper"
        query = f"SELECT group_concat(char(10, 10) || entry, '') FROM ({listed})"
        return column(self._db, query, json_list(without))[0] or ""

    def lines(self, topic: str) -> list[str]:
        """Of the papers in the topic, in any letter case, or in a child of it."""
        papers = f"SELECT paper FROM guide_topics WHERE topic IN ({_SPELLINGS})"
        return column(
            self._db,
            f"SELECT line FROM guide_lines WHERE paper IN ({papers}) ORDER BY paper",
            topic.casefold(),
        )

    def members(self, topic: str) -> list[str]:
        return column(self._db, "SELECT paper FROM guide_topics WHERE topic = ? AND direct", topic)

    def spellings(self, topic: str) -> list[str]:
        """The topics that differ from this one in letter case at most."""
        return column(self._db, f"{_SPELLINGS} ORDER BY topic", topic.casefold())

    def topics(self) -> list[tuple[str, int]]:
        """Each with its number of papers, by name."""
        return self._db.execute("SELECT topic, papers FROM guide_counts ORDER BY topic").fetchall()

    def tag_counts(self, proposed: bool) -> list[tuple[str, int]]:
        """Tags as they are spelled, the most used first."""
        query = """SELECT tag, count(DISTINCT paper) AS n FROM paper_tags WHERE (kind = 'proposed') = ?
            GROUP BY tag ORDER BY n DESC, tag"""
        return self._db.execute(query, (proposed,)).fetchall()

    def newest(self, limit: int) -> list[str]:
        return column(
            self._db, "SELECT paper FROM guide_lines ORDER BY added DESC, year DESC, paper LIMIT ?", limit
        )

    def years(self) -> tuple[int | None, int | None]:
        ends = "SELECT (SELECT min(year) FROM guide_lines), (SELECT max(year) FROM guide_lines)"
        first, last = self._db.execute(ends).fetchone()
        return first, last

    def owe(self, names: Iterable[str]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO guide_owed VALUES (?)", [(name,) for name in names])

    def owed(self) -> set[str]:
        return set(column(self._db, "SELECT name FROM guide_owed"))

    def stamps(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT name, stamp FROM guide_files"))

    def stamp(self, name: str) -> str | None:
        return next(iter(column(self._db, "SELECT stamp FROM guide_files WHERE name = ?", name)), None)

    def faults(self) -> list[str]:
        return column(
            self._db, "SELECT DISTINCT fault FROM guide_files WHERE fault IS NOT NULL ORDER BY fault"
        )

    def done(self, name: str, stamp: str, fault: str | None = None) -> None:
        self._db.execute("DELETE FROM guide_owed WHERE name = ?", (name,))
        self._db.execute("REPLACE INTO guide_files VALUES (?, ?, ?)", (name, stamp, fault))
