from pathlib import Path

import click

from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.library.errors import PapersdError
from papersd.library.markdown import one_line
from papersd.library.text_files import decode


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--kb",
    "knowledge_base",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A file or folder of your own documents, for [KB file.md §…]. May be repeated.",
)
@click.option("--axis", is_flag=True, help="Apply the rules for an axis document, whatever its name.")
@json_option
@pass_session
def verify(session: Session, file: Path, knowledge_base: tuple[Path, ...], axis: bool, as_json: bool) -> int:
    """Check every citation and quotation in a Markdown file.

    \b
      papersd verify drafts/extract-routing.md
      papersd verify review.md --kb ~/notes --json

    A claim is written as: Its words. [paper-id §"Heading"] [DIRECT], with the quotation in a fenced block
    below. Needs no model. Exits with 1 on any fault.
    """
    from papersd.handlers import verify as checker

    markdown = decode(file.read_bytes())
    if "\0" in markdown or markdown.startswith(("%PDF-", "{\\rtf")):
        raise PapersdError(f"{file} is not plain text. Name the Markdown file that cites the papers.")
    sources = checker.Nearby(file, session.library, knowledge_base)
    findings = checker.verify(markdown, sources, axis or file.name.lower().startswith("extract-"))
    if as_json:
        print_json(findings)
    else:
        for finding in findings:
            click.echo(one_line(f"{file}:{finding.line}: {finding.kind}: {finding.message}"))
        prose = (block for block in checker.read_blocks(markdown) if block.kind != "fence")
        cited = sum(len(checker.citations_in(block.text)) for block in prose)
        click.echo(f"Citations checked: {cited}. Faults: {len(findings)}.", err=True)
        if not cited and not findings:
            click.echo('Nothing was checked. A citation is written as [paper-id §"Heading"].', err=True)
    return 1 if findings else 0
