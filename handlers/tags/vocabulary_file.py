"""Changes to tags.yaml. Each touches only its own lines, and is read back before it is saved."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files

from papersd.handlers.tags.names import name_key
from papersd.library import yaml_edits
from papersd.library.errors import BrokenFile
from papersd.library.frontmatter import load_yaml, scalar
from papersd.library.layout import Library
from papersd.library.records import Fault
from papersd.library.text_files import update_text
from papersd.library.vocabulary import FILE, SECTIONS, Vocabulary, parse_vocabulary

_PROPOSALS = re.compile(r"(?ms)(?<=^# papersd:begin proposals\n).*?(?=^# papersd:end)")


def list_proposals(library: Library, proposals: Sequence[str]) -> None:
    """Starts the file where there is none. A person's own file gets the list only between the marks."""
    listed = "proposals:\n" + "".join(f"  - {scalar(name)}\n" for name in proposals)

    def edit(text: str) -> str:
        text = text if library.vocabulary.exists() else _starting_text()
        edited = _PROPOSALS.sub(lambda _: listed, text, count=1)
        return edited if _holds(edited, parse_vocabulary(text).__eq__) else text

    update_text(library.vocabulary, edit)


def add_tag(library: Library, name: str) -> None:
    _update(library, name, lambda text: _with_tag(text, name), lambda now: _is_listed(now, name))


def add_rejection(library: Library, name: str) -> None:
    def edit(text: str) -> str:
        return text if name in parse_vocabulary(text).rejected else yaml_edits.add(text, ["rejected"], name)

    _update(library, name, edit, lambda now: name in now.rejected)


def add_alias(library: Library, old: str, new: str) -> None:
    """`old` stops being a tag, and its aliases go with it to `new`. An unlisted `new` takes its entry."""

    def is_alias(now: Vocabulary, alias: str = old) -> bool:
        return new in now.tags and alias in now.tags[new].aliases

    def edit(text: str) -> str:
        before, path = parse_vocabulary(text), _tags_path(text)
        spellings = [name for name in before.tags if name_key(name) == name_key(old) and name != new]
        for name in before.tags:
            text = yaml_edits.remove(text, [*path, name, "aliases"], new)
        if spellings and new not in before.tags:
            text = yaml_edits.rename(text, path, spellings[0], new)
        text = _with_tag(text, new, exactly=True)
        for name in spellings:
            text = yaml_edits.remove(text, path, name)
        for alias in (old, *(alias for name in spellings for alias in before.tags[name].aliases)):
            if alias == new or is_alias(parse_vocabulary(text), alias):
                continue
            nested = yaml_edits.add(text, [*path, new, "aliases"], alias)
            fits = _holds(nested, partial(is_alias, alias=alias))
            text = nested if fits else yaml_edits.add(text, ["aliases", new], alias)
        return text

    _update(library, old, edit, is_alias)


def _with_tag(text: str, name: str, exactly: bool = False) -> str:
    before = parse_vocabulary(text)
    is_there = name in before.tags if exactly else _is_listed(before, name)
    if not is_there:
        text = yaml_edits.add(text, _tags_path(text), name, as_key=True)
    for rejected in before.rejected:
        if name_key(rejected) == name_key(name):
            text = yaml_edits.remove(text, ["rejected"], rejected)
    return text


def _is_listed(vocabulary: Vocabulary, name: str) -> bool:
    return name_key(name) in map(name_key, vocabulary.tags)


def _tags_path(text: str) -> list[str]:
    keys = {str(key).lower() for key in load_yaml(text, FILE) or ()}
    return [] if "tags" not in keys and keys.difference(SECTIONS) else ["tags"]


def _update(
    library: Library, name: str, edit: Callable[[str], str], done: Callable[[Vocabulary], bool]
) -> None:
    def edit_or_refuse(text: str) -> str:
        parse_vocabulary(text)
        edited = edit(text or _starting_text())
        if not _holds(edited, done):
            message = (
                f"papersd cannot enter {name!r} in this layout. "
                "Write a line `tags:`, and indent one `name: {}` a line below it."
            )
            raise BrokenFile(Fault(FILE, None, message))
        return edited

    update_text(library.vocabulary, edit_or_refuse)


def _holds(text: str, condition: Callable[[Vocabulary], bool]) -> bool:
    try:
        return condition(parse_vocabulary(text))
    except BrokenFile:
        return False


def _starting_text() -> str:
    return files(__package__).joinpath("data", FILE).read_text("utf-8")
