"""The style pass, which may reword the prose and nothing else."""

import re
from collections import Counter
from itertools import zip_longest

from papersd.handlers.extract.drafting import ATTEMPTS, Job, from_title
from papersd.handlers.model import BadReply
from papersd.handlers.quotes import hedges
from papersd.handlers.verify import marks_in, read_blocks
from papersd.library.markdown import COMMENT, one_line

SHOWN_CHARACTERS = 200  # enough to find the place

_FIXED_IN_PROSE = re.compile(r"""`[^`]+`|"[^"]+"|“[^”]+”|[⚠✦∅]""")
_NUMBER = re.compile(r"(?:(?<!\w)[-−<>≤≥])?\d+(?:[.,]\d+)*%?")


def restyled(job: Job, text: str) -> str:
    """Raises BadReply where every attempt altered what it may not."""
    faults: list[str] = []
    for attempt in range(1, ATTEMPTS + 1):
        prompt = job.prompt("style.md", text=text, faults=faults)
        step = f"restyle {job.axis.name}, attempt {attempt}"
        styled = from_title(job.calls.ask(step, prompt, str, job.fresh_start))
        faults = alterations(text, styled) or job.faults(styled)
        if not faults:
            return styled
    raise BadReply(f"the style pass was not applied: {faults[0]}")


def alterations(before: str, after: str) -> list[str]:
    faults = []
    for old, new in zip_longest(_fixed(before), _fixed(after)):
        if old != new:
            what = "altered, moved or removed" if old else "added"
            faults.append(f"this was {what}: {one_line(old or new)[:SHOWN_CHARACTERS]}")
            break
    old_prose, new_prose = _prose(before), _prose(after)
    if changed := set(_NUMBER.findall(old_prose)) ^ set(_NUMBER.findall(new_prose)):
        faults.append(f"numbers were changed: {', '.join(sorted(changed))}")
    if lost := _hedges(old_prose) - _hedges(new_prose):
        faults.append(f"hedges were removed: {', '.join(lost)}")
    return faults


def _fixed(text: str) -> list[str]:
    """In order: code blocks, markers, citations, labels, quoted words and comments."""
    fixed = []
    for block in read_blocks(text):
        if block.kind == "fence":
            fixed.append(f"{block.language}\n{block.text}")
        elif block.markers:
            fixed.append(one_line(block.text))
        else:
            fixed += [one_line(block.text[mark.start : mark.end]) for mark in marks_in(block.text)]
            fixed += _FIXED_IN_PROSE.findall(one_line(block.text))
    return fixed + COMMENT.findall(text)


def _prose(text: str) -> str:
    return "\n".join(one_line(block.text) for block in read_blocks(text) if block.kind != "fence")


def _hedges(prose: str) -> Counter[str]:
    return Counter(hedge for sentence in re.split(r"[.\n]", prose) for hedge in hedges(sentence))
