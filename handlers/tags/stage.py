"""What the pipeline calls.

A new paper is scored at once by the stored model. Later a re-fit, in a process of its own, judges every
paper anew, and `take_fit` marks those whose tags change.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from papersd.handlers.settings import Settings
from papersd.handlers.tags import noticing
from papersd.handlers.tags.records import MODEL_FILE, Unsettled, stored_state
from papersd.handlers.tags.texts import ABSTRACT_LETTERS
from papersd.handlers.tags.verdicts import Verdict
from papersd.handlers.workspace import Workspace
from papersd.library import fulltext
from papersd.library.errors import BrokenFile, FileBusy
from papersd.library.folder import EXTRACTED, PaperFolder
from papersd.library.layout import Library
from papersd.library.records import Change, Paper

NAME = noticing.NAME
BATCH_SHARE = 0.01  # a daemon re-fits when this share of the library is new, so a paper's part stays the same
LONGEST_WAIT = 3600  # seconds; or when the oldest change has waited this long
LISTED_PROPOSALS = 50  # in tags.yaml; `tags list --proposals` has them all
OPENING_WORDS = 40  # a paragraph this long is prose, not an address


def warm_up() -> None:
    from papersd.handlers.tags.keyphrases import extractor

    extractor()


def prepare(folder: PaperFolder, settings: Settings) -> None:
    from papersd.handlers.tags.keyphrases import keyphrases

    if structure := folder.structure():
        header = folder.read(Paper(folder.id)).header  # the stand-in spares hashing the PDF
        abstract = (header.abstract or _opening(folder))[:ABSTRACT_LETTERS]
        folder.write_structure(replace(structure, keyphrases=keyphrases(header, abstract)))


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    noticing.notice(workspace, changes)


def write(workspace: Workspace, paper: Paper) -> None:
    from papersd.handlers.tags import writing

    writing.write(workspace, paper)


def refit_due(workspace: Workspace, patient: bool = False) -> bool:
    """A `patient` caller lets new papers gather. What the owner teaches never waits."""
    state = stored_state(workspace.index)
    news = state.revision - state.taken
    if not news:
        return bool(state.fitted) and not (workspace.library.state / MODEL_FILE).exists()
    if not patient or time.time() - state.waiting_since > LONGEST_WAIT:
        return True
    return news >= min(BATCH_SHARE * workspace.index.papers.count(), noticing.LESSON)


def refit(library: Library, settings: Settings) -> None:
    from papersd.handlers.tags import refitting

    with Workspace(library, settings) as workspace:
        refitting.refit(workspace)


def take_fit(workspace: Workspace) -> None:
    from papersd.handlers.tags.vocabulary_file import list_proposals

    records = workspace.index.tags
    state, unsettled = stored_state(workspace.index), records.get(Unsettled) or Unsettled()
    workspace.index.pending.add(NAME, filter(workspace.index.papers.stamps, unsettled.papers))
    records.put(replace(state, taken=state.fitted, waiting_since=time.time()))
    if not state.fault:
        with suppress(BrokenFile, FileBusy, PermissionError):  # the list is only a convenience
            list_proposals(workspace.library, sorted(unsettled.proposals[:LISTED_PROPOSALS]))


def explain(workspace: Workspace, paper: Paper) -> dict[str, str]:
    """For each guess and proposal, why it was made."""
    verdict = workspace.index.tags.get(Verdict, paper.id) or Verdict(0)
    reasons = {guess.tag: guess.why for guess in (*verdict.guesses, *verdict.proposals)}
    unknown = "guessed earlier; `papersd run --once` works out the reason again"
    return {tag: reasons.get(tag, unknown) for tag in (*paper.auto_tags, *paper.proposed_tags)}


def _opening(folder: PaperFolder) -> str:
    """The first prose of a paper that has no abstract."""
    passages = fulltext.passages((folder.text(EXTRACTED) or "")[: 3 * ABSTRACT_LETTERS])
    return " ".join([part.text for part in passages if part.text.count(" ") >= OPENING_WORDS][:2])
