"""Runs the engine until its work is done, with a progress bar on a terminal."""

import sys
from collections.abc import Iterator
from typing import Never

from tqdm import tqdm

from papersd.daemon.work.engine import Engine
from papersd.daemon.work.intake import Ticket
from papersd.handlers import filing, pipeline

WAIT_SECONDS = 0.02
BACKLOG = 100  # folders to index; a command may trade memory for them, unlike a daemon, since it ends


def run_to_the_end(engine: Engine, tickets: Iterator[Ticket] | None = None) -> int:
    """Returns the exit status."""
    library = engine.workspace.library
    try:
        engine.look_at_everything()
        if len(engine.unnoticed) >= BACKLOG:
            engine.workspace.index.spend_memory()
        with tqdm(unit="step", leave=False, delay=0.3, disable=not sys.stderr.isatty(), miniters=0) as bar:
            while True:
                while tickets and engine.intake.has_room():
                    if ticket := next(tickets, None):
                        engine.intake.queue.append(ticket)
                    else:
                        tickets = None
                if not engine.step(WAIT_SECONDS) and not engine.background.start_refit() and not tickets:
                    break
                if not bar.disable:
                    _show_progress(bar, engine)
    finally:
        engine.workers.close()
        filing.clear_abandoned_scratch(library)
    if engine.feed:
        engine.feed.inbox.remove_emptied_folders()
    return 1 if engine.intake.refused or engine.background.failures else 0


def _show_progress(bar: "tqdm[Never]", engine: Engine) -> None:
    pending = engine.workspace.index.pending
    writes = len(engine.unnoticed) + max(map(pending.count, pipeline.WRITE))
    files = len(engine.feed.inbox) if engine.feed else 0
    filing_now = files or engine.intake.is_busy()
    bar.set_description(
        "filing" if filing_now else "writing" if writes else "pages and tables", refresh=False
    )
    done = engine.intake.finished + engine.background.finished
    bar.total = done + files + max(engine.background.owed(), writes, engine.workers.running())
    bar.update(done - bar.n)
