"""Lines that look like headings: short, set apart, and in another type than the text."""

import re
from collections import defaultdict
from collections.abc import Iterator

from papersd.handlers.convert.hyphens import join_lines
from papersd.handlers.convert.layout.body import Body
from papersd.handlers.convert.layout.paragraphs import ends_sentence
from papersd.handlers.convert.page import Bookmark, Line
from papersd.handlers.convert.sections.heading import Heading, Style
from papersd.handlers.convert.sections.names import (
    MAIN,
    begins_in_lower_case,
    in_capitals,
    reads_as_heading,
    split_number,
    without_ornaments,
)
from papersd.handlers.convert.sections.run_in import run_in_heading

_MAX_LINES = 4
_SMALLEST = 0.72  # of the body's size; the closing sections are often set as small as the references
_UNIFORM = 0.6  # share of a heading's letters that stand out from the text; the rest may be a formula
_LOOK_AHEAD = 14  # lines within which some text follows a heading
_NOT_WORD = re.compile(r"[\W_]+")
_LONE_NUMBER = re.compile(
    r"(?i:chapter|appendix|kapitel|глава) \w{1,4}|\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,4}\."
)
_SUBNUMBER = re.compile(r"\d{1,2}(?:[.-]\d{1,2})+[.-]{0,2} ?[A-Z]")
_RELATION = re.compile("[=<>≤≥]")  # marks a formula, but "3. The case p = 2" in bold is a heading
_MATH_FONT = re.compile(r"(?i)cmmi|cmsy|mathmi|mathital|[tp]xmi|mtmi|symbol")


def find_candidates(lines: list[Line], body: Body, outline: tuple[Bookmark, ...]) -> Iterator[Heading]:
    bookmarks: dict[str, list[Bookmark]] = defaultdict(list)
    for bookmark in outline:
        bookmarks[_key(split_number(bookmark.title)[1])].append(bookmark)
    for heading in _set_apart(lines, body):
        page = heading.lines[0].page
        listed = (
            mark for mark in bookmarks.get(_key(heading.title), ()) if mark.page in (None, page, page - 1)
        )
        heading.outline_level = min((mark.level for mark in listed), default=None)
        if (
            not heading.plain
            or heading.number
            or heading.outline_level
            or heading.is_main
            or heading.is_closing
        ):
            yield heading


def _key(title: str) -> str:
    return _NOT_WORD.sub("", title).casefold()


def _set_apart(lines: list[Line], body: Body) -> Iterator[Heading]:
    end = 0
    for index, line in enumerate(lines):
        if (
            index < end
            or (line.text[0].islower() and _is_more_text(line, body))
            or line.size < _SMALLEST * body.size
        ):
            continue
        above = lines[index - 1] if index else None
        if len(line.spans) > 1 and (heading := run_in_heading([line], body)):
            if above is None or ends_sentence(above.text) or _starts_afresh(above, line, body):
                yield heading
            continue
        plain = not _stands_out(line, body)
        if plain and body.is_prose(line) and not line.text[0].isdigit():
            continue
        end = index + 1
        while (
            end < len(lines)
            and _goes_on(lines[index:end], lines[end], plain, body)
            and end - index <= _MAX_LINES
        ):
            end += 1
        afresh = (
            above is None or _starts_afresh(above, line, body) or (not plain and _differs(above, line, body))
        )
        if not afresh or end - index > _MAX_LINES:
            continue
        own, following = lines[index:end], lines[end : end + _LOOK_AHEAD]
        if (
            following
            and _runs_into(own[-1], following[0], body)
            and (heading := run_in_heading([*own, following[0]], body))
        ):
            end += 1
            yield heading
        elif heading := _heading(own, following, plain, body):
            yield heading


def _runs_into(last: Line, line: Line, body: Body) -> bool:
    """Whether a heading fills its line and ends in the next, where the text goes on."""
    if len(line.spans) < 2 or line.spans[0].font != last.font or last.font == body.font:
        return False
    return line.text[0].islower() and last.width > 0.7 * body.width and not _starts_afresh(last, line, body)


def _is_more_text(line: Line, body: Body) -> bool:
    if line.font == body.font and body.has_size(line):
        return True
    return begins_in_lower_case(line.text) if line.text[0].isascii() else line.text[:2].islower()


def _heading(own: list[Line], following: list[Line], plain: bool, body: Body) -> Heading | None:
    number, title = split_number(join_lines(own))
    title = without_ornaments(title)
    main = own[-1] if _LONE_NUMBER.fullmatch(own[0].text) else own[0]
    if (
        not reads_as_heading(_RELATION.sub("is", title) if number and main.bold else title, number)
        or _runs_on(own[-1], following)
        or (_MATH_FONT.search(main.font) and not number)
    ):
        return None
    text = [
        line
        for line in following
        if body.is_prose(line) or (len(line.text) > 45 and line.size > 0.75 * body.size)
    ]
    column = [
        line for line in text if line.left < main.right and line.right > main.left and line.page == main.page
    ][:3]
    left, right = (
        min((line.left for line in column), default=main.left),
        max((line.right for line in column), default=0),
    )
    inset = own[0].left - left
    centred = inset > 2 * main.size and abs(inset - (right - own[0].right)) < 1.5 * main.size
    style = Style(True, main.size, main.bold, in_capitals(title), centred, not main.italic, main.font)
    return Heading(
        own,
        number,
        title.removesuffix(".") if title.count(".") == 1 else title,
        style,
        plain,
        leads_text=bool(text),
        aligned=(centred or inset < 4 * main.size) and bool(text) and following.index(text[0]) < 4,
        wide=not centred and (not column or own[0].width > right - left - 5 * main.size),
    )


def _stands_out(line: Line, body: Body) -> bool:
    if line.size > 1.045 * body.size:
        return True
    if line.font == body.font and line.bold == body.bold:
        return line.text.isupper() and len(line.text) > 5
    marked = [span for span in line.spans if span.font != body.font or span.bold != body.bold]
    if sum([len(span.text) for span in marked]) < _UNIFORM * len(line.text):
        return False
    first, last = line.spans[0], line.spans[-1]
    if len(last.text) > 3 and not last.bold and (first.bold or last.font == body.font):
        return False  # the text goes on in the same line
    # A font's name may say nothing of its weight, but one that no passage is set in is for display.
    display = line.font not in body.text_fonts and line.size > 0.85 * body.size
    return line.bold or line.italic or display or line.size > 0.955 * body.size or line.text.isupper()


def _goes_on(own: list[Line], line: Line, plain: bool, body: Body) -> bool:
    """Whether a line is the next of the same heading."""
    above = own[-1]
    step = line.bottom - above.bottom
    if line.page != above.page:
        return False
    if len(own) == 1 and _LONE_NUMBER.fullmatch(above.text) and _stands_out(line, body):
        beside = abs(step) < line.size and 0 < line.left - above.right < 6 * line.size
        under = 0 < step < 4 * line.size and line.size > max(1.3 * body.size, 0.6 * above.size)
        return beside or (under and not split_number(line.text)[0])
    lower_case = line.text[0].islower()
    same_type = line.font == above.font or (
        line.italic != above.italic and (lower_case or (line.bold and above.width > 0.8 * body.width))
    )
    if not same_type or line.bold != above.bold or not 0 < step < max(1.5 * line.size, 1.05 * body.leading):
        return False
    capitals = in_capitals(above.text)
    if abs(line.size - above.size) > (0.25 * above.size if capitals else 0.3) or line.left > above.right:
        return False
    if (capitals and not (line.text.isupper() or lower_case)) or (
        line.text[0].isdigit() and split_number(line.text)[0]
    ):
        return False
    if plain:  # only a hanging indent tells its second line from the text
        return (
            own[0].text[0].isdigit() and line.left > own[0].left + line.size and line.width < 0.8 * body.width
        )
    wrapped = above.width + 0.55 * line.size * len(line.text.partition(" ")[0]) > 0.62 * body.width
    if len(own) == 1 and not (wrapped or lower_case) and _is_usual_name(above):
        return False
    goes_on = wrapped or lower_case or line.size > 1.15 * body.size or line.left > above.left + 2
    goes_on |= capitals and above.width > 0.35 * body.width
    return goes_on and (_stands_out(line, body) or line.text.isupper())


def _is_usual_name(line: Line) -> bool:
    return len(line.text) < 40 and bool(MAIN.match(split_number(line.text)[1]))


def _starts_afresh(above: Line, line: Line, body: Body) -> bool:
    """Whether white space, or the top of a column, is over the line."""
    step = line.bottom - above.bottom
    if above.page == line.page and abs(step) < 0.5 * line.size:
        return line.left - above.right > 1.5 * line.size and line.bold
    leading = min(body.leading, max(1.25, body.leading / body.size) * above.size)
    return above.page != line.page or step < 0 or step > 1.18 * leading


def _differs(above: Line, line: Line, body: Body) -> bool:
    """Whether a line straight under another cannot be more of the same."""
    if line.bottom - above.bottom < 0.5 * line.size:
        return False
    after_heading = _stands_out(above, body) and (
        above.font != line.font
        or above.text.isupper()
        or _is_usual_name(above)
        or bool(_SUBNUMBER.match(line.text))
    )
    # Italics may be stress or a name, so they need a line to themselves.
    slanted = all(span.italic for span in line.spans) and not (
        body.is_prose(line) or ends_sentence(line.text)
    )
    marked = line.bold or line.text[0].isdigit() or line.text.isupper() or (slanted and not above.italic)
    return after_heading or abs(above.size - line.size) > 0.4 or (marked and ends_sentence(above.text))


def _runs_on(last: Line, following: list[Line]) -> bool:
    """Whether the next line goes on with its sentence, or is a cell beside it."""
    if not following or following[0].page != last.page:
        return False
    line = following[0]
    step = line.bottom - last.bottom
    if abs(step) < 0.5 * last.size:
        return len(line.text) < 25
    return 0 < step < 1.4 * line.size and line.text[:4].islower() and line.text[0].isalpha() and not last.bold
