"""The owner's decisions: approve, reject, merge, and filing papers under a tag. Call inside `writing()`."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from papersd.handlers.tags import vocabulary_file
from papersd.handlers.tags.names import Names, branches, is_within, name_key
from papersd.handlers.workspace import Workspace
from papersd.library import frontmatter, yaml_edits
from papersd.library.description import TAGS_LINE, parse_description
from papersd.library.errors import BrokenFile, PapersdError
from papersd.library.folder import DESCRIPTION
from papersd.library.markdown import one_line
from papersd.library.text_files import update_text
from papersd.library.vocabulary import load_vocabulary

LONGEST_NAME = 100  # letters; it becomes a folder's name


def library_names(workspace: Workspace) -> Names:
    """Raises BrokenFile."""
    return Names(load_vocabulary(workspace.library), workspace.index.tags.counts("own"))


def checked(name: str) -> str:
    name = one_line(name).lstrip("#")
    parts = re.split(r"[/\\]", name)
    if len(name) > LONGEST_NAME or "," in name or any(not part.strip(". ") for part in parts):
        raise PapersdError(
            f"{name!r} cannot be a tag. Give a name such as voice-quality or psychology/smell: "
            f"at most {LONGEST_NAME} letters, no comma, and no part that is empty or only dots."
        )
    return name


def approve(workspace: Workspace, name: str) -> str:
    """Returns the tag as the vocabulary spells it."""
    names, name = library_names(workspace), checked(name)
    tag = names.tag(name) or name
    if parent := next(filter(names.is_rejected, branches(tag)[:-1]), None):
        raise PapersdError(
            f"{tag!r} lies under {parent!r}, which is rejected. Approve {parent!r} first, "
            "or choose another parent."
        )
    vocabulary_file.add_tag(workspace.library, tag)
    return tag


def reject(workspace: Workspace, name: str) -> int:
    """Its children go with it. Returns how many papers keep one of them as the owner's own."""
    names, name = library_names(workspace), checked(name)
    rejected = names.tag(name) or name
    vocabulary_file.add_rejection(workspace.library, rejected)
    own = ((paper, tag) for paper, tag, kind in workspace.index.tags.given() if kind == "own")
    return len({paper for paper, tag in own if is_within(names.tag(tag) or tag, rejected)})


def merge(workspace: Workspace, old: str, new: str) -> tuple[list[str], list[BrokenFile]]:
    """Makes `old` an alias of `new`, and moves its children too. Returns the changed and the broken files."""
    records, new, vocabulary = workspace.index.tags, checked(new), load_vocabulary(workspace.library)
    own = records.counts("own")
    known = {*vocabulary.tags, *own, *records.counts("auto"), *records.counts("proposed")}
    depth = old.count("/") + 1
    moves = {
        tag: "/".join((new, *tag.split("/")[depth:]))
        for tag in sorted(known)
        if old
        and is_within(tag, old)
        and (name_key(old) == name_key(new) or not is_within(tag, new) or is_within(old, new))
    }
    if not moves:
        raise PapersdError(f"There is no tag or proposal {one_line(old)!r}. {_hint(old, known)}")
    moves = {tag: target for tag, target in moves.items() if tag != target}
    if not moves:
        raise PapersdError(f"{new!r} cannot be merged into itself. Name the old tag, then the new one.")
    for tag, target in moves.items():
        vocabulary_file.add_alias(workspace.library, tag, target)

    def with_moves(text: str, file: str) -> str:
        for tag in parse_description(text).tags:
            text = _with_own_tag(text, moves[tag], tag, file) if tag in moves else text
        return text

    papers = {paper for paper, tag, kind in records.given() if kind == "own" and tag in moves}
    return _edit_descriptions(workspace, sorted(papers), with_moves)


def file_under(workspace: Workspace, tag: str, papers: Iterable[str]) -> tuple[list[str], list[BrokenFile]]:
    """Gives the papers the tag as the owner's own. Returns the changed and the broken files."""
    vocabulary_file.add_tag(workspace.library, checked(tag))
    return _edit_descriptions(workspace, papers, lambda text, file: _with_own_tag(text, tag, None, file))


def _edit_descriptions(
    workspace: Workspace, papers: Iterable[str], edit: Callable[..., str]
) -> tuple[list[str], list[BrokenFile]]:
    changed, broken = [], []
    for paper_id in papers:
        file = f"{paper_id}/{DESCRIPTION}"
        try:
            if update_text(workspace.library.root / file, partial(edit, file=file)):
                changed.append(file)
        except BrokenFile as error:
            broken.append(error)
    return changed, broken


def _with_own_tag(text: str, new: str, old: str | None, file: str) -> str:
    """In the place and the style in which the owner keeps their tags."""
    before = parse_description(text, file)
    if before.fault:
        raise BrokenFile(before.fault)
    if old and (line := TAGS_LINE.search(text, len(text) - len(frontmatter.parse(text).body))):
        name = rf"((?:^|[,;])[\[`\"' #]*){re.escape(old)}(?=[\]`\"' ]*(?:[,;]|$))"
        text = (
            text[: line.start(1)] + re.sub(name, lambda found: found[1] + new, line[1]) + text[line.end(1) :]
        )
    listed = frontmatter.parse(text).items("tags")
    written = next((tag for tag in listed if one_line(tag).lstrip("#") == old), None)
    lacks_new = new not in parse_description(text).tags
    wanted = [tag for tag in listed if tag != written]
    if lacks_new:
        wanted.insert(listed.index(written) if written else len(wanted), new)
    if block := frontmatter.BLOCK.match(text):
        fields = block[1]
        if lacks_new and written:
            fields = yaml_edits.rename(fields, ["tags"], written, new)
        elif lacks_new:
            fields = yaml_edits.add(fields, ["tags"], new)
        elif written:
            fields = yaml_edits.remove(fields, ["tags"], written)
        edited = text[: block.start(1)] + fields + text[block.end(1) :]
        after = frontmatter.parse(edited)
        if not after.fault and list(after.items("tags")) == wanted:
            return edited
    return frontmatter.with_list(text, "tags", wanted, file) if lacks_new or written else text


def _hint(name: str, known: set[str]) -> str:
    from rapidfuzz import process

    nearest = process.extractOne(name, sorted(known), score_cutoff=75)
    return f"Did you mean {nearest[0]}?" if nearest else "See `papersd tags list`."
