"""The topic file: what to read, and which questions to answer from it."""

import difflib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from papersd.handlers.templating import fill
from papersd.library.errors import PapersdError
from papersd.library.markdown import one_line
from papersd.library.text_files import create_text, decode
from papersd.library.toml_files import parse_toml

Text = Annotated[str, Meta(pattern=r"\S")]

_SLUG = re.compile(r"\w[\w.-]{0,99}")
_OUTPUT = re.compile(r"(?i)(?!step0-|review-issues-|extraction-status)\w[\w .-]{0,120}\.md")


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    id: Text | None = None
    tag: Text | None = None
    path: Text | None = None
    url: Text | None = None
    slug: str | None = None


class Axis(Struct, frozen=True, forbid_unknown_fields=True):
    name: Text
    extract: Text
    output: str = ""

    @property
    def slug(self) -> str:
        return "-".join(re.findall(r"\w+", self.name.lower()))[:60]


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    topic: Text
    sources: Annotated[tuple[Entry, ...], Meta(min_length=1)]
    axes: Annotated[tuple[Axis, ...], Meta(min_length=1)]
    knowledge_base: tuple[Text, ...] = ()
    output: Text = "drafts"
    continue_on_failure: bool = True
    sketch_language: Text = "pseudocode"
    style: str = ""


def write_example(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if not create_text(file, fill("extract/topic.toml")):
        raise PapersdError(f"{file} exists, and was left as it is. Give --init another name.")


def load_topic(file: Path) -> Topic:
    try:
        table = _lower_keys(parse_toml(decode(file.read_bytes()), file), file)
        topic = msgspec.convert(_in_full(table), Topic)
    except OSError as error:
        raise PapersdError(f"Cannot read {file}: {error.strerror}. --init writes an example.") from error
    except msgspec.ValidationError as error:
        raise PapersdError(f"{file}: {_explained(str(error))}") from error
    axes = tuple(
        replace(axis, name=one_line(axis.name), output=axis.output or f"extract-{axis.slug}.md")
        for axis in topic.axes
    )
    topic = replace(topic, axes=axes)
    if fault := next(iter(_faults(topic)), None):
        raise PapersdError(f"{file}: {fault}")
    return topic


def repeated(names: Iterable[str]) -> str | None:
    """The first name that comes twice, in any letter case, since some disks ignore it."""
    seen = set()
    for name in names:
        if name.casefold() in seen:
            return name
        seen.add(name.casefold())
    return None


def _lower_keys(value: Any, file: Path) -> Any:
    if isinstance(value, list):
        return [_lower_keys(item, file) for item in value]
    if not isinstance(value, dict):
        return value
    if twice := repeated(value):
        raise PapersdError(f"{file}: `{twice}` is also given in another letter case. Spell both alike.")
    return {key.lower(): _lower_keys(item, file) for key, item in value.items()}


def _in_full(table: dict[str, Any]) -> dict[str, Any]:
    """A bare string stands for a library id, and one file for a list of one."""
    if isinstance(table.get("knowledge_base"), str):
        table["knowledge_base"] = [table["knowledge_base"]]
    if isinstance(table.get("sources"), list):
        table["sources"] = [{"id": entry} if isinstance(entry, str) else entry for entry in table["sources"]]
    return table


def _explained(message: str) -> str:
    said = message.replace("`$.", "`").replace("`str` matching regex '\\\\S'", "some text")
    unknown = re.search(r"unknown field `(.*?)`(?: - at `\$\.(\w+))?", message)
    if not unknown:
        return f"{said}. `papersd extract --init` writes an example."
    shapes: dict[str, type[Struct]] = {"sources": Entry, "axes": Axis}
    keys = shapes.get(unknown[2], Topic).__struct_fields__
    if near := difflib.get_close_matches(unknown[1], keys, 1):
        return f"{said}. Did you mean `{near[0]}`?"
    if unknown[1] in Topic.__struct_fields__:
        return f"{said}. Move it above the first [[sources]] or [[axes]]."
    return f"{said}. The keys are {', '.join(keys)}."


def _faults(topic: Topic) -> Iterable[str]:
    for path in (topic.output, *topic.knowledge_base, *(entry.path or "" for entry in topic.sources)):
        if any(character < " " for character in path):
            yield f"the path {path!r} has a control character. Write it with /, or in single quotes."
    for number, entry in enumerate(topic.sources, 1):
        if sum(map(bool, (entry.id, entry.tag, entry.path, entry.url))) != 1:
            yield f"source {number} needs exactly one of id, tag, path and url."
        if entry.slug is not None and (entry.id or entry.tag):
            yield f"source {number} is in the library, where a paper's slug is its id. Remove the slug."
        if (entry.path or entry.url) and not _SLUG.fullmatch(entry.slug or ""):
            yield f'source {number} needs a slug of letters, digits, - and _, such as slug = "vendor-guide".'
    for axis in topic.axes:
        if not axis.slug:
            yield f"the axis {axis.name!r} needs a name with letters or digits."
        if not _OUTPUT.fullmatch(axis.output):
            yield f"the output {axis.output!r} should be a file name such as extract-{axis.slug}.md."
    for what in ("slug", "output"):
        if twice := repeated(getattr(axis, what) for axis in topic.axes):
            yield f"two axes would both be written as {twice!r}. Give each its own name and output."
