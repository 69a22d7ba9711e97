"""Notes which agent files a change touches, and writes those and any that someone else changed or deleted."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from papersd.handlers.agents import tagged
from papersd.handlers.agents.guide import write_guide
from papersd.handlers.agents.index_page import INDEX, write_index
from papersd.handlers.agents.listing import listing
from papersd.handlers.agents.wrappers import GUIDE, WRAPPERS, write_wrapper
from papersd.handlers.events import warn
from papersd.handlers.trouble import is_library_trouble
from papersd.handlers.workspace import Workspace
from papersd.library.errors import BrokenFile, FileBusy
from papersd.library.records import Change, Fault

_TOPIC = f"{tagged.FOLDER}/"  # a topic is owed as "tagged/<topic>/"


def notice(workspace: Workspace, changes: Sequence[Change]) -> None:
    guide = workspace.index.guide
    if changes:
        guide.owe([GUIDE])  # any change may move the most cited papers
    for change in changes:
        old, new = (paper and listing(paper) for paper in (change.before, change.after))
        if old == new:
            continue
        if new:
            guide.put(change.id, new)
        else:
            guide.remove(change.id)
        was, now = (set(each.topics.items()) if each else set() for each in (old, new))
        touched = was ^ now if old and new and old.line == new.line else was | now
        guide.owe(
            f"{_TOPIC}{spelling}/" for topic, _ in touched for spelling in (topic, *guide.spellings(topic))
        )
        guide.owe([INDEX, tagged.ALL_TOPICS] if was != now else [INDEX])


def write_guides(workspace: Workspace) -> None:
    guide, root = workspace.index.guide, workspace.library.root
    files: dict[str, Callable[[], None]] = {
        tagged.ALL_TOPICS: partial(tagged.write_topic_list, workspace),
        INDEX: partial(write_index, workspace),
        GUIDE: partial(write_guide, workspace),
        **{name: partial(write_wrapper, root / name) for name in WRAPPERS},
    }
    owed = guide.owed()
    owed |= {name for name in files if _stamp(workspace, name) != guide.stamp(name)}
    topics = {name[len(_TOPIC) : -1] for name in owed if name.endswith("/")}
    rearranged = _stamp(workspace, tagged.FOLDER) != guide.stamp(tagged.FOLDER)
    if rearranged or not owed:  # a new paper does not wait for a look at every topic
        topics |= _disturbed_topics(workspace, rearranged)
    # Children go before their parents. All are cleared before any is filled: on some disks ML is ml.
    outcomes: dict[str, Fault | FileBusy | None] = {}
    for step in (tagged.clear_topic, tagged.fill_topic):
        for topic in sorted(topics, reverse=True):
            name = f"{_TOPIC}{topic}/"
            outcomes[name] = outcomes.get(name) or _attempt(workspace, name, partial(step, workspace, topic))
    outcomes |= {name: _attempt(workspace, name, write) for name, write in files.items() if name in owed}
    for name, outcome in outcomes.items():
        _record(workspace, name, outcome)
    if outcomes or rearranged:
        guide.done(tagged.FOLDER, _stamp(workspace, tagged.FOLDER))


def _disturbed_topics(workspace: Workspace, rearranged: bool) -> set[str]:
    guide = workspace.index.guide
    stamps, topics = guide.stamps(), {topic for topic, _ in guide.topics()}
    if rearranged:
        topics.update(tagged.topics_on_disk(workspace.library.tagged))
    return {t for t in topics if _stamp(workspace, f"{_TOPIC}{t}/") != stamps.get(f"{_TOPIC}{t}/")}


def _attempt(workspace: Workspace, name: str, step: Callable[[], None]) -> Fault | FileBusy | None:
    try:
        step()
    except BrokenFile as broken:
        return broken.fault
    except FileBusy as busy:
        return busy
    except OSError as error:
        if is_library_trouble(error, workspace.library):
            raise
        return Fault(
            name, None, f"cannot be written: {error.strerror}. Move it away, or mend its permissions."
        )
    return None


def _record(workspace: Workspace, name: str, outcome: Fault | FileBusy | None) -> None:
    guide = workspace.index.guide
    if isinstance(outcome, FileBusy):
        guide.owe([name])
        return
    prefix = f"{workspace.library.root}/"
    fault = str(replace(outcome, file=outcome.file.removeprefix(prefix))) if outcome else None
    if fault and fault not in guide.faults():
        warn("untouched", reason=fault)
    guide.done(name, _stamp(workspace, name), fault)


def _stamp(workspace: Workspace, name: str) -> str:
    """Changes when the file does. A topic's covers its folder and its page."""
    if name.endswith("/"):
        return f"{_stamp(workspace, name[:-1])} {_stamp(workspace, f'{name[:-1]}.md')}"
    try:
        status = os.stat(f"{workspace.library.root}/{name}")
    except OSError:
        return "none"
    return f"{status.st_ino}:{status.st_size}:{status.st_ctime_ns}"
