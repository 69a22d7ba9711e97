"""Puts a paper's parts in order: title, front matter, abstract, text, references."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile, groupby

from papersd.handlers.convert.header import HeaderReading
from papersd.handlers.convert.hyphens import join_lines
from papersd.handlers.convert.layout.body import Body, find_body
from papersd.handlers.convert.layout.captions import parse_caption
from papersd.handlers.convert.layout.paragraphs import paragraphs_of
from papersd.handlers.convert.layout.sidebars import sidebars
from papersd.handlers.convert.page import Bookmark, Line, Page, Role
from papersd.handlers.convert.references import ReferenceList
from papersd.handlers.convert.sections import Heading, find_headings
from papersd.handlers.convert.sections.margin import with_margin_headings_placed
from papersd.handlers.convert.sections.names import MAIN, split_number
from papersd.handlers.convert.writing import Block, entry_block, heading_block, paragraph_blocks, title_block
from papersd.library import fulltext
from papersd.library.names import fold
from papersd.library.records import Caption, Section

_ABSTRACT_LABEL = re.compile(r"(?:abstract|summary)\W*", re.IGNORECASE)
_OPENING = re.compile("introduction|background", re.IGNORECASE)
_TITLE_PART = 25  # characters; a shorter heading may begin as the title does by chance
_OPENING_LINES = 15  # fewer may be notes or highlights that belong with the abstract


@dataclass(slots=True)
class Contents:
    blocks: list[Block] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    paragraphs: list[list[Line]] = field(default_factory=list)  # those that may cite

    def add_section(self, section: Section) -> None:
        # Read back, so that structure.json says what a reader of extracted.md finds.
        block = heading_block(section)
        self.sections += fulltext.sections(f"{fulltext.page_mark(section.page)}\n{block.markdown}")
        self.blocks.append(block)


def lay_out(
    pages: list[Page], outline: tuple[Bookmark, ...], front: HeaderReading, cited: ReferenceList
) -> Contents:
    opening = {*front.title_lines, *front.abstract_lines}
    entries = {entry[0]: entry for entry in cited.entries if entry and opening.isdisjoint(entry)}
    listed = {line for entry in entries.values() for line in entry}
    last_front_page = max((line.page for line in opening), default=1)
    matter = {line for line in front.front_lines if line.page <= last_front_page} - opening - listed
    if front.abstract_lines:  # its label, where the header did not go by it
        on_page = pages[front.abstract_lines[0].page - 1].lines
        matter.update(line for line in on_page if line.text.lower() == "abstract" and line not in opening)
    lines = [
        line
        for page in pages
        for line in page.lines
        if line.role is not Role.FURNITURE and line not in opening
    ]
    flow = [line for line in lines if line not in matter]
    never_headings = listed.union(front.front_lines)

    def running_text(lines: list[Line]) -> list[Line]:
        return [line for line in lines if line.role is Role.BODY and line not in never_headings]

    body = find_body(running_text(flow))
    _mark_sidebars(pages, running_text(flow), body)
    flow = with_margin_headings_placed(flow, body)
    text = running_text(flow)

    contents = Contents()
    _add_front(contents, front, [line for line in lines if line in matter], body)
    headings = _after_front_matter(find_headings(text, body, outline), front, last_front_page)
    sections = _mark_headings(headings, cited.heading if cited.heading not in opening else None)
    untitled = _untitled_opening(text, headings, body, front.abstract_lines)
    rests = {heading.lines[-1]: (heading.rest,) for heading in headings if heading.rest}
    flow = [part for line in flow for part in (line, *rests.get(line, ()))]
    for line in entries:
        line.role = Role.REFERENCE
    for paragraph in paragraphs_of([line for line in flow if line not in listed or line in entries], body):
        first = paragraph[0]
        if untitled and untitled in paragraph:
            contents.add_section(Section("Main text", 1, first.page))
            untitled = None
        if first.role is Role.HEADING:
            for line in paragraph:
                if line in sections:
                    contents.add_section(sections[line])
        elif first.role is Role.REFERENCE:
            contents.blocks += [entry_block(list(entries[line])) for line in paragraph]
        else:
            floats = first.role is not Role.BODY or not body.has_size(first) or len(paragraph) == 1
            contents.blocks += paragraph_blocks(paragraph, floats=floats)
            if first.role is Role.CAPTION and (caption := parse_caption(paragraph)):
                contents.captions.append(caption)
            if first.role is not Role.FIGURE:
                contents.paragraphs.append(paragraph)
    return contents


def _add_front(contents: Contents, front: HeaderReading, matter: list[Line], body: Body) -> None:
    if front.title_lines:
        contents.blocks.append(title_block(join_lines(front.title_lines), front.title_lines[0].page))
    if front.abstract_lines:
        matter = [line for line in matter if not _ABSTRACT_LABEL.fullmatch(line.text)]
    start = front.abstract_lines[0].page if front.abstract_lines else 0
    for paragraph in paragraphs_of([line for line in matter if line.page <= start or not start], body):
        contents.blocks += paragraph_blocks(paragraph, floats=True)
    if front.abstract_lines:
        abstract = list(front.abstract_lines)
        for line in abstract:
            line.role = Role.BODY
        contents.add_section(Section("Abstract", 1, start))
        later = [line for line in matter if line.page > start]
        for paragraph in paragraphs_of(abstract, find_body(abstract)) + paragraphs_of(later, body):
            contents.blocks += paragraph_blocks(paragraph, floats=False)


def _after_front_matter(headings: list[Heading], front: HeaderReading, last_page: int) -> list[Heading]:
    """Without the title again after a cover sheet, and notes on funding beside the abstract."""
    title = fold(front.header.title or "")
    front_pages = {1, *(line.page for line in (*front.title_lines, *front.abstract_lines))}

    def is_front(heading: Heading) -> bool:
        page, words = heading.lines[0].page, fold(heading.title)
        if page <= last_page + 1 and len(words) > _TITLE_PART and title.startswith(words):
            return not heading.number
        return page in front_pages and last_page < headings[-1].lines[0].page - 1 and heading.is_closing

    return list(dropwhile(is_front, headings))


def _mark_sidebars(pages: list[Page], text: list[Line], body: Body) -> None:
    """A main section that is set in a box stays a section."""
    for number, lines in groupby(text, lambda line: line.page):
        for boxed in sidebars(pages[number - 1], list(lines), body):
            if not any(MAIN.match(split_number(line.text)[1]) for line in boxed):
                for line in boxed:
                    line.role = Role.SIDEBAR


def _untitled_opening(
    text: list[Line], headings: list[Heading], body: Body, abstract: tuple[Line, ...]
) -> Line | None:
    """The first line of text that follows the abstract with no heading, and would be taken for more of it."""
    if not abstract or (headings and _OPENING.match(headings[0].title)):
        return None
    end = text.index(headings[0].lines[0]) if headings else len(text)
    prose = [line for line in text[:end] if body.is_prose(line) and line.font == body.font]
    prose = [line for line in prose if line.page >= abstract[0].page]
    return prose[0] if len(prose) >= _OPENING_LINES else None


def _mark_headings(headings: list[Heading], references: Line | None) -> dict[Line, Section]:
    """The section that starts at each heading's first line."""
    sections = {}
    for heading in headings:
        sections[heading.lines[0]] = Section(
            heading.title, heading.level, heading.lines[0].page, heading.number
        )
        for line in heading.lines:
            line.role = Role.HEADING
    if references is not None and references.role is Role.BODY:
        number, title = split_number(references.text)
        sections[references] = Section(title.strip(": "), 1, references.page, number)
        references.role = Role.HEADING
    return sections
