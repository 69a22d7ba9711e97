import re
import shutil
import sys
import textwrap

import click

from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.handlers.search import results
from papersd.handlers.search.query import parse_query
from papersd.library.folder import EXTRACTED, METADATA
from papersd.library.markdown import one_line

WIDEST = 110


class _AnyQuery(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A query such as `-omics` or `->` is no option."""
        option = re.compile(r"-h|-n\d*|--|--[a-z][a-z-]*(=.*)?", re.DOTALL)
        spaced = [f" {arg}" if arg.startswith("-") and not option.fullmatch(arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)


@click.command(cls=_AnyQuery)
@click.argument("query", nargs=-1)
@click.option(
    "--tag", "tags", multiple=True, metavar="TAG", help="Only papers with this tag or a child of it."
)
@click.option("--author", "authors", multiple=True, metavar="NAME", help="Only papers by this author.")
@click.option("--year", metavar="YEARS", help="Only papers of 2021, 2015-2020, 2018- or -1999.")
@click.option("--untagged", is_flag=True, help="Only papers with no tag.")
@click.option("--like", metavar="ID", help="Rank by likeness to this paper.")
@click.option(
    "-n", "--limit", type=click.IntRange(1), default=10, metavar="N", help="How many [default: 10]."
)
@click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Papers to skip.")
@json_option
@pass_session
def search(
    session: Session,
    query: tuple[str, ...],
    tags: tuple[str, ...],
    authors: tuple[str, ...],
    year: str | None,
    untagged: bool,
    like: str | None,
    limit: int,
    offset: int,
    as_json: bool,
) -> None:
    """Find papers, with the section and page of the best passage.

    \b
      papersd search sparse routing             every word, in any form
      papersd search '"load balancing loss"'    these words in a row
      papersd search Okafor 2021                first author and year; or a title
      papersd search gating --tag ml --year 2018-
      papersd search --like Okafor_2021

    It looks in titles, authors, tags, abstracts, full texts and your notes. A filter may also stand in
    the query, as tag:ml, author:Okafor or year:2021.
    """
    parsed = parse_query(" ".join(query), tags, authors, year, untagged, like)
    if not (query or parsed.filters or like):
        raise click.UsageError("Give some words, a filter such as --tag, or --like ID.")
    with session.reading(quick=True) as workspace:
        found = results.search(workspace, parsed, limit, offset)
    if as_json:
        print_json(found.hits)
    else:
        for hit in found.hits:
            click.echo(_described(hit))
    if not found.total:
        hint = " `papersd tags list` shows the tags in use; a proposal is not one yet." if tags else ""
        click.echo(f"No paper matches.{hint}", err=True)
    elif found.hits and all(hit.missing for hit in found.hits):
        click.echo("Each of these lacks a word of the query.", err=True)
    if offset + limit < found.total:
        click.echo(f"{found.total} papers match. See the next with --offset {offset + limit}.", err=True)
    if found.suggestion:
        click.echo(f"Did you mean: {found.suggestion}", err=True)


def _described(hit: results.Hit) -> str:
    authors = f"{hit.authors[0]} et al." if len(hit.authors) > 2 else " and ".join(hit.authors)
    byline = ", ".join(filter(None, (authors, str(hit.year or ""))))
    file = None if hit.file in (EXTRACTED, METADATA) else hit.file
    page = f"p. {hit.page}" if hit.page else None
    place = ", ".join(filter(None, (file, hit.section and f"§ {hit.section}", page)))
    lines = [one_line(f"{hit.title} ({byline})" if byline else hit.title)]
    if hit.snippet != hit.title:
        lines.append(f"[{one_line(place)}] {_marked(hit)}" if place else _marked(hit))
    if hit.missing:
        lines.append(f"Lacks: {', '.join(hit.missing)}")
    if hit.hidden_text:
        lines.append("Warning: the PDF has hidden text, which was left out.")
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, WIDEST) - 2
        lines = [
            part for line in lines for part in textwrap.wrap(line, max(width, 20), break_long_words=False)
        ]
    return "\n  ".join((click.style(hit.id, fg="cyan", bold=True), *lines)) + "\n"


def _marked(hit: results.Hit) -> str:
    text, done = "", 0
    for start, end in hit.marks:
        if start >= done:
            text += hit.snippet[done:start] + click.style(hit.snippet[start:end], bold=True)
            done = end
    return text + hit.snippet[done:]
