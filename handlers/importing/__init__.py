"""What `papersd add` is given, as arrivals. The originals are only ever read."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from papersd.handlers import fetch
from papersd.handlers.arrival import Arrival
from papersd.handlers.events import warn
from papersd.handlers.inbox import HIDDEN_REASON, list_drops
from papersd.handlers.settings import Settings
from papersd.library.errors import Refusal
from papersd.library.text_files import read_text

Item = tuple[str, Arrival | Refusal]  # with the name that the user gave it
_RECORD_FILES = (".jsonl", ".ndjson")
_OTHER_EXPORTS = (".ris", ".json", ".rdf", ".xml", ".enw", ".nbib", ".csv")
_LIST_MARKS = re.compile(r"\A(?:[-*•]|\d{1,4}[.)])\s+|\s+#.*")  # a bullet before, a comment after
LIST_FILES = (".txt", ".url", ".webloc")


def arrivals(names: Iterable[str], settings: Settings, scratch: Callable[[], Path]) -> Iterator[Item]:
    """Each name is a file, a folder, an identifier, a URL or a JSON record. Downloads only as it is asked."""
    for name in names:
        try:
            yield from _expand(name, settings, scratch)
        except Refusal as refusal:
            yield name, refusal
        except PermissionError as error:
            yield name, Refusal(f"It cannot be read: {error.strerror}. Check that you may read it.")


def lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]


def _expand(name: str, settings: Settings, scratch: Callable[[], Path]) -> Iterator[Item]:
    path = _existing(name)
    if path is None:
        if name.startswith("{"):
            yield name, fetch.from_record(name)
        elif fetch.is_source(source := _LIST_MARKS.sub("", name)):
            yield source, fetch.fetch(source, settings, scratch())
        else:
            raise Refusal(
                "There is no such file, and it is no DOI, arXiv id, PMC id or URL. Check its spelling."
            )
    elif path.is_dir():
        yield from _folder(path)
    elif path.is_file() and path.suffix.lower() in (".bib", ".bibtex"):
        from papersd.handlers.importing.bibtex import read_bibtex

        yield from read_bibtex(path)
    elif path.is_file() and path.suffix.lower() in _RECORD_FILES:
        for number, line in enumerate((read_text(path) or "").split("\n"), 1):
            if line.strip():
                yield f"{name}:{number}", _record(line)
    elif path.is_file() and path.suffix.lower() in LIST_FILES and (sources := fetch.sources_in(path)):
        yield from arrivals(sources, settings, scratch)
    elif path.is_file() and path.suffix.lower() in _OTHER_EXPORTS and not _is_pdf(path):
        raise Refusal("This format is not read. Export the collection as BibTeX or BibLaTeX, with its files.")
    else:
        yield name, Arrival(name, pdf=path)


def _existing(name: str) -> Path | None:
    try:
        path = Path(name).expanduser().absolute()
        return path if name and path.exists() else None
    except (OSError, RuntimeError):  # too long for a file name, or no such user
        return None


def _record(line: str) -> Arrival | Refusal:
    try:
        return fetch.from_record(line)
    except Refusal as refusal:
        return refusal


def _folder(folder: Path) -> Iterator[Item]:
    drops, hidden = list_drops(folder)
    for path in hidden:
        warn("ignored", file=str(path), reason=HIDDEN_REASON)
    pdfs = sorted(drop.path for drop in drops if drop.is_file and _is_pdf(drop.path))
    if not pdfs:
        raise Refusal("The folder holds no PDF. Name one that does.")
    return ((str(pdf), Arrival(str(pdf), pdf=pdf)) for pdf in pdfs)


def _is_pdf(path: Path) -> bool:
    if path.suffix.lower() == ".pdf":
        return True
    try:
        with path.open("rb") as file:
            return file.read(5) == b"%PDF-"
    except OSError:
        return False
