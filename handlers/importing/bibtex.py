"""A BibTeX or BibLaTeX export from Zotero or JabRef, with its `file` and `keywords` fields."""

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ExplicitComment, ImplicitComment, ParsingFailedBlock, String
from pylatexenc.latex2text import LatexNodes2Text

from papersd.handlers.arrival import Arrival
from papersd.handlers.importing.bibtex_fields import read_fields, read_value
from papersd.library.errors import Refusal
from papersd.library.folder import is_pdf_name
from papersd.library.identifiers import find_arxiv_id
from papersd.library.markdown import one_line
from papersd.library.metadata import overlay
from papersd.library.names import parse_name, parse_names
from papersd.library.records import Author, Header
from papersd.library.text_files import read_text

_LATEX = LatexNodes2Text(math_mode="text")
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution", "publisher")
_BODY = re.compile(r"\{(?!\\)(?:[^{}]|\{[^{}]*\})*\}")  # braces around a whole name keep it in one piece
_FILE_DIRECTORY = re.compile(r"jabref-meta: *fileDirectory[^:]*:(.*?);", re.DOTALL)


def read_bibtex(path: Path) -> Iterator[tuple[str, Arrival | Refusal]]:
    for library in ("bibtexparser", "pylatexenc"):  # what they would log is reported as a refusal
        logging.getLogger(library).setLevel(logging.CRITICAL)
    blocks = parse_string(read_text(path) or "", parse_stack=[]).blocks
    if not any(isinstance(block, Entry | ParsingFailedBlock) for block in blocks):
        raise Refusal("It holds no BibTeX entry. Export the collection as BibTeX or BibLaTeX.")
    strings: dict[str, str] = {}
    comments = "".join(block.comment for block in blocks if isinstance(block, ExplicitComment))
    folders = [
        path.parent,
        *(path.parent / _unescape(folder) for folder in _FILE_DIRECTORY.findall(comments)),
    ]
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        place = f"{path.name}:{(block.start_line or 0) + 1}"
        # A repeated key or field does not make an entry any less of a paper.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        if isinstance(entry, String):
            strings[entry.key.lower()] = read_value(entry.value, strings) or ""
        elif isinstance(entry, Entry):
            after = following.comment if isinstance(following, ImplicitComment) else ""
            try:
                yield place, _arrival(place, entry.key, read_fields(entry, after, strings), folders)
            except Refusal as refusal:
                yield place, refusal
        elif entry is None:
            yield place, Refusal("This entry is not valid BibTeX. Look for a missing brace, quote or comma.")


def _arrival(place: str, key: str, fields: dict[str, str], folders: list[Path]) -> Arrival:
    header = _header(fields)
    tags = tuple(
        dict.fromkeys(filter(None, map(_plain, re.split(r"(?<!\\)[,;]", fields.get("keywords", "")))))
    )
    named = _pdf_names(fields.get("file") or fields.get("pdf") or "")
    found = [path for name in named if (path := _locate(name, folders))]
    if not found and not header.title:
        raise Refusal("This entry has neither a title nor a PDF that can be found. Give it one.")
    advice = None
    if not found:
        missing = f"{named[0]} is not there" if named else "The entry names no PDF"
        advice = f"{missing}, so it is filed from its record. A PDF dropped in the inbox joins it."
    elif len(found) > 1:
        advice = f"Only its first PDF is filed. Add the others by name: {', '.join(map(str, found[1:]))}"
    extra = {"bibtex_key": key} if key else {}
    pdf = found[0] if found else None
    return Arrival(str(pdf or place), pdf=pdf, known=header, tags=tags, extra=extra, advice=advice)


def _header(fields: dict[str, str]) -> Header:
    record: dict[str, str] = {
        key: _plain(fields[key]) for key in ("title", "abstract", "volume") if key in fields
    }
    record |= {key: re.sub(r"[{}]|\\(?=[_%#&])", "", fields[key]) for key in ("doi", "url") if key in fields}
    record["year"] = fields.get("year") or fields.get("date", "")
    record["venue"] = next((_plain(fields[key]) for key in _VENUES if key in fields), "")
    record["first_page"] = re.split("[-–—]", _plain(fields.get("pages", "")))[0]
    archive = fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv"
    eprint = f"arXiv:{fields.get('eprint', '')}" if archive.lower() == "arxiv" else ""
    places = (eprint, record.get("doi", ""), record.get("url", ""), record["venue"], fields.get("note", ""))
    arxiv_id = next(filter(None, map(find_arxiv_id, places)), None)
    authors = _authors(fields.get("author") or fields.get("editor", ""))
    return replace(overlay(Header(), record), authors=authors, arxiv_id=arxiv_id)


def _authors(field: str) -> tuple[Author, ...]:
    names: list[str] = []
    for part in re.split(r"\s+and\s+", field.strip(), flags=re.IGNORECASE):
        if names and names[-1].count("{") > names[-1].count("}"):
            names[-1] += f" and {part}"
        elif part not in ("", "others"):
            names.append(part)
    if len(names) == 1 and names[0].count(",") > 2 and not names[0].startswith("{"):
        return parse_names(_plain(names[0]))
    return tuple(
        Author("", _plain(name)) if _BODY.fullmatch(name) else parse_name(_plain(name)) for name in names
    )


def _plain(latex: str) -> str:
    # Exports leave these bare in abstracts, where LaTeX would take them for a comment or a column.
    guarded = (
        re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", latex).replace(r"\textless", "<").replace(r"\textgreater", ">")
    )
    return one_line(_LATEX.latex_to_text(guarded))


def _pdf_names(field: str) -> list[str]:
    """From `description:path:type;…`, or from bare paths."""
    names = []
    for link in re.split(r"(?<!\\);", field):
        parts = re.split(r"(?<!\\):(?!//|\\)", link.strip())
        name = _unescape(":".join(parts[1:-1]) if len(parts) > 2 else link.strip())
        if is_pdf_name(name) or (len(parts) > 2 and "pdf" in parts[-1].lower()):
            names.append(name)
        elif len(parts) > 3 and is_pdf_name(parts[1]):  # JabRef may add where it came from
            names.append(_unescape(parts[1]))
    return names


def _unescape(name: str) -> str:
    return re.sub(r"\\([\\:;_$&#%{}])", r"\1", name).replace("\\", "/")


def _locate(name: str, folders: list[Path]) -> Path | None:
    """As written; else by ever shorter ends of the path, for an export that came from another machine."""
    parts = Path(unquote(name.removeprefix("file://")) if name.startswith("file://") else name).parts
    ends = [Path(*parts[start:]) for start in range(len(parts))]
    # A bare file name counts only where the export is flat, as "paper.pdf" could be any paper.
    candidates = (folder / end for end in ends if len(end.parts) > 1 or end == ends[0] for folder in folders)
    return next((path for path in candidates if os.path.isfile(path)), None)
