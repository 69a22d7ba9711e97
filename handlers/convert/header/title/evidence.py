"""Weighs each stack of lines as a title. A candidate keeps its evidence, which explains the choice."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz

from papersd.handlers.convert.header import cues
from papersd.handlers.convert.header.authors.byline import Byline
from papersd.handlers.convert.header.front import Front
from papersd.handlers.convert.header.neighbours import Neighbours, gap
from papersd.handlers.convert.header.title.stacks import LEAD_IN, is_label, stack_text, stacks
from papersd.handlers.convert.page import Line, Role
from papersd.library.names import fold

# Log-odds for each piece of evidence, which is measured from 0 to 1.
WEIGHTS = {
    "large": 3.0,
    "largest": 2.0,  # of those that could be a title at all
    "first": 1.0,  # likewise
    "emphasised": 0.8,
    "topical": 2.0,  # its words come again in the text
    "claimed": 4.0,  # by the metadata, or by a label "Title:"
    "over_names": 2.5,
    "plain": -2.0,
    "small": -2.0,
    "low": -2.5,
    "short": -3.0,
    "long": -4.0,
    "subtitle": -1.5,
    "names": -4.0,
    "label": -8.0,  # "Original article", "Abstract"
    "periodical": -4.5,
    "imprint": -5.0,  # dates, rights, links and volumes
    "institution": -3.5,
    "furniture": -1.5,
    "sentences": -3.0,
    "garbled": -6.0,
    "after_prose": -2.5,
    "over_prose": -3.0,  # as a section's heading is
}
_IMPLAUSIBLE = -2.4  # what the wording alone may cost a stack that could still be a title
_WORDING = ("short", "long", "names", "label", "periodical", "imprint", "institution", "garbled")
_FULL_SIZE = 1.8  # times the body's; a larger stack is as often a logo
_SAME_TITLE = 88  # similarity out of 100

_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d+)*\.?|[IVX]+\.) |(?:table|fig(?:ure|\.)) \d", re.I)
_THESIS = re.compile(
    r"submitted (?:to|in|for|by)\b|partial fulfil|the degree of|(?:doctor|master|bachelor) of"
)
_SCHOOL = re.compile(r"univ|depart|institut|school|facult|college|hochschule")


@dataclass(frozen=True, slots=True)
class Candidate:
    lines: tuple[Line, ...]
    text: str
    evidence: dict[str, float]

    @property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.evidence.items())

    @property
    def is_plausible(self) -> bool:
        return sum(WEIGHTS[name] * self.evidence[name] for name in _WORDING) > _IMPLAUSIBLE


def candidates(front: Front, around: Neighbours) -> list[Candidate]:
    """The best first."""
    found = []
    for stack in stacks(front, around):
        text = stack_text(stack)
        evidence = _setting(front, around, stack, text) | _wording(front, stack, text)
        found.append(Candidate(tuple(stack), text, evidence))
    plausible = [candidate for candidate in found if candidate.is_plausible]
    wordy = [candidate for candidate in plausible if candidate.evidence["short"] < 0.5]
    largest = max((candidate.lines[0].size for candidate in wordy), default=0)
    for candidate in found:
        candidate.evidence["largest"] = candidate.lines[0].size >= max(0.97 * largest, 1.1 * front.body.size)
        if candidate.score > -WEIGHTS["over_names"]:
            candidate.evidence.update(_surroundings(front, around, candidate.lines))
    for candidate in [each for each in wordy if each.lines[0].size > 0.95 * front.body.size][:1]:
        candidate.evidence["first"] = 1
    for upper, lower in pairwise(wordy):
        hangs = gap(upper.lines[-1], lower.lines[0]) < 2.5 and lower.lines[0].size < upper.lines[0].size
        lower.evidence["subtitle"] = hangs * upper.evidence["topical"]
    return sorted(found, key=lambda candidate: -candidate.score)


def same_title(a: str, b: str, *, or_start: bool = False) -> bool:
    a, b = fold(a), fold(b)
    if or_start and min(len(a), len(b)) > 20:
        a, b = a[: len(b)], b[: len(a)]
    return bool(a) and fuzz.ratio(a, b) >= _SAME_TITLE


def _setting(front: Front, around: Neighbours, stack: list[Line], text: str) -> dict[str, float]:
    first = stack[0]
    ratio = max(first.size, 1) / max(front.body.size, 1)
    emphasised = first.bold or text.isupper()
    return {
        "large": _share(math.log(ratio) / math.log(_FULL_SIZE)),
        "emphasised": emphasised,
        "plain": ratio < 1.08 and not emphasised,
        "small": ratio < 0.92,
        "low": _share(2 * (first.top / max(around.page.height, 1) - 0.35)),
        "furniture": first.role is Role.FURNITURE,
        "sentences": 0.6 * text.partition(" ")[0].islower() + 0.6 * (text.endswith(".") and ratio < 1.3),
    }


def _wording(front: Front, stack: list[Line], text: str) -> dict[str, float]:
    folded = fold(text)
    words = folded.split()
    count = len(words) + sum(letter > "\u3000" for letter in text) / 2 if not text.isascii() else len(words)
    content = [word for word in text.lower().replace(":", "").split() if len(word) > 3]
    repeated = sum(word in front.words and word not in cues.FUNCTION_WORDS for word in content)
    topical = repeated / max(len(content), 2)
    claimed = LEAD_IN.match(stack[0].text) or any(
        same_title(t, text, or_start=True) for t in front.claims.titles
    )
    institutions = sum(word in cues.INSTITUTIONS or word in cues.COUNTRIES for word in words)
    is_code = count < 4 and sum(map(str.isdigit, text)) > 3
    return {
        "short": 1 if count < 2 else 0.5 if count < 3 else 0.15 if count < 4 else 0,
        "long": 2 * _share((count - 32) / 40),
        "topical": topical,
        "claimed": bool(claimed) * (1 if count > 3 else 0.5),
        "names": _names(front.byline(*stack[:2]), topical),
        "label": cues.is_genre(words) or is_label(text) or 0.4 * bool(_NUMBERED.match(text)),
        "periodical": _periodical(front, stack, folded),
        "imprint": _is_imprint(text, folded, count, stack[0].size > 1.5 * front.body.size),
        "institution": _share(3 * institutions / max(count, 1)) * (1 if _SCHOOL.search(folded) else 0.3),
        "garbled": is_code or sum(map(str.isalpha, folded)) < max(0.5 * len(text), 2),
    }


def _names(byline: Byline, topical: float) -> float:
    """A short title with a footnote looks like a name, but a name does not come again in lower case."""
    return byline.certainty * (1 - topical) * (0.5 if byline.strays else 1)


def _surroundings(front: Front, around: Neighbours, stack: tuple[Line, ...]) -> dict[str, float]:
    earlier = [line for line in around.between(0, stack[0].top - 1) if len(line.text) > 40]
    prose = sum(around.same_size(line, front.body) and cues.is_prose(line.text) for line in earlier[-8:])
    under = around.under(stack[-1])
    heads = under is not None and gap(stack[-1], under) < 2.5 and around.same_size(under, front.body)
    over_prose = heads and under is not None and cues.is_prose(under.text) and not front.byline(under).leads
    return {
        "over_names": 0 if over_prose and prose else _over_names(front, around, stack),
        "after_prose": _share(prose / 6),
        "over_prose": over_prose * (1 if stack[0].size < _FULL_SIZE * front.body.size else 0.3),
    }


def _over_names(front: Front, around: Neighbours, stack: tuple[Line, ...]) -> float:
    line = stack[-1]
    for nearness in (1, 0.8, 0.7, 0.6):  # a subtitle or a translation may come between
        under = around.under(line)
        if under is None or under.size > 1.1 * stack[0].size:
            break
        line = under
        if certainty := front.byline(line).certainty:
            return nearness * (1 + certainty) / 2
    return 0


def _is_imprint(text: str, folded: str, count: float, display: bool) -> bool:
    if cues.LINK.search(text) or cues.VOLUME.search(text):
        return True
    if count < 9 and cues.DATE.search(text):
        return True
    return not display and (cues.is_note(text) or bool(_THESIS.search(folded)))


def _periodical(front: Front, stack: list[Line], folded: str) -> float:
    """How surely a text names the journal: it says so, or it comes again beside a volume or a year."""
    words = folded.split()
    if not cues.PERIODICALS.isdisjoint(words[:4] + words[-1:]):
        return 1 if len(words) < 12 or words[0] in cues.PERIODICALS else 0.4
    if not 0 < len(words) <= 8 or stack[0].size < 1.1 * front.body.size:
        return 0
    if folded == fold(front.claims.venue):
        return 1
    lines = front.pages[stack[0].page - 1].lines
    others = [fold(line.text) for line in lines if words[0] in line.text.lower() and line not in stack]
    for text in (*front.running_heads, *others, fold(front.claims.subject)):
        after = text.partition(f"{folded} ")[2].split()[:3]
        if sum(word.isdigit() or word.startswith("vol") for word in after) >= 2:
            return 1
    return 0


def _share(value: float) -> float:
    return min(max(value, 0), 1)
