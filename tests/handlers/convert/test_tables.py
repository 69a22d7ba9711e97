from dataclasses import replace

import pytest
from pypdf import PdfWriter

from papersd.handlers.convert import add_tables, convert
from tests.handlers.convert.pages import PROSE, SETTINGS, Pages

ROWS = [
    ("Harbour", "Drift", "Keeper"),
    ("North quay", "1.2", "a|b"),
    ("South quay", "", "Lind"),
    ("Old pier", "0.4", "Oka"),
]
TABLE = (
    "| Harbour | Drift | Keeper |\n| --- | --- | --- |\n"
    "| North quay | 1.2 | a\\|b |\n| South quay |  | Lind |\n| Old pier | 0.4 | Oka |"
)


def with_table(tmp_path, rows=ROWS, grid=False, caption_at=300):
    pages = Pages(tmp_path / "a.pdf")
    pages.section("1 Introduction", 180)
    pages.line("Table 1: Drift by harbour.", 72, caption_at, 9)
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            pages.line(text, 76 + 110 * column, 322 + 18 * number, 9)
    for number in range(5) if grid else (0, 1, 4):
        pages.rule(72, 309 + 18 * number, 402)
    for column in range(4) if grid else ():
        pages.rule(72 + 110 * column, 309, 72 + 110 * column, 381)
    pages.text(PROSE, 72, 430)
    return pages.save()


@pytest.mark.parametrize("grid", [False, True])
@pytest.mark.parametrize("caption_at", [300, 398])
def test_table_becomes_a_markdown_table_in_its_place(tmp_path, grid, caption_at):
    pdf = with_table(tmp_path, grid=grid, caption_at=caption_at)
    first = convert(pdf, SETTINGS)
    assert first.structure.pending_tables == (1,)
    done = add_tables(pdf, first, SETTINGS)
    plain = "Harbour Drift Keeper\n\nNorth quay 1.2 a|b\n\nSouth quay Lind\n\nOld pier 0.4 Oka"
    assert done.markdown == first.markdown.replace(plain, TABLE) != first.markdown
    assert done.structure == replace(first.structure, pending_tables=())


@pytest.mark.parametrize("angle", [90, 180])
def test_rules_part_the_rows_of_a_turned_page_too(tmp_path, angle):
    pdf = with_table(tmp_path, [*ROWS[:3], ("new pier", "", "")], grid=True)
    upright, turned = add_tables(pdf, convert(pdf, SETTINGS), SETTINGS), PdfWriter(clone_from=pdf)
    turned.pages[0].rotate(angle)
    turned.write(pdf)
    assert "| new pier |  |  |" in upright.markdown
    assert add_tables(pdf, convert(pdf, SETTINGS), SETTINGS) == upright


def test_table_without_columns_keeps_its_text(tmp_path):
    pdf = with_table(tmp_path, [(" ".join(row),) for row in ROWS])
    first = convert(pdf, SETTINGS)
    done = add_tables(pdf, first, SETTINGS)
    assert "Old pier 0.4 Oka" in done.markdown
    assert (done.markdown, done.structure.pending_tables) == (first.markdown, ())


def test_nothing_is_pending_where_tables_are_off(tmp_path):
    assert convert(with_table(tmp_path), replace(SETTINGS, tables=False)).structure.pending_tables == ()
