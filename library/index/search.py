"""Tables for full-text search.

A paper has a row in each of three FTS5 tables, so that a new tag does not index its full text again.
They take text that is already folded, and keep none of it. FTS5 needs a row's old text to delete it,
so `search_sources` holds that, compressed.
"""

import json
import math
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from typing import Literal

from papersd.library.index.queries import column, decoded, json_list

Part = Literal["head", "body", "notes"]

# Each column, with how many times a word in it counts.
COLUMNS: dict[Part, dict[str, float]] = {
    "head": {"title": 5, "authors": 3, "tags": 2, "abstract": 1},
    "body": {"prose": 0.3, "bibliography": 0.03},
    "notes": {"notes": 1},
}
_TOKENIZER = "tokenize = 'porter ascii'"

SCHEMA = """
CREATE TABLE search_papers (
    number INTEGER PRIMARY KEY, paper TEXT NOT NULL UNIQUE, title TEXT, first_author TEXT, year INTEGER
);
CREATE INDEX search_papers_by_title ON search_papers (title);
CREATE INDEX search_papers_by_year ON search_papers (year, first_author);
CREATE TABLE search_sources (part TEXT, number INTEGER, source BLOB NOT NULL, PRIMARY KEY (part, number));
CREATE TABLE search_words (word TEXT PRIMARY KEY) WITHOUT ROWID;
""" + "".join(
    f"CREATE VIRTUAL TABLE search_{part} USING fts5({', '.join(columns)}, content = '', {_TOKENIZER});\n"
    for part, columns in COLUMNS.items()
)

_AMONG = "IN (SELECT value FROM json_each(?))"


class Search:
    """Papers go by number here. A phrase is folded words with spaces between them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def put_paper(self, paper_id: str, title: str, first_author: str, year: int | None) -> int:
        self._db.execute("INSERT OR IGNORE INTO search_papers (paper) VALUES (?)", (paper_id,))
        update = "UPDATE search_papers SET title = ?, first_author = ?, year = ? WHERE paper = ?"
        self._db.execute(update, (title, first_author, year, paper_id))
        return self.numbers([paper_id]).pop()

    def put_part(self, number: int, part: Part, texts: Sequence[str]) -> bool:
        """One text a column. Says whether they changed."""
        key = (part, number)
        row = self._db.execute(
            "SELECT source FROM search_sources WHERE part = ? AND number = ?", key
        ).fetchone()
        old = decoded(zlib.decompress, row[0]).decode().split("\0") if row else []
        new = list(texts) if any(texts) else []
        if old == new:
            return False
        table, places = f"search_{part}", ", ?" * len(COLUMNS[part])
        columns = ", ".join(COLUMNS[part])
        if old:
            delete = f"INSERT INTO {table} ({table}, rowid, {columns}) VALUES ('delete', ?{places})"
            self._db.execute(delete, (number, *old))
            self._db.execute("DELETE FROM search_sources WHERE part = ? AND number = ?", key)
        if new:
            self._db.execute(f"INSERT INTO {table} (rowid, {columns}) VALUES (?{places})", (number, *new))
            source = zlib.compress("\0".join(new).encode(), 1)
            self._db.execute("INSERT INTO search_sources VALUES (?, ?, ?)", (*key, source))
        return True

    def remove(self, paper_id: str) -> None:
        for number in self.numbers([paper_id]):
            for part in COLUMNS:
                self.put_part(number, part, ())
            self._db.execute("DELETE FROM search_papers WHERE number = ?", (number,))

    def add_words(self, words: Iterable[str]) -> None:
        insert = "INSERT OR IGNORE INTO search_words SELECT value FROM json_each(?)"
        self._db.execute(insert, (json_list(sorted(words)),))

    def words_like(self, word: str, slack: int, also: Iterable[str]) -> list[str]:
        """Words once seen that have the same first letter and about the same length, or are in `also`."""
        query = f"""SELECT word FROM search_words
            WHERE word >= ? AND word < ? AND length(word) BETWEEN ? AND ?
            UNION ALL SELECT word FROM search_words WHERE word {_AMONG}"""
        bounds = (word[0], word[0] + "\U0010ffff", len(word) - slack, len(word) + slack)
        return column(self._db, query, *bounds, json_list(also))

    def numbers(self, paper_ids: Iterable[str]) -> set[int]:
        return self._numbers(f"search_papers WHERE paper {_AMONG}", json_list(paper_ids))

    def everything(self) -> set[int]:
        return self._numbers("search_papers")

    def newest_first(self, numbers: Collection[int]) -> list[tuple[int, str]]:
        """Each with its id."""
        query = f"SELECT number, paper FROM search_papers WHERE number {_AMONG} ORDER BY year DESC, paper"
        return self._db.execute(query, (json_list(numbers),)).fetchall()

    def titled(self, title: str) -> set[int]:
        return self._numbers("search_papers WHERE title = ?", title)

    def first_authored(self, year: int, names: Iterable[str]) -> set[int]:
        where = f"year = ? AND first_author {_AMONG}"
        return self._numbers(f"search_papers WHERE {where}", year, json_list(names))

    def published(self, first: int, last: int) -> set[int]:
        return self._numbers("search_papers WHERE year BETWEEN ? AND ?", first, last)

    def tagged(self, tag: str) -> set[int]:
        """Papers with the tag or a child of it, in any letter case."""
        names = (row[0] for row in self._db.execute("SELECT DISTINCT tag FROM paper_tags"))
        fitting = [name for name in names if f"{name}/".casefold().startswith(f"{tag}/".casefold())]
        papers = f"SELECT paper FROM paper_tags WHERE tag {_AMONG} AND kind != 'proposed'"
        return self._numbers(f"search_papers WHERE paper IN ({papers})", json_list(fitting))

    def untagged(self) -> set[int]:
        tagged = "SELECT paper FROM paper_tags WHERE kind != 'proposed'"
        return self._numbers(f"search_papers WHERE paper NOT IN ({tagged})")

    def holding(self, part: Part, phrase: str, column: str | None = None) -> set[int]:
        return self._numbers(f"search_{part} WHERE {column or f'search_{part}'} MATCH ?", _quoted(phrase))

    def size(self, part: Part) -> int:
        return int(
            self._db.execute("SELECT count(*) FROM search_sources WHERE part = ?", (part,)).fetchone()[0]
        )

    def strengths(self, part: Part, phrase: str, among: Collection[int], rarity: float) -> dict[int, float]:
        """BM25's term frequency part, from 0 to 2.2. `rarity` is `fts_rarity`, which is divided out."""
        weights = ", ".join(map(str, COLUMNS[part].values()))
        query = f"""SELECT rowid, -bm25(search_{part}, {weights}) / ? FROM search_{part}
            WHERE search_{part} MATCH ? AND +rowid {_AMONG}"""
        return dict(self._db.execute(query, (rarity, _quoted(phrase), json_list(among))))

    def _numbers(self, source: str, *values: object) -> set[int]:
        row = self._db.execute(f"SELECT json_group_array(rowid) FROM {source}", values).fetchone()
        return set(json.loads(row[0]))


def fts_rarity(hits: int, rows: int) -> float:
    """The IDF that FTS5 applies. It vanishes for a word in half the rows, which ruins a small library."""
    rarity = math.log((max(rows - hits, 0) + 0.5) / (hits + 0.5))
    return rarity if rarity > 0 else 1e-6


def stems(words: Iterable[str]) -> dict[str, str]:
    """What the index holds for each folded word."""
    listed = list(words)
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(f"CREATE VIRTUAL TABLE words USING fts5(word, content = '', {_TOKENIZER})")
        db.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        db.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(listed))
        # A stemmer that works on bytes can cut a letter in two.
        rows = db.execute("SELECT doc, CAST(term AS BLOB) FROM stems")
        return {listed[position]: stem.decode(errors="ignore") for position, stem in rows}


def _quoted(phrase: str) -> str:
    return '"' + phrase.replace('"', " ") + '"'
