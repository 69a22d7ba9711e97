"""Theses and slides."""

from tests.handlers.convert.pages import PROSE, Pages, texts, tree


def test_thesis_keeps_its_opening_pages_and_takes_no_heading_from_its_contents(tmp_path):
    pages = Pages(tmp_path / "a.pdf", titled=False)
    pages.line("Correcting Drift in Tide Gauges", 150, 200, 22, "Times-Bold")
    pages.line("Ada Okafor", 270, 260, 14)
    for title in ("Declaration", "Acknowledgements", "Abstract"):
        pages.turn()
        pages.line(title, 72, 180, 18, "Times-Bold")
        pages.text(f"{PROSE} " * 6, 72, 210)
    pages.turn()
    chapters, entries = ["1 Introduction", "2 Gauges", "3 Conclusion"], []
    for number, chapter in enumerate(chapters, 1):
        pages.line(f"{chapter} {number + 5}", 72, 150 + 60 * number, font="Times-Bold")
        entries += [f"{number}.{part} Floats{' .' * 70} {number + 5}" for part in (1, 2)]
        pages.lines(entries[-2:], 72, 165 + 60 * number)
    for chapter in chapters:
        pages.turn()
        pages.section(chapter, 180, 18)
    document = pages.convert()
    titles = ["Declaration", "Acknowledgements", "Introduction", "Gauges", "Conclusion"]
    assert [title for _, _, title in tree(document)] == titles
    assert set(entries) <= set(texts(document))


def test_points_of_a_slide_stay_apart(tmp_path):
    pages = Pages(tmp_path / "a.pdf", titled=False, size=(960, 540))
    points = [f"– Gauges drift as their housings settle in {soil}" for soil in ("clay", "sand", "silt")]
    pages.line("Why Gauges Drift", 50, 60, 36, "Helvetica-Bold")
    pages.lines(points, 70, 200, 24, "Helvetica")
    assert texts(pages.convert())[-3:] == points
