import click

from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.library.markdown import one_line


@click.command()
@json_option
@pass_session
def check(session: Session, as_json: bool) -> int:
    """Report damaged PDFs, broken files and dead links.

    \b
      papersd check
      papersd check --json          a list of {kind, file, line, message}

    Each fault comes with its remedy. It changes nothing in the library, and exits with 1 on any fault.
    """
    from papersd.handlers import pipeline
    from papersd.handlers.check import find_faults

    with session.reading() as workspace:
        if not workspace.index.is_sound():
            click.echo("The index is damaged, and is being rebuilt from the folders.", err=True)
            workspace.reopen(discard=True)
            pipeline.refresh(workspace)
        faults, remarks = find_faults(workspace)
        count = workspace.index.papers.count()
    if as_json:
        print_json(
            [{"kind": kind, "file": f.file, "line": f.line, "message": f.message} for kind, f in faults]
        )
    else:
        for _, fault in faults:
            click.echo(one_line(str(fault)))
    for remark in remarks:
        click.echo(remark, err=True)
    click.echo(f"Papers checked: {count}. Faults: {len(faults) or 'none'}.", err=True)
    return 1 if faults else 0
