"""guesses.json lists the tags that papersd gave a paper. One that description.md now lacks was deleted."""

import json

from papersd.library.errors import BrokenFile, unreadable
from papersd.library.folder import PaperFolder
from papersd.library.metadata import format_metadata, parse_metadata
from papersd.library.records import Fault
from papersd.library.text_files import write_text

GUESSES = "guesses.json"


def read_offered(folder: PaperFolder) -> tuple[str, ...]:
    """Raises BrokenFile."""
    file = f"{folder.id}/{GUESSES}"
    try:
        offered = parse_metadata(folder.text(GUESSES) or "{}", file).get("offered", [])
    except OSError as error:
        raise BrokenFile(unreadable(file, error)) from error
    if not isinstance(offered, list) or not all(isinstance(tag, str) for tag in offered):
        example = json.dumps({"offered": ["a-tag"]})
        raise BrokenFile(Fault(file, 1, f"should look like {example}. Mend it or delete it."))
    return tuple(offered)


def write_offered(folder: PaperFolder, offered: set[str]) -> None:
    if offered != set(read_offered(folder)):
        write_text(folder / GUESSES, format_metadata({"offered": sorted(offered)}))
