"""Ranks a reading list without a model, and gives the reasons for each place."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from papersd.handlers.pass1 import first_pass, wording
from papersd.handlers.pass1.record import Category, Clarity, FirstPass
from papersd.handlers.passes.relevance import relevance, topic_text
from papersd.handlers.workspace import Workspace
from papersd.library.records import Paper

# The topic decides; the rest orders papers that fit it about equally.
TOPIC, KEPT, CATEGORY, CITED = 10.0, 2.0, 2.0, 0.3
HEDGED, FLAGGED, NO_TEXT = -0.6, -0.5, -1.0
CLARITY: dict[Clarity | None, float] = {
    "clear": 0.5,
    "dense-but-clear": 0.2,
    "acronym-soup": -0.3,
    "mismatched-title": -0.5,
    "vague": -0.8,
    None: 0,
}
OUTSIDE_TITLE = 0.7  # what a word counts where only the abstract or a tag has it
SHORTLIST = 100  # papers read beyond those asked for; reading every one would take a minute in 10,000

_KINDS: dict[Category, str] = {
    "survey/review": r"surveys?|reviews?|overviews?",
    "meta-analysis": r"meta.?analys[ei]s",
    "benchmark": r"benchmarks?",
    "dataset release": r"data ?sets?",
    "theoretical analysis": r"theory|theoretical",
    "empirical study": r"empirical",
    "position/perspective": r"position papers?|perspectives?",
    "replication": r"replications?",
    "ablation study": r"ablations?",
    "case report": r"case reports?",
    "system/architecture description": r"system descriptions?|architectures?",
    "methods paper": r"methods?",
}


@dataclass(frozen=True)
class Ranked:
    id: str
    title: str
    score: float
    category: Category | None
    one_line: str | None
    reason: str


Signs = list[tuple[float, str]]


def rank(
    workspace: Workspace,
    papers: Sequence[Paper],
    top: int,
    about: str = "",
    categories: Sequence[Category] = (),
) -> list[Ranked]:
    """With no `about`, the topic is the interests of the config. `about` may name a category too."""
    wanted = workspace.settings.reading
    named = [kind for kind, words in _KINDS.items() if re.search(rf"(?i)\b(?:{words})\b", about)]
    signs = _topic_fit(papers, [about] if about else wanted.interests)
    for paper, found in zip(papers, signs, strict=True):
        if not about and (reasons := relevance(paper, wanted).reasons):
            found.append((KEPT, f"KEEP for {', '.join(reasons)}"))
        if citing := len(workspace.index.links.cited_by(paper.id)):
            found.append((CITED * math.log2(1 + citing), f"cited by {citing} in the library"))
    shortlist = sorted(zip(papers, signs, strict=True), key=lambda pair: -_total(pair[1]))[: top + SHORTLIST]
    ranked = []
    for paper, found in shortlist:
        read = first_pass(workspace.library.folder(paper.id), paper.header)
        found += _first_glance(read, categories or named)
        reason = "; ".join(words for _, words in found)
        ranked.append(Ranked(paper.id, paper.title, _total(found), read.category, paper.one_line, reason))
    return sorted(ranked, key=lambda each: (-each.score, each.id))[:top]


def _total(signs: Signs) -> float:
    return round(sum(weight for weight, _ in signs), 2)


def _topic_fit(papers: Sequence[Paper], topics: Sequence[str]) -> list[Signs]:
    """For each paper, the share of its best topic's words that it has. A rare word counts for more."""
    asked = [{wording.stem(word): word for word in wording.content_words(topic)} for topic in topics]
    if not any(asked):
        return [[] for _ in papers]
    every = {stem for words in asked for stem in words}
    held = [wording.stems(topic_text(paper)) & every for paper in papers]
    holders = Counter(stem for stems in held for stem in stems)

    def fit(paper: Paper, stems: set[str], words: dict[str, str]) -> tuple[float, str]:
        rarity = {stem: math.log(1 + len(papers) / holders[stem]) for stem in words if holders[stem]}
        found = [stem for stem in words if stem in stems]
        if not found:
            return 0, "no word of the topic"
        title = wording.stems(paper.title)
        weight = sum(rarity[stem] * (1 if stem in title else OUTSIDE_TITLE) for stem in found)
        return TOPIC * weight / sum(rarity.values()), f"about {', '.join(words[stem] for stem in found)}"

    return [
        [max(fit(paper, stems, words) for words in asked)] for paper, stems in zip(papers, held, strict=True)
    ]


def _first_glance(read: FirstPass, wanted: Sequence[Category]) -> Signs:
    if read.claim is None:
        return [(NO_TEXT, "no text to judge")]
    fitting = [label.category for label in read.labels if label.category in wanted]
    signs: Signs = [(CATEGORY, f"{fitting[0]}, as wanted")] if fitting else []
    if read.category and not fitting:
        signs.append((0, read.category))
    claims = {read.claim.text, *(each.quote.text for each in read.contributions)}
    if hedges := sorted(found[0] for claim in claims if (found := wording.HEDGE.search(claim.lower()))):
        reason = f"hedges {len(hedges)} of {len(claims)} claims (“{hedges[0]}”)"
        signs.append((HEDGED * len(hedges) / len(claims), reason))
    signs += [(FLAGGED, f"{flag.concern} (“{flag.words}”)") for flag in read.flags]
    signs += [(CLARITY[read.clarity], read.clarity)] if read.clarity else []
    return signs if read.full_text else [*signs, (0, "abstract only")]
