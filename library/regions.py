"""The parts of a Markdown file that papersd may rewrite. Everything outside them is a person's."""

import re
from pathlib import Path

from papersd.library.errors import BrokenFile
from papersd.library.markdown import line_at
from papersd.library.records import Fault
from papersd.library.text_files import update_text

END = "<!-- papersd:end -->"
_MARK = re.compile(r"^[ \t]*<!-- papersd:(?:begin (\S+)|end) -->[ \t\r]*$", re.MULTILINE)
_FENCED = re.compile(r"^ {0,3}(```|~~~)[^`\n]*\n.*?^ {0,3}\1+[`~]*[ \t\r]*$", re.MULTILINE | re.DOTALL)
_CONFLICT = re.compile(r"^<{7} .*?^={7}\r?$.*?^>{7} ", re.MULTILINE | re.DOTALL)


def region(name: str, body: str) -> str:
    return f"<!-- papersd:begin {name} -->{_padded(body)}{END}\n"


def read_region(text: str, name: str) -> str | None:
    """The region's body. None where there is none, or its marks are broken."""
    span = _spans(text)[0].get(name)
    return None if span is None else text[span[1] : span[2]].strip("\r\n")


def outside_regions(text: str) -> str:
    """What a person wrote."""
    for start, _, _, end in sorted(_spans(text)[0].values(), reverse=True):
        text = text[:start] + text[end:]
    return text


def with_region(text: str, name: str, body: str, file: str = "") -> str:
    """The text with the region's body replaced, or with the region appended. Raises BrokenFile."""
    if fault := find_fault(text, file):
        raise BrokenFile(fault)
    if span := _spans(text)[0].get(name):
        return text[: span[1]] + _padded(body) + text[span[2] :]
    return appended(text, region(name, body))


def appended(text: str, part: str) -> str:
    """With a blank line between the two."""
    gap = "" if not text or text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"
    return text + gap + part


def write_region(path: Path, name: str, body: str) -> bool:
    """Says whether the file changed."""
    return update_text(path, lambda text: with_region(text, name, body, str(path)))


def find_fault(text: str, file: str) -> Fault | None:
    if conflict := conflict_fault(text, file):
        return conflict
    position = _spans(text)[1]
    if position is None:
        return None
    message = f"this papersd mark has no partner. Each begin mark needs its own name and one `{END}`."
    return Fault(file, line_at(text, position), message)


def conflict_fault(text: str, file: str) -> Fault | None:
    found = _CONFLICT.search(text) if "<<<<<<< " in text else None
    if found is None:
        return None
    return Fault(file, line_at(text, found.start()), "merge conflict marks. Resolve the conflict and save.")


def _padded(body: str) -> str:
    # A body cannot end its own region, even where a caller forgot to escape it.
    safe = body.replace("<!-- papersd:", "<\\!-- papersd:").strip("\n")
    safe = re.sub(r"(?m)^(?=<{7} )", r"\\", safe)  # nor look like a merge conflict
    return f"\n{safe}\n" if safe else "\n"


def _spans(text: str) -> tuple[dict[str, tuple[int, int, int, int]], int | None]:
    """By name, where each region and its body start and end; and the place of the first stray mark."""
    spans: dict[str, tuple[int, int, int, int]] = {}
    opened: re.Match[str] | None = None
    position = 0 if "<!-- papersd:" in text else len(text)
    while mark := _MARK.search(text, position):
        # A mark that a person shows in a code block is only an example.
        if not opened and (fence := _FENCED.search(text, position)) and fence.start() < mark.start():
            position = fence.end()
            continue
        position = mark.end()
        if opened and not mark[1]:
            spans[opened[1]] = (opened.start(), opened.end(), mark.start(), mark.end())
            opened = None
        elif opened or not mark[1] or mark[1] in spans:
            return spans, (opened or mark).start()
        else:
            opened = mark
    return spans, opened.start() if opened else None
