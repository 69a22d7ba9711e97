"""Chooses the papers, and hands them to the writer of one format."""

import json
from collections.abc import Iterator, Sequence

from papersd.handlers.export.bibtex import bibtex_entry
from papersd.handlers.export.csl import csl_item
from papersd.handlers.export.jsonl import json_line
from papersd.handlers.export.publication import publications
from papersd.handlers.export.ris import ris_record
from papersd.handlers.workspace import Workspace
from papersd.library.errors import PapersdError
from papersd.library.markdown import one_line
from papersd.library.records import Paper

FORMATS = ("jsonl", "bibtex", "csl-json", "ris")


def choose_papers(workspace: Workspace, names: Sequence[str], tags: Sequence[str]) -> list[Paper]:
    """The papers named and those with any of the tags, by id. With neither, all."""
    if not names and not tags:
        return list(workspace.index.papers.all())
    chosen = [workspace.find(name) for name in names]
    for tag in map(one_line, tags):
        if not (tagged := workspace.index.papers.with_tag(tag)):
            raise PapersdError(f"No paper has the tag {tag!r}. See the tags with `papersd tags list`.")
        chosen += tagged
    return sorted({paper.id: paper for paper in chosen}.values(), key=lambda paper: paper.id)


def export_papers(workspace: Workspace, papers: Sequence[Paper], format_name: str) -> Iterator[str]:
    if format_name == "jsonl":
        yield from (json_line(workspace, paper) for paper in papers)
    elif format_name == "csl-json":
        items = [csl_item(publication) for publication in publications(workspace, papers)]
        yield json.dumps(items, ensure_ascii=False, indent=2) + "\n"
    else:
        yield from map(
            bibtex_entry if format_name == "bibtex" else ris_record, publications(workspace, papers)
        )
