"""Entries of index.md that are not ours.

The script of research-papers-plugin writes `## <id>  (tags)` or `## [title](<id>/notes.md)  (tags)`, and
below it a copy of description.md. Such an entry holds nothing of its own, so ours replaces it.
Any other entry may be a person's: it stays, and the paper gets no second one.
"""

import re
from contextlib import suppress

from papersd.handlers.workspace import Workspace
from papersd.library import frontmatter, regions
from papersd.library.description import SUMMARY_REGION
from papersd.library.errors import BrokenFile
from papersd.library.folder import DESCRIPTION, NOTES, PaperFolder
from papersd.library.records import Paper
from papersd.library.vocabulary import load_vocabulary

_HEADING = re.compile(
    r"## +(?:\[.*\]\((?P<linked>[^/]+)/notes\.md\)|(?P<named>.+?))(?: +\((?P<tags>.*)\))?\s*"
)
_COPIED_REGION = re.compile(
    rf"^<!-- papersd:begin {SUMMARY_REGION} -->\r?\n((?:(?!<!--).*\n)*){regions.END}.*\n?", re.MULTILINE
)
_NEXT_PART = re.compile(r"#+ |[-*_]{3,}\s*$|<!-- papersd:")


def take_over(workspace: Workspace, text: str) -> tuple[str, set[str]]:
    """The text without the script's entries, and the ids of the papers whose entries stay."""
    blocks = re.split(r"(?m)^(?=## )", text)
    aliases = _aliases(workspace) if len(blocks) > 1 else {}
    kept: list[str] = []
    listed: set[str] = set()
    for block in blocks:
        first, _, body = block.partition("\n")
        heading = _HEADING.fullmatch(first)
        paper = heading and workspace.index.papers.get(heading["linked"] or heading["named"])
        if heading and paper:
            rest = _after_copy(workspace.library.folder(paper.id), body)
            if rest is not None and _has_tags(paper, heading["tags"] or "", aliases):
                kept.append(rest)
                continue
            listed.add(paper.id)
        # Marks that were copied from description.md would be taken for this file's own.
        kept.append(_COPIED_REGION.sub(r"\1", block))
    return "".join(kept), listed


def _aliases(workspace: Workspace) -> dict[str, str]:
    """The script writes a tag's name in place of its alias."""
    with suppress(BrokenFile):
        tags = load_vocabulary(workspace.library).tags
        return {alias: name for name, tag in tags.items() for alias in tag.aliases}
    return {}


def _has_tags(paper: Paper, written: str, aliases: dict[str, str]) -> bool:
    own = {"", *paper.tags, *(aliases.get(tag) for tag in paper.tags)}
    return all(name.strip("\"'# ") in own for name in written.split(","))


def _after_copy(folder: PaperFolder, body: str) -> str | None:
    """What follows the copy of the description. None where the entry is not just that."""
    description = frontmatter.parse(folder.readable_text(DESCRIPTION)).body
    own = {line.strip() for line in regions.outside_regions(description).splitlines()}
    known = {"", *own, regions.read_region(description, SUMMARY_REGION)}
    lines = _COPIED_REGION.sub("", body).splitlines(keepends=True)
    end = next((at for at, line in enumerate(lines) if line.strip() not in known), len(lines))
    if end < len(lines) and not _NEXT_PART.match(lines[end]):
        return None
    rest = "".join(lines[end:])
    # The script writes a bare heading only for a paper with notes and no description.
    is_bare = not body.removesuffix(rest).strip()
    has_words = any(line and not line.startswith("Tags:") for line in own)
    return None if is_bare and (has_words or not (folder / NOTES).exists()) else rest
