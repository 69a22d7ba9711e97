"""Turns evidence into guesses, each with its reason."""

from collections.abc import Iterator

import numpy as np

from papersd.handlers.tags import weights
from papersd.handlers.tags.evidence import Batch, gather
from papersd.handlers.tags.mentions import Mention, name_chance, name_reason
from papersd.handlers.tags.model import Model
from papersd.handlers.tags.texts import Text
from papersd.handlers.tags.verdicts import STAYING, Guess

CANDIDATES = 12  # leaves enough when some are the owner's or declined
LEAST_LIKENESS = 0.04  # papers of different fields reach this cosine through everyday words


def score_new(model: Model, text: Text) -> tuple[Guess, ...]:
    """For a paper that came after the fit."""
    blank = np.zeros((1, len(model.lexicon.columns)), np.float32)
    mentions = [model.lexicon.finder.find(text)]
    return next(
        score(model, Batch([text], mentions, model.similarities(text)[None], blank.astype("u1"), blank))
    )


def score(model: Model, batch: Batch) -> Iterator[tuple[Guess, ...]]:
    """For each paper, the tags that it could get or keep, best first."""
    columns = model.lexicon.columns
    if not columns:
        yield from [()] * len(batch.texts)
        return
    tags, evidence = list(columns), gather(model, batch)
    carriers_of = np.split(model.carriers, np.cumsum(model.counts[0], dtype=np.int64))
    alike = evidence["nearest_carrier"] ** 2 >= LEAST_LIKENESS
    grounded = alike | (evidence["named"] + evidence["cited"] > 0)
    table = weights.chances(evidence, model.weights) * grounded * (evidence["carriers"] > 0)
    for row, (chances, mentions) in enumerate(zip(table, batch.mentions, strict=True)):
        for tag, mention in mentions.items():
            column = columns[tag]
            place = row, column
            if mention.exact:
                carrying, in_vain = int(evidence["carriers"][place]), int(evidence["named_in_vain"][place])
                by_name = name_chance(mention, carrying, in_vain)
                chances[column] = max(chances[column], by_name * (1 - evidence["neighbours_declined"][place]))
            elif mention.opposite and not mention.named:
                chances[column] = 0
        likely = np.flatnonzero(chances >= STAYING * model.threshold[0])
        guesses = []
        for column in likely[np.argsort(-chances[likely], kind="stable")][:CANDIDATES]:
            reasons = [name_reason(mentions.get(tags[column], Mention()))]
            if alike[row, column]:
                carriers = carriers_of[column]
                nearest = model.lexicon.papers[carriers[batch.similarities[row, carriers].argmax()]]
                reasons.append(f"it is like {nearest}, which you gave this tag")
            if evidence["cited"][row, column]:
                reasons.append("it cites work with this tag")
            guesses.append(
                Guess(tags[column], round(float(chances[column]), 3), "; ".join(filter(None, reasons)))
            )
        yield tuple(guesses)
