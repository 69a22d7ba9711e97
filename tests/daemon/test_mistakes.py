from tests.handlers.fetch.invented import TITLE, jats
from tests.web_server import WebServer


def test_verify_says_when_it_could_check_nothing(shelf, pdf, tmp_path):
    (tmp_path / "paper.pdf").write_bytes(pdf(0))
    (tmp_path / "draft.md").write_text("Gauges drift (Okafor, 2021).\n")
    assert "not plain text" in shelf.papersd("verify", "paper.pdf", status=2).stderr
    assert "Nothing was checked" in shelf.papersd("verify", "draft.md").stderr


def test_add_takes_a_bulleted_list_and_names_the_export_that_it_reads(shelf, tmp_path):
    (tmp_path / "export.RIS").write_text("TY  - JOUR\nER  - \n")
    with WebServer() as server:
        shelf.configure(server.config())
        server.serve("/pmc/efetch.fcgi", jats())
        told = shelf.papersd("add", input="- PMC77  # for Monday\nexport.RIS\n", status=1)
    assert "as BibTeX" in told.stderr
    assert [paper["title"] for paper in shelf.export().values()] == [TITLE]


def test_automatic_reading_without_a_model_is_named(shelf):
    shelf.configure("[reading]\nautomatic = true")
    assert "needs a model" in shelf.papersd("run", "--once").stderr


def test_export_and_show_name_a_broken_record(shelf):
    shelf.write_paper("One", files={"metadata.json": '{"title": "Mine",}'})
    assert "One/metadata.json:1" in shelf.papersd("export").stderr
    assert "metadata.json:1" in shelf.papersd("show", "One").stdout
