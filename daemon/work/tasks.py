"""What a worker process can be asked to do."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from papersd.daemon.log import start_log
from papersd.handlers import filing, pipeline
from papersd.handlers.arrival import Arrival
from papersd.handlers.events import warn
from papersd.handlers.settings import Settings
from papersd.handlers.tags import stage as tags
from papersd.handlers.trouble import describe, is_library_trouble
from papersd.handlers.workspace import Workspace
from papersd.library import disk
from papersd.library.errors import Refusal
from papersd.library.folder import PDF, PaperFolder
from papersd.library.layout import Library


def warm_up() -> None:
    """Pays for the imports before the first drop does."""
    import_module("papersd.handlers.convert.stages")
    tags.warm_up()


def stage(arrival: Arrival, folder: PaperFolder, settings: Settings) -> None:
    try:
        filing.stage(arrival, folder, settings)
    except OSError:  # on a full disk the daemon is paused, and cannot clear this away
        (folder / PDF).unlink(missing_ok=True)
        raise
    # The PDF is read, so it is filed even where a later stage fails; that stage then logs why.
    with suppress(Exception):
        pipeline.prepare(folder, settings)
    disk.sync(folder.path)


def refit(library: Library, settings: Settings) -> None:
    start_log(library, settings.log)
    tags.refit(library, settings)


def fetch_all(sources: list[str], settings: Settings, scratch: Path) -> list[Arrival | Refusal]:
    """In one process, which keeps to each service's rate."""
    from papersd.handlers import fetch

    results: list[Arrival | Refusal] = []
    for number, source in enumerate(sources):
        (scratch / str(number)).mkdir(exist_ok=True)
        try:
            results.append(fetch.fetch(source, settings, scratch / str(number)))
        except Refusal as refusal:
            results.append(refusal)
    return results


def go_online(library: Library, settings: Settings, paper_id: str) -> bool:
    """Enrichment and unattended reading of a new paper. False where it should be tried again later."""
    from papersd.handlers import fetch, passes
    from papersd.handlers.model import ModelUnavailable

    start_log(library, settings.log)
    with Workspace(library, settings) as workspace:
        wanted = {
            fetch.enrich: settings.network.enrich,
            passes.read_unattended: passes.wants_unattended(settings),
        }
        for step in filter(wanted.get, wanted):
            try:
                step(workspace, paper_id)
            except ModelUnavailable as outage:
                warn("postponed", id=paper_id, reason=str(outage))
                return False
            except Exception as error:
                if is_library_trouble(error, library):
                    raise
                warn("skipped", id=paper_id, reason=describe(error))
            pipeline.notice(workspace, [paper_id])
    return True
