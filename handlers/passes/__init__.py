"""The passes that need a reader: a configured model, or the user's own agent through a work packet.

`reading`, `relevance`, `source`, `answers` and `notes` are public.
"""

from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace


def wants_unattended(settings: Settings) -> bool:
    reading = settings.reading
    return settings.model.provider != "none" and (reading.automatic or reading.model_pass1)


def read_unattended(workspace: Workspace, paper_id: str) -> None:
    """Gives a new paper the passes that the config asks for and that it lacks. Raises ModelUnavailable."""
    from papersd.handlers.passes.reading import read_as_configured

    read_as_configured(workspace, paper_id)
