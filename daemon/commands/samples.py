import click

from papersd.daemon.instance import running_pid
from papersd.daemon.session import Session, pass_session
from papersd.handlers.samples import drop_samples


@click.command()
@pass_session
def samples(session: Session) -> None:
    """Drop three invented papers into the inbox, to try papersd on.

    \b
      papersd samples && papersd run --once

    They cite one another. Delete their folders when you are done.
    """
    session.library.create()
    for path in drop_samples(session.library):
        click.echo(path)
    if running_pid(session.library) is None:
        click.echo("The samples are in the inbox. `papersd run --once` files them.", err=True)
