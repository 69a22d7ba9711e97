import shlex

import click

from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.library.markdown import one_line


@click.command()
@click.option(
    "-n", "--limit", type=click.IntRange(1), default=20, metavar="N", help="Works to list [default: 20]."
)
@click.option("--tag", metavar="TAG", help="Count only the references of papers with this tag.")
@json_option
@pass_session
def leads(session: Session, limit: int, tag: str | None, as_json: bool) -> None:
    """List the works that your papers cite most and the library lacks.

    \b
      papersd leads
      papersd leads --tag bandits --limit 5
    """
    from papersd.handlers.export import choose_papers
    from papersd.handlers.links.leads import find_leads

    with session.reading() as workspace:
        among = {paper.id for paper in choose_papers(workspace, (), [tag])} if tag else None
        found = find_leads(workspace.index, limit, among)
    if as_json:
        print_json(found)
        return
    if not found:
        click.echo("No leads: no paper here cites a work that the library lacks.", err=True)
    for lead in found:
        names = f"{lead.authors[0]}{' et al.' if lead.authors[1:] else ''} " if lead.authors else ""
        described = f"{names}({lead.year or 'no date'}). {lead.title}" if lead.title else lead.raw
        click.echo(f"{lead.count:4}  {one_line(described)}")
        if lead.add:
            click.echo(f"      papersd add {shlex.quote(one_line(lead.add))}")
