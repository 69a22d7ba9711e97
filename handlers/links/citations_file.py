"""Our regions of citations.md: the reference list and the cross-references."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from papersd.handlers.links.match import BY_AUTHORS_ALONE
from papersd.handlers.links.reference_list import read_references
from papersd.handlers.links.related import Kinship, choose_related
from papersd.library.folder import CITATIONS, PaperFolder
from papersd.library.index import Index
from papersd.library.index.links import Citation, Entry
from papersd.library.markdown import escape
from papersd.library.records import Reference
from papersd.library.regions import with_region
from papersd.library.text_files import update_text

LIST_REGION = "references"
LINKS_REGION = "cross-references"
CITING_SHOWN = 100  # keeps the file of a classic readable, and each rewrite of it cheap
LEADS_SHOWN = 5


@dataclass(frozen=True)
class CrossReferences:
    cites: Sequence[Citation] = ()
    cited_by: Sequence[Citation] = ()
    more_citing: int = 0
    related: Sequence[Kinship] = ()
    leads: Sequence[Entry] = ()
    titles: dict[str, str | None] = field(default_factory=dict)


def cross_references(index: Index, paper_id: str) -> CrossReferences:
    links = index.links
    cited, citing = links.cites(paper_id), links.cited_by(paper_id)
    newest = links.newest_citing(paper_id, CITING_SHOWN)
    related = choose_related(links, paper_id, {*cited, *citing})
    # A lead is ranked by this paper alone, so that no other paper's arrival can reorder it.
    missing = sorted(links.unmatched_entries(paper_id), key=lambda entry: -entry.mentions)
    leads = [entry for entry in missing if entry.mentions] or missing
    named = filter(None, map(index.papers.get, {*cited, *newest, *(kin.id for kin in related)}))
    return CrossReferences(
        cites=[links.citation(paper_id, other) for other in cited],
        cited_by=[links.citation(other, paper_id) for other in newest],
        more_citing=len(citing) - len(newest),
        related=related,
        leads=leads[:LEADS_SHOWN],
        titles={paper.id: paper.header.title for paper in named},
    )


def write_citations(folder: PaperFolder, found: CrossReferences, with_list: bool) -> tuple[int, int]:
    """Returns the file's checksums before and after, by which our own write is told from an edit."""
    from papersd.handlers.templating import fill  # quick commands load this module, and Jinja is slow

    bodies = {LIST_REGION: _reference_list(read_references(folder))} if with_list else {}
    bodies[LINKS_REGION] = fill(
        "links/cross_references.md", **vars(found), by_authors_alone=BY_AUTHORS_ALONE, printed=_printed
    )
    path, checksums = folder / CITATIONS, []

    def edit(text: str) -> str:
        edited = text or "# Citations\n"
        for name, body in bodies.items():
            edited = with_region(edited, name, body, str(path))
        checksums.append((checksum(text), checksum(edited)))
        return edited

    update_text(path, edit)
    return checksums[-1]


def checksum(text: str) -> int:
    return zlib.crc32(text.replace("\r\n", "\n").encode(errors="replace"))


def _reference_list(references: Sequence[Reference]) -> str:
    items = "".join(f"- {escape(_printed(reference))}\n" for reference in references)
    return items and f"## Reference List\n\n{items}"


def _printed(reference: Reference) -> str:
    return f"[{reference.label}] {reference.raw}" if reference.label else reference.raw
