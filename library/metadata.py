"""metadata.json, as papersd writes it and as people and other tools do."""

import json
import re
from dataclasses import fields, replace
from functools import partial
from typing import Any

from papersd.library.errors import BrokenFile
from papersd.library.identifiers import find_doi, read_arxiv_id
from papersd.library.markdown import one_line
from papersd.library.names import parse_name, parse_names
from papersd.library.records import Author, Fault, Header
from papersd.library.regions import conflict_fault
from papersd.library.typing_slips import stray_character

HEADER_KEYS = tuple(field.name for field in fields(Header))


def parse_metadata(text: str, file: str) -> dict[str, Any]:
    """The object as it stands. Raises BrokenFile."""
    try:
        record = json.loads(text, strict=False, object_pairs_hook=partial(_object, file))
    except json.JSONDecodeError as error:
        advice = stray_character(text[error.pos : error.pos + 1])
        message = (
            f"not valid JSON: {error.msg}. {advice or 'Look for a missing or extra comma or quotation mark.'}"
        )
        raise BrokenFile(conflict_fault(text, file) or Fault(file, error.lineno, message)) from error
    except (RecursionError, ValueError) as error:
        raise BrokenFile(Fault(file, 1, f"cannot be read as JSON: {error}.")) from error
    if not isinstance(record, dict):
        raise BrokenFile(Fault(file, 1, 'not a JSON object. It should look like {"title": "…"}.'))
    return record


def format_metadata(record: dict[str, Any]) -> str:
    return json.dumps(record, indent=2, ensure_ascii=False) + "\n"


def to_record(header: Header) -> dict[str, Any]:
    return {key: getattr(header, key) for key in HEADER_KEYS} | {
        "authors": [author.display for author in header.authors],
        "year": str(header.year) if header.year else None,
        "keywords": list(header.keywords),
    }


def overlay(header: Header, record: dict[str, Any]) -> Header:
    """`header` with every field that the record has, in whatever shape it has it."""
    given = _lower_keys(record)
    for other, key in (("author", "authors"), ("journal", "venue"), ("arxiv", "arxiv_id")):
        if other in given:
            given.setdefault(key, given[other])
    changes = {key: _field(key, given[key], header) for key in HEADER_KEYS if key in given}
    return replace(header, **changes)


def _object(file: str, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A person may type a field in without seeing that the file has it further down."""
    record: dict[str, Any] = {}
    given: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in HEADER_KEYS and value and given.setdefault(name, value) != value:
            raise BrokenFile(Fault(file, None, f'"{key}" is given twice. Keep one.'))
        record[key] = value or record.get(key) or value
    return record


def _lower_keys(record: dict[str, Any]) -> dict[str, Any]:
    """Of two spellings of a key, one that has a value counts."""
    return {key.strip().lower(): record[key] for key in sorted(record, key=lambda key: bool(record[key]))}


def _field(key: str, value: Any, read: Header) -> Any:
    if key == "authors":
        return _authors(value, read.authors)
    if key == "keywords":
        words = re.split("[,;]", value) if isinstance(value, str) else value
        return tuple(filter(None, map(_text, words))) if isinstance(words, list) else ()
    text = _text(value)
    if text is None:
        return None
    if key == "year":
        year = re.search(r"(?<!\d)[12]\d{3}(?!\d)", text)
        return int(year[0]) if year else None
    if key == "doi":
        return find_doi(text)
    if key == "arxiv_id":
        return read_arxiv_id(text)
    return text


def _text(value: Any) -> str | None:
    if isinstance(value, list) and value:  # as Crossref gives a title
        value = value[0]
    return one_line(str(value)) or None if isinstance(value, str | int | float) else None


def _authors(value: Any, read: tuple[Author, ...]) -> tuple[Author, ...]:
    if isinstance(value, str):
        return parse_names(one_line(value))
    # A display string does not say where the family name starts, so keep the split that was read.
    known = {author.display: author for author in read}
    authors = []
    for written in value if isinstance(value, list) else ():
        entry = _lower_keys(written) if isinstance(written, dict) else written
        if isinstance(entry, dict) and (family := _text(entry.get("family"))):
            authors.append(Author(_text(entry.get("given")) or "", family))
        elif name := _text(entry.get("name") or entry.get("literal") if isinstance(entry, dict) else entry):
            authors.append(known.get(name) or parse_name(name))
    return tuple(authors)
