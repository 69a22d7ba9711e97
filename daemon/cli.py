"""The `papersd` command. Each subcommand is a module of `commands/`, imported only when it is run."""

import os
import sys
from importlib import import_module
from pathlib import Path

import click

from papersd.daemon.session import Session
from papersd.library.errors import PapersdError
from papersd.library.index import IndexFailure, delete_index, is_damage

COMMANDS = (
    *("run", "status", "add", "show", "search", "tags"),
    *("leads", "graph", "rename", "export"),
    *("read", "triage", "digest", "compare", "extract", "verify"),
    *("skills", "mcp", "service", "check", "rebuild", "retry", "samples"),
)
INTERRUPTED = 130


def _remember(context: click.Context, option: click.Parameter, value: Path | None) -> None:
    if value is not None:
        setattr(context.ensure_object(Session), f"named_{option.name}", value)


def _add_place_options(command: click.Command) -> click.Command:
    """--library and --config are taken before or after any subcommand."""
    places = (
        ("--library", "DIR", "The library folder [default: PAPERSD_LIBRARY, the config's, or ./papers]."),
        ("--config", "FILE", "The config file [default: PAPERSD_CONFIG, ./config.toml, or the user's]."),
    )
    if not any(option.name == "library" for option in command.params):
        kind = click.Path(path_type=Path, readable=False)
        command.params += [
            click.Option(
                [flag], type=kind, metavar=metavar, help=text, expose_value=False, callback=_remember
            )
            for flag, metavar, text in places
        ]
        for child in getattr(command, "commands", {}).values():
            _add_place_options(child)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from difflib import get_close_matches

            near = get_close_matches(cmd_name.lower(), COMMANDS, 1)
            ctx.fail(f"No such command {cmd_name!r}." + (f" Did you mean {near[0]!r}?" if near else ""))
        return _add_place_options(getattr(import_module(f"papersd.daemon.commands.{cmd_name}"), cmd_name))


@_add_place_options
@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="papersd", message="papersd %(version)s")
def cli() -> None:
    """A paper library in plain files. Drop a PDF into papers/inbox; it is read, tagged and linked.

    \b
      papersd samples && papersd run --once    try it on a few invented papers
      papersd run                              watch papers/inbox
      papersd add paper.pdf 1706.03762         file a PDF and an arXiv paper
      papersd search "sinking land"            find a passage and its page
      papersd show Okafor_2021                 see one paper

    Exit status: 0 done; 1 done, but something was refused or faulty; 2 could not run.
    """


def main() -> None:
    library, config = (os.environ.get(name) for name in ("PAPERSD_LIBRARY", "PAPERSD_CONFIG"))
    session = Session(Path(library) if library else None, Path(config) if config else None)
    try:
        sys.exit(_run(session))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except PapersdError as error:
        click.echo(f"papersd: {error}", err=True)
        sys.exit(error.exit_status)
    except (OSError, IndexFailure) as error:
        remedy = "Nothing is lost. Check the path, its permissions and the room on the disk, and run again."
        click.echo(f"papersd: {error}. {remedy}", err=True)
        sys.exit(2)
    except UnicodeEncodeError as error:
        word = ascii(error.object[error.start : error.end])
        remedy = "Set PYTHONUTF8=1, or LANG to a UTF-8 locale, and run again."
        click.echo(f"papersd: {word} cannot be written as {error.encoding}. {remedy}", err=True)
        sys.exit(2)


def _run(session: Session) -> int:
    try:
        status = cli.main(prog_name="papersd", obj=session, standalone_mode=False)
    except IndexFailure as error:
        if not is_damage(error):
            raise
        click.echo("papersd: the index is damaged, and is being rebuilt from the folders.", err=True)
        delete_index(session.library.index)
        status = cli.main(prog_name="papersd", obj=session, standalone_mode=False)
    return status if isinstance(status, int) else 0
