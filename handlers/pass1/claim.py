"""Chooses the sentence that best says what the paper claims."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from papersd.handlers.pass1 import standing, wording
from papersd.handlers.pass1.record import LINE_WORDS, Quote, Skim
from papersd.handlers.pass1.shorten import shorten
from papersd.handlers.pass1.skim import split_labels

# What each sign adds to a sentence's score. A plain statement of a finding is worth about 3.
FIRST_PROPOSAL, LATER_PROPOSAL = 3.6, 1.8
CONCLUSION, FINDING, AIM = 3.2, 2.8, 1.0
TITLE_WORDS = 3.5  # for having all of the title's words: authors put their claim in the title
BACKGROUND, OUTCOME, LATE = -1.0, 0.9, 1.2  # an abstract without "we" moves from background to result
AIM_SHARE = 0.9  # of those points: an aim has the words without the claim
HEARSAY = -3.0  # the work of others
BESIDE_THE_POINT = -4.5  # what leads up to the paper's own work, or a step of what it proposes
DANGLES, FOLLOWS_ON, UNNAMED = -2.8, -2.0, -0.8  # how much it needs the sentences before it
SHORT, FIGURES, OUTLOOK = -1.2, -0.8, -1.5
OUTSIDE_ABSTRACT, IN_PASSING = -1.8, -4.5
NAMES_TITLE = 0.75  # of its words
SHORTEST = 20  # characters
# A sentence that scores less tells a reader less than the title does.
WORSE_THAN_TITLE, WORSE_THAN_SHORT_TITLE = 0.0, -1.3
TELLING_TITLE = 4  # words that carry meaning
GOOD_ENOUGH = 2.0  # with such a sentence in the abstract, the rest is not searched

_WE = re.compile(r"\b[Ww]e\b")
_THIS_PAPER = re.compile(r"\b[Tt]his (?:paper|article|work)\b|^Here\b")
_SUMS_UP = re.compile(r"(?:Overall|Thus|Together|Collectively|Altogether|In sum|In short),")
_OUTLOOK = re.compile(
    r"\b(?:further|future|more) (?:\w+ )?(?:research|stud|work|investigation)|\bimplications?\b"
    r"|\binsights? into|\b(?:effectiveness|usefulness|utility|efficacy) of (?:our|the)\b|\bavailable at\b"
    r"|\bpaves? the way|\bopens? (?:up )?new"
    r"|\bprovides? (?:an? )?(?:novel|new|valuable|useful) (?:setting|basis|information)"
)
_REVIEWS = re.compile(r"(?:[Ww]e|paper|article) (?:review|survey)s? |[Tt]his (?:[Rr]eview|survey)[ ,]")
_HEARSAY = re.compile(
    r"^(?:(?:Most|Many) (?:of the )?)?(?i:prior|previous|recent|earlier|existing)"
    r"| ha(?:s|ve) (?:been )?(?:recently|previously) "
)
_PROCEDURE = re.compile(
    r"\b(?:was|were) (?:evaluat|assess|measur|recruit|collect|enroll?|assign|perform|conduct|deploy"
    r"|divid|administer|prepar|us|analy[sz])ed\b|\b(?:is|are) (?:conduct|perform)ed\b"
)
_AIM_LABELS = ("objective", "aim", "purpose")
_RESULT_LABELS = ("result", "finding", "discussion", "significance", "summary", "motivation")
_CLOSING_LABELS = ("conclusion", "interpretation", "meaning")


@dataclass(frozen=True)
class Claim:
    line: str
    sentence: Quote
    score: float


def find_claim(skim: Skim) -> Claim | None:
    title = wording.stems(skim.title)
    best = _best(_in_abstract(skim.abstract, title), title, None)
    if best is None or best.score < GOOD_ENOUGH:
        for part in (skim.listed, skim.introduction, skim.conclusion):
            best = _best(_elsewhere(part), title, best)
    least = WORSE_THAN_TITLE if len(title) >= TELLING_TITLE else WORSE_THAN_SHORT_TITLE
    title_fits = 0 < len(skim.title.split()) <= LINE_WORDS
    if (best is None or best.score < least) and skim.sentences and title_fits:
        return Claim(skim.title, Quote(skim.title, None), 0)
    return best


def _best(scored: Iterator[tuple[Quote, float]], title: set[str], best: Claim | None) -> Claim | None:
    """Shortening is slow and only lowers a score, so it is tried only on a sentence that can still win."""
    for sentence, score in sorted(scored, key=lambda pair: -pair[1]):
        if best and score + TITLE_WORDS * wording.share(title, wording.stems(sentence.text)) <= best.score:
            continue
        claim = _claim(sentence, score, title)
        if claim and (best is None or claim.score > best.score):
            best = claim
    return best


def _in_abstract(sentences: tuple[Quote, ...], title: set[str]) -> Iterator[tuple[Quote, float]]:
    proposed, part, turn = False, "", _turn(sentences)
    for position, (label, sentence) in enumerate(split_labels(sentences)):
        text, part = sentence.text, "" if label == "abstract" else label or part
        acts = wording.abstract_acts(text, position, len(sentences))
        score = _stance(text, acts, proposed)
        proposed = proposed or "proposes" in acts
        in_setting = not part.startswith(_RESULT_LABELS) if part else position < min(2, len(sentences) - 1)
        if part.startswith(_CLOSING_LABELS):
            score = max(score, CONCLUSION + bool(label))
        elif part.startswith(_AIM_LABELS):
            score = max(score, AIM)
        elif not acts and (_SUMS_UP.match(text) if position > len(sentences) / 2 else _defines(text, title)):
            score = FINDING
        elif not acts and (position < turn or (proposed and not part and _is_step(text))):
            score = BESIDE_THE_POINT
        elif not acts and position < len(sentences) / 2 and _HEARSAY.search(text):
            score = HEARSAY
        elif not acts and (in_setting or _PROCEDURE.search(text)):
            score = BACKGROUND
        elif not acts:
            score = OUTCOME * bool(wording.OUTCOME.search(text)) + LATE * position / len(sentences)
        yield sentence, score


def _turn(sentences: tuple[Quote, ...]) -> int:
    """Where the abstract turns from the background to its own work, or 0 where it does not say so."""
    for position, sentence in enumerate(sentences):
        acts = wording.abstract_acts(sentence.text, position, len(sentences))
        if acts or _WE.search(sentence.text) or _THIS_PAPER.search(sentence.text):
            opens = acts[0] in ("proposes", "studies") if acts else _THIS_PAPER.search(sentence.text)
            return position if opens and not _OUTLOOK.search(sentence.text) else 0
    return 0


def _is_step(sentence: str) -> bool:
    return not (wording.OUTCOME.search(sentence) or wording.OWN.search(sentence.lower()))


def _defines(sentence: str, title: set[str]) -> bool:
    """A tool or a course may be named by the whole title, and its abstract opens by saying what it is."""
    subject, is_a, _ = sentence.partition(" is a")
    return bool(is_a) and wording.share(title, wording.stems(subject)) >= NAMES_TITLE


def _elsewhere(sentences: tuple[Quote, ...]) -> Iterator[tuple[Quote, float]]:
    proposed = False
    for sentence in sentences:
        if acts := wording.own_acts(sentence.text):
            place = OUTSIDE_ABSTRACT if wording.is_announcement(sentence.text) else IN_PASSING
            yield sentence, _stance(sentence.text, acts, proposed) + place
            proposed = proposed or "proposes" in acts


def _stance(text: str, acts: tuple[wording.Act, ...], proposed: bool) -> float:
    if "infers" in acts:
        return CONCLUSION
    if "proposes" in acts and not proposed:
        return FIRST_PROPOSAL
    if "finds" in acts or (acts and _REVIEWS.search(text)):  # what a review covers is its claim
        return FINDING
    return LATER_PROPOSAL if "proposes" in acts else AIM if acts else 0


def _claim(sentence: Quote, score: float, title: set[str]) -> Claim | None:
    line = shorten(sentence.text)
    if line is None or len(line.text) < SHORTEST or line.text.startswith("“"):  # or it quotes someone else
        return None
    lower, whole = line.text.lower(), sentence.text.lower()
    if standing.calls_for_work(whole) or standing.is_notice(whole):
        return None
    shared, reliance = wording.share(title, wording.stems(lower)), standing.reliance(lower, title)
    signs = (
        (DANGLES, reliance == "whole"),
        (FOLLOWS_ON, reliance != "whole" and wording.LEANS_BACK.match(whole)),  # its "Moreover," was dropped
        (UNNAMED, reliance == "slight"),
        (SHORT, len(lower.split()) < 10),
        (FIGURES, sum(map(str.isdigit, lower)) > 12),
        (OUTLOOK, _OUTLOOK.search(lower) or lower.endswith("?")),
    )
    shared *= AIM_SHARE if score == AIM else 1
    score += sum(weight for weight, present in signs if present) - line.cost
    return Claim(line.text, sentence, score + TITLE_WORDS * shared)
