import sys
from pathlib import Path

import click

from papersd.daemon.session import Session, pass_session
from papersd.handlers.skills import installing
from papersd.handlers.skills.pointer import add_pointer, has_pointer, remove_pointer

user_option = click.option("--user", is_flag=True, help="In your home folder, for every project.")


@click.group()
def skills() -> None:
    """Install the skills for Claude Code, Codex and Gemini CLI.

    \b
      papersd skills install --pointer    in this project, with a pointer to the library
      papersd skills install --user       for every project
      papersd skills uninstall
    """


@skills.command()
@user_option
@click.option(
    "--pointer/--no-pointer",
    default=None,
    help="Name the library in this folder's AGENTS.md, CLAUDE.md and GEMINI.md.  [default: ask]",
)
@pass_session
def install(session: Session, user: bool, pointer: bool | None) -> int:
    """Copy the skills once, and link them for each agent.

    \b
      papersd skills install --pointer
      papersd skills install --user

    Run it at the project's root, and again after an upgrade. A skill of your own is never replaced.
    """
    root, here = Path.home() if user else Path.cwd(), Path.cwd()
    outcome = installing.install(root)
    click.echo(f"Installed in {root / installing.COPIES}: {', '.join(outcome.done) or 'none'}.")
    click.echo(f"Linked from {', '.join(installing.AGENT_FOLDERS)}.")
    # The library's own AGENTS.md is the guide itself.
    if here != session.library.root.resolve():
        if pointer is None and not user:
            pointer = has_pointer(here) or _offer_pointer()
        if pointer:
            click.echo(
                f"The pointer to the library is in {', '.join(add_pointer(here, session.library.root))}."
            )
    return _report(outcome)


@skills.command()
@user_option
def uninstall(user: bool) -> int:
    """Remove the skills, their links and the pointer.

    \b
      papersd skills uninstall --user
    """
    outcome = installing.uninstall(Path.home() if user else Path.cwd())
    click.echo(f"Removed {', '.join(outcome.done)}." if outcome.done else "No skills were installed there.")
    if not user and (names := remove_pointer(Path.cwd())):
        click.echo(f"Removed the pointer from {', '.join(names)}.")
    return _report(outcome)


def _offer_pointer() -> bool:
    files = "AGENTS.md, CLAUDE.md and GEMINI.md"
    if sys.stdin.isatty():
        return click.confirm(f"Add a short pointer to the library in {files} here?", default=True, err=True)
    click.echo(
        f"Agents start at the project's root. Run again with --pointer to name the library in {files}."
    )
    return False


def _report(outcome: installing.Outcome) -> int:
    for reason in outcome.left:
        click.echo(reason, err=True)
    return 1 if outcome.left else 0
