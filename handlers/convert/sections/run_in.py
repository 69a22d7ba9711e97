"""Headings that start a paragraph, with the text going on in the same line."""

import re
from dataclasses import replace

from papersd.handlers.convert.hyphens import join_lines
from papersd.handlers.convert.layout.body import Body
from papersd.handlers.convert.page import Line
from papersd.handlers.convert.sections.heading import Heading, Style
from papersd.handlers.convert.sections.names import in_capitals, reads_as_heading, split_number

_MAX_WORDS = 12  # a line
_BARE_NUMBER = re.compile(r"(?:[\dA-Z]{1,2}\.)*\d{1,2}[.)]?")
_STOP = re.compile(r" ?(?:[.:] ?[—–]?|[—–])\s*")


def run_in_heading(lines: list[Line], body: Body) -> Heading | None:
    """Bold words and a full stop are enough. Italic ones may be stress, so they need a number or a dash."""
    *over, line = lines
    spans = line.spans
    start = 1 if _BARE_NUMBER.fullmatch(spans[0].text) else 0
    first = spans[start]
    bold = first.bold and not body.bold
    if not (bold or first.italic):
        return None
    end = start + 1
    while end < len(spans) and (spans[end].bold if bold else spans[end].italic):
        end += 1
    lead, rest = "".join(span.text for span in spans[:end]), "".join(span.text for span in spans[end:])
    stop = _STOP.match(rest)
    printed = join_lines([*over, replace(line, text=lead + (stop[0] if stop else ""))])
    text = rest[stop.end() if stop else 0 :].lstrip()
    number, title = split_number(printed.rstrip(".:—– "))
    dashed = printed.rstrip().endswith((".—", ".–", ". —", ". –")) or (
        printed.endswith("—") and text[:1].isupper()
    )
    closed = printed.rstrip().endswith((".", ":")) or dashed
    spaced = end < len(spans) and spans[end].left - spans[end - 1].right > 0.8 * line.size
    if (
        not (text and (closed or spaced) and (bold or dashed or (number and "." in number)))
        or text[0].islower()
    ):
        return None
    if title.count(" ") >= _MAX_WORDS * len(lines) or not reads_as_heading(title, number):
        return None
    style = Style(False, first.size, bold, in_capitals(title), False, not first.italic, first.font)
    kept = list(spans[end:])
    surplus = len(rest) - len(text)
    while len(kept[0].text) <= surplus:
        surplus -= len(kept.pop(0).text)
    kept[0] = kept[0]._replace(text=kept[0].text[surplus:])
    remainder = replace(
        line, text=text, spans=tuple(kept), font=kept[-1].font, bold=False, italic=kept[-1].italic
    )
    return Heading(lines, number, title, style, rest=remainder)
