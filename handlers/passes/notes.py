"""Reads a paper that does not fit the model's context: piece by piece, into notes that do."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import msgspec

from papersd.handlers.events import warn
from papersd.handlers.model import BadReply, Model, chunks, count_tokens, parse_reply
from papersd.handlers.model.tokens import IMAGE_TOKENS
from papersd.handlers.passes.answers import Part, Point, Quoted, checked, faults_of
from papersd.handlers.passes.figures import Figure, figures_part
from papersd.handlers.passes.source import Source
from papersd.handlers.templating import fill
from papersd.library.errors import PapersdError
from papersd.library.layout import Library
from papersd.library.records import Caption
from papersd.library.text_files import read_text, write_text

MOST_IMAGES = 20  # in one request; hosted models refuse or shrink more
LEAST_ROOM = 200  # tokens of the paper in one prompt; less is not worth a call
CAPTION_TOKENS = 8  # to name one figure in a prompt


@dataclass(frozen=True)
class Notes:
    points: list[Quoted]
    figures: list[Figure] = field(default_factory=list)


@dataclass(frozen=True)
class Material:
    """What a reader is given of a paper."""

    text: str
    is_notes: bool = False
    figures: Sequence[Figure] = ()  # judged while the notes were taken
    unread: Sequence[int] = ()  # pages on which the model gave no usable notes


@dataclass
class _Piece:
    text: str = ""
    pages: list[int] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    images: list[Path] = field(default_factory=list)
    tokens: int = 0


class NoteTaker:
    """Notes are kept in .papersd/ until `finish`, so an outage or the daily cap loses none."""

    def __init__(self, library: Library, source: Source, model: Model) -> None:
        self._source = source
        self._model = model
        self._kept = library.state / "notes" / source.paper.id

    def take(self, room: int, questions: Sequence[str] = (), figures: bool = False) -> Material:
        """Notes of at most `room` tokens. The reader looks out for `questions`."""
        free = self._model.room(self._prompt(_Piece(pages=[0]), questions), Notes)
        if min(room, free) < LEAST_ROOM:
            raise PapersdError(
                "The model's context leaves no room for the paper. Raise context_tokens in [model]."
            )
        pieces = self._pieces(free, figures)
        taken = [self._read(piece, questions) for piece in pieces]
        if not any(taken):
            raise BadReply(f"{self._model.name} gave no usable notes on the paper. Try a stronger model.")
        points: list[list[Point]] = []
        judged: dict[str, Figure] = {}
        unread: set[int] = set()
        for piece, notes in zip(pieces, taken, strict=True):
            if notes is None:
                unread.update(piece.pages)
                continue
            points.append(notes.points)
            for figure in notes.figures:
                judged.setdefault(figure.label, figure)
        text = self._fitted(points, room)
        return Material(text, is_notes=True, figures=list(judged.values()), unread=sorted(unread))

    def finish(self) -> None:
        shutil.rmtree(self._kept, ignore_errors=True)

    def _pieces(self, room: int, figures: bool) -> list[_Piece]:
        pieces = [_Piece()]
        shows = figures and self._model.takes_images and room >= IMAGE_TOKENS + 2 * LEAST_ROOM
        for page, text in self._source.pages.items():
            captions = [caption for caption in self._source.captions if figures and caption.page == page]
            images = [self._source.images[page]] if shows and page in self._source.images else []
            extra = len(images) * IMAGE_TOKENS + len(captions) * CAPTION_TOKENS
            parts = chunks(text, max(room - extra - 1, LEAST_ROOM // 2))
            for position, part in enumerate(parts):
                here = [caption for caption in captions if _holder(caption, parts) == position]
                tokens = count_tokens(part) + 1 + (extra if here else 0)
                if pieces[-1].text and (
                    pieces[-1].tokens + tokens > room or len(pieces[-1].images) == MOST_IMAGES
                ):
                    pieces.append(_Piece())
                piece = pieces[-1]
                piece.text += part
                piece.pages.append(page)
                piece.captions += here
                piece.images += images if here else []
                piece.tokens += tokens
        return pieces

    def _prompt(self, piece: _Piece, questions: Sequence[str]) -> str:
        return fill("passes/notes.md", paper=self._source.paper, piece=piece, questions=questions)

    def _read(self, piece: _Piece, questions: Sequence[str]) -> Notes | None:
        prompt = self._prompt(piece, questions)
        kept = self._kept / hashlib.sha256(f"{self._model.name}\n{prompt}".encode()).hexdigest()[:24]

        def check(notes: Notes) -> list[str]:
            points = Part(
                "Points", [checked(self._source, point, needs_quote=True) for point in notes.points]
            )
            return faults_of([points, figures_part(self._source, notes.figures, piece.captions)])

        try:
            return parse_reply(read_text(kept) or "", Notes)
        except BadReply:
            about = f"{self._source.paper.id} pp. {piece.pages[0]}-{piece.pages[-1]}"
        try:
            notes = self._model.ask(prompt, Notes, check=check, images=piece.images, about=about).value
        except BadReply as error:
            warn("no notes", about=about, reason=str(error))
            return None
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_text(kept, msgspec.json.encode(notes).decode())
        return notes

    def _fitted(self, points: list[list[Point]], room: int) -> str:
        """The verified notes in the paper's order. Where not all fit, each piece keeps its first ones."""
        entries = [[checked(self._source, point, needs_quote=True) for point in each] for each in points]
        lines = [[f"- {e.text} “{e.evidence[0].quote}”\n" for e in each if not e.faults] for each in entries]
        chosen = {}
        for rank, row in enumerate(zip_longest(*lines)):
            for position, line in enumerate(row):
                if line and (tokens := count_tokens(line) + 1) <= room:
                    chosen[position, rank] = line
                    room -= tokens
        return "".join(chosen[key] for key in sorted(chosen)) or chunks(self._source.text, room)[0]


def _holder(caption: Caption, parts: Sequence[str]) -> int:
    return next((position for position, part in enumerate(parts) if caption.text[:40] in part), 0)
