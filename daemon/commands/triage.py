from typing import get_args

import click

from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.handlers.pass1.record import Category
from papersd.library.markdown import one_line


@click.command()
@click.argument("names", metavar="[ID]...", nargs=-1)
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Rank the papers that have this tag.")
@click.option("--top", type=click.IntRange(1), default=10, show_default=True, metavar="N", help="How many.")
@click.option("--about", default="", metavar="TEXT", help="What you want [default: the config's interests].")
@click.option(
    "--category",
    "categories",
    type=click.Choice(get_args(Category), case_sensitive=False),
    metavar="NAME",
    multiple=True,
    help="Prefer a category of Pass 1, such as survey/review.",
)
@json_option
@pass_session
def triage(
    session: Session,
    names: tuple[str, ...],
    tags: tuple[str, ...],
    top: int,
    about: str,
    categories: tuple[Category, ...],
    as_json: bool,
) -> None:
    """Rank a reading list, with reasons.

    \b
      papersd triage --about "a survey of sparse routing" --top 5
      papersd triage --tag routing

    It ranks the named papers, or the whole library, by fit of topic and category, hedging and clarity.
    Needs no model.
    """
    from papersd.handlers.export import choose_papers
    from papersd.handlers.uses.triage import rank

    with session.reading() as workspace:
        ranked = rank(workspace, choose_papers(workspace, names, tags), top, about, categories)
    if as_json:
        print_json(ranked)
        return
    for place, each in enumerate(ranked, 1):
        click.echo(f"{place:>2}. {each.id}  {one_line(each.title)}")
        click.echo(f"    {one_line(each.one_line or '(not stated)')}\n    Why: {one_line(each.reason)}")
    if not ranked:
        click.echo("The library has no papers yet.", err=True)
