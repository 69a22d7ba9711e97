"""Puts a new reading of the PDF into a folder that is already in the library, around a person's edits."""

import hashlib
from dataclasses import replace

from papersd.library.folder import EXTRACTED, METADATA, PaperFolder
from papersd.library.metadata import format_metadata, parse_metadata, to_record
from papersd.library.records import Document, Structure
from papersd.library.text_files import create_text, decode, update_text


def text_hash(markdown: str) -> str:
    return hashlib.sha256(decode(markdown.encode("utf-8", "replace")).encode()).hexdigest()


def take_reading(folder: PaperFolder, document: Document) -> None:
    """Raises BrokenFile, with nothing written, where structure.json or metadata.json is broken."""
    old, read = folder.structure() or Structure(), document.structure
    has_metadata = (folder / METADATA).exists()
    ours = {old.text_sha256, text_hash("")}
    if read.text_sha256 is None:  # made from the PDF alone, so the same text on disk is no one's edit
        ours.add(text_hash(document.markdown))
    is_ours = text_hash(folder.text(EXTRACTED) or "") in ours
    new = replace(
        read,
        header=replace(read.header, **{key: getattr(old.header, key) for key in old.trusted}),
        confidence=read.confidence | dict.fromkeys(old.trusted, 1.0),
        trusted=old.trusted,
        keyphrases=read.keyphrases or old.keyphrases,
        text_sha256=text_hash(document.markdown) if is_ours else old.text_sha256,
        source_name=old.source_name or read.source_name,
        added=old.added,
        wrote_metadata=old.wrote_metadata or not has_metadata,
    )
    if has_metadata and old.wrote_metadata:
        update_text(folder / METADATA, lambda text: _updated(text, str(folder / METADATA), old, new))
    update_text(folder / EXTRACTED, lambda text: document.markdown if text_hash(text) in ours else text)
    folder.write_structure(new)
    if not has_metadata:
        create_text(folder / METADATA, format_metadata(to_record(folder.read().header)))


def take_record(folder: PaperFolder, came_with: Structure) -> None:
    """Puts the fields that came with a second copy of the PDF in place of those that were only read."""
    old = folder.structure()
    fields = {
        key: getattr(came_with.header, key) for key in came_with.trusted if old and key not in old.trusted
    }
    if not old or not old.wrote_metadata or not fields:
        return
    new = replace(
        old,
        header=replace(old.header, **fields),
        confidence=old.confidence | dict.fromkeys(fields, 1.0),
        trusted=(*old.trusted, *fields),
    )
    update_text(folder / METADATA, lambda text: _updated(text, str(folder / METADATA), old, new))
    folder.write_structure(new)


def _updated(text: str, file: str, old: Structure, new: Structure) -> str:
    """Only a field that still holds what was read before takes what is read now."""
    record, before, after = parse_metadata(text, file), to_record(old.header), to_record(new.header)
    changes = {key: after[key] for key in after if key in record and record[key] == before[key] != after[key]}
    if record.get("full_text_available") is False and new.text_sha256:
        changes["full_text_available"] = True
    return format_metadata(record | changes) if changes else text
