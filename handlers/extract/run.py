"""The steps of an extraction: acquire, read once, and for each axis draft, review, formalise and restyle."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from papersd.handlers.events import report, warn
from papersd.handlers.extract import memory
from papersd.handlers.extract.acquire import (
    Acquired,
    PdfReader,
    Wanted,
    acquire,
    own_documents,
    wanted_sources,
)
from papersd.handlers.extract.calls import Calls, Waiting
from papersd.handlers.extract.drafting import Draft, Evidence, Job, Review, draft_axis
from papersd.handlers.extract.memory import Memory
from papersd.handlers.extract.output import OutputFolder, open_output
from papersd.handlers.extract.sketches import with_sketches
from papersd.handlers.extract.style import restyled
from papersd.handlers.extract.topic import Axis, Topic
from papersd.handlers.model import BadReply, open_model
from papersd.handlers.templating import fill
from papersd.handlers.verify import SOURCES, Sources
from papersd.handlers.workspace import Workspace
from papersd.library.errors import PapersdError, Refusal
from papersd.library.folder import EXTRACTED

STATUS = "extraction-status.md"
CARD = "source.md"


@dataclass
class Progress:
    output: Path
    phase: str = "acquire"
    result: str = "running"  # then complete, partial, failed, waiting or interrupted
    next_step: str = ""
    completed: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # by axis, why
    unread: dict[str, str] = field(default_factory=dict)  # by source, why
    unpolished: dict[str, str] = field(default_factory=dict)  # by axis, why a sketch or the style is missing
    packet: str = ""


def extract_topic(
    workspace: Workspace,
    topic: Topic,
    file: Path,
    read_pdf: PdfReader,
    prompt: bool = False,
    answer: Path | None = None,
    retry: bool = False,
) -> Progress:
    """Goes as far as it can. With `prompt` or `answer` no model is asked, and it stops at the next packet."""
    wanted = wanted_sources(topic, file.parent, workspace)
    with open_output(file.parent / os.path.expanduser(topic.output), file) as output:
        if retry:
            for name in output.ledger.unfinished:
                output.ledger.rounds[name] = output.ledger.rounds.get(name, 0) + 1
            output.ledger.unfinished = []
        run = _Run(workspace, topic, output, by_hand=prompt or answer is not None, answer=answer)
        progress = run.progress
        try:
            run.all_steps(wanted, file.parent, read_pdf)
        except Waiting as waiting:
            progress.result, progress.packet = "waiting", waiting.packet
            if prompt:
                output.ledger.shown = waiting.key
        finally:
            if progress.result == "running":
                progress.result = "waiting" if answer else "interrupted"
            run.stage_status()
    if run.calls.unused_answer:
        raise PapersdError(f"Nothing waits for an answer: the extraction is {progress.result}.")
    return progress


def _spare_inputs(topic: Topic, wanted: list[Wanted], own: list[Acquired], output: OutputFolder) -> None:
    """Raises where a result would take the place of a file that the topic reads."""
    inputs = [*(one.path for one in wanted), *(one.path for one in own)]
    results = [axis.output for axis in topic.axes]
    results += [f"{SOURCES}/{one.slug}/{name}" for one in wanted for name in (EXTRACTED, CARD)]
    taken = {os.path.realpath(output.root / name) for name in results}
    if both := next((path for path in inputs if path and os.path.realpath(path) in taken), None):
        raise PapersdError(f"{both} would be both read and written. Change the `output`.")


class _Run:
    def __init__(
        self, workspace: Workspace, topic: Topic, output: OutputFolder, by_hand: bool, answer: Path | None
    ) -> None:
        self.workspace = workspace
        self.topic = topic
        self.output = output
        self.progress = Progress(output.root)
        self.calls = Calls(output, None if by_hand else open_model(workspace), answer, self._before_call)
        self.read: list[tuple[Acquired, Memory]] = []
        self.reviews: dict[str, Review] = {}

    def all_steps(self, wanted: list[Wanted], base: Path, read_pdf: PdfReader) -> None:
        progress = self.progress
        own = own_documents(self.topic, base, self.output)
        _spare_inputs(self.topic, wanted, own, self.output)
        acquired = self._acquire(wanted, read_pdf)
        progress.phase = "read"
        self._read(acquired + own if acquired else [])
        if any(one in acquired for one, _ in self.read):
            for axis in self.topic.axes:
                if self._goes_on():
                    self._axis(axis)
        is_whole = not (progress.failed or progress.unread or progress.unpolished)
        progress.result = "complete" if is_whole else "partial" if progress.completed else "failed"
        progress.phase, progress.next_step = "done", ""
        self.output.ledger.unfinished = [*progress.failed, *progress.unpolished]

    def stage_status(self) -> None:
        self.output.stage(
            STATUS, fill(f"extract/{STATUS}", topic=self.topic, progress=self.progress, reviews=self.reviews)
        )

    def _acquire(self, wanted: list[Wanted], read_pdf: PdfReader) -> list[Acquired]:
        acquired = []
        for one in wanted:
            try:
                acquired.append(acquire(one, self.workspace, self.output, read_pdf))
            except Refusal as refusal:
                self._give_up_on(one.slug, refusal)
            else:
                self._stage_card(acquired[-1], memory.recall(acquired[-1].source, self.output))
        return acquired

    def _read(self, acquired: list[Acquired]) -> None:
        for one in acquired:
            if not self._goes_on():
                return
            try:
                self.read.append((one, memory.read(one, self.topic, self.calls, self.output)))
            except BadReply as error:
                self._give_up_on(one.source.slug, error)
            else:
                self._stage_card(*self.read[-1])
        for name in ("step0-reading-summary.md", "step0-working-memory-dump.md") if self.read else ():
            self.output.stage(
                name, fill(f"extract/{name}", topic=self.topic, read=self.read, unread=self.progress.unread)
            )

    def _axis(self, axis: Axis) -> None:
        self.progress.phase = "axes"
        job = Job(
            topic=self.topic,
            axis=axis,
            evidence=[Evidence(a.source.slug, a.card.title, a.card.caveat, m.on(axis)) for a, m in self.read],
            unread=list(self.progress.unread),
            earlier=dict(self.reviews),
            sources=Sources({one.source.slug: one.source for one, _ in self.read}),
            calls=self.calls,
            fresh_start=self.output.ledger.rounds.get(axis.name, 0),
        )
        try:
            draft = draft_axis(job)
        except BadReply as error:
            draft = Draft("", [str(error)])
        issues = f"review-issues-{axis.slug}.md"
        if draft.issues or draft.review is None:
            self._stage_failure(job, draft, issues)
            return
        self.output.withdraw(issues)
        self.reviews[axis.name] = draft.review
        self.progress.completed.append(axis.name)
        self._polish(job, draft.text)

    def _polish(self, job: Job, text: str) -> None:
        steps = {"formalise": with_sketches} | ({"style": restyled} if self.topic.style.strip() else {})
        self.output.stage(job.axis.output, text)
        for phase, step in steps.items():
            self.progress.phase = phase
            try:
                text = step(job, text)
            except BadReply as error:
                self.progress.unpolished[job.axis.name] = str(error)
            self.output.stage(job.axis.output, text)

    def _stage_failure(self, job: Job, draft: Draft, issues: str) -> None:
        """A draft that did not pass says so under its title, so that it is never taken for a checked one."""
        remaining = draft.issues
        if draft.text:
            title, _, body = (
                draft.text.partition("\n") if draft.text.startswith("# ") else ("", "", draft.text)
            )
            text = fill(
                "extract/failed-draft.md", title=title, body=body.lstrip("\n"), issues=issues, draft=draft
            )
            remaining = draft.issues if draft.review else job.faults(text) or draft.issues
            self.output.stage(job.axis.output, text)
        else:
            self.output.withdraw(job.axis.output)
        self.output.stage(issues, job.prompt("review-issues.md", issues=remaining, draft=draft))
        self.progress.failed[job.axis.name] = f"see {issues}" if draft.text else draft.issues[0]

    def _stage_card(self, acquired: Acquired, known: Memory) -> None:
        if not acquired.source.slug.startswith("KB "):
            card = fill(f"extract/{CARD}", card=acquired.card, memory=known, facts=known.on(*self.topic.axes))
            self.output.stage(f"{SOURCES}/{acquired.source.slug}/{CARD}", card)

    def _give_up_on(self, slug: str, error: PapersdError) -> None:
        self.progress.unread[slug] = str(error)
        warn("not read", source=slug, reason=str(error))

    def _goes_on(self) -> bool:
        return self.topic.continue_on_failure or not (self.progress.unread or self.progress.failed)

    def _before_call(self, step: str) -> None:
        self.progress.next_step = step
        self.stage_status()
        self.output.publish()
        report("extracting", step=step)
