"""Keeps the tagger's records in step with the folders and with tags.yaml."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from papersd.handlers.events import warn, warn_once
from papersd.handlers.tags.guess_file import GUESSES, read_offered
from papersd.handlers.tags.records import Noted, State, stored_state
from papersd.handlers.workspace import Workspace
from papersd.library.errors import BrokenFile
from papersd.library.folder import DESCRIPTION, STRUCTURE, PaperFolder
from papersd.library.records import Change, Paper
from papersd.library.vocabulary import load_vocabulary

NAME = "tags"
# How far each moves the revision.
ARRIVAL, LESSON = 1, 1000
HEADINGS = 40  # a book's many more would drown its abstract


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    before = stored_state(workspace.index)
    state = replace(_with_vocabulary(workspace, before), settings=repr(workspace.settings.tags))
    news = LESSON * (state != before) + sum(_notice_paper(workspace, change) for change in changes)
    if state.fault and state.fault != before.fault:
        warn("untouched", reason=state.fault)
    if news:
        since = before.waiting_since if before.revision > before.taken else time.time()
        workspace.index.tags.put(replace(state, revision=state.revision + news, waiting_since=since))


def _with_vocabulary(workspace: Workspace, state: State) -> State:
    try:
        return replace(state, vocabulary=load_vocabulary(workspace.library), fault=None)
    except BrokenFile as broken:
        return replace(state, fault=str(broken))


def _notice_paper(workspace: Workspace, change: Change) -> int:
    """Says how far the change moves the revision."""
    records, before, after = workspace.index.tags, change.before, change.after
    if after is None:
        records.remove(change.id)
        return ARRIVAL
    old = records.get(Noted, change.id) or Noted()
    new = _noted(workspace.library.folder(change.id), change, after, old)
    if new != old:
        records.put(new, change.id)
    if (
        before is None
        or new != old
        or (old.tagging(before), before.faults) != (new.tagging(after), after.faults)
    ):
        workspace.index.pending.add(NAME, [change.id])
    if before is None:
        return LESSON if after.tags else ARRIVAL
    was, now = old.text(before), new.text(after)
    if (was.tags, was.declined) != (now.tags, now.declined):
        return LESSON
    # Not citations.md, whose every rewrite by papersd would call for another fit.
    cites_anew = STRUCTURE in change.files
    return ARRIVAL * (was != now or before.header != after.header or cites_anew)


def _noted(folder: PaperFolder, change: Change, paper: Paper, noted: Noted) -> Noted:
    if STRUCTURE in change.files:
        with suppress(BrokenFile):  # reported with the paper
            structure = folder.structure()
            headings = tuple(section.title for section in structure.sections[:HEADINGS]) if structure else ()
            noted = replace(noted, headings=headings, keyphrases=structure.keyphrases if structure else ())
    if GUESSES in change.files:
        try:
            noted = replace(noted, offered=read_offered(folder))
        except BrokenFile as broken:
            warn_once("untouched", id=paper.id, reason=str(broken))
    before = change.before
    if paper.auto_tags or paper.proposed_tags:
        noted = replace(noted, lost=())
    elif noted.offered and not noted.lost and not _has_description(folder):
        return replace(noted, lost=(*before.auto_tags, *before.proposed_tags) if before else noted.offered)
    gone = set(before.tags) - set(paper.tags) if before and not paper.faults else set()
    if gone and _has_description(folder):
        return replace(noted, dropped=tuple(sorted({*noted.dropped, *gone})))
    return noted


def _has_description(folder: PaperFolder) -> bool:
    return bool(folder.readable_text(DESCRIPTION).strip())
