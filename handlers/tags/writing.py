"""Puts a paper's guesses and proposals into description.md."""

from dataclasses import replace
from functools import lru_cache

import msgspec

from papersd.handlers.tags.guess_file import read_offered, write_offered
from papersd.handlers.tags.mentions import PASSING, Finder, name_chance, name_reason
from papersd.handlers.tags.names import Names
from papersd.handlers.tags.proposals import propose
from papersd.handlers.tags.records import MODEL_FILE, Noted, State, stored_state
from papersd.handlers.tags.texts import Text
from papersd.handlers.tags.verdicts import Guess, Tagging, Verdict, choose
from papersd.handlers.tags.words import forms_of
from papersd.handlers.workspace import Workspace
from papersd.library import frontmatter
from papersd.library.description import parse_description
from papersd.library.errors import FileBusy
from papersd.library.folder import DESCRIPTION, METADATA, STRUCTURE, PaperFolder
from papersd.library.records import Paper
from papersd.library.text_files import update_text
from papersd.library.vocabulary import Vocabulary


def write(workspace: Workspace, paper: Paper) -> None:
    if paper.broken_files & {DESCRIPTION, METADATA, STRUCTURE}:
        return
    records, folder = workspace.index.tags, workspace.library.folder(paper.id)
    state, noted = stored_state(workspace.index), records.get(Noted, paper.id) or Noted()
    now = chosen = noted.tagging(paper)
    is_new = not (noted.offered or now.auto or now.proposed)
    verdict = records.get(Verdict, paper.id)
    if verdict is None and is_new:
        cited = filter(None, map(workspace.index.papers.get, workspace.index.links.cites(paper.id)))
        verdict = _first_verdict(workspace, state, noted.text(paper, cited))
        records.put(verdict, paper.id)
        forms_of.cache_clear()
    # Without tags.yaml a guess could come or go only to be put back when the file is mended.
    if verdict and (is_new or not state.fault):
        chosen = choose(
            verdict, now, _names(msgspec.msgpack.encode(state.vocabulary)), workspace.settings.tags
        )
    withdrawn = {*now.auto, *now.proposed}.difference(chosen.auto, chosen.proposed, now.own)
    offered = {*read_offered(folder), *noted.dropped}.difference(withdrawn, noted.lost)
    # In this order, a crash between two writes never makes a guess look deleted.
    write_offered(folder, offered)
    if chosen != now:
        update_text(folder / DESCRIPTION, lambda text: _with_tags(text, folder, now, chosen))
    write_offered(folder, offered.union(chosen.auto, chosen.proposed))
    if noted.dropped or noted.lost:
        records.put(replace(noted, offered=read_offered(folder), dropped=(), lost=()), paper.id)


def _with_tags(text: str, folder: PaperFolder, now: Tagging, chosen: Tagging) -> str:
    file = str(folder / DESCRIPTION)
    found = parse_description(text)
    if (found.tags, found.auto_tags, found.proposed_tags) != (now.own, now.auto, now.proposed):
        raise FileBusy(f"{file} was edited just now; papersd will update it later.")
    if chosen.auto != now.auto or (folder / STRUCTURE).exists():
        text = frontmatter.with_list(text, "auto_tags", chosen.auto, file)
    return frontmatter.with_list(text, "proposed_tags", chosen.proposed or None, file)


def _first_verdict(workspace: Workspace, state: State, text: Text) -> Verdict:
    """For a paper that no fit has seen."""
    if state.fitted:
        from papersd.handlers.tags.model import load_model
        from papersd.handlers.tags.scoring import score_new

        if model := load_model(workspace.library.state / MODEL_FILE):
            proposals = propose(text, model.lexicon.names, model.lexicon.shared)
            return Verdict(float(model.threshold[0]), score_new(model, text), proposals)
    if text.tags:
        return Verdict(PASSING)
    names = Names(state.vocabulary, workspace.index.tags.counts("own"))
    named = [
        Guess(tag, chance, name_reason(mention))
        for tag, mention in Finder(names, {}).find(text).items()
        if (chance := name_chance(mention))
    ]
    return Verdict(PASSING, tuple(sorted(named, key=lambda guess: -guess.score)), propose(text, names, {}))


@lru_cache(1)
def _names(vocabulary: bytes) -> Names:
    return Names(msgspec.msgpack.decode(vocabulary, type=Vocabulary))
