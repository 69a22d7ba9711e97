"""A paper as a bibliography sees it: with a key, and of a kind."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from papersd.handlers.workspace import Workspace
from papersd.library.records import Header, Paper

Kind = Literal["article", "conference", "other"]

_CONFERENCE = re.compile(
    r"\b(?:proc(?:eedings)?\b(?!\.? (?:of )?(?:the )?(?:nat|roy|r\.|ieee$))"
    r"|conference|conf\.|workshop|symposium|congress|annual meeting|advances in neural)",
    re.IGNORECASE,
)
_MEETING = re.compile(r"[A-Z][A-Za-z-]*[A-Z][a-z]*(?: ?['’]\d\d| (?:19|20)\d\d)")  # WWW 2010, RecSys '16


@dataclass(frozen=True)
class Publication:
    key: str
    kind: Kind
    title: str
    header: Header
    url: str | None
    tags: tuple[str, ...]


def publications(workspace: Workspace, papers: Sequence[Paper]) -> Iterator[Publication]:
    # BibTeX ignores the case of keys, which adopted folders need not.
    uses = Counter(paper_id.lower() for paper_id in workspace.index.papers.ids())
    for paper in papers:
        header = paper.header
        url = header.url or (header.arxiv_id and f"https://arxiv.org/abs/{header.arxiv_id}")
        key = _key(paper.id, uses[paper.id.lower()] > 1)
        yield Publication(key, _kind(header), paper.title, header, url, paper.all_tags)


def _key(paper_id: str, is_shared: bool) -> str:
    """The id. One that no \\cite could hold is made plain, and kept apart from others by its checksum."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", paper_id) if not unicodedata.combining(c))
    plain = re.sub(r"[^A-Za-z0-9_.:-]+", "", unaccented.replace(" ", "_"))
    if plain == paper_id and not is_shared:
        return plain
    return f"{plain or 'paper'}-{zlib.crc32(unicodedata.normalize('NFC', paper_id).encode()):08x}"


def _kind(header: Header) -> Kind:
    if not header.venue or re.match(r"(?i)arxiv|corr\b", header.venue):
        return "other"
    is_meeting = _CONFERENCE.search(header.venue) or (not header.volume and _MEETING.fullmatch(header.venue))
    return "conference" if is_meeting else "article"
