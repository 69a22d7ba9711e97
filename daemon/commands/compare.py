from pathlib import Path

import click

from papersd.daemon.log import start_log
from papersd.daemon.session import Session, json_option, pass_session, print_json
from papersd.library.markdown import one_line


@click.command()
@click.argument("names", metavar="ID ID", nargs=2)
@click.option("--offline", is_flag=True, help="Give only the quotations, even where a model is set.")
@click.option("--prompt", is_flag=True, help="Print the work packet for your own agent.")
@click.option("--answer", type=click.Path(path_type=Path), metavar="FILE", help="Check and show a reply.")
@click.option("--reader", default="an agent", metavar="NAME", help="Who wrote the answer, for its heading.")
@json_option
@pass_session
def compare(
    session: Session,
    names: tuple[str, str],
    offline: bool,
    prompt: bool,
    answer: Path | None,
    reader: str,
    as_json: bool,
) -> int:
    """Set two papers side by side.

    \b
      papersd compare Okafor_2021 Lindqvist_2022 > comparison.md

    It quotes them on their claim, method, hypotheses, measures, results and figures. A model, or your
    agent through --prompt and --answer, adds where they disagree and where they only measure different
    things.
    """
    from papersd.handlers.model import open_model
    from papersd.handlers.uses.compare import Comparison, render

    if offline + prompt + bool(answer) > 1:
        raise click.UsageError("Give only one of --offline, --prompt and --answer.")
    with session.reading() as workspace:
        comparison = Comparison(workspace, *map(workspace.find, names))
        if prompt:
            click.echo(comparison.packet(), nl=False)
            return 0
        if answer:
            report = comparison.check_answer(answer, reader)
        elif not offline and (model := open_model(workspace)):
            start_log(workspace.library, session.settings.log)  # for the tokens used
            report = comparison.run(model)
        else:
            report = comparison.offline()
    if as_json:
        print_json(report)
    else:
        click.echo(render(report), nl=False)
    for fault in report.faults:
        click.echo(f"unverified: {one_line(fault)}", err=True)
    return 1 if report.faults else 0
