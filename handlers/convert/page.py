"""What is on a page, as plain data.

Lengths are in points from the top left corner of the page as a reader holds it: cropped and upright.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

# How far a line's box reaches above and below its baseline, in ems. Fonts' own figures are unreliable.
ASCENT, DESCENT = 0.8, 0.2
WORD_GAP, WIDE_GAP = 0.15, 0.8  # ems: the narrowest word space of justified text, and the narrowest gutter

_SMALLEST_PAGE, _USUAL_PAGE = 300, 800  # points along the longer side


def magnification(width: float, height: float) -> float:
    """A page smaller than any paper has a unit of its own (UserUnit), which pdfium does not tell."""
    longer = max(width, height)
    return _USUAL_PAGE / longer if 1 <= longer < _SMALLEST_PAGE else 1


class Role(StrEnum):
    BODY = "body"
    FURNITURE = "furniture"  # running heads, page and line numbers, stamps in the margin
    FOOTNOTE = "footnote"
    CAPTION = "caption"
    TABLE = "table"
    FIGURE = "figure"  # labels inside a drawing
    SIDEBAR = "sidebar"  # a box of text beside the main text
    HEADING = "heading"
    REFERENCE = "reference"  # the first line of an entry


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Run(NamedTuple):
    """Text of one style on one baseline, as a source gives it. A space before it is its first character."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False


class Span(NamedTuple):
    """A run of one style. The spans of a line, joined with nothing between, are its text."""

    text: str
    left: float
    right: float
    size: float
    font: str
    bold: bool = False
    italic: bool = False
    superscript: bool = False


@dataclass(slots=True, eq=False)
class Line:
    """Words on one baseline with no wide gap. The style is that of most of its letters.

    Lines compare and hash by identity. The fields from `role` on are filled in by later stages.
    """

    text: str  # a hyphen at the end stays as printed
    left: float
    top: float
    right: float
    bottom: float
    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False
    spans: tuple[Span, ...] = ()
    page: int = 1
    upright: bool = True  # False where it runs across the page's other text, as a stamp in the margin does
    role: Role = Role.BODY
    block: int = 0  # lines of a page that are stacked closely in one column share this number
    broken_word: bool = False  # the hyphen at its end is not part of the word

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def baseline(self) -> float:
        return self.bottom - DESCENT * self.size


@dataclass(slots=True, eq=False)
class Page:
    number: int  # from 1
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)  # in reading order; hidden text is not among them
    drawings: tuple[Box, ...] = ()  # rules, shapes and images
    rotation: int = 0  # degrees clockwise that set the PDF's page upright, whatever the PDF says
    hidden_text: bool = False
    unreadable: bool = False  # a scan, or fonts that do not say which letters they draw
    from_ocr: bool = False  # sizes are estimates, and bold and italic are unknown


@dataclass(frozen=True, slots=True)
class Sheet:
    """A page as a source gives it, before its runs are made into lines."""

    width: float
    height: float
    runs: list[Run]  # in the order in which they are drawn
    sideways: tuple[tuple[str, Box], ...] = ()  # text at an angle to the rest
    drawings: tuple[Box, ...] = ()
    unseen: str = ""  # the words that were left out because a reader cannot see them
    cover: float = 0  # the share of it under images
    wordless: bool = False  # it has no words, but so many shapes or nameless glyphs that they may be text
    recognised: bool = False  # its text comes from OCR, ours or a scanner's, so sizes are estimates


@dataclass(frozen=True, slots=True)
class Bookmark:
    """An entry of the PDF's outline."""

    title: str
    level: int  # 1 at the top
    page: int | None


@dataclass(frozen=True, slots=True)
class Embedded:
    """What the PDF says about itself. Any of it may be junk."""

    info: dict[str, str] = field(default_factory=dict)  # Title, Author, Subject, doi
    xmp: str = ""  # the XML packet
    outline: tuple[Bookmark, ...] = ()
