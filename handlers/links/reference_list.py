"""A paper's references: those read from its PDF, and those that a person listed in citations.md."""

import re
from collections.abc import Iterator
from dataclasses import replace

from papersd.handlers.links.keys import work_key
from papersd.library import frontmatter
from papersd.library.errors import BrokenFile
from papersd.library.folder import CITATIONS, PaperFolder
from papersd.library.records import Reference
from papersd.library.regions import find_fault, outside_regions
from papersd.library.wikilinks import without_code

_HEADING = re.compile(r"(#{1,6}) +(.*)|\*\*([^*]+)\*\*:?$")
# Under these headings a person remarks on papers, which this one need not cite.
_NOT_REFERENCES = re.compile(
    r"(?:collection )?cross.?ref|\bkey (?:cit|ref)|follow.?up|cited by|citing|in collection|\bleads\b"
    r"|related|conceptual|supersede|see also|to read|further reading|worth reading"
    r"|^(?:my )?(?:notes?|comments?|to.?do)$",
    re.IGNORECASE,
)
_ITEM = re.compile(
    r"(?:[-*+] +)?\**(?:\\?\[(?P<key>[^\[\]]{1,20}?)\\?\](?!\()|\(?(?P<number>\d{1,3})[.)])\** +|[-*+] +"
)
_DATED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\b10\.\d{4,9}/|arxiv|in press|forthcoming", re.IGNORECASE)
_NAME_FIRST = re.compile(
    r"\W*(?:[a-z]{2,3} ){0,2}[^\W\d_a-z][\w'’.-]*(?:,| [^\W\d_a-z]| et al| and | & | \(\d)"
)
_LEADING_LINK = re.compile(r"^\[\[[^\]]*\]\][\s:—–-]*(?=[^\W\d_a-z][\w'’-]*(?:,| et al| and | & ).*\d{4})")
# Physics journals put several works under one number.
_NEXT_WORK = re.compile(r"(?<=\(\d{4}\)); +(?=[^\W\d_a-z]\.)")


def references_of(folder: PaperFolder) -> tuple[Reference, ...]:
    """Those that were read, then those that only a person listed."""
    read = read_references(folder)
    text = folder.readable_text(CITATIONS)
    written = [] if find_fault(text, CITATIONS) else list(written_references(text))
    works = {work_key(reference) for reference in read} if written else set()
    return (*read, *(reference for reference in written if work_key(reference) not in works))


def cited_works(folder: PaperFolder) -> Iterator[Reference]:
    """The references, with an entry that names several works taken apart."""
    for reference in references_of(folder):
        if len(parts := _NEXT_WORK.split(reference.raw)) == 1:
            yield reference
            continue
        from papersd.handlers.convert.references import parse_reference

        for part in parts:
            yield replace(parse_reference(part), label=reference.label, mentions=reference.mentions)


def read_references(folder: PaperFolder) -> tuple[Reference, ...]:
    try:
        structure = folder.structure()
    except BrokenFile:
        return ()
    return structure.references if structure else ()


def written_references(markdown: str) -> Iterator[Reference]:
    for entry in _entries(frontmatter.parse(outside_regions(markdown)).body):
        from papersd.handlers.convert.references import parse_reference

        item = _ITEM.match(entry)
        raw = _LEADING_LINK.sub("", entry[item.end() :] if item else entry)
        label = item and (item["key"] or item["number"])
        is_dated = _DATED.search(raw) and (item or _NAME_FIRST.match(raw))
        is_task = label in (" ", "x")
        if (is_dated or label) and not is_task and not raw.startswith("[["):
            yield replace(parse_reference(raw), label=label)


def _entries(markdown: str) -> list[str]:
    """The list items and paragraphs that may be references, each on one line."""
    entries: list[str] = []
    skipping: int | None = None  # the level of the heading whose section is left out
    is_open, is_top = False, True
    lines = re.sub(r"(?s)<!--.*?-->", "", markdown)
    for line, bare in zip(lines.split("\n"), without_code(lines).split("\n"), strict=True):
        text = line.strip()
        if heading := _HEADING.match(bare.strip()):
            level = len(heading[1] or "#######")
            if skipping is None or level <= skipping:
                # The file's own heading often holds the paper's title, in which any word may stand.
                find = _NOT_REFERENCES.match if level == 1 and is_top else _NOT_REFERENCES.search
                skipping = level if find((heading[2] or heading[3] or "").strip()) else None
            is_top = False
        if heading or skipping or not bare.strip() or text[0] in ">|" or not re.search(r"\w", text):
            is_open = False
        elif is_open and not _starts_entry(text, entries[-1]):
            entries[-1] += f" {text}"
        else:
            entries.append(text)
            is_open = True
    return entries


def _starts_entry(line: str, before: str) -> bool:
    """An unmarked list has one entry a line, or entries that are wrapped."""
    if _ITEM.match(line):
        return True
    return not _ITEM.match(before) and all(
        _DATED.search(text) and _NAME_FIRST.match(text) for text in (line, before)
    )
