from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from papersd.daemon.log import start_log
from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.handlers import convert
from papersd.handlers.events import warn
from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace
from papersd.library.errors import PapersdError, Refusal
from papersd.library.layout import Library
from papersd.library.markdown import one_line
from papersd.library.records import Document

if TYPE_CHECKING:
    from papersd.handlers.extract import Progress


@click.command()
@click.argument("file", metavar="TOPIC.toml", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--init", is_flag=True, help="Write a commented example [default name: topic.toml].")
@click.option("--prompt", is_flag=True, help="Print the next work packet, for your own agent.")
@click.option(
    "--answer",
    metavar="FILE",
    type=click.Path(allow_dash=True, path_type=Path),
    help="Take the reply to the packet last printed; - is standard input.",
)
@click.option("--retry", is_flag=True, help="Start the axes that failed afresh.")
@json_option
@pass_session
def extract(
    session: Session,
    file: Path | None,
    init: bool,
    prompt: bool,
    answer: Path | None,
    retry: bool,
    as_json: bool,
) -> int:
    """Answer questions from several sources, with checked quotations.

    \b
      papersd extract --init                          write topic.toml, then edit it
      papersd extract topic.toml                      with the [model] of the config
      papersd extract topic.toml --prompt             or print one work packet,
      papersd extract topic.toml --answer reply.txt   and hand in its reply

    A run resumes where it stopped, and redoes only what a change touches. Exits with 1 where the result is
    partial or failed.
    """
    from papersd.handlers.extract import extract_topic, load_topic, write_example

    if init:
        write_example(file := file or Path("topic.toml"))
        click.echo(f"Wrote {file}. Edit it, then run: papersd extract {quote(str(file))}")
        return 0
    if file is None:
        raise click.UsageError("Name a topic file, or write one with --init.")
    topic = load_topic(file)
    with _workspace(session, any(entry.id or entry.tag for entry in topic.sources)) as workspace:
        start_log(workspace.library, session.settings.log, quiet=prompt or answer is not None)
        read_pdf = partial(read_in_worker, settings=session.settings)
        progress = extract_topic(workspace, topic, file, read_pdf, prompt, answer, retry)
    command = f"papersd extract {quote(str(file))}"
    if progress.result == "waiting" and not (prompt or answer):
        raise PapersdError(
            "The sources are ready, but no model is set. Either set `provider` under [model] in the config, "
            f"or let your own agent work: `{command} --prompt` prints a packet, and "
            f"`{command} --answer FILE` takes a reply."
        )
    if as_json:
        print_json(vars(progress) | {"packet": progress.packet if prompt else ""})
    else:
        _print(progress, command, prompt)
    return int(progress.result in ("partial", "failed"))


def read_in_worker(pdf: Path, settings: Settings) -> Document:
    """The text, OCR and tables of a PDF, within the limits that filing has. Raises Refusal."""
    from papersd.daemon.work.background import OCR_SECONDS_A_PAGE
    from papersd.daemon.work.workers import Job, Workers

    def run(step: Callable[[], Document], slow_pages: int = 0) -> Document:
        seconds = settings.daemon.max_file_seconds + slow_pages * OCR_SECONDS_A_PAGE
        workers.start(Job("extract", step, (), finish=lambda _: None, seconds=seconds))
        while not (ended := workers.wait(None)):
            pass
        result: Document | Exception = ended[0][1]
        if isinstance(result, Exception):
            raise result
        return result

    wanted = settings.convert
    with closing(Workers(settings.daemon)) as workers:
        document = run(partial(convert.convert, pdf, wanted))
        if (scanned := document.structure.needs_ocr) and wanted.ocr and convert.ocr_available():
            document = run(partial(convert.convert, pdf, wanted, ocr=True), len(scanned))
        if (with_tables := document.structure.pending_tables) and wanted.tables:
            try:
                document = run(partial(convert.add_tables, pdf, document, wanted), len(with_tables))
            except Refusal as refusal:
                warn("tables left as text", file=pdf.name, reason=str(refusal))
    return document


@contextmanager
def _workspace(session: Session, needs_library: bool) -> Iterator[Workspace]:
    """A topic of files and addresses alone needs no library."""
    if needs_library or session.library.root.is_dir():
        with session.reading() as workspace:
            yield workspace
    else:
        with TemporaryDirectory() as empty, Workspace(Library(Path(empty)), session.settings) as workspace:
            yield workspace


def _print(progress: "Progress", command: str, prompt: bool) -> None:
    step = one_line(progress.next_step)
    if progress.result != "waiting":
        for name, reason in (progress.unread | progress.failed | progress.unpolished).items():
            click.echo(one_line(f"{name}: {reason}"), err=True)
        click.echo(f"{progress.result}: see {progress.output / 'extraction-status.md'}", err=prompt)
    elif prompt:
        click.echo(progress.packet)
        click.echo(f"This packet is to {step}. Hand in the reply with: {command} --answer FILE", err=True)
    else:
        click.echo(f"Taken. The next step is to {step}: {command} --prompt")
