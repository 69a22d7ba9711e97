import click

from papersd.daemon.instance import Instance
from papersd.daemon.log import start_log
from papersd.daemon.session import Session, pass_session, print_json
from papersd.handlers.events import warn
from papersd.handlers.workspace import Workspace
from papersd.library.markdown import one_line


@click.command()
@click.option("--once", is_flag=True, help="Do all pending work, page images too, and exit.")
@click.option("--dry-run", is_flag=True, help="With --once: list what would be written, and write nothing.")
@click.option("--json", "as_json", is_flag=True, help="With --dry-run: print JSON.")
@pass_session
def run(session: Session, once: bool, dry_run: bool, as_json: bool) -> int:
    """Watch the inbox and file what is dropped there.

    \b
      papersd run                              until Ctrl-C or SIGTERM
      papersd run --once                       file what is there, then exit
      papersd run --once --dry-run             try it on a collection that you already have

    The library is made where there is none. The log also goes to .papersd/papersd.log in it.
    """
    if dry_run and not once:
        raise click.UsageError("--dry-run goes with --once.")
    if dry_run:
        return _list_differences(session, as_json)
    from papersd.daemon.work.engine import Engine

    library, settings = session.library, session.settings
    if not once:
        from papersd.daemon.watch.loop import Daemon, wait_until_writable

        wait_until_writable(library, settings.log)
    library.create()
    start_log(library, settings.log)
    with Instance(library) as instance, Workspace(library, settings) as workspace:
        _report_strays(session)
        if settings.model.provider == "none" and (settings.reading.automatic or settings.reading.model_pass1):
            warn("ignored", reason="automatic reading needs a model; set `provider` under [model]")
        with Engine(workspace, inbox=True, patient=not once) as engine:
            if once:
                from papersd.daemon.work.once import run_to_the_end

                return run_to_the_end(engine)
            Daemon(engine, instance).run()
    return 0


def _list_differences(session: Session, as_json: bool) -> int:
    from papersd.daemon.work.dry_run import dry_run

    start_log(None, session.settings.log, quiet=True)
    _report_strays(session)
    differences = dry_run(session.library, session.settings)
    if as_json:
        print_json(differences)
        return 0
    for difference in differences:
        click.echo(f"would {difference.action} {one_line(difference.path)}")
    click.echo("Nothing was written." if differences else "Nothing would change.", err=True)
    return 0


def _report_strays(session: Session) -> None:
    from papersd.handlers.check import misnamed_files

    for fault in misnamed_files(session.library, []):
        warn("ignored", file=fault.file, reason=fault.message)
    for pdf in session.library.loose_pdfs():
        warn(
            "loose",
            file=pdf.name,
            reason="it is in no paper's folder and is left in place; `papersd add` files a copy",
        )
