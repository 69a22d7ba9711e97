import json
import subprocess

from papersd.handlers.extract import load_topic
from tests.handlers.extract.project import PASS
from tests.shelf import PAPERSD


def as_text(reply):
    return reply if isinstance(reply, str) else json.dumps(reply)


def test_the_example_is_a_valid_topic_and_replaces_nothing(shelf):
    shelf.papersd("extract", "--init")
    assert load_topic(shelf.root.parent / "topic.toml").axes[1].output == "extract-cost.md"
    assert "exists" in shelf.papersd("extract", "--init", status=2).stderr


def test_keys_of_a_topic_are_read_in_any_letter_case(shelf):
    clean, loud = shelf.root.parent / "clean.toml", shelf.root.parent / "loud.toml"
    clean.write_text('topic = "Tides"\nsources = ["A"]\n[[axes]]\nname = "Cost"\nextract = "Prices"\n')
    loud.write_text('TOPIC = "Tides"\nSources = ["A"]\n[[Axes]]\nName = "Cost"\nEXTRACT = "Prices"\n')
    assert load_topic(loud) == load_topic(clean)
    loud.write_text('topic = "Waves"\n' + loud.read_text())
    assert "another letter case" in shelf.papersd("extract", loud, status=2).stderr


def test_a_topic_is_worked_through_one_packet_at_a_time(project):
    shelf = project.shelf
    shelf.configure("")
    assert "--prompt" in shelf.papersd("extract", "topic.toml", status=2).stderr
    packet = shelf.papersd("extract", "topic.toml", "--prompt").stdout
    shelf.papersd("extract", "topic.toml", "--answer", "-", input="Sorry.", status=1)
    project.write("reply.txt", as_text(project.reply(packet)))
    assert "read guide" in shelf.papersd("extract", "topic.toml", "--answer", "reply.txt").stdout
    again = shelf.papersd("extract", "topic.toml", "--answer", "reply.txt", status=2)
    assert "Nothing was taken" in again.stderr
    progress = project.run(prompt=True)
    while progress.packet:
        project.write("reply.txt", as_text(project.reply(progress.packet)))
        progress = project.run(prompt=True, answer=project.root / "reply.txt")
    assert (progress.result, project.server.requests) == ("complete", [])
    for name in ("extract-routing.md", "step0-working-memory-dump.md"):
        assert shelf.json("verify", f"drafts/{name}") == []


def test_a_killed_run_repeats_no_finished_call(project):
    def kill(_):
        process.kill()
        process.wait()
        return PASS

    project.model["review"] = kill
    process = subprocess.Popen(
        [PAPERSD, "extract", "topic.toml"], cwd=project.root, stderr=subprocess.DEVNULL
    )
    process.wait()
    assert "Step: review Routing" in project.text("extraction-status.md")
    project.model["review"] = lambda _: PASS
    assert (project.run().result, project.asked) == ("complete", ["review", "draft", "review"])
