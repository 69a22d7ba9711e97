"""The record of each paper, as its folder last stood."""

import sqlite3
from collections.abc import Iterable, Iterator

import msgspec

from papersd.library.folder import Stamps
from papersd.library.index.queries import column, decoded, json_list
from papersd.library.records import Paper

SCHEMA = """
CREATE TABLE papers (
    id TEXT PRIMARY KEY, folded_id TEXT NOT NULL, doi TEXT, arxiv_id TEXT, year INTEGER, added TEXT,
    title TEXT NOT NULL, flagged INTEGER NOT NULL, record BLOB NOT NULL
);
CREATE INDEX papers_by_folded_id ON papers (folded_id);
CREATE INDEX papers_by_doi ON papers (doi);
CREATE INDEX papers_by_arxiv_id ON papers (arxiv_id);
CREATE INDEX papers_by_added ON papers (added);
CREATE INDEX papers_flagged ON papers (id) WHERE flagged;
CREATE TABLE stamps (paper TEXT PRIMARY KEY, files BLOB NOT NULL) WITHOUT ROWID;
-- Folders in which git left only the PDF of a paper that it removed. They have stamps, but are no papers.
CREATE TABLE leftovers (folder TEXT PRIMARY KEY, sha256 TEXT) WITHOUT ROWID;
CREATE TABLE hashes (sha256 TEXT, paper TEXT, PRIMARY KEY (sha256, paper)) WITHOUT ROWID;
CREATE INDEX hashes_by_paper ON hashes (paper);
-- kind is own, auto or proposed
CREATE TABLE paper_tags (paper TEXT, tag TEXT, kind TEXT, PRIMARY KEY (paper, tag, kind)) WITHOUT ROWID;
CREATE INDEX paper_tags_by_tag ON paper_tags (tag, kind);
"""

_PAPER = msgspec.json.Decoder(Paper)
_STAMPS = msgspec.msgpack.Decoder(Stamps)


class Papers:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, paper_id: str) -> Paper | None:
        return next(self._select("WHERE id = ?", paper_id), None)

    def all(self) -> Iterator[Paper]:
        return self._select("ORDER BY id")

    def ids(self) -> list[str]:
        return column(self._db, "SELECT id FROM papers ORDER BY id")

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM papers").fetchone()[0])

    def has_id(self, name: str) -> bool:
        """In any letter case, since some disks ignore it."""
        return any(self._select("WHERE folded_id = ?", name.casefold()))

    def with_hash(self, sha256: str) -> Paper | None:
        return next(self._select("JOIN hashes ON paper = id WHERE sha256 = ? ORDER BY id", sha256), None)

    def with_identifier(self, doi: str | None, arxiv_id: str | None) -> list[Paper]:
        return list(self._select("WHERE doi = ? OR arxiv_id = ? ORDER BY id", doi, arxiv_id))

    def with_prefix(self, prefix: str, limit: int) -> list[Paper]:
        low = prefix.casefold()
        where = "WHERE folded_id >= ? AND folded_id < ? ORDER BY folded_id, id LIMIT ?"
        return list(self._select(where, low, low + "\U0010ffff", limit))

    def with_tag(self, tag: str) -> list[Paper]:
        """Papers with the tag or a child of it, the user's or ours, in any letter case."""
        where = """WHERE id IN (SELECT paper FROM paper_tags WHERE kind != 'proposed'
            AND lower(substr(tag || '/', 1, ?)) = lower(?)) ORDER BY id"""
        return list(self._select(where, len(tag) + 1, f"{tag}/"))

    def added_since(self, time: str) -> list[Paper]:
        return list(self._select("WHERE added >= ? ORDER BY added, id", time))

    def flagged(self) -> list[Paper]:
        """Papers that need a person's eye."""
        return list(self._select("WHERE flagged ORDER BY id"))

    def stamps(self, paper_id: str) -> Stamps:
        row = self._db.execute("SELECT files FROM stamps WHERE paper = ?", (paper_id,)).fetchone()
        return decoded(_STAMPS.decode, row[0]) if row else {}

    def stamps_of(self, names: Iterable[str]) -> Iterator[tuple[str, Stamps]]:
        """In one query, since a scan asks for thousands."""
        query = "SELECT value, files FROM json_each(?) LEFT JOIN stamps ON paper = value"
        for name, files in self._db.execute(query, (json_list(names),)):
            yield name, decoded(_STAMPS.decode, files) if files else {}

    def stamped(self) -> list[str]:
        """The papers and the leftovers."""
        return column(self._db, "SELECT paper FROM stamps")

    def leftovers(self) -> dict[str, str | None]:
        """Each with the hash of its PDF."""
        return dict(self._db.execute("SELECT folder, sha256 FROM leftovers ORDER BY folder"))

    def add_leftover(self, name: str, sha256: str | None) -> None:
        self._db.execute("REPLACE INTO leftovers VALUES (?, ?)", (name, sha256))

    def set_stamps(self, paper_id: str, stamps: Stamps) -> None:
        self._db.execute("REPLACE INTO stamps VALUES (?, ?)", (paper_id, msgspec.msgpack.encode(stamps)))

    def put(self, paper: Paper) -> None:
        self.remove(paper.id)
        header = paper.header
        flagged = paper.doubtful_title or paper.needs_ocr or paper.hidden_text or bool(paper.faults)
        columns = (paper.id.casefold(), header.doi, header.arxiv_id, header.year, paper.added, paper.title)
        row = (paper.id, *columns, flagged, msgspec.json.encode(paper))
        self._db.execute("INSERT INTO papers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        hashes = [(sha256, paper.id) for sha256 in (paper.sha256, *paper.version_hashes) if sha256]
        self._db.executemany("INSERT OR IGNORE INTO hashes VALUES (?, ?)", hashes)
        kinds = {"own": paper.tags, "auto": paper.auto_tags, "proposed": paper.proposed_tags}
        tags = [(paper.id, tag, kind) for kind, names in kinds.items() for tag in names]
        self._db.executemany("INSERT OR IGNORE INTO paper_tags VALUES (?, ?, ?)", tags)

    def remove(self, paper_id: str) -> None:
        self._db.execute("DELETE FROM papers WHERE id = ?", (paper_id,))
        self._db.execute("DELETE FROM leftovers WHERE folder = ?", (paper_id,))
        for table in ("stamps", "hashes", "paper_tags"):
            self._db.execute(f"DELETE FROM {table} WHERE paper = ?", (paper_id,))

    def _select(self, clause: str, *values: object) -> Iterator[Paper]:
        return (
            decoded(_PAPER.decode, row[0])
            for row in self._db.execute(f"SELECT record FROM papers {clause}", values)
        )
