"""One folder, as far as it can be compared with another."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from papersd.handlers.links import letters, notice_kind
from papersd.library import fulltext
from papersd.library.folder import EXTRACTED, PaperFolder
from papersd.library.names import fold
from papersd.library.records import Paper, Section

RUN = 4  # words; two papers on one subject share few runs this long, two versions most
LEAST_RUNS = 50  # with fewer there is no text to speak of, as in a scan that awaits OCR
TEXT_READ = 150_000  # characters; enough to compare two books
OPENING = 12  # paragraphs before the first heading, among which a notice says what it is
LABEL_WORDS = 5  # a longer line that starts "Supplementary material" points to a supplement


@dataclass(frozen=True)
class Copy:
    paper: Paper
    folder: PaperFolder

    @cached_property
    def markdown(self) -> str:
        return self.folder.readable_text(EXTRACTED)[:TEXT_READ]

    @cached_property
    def runs(self) -> set[tuple[str, ...]]:
        found = runs_of(fulltext.PAGE_MARK.sub("", self.markdown))
        return found if len(found) >= LEAST_RUNS else set()

    @cached_property
    def kind(self) -> str | None:
        """Erratum, supplement, comment or reply. None for a paper in its own right."""
        title = self.paper.header.title or ""
        if kind := notice_kind(title):
            return kind
        for part in islice(fulltext.walk(self.markdown), OPENING):
            is_heading = isinstance(part, Section)
            text = part.title if isinstance(part, Section) else part.text
            is_label = len(text.split()) <= LABEL_WORDS or (title and letters(title) in letters(text))
            if (kind := notice_kind(text)) and (is_label or kind != "supplement"):
                return kind
            if is_heading or part.page > 1:
                break
        return None

    def prints(self, title: str | None) -> bool:
        """Whether the title stands on the first two pages, as it does behind a cover sheet."""
        opening = self.markdown.partition(fulltext.page_mark(3))[0]
        return any(letters(line) == letters(title) for line in opening.split("\n")) if title else False


def runs_of(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[\u3040-\ud7a3]|[^\s\u3040-\ud7a3]+", fold(text))
    return set(zip(*(words[shift:] for shift in range(RUN)), strict=False))


def overlap(one: set[tuple[str, ...]], other: set[tuple[str, ...]]) -> float | None:
    """The part of the shorter text that is in the longer; None where one is missing."""
    return len(one & other) / min(len(one), len(other)) if one and other else None
