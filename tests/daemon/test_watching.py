import json
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from papersd.daemon.watch.schedule import Schedule
from tests.running import is_alive, wait_until


def filed_pdfs(shelf):
    return sorted(path.read_bytes() for path in shelf.root.glob("*/paper.pdf") if path.parent.name != "inbox")


def inbox_files(shelf):
    return {path.name for path in shelf.library.inbox.rglob("*") if not path.is_dir()}


def test_every_way_of_dropping_is_filed_once(shelf, pdf, start):
    inbox, papers = shelf.library.inbox, [pdf(number) for number in range(9)]
    (inbox / "while stopped.pdf").write_bytes(papers[0])
    droppings = {".DS_Store", "~$draft.pdf", ".syncthing.a.pdf.tmp", "a.pdf~", "Thumbs.db", "b.pdf.part"}
    for name in droppings:
        (inbox / name).write_bytes(papers[0])
    daemon = start(more="[convert]\ndpi = 40")

    (inbox / "chrome.pdf.crdownload").write_bytes(papers[1])
    (inbox / "firefox.pdf").touch()
    (inbox / "firefox.pdf.part").write_bytes(papers[2])
    (inbox / "paused.pdf").write_bytes(papers[3][:1500])
    (inbox / "LOUD.PDF").write_bytes(papers[4])
    (inbox / "no extension").write_bytes(papers[5])
    outside = shelf.root.parent / "folder" / "deeper"
    outside.mkdir(parents=True)
    (outside / "nested.pdf").write_bytes(papers[6])
    outside.parent.rename(inbox / "folder")
    (shelf.root.parent / "moved.pdf").write_bytes(papers[7])
    (shelf.root.parent / "moved.pdf").rename(inbox / "moved.pdf")
    with (inbox / "slow.pdf").open("wb", buffering=0) as slow:
        for offset in range(0, len(papers[8]), 500):
            slow.write(papers[8][offset : offset + 500])
            time.sleep(0.2)
    daemon.wait_for("filed", 6)
    assert daemon.wait_for("waiting")[0]["file"] in ("paused.pdf", "slow.pdf")

    (inbox / "chrome.pdf.crdownload").rename(inbox / "chrome.pdf")
    (inbox / "firefox.pdf.part").rename(inbox / "firefox.pdf")
    with (inbox / "paused.pdf").open("ab") as paused:
        paused.write(papers[3][1500:])
    filed = daemon.wait_for("filed", 9)
    daemon.wait_for("rendered", 9)
    (inbox / "again.pdf").write_bytes(papers[4])
    assert daemon.wait_for("duplicate")[0]["id"] == "Canyonson_2004_CanyonMeasurementsEstuary"

    assert shelf.json("status")["running"] is True
    assert daemon.stop() == 0
    assert filed_pdfs(shelf) == sorted(papers)
    assert inbox_files(shelf) == droppings
    assert [len(daemon.events(name)) for name in ("filed", "duplicate", "refused")] == [9, 1, 0]
    for event in filed:
        assert {"id", "tags", "links", "ms"} <= event.keys()
        assert shelf.library.folder(event["id"]).page_image(1).read_bytes().startswith(b"\x89PNG")
        assert f"## {event['id']}" in shelf.text("index.md")
    assert [json.loads(line)["event"] for line in shelf.library.log.read_text().splitlines()].count(
        "filed"
    ) == 9
    assert shelf.json("check") == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a file is open for writing")
def test_whole_looking_file_is_not_taken_while_open_for_writing(shelf, pdf, start):
    daemon, update = start(), b"\n% an incremental update\n%%EOF\n"
    with (shelf.library.inbox / "open.pdf").open("wb", buffering=0) as file:
        file.write(pdf(0))
        assert "writing" in daemon.wait_for("waiting")[0]["reason"]
        file.write(update)
    daemon.wait_for("filed")
    assert filed_pdfs(shelf) == [pdf(0) + update]


def test_polling_daemon_files_and_gives_up_on_a_dead_download(shelf, pdf, start):
    daemon = start("polling = true\nincomplete_seconds = 1")
    (shelf.library.inbox / "cut.pdf").write_bytes(pdf(0)[:900])
    daemon.wait_for("refused")
    (shelf.library.inbox / "good.pdf").write_bytes(pdf(1))
    daemon.wait_for("filed")
    assert (shelf.library.failed / "cut.pdf").read_bytes() == pdf(0)[:900]


def test_file_put_back_at_once_is_taken_again(shelf, start):
    daemon = start()
    (shelf.library.inbox / "a.pdf").write_bytes(b"<html></html>")
    daemon.wait_for("refused")
    (shelf.library.failed / "a.pdf").rename(shelf.library.inbox / "a.pdf")
    assert len(daemon.wait_for("refused", 2)) == 2


def test_drop_does_not_wait_for_a_slow_file(shelf, pdf, start):
    daemon = start("workers = 1")
    (worker,) = daemon.workers()
    worker.suspend()
    (shelf.library.inbox / "slow.pdf").write_bytes(pdf(0))
    daemon.until(lambda: any(shelf.library.staging.glob("*")))
    (shelf.library.inbox / "next.pdf").write_bytes(pdf(1))
    daemon.wait_for("filed")
    worker.resume()
    assert [event["file"] for event in daemon.wait_for("filed", 2)] == ["next.pdf", "slow.pdf"]


def test_second_daemon_names_the_first_and_sigterm_leaves_no_worker(shelf, start):
    daemon = start()
    assert str(daemon.process.pid) in shelf.papersd("run", status=2).stderr
    workers = daemon.workers()
    assert workers
    assert daemon.stop() == 0
    assert not any(map(is_alive, workers))
    assert shelf.json("status")["running"] is False


def test_inbox_and_state_may_be_deleted_under_a_running_daemon(shelf, pdf, start):
    daemon = start()
    (shelf.library.inbox / "first.pdf").write_bytes(pdf(0))
    daemon.wait_for("filed")
    shutil.rmtree(shelf.library.inbox)
    shelf.library.inbox.mkdir(exist_ok=True)
    shelf.library.state.rename(shelf.root.parent / "gone")
    (shelf.library.inbox / "first again.pdf").write_bytes(pdf(0))
    (shelf.library.inbox / "second.pdf").write_bytes(pdf(1))
    daemon.wait_for("filed", 2)
    daemon.wait_for("duplicate")
    assert len(shelf.export()) == 2
    shelf.papersd("run", "--once", status=2)


def test_edits_by_hand_are_followed_and_own_writes_set_off_nothing(shelf, pdf, start):
    daemon = start()
    cited = "A. Harbourson. A quite different name for the paper on harbours. Journal of Tides, 3:1-9, 2000."
    other = "B. Rao. Robust medians on sensor networks. Journal of Tides, 9:55-70, 1996."
    (shelf.library.inbox / "a.pdf").write_bytes(pdf(0))
    old = daemon.wait_for("filed")[0]["id"]
    (shelf.root.parent / "b.pdf").write_bytes(pdf(1, references=[cited, other]))
    citing = shelf.papersd("add", "b.pdf").stdout.strip()

    metadata = shelf.root / old / "metadata.json"
    title = "A Quite Different Name for the Paper on Harbours"
    metadata.write_text(json.dumps(json.loads(metadata.read_text()) | {"title": title}))
    daemon.until(lambda: f"[[{old}]]" in shelf.text(f"{citing}/citations.md"))
    (shelf.root / old).rename(shelf.root / "Renamed")
    daemon.until(lambda: "[[Renamed]]" in shelf.text(f"{citing}/citations.md"))

    def is_still():
        before = {path: path.lstat().st_mtime_ns for path in shelf.root.glob("[!.]*/**/*")}
        time.sleep(1.5)
        return before == {path: path.lstat().st_mtime_ns for path in shelf.root.glob("[!.]*/**/*")}

    daemon.until(is_still)
    shutil.rmtree(shelf.root / "Renamed")
    daemon.until(lambda: "Renamed" not in shelf.text(f"{citing}/citations.md") + shelf.text("index.md"))


@pytest.fixture
def small_disk(shelf):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "none", shelf.root], check=False).returncode:
        pytest.skip("needs the right to mount")
    yield shelf.root
    subprocess.run(["umount", "--lazy", shelf.root], check=True)


def test_full_disk_pauses_once_and_resumes(small_disk, shelf, pdf, start):
    daemon = start()
    (shelf.library.inbox / "a.pdf.part").write_bytes(pdf(0))
    with pytest.raises(OSError, match="No space"):
        (small_disk / "ballast").write_bytes(bytes(9 * 2**20))
    (shelf.library.inbox / "a.pdf.part").rename(shelf.library.inbox / "a.pdf")
    assert "Nothing is lost" in daemon.wait_for("paused")[0]["reason"]
    time.sleep(3)
    assert (shelf.library.inbox / "a.pdf").exists()
    (small_disk / "ballast").unlink()
    daemon.wait_for("filed")
    daemon.wait_for("resumed")
    assert (len(daemon.events("paused")), daemon.events("refused")) == (1, [])
    assert filed_pdfs(shelf) == [pdf(0)]


def test_file_that_does_not_fit_leaves_the_room_to_others(small_disk, shelf, pdf, start):
    daemon = start()
    (shelf.library.inbox / "big.pdf").write_bytes(pdf(0).replace(b"\n", b"\n%" + b"x" * 2**22 + b"\n", 1))
    daemon.wait_for("paused")
    (shelf.library.inbox / "small.pdf").write_bytes(pdf(1))
    assert daemon.wait_for("filed")[0]["file"] == "small.pdf"
    assert (inbox_files(shelf), daemon.events("refused")) == ({"big.pdf"}, [])


def test_newer_format_that_arrives_under_the_daemon_is_not_written_to(shelf, pdf, start):
    daemon = start()
    daemon.until(lambda: (shelf.root / "GEMINI.md").exists())
    (shelf.root / ".papersd-format").write_text("2\n")
    (shelf.library.inbox / "a.pdf").write_bytes(pdf(0))
    assert "Upgrade" in daemon.wait_for("paused")[0]["reason"]
    assert daemon.stop() == 0
    assert (filed_pdfs(shelf), inbox_files(shelf)) == ([], {"a.pdf"})


def test_schedule_goes_on_when_the_clock_is_set_back(monkeypatch):
    schedule = Schedule({"hourly": 3600}, lambda: None)
    assert not schedule.take("hourly")
    earlier = time.time() - 7200
    monkeypatch.setattr("papersd.daemon.watch.schedule.time", SimpleNamespace(time=lambda: earlier))
    assert wait_until(lambda: schedule.take("hourly"))
    schedule.stop()


def test_guides_catch_up_with_an_edit_made_while_the_library_was_read_only(shelf, start, prefix):
    folder = shelf.write_paper("Rao_1996_Medians", title="Robust Medians")
    daemon = start(prefix=prefix)
    daemon.until(lambda: (shelf.root / "GEMINI.md").exists())
    shelf.root.chmod(0o555)
    (folder / "description.md").write_text("My own line.\n")
    daemon.wait_for("paused")
    shelf.root.chmod(0o755)
    daemon.until(lambda: "My own line." in shelf.text("index.md"))


def test_read_only_library_pauses_and_resumes(shelf, pdf, start, prefix):
    daemon = start(prefix=prefix)
    shelf.root.chmod(0o555)
    (shelf.library.inbox / "a.pdf").write_bytes(pdf(0))
    daemon.wait_for("paused")
    time.sleep(3)
    shelf.root.chmod(0o755)
    daemon.wait_for("filed")
    assert (len(daemon.events("paused")), daemon.events("refused")) == (1, [])
    daemon.stop()

    shelf.root.chmod(0o555)
    daemon = start(prefix=prefix, until="paused")
    shelf.root.chmod(0o755)
    daemon.wait_for("watching")


def test_killed_daemon_leaves_no_worker(start):
    daemon = start()
    workers = daemon.workers()
    daemon.process.kill()
    wait_until(lambda: not any(map(is_alive, workers)))
    assert workers
