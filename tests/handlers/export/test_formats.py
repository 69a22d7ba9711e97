import json
import shutil
import subprocess

import pybtex.database
import pytest
import rispy
from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle, formatter
from citeproc.source.json import CiteProcJSON
from pylatexenc.latex2text import LatexNodes2Text

from papersd.handlers.export import choose_papers, export_papers
from papersd.handlers.export.latex import latex
from papersd.handlers.export.publication import publications
from papersd.library.records import Author, Header, Section, Structure
from tests.handlers.links.works import MOSS, TIDES, cite, shelve

AWKWARD = Header(
    title="50% of R&D on DNA_x costs $3 #1: {open ~ a^b \\relax <α> Über “Tides” ≤ 5 °C",
    authors=(Author("Émile", "van der Øre"), Author("Łucja", "Ż."), Author("", "Salt and Silt, Inc. Group")),
    year=2020,
    doi="10.5555/a_b#c",
    abstract="Closes } early.\nER  - \n@misc{x,",
    venue="Proceedings of Wind & Water",
    url="https://example.org/a%20b_{c",
)


@pytest.fixture
def export(shelf):
    shelve(shelf, "Øre 2020, {odd}", AWKWARD)
    shelf.write_paper(
        "Tides",
        tags=["sea/tides"],
        title=TIDES.title,
        authors=["Ada Okafor"],
        year="2019",
        venue="Harbour Letters",
        volume="3",
        arxiv_id="1901.00001",
    )
    shelf.write_paper("bare")

    def export(format_name, names=(), tags=()):
        workspace = shelf.open()
        return "".join(export_papers(workspace, choose_papers(workspace, names, tags), format_name))

    return export


def test_jsonl_has_the_fixed_shape(shelf):
    shelve(shelf, "Tides", TIDES)
    structure = Structure(sections=(Section("Roofs", 1, 1),), references=(cite(TIDES),), sha256="ab")
    shelf.write_paper(
        "Moss", tags=["roofs"], structure=structure, title=MOSS.title, authors=["Chidi Marsh"], year="2021"
    )
    assert shelf.export()["Moss"] == {
        "id": "Moss",
        "sha256": "ab",
        "title": MOSS.title,
        "authors": [{"given": "Chidi", "family": "Marsh"}],
        "year": 2021,
        "doi": None,
        "arxiv_id": None,
        "abstract": None,
        "tags": ["roofs"],
        "sections": [{"title": "Roofs", "level": 1}],
        "references": [
            {
                "title": TIDES.title,
                "year": 2019,
                "first_author": "Okafor",
                "doi": None,
                "raw": cite(TIDES).raw,
            }
        ],
        "cites": ["Tides"],
        "cited_by": [],
    }


def test_papers_are_chosen_by_id_or_tag(export, shelf):
    assert [json.loads(line)["id"] for line in export("jsonl", ["ba"], ["sea"]).splitlines()] == [
        "Tides",
        "bare",
    ]
    assert "No paper has the tag" in shelf.papersd("export", "--tag", "nothing", status=2).stderr


def test_bibtex_is_read_back(export):
    tides, bare, awkward = pybtex.database.parse_string(export("bibtex"), "bibtex").entries.values()
    plain = LatexNodes2Text().latex_to_text
    assert (tides.key, tides.type, tides.fields["eprint"]) == ("Tides", "article", "1901.00001")
    assert (bare.type, awkward.type) == ("misc", "inproceedings")
    assert plain(awkward.fields["title"]).startswith("50% of R&D on DNA_x costs $3 #1: ")
    assert plain(awkward.fields["title"]).endswith("α Über “Tides” ≤ 5 °C")
    assert "{DNA" in awkward.fields["title"]
    assert awkward.fields["doi"] == AWKWARD.doi
    families = [plain(" ".join(name.prelast_names + name.last_names)) for name in awkward.persons["author"]]
    assert families == [author.family for author in AWKWARD.authors]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Nguyễn", r"Nguy{\~{\^{e}}}n"),
        ("x\u0304", r"{\={x}}"),
        ("\U0001d6fc", r"{\ensuremath{\alpha}}"),
        ("ti\u200bde\ufeff", "tide"),
        ("5\uff05", r"5\%"),
        ("潮位计 が", "潮位计 が"),
    ],
)
def test_letters_that_pdflatex_refuses_are_spelled_out(text, written):
    assert latex(text) == written


def test_a_key_depends_on_no_other_paper(export, shelf):
    before = export("bibtex", ["Øre"])
    shelf.write_paper("Øre 2020 odd")
    assert before in export("bibtex")
    assert len(pybtex.database.parse_string(export("bibtex"), "bibtex").entries) == 4


@pytest.mark.parametrize(
    ("program", "preamble", "body"),
    [
        ("bibtex", "", r"\bibliographystyle{plain}\bibliography{library}"),
        ("biber", r"\usepackage{biblatex}\addbibresource{library.bib}", r"\printbibliography"),
    ],
)
def test_bibtex_compiles(export, tmp_path, program, preamble, body):
    if not all(map(shutil.which, (program, "pdflatex", "kpsewhich"))):
        pytest.skip(f"needs pdflatex and {program}")
    if preamble and subprocess.run(["kpsewhich", "biblatex.sty"], capture_output=True).returncode:
        pytest.skip("needs biblatex")
    (tmp_path / "library.bib").write_text(export("bibtex"))
    (tmp_path / "main.tex").write_text(
        rf"\documentclass{{article}}{preamble}\begin{{document}}\nocite{{*}}{body}\end{{document}}"
    )
    pdflatex = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "main"]
    for command in (pdflatex, [program, "main"], pdflatex):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
        assert command is pdflatex or "warn" not in done.stdout.lower()
    assert all(name in (tmp_path / "main.bbl").read_text() for name in ("Okafor", "Silt", "bare"))


def test_ris_is_read_back(export):
    tides, _, awkward = rispy.loads(export("ris").replace("\r\n", "\n"))
    assert (tides["type_of_reference"], tides["year"], tides["keywords"]) == ("JOUR", "2019", ["sea/tides"])
    assert (awkward["title"], awkward["doi"]) == (AWKWARD.title, AWKWARD.doi)
    assert awkward["authors"][0] == "van der Øre, Émile"


@pytest.mark.filterwarnings("ignore:The following arguments")
def test_csl_json_is_formatted_by_citeproc(export):
    source = CiteProcJSON(json.loads(export("csl-json")))
    style = CitationStylesStyle("harvard-cite-them-right", validate=False)
    bibliography = CitationStylesBibliography(style, source, formatter.plain)
    for key in source:
        bibliography.register(Citation([CitationItem(key)]))
    tides, _, awkward = map(str, bibliography.bibliography())
    assert all(part in tides for part in ("Okafor, A.", "2019", TIDES.title, "Harbour Letters"))
    assert all(part in awkward for part in ("Øre", "Salt and Silt, Inc. Group", "R&D", "Wind & Water"))


@pytest.mark.parametrize(
    ("venue", "kind"), [("WWW 2010", "conference"), ("RecSys ’16", "conference"), ("Nature 2010", "article")]
)
def test_acronym_with_a_year_is_a_meeting(shelf, venue, kind):
    shelf.write_paper("One", title="One", venue=venue)
    workspace = shelf.open()
    assert next(publications(workspace, [workspace.find("One")])).kind == kind
