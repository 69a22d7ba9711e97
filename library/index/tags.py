"""Tables for what the tagger keeps about papers. The records in them are the tagger's own."""

import sqlite3
from collections.abc import Iterator
from functools import partial

import msgspec

from papersd.library.index.queries import Record, column, decoded

SCHEMA = """
-- Rules 3. Raise the number with any change to the tagger's records or its model file.
CREATE TABLE tag_records (kind TEXT, paper TEXT, record BLOB NOT NULL, PRIMARY KEY (kind, paper));
CREATE INDEX tag_records_by_paper ON tag_records (paper);
"""

LIBRARY = ""  # stands in for a paper, in records about the whole library


class Tags:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, kind: type[Record], paper_id: str = LIBRARY) -> Record | None:
        query = "SELECT record FROM tag_records WHERE kind = ? AND paper = ?"
        row = self._db.execute(query, (kind.__name__, paper_id)).fetchone()
        return decoded(partial(msgspec.msgpack.decode, type=kind), row[0]) if row else None

    def all(self, kind: type[Record]) -> dict[str, Record]:
        rows = self._db.execute("SELECT paper, record FROM tag_records WHERE kind = ?", (kind.__name__,))
        decoder = msgspec.msgpack.Decoder(kind)
        return {paper_id: decoded(decoder.decode, record) for paper_id, record in rows}

    def put(self, record: object, paper_id: str = LIBRARY) -> None:
        row = (type(record).__name__, paper_id, msgspec.msgpack.encode(record))
        self._db.execute("REPLACE INTO tag_records VALUES (?, ?, ?)", row)

    def remove(self, paper_id: str) -> None:
        self._db.execute("DELETE FROM tag_records WHERE paper = ?", (paper_id,))

    def counts(self, kind: str) -> dict[str, int]:
        """How many papers have each tag as `own`, `auto` or `proposed`, most first."""
        query = "SELECT tag, count(*) FROM paper_tags WHERE kind = ? GROUP BY tag ORDER BY 2 DESC, 1"
        return dict(self._db.execute(query, (kind,)))

    def given(self) -> Iterator[tuple[str, str, str]]:
        """Paper, tag and kind of every tag that is the owner's or a guess."""
        return self._db.execute("SELECT paper, tag, kind FROM paper_tags WHERE kind != 'proposed'")

    def titles_proposing(self, tag: str, limit: int) -> list[str]:
        query = """SELECT title FROM paper_tags JOIN papers ON id = paper
            WHERE tag = ? AND kind = 'proposed' ORDER BY id LIMIT ?"""
        return column(self._db, query, tag, limit)
