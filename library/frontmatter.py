"""YAML frontmatter. Every value is a string, and an edit touches only the lines of its own key."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from papersd.library.errors import BrokenFile
from papersd.library.markdown import line_at
from papersd.library.records import Fault
from papersd.library.typing_slips import stray_character

BLOCK = re.compile(r"\A\s*?---[ \t\r]*\n(.*?)^(?:---|\.\.\.)[ \t\r]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_UNCLOSED = re.compile(r"\A\s*?---[ \t\r]*\n(?=[\w-]+:)")
# A key at the margin, with the indented, listed or closing lines that belong to it.
_ENTRY = re.compile(
    r"""^["']?([\w-]+)["']?[ \t]*:(.*\n(?:(?:[ \t\r]*\n|#.*\n)*(?:[ \t]+\S|-[ \t\r\n]|\]).*\n)*)""",
    re.MULTILINE,
)
_QUOTED_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'|(?<=\s)(#[^\r\n]*)""")
_PLAIN = re.compile(r"[^\W\d_][\w/.+-]*")
_NOT_STRINGS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_FALSE_SPACE = re.compile(r"^ *(?:[\w-]+:?)?([^\S \t\r\n])", re.MULTILINE)  # as pasted from a web page
_REMEDY = "Indent with spaces, put one after each colon, and quote values that hold `: ` or `#`."


@dataclass(frozen=True)
class Frontmatter:
    fields: dict[str, Any] = field(default_factory=dict)  # keys in lower case
    body: str = ""
    fault: Fault | None = None  # the YAML is broken, and `fields` is what could be read key by key

    def text(self, key: str) -> str | None:
        value = self.fields.get(key)
        return value.strip() or None if isinstance(value, str) else None

    def items(self, key: str) -> tuple[str, ...]:
        """A list, however it is written: block, flow or words with commas."""
        value = self.fields.get(key)
        if isinstance(value, str):
            value = [] if value in ("~", "null") else [part.strip("\"' ") for part in re.split("[,;]", value)]
        names = (item.strip() for item in value if isinstance(item, str)) if isinstance(value, list) else ()
        return tuple(dict.fromkeys(filter(None, names)))


def load_yaml(text: str, file: str, first_line: int = 1) -> Any:
    """YAML with every scalar as a string, so that `no` and `1.10` stay as typed. Raises BrokenFile."""
    import yaml

    try:
        return yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = first_line + min(mark.line, max(text.count("\n") - 1, 0)) if mark else first_line
        problem = getattr(error, "problem", None) or "it cannot be read"
        fault = Fault(file, line, f"not valid YAML: {problem}. {_REMEDY}")
        raise BrokenFile(_false_space(text, file, first_line) or fault) from error


def parse(text: str, file: str = "") -> Frontmatter:
    block = BLOCK.match(text)
    if block is None:
        fault = Fault(file, 1, "the frontmatter never ends. Close it with a line `---`.")
        return Frontmatter(body=text, fault=fault if _UNCLOSED.match(text) else None)
    body, first_line = text[block.end() :], line_at(text, block.start(1))
    try:
        fields = load_yaml(block[1], file, first_line) or {}
    except BrokenFile as broken:
        return Frontmatter(_key_by_key(block[1]), body, broken.fault)
    if not isinstance(fields, dict):
        fault = Fault(file, first_line, f"the frontmatter is not made of `key: value` lines. {_REMEDY}")
        return Frontmatter(_key_by_key(block[1]), body, _false_space(block[1], file, first_line) or fault)
    return Frontmatter({key.lower(): value for key, value in fields.items()}, body)


def written_entries(text: str) -> list[tuple[int, str, str]]:
    """The line, the key in lower case and the value as typed, of each entry of the frontmatter."""
    block = BLOCK.match(text)
    entries = _ENTRY.finditer(text, *block.span(1)) if block else ()
    return [(line_at(text, entry.start()), entry[1].lower(), entry[2]) for entry in entries]


def with_list(text: str, key: str, items: Sequence[str] | None, file: str = "") -> str:
    """The text with `key: [items]` in its frontmatter; None removes the key. Raises BrokenFile."""
    before = parse(text, file)
    if before.fault:
        raise BrokenFile(before.fault)
    if (before.items(key) if key in before.fields else None) == (None if items is None else tuple(items)):
        return text
    line = "" if items is None else f"{key}: [{', '.join(map(scalar, items))}]\n"
    block = BLOCK.match(text)
    if block is None:
        return f"---\n{line}---\n{text}"
    start, end = block.end(1), block.end(1)
    for entry in _ENTRY.finditer(text, block.start(1), block.end(1)):
        if entry[1].lower() == key:
            start, end = entry.span()
    line += "".join(f"{comment}\n" for comment in _QUOTED_OR_COMMENT.findall(text, start, end) if comment)
    edited = text[:start] + line + text[end:]
    after = parse(edited, file)
    if after.fault or {**after.fields, key: None} != {**before.fields, key: None}:
        message = f"`{key}` cannot be set without changing other keys. Start each key on its own line."
        raise BrokenFile(Fault(file, 2, message))
    return edited


def scalar(value: str) -> str:
    """A string as YAML, quoted wherever a reader could take it for anything else."""
    if _PLAIN.fullmatch(value) and value.lower() not in _NOT_STRINGS:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)


def _false_space(text: str, file: str, first_line: int) -> Fault | None:
    if not (found := _FALSE_SPACE.search(text)):
        return None
    line = first_line + text.count("\n", 0, found.start())
    return Fault(file, line, f"not valid YAML. {stray_character(found[1]) or _REMEDY}")


def _key_by_key(block: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for entry in _ENTRY.finditer(block):
        try:
            fields[entry[1].lower()] = load_yaml("value: " + entry[2].replace("\t", "  "), "")["value"]
        except BrokenFile:
            fields[entry[1].lower()] = " ".join(entry[2].split()).strip("[]\"'")
    return fields
