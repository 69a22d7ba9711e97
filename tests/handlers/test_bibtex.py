import pytest

from papersd.handlers.importing.bibtex import read_bibtex
from papersd.library.errors import Refusal


def read(tmp_path, title):
    entry = f"@article{{one,\n  {title}\n  author = {{Okafor, Ada}},\n  year = 2021\n}}\n"
    (tmp_path / "a.bib").write_text(f"{entry}\n@misc{{two, title = {{Next}}}}\n")
    (_, first), (_, second) = read_bibtex(tmp_path / "a.bib")
    assert second.known.title == "Next"
    return first


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("title = {Tides}", "`title` on line 2"),
        ('title = "Tides"', "`title` on line 2"),
        ("title = Tides", "`title` on line 2"),
        ("title = {Tides} and waves},", "`title` on line 2"),
        ("title = {Tides}},", "too many ends it before `author`"),
        ("title = {Tides {of May},\n  journal = {Coasts}},", "not closed before `journal`"),
        ('title = "Tides,\n  journal = "Coasts,', "`title` on line 2"),
        ("title = {Tides}, and waves", "stray text before `author` on line 3"),
        ("title = {Tides {of May},", "missing brace"),
    ],
)
def test_slip_never_swallows_a_field(tmp_path, line, cause):
    refusal = read(tmp_path, line)
    assert isinstance(refusal, Refusal)
    assert cause in str(refusal)


@pytest.mark.parametrize(
    "line",
    [
        "TITLE = {Tides of {May}}, % checked",
        "% note = {old},\n  title = {Tides of May} % checked\n  ,",
        'title = "Tides " # {of {M}ay},',
        "title = Tides of May,",
        r'title = {Tides of May}, abstract = {For "all, n = {1, 2}, volume = 20, in 5% of \{cases},',
    ],
)
def test_unusual_but_whole_entry_is_read(tmp_path, line):
    known = read(tmp_path, line).known
    assert (known.title, known.authors[0].family, known.year) == ("Tides of May", "Okafor", 2021)
