"""description.md: the tags in its frontmatter, then one line on the paper."""

import re
from dataclasses import dataclass

from papersd.library import frontmatter, regions
from papersd.library.markdown import one_line, unescape
from papersd.library.records import Fault

SUMMARY_REGION = "summary"
TAGS_LINE = re.compile(r"^\**tags\**:\**[ \t]*(.*?)\s*\Z", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Description:
    tags: tuple[str, ...] = ()
    auto_tags: tuple[str, ...] = ()
    proposed_tags: tuple[str, ...] = ()
    own_words: str | None = None  # a person's first paragraph
    summary: str | None = None  # our one line
    fault: Fault | None = None


def parse_description(text: str, file: str = "") -> Description:
    front = frontmatter.parse(text, file)
    body = regions.outside_regions(front.body)
    tags = front.items("tags")
    if last_line := TAGS_LINE.search(body):
        tags += tuple(name.strip("[]`\"' ") for name in re.split("[,;]", last_line[1]))
        body = body[: last_line.start()]
    prose = re.sub(r"(?m)^#+ .*$|(?s:<!--.*?-->)", "", body).strip()
    return Description(
        tags=tuple(dict.fromkeys(filter(None, (one_line(tag).strip("“”").lstrip("#") for tag in tags)))),
        auto_tags=front.items("auto_tags"),
        proposed_tags=front.items("proposed_tags"),
        own_words=one_line(re.split(r"\n\s*\n", prose)[0]) or None,
        summary=one_line(unescape(regions.read_region(front.body, SUMMARY_REGION) or "")) or None,
        fault=regions.find_fault(text, file) or front.fault or _unread_tags(text, front, file),
    )


def _unread_tags(text: str, front: frontmatter.Frontmatter, file: str) -> Fault | None:
    """Valid YAML that would lose a person's tags without a word."""
    written = frontmatter.written_entries(text)
    entries = [(line, typed) for line, key, typed in written if key == "tags"]
    if front.items("tag") and not front.items("tags"):
        line = next((line for line, key, _ in written if key == "tag"), None)
        return Fault(file, line, "`tag` is not read. Write the tags as `tags: [one, two]`.")
    if any(typed.strip(" \t\r\n[]") for _, typed in entries[:-1]):
        return Fault(file, entries[-1][0], "`tags` is given twice. Put all the tags under one.")
    for line, typed in entries:
        if re.search(r"(?m)^\s*- +#\w", typed) or (re.match(r"\s*#\w", typed) and not front.items("tags")):
            return Fault(file, line, "`#` starts a comment in YAML. Write the tags as `tags: [one, two]`.")
    return None
