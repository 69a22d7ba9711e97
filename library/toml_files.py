"""TOML that a person typed."""

import re
import tomllib
from pathlib import Path
from typing import Any

from papersd.library.errors import PapersdError
from papersd.library.typing_slips import stray_character

_EXAMPLES = 'Lines look like `name = "text"`, `size = 130` or `polling = true`.'


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise PapersdError(f"{path} is not valid TOML: {error}. {_remedy(text, str(error))}") from error


def _remedy(text: str, error: str) -> str:
    place = re.search(r"line (\d+), column (\d+)", error)
    if place is None:
        return _EXAMPLES
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
    if advice := stray_character(line[column : column + 1]):
        return advice
    if "\\" in line:
        return "Write a path with / or in 'single quotes'."
    return _EXAMPLES
