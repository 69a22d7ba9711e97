"""Turns a paper's tables into Markdown tables.

pdfplumber finds the cells of a ruled table; without rules, columns are the white bands that run
through the rows. The words always come from the mended lines, so none is lost and none is hidden text.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path

from papersd.handlers.convert.hyphens import join_texts
from papersd.handlers.convert.layout.captions import box_around
from papersd.handlers.convert.layout.floats import rows_of
from papersd.handlers.convert.page import Box, Line, Role
from papersd.handlers.convert.reading import read_pdf
from papersd.handlers.convert.sources.plumber import open_plumber
from papersd.handlers.convert.writing import line_text, table_text
from papersd.handlers.settings.convert import ConvertSettings
from papersd.library.fulltext import page_mark
from papersd.library.markdown import escape
from papersd.library.records import Document

Grid = list[list[list[str]]]  # rows of cells, each the texts of its lines

_CELL_GAP = 0.65  # ems between two cells that were read as one line
_SPANNING = 0.15  # share of rows that may cross a band, as headings over several columns do
_MAX_COLUMNS = 40


def with_tables(pdf: Path, document: Document, settings: ConvertSettings) -> Document:
    markdown, pending = document.markdown, document.structure.pending_tables
    if not pending:
        return document
    pages, _ = read_pdf(pdf, settings)
    with open_plumber(pdf) as plumber:
        for page in (page for page in pages if page.number in pending):
            cells = [line for line in page.lines if line.role is Role.TABLE]
            ruled = bool(cells) and _has_uprights(page.drawings, box_around(cells))
            boxes, words = plumber.cells_and_words(page, ruled=ruled)
            for _, group in groupby(cells, lambda line: line.block):
                lines = list(group)
                table, plain = as_markdown(lines, boxes, words), f"\n\n{table_text(lines)}\n"
                at = markdown.find(plain, max(markdown.find(page_mark(page.number)), 0))
                if table and at >= 0:
                    markdown = f"{markdown[:at]}\n\n{table}\n{markdown[at + len(plain) :]}"
    return Document(markdown, replace(document.structure, pending_tables=()))


def as_markdown(lines: list[Line], ruled: list[Box], words: list[Box]) -> str | None:
    """None where the lines do not fall into columns, and so stay as they are."""
    rows = rows_of([cell for line in lines for cell in _cells(line, ruled, words)])
    grid = _by_rules(rows, ruled) or _by_bands(rows)
    used = [column for column in range(len(grid[0])) if any(row[column] for row in grid)]
    if len(grid) < 2 or not 1 < len(used) <= _MAX_COLUMNS:
        return None
    texts = [[escape(join_texts(row[column]), also="|") for column in used] for row in grid]
    texts.insert(1, ["---"] * len(used))
    return "\n".join("| " + " | ".join(row) + " |" for row in texts)


def _has_uprights(drawings: tuple[Box, ...], region: Box) -> bool:
    """Only a table with upright rules or boxes has cells for pdfplumber to find, and it is slow."""
    return any(
        box.bottom - box.top > 5 and box.top < region.bottom and box.bottom > region.top
        and box.left < region.right and box.right > region.left
        for box in drawings
    )  # fmt: skip


def _cells(line: Line, ruled: list[Box], words: list[Box]) -> list[Line]:
    """A line cut where a rule or a wide gap parts its words."""
    middle = (line.top + line.bottom) / 2
    texts = line_text(line).split()
    places = sorted(
        w for w in words if w.top < middle < w.bottom and line.left < (w.left + w.right) / 2 < line.right
    )
    if len(places) != len(texts):  # pdfplumber sees other words, so only the spans can tell
        texts = [span.text for span in line.spans] if line_text(line) == line.text else [line_text(line)]
        places = (
            [Box(span.left, 0, span.right, 0) for span in line.spans]
            if len(texts) > 1
            else [Box(line.left, 0, line.right, 0)]
        )
    else:
        texts = [f" {text}" for text in texts]
    walls = [box.left for box in ruled if box.top < middle < box.bottom]
    gaps = [b.left - a.right for a, b in pairwise(places)]
    justified = (
        len(gaps) > 1 and max(gaps) - min(gaps) < 0.3 and any(text.strip().islower() for text in texts)
    )
    cuts = [
        index + 1
        for index, (a, b) in enumerate(pairwise(places))
        if any(a.right - 1 < wall < b.left + 1 for wall in walls)
        or (
            gaps[index] > (2 if texts[index + 1].strip().islower() else 1) * _CELL_GAP * line.size
            and not justified
        )
    ]
    return [
        replace(
            line,
            text="".join(texts[start:end]).strip(),
            left=places[start].left,
            right=places[end - 1].right,
            spans=(),
        )
        for start, end in pairwise([0, *cuts, len(texts)])
    ]


def _by_rules(rows: list[list[Line]], ruled: list[Box]) -> Grid | None:
    """None unless the rules part every two neighbours, and most rows."""
    lefts, tops = sorted({round(box.left) for box in ruled}), sorted({round(box.top) for box in ruled})
    grid: Grid = [[[] for _ in lefts] for _ in tops]
    for row in rows:
        homes = [next((box for box in ruled if _holds(box, cell)), None) for cell in row]
        if len(set(homes)) < len(homes) and any(
            a is b and y.left - x.right > 1.5 * x.size
            for (a, x), (b, y) in pairwise(zip(homes, row, strict=True))
        ):
            return None
        for cell, home in zip(row, homes, strict=True):
            if home is None:
                return None
            grid[tops.index(round(home.top))][lefts.index(round(home.left))].append(line_text(cell))
    stacked_figures = any(
        sum(len(cell) > 1 and all(text.strip()[:1].isdigit() for text in cell) for cell in row) > 1
        and len({len(cell) for cell in row if cell}) == 1 for row in grid
    )  # fmt: skip
    filled = [row for row in grid if any(row)]
    return filled if len(filled) > 2 and not stacked_figures else None


def _holds(box: Box, cell: Line) -> bool:
    return (
        box.left - 2 < cell.left
        and cell.right < box.right + 2
        and box.top < (cell.top + cell.bottom) / 2 <= box.bottom
    )


def _by_bands(rows: list[list[Line]]) -> Grid:
    borders = _borders([row for row in rows if len(row) > 1])
    grid: Grid = []
    for row in rows:
        cells: list[list[str]] = [[] for _ in range(len(borders) + 1)]
        for cell in row:
            first, last = bisect_right(borders, cell.left + 2), bisect_right(borders, cell.right - 2)
            words = line_text(cell).split()
            if len(words) == last - first + 1 and all(word.lstrip("-−<")[:1].isdigit() for word in words):
                for column, word in enumerate(words, first):  # figures set too close to be told apart
                    cells[column].append(word)
            else:
                cells[first].append(" ".join(words))
        if grid and _wraps(grid[-1], cells):
            for above, own in zip(grid[-1], cells, strict=True):
                above += own
        else:
            grid.append(cells)
    return grid


def _borders(rows: list[list[Line]]) -> list[float]:
    """The middle of each white band between columns."""
    edges = sorted(edge for row in rows for cell in row for edge in ((cell.left, 1), (cell.right, -1)))
    allowed = max(int(_SPANNING * len(rows)), len(rows) > 3)
    borders, depth = [], 0
    band: list[tuple[int, float, float]] = []  # the stretches of the present band: depth, minus width, middle
    started = False
    for (x, change), (following, _) in pairwise(edges):
        depth += change
        if depth <= allowed:
            band.append((depth, x - following, (x + following) / 2))
            continue
        empty = [middle for crossing, _, middle in band if not crossing]
        borders += empty or ([min(band)[2]] if band and started else [])
        band, started = [], True
    return borders + [middle for crossing, _, middle in band if not crossing]


def _wraps(above: list[list[str]], row: list[list[str]]) -> bool:
    """Whether a row is only the next line of the cells above it."""
    filled = [(upper, cell[0]) for upper, cell in zip(above, row, strict=True) if cell]
    if not all(upper for upper, _ in filled) or (row[0] and len(filled) == len(row)):
        return False
    goes_on = [
        text[:1].islower() or text[:1] in "([" or upper[-1].endswith((",", "-", " and", " of"))
        for upper, text in filled
    ]
    return all(goes_on) or (not row[0] and 2 * sum(goes_on) >= len(goes_on))
