"""A line or lines that may be a heading, with the evidence for it."""

from dataclasses import dataclass
from typing import NamedTuple

from papersd.handlers.convert.page import Line
from papersd.handlers.convert.sections.names import CLOSING, MAIN, STATEMENT


class Style(NamedTuple):
    """Sorts by prominence."""

    own_line: bool  # False where the text goes on in the same line
    size: float
    bold: bool
    capitals: bool
    centred: bool
    roman: bool
    font: str

    @property
    def prominence(self) -> tuple[object, ...]:
        return self[:-1]


@dataclass(slots=True, eq=False)
class Heading:
    lines: list[Line]
    number: str | None
    title: str
    style: Style
    plain: bool = False  # nothing but its number, its name or the outline tells it from the text
    leads_text: bool = True  # running text follows soon
    aligned: bool = True  # with that text's left edge or middle
    wide: bool = False  # it fills the column, so it may be centred or not
    rest: Line | None = None  # what is left of the line of a heading that runs in
    outline_level: int | None = None
    level: int = 0

    @property
    def is_main(self) -> bool:
        return bool(MAIN.match(self.title))

    @property
    def stage(self) -> str | None:
        """Which part of a research report it names: opening, methods, results, discussion or conclusion."""
        found = MAIN.match(self.title)
        return found.lastgroup if found else None

    @property
    def is_closing(self) -> bool:
        return bool(CLOSING.match(self.title))

    @property
    def is_statement(self) -> bool:
        return bool(STATEMENT.match(self.title))
