"""Tables for references, the papers that they match, and what papers have in common."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import msgspec

from papersd.library.index.queries import column, decoded, json_list
from papersd.library.records import Mention, Reference

SCHEMA = """
-- Rules 4. Raise the number with any change to keys, matching or traits, so that old indexes are rebuilt.
CREATE TABLE refs (
    id INTEGER PRIMARY KEY, citing TEXT NOT NULL, work TEXT NOT NULL, author TEXT, doi TEXT, arxiv_id TEXT,
    place TEXT, mentions INTEGER NOT NULL, record BLOB NOT NULL
);
CREATE INDEX refs_by_citing ON refs (citing);
-- A reference and a paper are compared only where they share a key.
-- A paper brings some 200 of these. FTS5 appends them, where a B-tree would rewrite a page for each.
CREATE VIRTUAL TABLE ref_keys USING fts5(keys, detail = none, columnsize = 0, tokenize = ascii);
CREATE TABLE paper_keys (key INTEGER, paper TEXT, PRIMARY KEY (key, paper)) WITHOUT ROWID;
CREATE INDEX paper_keys_by_paper ON paper_keys (paper);
-- For each reference, the paper that it matches best.
CREATE TABLE matches (ref INTEGER PRIMARY KEY, citing TEXT, cited TEXT, evidence TEXT);
CREATE INDEX matches_by_citing ON matches (citing, cited);
CREATE INDEX matches_by_cited ON matches (cited, citing);
-- A paper that lists itself, or its own preprint, makes neither a link nor a lead.
CREATE VIEW citations AS SELECT * FROM matches WHERE citing != cited;
-- How many papers cite each, kept up as they come and go, since it is asked for after every arrival.
CREATE TABLE cited_counts (cited TEXT PRIMARY KEY, papers INTEGER) WITHOUT ROWID;
CREATE INDEX cited_counts_by_papers ON cited_counts (papers DESC, cited);
CREATE TRIGGER count_citation AFTER INSERT ON matches
WHEN (SELECT count(*) FROM citations WHERE citing = new.citing AND cited = new.cited) = 1 BEGIN
    INSERT INTO cited_counts VALUES (new.cited, 1) ON CONFLICT (cited) DO UPDATE SET papers = papers + 1;
END;
CREATE TRIGGER uncount_citation AFTER DELETE ON matches WHEN old.citing != old.cited
AND NOT EXISTS (SELECT 1 FROM matches WHERE citing = old.citing AND cited = old.cited) BEGIN
    UPDATE cited_counts SET papers = papers - 1 WHERE cited = old.cited;
    DELETE FROM cited_counts WHERE cited = old.cited AND papers = 0;
END;
CREATE TABLE traits (trait TEXT, paper TEXT, PRIMARY KEY (trait, paper)) WITHOUT ROWID;
CREATE INDEX traits_by_paper ON traits (paper);
-- What each citations.md held when it was last written.
CREATE TABLE related (paper TEXT, other TEXT, strength INTEGER, PRIMARY KEY (paper, other)) WITHOUT ROWID;
CREATE INDEX related_by_other ON related (other);
CREATE TABLE citation_files (paper TEXT PRIMARY KEY, checksum INTEGER, has_list INTEGER) WITHOUT ROWID;
"""

_REFERENCE = msgspec.msgpack.Decoder(Reference)

# Number, citing paper, work, author, DOI, arXiv id and place.
Spelling = tuple[int, str, str, str | None, str | None, str | None, str | None]


@dataclass(frozen=True, slots=True)
class Entry:
    """One entry of a paper's reference list."""

    citing: str
    work: str  # the same for equal spellings of one work
    mentions: int
    reference: Reference  # with one of its mentions


@dataclass(frozen=True, slots=True)
class Citation:
    citing: str
    cited: str
    evidence: str
    label: str | None
    mention: Mention | None


@dataclass(frozen=True, slots=True)
class FileState:
    """A citations.md as it was last read or written."""

    checksum: int | None = None
    has_list: bool = False  # its reference list is up to date


class Links:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def cites(self, paper_id: str) -> list[str]:
        return column(self._db, "SELECT DISTINCT cited FROM citations WHERE citing = ? ORDER BY 1", paper_id)

    def cited_by(self, paper_id: str) -> list[str]:
        return column(self._db, "SELECT DISTINCT citing FROM citations WHERE cited = ? ORDER BY 1", paper_id)

    def edges(self) -> list[tuple[str, str]]:
        """Every citing and cited paper."""
        return self._db.execute("SELECT DISTINCT citing, cited FROM citations ORDER BY 1, 2").fetchall()

    def most_cited(self, limit: int) -> list[tuple[str, int]]:
        query = "SELECT cited, papers FROM cited_counts ORDER BY papers DESC, cited LIMIT ?"
        return self._db.execute(query, (limit,)).fetchall()

    def citation(self, citing: str, cited: str) -> Citation:
        """Of two entries for one paper, the one that the text mentions more."""
        query = """SELECT evidence, record FROM citations JOIN refs ON id = ref
            WHERE citations.citing = ? AND cited = ? ORDER BY mentions DESC, ref LIMIT 1"""
        evidence, record = self._db.execute(query, (citing, cited)).fetchone()
        reference = decoded(_REFERENCE.decode, record)
        return Citation(citing, cited, evidence, reference.label, next(iter(reference.mentions), None))

    def newest_citing(self, paper_id: str, limit: int) -> list[str]:
        query = """SELECT id FROM papers WHERE id IN (SELECT citing FROM citations WHERE cited = ?)
            ORDER BY year DESC, id LIMIT ?"""
        return column(self._db, query, paper_id, limit)

    def set_cited(self, ref: int, citing: str, best: tuple[str, str] | None) -> set[str]:
        """`best` is the cited paper and the evidence. Returns the papers whose links changed."""
        old = self._db.execute("SELECT cited, evidence FROM matches WHERE ref = ?", (ref,)).fetchone()
        if old == best:
            return set()
        self._db.execute("DELETE FROM matches WHERE ref = ?", (ref,))
        if best:
            self._db.execute("INSERT INTO matches VALUES (?, ?, ?, ?)", (ref, citing, *best))
        return {citing, *(row[0] for row in (old, best) if row)}

    def entries(self, paper_id: str) -> dict[int, Entry]:
        return self._entries("citing = ?", paper_id)

    def entry(self, ref: int) -> Entry:
        return self._entries("id = ?", ref)[ref]

    def works(self, paper_id: str) -> list[str]:
        return column(self._db, "SELECT work FROM refs WHERE citing = ?", paper_id)

    def unmatched_entries(self, paper_id: str) -> list[Entry]:
        where = "citing = ? AND NOT EXISTS (SELECT 1 FROM matches WHERE ref = id)"
        return list(self._entries(where, paper_id).values())

    def entries_with(self, keys: Iterable[int]) -> dict[int, Entry]:
        any_key = " OR ".join(map(_word, keys))
        return self._entries("id IN (SELECT rowid FROM ref_keys(?))", any_key) if any_key else {}

    def unmatched_spellings(self) -> Iterator[Spelling]:
        """Of each reference that matches no paper."""
        return self._db.execute(
            """SELECT id, citing, work, author, doi, arxiv_id, place FROM refs
            WHERE NOT EXISTS (SELECT 1 FROM matches WHERE ref = id) ORDER BY citing, id"""
        )

    def add_entry(self, entry: Entry, author: str | None, place: str | None, keys: Iterable[int]) -> int:
        reference = entry.reference
        row = (entry.citing, entry.work, author, reference.doi, reference.arxiv_id, place, entry.mentions)
        insert = "INSERT INTO refs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
        ref = self._db.execute(insert, (*row, msgspec.msgpack.encode(reference))).lastrowid or 0
        self._db.execute(
            "INSERT INTO ref_keys (rowid, keys) VALUES (?, ?)", (ref, " ".join(map(_word, keys)))
        )
        return ref

    def remove_entries(self, paper_id: str) -> None:
        self._db.execute(
            "DELETE FROM ref_keys WHERE rowid IN (SELECT id FROM refs WHERE citing = ?)", (paper_id,)
        )
        self._db.execute("DELETE FROM matches WHERE citing = ?", (paper_id,))
        self._db.execute("DELETE FROM refs WHERE citing = ?", (paper_id,))

    def papers_with(self, keys: Iterable[int]) -> list[str]:
        query = "SELECT DISTINCT paper FROM json_each(?) CROSS JOIN paper_keys ON paper_keys.key = value"
        return sorted(column(self._db, query, json_list(keys)))

    def keys(self, paper_id: str) -> list[int]:
        return [row[0] for row in self._db.execute("SELECT key FROM paper_keys WHERE paper = ?", (paper_id,))]

    def set_keys(self, paper_id: str, keys: Iterable[int]) -> None:
        self._db.execute("DELETE FROM paper_keys WHERE paper = ?", (paper_id,))
        self._db.executemany("INSERT INTO paper_keys VALUES (?, ?)", [(key, paper_id) for key in keys])

    def traits(self, paper_id: str) -> set[str]:
        return set(column(self._db, "SELECT trait FROM traits WHERE paper = ?", paper_id))

    def holders(self, trait: str, limit: int) -> list[str]:
        return column(self._db, "SELECT paper FROM traits WHERE trait = ? LIMIT ?", trait, limit)

    def sharing(self, traits: Iterable[str], most: int) -> list[tuple[str, int]]:
        """How many of these traits each paper has, of those that no more than `most` papers have."""
        query = """SELECT paper, count(*) FROM json_each(?) CROSS JOIN traits ON trait = value
            WHERE (SELECT 1 FROM traits WHERE trait = value LIMIT 1 OFFSET ?) IS NULL GROUP BY paper"""
        return self._db.execute(query, (json_list(traits), most)).fetchall()

    def set_traits(self, paper_id: str, traits: Iterable[str]) -> None:
        self._db.execute("DELETE FROM traits WHERE paper = ?", (paper_id,))
        self._db.executemany("INSERT INTO traits VALUES (?, ?)", [(trait, paper_id) for trait in traits])

    def related(self, paper_id: str) -> dict[str, int]:
        return dict(self._db.execute("SELECT other, strength FROM related WHERE paper = ?", (paper_id,)))

    def listing_as_related(self, paper_id: str) -> list[str]:
        return column(self._db, "SELECT paper FROM related WHERE other = ?", paper_id)

    def set_related(self, paper_id: str, strengths: Mapping[str, int]) -> None:
        self._db.execute("DELETE FROM related WHERE paper = ?", (paper_id,))
        rows = [(paper_id, *row) for row in strengths.items()]
        self._db.executemany("INSERT INTO related VALUES (?, ?, ?)", rows)

    def file_state(self, paper_id: str) -> FileState:
        query = "SELECT checksum, has_list FROM citation_files WHERE paper = ?"
        return FileState(*self._db.execute(query, (paper_id,)).fetchone() or ())

    def set_file_state(self, paper_id: str, state: FileState) -> None:
        row = (paper_id, state.checksum, state.has_list)
        self._db.execute("REPLACE INTO citation_files VALUES (?, ?, ?)", row)

    def _entries(self, where: str, *values: object) -> dict[int, Entry]:
        query = f"SELECT id, citing, work, mentions, record FROM refs WHERE {where} ORDER BY id"
        return {
            ref: Entry(citing, work, mentions, decoded(_REFERENCE.decode, record))
            for ref, citing, work, mentions, record in self._db.execute(query, values)
        }


def _word(key: int) -> str:
    return f"{key % 2**32:x}"
