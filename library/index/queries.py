"""What the queries of every table share."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable
from typing import TypeVar

import msgspec

Record = TypeVar("Record")


class DamagedRecord(sqlite3.DatabaseError):
    """SQLite checks its pages, but not the values in them."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def decoded(decode: Callable[[bytes], Record], stored: bytes) -> Record:
    try:
        return decode(stored)
    except (msgspec.DecodeError, zlib.error, UnicodeDecodeError, TypeError) as error:
        raise DamagedRecord(f"a record of the index is damaged: {error}") from error


def json_list(values: Iterable[int | str]) -> str:
    """For `json_each(?)`, which takes any number of values as one."""
    return json.dumps(list(values))


def column(db: sqlite3.Connection, query: str, *values: object) -> list[str]:
    return [row[0] for row in db.execute(query, values)]
