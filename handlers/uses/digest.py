"""What arrived in a span of time, by topic, with the filter's verdicts and the new links."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import get_args

from papersd.handlers.events import report
from papersd.handlers.passes.relevance import relevance
from papersd.handlers.settings.reading import Day
from papersd.handlers.templating import fill
from papersd.handlers.workspace import Workspace
from papersd.library.errors import PapersdError
from papersd.library.records import Paper
from papersd.library.regions import write_region

FOLDER = "digests"
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24, "y": 365 * 24}


@dataclass(frozen=True)
class Arrived:
    id: str
    title: str
    added: str
    topic: str | None
    one_line: str | None
    keep: bool | None  # None where the config has no filter
    reasons: tuple[str, ...]
    cites: list[str]
    cited_by: list[str]


def parse_since(text: str, now: datetime) -> datetime:
    span = re.fullmatch(r"(\d{1,6}) ?([hdwmy])", text.strip().lower())
    try:
        start = (
            now - timedelta(hours=int(span[1]) * _HOURS[span[2]]) if span else datetime.fromisoformat(text)
        )
        return start.astimezone()
    except (ValueError, OverflowError):
        raise PapersdError(
            f"--since takes a span (12h, 7d, 2w, 3m, 1y) or a date (2024-03-01), not {text!r}."
        ) from None


def arrivals(workspace: Workspace, start: datetime, end: datetime | None = None) -> list[Arrived]:
    """The largest topic first, and within a topic the papers to keep."""
    papers = workspace.index.papers.added_since(_stamp(start))
    papers = [paper for paper in papers if end is None or (paper.added or "") < _stamp(end)]
    shared = Counter(tag for paper in papers for tag in paper.all_tags)
    found = [
        _arrived(workspace, paper, max(paper.all_tags, key=shared.__getitem__, default=None))
        for paper in papers
    ]
    sizes = Counter(each.topic for each in found)
    return sorted(found, key=lambda each: (not each.topic, -sizes[each.topic], each.topic, not each.keep))


def write_digest(
    workspace: Workspace, start: datetime, end: datetime | None = None, name: str = ""
) -> tuple[Path, str]:
    """The file and what was written in it. With no `end` it runs until now."""
    last = (end - timedelta(seconds=1)).date() if end else date.today()
    body = fill("uses/digest.md", first=start.date(), last=last, papers=arrivals(workspace, start, end))
    path = workspace.library.root / FOLDER / f"{name or f'{start.date()}-to-{last}'}.md"
    with workspace.writing():
        path.parent.mkdir(exist_ok=True)
        write_region(path, "digest", body)
    return path, body


def write_weekly(workspace: Workspace, today: date | None = None) -> Path | None:
    """Each starts where the last one ended, so one digest makes up for any weeks of sleep."""
    today = today or date.today()
    weekday = get_args(Day).index(workspace.settings.reading.digest_day)
    due = today - timedelta(days=(today.weekday() - weekday) % 7)
    written = (_day_of(path) for path in (workspace.library.root / FOLDER).glob("weekly-*.md"))
    last = max((day for day in written if day and day <= today), default=due - timedelta(days=7))
    if last >= due:
        return None
    start, end = (datetime.combine(day, time()).astimezone() for day in (last, due))
    path = write_digest(workspace, start, end, f"weekly-{due}")[0]
    report("digest", file=f"{FOLDER}/{path.name}")
    return path


def _arrived(workspace: Workspace, paper: Paper, topic: str | None) -> Arrived:
    verdict, links = relevance(paper, workspace.settings.reading), workspace.index.links
    described = (paper.id, paper.title, paper.added or "", topic, paper.one_line)
    return Arrived(*described, verdict.keep, verdict.reasons, links.cites(paper.id), links.cited_by(paper.id))


def _stamp(moment: datetime) -> str:
    """Without a zone, so that it sorts rightly against any way of writing UTC."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds")


def _day_of(path: Path) -> date | None:
    try:
        return date.fromisoformat(path.stem.removeprefix("weekly-"))
    except ValueError:
        return None
