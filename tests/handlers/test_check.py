from papersd.handlers.check import find_faults


def faults(workspace):
    return {fault.file: (kind, fault.line) for kind, fault in find_faults(workspace)[0]}


def test_agent_files_that_were_left_untouched_are_reported_until_mended(shelf):
    shelf.write_paper("One", tags=["tides", "moss"], title="One")
    shelf.library.tagged.mkdir()
    (shelf.library.tagged / "tides").write_text("a file where a folder is needed")
    (shelf.library.tagged / "moss.md").write_text("Mine\n<!-- papersd:end -->\n")
    (shelf.root / "AGENTS.md").write_text("<!-- papersd:end -->\n")
    (shelf.root / "GEMINI.md").mkdir()
    assert faults(shelf.settle()) == {
        "tagged/tides": ("broken", None),
        "tagged/moss.md": ("broken", 2),
        "AGENTS.md": ("broken", 1),
        "GEMINI.md": ("broken", None),
    }
    for name in ("tagged/tides", "tagged/moss.md", "AGENTS.md"):
        (shelf.root / name).unlink()
    (shelf.root / "GEMINI.md").rmdir()
    assert set(faults(shelf.open())) == {"tagged/tides", "GEMINI.md"}  # which say to run once more
    assert faults(shelf.settle()) == {}


def test_broken_guesses_are_reported(shelf):
    shelf.write_paper("One", title="One", files={"guesses.json": '{\n"offered": [,]}'})
    assert faults(shelf.open()) == {"One/guesses.json": ("broken", 2)}


def test_file_under_a_name_that_is_not_read_is_reported(shelf):
    shelf.write_paper("One", title="One", files={"notes.md.txt": "Mine", "Plans.md": "Mine"})
    (shelf.root / "Tags.yml").write_text("tags: [moss]")
    assert faults(shelf.open()) == {"One/notes.md.txt": ("misnamed", None), "Tags.yml": ("misnamed", None)}
