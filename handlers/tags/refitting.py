"""Fits the model to the library as the index has it, and stores a verdict on every paper."""

import gc
import zlib
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from papersd.handlers.events import report, warn
from papersd.handlers.tags import noticing, vocabulary_file
from papersd.handlers.tags.fitting import Fit
from papersd.handlers.tags.keyphrases import keyphrases
from papersd.handlers.tags.model import Model, encode_model
from papersd.handlers.tags.names import Names
from papersd.handlers.tags.proposals import propose, shared_phrases
from papersd.handlers.tags.records import MODEL_FILE, FoundPhrases, Noted, Unsettled, stored_state
from papersd.handlers.tags.scoring import score
from papersd.handlers.tags.texts import Text
from papersd.handlers.tags.verdicts import ENOUGH_TAGS, Verdict, choose
from papersd.handlers.workspace import Workspace
from papersd.library import disk
from papersd.library.errors import BrokenFile, FileBusy
from papersd.library.records import Paper
from papersd.library.vocabulary import Vocabulary


def refit(workspace: Workspace) -> None:
    gc.disable()  # it would walk millions of live records again and again
    try:
        approving = True
        while approved := _fit_once(workspace, approving):
            with workspace.writing():
                approving = _approve(workspace, approved)
                noticing.notice(workspace, [])
    finally:
        gc.enable()


def _approve(workspace: Workspace, names: list[str]) -> bool:
    """False where tags.yaml cannot take them, which must not stop the learning."""
    try:
        for name in names:
            vocabulary_file.add_tag(workspace.library, name)
            report("approved", tag=name)
    except (BrokenFile, FileBusy, PermissionError) as error:
        warn("not approved", reason=str(error))
        return False
    return True


def _fit_once(workspace: Workspace, approving: bool) -> list[str]:
    """Returns the proposals that enough papers share to be approved, in which case nothing is stored."""
    index, settings = workspace.index, workspace.settings.tags
    # The revision is read first, so that whatever changes meanwhile calls for another fit.
    state = stored_state(index)
    papers = {paper.id: paper for paper in index.papers.all()}
    noted = defaultdict(Noted, index.tags.all(Noted))
    cited: dict[str, list[Paper]] = defaultdict(list)
    for citing, other in index.links.edges():
        cited[citing] += [papers[other]] if other in papers else []
    texts = [noted[paper.id].text(paper, cited[paper.id]) for paper in papers.values()]
    model, verdicts = _judge(_with_keyphrases(workspace, papers, texts), state.vocabulary)
    names, unsettled, proposed = Names(state.vocabulary), [], Counter[str]()
    for paper in papers.values():
        now = noted[paper.id].tagging(paper)
        chosen = choose(verdicts[paper.id], now, names, settings)
        proposed.update(chosen.proposed)
        unsettled += [paper.id] if chosen != now else []
    approved = sorted(name for name, count in proposed.items() if 0 < settings.approve_after <= count)
    if approved and approving and not state.fault:
        return approved
    shared = sorted(
        (name for name in proposed if proposed[name] > 1), key=lambda name: (-proposed[name], name)
    )
    encoded, stored = encode_model(model) if model else b"", index.tags.all(Verdict)
    with workspace.writing():
        latest = stored_state(index)
        if latest.fitted <= state.revision:  # else a later fit has overtaken this one
            disk.replace(workspace.library.state / MODEL_FILE, encoded)
            for paper_id in index.papers.ids():
                if paper_id in verdicts and verdicts[paper_id] != stored.get(paper_id):
                    index.tags.put(verdicts[paper_id], paper_id)
            index.tags.put(Unsettled(tuple(unsettled), tuple(shared)))
            index.tags.put(replace(latest, fitted=state.revision))
    return []


def _judge(texts: list[Text], vocabulary: Vocabulary) -> tuple[Model | None, dict[str, Verdict]]:
    if not texts:
        return None, {}
    fit = Fit(texts, vocabulary)
    lexicon, threshold = fit.model.lexicon, round(float(fit.model.threshold[0]), 3)
    shared = shared_phrases(texts, lexicon.acronyms)
    verdicts = {}
    for batch in fit.batches(np.arange(len(texts))):
        for text, guesses in zip(batch.texts, score(fit.model, batch), strict=True):
            proposals = propose(text, lexicon.names, shared) if len(text.tags) < ENOUGH_TAGS else ()
            verdicts[text.id] = Verdict(threshold, guesses, proposals)
    return replace(fit.model, lexicon=replace(lexicon, shared=shared)), verdicts


def _with_keyphrases(workspace: Workspace, papers: dict[str, Paper], texts: list[Text]) -> list[Text]:
    """An adopted paper has none on file. YAKE is slow, so it reads only those that may need proposals."""
    known, found, completed = workspace.index.tags.all(FoundPhrases), {}, []
    for text in texts:
        if not text.keyphrases and len(text.tags) < ENOUGH_TAGS:
            header = papers[text.id].header
            checksum = zlib.crc32(ascii((header, text.abstract)).encode())
            if text.id not in known or known[text.id].checksum != checksum:
                known[text.id] = found[text.id] = FoundPhrases(checksum, keyphrases(header, text.abstract))
            text = replace(text, keyphrases=known[text.id].keyphrases)
        completed.append(text)
    with workspace.writing():
        for paper_id, phrases in found.items():
            workspace.index.tags.put(phrases, paper_id)
    return completed
