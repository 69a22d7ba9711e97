"""Drafts one axis from the working memory, until the draft passes `verify` and then a reviewer."""

import re
from dataclasses import dataclass

import msgspec

from papersd.handlers.extract.calls import Calls
from papersd.handlers.extract.memory import Fact
from papersd.handlers.extract.topic import Axis, Topic
from papersd.handlers.templating import fill
from papersd.handlers.verify import Sources, read_blocks, verify

ATTEMPTS = 3

# A source's words can talk a model into these, and a viewer would load or run them.
_ACTIVE = re.compile(
    r"(?i)(?<!\\)(?:!\[|<(?:script|iframe|img|object|embed|link|style|svg|video|audio|meta)\b)"
)


class Review(msgspec.Struct, frozen=True):
    passed: bool = msgspec.field(name="pass")
    issues: tuple[str, ...]
    confirmed_facts: tuple[str, ...]
    confirmed_absences: tuple[str, ...]
    divergences: tuple[str, ...]


@dataclass(frozen=True)
class Evidence:
    """What one source gave for one axis."""

    slug: str
    title: str
    caveat: str
    facts: list[Fact]


@dataclass(frozen=True)
class Job:
    """All that the steps of one axis need."""

    topic: Topic
    axis: Axis
    evidence: list[Evidence]
    unread: list[str]  # sources that failed
    earlier: dict[str, Review]  # by axis
    sources: Sources
    calls: Calls
    fresh_start: int

    def prompt(self, template: str, **more: object) -> str:
        return fill(f"extract/{template}", **vars(self), **more)

    def faults(self, text: str) -> list[str]:
        found = [(finding.line, finding.message) for finding in verify(text, self.sources, axis=True)]
        prose = (block for block in read_blocks(text) if block.kind != "fence")
        found += [(block.line, "remove the image or HTML.") for block in prose if _ACTIVE.search(block.text)]
        return [f"line {line}: {message}" for line, message in sorted(found)]


@dataclass(frozen=True)
class Draft:
    text: str
    issues: list[str]  # empty where it passed
    review: Review | None = None  # None where it did not get past `verify`


def draft_axis(job: Job) -> Draft:
    """The draft that passed; else the last that `verify` accepted; else the last."""
    drafts: list[Draft] = []
    for attempt in range(1, ATTEMPTS + 1):
        last = drafts[-1] if drafts else None
        prompt = job.prompt("draft.md", last=last, shows_last=True)
        if job.calls.room(prompt, str) < 0:
            prompt = job.prompt("draft.md", last=last, shows_last=False)
        reply = job.calls.ask(f"draft {job.axis.name}, attempt {attempt}", prompt, str, job.fresh_start)
        drafts.append(_judged(job, from_title(reply), attempt))
        if not drafts[-1].issues:
            break
    return next((draft for draft in reversed(drafts) if draft.review), drafts[-1])


def from_title(reply: str) -> str:
    """The document, without what a model says before it."""
    title = re.search(r"(?m)^# Extraction\b", reply)
    return reply[title.start() if title else 0 :].rstrip() + "\n"


def _judged(job: Job, text: str, attempt: int) -> Draft:
    if faults := job.faults(text):
        return Draft(text, faults)
    step = f"review {job.axis.name}, attempt {attempt}"
    review = job.calls.ask(step, job.prompt("review.md", text=text), Review, job.fresh_start)
    issues = [issue for issue in review.issues if issue.strip()]
    return Draft(
        text, issues or ([] if review.passed else ["The reviewer gave no pass, and no reason."]), review
    )
