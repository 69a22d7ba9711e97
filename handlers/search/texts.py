"""The texts of a paper's folder that are searched."""

import os
from pathlib import Path

from papersd.library import fulltext, regions
from papersd.library.folder import ABSTRACT, CITATIONS, DESCRIPTION, EXTRACTED, READING, PaperFolder
from papersd.library.fulltext import Passage

CHUNKS = "chunks"  # the notes on a long work, a file for each run of pages
MAX_NOTES_BYTES = 5_000_000  # a larger file is data, and indexing it would hold up every drop
_NOT_NOTES = (ABSTRACT, CITATIONS, DESCRIPTION, EXTRACTED, READING)


def markdown(folder: PaperFolder) -> str:
    return folder.readable_text(EXTRACTED)


def passages(folder: PaperFolder) -> list[Passage]:
    return fulltext.passages(markdown(folder))


def holds_notes(name: str) -> bool:
    return name == CHUNKS or (name.endswith(".md") and name not in _NOT_NOTES)


def notes(folder: PaperFolder) -> dict[str, str]:
    """By file name: notes.md, chunks/ and any other Markdown file that is not papersd's."""
    names = [*_names(folder.path), *(f"{CHUNKS}/{name}" for name in _names(folder / CHUNKS))]
    return {
        name: regions.outside_regions(folder.readable_text(name))
        for name in sorted(filter(holds_notes, names))
    }


def _names(folder: Path) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            return [
                each.name
                for each in entries
                if each.name[0] != "."
                and each.name.isprintable()
                and os.path.isfile(each)
                and each.stat().st_size <= MAX_NOTES_BYTES
            ]
    except OSError:
        return []
