from datetime import datetime

import click

from papersd.daemon.session import Session, json_option, pass_session, print_json


@click.command()
@click.option("--since", default="7d", show_default=True, metavar="WHEN", help="12h, 7d, 2w, 3m, or a date.")
@json_option
@pass_session
def digest(session: Session, since: str, as_json: bool) -> None:
    """List what arrived lately, by topic.

    \b
      papersd digest
      papersd digest --since 2024-03-01

    Each paper has its one line, KEEP or SKIP, and its links. The digest is
    printed and saved in the library's digests/ folder; --json only prints.
    """
    from papersd.handlers.uses.digest import arrivals, parse_since, write_digest

    start = parse_since(since, datetime.now().astimezone())
    with session.reading() as workspace:
        if as_json:
            print_json(arrivals(workspace, start))
            return
        path, body = write_digest(workspace, start)
    click.echo(body, nl=False)
    click.echo(f"Saved as {path}", err=True)
