import click

from papersd.daemon.log import start_log
from papersd.daemon.session import Session, pass_session


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--index-only", is_flag=True, help="Make the index and the guides again, but read no PDF again."
)
@pass_session
def rebuild(session: Session, ids: tuple[str, ...], index_only: bool) -> int:
    """Read the PDFs again and rebuild what is derived from them.

    \b
      papersd rebuild               after an upgrade
      papersd rebuild Okafor_2021   one paper; also accepts its PDF as it now is

    Ids, corrections, tags, notes and appended passes all stay.
    """
    from papersd.daemon.work.engine import Engine
    from papersd.daemon.work.once import run_to_the_end
    from papersd.handlers import chores, pipeline

    with session.reading() as workspace:
        session.library.create()
        start_log(session.library, session.settings.log)
        papers = [workspace.find(name) for name in ids]
        if not ids:
            leftovers = workspace.index.papers.leftovers()  # which the folders alone do not show
            workspace.reopen(discard=True)
            with workspace.writing():
                for name, sha256 in leftovers.items():
                    workspace.index.papers.add_leftover(name, sha256)
            pipeline.refresh(workspace)
            papers = [] if index_only else list(workspace.index.papers.all())
        with workspace.writing():
            readable = [] if index_only else [paper.id for paper in papers if paper.pdf]
            workspace.index.pending.add(chores.ACCEPT if ids else chores.READ, readable)
            for stage in pipeline.WRITE:
                workspace.index.pending.add(stage, [paper.id for paper in papers])
        with Engine(workspace) as engine:
            engine.background.only = {paper.id for paper in papers} if ids else None
            status = run_to_the_end(engine)
        if index_only:
            click.echo(
                f"The index and the guides are made again. Papers: {workspace.index.papers.count()}.",
                err=True,
            )
    return status
