from pathlib import Path

import click

from papersd.daemon.session import Session, pass_session


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Where to write it [default: graph.html in the library].",
)
@click.option(
    "--tag", "tags", multiple=True, metavar="TAG", help="Only papers with this tag. May be repeated."
)
@click.option("--open", "launch", is_flag=True, help="Open the page in your browser.")
@pass_session
def graph(session: Session, output: Path | None, tags: tuple[str, ...], launch: bool) -> None:
    """Write the citation map as one HTML page that works offline.

    \b
      papersd graph --open
      papersd graph --tag bandits -o bandits.html
    """
    import webbrowser

    from papersd.handlers.export import choose_papers
    from papersd.handlers.graph import write_graph

    with session.reading() as workspace:
        path = (output or workspace.library.root / "graph.html").expanduser().absolute()
        papers = choose_papers(workspace, (), tags)
        citations = write_graph(workspace, papers, path)
    click.echo(f"Papers: {len(papers)}. Citations: {citations}.", err=True)
    click.echo(path)
    if launch and not webbrowser.open(path.as_uri()):
        click.echo("No browser was found. Open that file yourself.", err=True)
