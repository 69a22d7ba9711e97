"""The passes in reading.md. They stand outside papersd's regions, so nothing ever rewrites them."""

import re
from collections.abc import Sequence
from datetime import date

from papersd.handlers.passes.answers import Part
from papersd.handlers.passes.questions import CONFUSIONS
from papersd.handlers.passes.source import Source
from papersd.handlers.templating import fill
from papersd.library import regions
from papersd.library.folder import READING
from papersd.library.markdown import unescape
from papersd.library.text_files import update_text

ABSTRACT_ONLY = "(abstract-only; full text unavailable)"


def render(
    source: Source, number: int, reader: str, parts: Sequence[Part], unread: Sequence[int] = ()
) -> str:
    mark = "" if source.full_text else f" {ABSTRACT_ONLY}"
    return fill(
        "passes/pass.md",
        number=number,
        day=date.today(),
        reader=reader,
        parts=parts,
        mark=mark,
        unread=unread,
    )


def append(source: Source, section: str) -> None:
    update_text(source.folder / READING, lambda text: regions.appended(text, section))


def has_pass(source: Source, number: int) -> bool:
    """A pass on the abstract alone no longer counts once the full text is there."""
    latest = _latest(source, number)
    return latest is not None and not (source.full_text and ABSTRACT_ONLY in latest)


def confusions(source: Source) -> list[str]:
    """Those of the latest Pass 2, as a person may since have edited them."""
    listed = re.search(rf"(?ms)^### {CONFUSIONS}[^\n]*\n(.*?)(?=^#|\Z)", _latest(source, 2) or "")
    items = re.findall(r"(?m)^(?:\d+[.)]|[-*]) +(\S.*)", listed[1] if listed else "")
    return [unescape(item).strip() for item in items]


def _latest(source: Source, number: int) -> str | None:
    text = regions.outside_regions(source.folder.text(READING) or "")
    found: list[str] = re.findall(rf"(?ms)^## Pass {number}\b.*?(?=^##? |\Z)", text)
    return found[-1] if found else None
