"""The fields of a BibTeX entry. The parser forgives slips that hide the next field, so these refuse them."""

import re

from bibtexparser.model import Entry

from papersd.library.errors import Refusal

_COMMENT = re.compile(r"(?<!\S)%.*")
_GAP = re.compile(r"(?:\s|%.*)*")
_BARE = re.compile(r'(?:[^\s#={}"]+(?:[ \t]+(?=[^\s%#]))?)*')
_DELIMITER = re.compile(r'(?<!\\)[{}"]')
# An abstract may well say "n = {1, 2}", so only the names of fields count.
_NAMES = (
    "title|author|editor|year|date|journal|journaltitle|booktitle|publisher|school|institution|volume|number"
    "|pages|doi|url|eprint|abstract|keywords|file|pdf|note"
)
_FIELD_START = re.compile(rf'[,}}"\n]\s*({_NAMES})\s*=\s*(?:[{{"]|\w+ *,? *$)', re.I | re.M)


def read_fields(entry: Entry, after: str, strings: dict[str, str]) -> dict[str, str]:
    """By name in lower case. `after` is the loose text that follows the entry. Raises Refusal."""
    fields = {}
    for field in entry.fields:
        name = _COMMENT.sub("", field.key).strip().lower()
        if not name:  # the line is commented out
            continue
        line = (field.start_line or 0) + 1
        if re.search(r'[\s{}"]', name):
            raise _slip(f"there is stray text before `{name.split()[-1]}` on line {line}")
        value = read_value(str(field.value), strings)
        if value is None:
            raise _slip(f"`{name}` on line {line} has an unpaired brace or quote, or no comma after it")
        if inner := _FIELD_START.search(value):
            raise _slip(f"`{name}` on line {line} is not closed before `{inner[1]}`")
        fields[name] = value
    if lost := _FIELD_START.search(_COMMENT.sub("", f"\n{after}")):
        raise _slip(f"one closing brace too many ends it before `{lost[1]}`")
    return fields


def read_value(raw: str, strings: dict[str, str]) -> str | None:
    """The text inside braces or quotes, or the pieces of a `#` chain joined. None where it is neither."""
    text = ""
    while True:
        raw = _GAP.sub("", raw, count=1)
        if raw.startswith(("{", '"')):
            if (end := _end_of_piece(raw)) is None:
                return None
            text += raw[1 : end - 1]
        else:
            end = len(raw) - len(_BARE.sub("", raw, count=1))
            text += strings.get(raw[:end].lower(), raw[:end])
        raw = _GAP.sub("", raw[end:], count=1)
        if not raw.startswith("#"):
            return None if raw else text
        raw = raw[1:]


def _end_of_piece(raw: str) -> int | None:
    closing, depth = "}" if raw[0] == "{" else '"', 0
    for mark in _DELIMITER.finditer(raw, 1):
        if mark[0] == closing and not depth:
            return mark.end()
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
    return None


def _slip(cause: str) -> Refusal:
    return Refusal(f"This entry is not valid BibTeX: {cause}. Mend it and add the file again.")
