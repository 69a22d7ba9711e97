"""Turns each `<!-- SKETCH NEEDED: … -->` into a sketch at the file's end that cites its claim."""

import re
from dataclasses import dataclass

from papersd.handlers.extract.drafting import ATTEMPTS, Job
from papersd.handlers.model import BadReply
from papersd.handlers.templating import fill
from papersd.handlers.verify import citations_in, read_blocks
from papersd.library.markdown import fenced, line_at

_NEEDED = re.compile(r"[ \t]*<!--\s*SKETCH NEEDED:\s*(.*?)\s*-->", re.DOTALL)
_OWN_FENCE = re.compile(r"\A(`{3,}).*\n((?s:.*))\n\1\Z")


@dataclass(frozen=True)
class Sketch:
    number: int
    title: str
    code: str


@dataclass(frozen=True)
class Sketches:
    sketches: tuple[Sketch, ...]


@dataclass(frozen=True)
class _Request:
    wanted: str
    citations: list[str]  # of the claim that it stands by
    span: tuple[int, int]


def with_sketches(job: Job, text: str) -> str:
    """Raises BadReply where no reply had them all."""
    requests = _requests(text)
    if not requests:
        return text
    numbers = range(1, len(requests) + 1)
    missing: list[int] = []
    for attempt in range(1, ATTEMPTS + 1):
        prompt = job.prompt("sketch.md", text=text, requests=requests, missing=missing)
        reply = job.calls.ask(f"sketch {job.axis.name}, attempt {attempt}", prompt, Sketches, job.fresh_start)
        given = {sketch.number: sketch for sketch in reply.sketches if sketch.code.strip()}
        missing = [number for number in numbers if number not in given]
        if not missing:
            return _appended(job, text, requests, [given[number] for number in numbers])
    raise BadReply(f"no sketch was given for: {'; '.join(requests[n - 1].wanted for n in missing)}")


def _requests(text: str) -> list[_Request]:
    blocks = read_blocks(text)
    fences = [range(b.line, b.line + b.text.count("\n") + 1) for b in blocks if b.kind == "fence"]
    claims = [(b.line, cited) for b in blocks if b.kind != "fence" and (cited := citations_in(b.text))]
    requests = []
    for found in _NEEDED.finditer(text):
        line = line_at(text, found.start())
        if any(line in fence for fence in fences):
            continue  # it is part of a quotation
        opening = max((b.line for b in blocks if b.kind == "heading" and b.line <= line), default=0)
        before = [cited for at, cited in claims if opening <= at <= line]
        nearest = before[-1] if before else next((cited for at, cited in claims if at > line), [])
        requests.append(_Request(found[1], list(dict.fromkeys(map(str, nearest))), found.span()))
    return requests


def _appended(job: Job, text: str, requests: list[_Request], sketches: list[Sketch]) -> str:
    language = re.sub(r"[^\w+#-]+", "-", job.topic.sketch_language.lower())
    codes = [fenced(_OWN_FENCE.sub(r"\2", sketch.code.strip()), language) for sketch in sketches]
    section = fill("extract/sketches-section.md", sketches=zip(requests, sketches, codes, strict=True))
    pointed = bare = text
    for number, request in reversed(list(enumerate(requests, 1))):
        start, end = request.span
        indent = text[start:end].partition("<")[0]
        pointed = f"{pointed[:start]}{indent}*See sketch {number}.*{pointed[end:]}"
        bare = bare[:start] + bare[end:]
    # A pointer is left out where it would come between a claim and its quotation, or after the closing table.
    for body in (pointed, bare):
        if not job.faults(whole := f"{body.rstrip()}\n\n{section}"):
            return whole
    raise BadReply(f"the sketches broke the document: {job.faults(whole)[0]}")
