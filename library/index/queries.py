"""What the queries of every table share."""

import json
import sqlite3
from collections.abc import Iterable


def json_list(values: Iterable[int | str]) -> str:
    """For `json_each(?)`, which takes any number of values as one."""
    return json.dumps(list(values))


def column(db: sqlite3.Connection, query: str, *values: object) -> list[str]:
    return [row[0] for row in db.execute(query, values)]
