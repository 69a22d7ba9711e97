"""Headings as journals and careless authors set them."""

import pytest

from tests.handlers.convert.pages import PROSE, Pages, tree

# A letter for each type. A capital letter marks a heading of the top level.
TYPES = {
    "l": (12, "Times-Bold"),
    "m": (11, "Times-Bold"),
    "b": (10, "Times-Bold"),
    "i": (10, "Times-BoldItalic"),
    "s": (9, "Helvetica-Bold"),
}
PAPERS = {
    "one type for both levels": "B Introduction|B Methods|b Design|b Keepers|b Statistics"
    "|B Results|B Discussion",
    "few sections beside the usual": "B Introduction|B Methods|B Results|B Discussion"
    "|B Limitations|B Conclusion",
    "capitals smaller than subheadings": "S INTRODUCTION|S METHODS|b Floats|b Radar|S RESULTS|S DISCUSSION",
    "lower case": "L introduction|L methods|b Floats|b Radar|L results|L discussion",
    "several studies": "L Introduction|L Experiment 1|i Method|i Results|i Discussion"
    "|L Experiment 2|i Method|i Results|i Discussion|L General Discussion",
    "a usual name as a subheading": "B OLD HARBOURS|b Background|b Wires|B NEW HARBOURS"
    "|b Radar|b Floats|B OUTLOOK",
    "slips of type": "L INTRODUCTION|L Materials and Methods|i Floats|i Radar|L RESULTS|M DISCUSSION",
    "slips of size": "L 1. Introduction|M 2. Gauges|b 2.1 Floats|L 3. Drift|M 4. Wires|L 5. Conclusion",
    "a number twice": "B 1. Introduction|B 2. Methods|b 2.1 Floats|B 3. Results"
    "|B 3. Discussion|B 4. Conclusion",
    "a number forgotten": "L 1. Introduction|L 2. Methods|b 2.1 Floats|L Results|L 4. Discussion",
    "letters over numbers": "B A. Introduction|B B. Methods|b 1. Floats|b 2. Wires"
    "|B C. Results|B D. Conclusion",
    "a formula": "L 1. Introduction|L 2. The case p = 2|L 3. Conclusion",
    "numbered cases": "L Introduction|L Case 1|L Case 2|L miRNAs in barnacles|L Discussion",
    "hyphens in numbers": "B 1- Introduction|B 2- Gauges|b 2-1- Floats|b 2-2-Wires|B 3- Conclusion",
    "spaces in numbers": "B 1. Introduction|B 2. Gauges|b 2. 1. Floats|b 2. 2. Wires|B 3.- Conclusion",
    "numbers that look like words": "B 1-Introduction|B 2-Gauges|b 2-1-Floats|B 3-Conclusion",
    "colons after numbers": "B 1: Introduction|B 2: Gauges|b 2.1: Floats|B 3: Conclusion",
    "closing statements": "L Introduction|L Methods|b Ethics approval|L Discussion|S Contributors|S ORCID",
    "appended reviews": "L Introduction|L Discussion|L Open Peer Review|l Referee Report|l Methods",
    "spanish": "L Introducción|L Materiales y métodos|b Muestreo|b Análisis|L Resultados|S Agradecimientos",
}


@pytest.mark.parametrize("habit", PAPERS)
def test_levels_survive(tmp_path, habit):
    headings = [heading.split(" ", 1) for heading in PAPERS[habit].split("|")]
    pages, y = Pages(tmp_path / "a.pdf"), 170
    for letter, title in headings:
        if y > 620:
            pages.turn()
            y = 80
        y = pages.section(title, y, *TYPES[letter.lower()])
    found = tree(pages.convert())
    assert [level for level, _, _ in found] == [1 if letter.isupper() else 2 for letter, _ in headings]
    assert all(printed.endswith(title) for (_, printed), (_, _, title) in zip(headings, found, strict=True))


@pytest.mark.parametrize(("stop", "font"), [("—", "Times-Italic"), (". – ", "Times-Bold")])
def test_letters_run_their_headings_in_with_a_dash(tmp_path, stop, font):
    titles = ["Introduction", "Lattice model", "Conclusion"]
    pages, y = Pages(tmp_path / "a.pdf"), 190
    for title in titles:
        x = pages.line(title + stop, 82, y, font=font)
        pages.line("The gauges were read by the keepers at each of the harbours in turn, and so on.", x, y)
        y = pages.text(f"{PROSE} {PROSE}", 72, y + 12)
    assert tree(pages.convert()) == [(1, None, title) for title in titles]


def test_chemical_name_has_no_number(tmp_path):
    pages, y, titles = (
        Pages(tmp_path / "a.pdf"),
        170,
        ["Introduction", "1-Butanol", "2-Butanol", "3-Pentanol"],
    )
    for title in titles:
        y = pages.section(title, y)
    assert tree(pages.convert()) == [(1, None, title) for title in titles]


@pytest.mark.parametrize("x", [50, 520])
def test_heading_in_the_margin_goes_before_the_text_beside_it(tmp_path, x):
    pages, titles = Pages(tmp_path / "a.pdf"), ["Introduction", "Gauges", "Conclusion"]
    for row, title in enumerate(titles):
        pages.line(title, x, 200 + 60 * row, 11, "Helvetica-Bold")
    for row, title in enumerate(titles):
        pages.text(f"{title} first. {PROSE} {PROSE}", 140, 200 + 60 * row, 88)
    markdown = pages.convert().markdown
    assert all(f"## {title}\n\n{title} first." in markdown for title in titles)


def test_italic_subheadings_need_no_space_above(tmp_path):
    pages = Pages(tmp_path / "a.pdf")
    y = pages.section("Methods", 170)
    for title in ("Floats", "Radar and wires"):
        y = pages.text(f"{PROSE} {PROSE}", 72, pages.lines([title], 72, y, font="Times-Italic"))
    assert tree(pages.convert()) == [(1, None, "Methods"), (2, None, "Floats"), (2, None, "Radar and wires")]


def test_heading_runs_in_on_its_second_line(tmp_path):
    pages, start = (
        Pages(tmp_path / "a.pdf"),
        "Drift of the floats and wires in the old harbours of the northern and western",
    )
    y = pages.section("Methods", 170)
    for end in ("coasts", "islands"):
        pages.line(start, 72, y + 12, font="Helvetica-Bold")
        x = pages.line(f"{end}. ", 72, y + 24, font="Helvetica-Bold")
        pages.line(
            "The gauges were read by the keepers at each of the harbours in turn, and so on.", x, y + 24
        )
        y = pages.text(PROSE, 72, y + 36)
    assert f"### {start} islands\n\nThe gauges were read" in pages.convert().markdown


def test_headings_that_differ_in_their_figures_are_no_running_head(tmp_path):
    pages = Pages(tmp_path / "a.pdf")
    pages.section("1 Introduction", 170, 14)
    for number in (2, 3, 4):
        pages.turn()
        pages.section(f"{number} Harbour {number + 10}", 70, 14)
    assert [number for _, number, _ in tree(pages.convert())] == ["1", "2", "3", "4"]


def test_funding_note_beside_the_abstract_is_no_section(tmp_path):
    pages = Pages(tmp_path / "a.pdf")
    pages.section("Supporting information", 600, 9)
    for title in ("Introduction", "Methods"):
        pages.turn()
        pages.section(title, 200)
    assert [title for _, _, title in tree(pages.convert())] == ["Introduction", "Methods"]


def test_widely_set_capitals_stay_one_word(tmp_path):
    pages = Pages(tmp_path / "a.pdf")
    y = pages.section("INTRODUCTION", 170)
    pages.canvas.setFont("Times-Bold", 12)
    kerned = "[(HA)-130(R)-130(BOUR WA)-130(LLS)] TJ"
    pages.canvas.addLiteral(f"BT 1 0 0 1 72 {pages.height - y - 16} Tm {kerned} ET")
    pages.text(f"{PROSE} {PROSE}", 72, y + 32)
    assert tree(pages.convert())[1] == (1, None, "HARBOUR WALLS")


@pytest.mark.parametrize(
    ("lines", "titles"),
    [
        (["Methods", "Floats"], ["Methods", "Floats"]),
        (["2. Gauges", "2.1. Floats"], ["Gauges", "Floats"]),
        (["THE DRIFT OF FLOATS IN OLD", "HARBOURS"], ["THE DRIFT OF FLOATS IN OLD HARBOURS"]),
    ],
)
@pytest.mark.parametrize("size", [10, 12])
def test_stacked_lines_of_one_type_are_one_heading_or_two(tmp_path, lines, titles, size):
    pages = Pages(tmp_path / "a.pdf")
    y = pages.section("1. Introduction" if lines[0][0].isdigit() else "Introduction", 170, size)
    pages.text(f"{PROSE} {PROSE}", 72, pages.lines(lines, 72, y + 16, size, "Times-Bold") + 2)
    assert [title for _, _, title in tree(pages.convert())] == ["Introduction", *titles]


def test_heading_at_the_top_of_the_second_column_is_no_front_matter(tmp_path):
    pages = Pages(tmp_path / "a.pdf", titled=False)
    pages.line("Correcting Drift in Tide Gauges", 180, 70, 18, "Times-Bold")
    pages.line("Ada Okafor and Ben Lindqvist", 230, 92, 11)
    pages.line("Abstract", 72, 140, 12, "Times-Bold")
    y = pages.text("We correct the drift of a gauge from its neighbours alone. " * 5, 72, 160, 55, 9)
    pages.line("1 Introduction", 72, y + 20, 12, "Times-Bold")
    pages.text(f"{PROSE} " * 8, 72, y + 40, 52)
    pages.line("2 Gauges", 320, 140, 12, "Times-Bold")
    pages.text(f"{PROSE} " * 9, 320, 162, 52)
    assert tree(pages.convert()) == [(1, "1", "Introduction"), (1, "2", "Gauges")]


def test_title_again_after_a_cover_sheet_is_no_section(tmp_path):
    pages = Pages(tmp_path / "a.pdf")
    pages.turn()
    y = pages.section("Correcting Drift in Tide Gauges", 200, 14)
    pages.section("Methods", pages.section("Introduction", y))
    assert [title for _, _, title in tree(pages.convert())] == ["Introduction", "Methods"]
