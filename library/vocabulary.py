"""tags.yaml: the tags with their descriptions and aliases, and the rejected names."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from papersd.library.errors import BrokenFile, unreadable
from papersd.library.frontmatter import load_yaml
from papersd.library.layout import Library
from papersd.library.markdown import line_at, one_line
from papersd.library.records import Fault
from papersd.library.regions import conflict_fault
from papersd.library.text_files import read_text

FILE = "tags.yaml"
SECTIONS = ("tags", "aliases", "proposals", "rejected")
_LISTS_SOMETHING = re.compile(r"(?:\s|#.*\n)*(?<!\n)[^\s#]|(?:\s|#.*\n)*-")


@dataclass(frozen=True)
class Tag:
    description: str | None = None
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Vocabulary:
    """What the file says. A tag on a paper belongs to the vocabulary too, listed here or not."""

    tags: dict[str, Tag] = field(default_factory=dict)
    rejected: tuple[str, ...] = ()


def load_vocabulary(library: Library) -> Vocabulary:
    """Empty where there is no tags.yaml. Raises BrokenFile."""
    try:
        return parse_vocabulary(read_text(library.vocabulary) or "")
    except OSError as error:
        raise BrokenFile(unreadable(FILE, error)) from error


@lru_cache(maxsize=1)  # the daemon asks at every rescan
def parse_vocabulary(text: str) -> Vocabulary:
    """Raises BrokenFile."""
    if conflict := conflict_fault(text, FILE):
        raise BrokenFile(conflict)
    document = load_yaml(text, FILE) or {}
    _refuse_repeated_section(text)
    sections = _lower_keys(document)
    if "tags" in sections:
        listed = sections["tags"]
    elif isinstance(document, dict):  # some collections list their tags at the margin
        listed = {name: entry for name, entry in document.items() if name.lower() not in SECTIONS}
    elif isinstance(document, list):
        listed = document
    else:
        message = "not a list of tags. Start with a line `tags:`, and indent one `name: {}` a line below it."
        raise BrokenFile(Fault(FILE, 1, message))
    tags = {name: _tag(entry) for name, entry in _entries(listed).items()}
    for alias, target in _entries(sections.get("aliases")).items():
        name, aliases = (alias, _names(target)) if isinstance(target, list) else (_text(target), (alias,))
        if name:
            known = tags.get(name, Tag())
            tags[name] = Tag(known.description, known.aliases + aliases)
    return Vocabulary(tags, _names(sections.get("rejected")))


def _refuse_repeated_section(text: str) -> None:
    """YAML keeps only the last, so whatever the earlier one lists would be lost without a word."""
    for name in ("tags", "aliases", "rejected"):
        heads = list(re.finditer(rf"(?im)^{name}:", text))
        if any(_LISTS_SOMETHING.match(text, head.end()) for head in heads[:-1]):
            line = line_at(text, heads[-1].start())
            raise BrokenFile(Fault(FILE, line, f"`{name}` is given twice. Put both lists under one."))


def _tag(entry: Any) -> Tag:
    if isinstance(entry, list):
        return Tag(None, _names(entry))
    if not isinstance(entry, dict):
        return Tag(_text(entry))
    given = _lower_keys(entry)
    return Tag(_text(given.get("description")), _names(given.get("aliases")))


def _entries(value: Any) -> dict[str, Any]:
    """By name, whether written as a mapping, a list, or words with commas or on lines."""
    if isinstance(value, str):
        value = re.split("[,;\n]", value)
    found: dict[str, Any] = {}
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, str):
            found[item] = None
        elif isinstance(item, dict):
            name = _text(_lower_keys(item).get("name")) if item is not value else None
            found |= {name: item} if name else item
    return {name: entry for written, entry in found.items() if (name := _text(written))}


def _names(value: Any) -> tuple[str, ...]:
    return tuple(_entries(value))


def _text(value: Any) -> str | None:
    return one_line(value) or None if isinstance(value, str) and value.strip() not in ("~", "null") else None


def _lower_keys(value: Any) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
