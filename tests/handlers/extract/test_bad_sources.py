import os

import pytest

from papersd.handlers import convert
from papersd.library.errors import PapersdError
from tests.typeset import typeset


class Crash:
    """Ends the process that receives it, as a bad file ends pdfium's."""

    def __call__(self, *_):
        pytest.fail("the PDF was read in the command's own process")

    def __reduce__(self):
        return os.abort, ()


@pytest.fixture
def pdf(project):
    project.edit("topic.toml", "sources = [", 'sources = [{path = "tide.pdf", slug = "tide"}, ')
    return project.root / "tide.pdf"


def why_unread(project):
    progress = project.run()
    assert (progress.result, progress.completed) == ("partial", ["Routing", "Cost"])
    return progress.unread["tide"]


@pytest.mark.parametrize("limit", ["max_file_seconds = 0.001", "max_memory_mb = 1"])
def test_a_pdf_over_a_limit_costs_only_that_source(project, pdf, limit):
    typeset(pdf)
    project.shelf.configure(f"{project.server.config()}\n[daemon]\n{limit}\n")
    assert limit.split()[0] in why_unread(project)


def test_a_pdf_that_crashes_its_reader_costs_only_that_source(project, pdf, monkeypatch):
    typeset(pdf)
    monkeypatch.setattr(convert, "convert", Crash())
    assert "crashed" in why_unread(project)


def test_a_file_over_the_size_limit_is_not_read(project, pdf):
    pdf.write_bytes(bytes(2**20 + 1))
    project.shelf.configure(f"{project.server.config()}\n[daemon]\nmax_file_mb = 1\n")
    assert "max_file_mb" in why_unread(project)


def test_a_pipe_is_not_waited_for(project, pdf):
    os.mkfifo(pdf)
    assert "not an ordinary file" in why_unread(project)


def test_an_own_document_that_is_no_text_is_named(project):
    (project.root / "plan.md").write_bytes(b"\x89PNG\r\n\0\0\0")
    with pytest.raises(PapersdError, match=r"plan\.md, in the knowledge base"):
        project.run()
