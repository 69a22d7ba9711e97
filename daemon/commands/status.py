from typing import Any

import click

from papersd.daemon.instance import running_pid
from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.handlers.inbox import list_drops, list_failed
from papersd.library.markdown import one_line

SHOWN = 10  # of each kind; --json has them all
_REMEDIES = {
    "doubtful_titles": "The title may be wrong; correct it in metadata.json",
    "needs_ocr": "Waiting for OCR, which needs Tesseract",
    "hidden_text": "Text that a reader cannot see was left out",
    "faults": "Broken, and left untouched until mended",
    "loose_pdfs": "In no paper's folder; `papersd add` files a copy",
    "hidden_pdfs": "In the inbox under a hidden name; take away the first dot to have it filed",
}


@click.command()
@json_option
@pass_session
def status(session: Session, as_json: bool) -> None:
    """Say whether the daemon runs, and what needs your eye.

    \b
      papersd status
      papersd status --json
    """
    library = session.library
    count, flagged = 0, []
    if library.root.is_dir():
        with session.reading(quick=True) as workspace:
            count, flagged = workspace.index.papers.count(), workspace.index.papers.flagged()
    pid = running_pid(library)
    drops, hidden = list_drops(library.inbox)
    state: dict[str, Any] = {
        "library": str(library.root),
        "config": session.config and str(session.config),
        "running": pid is not None,
        "pid": pid,
        "papers": count,
        "inbox": len(drops),
        "failed": len(list_failed(library)),
        "doubtful_titles": [paper.id for paper in flagged if paper.doubtful_title],
        "needs_ocr": [paper.id for paper in flagged if paper.needs_ocr],
        "hidden_text": [paper.id for paper in flagged if paper.hidden_text],
        "faults": [str(fault) for paper in flagged for fault in paper.faults],
        "loose_pdfs": [one_line(pdf.name) for pdf in library.loose_pdfs()],
        "hidden_pdfs": [one_line(str(pdf.relative_to(library.inbox))) for pdf in hidden],
    }
    if as_json:
        print_json(state)
    else:
        _print(state, library.root.is_dir())


def _print(state: dict[str, Any], exists: bool) -> None:
    daemon = (
        f"running as process {state['pid']}"
        if state["running"]
        else "not running; start it with `papersd run`"
    )
    remedy = "; the reasons are in failed/, and `papersd retry` tries again" if state["failed"] else ""
    click.echo(f"library  {state['library']}{'' if exists else ' (not made yet)'}")
    click.echo(f"config   {state['config'] or 'none'}\ndaemon   {daemon}")
    click.echo(f"papers   {state['papers']}\ninbox    {state['inbox']}\nfailed   {state['failed']}{remedy}")
    for key, heading in _REMEDIES.items():
        if items := state[key]:
            more = [f"and {len(items) - SHOWN} more"] if len(items) > SHOWN else []
            click.echo("\n  ".join([f"\n{heading}:", *map(one_line, items[:SHOWN]), *more]))
