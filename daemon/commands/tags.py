import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.handlers.workspace import Workspace
from papersd.library.errors import BrokenFile, PapersdError
from papersd.library.markdown import one_line
from papersd.library.text_files import decode

SHOWN_TITLES = 5
REVIEW_KEYS = "[a]pprove  [r]eject  [m]erge or rename  [s]kip  [q]uit"


@click.group()
def tags() -> None:
    """Look after the vocabulary.

    \b
      papersd tags list                        every tag, with counts
      papersd tags review                      decide on the proposed tags, one key each
      papersd tags merge nets neural-network   make two tags one
      papersd tags clusters psychology         find the sub-topics of a large tag

    To teach the tagger, edit `tags:` in a paper's description.md, or delete a guess from `auto_tags:`.
    """


@tags.command("list")
@click.option("--proposals", is_flag=True, help="List the proposals instead.")
@json_option
@pass_session
def list_tags(session: Session, proposals: bool, as_json: bool) -> int:
    """List the tags, with how many papers have each.

    \b
      papersd tags list
      papersd tags list --proposals
    """
    from papersd.handlers.tags import listing

    with session.reading() as workspace:
        counts, waiting = listing.tag_counts(workspace), listing.proposals(workspace)
        fault = listing.vocabulary_fault(workspace)
    if as_json:
        print_json(waiting if proposals else counts)
    elif proposals:
        for proposal in waiting:
            click.echo(f"{proposal.count:6}  {one_line(proposal.tag)}")
    else:
        click.echo("papers  yours  tag" if counts else "No tags yet.", err=not counts)
        for row in counts:
            about = f"  ({row.description})" if row.description else ""
            click.echo(f"{row.count:6} {row.own:6}  {'  ' * row.tag.count('/')}{one_line(row.tag)}{about}")
        if waiting:
            click.echo(f"Proposals waiting for `papersd tags review`: {len(waiting)}", err=True)
    if fault:
        click.echo(f"papersd: {fault}", err=True)
    return int(bool(fault))


@tags.command()
@pass_session
def review(session: Session) -> None:
    """Go through the proposals, the most shared first.

    \b
      papersd tags review

    Each decision is saved at once. Keys may also be piped in, one a line.
    """
    from papersd.handlers.tags import editing, listing

    with _deciding(session) as workspace:
        editing.library_names(workspace)  # a broken tags.yaml is reported before the first question
        waiting = listing.proposals(workspace)
        if not waiting:
            click.echo("No proposals are waiting.")
        for number, proposal in enumerate(waiting, 1):
            name = click.style(one_line(proposal.tag), bold=True)
            click.echo(f"\n{number}/{len(waiting)}  {name}  ({_papers(proposal.count)})")
            for title in proposal.examples:
                click.echo(f"    {one_line(title)}")
            if not _decide(workspace, proposal.tag):
                break


@tags.command()
@click.argument("names", nargs=-1, required=True, metavar="TAG...")
@pass_session
def approve(session: Session, names: tuple[str, ...]) -> None:
    """Take proposals, or any new names, into the vocabulary.

    \b
      papersd tags approve tide-gauge sea-level

    Every paper that a tag fits then gets it as a guess.
    """
    from papersd.handlers.tags import editing

    with _deciding(session) as workspace, workspace.writing():
        for name in list(map(editing.checked, names)):
            click.echo(f"Approved {editing.approve(workspace, name)}.")


@tags.command()
@click.argument("names", nargs=-1, required=True, metavar="TAG...")
@pass_session
def reject(session: Session, names: tuple[str, ...]) -> None:
    """Never propose or guess these names, or their children.

    \b
      papersd tags reject case-study

    Tags that you gave stay where they are. `approve` undoes it.
    """
    from papersd.handlers.tags import editing

    with _deciding(session) as workspace, workspace.writing():
        for name in list(map(editing.checked, names)):
            kept = editing.reject(workspace, name)
            click.echo(
                f"Rejected {name}." + (f" It stays on {_papers(kept)} that you tagged." if kept else "")
            )


@tags.command()
@click.argument("old", nargs=-1, required=True)
@click.argument("new")
@pass_session
def merge(session: Session, old: tuple[str, ...], new: str) -> int:
    """Replace the tag or proposal OLD by NEW.

    \b
      papersd tags merge vocal-quality voice-quality
      papersd tags merge smell psychology/smell

    OLD stays as an alias. It changes your own `tags:` too, and lists the files that it changed.
    """
    from papersd.handlers.tags import editing

    status = 0
    with _deciding(session) as workspace:
        for name in old:
            with workspace.writing():
                changed, broken = editing.merge(workspace, name, new)
            click.echo(f"Merged {one_line(name)} into {one_line(new)}.")
            status |= _list_edits(changed, broken)
    return status


@tags.command()
@click.argument("parent", default="")
@click.option("--count", type=click.IntRange(2, 100), help="How many clusters [default: what fits best].")
@click.option("--apply", is_flag=True, help="Add each cluster's tag to its papers' own tags.")
@json_option
@pass_session
def clusters(session: Session, parent: str, count: int | None, apply: bool, as_json: bool) -> int:
    """Find and name the sub-topics of a tag, or of the whole library.

    \b
      papersd tags clusters psychology
      papersd tags clusters psychology --count 4 --apply
    """
    from papersd.handlers.model import open_model
    from papersd.handlers.tags import editing
    from papersd.handlers.tags.clusters import find_clusters

    status = 0
    with _deciding(session) if apply else session.reading() as workspace:
        found = find_clusters(workspace, one_line(parent).rstrip("/"), count, open_model(workspace))
        for cluster in found if apply else ():
            with workspace.writing():
                status |= _list_edits([], editing.file_under(workspace, cluster.tag, cluster.papers)[1])
    if as_json:
        print_json(found)
        return status
    for cluster in found:
        others = f"  or: {', '.join(cluster.runners_up)}" if cluster.runners_up else ""
        click.echo(f"{click.style(cluster.tag, bold=True)}  ({_papers(len(cluster.papers))}){others}")
        for title in cluster.titles[:: -(-len(cluster.titles) // SHOWN_TITLES)]:
            click.echo(f"    {one_line(title)}")
    advice = "Filed. Rename one with `papersd tags merge`." if apply else "Add --apply to file the papers so."
    click.echo(advice if found else "These papers share too few words to form clusters.", err=True)
    return status


@tags.command()
@click.argument("text", required=False)
@pass_session
def guess(session: Session, text: str | None) -> None:
    """Print one tag for a list of titles.

    \b
      printf 'psychology\\nsleep memory\\nOdor and mood\\nOdor naming\\n' | papersd tags guess

    From TEXT or standard input it reads the parent tag on the first line, names not to use on the second,
    and then one title a line. Either of the first two lines may be empty.
    """
    from papersd.handlers.model import open_model
    from papersd.handlers.tags.naming import Barred, name_candidates

    given = decode(sys.stdin.buffer.read()) if text in (None, "-") else text or ""
    parent, blacklist, *lines = map(one_line, f"{given}\n".split("\n"))
    titles, barred = list(filter(None, lines)), Barred(parent, blacklist.split())
    if not titles:
        raise PapersdError(
            "No titles. Give the parent tag, a line of names not to use, then one title a line."
        )
    if not session.library.state.is_dir():  # a model's use is counted in a library
        click.echo(name_candidates(titles, barred)[0])
        return
    with Workspace(session.library, session.settings) as workspace:
        click.echo(name_candidates(titles, barred, model=open_model(workspace))[0])


@contextmanager
def _deciding(session: Session) -> Iterator[Workspace]:
    """The papers show what follows from the decisions by the time the command ends."""
    from papersd.handlers import pipeline
    from papersd.handlers.tags import stage

    with session.changing() as workspace:
        yield workspace
        pipeline.refresh(workspace)
        if stage.refit_due(workspace):
            stage.refit(workspace.library, workspace.settings)
            with workspace.writing():
                stage.take_fit(workspace)


def _decide(workspace: Workspace, name: str) -> bool:
    """False to stop."""
    from papersd.handlers.tags import editing

    while (key := _key()) not in ("q", "s"):
        target = _line("Into the tag: ") if key == "m" else ""
        try:
            with workspace.writing():
                if key == "a":
                    click.echo(f"Approved {editing.approve(workspace, name)}.")
                elif key == "r":
                    editing.reject(workspace, name)
                    click.echo(f"Rejected {one_line(name)}.")
                elif target:
                    _list_edits(*editing.merge(workspace, name, target))
                    click.echo(f"Merged {one_line(name)} into {target}.")
                else:
                    continue
            return True
        except PapersdError as error:
            click.echo(f"papersd: {error}", err=True)
    return key != "q"


def _key() -> str:
    click.echo(f"{REVIEW_KEYS} ", nl=False)
    try:
        typed = click.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "q"
    except (KeyboardInterrupt, EOFError):
        typed = "q"
    key = one_line(typed)[:1].lower()
    click.echo(key)
    return {"y": "a", "n": "r"}.get(key, key) if typed.strip() else "s"


def _line(prompt: str) -> str:
    click.echo(prompt, nl=False)
    return one_line(sys.stdin.readline())


def _list_edits(changed: list[str], broken: list[BrokenFile]) -> int:
    for file in changed:
        click.echo(f"  changed {file}")
    for error in broken:
        click.echo(f"papersd: left untouched: {error}", err=True)
    return int(bool(broken))


def _papers(count: int) -> str:
    return f"{count} paper{'s' * (count != 1)}"
