"""A library under git that ignores its PDFs and page images."""

import subprocess

import pytest

HARBOUR = "Harbourson_2000_HarbourMeasurementsLagoon"


@pytest.fixture
def git(shelf, pdf):
    def git(*arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.run(command, cwd=shelf.root, check=True, capture_output=True, text=True).stdout

    def commit():
        shelf.papersd("run", "--once")
        git("add", "-A")
        git("commit", "-m", "Papers")

    shelf.configure("[convert]\ndpi = 40")
    (shelf.root / ".gitignore").write_text("*.pdf\npngs/\n")
    git("init", "-b", "main")
    commit()
    (shelf.library.inbox / "a.pdf").write_bytes(pdf(0))
    commit()
    git.commit = commit
    return git


@pytest.mark.parametrize("command", [("run", "--once"), ("rebuild", "--index-only")])
def test_pdf_follows_a_rename_that_git_brings(shelf, git, command):
    original = (shelf.root / HARBOUR / "paper.pdf").read_bytes()
    (shelf.root / HARBOUR).rename(shelf.root / "Renamed")
    git.commit()
    git("checkout", "HEAD~1")
    assert f"the PDF of {HARBOUR}" in shelf.papersd("check", status=1).stdout
    shelf.papersd(*command)
    assert list(shelf.export()) == [HARBOUR]
    assert (shelf.root / HARBOUR / "paper.pdf").read_bytes() == original
    assert not (shelf.root / "Renamed").exists()
    assert (shelf.json("check"), git("status", "--short")) == ([], "")


def test_paper_that_git_removed_stays_away_until_git_brings_it_back(shelf, git):
    git("checkout", "HEAD~1")
    shelf.papersd("run", "--once")
    assert (shelf.export(), git("status", "--short")) == ({}, "")
    assert [(fault["kind"], fault["file"]) for fault in shelf.json("check", status=1)] == [("loose", HARBOUR)]
    git("checkout", "main")
    shelf.papersd("run", "--once")
    assert shelf.json("search", "harbour")[0]["id"] == HARBOUR
    assert (shelf.json("check"), git("status", "--short")) == ([], "")


@pytest.mark.parametrize(
    ("patterns", "ignored"),
    [
        ("*.pdf", True),
        ("/papers/**/paper.pdf", True),
        ("thesis.pdf\nbuild/*.pdf", False),
        ("*.pdf\n!papers/**/*.pdf", False),
    ],
)
def test_only_a_pattern_for_every_papers_pdf_counts(shelf, patterns, ignored):
    (shelf.root.parent / ".gitignore").write_text(patterns)
    assert shelf.library.ignored_by_git("paper.pdf") is ignored


def test_lost_pdf_is_told_from_one_that_a_clone_never_had(shelf, git):
    (shelf.root / HARBOUR / "paper.pdf").unlink()
    assert [fault["kind"] for fault in shelf.json("check", status=1)] == ["missing"]
    git("clone", ".", "../clone")
    assert shelf.json("--library", "clone", "check") == []
