import subprocess
import sys

import pytest

from papersd.library.errors import BrokenFile, FileBusy
from papersd.library.text_files import read_text, update_text, write_text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_file_is_read_and_updated_as_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "notes.md"
    path.write_text("a café\n“b”\n", encoding, newline=newline)
    assert read_text(path) == "a café\n“b”\n"
    update_text(path, lambda text: text + "c\n")
    assert path.read_bytes() == "a café\n“b”\nc\n".replace("\n", newline).encode(encoding)


def test_mixed_line_ends_stay_mixed(tmp_path):
    (tmp_path / "a").write_bytes(b"a\r\nb\n")
    update_text(tmp_path / "a", lambda text: text + "c\n")
    assert (tmp_path / "a").read_bytes() == b"a\r\nb\nc\n"


def test_save_during_an_update_is_kept(tmp_path):
    path, saves = tmp_path / "a", ["theirs\n"]
    path.write_text("old\n")

    def edit(text):
        if saves:
            path.write_text(saves.pop())
        return text + "ours\n"

    update_text(path, edit)
    assert path.read_text() == "theirs\nours\n"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a file is open for writing")
def test_file_that_an_editor_has_just_emptied_is_not_replaced(tmp_path):
    with (tmp_path / "a").open("w") as editor:
        with pytest.raises(FileBusy):
            update_text(tmp_path / "a", lambda text: text + "ours\n")
        editor.write("theirs\n")
    assert (tmp_path / "a").read_text() == "theirs\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a file is open for writing")
def test_no_line_of_a_racing_writer_is_lost(tmp_path):
    path = tmp_path / "a"
    path.write_text("0\n")
    script = "import sys, time\nfor n in range(150):\n"
    script += "  with open(sys.argv[1], 'a') as f: f.write(f'line {n}\\n')\n  time.sleep(0.004)"
    with subprocess.Popen([sys.executable, "-c", script, path]) as writer:
        while writer.poll() is None:
            update_text(path, lambda text: "x" + text)
    assert sorted(path.read_text().splitlines()[1:]) == sorted(f"line {n}" for n in range(150))


def test_link_and_mode_survive_and_same_content_is_not_written(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("a")
    real.chmod(0o600)
    link.symlink_to("real")
    update_text(link, str.upper)
    before = real.stat()
    assert (link.is_symlink(), real.read_text(), before.st_mode & 0o777) == (True, "A", 0o600)
    assert not write_text(real, "A")
    assert real.stat().st_ino == before.st_ino


def test_letter_that_a_code_page_lacks_is_a_reference_in_prose_and_refused_in_yaml(tmp_path):
    saved = "---\ntags: [café]\n---\n".encode("cp1252")
    for name in ("description.md", "tags.yaml"):
        (tmp_path / name).write_bytes(saved)
        with pytest.raises(BrokenFile, match="Save the file as UTF-8"):
            update_text(tmp_path / name, lambda text: text.replace("]", ", λ]"))
        assert (tmp_path / name).read_bytes() == saved
    update_text(tmp_path / "description.md", lambda text: text + "λ")
    assert (tmp_path / "description.md").read_bytes() == saved + b"&#955;"
