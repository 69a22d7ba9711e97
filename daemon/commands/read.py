import shlex
from pathlib import Path

import click

from papersd.daemon.session import Session, pass_session
from papersd.library.errors import PapersdError, Refusal
from papersd.library.markdown import one_line


@click.command()
@click.argument("name", metavar="ID")
@click.option(
    "--pass",
    "number",
    type=click.IntRange(1, 3),
    default=2,
    show_default=True,
    metavar="N",
    help="Which pass.",
)
@click.option("--prompt", is_flag=True, help="Print the work packet for your own agent.")
@click.option("--answer", type=click.Path(path_type=Path), metavar="FILE", help="Check and append a reply.")
@click.option("--reader", default="an agent", metavar="NAME", help="Who wrote the answer, for its heading.")
@click.option("--keep-unverified", is_flag=True, help="Append an answer that has faults, with each marked.")
@pass_session
def read(
    session: Session,
    name: str,
    number: int,
    prompt: bool,
    answer: Path | None,
    reader: str,
    keep_unverified: bool,
) -> int:
    """Read a paper in depth: Pass 2 or 3.

    \b
      papersd read Okafor_2021 --pass 2          with the config's model
      papersd read Okafor_2021 --prompt          with your agent: the packet
      papersd read Okafor_2021 --answer FILE     and its reply (- for stdin)

    The pass is appended to the paper's reading.md. Pass 2 grasps the content; Pass 3
    re-creates and challenges it, after Pass 2. Quotations, numbers and figure labels are checked against
    the paper. Exit status 1 means that something did not pass the check.
    """
    from papersd.handlers.model import open_model
    from papersd.handlers.passes.reading import Reading

    if prompt and answer:
        raise click.UsageError("Give --prompt first, and --answer in a second run.")
    if prompt:
        with session.reading() as workspace:
            reading = Reading(workspace, workspace.find(name))
            click.echo(reading.packet(reading.due(number)[0], then=number), nl=False)
        return 0
    faults: list[str] = []
    with session.changing() as workspace:
        paper = workspace.find(name)
        reading = Reading(workspace, paper)
        again = f"papersd read {shlex.quote(paper.id)} --pass"
        if answer:
            if reading.due(number) != [number]:
                raise Refusal(f"Pass 2 comes first. Nothing was written. Start with `{again} 2 --prompt`.")
            result = reading.check_answer(number, answer, reader)
            if result.faults and not keep_unverified:
                listed = "".join(f"\n- {one_line(fault)}" for fault in result.faults)
                raise Refusal(
                    f"Nothing was written. Mend these and run again, or add --keep-unverified.{listed}"
                )
            reading.append(result)
            results = iter([result])
        elif model := open_model(workspace):
            results = reading.run(number, model)
        else:
            raise PapersdError(
                "No model is set. Either set `provider` under [model] in the config, or let your own agent "
                f"read: `{again} {number} --prompt` prints the work packet, "
                "and `--answer FILE` takes the reply."
            )
        for result in results:
            click.echo(result.markdown)
            faults += result.faults
    if faults:
        click.echo("papersd: appended; what did not pass the check is marked with ⚠.", err=True)
    return 1 if faults else 0
