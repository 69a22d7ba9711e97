import click

from papersd.daemon.session import Session, pass_session
from papersd.handlers.export import FORMATS, choose_papers, export_papers
from papersd.library.markdown import one_line


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="jsonl",
    metavar="NAME",
    help=f"One of {', '.join(FORMATS)} [default: jsonl].",
)
@click.option(
    "--tag",
    "tags",
    multiple=True,
    metavar="TAG",
    help="Papers with this tag or a child of it. May be repeated.",
)
@pass_session
def export(session: Session, ids: tuple[str, ...], format_name: str, tags: tuple[str, ...]) -> None:
    """Print papers as JSON lines, BibTeX, CSL-JSON or RIS.

    \b
      papersd export --format bibtex > library.bib
      papersd export --format ris --tag bandits
      papersd export --format csl-json Okafor_2021

    With no id and no tag, the whole library is printed.
    """
    with session.reading() as workspace:
        papers = choose_papers(workspace, ids, tags)
        for text in export_papers(workspace, papers, format_name):
            click.echo(text.encode(errors="replace"), nl=False)
    for fault in (fault for paper in papers for fault in paper.faults):
        click.echo(one_line(f"papersd: the export may lack your edits in {fault}"), err=True)
