"""Finds config.toml and turns it into typed settings, or says which key is wrong."""

import os
import re
import sys
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal, get_origin, get_type_hints

import msgspec

from papersd.handlers.settings import Settings
from papersd.library.errors import PapersdError
from papersd.library.text_files import read_text
from papersd.library.toml_files import parse_toml

_KINDS = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "array": "a list in [brackets]",
    "object": "a table",
}


def config_home() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")


def user_config() -> Path:
    path = config_home() / "papersd" / "config.toml"
    if sys.platform == "darwin" and not path.exists():
        return Path.home() / "Library" / "Application Support" / "papersd" / "config.toml"
    return path


def find_config(named: Path | None) -> Path | None:
    if named:
        if not named.expanduser().is_file():
            raise PapersdError(f"There is no config file {named}. Correct --config or PAPERSD_CONFIG.")
        return named.expanduser().absolute()
    # Other tools keep a config.toml too, so ours is known by its [library] table.
    local = Path("config.toml").absolute()
    if "library" in _tables(local):
        return local
    return user_config() if user_config().is_file() else None


def passed_over_config(used: Path | None) -> str | None:
    """Why a file in this folder that was plainly written for papersd is not its config."""
    listed = os.listdir() if os.access(".", os.R_OK) else []
    names = [name for name in listed if name.lower().removesuffix(".txt") == "config.toml"]
    if not names:
        return None
    path = Path("config.toml" if os.path.exists("config.toml") else min(names))
    tables = _tables(path)
    if (
        not tables
        or not tables <= {field.name for field in fields(Settings)}
        or (used and used.samefile(path))
    ):
        return None
    remedy = "It needs a line `[library]` at its top" if path.name == "config.toml" else "Name it config.toml"
    return f"./{path} is not read. {remedy}."


def _tables(path: Path) -> set[str]:
    """The names at the top of a TOML file, even of one that is broken."""
    text = (read_text(path) or "") if path.is_file() else ""
    try:
        return {name.lower() for name in tomllib.loads(text)}
    except tomllib.TOMLDecodeError:
        return set(re.findall(r"(?m)^\s*\[\s*(\w+)\s*\]", text.lower()))


def load_config(path: Path | None) -> tuple[Settings, Path | None]:
    """The settings, and the library folder where the file names one."""
    if path is None:
        return Settings(), None
    tables = _known_keys(parse_toml(read_text(path) or "", path), Settings, path)
    try:
        settings = msgspec.convert(tables, Settings)
    except msgspec.ValidationError as error:
        raise PapersdError(f"{path}: {_explain(str(error))}") from error
    named = tables.get("library", {}).get("path")
    return settings, path.parent / Path(named).expanduser() if named else None


def _known_keys(table: dict[str, Any], kind: type, path: Path, prefix: str = "") -> dict[str, Any]:
    """The table with its keys, and its choices among fixed words, in lower case."""
    valid = get_type_hints(kind)
    known: dict[str, Any] = {}
    for key, value in table.items():
        name = key.lower()
        if name not in valid:
            raise PapersdError(
                f"{path}: unknown key `{prefix}{key}`. Did you mean `{_nearest(prefix, name)}`?"
            )
        if name in known:
            raise PapersdError(f"{path}: `{prefix}{name}` is given twice. Keep one.")
        if not prefix and isinstance(value, dict):
            value = _known_keys(value, valid[name], path, f"{name}.")
        elif isinstance(value, str) and get_origin(valid[name]) is Literal:
            value = value.strip().lower()
        known[name] = value
    return known


def _nearest(prefix: str, name: str) -> str:
    from rapidfuzz import fuzz

    tables = get_type_hints(Settings)
    keys = [(f"{table}.", field.name) for table, kind in tables.items() for field in fields(kind)]
    keys += [] if prefix else [("", table) for table in tables]
    own_table_bonus = 15  # a slip in the key is likelier than a key under the wrong table
    return "".join(max(keys, key=lambda key: fuzz.ratio(name, key[1]) + own_table_bonus * (key[0] == prefix)))


def _explain(error: str) -> str:
    problem, _, place = error.partition(" - at `$.")
    problem = re.sub(r"`(\w+)(?: \| null)?`", lambda kind: _KINDS.get(kind[1], kind[0]), problem)
    key = place.rstrip("`")
    if problem.startswith("Invalid enum value") and key.count(".") == 1:
        table, name = key.split(".")
        choices = get_type_hints(get_type_hints(Settings)[table])[name].__args__
        problem = f"expected one of {', '.join(map(repr, choices))}"
    return f"`{key}` is wrong: {problem[0].lower()}{problem[1:]}." if key else problem
