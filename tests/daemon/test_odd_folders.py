"""Whatever lies in one paper's folder, the others go on and nothing of its own is rewritten."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from papersd.library.text_files import MAX_TEXT_MB
from tests.shelf import PAPERSD

HARBOUR = "Harbourson_2000_HarbourMeasurementsLagoon"


@pytest.fixture
def filed(shelf, pdf):
    (shelf.library.inbox / "a.pdf").write_bytes(pdf(0))
    shelf.papersd("run", "--once")
    return shelf.library.folder(HARBOUR)


def unprivileged(shelf, prefix, *arguments):
    command = [*prefix, PAPERSD, *arguments]
    return subprocess.run(command, cwd=shelf.root.parent, capture_output=True, text=True, timeout=300)


def make_huge(path):
    with path.open("wb") as file:
        file.truncate((MAX_TEXT_MB + 1) * 2**20)


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to(path.name), make_huge])
def test_what_is_no_text_file_is_reported_and_stops_nothing(shelf, pdf, make):
    names = "abstract.md citations.md description.md extracted.md guesses.json metadata.json structure.json"
    odd = {f"Odd{number}/{name}" for number, name in enumerate([*names.split(), "notes.md", "reading.md"])}
    for name in (*odd, "Data/data.md"):
        shelf.write_paper(name.partition("/")[0], title=f"The Paper With {name}")
        (shelf.root / name).unlink(missing_ok=True)
        make(shelf.root / name)
    for name in ("index.md", "tags.yaml"):
        make(shelf.root / name)
    (shelf.library.inbox / "a.pdf").write_bytes(pdf(0))
    assert "bug" not in shelf.papersd("run", "--once").stderr
    assert shelf.json("search", "harbour")[0]["id"] == HARBOUR
    assert {fault["file"] for fault in shelf.json("check", status=1)} == {*odd, "index.md", "tags.yaml"}


def test_file_of_any_date_is_read(shelf):
    folder = shelf.write_paper("Old", title="Old Tides")
    os.utime(folder / "metadata.json", (0, 2**34 - 2**32))  # in 2378, past what nanoseconds in 64 bits hold
    assert shelf.settle().index.papers.get("Old").title == "Old Tides"


def test_unreadable_file_costs_the_paper_nothing_else(shelf, filed, pdf, prefix):
    before = shelf.text(f"{HARBOUR}/abstract.md")
    (filed / "description.md").chmod(0)
    (shelf.library.inbox / "again.pdf").write_bytes(pdf(0))
    unprivileged(shelf, prefix, "run", "--once")
    assert shelf.text(f"{HARBOUR}/abstract.md") == before
    assert [path.parent.name for path in shelf.root.glob("*/paper.pdf")] == [HARBOUR]


def test_folders_that_cannot_be_read_are_named(shelf, prefix):
    shelf.write_paper("Shut", title="Shut").path.chmod(0)
    shelf.write_paper("No\xa0break", title="No break")
    (shelf.library.inbox / "closed").mkdir(0)
    assert "closed" in unprivileged(shelf, prefix, "run", "--once").stderr
    faults = json.loads(unprivileged(shelf, prefix, "check", "--json").stdout)
    assert {fault["file"] for fault in faults} == {"Shut", "No\\xa0break"}


def test_pages_of_a_read_only_folder_are_drawn_once_it_is_mended(shelf, filed, prefix):
    shelf.configure("[convert]\ndpi = 40")
    filed.path.chmod(0o555)
    assert "read-only" in unprivileged(shelf, prefix, "run", "--once").stderr
    assert unprivileged(shelf, prefix, "rebuild", HARBOUR).returncode == 1
    filed.path.chmod(0o755)
    shelf.papersd("run", "--once")
    assert filed.page_image(1).exists()


def test_link_to_a_papers_folder_is_no_second_paper(shelf):
    shelf.write_paper("One", title="One")
    (shelf.root / "current").symlink_to("One")
    shelf.papersd("run", "--once")
    assert list(shelf.export()) == ["One"]
    assert shelf.json("run", "--once", "--dry-run") == []
    (shelf.root / "current").unlink()
    (shelf.root / "One").rename(shelf.root / "current")
    assert shelf.open().index.papers.ids() == ["current"]


def test_conflicts_in_notes_and_text_are_reported(shelf):
    conflict = "Mine\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n"
    shelf.write_paper("One", title="One", markdown=conflict, files={"notes.md": conflict})
    faults = {(fault["file"], fault["line"]) for fault in shelf.json("check", status=1)}
    assert faults == {("One/notes.md", 2), ("One/extracted.md", 2)}


def test_rebuild_accepts_a_changed_pdf_only_if_it_can_be_read(shelf, filed, pdf):
    sound = (filed / "paper.pdf").read_bytes()
    (filed / "paper.pdf").write_bytes(sound[:900])
    shelf.papersd("rebuild", HARBOUR, status=1)
    assert [fault["kind"] for fault in shelf.json("check", status=1)] == ["damaged"]
    (filed / "paper.pdf").write_bytes(sound + b"% highlighted\n")
    shelf.papersd("rebuild", HARBOUR)
    assert shelf.json("check") == []


@pytest.mark.parametrize("column", ["papers SET record", "stamps SET files", "tag_records SET record"])
def test_damaged_record_in_the_index_is_healed(shelf, column):
    shelf.write_paper("One", title="One")
    shelf.settle()
    shelf.close()
    with closing(sqlite3.connect(shelf.library.index)) as db, db:
        db.execute(f"UPDATE {column} = x'c1ff'")
    assert shelf.export()["One"]["title"] == "One"


@pytest.mark.parametrize("target", ["..", ".", "One"])
def test_inbox_that_links_to_the_librarys_own_files_is_refused(shelf, target):
    shelf.write_paper("One", title="One", files={"notes.md": "Mine"})
    shelf.library.inbox.rmdir()
    shelf.library.inbox.symlink_to(target)
    before = shelf.snapshot()
    assert "apart from the library" in shelf.papersd("run", "--once", status=2).stderr
    assert shelf.snapshot() == before


def test_pdf_moved_onto_the_name_of_a_missing_inbox_is_filed(shelf, pdf):
    shutil.rmtree(shelf.library.inbox)
    shelf.library.inbox.write_bytes(pdf(0))
    shelf.papersd("run", "--once")
    assert (shelf.root / HARBOUR / "paper.pdf").read_bytes() == pdf(0)
