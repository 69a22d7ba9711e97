import pytest

from papersd.handlers.model import ModelUnavailable
from papersd.library import frontmatter
from papersd.library.errors import PapersdError
from tests.handlers.extract.project import FACTS, PASS, TOPIC, draft, read
from tests.handlers.verify.invented import QUOTE
from tests.model_server import Failure
from tests.typeset import typeset
from tests.web_server import WebServer

CARD_KEYS = "title type summary tldr status last_updated tags read_when sources concepts confidence claims"


def bent(prompt):
    return draft(prompt).replace("every token", "each token")


def test_sources_are_read_once_and_axes_written_from_memory(project):
    assert project.run().result == "complete"
    assert project.asked == ["read"] * 3 + ["draft", "review"] * 2
    assert "One expert each. [Okafor §2] [DIRECT]" in project.text("extract-routing.md")
    assert "**Silent on:** Cost." in project.text("step0-reading-summary.md")
    assert '[KB plan.md §"Plan"]' in project.text("step0-working-memory-dump.md")
    assert "Completed axes: Routing, Cost" in project.text("extraction-status.md")
    card = frontmatter.parse(project.text("sources/Okafor/source.md")).fields
    assert (list(card), card["summary"], card["tags"]) == (CARD_KEYS.split(), "It covers: routers.", ["moe"])
    assert project.text("sources/guide/original.md").startswith("# Guide")
    second_draft = project.server.prompts[-2]
    assert "One is enough." in second_draft and "sold in boxes" not in second_draft


def test_a_second_run_asks_and_writes_nothing(project):
    project.run()
    before = project.stamps()
    assert (project.run().result, project.asked, project.stamps()) == ("complete", [], before)


@pytest.mark.parametrize(
    ("file", "old", "new", "asked"),
    [
        ("guide.md", "in boxes", "in bags", ["read"]),
        ("guide.md", "Serving costs", "Renting costs", ["read", "draft", "review"]),
        ("topic.toml", "it cost?", "it cost to serve?", ["read"] * 3 + ["draft", "review"]),
    ],
)
def test_a_change_redoes_only_what_depends_on_it(project, file, old, new, asked):
    project.run()
    first_axis = project.drafts / "extract-routing.md"
    before = project.stamps()[first_axis]
    project.edit(file, old, new)
    assert (project.run().result, project.asked, project.stamps()[first_axis]) == ("complete", asked, before)


def test_a_bent_quotation_is_sent_back_once_and_never_kept(project):
    wrong = [
        FACTS[0] | {"quotation": "we send each token to one expert"},
        FACTS[2] | {"quotation": "It is free"},
    ]
    project.model["read"] = lambda p: {"scope": "s", "facts": wrong} if QUOTE[3:] in p else read(p)
    project.model["mend"] = lambda _: {"facts": [FACTS[0], wrong[1]]}
    project.run()
    assert "The nearest text is: We send every token" in project.server.prompts[1]
    memory = project.text("step0-working-memory-dump.md")
    assert QUOTE[3:] in memory and "each token" not in memory and "It is free" not in memory
    assert "**No quotation could be verified on:** Cost." in project.text("step0-reading-summary.md")


def test_a_draft_goes_back_to_its_writer_from_verify_and_from_the_reviewer(project):
    drafts, reviews = [bent], [PASS | {"pass": False, "issues": ["Too bold."]}]
    project.model["draft"] = lambda prompt: (drafts.pop() if drafts else draft)(prompt)
    project.model["review"] = lambda _: reviews.pop() if reviews else PASS
    assert project.run().result == "complete"
    assert project.asked[3:8] == ["draft", "draft", "review", "draft", "review"]
    prompts = project.server.prompts
    assert "the quotation is not in Okafor" in prompts[4] and "- Too bold." in prompts[6]
    assert "Too bold" not in prompts[7]


def test_after_three_attempts_the_draft_is_marked_and_retry_starts_afresh(project):
    project.model["draft"] = bent
    progress = project.run()
    assert (progress.result, list(progress.failed), project.asked.count("draft")) == (
        "partial",
        ["Routing"],
        4,
    )
    assert "did not pass verification" in project.text("extract-routing.md")
    line = project.text("extract-routing.md").split("[DIRECT]")[0].count("\n") + 1
    assert f"line {line}: the quotation is not in Okafor" in project.text("review-issues-routing.md")
    project.model["draft"] = draft
    assert (project.run().result, project.asked) == ("partial", [])
    assert project.run(retry=True).result == "complete"
    assert "read" not in project.asked and not (project.drafts / "review-issues-routing.md").exists()


def test_a_draft_may_not_load_an_image(project):
    project.model["draft"] = lambda prompt: draft(prompt).replace("It may do.", "![](pixel.png)")
    assert project.run().result == "failed"


@pytest.mark.parametrize(("goes_on", "result"), [("true", "partial"), ("false", "failed")])
def test_a_missing_source_is_never_called_silent(project, goes_on, result):
    project.set(f"continue_on_failure = {goes_on}")
    (project.root / "guide.md").unlink()
    assert project.run().result == result
    assert "guide.md: No such file" in project.text("extraction-status.md")
    assert any("never that they are silent: guide" in p for p in project.server.prompts) == (
        goes_on == "true"
    )


def test_an_outage_loses_no_finished_call(project):
    project.model["review"] = lambda _: Failure(401)
    with pytest.raises(ModelUnavailable):
        project.run()
    assert "Result: interrupted" in project.text("extraction-status.md")
    project.model["review"] = lambda _: PASS
    assert (project.run().result, project.asked) == ("complete", ["review", "draft", "review"])


def test_a_persons_edit_stands_and_is_set_aside_when_the_axis_is_redone(project):
    project.run()
    project.write("drafts/extract-cost.md", "Mine.")
    project.run()
    assert project.text("extract-cost.md") == "Mine."
    project.edit("guide.md", "Serving costs", "Renting costs")
    project.run()
    assert project.text("extract-cost.edited-1.md") == "Mine."
    assert "NOT FOUND" in project.text("extract-cost.md")


def test_own_documents_within_the_output_folder_are_read_but_results_and_empty_notes_are_not(project):
    project.set('output = "."')
    project.edit("topic.toml", '["plan.md"]', '["notes"]')
    (project.root / "notes").mkdir()
    project.write("notes/old.md", "Use two experts.")
    project.write("notes/empty.md", "# To do\n")
    project.run()
    assert project.asked.count("read") == 3
    assert "[KB old.md" in (project.root / "step0-working-memory-dump.md").read_text()


def test_results_beside_the_own_documents_are_not_read_as_such(project):
    project.drafts.mkdir()
    project.write("drafts/old.md", "Use two experts.")
    project.edit("topic.toml", '["plan.md"]', '["drafts"]')
    project.run()
    assert "[KB old.md" in project.text("step0-working-memory-dump.md")
    assert (project.run().result, project.asked) == ("complete", [])


@pytest.mark.parametrize("name", ["plan.md", "guide.md"])
def test_a_result_never_takes_the_place_of_a_file_that_is_read(project, name):
    project.set('output = "."')
    project.edit("topic.toml", 'name = "Cost"', f'name = "Cost"\noutput = "{name}"')
    before = (project.root / name).read_text()
    with pytest.raises(PapersdError, match="both read and written"):
        project.run()
    assert (project.root / name).read_text() == before


def test_another_topic_may_not_take_the_folder(project):
    project.run()
    project.write("other.toml", TOPIC)
    assert "an `output` of its own" in project.shelf.papersd("extract", "other.toml", status=2).stderr


def test_a_long_source_is_read_in_parts_that_fit(project):
    project.shelf.configure(project.server.config(context_tokens=3000))
    project.edit("guide.md", "# Guide\n", "# Guide\n\n" + "Boxes are packed by hand each day.\n\n" * 400)
    assert project.run().result == "complete"
    assert project.asked.count("read") > 4 and "Serving costs" in project.text("extract-cost.md")


def test_a_table_after_the_reference_list_is_read_but_the_list_is_not(project):
    project.edit(
        "guide.md", "boxes.\n", "boxes.\n\n## Works cited\n\nLode, 1999.\n\nTable 1. Prices by box.\n"
    )
    project.run()
    assert "Prices by box" in project.server.prompts[1] and "Lode" not in project.server.prompts[1]


def test_pdfs_and_pages_are_acquired_once(project):
    typeset(project.root / "tide.pdf")
    with WebServer() as web:
        project.shelf.configure(project.server.config() + web.config())
        url = web.serve("/page", "<html><h1>Page</h1><h2>Price</h2><p>Serving costs little.</p>")
        more = f'{{tag = "moe"}}, {{path = "tide.pdf", slug = "tide"}}, {{url = "{url}", slug = "page"}}, '
        project.edit("topic.toml", "sources = [", f"sources = [{more}")
        assert [project.run().result for _ in range(2)] == ["complete"] * 2
    assert len(web.requests) == 1
    assert '[page §"Price"]' in project.text("extract-cost.md")
    assert "Each station reports" in project.text("sources/tide/extracted.md")
    assert (project.drafts / "sources/tide/original.pdf").read_bytes() == (
        project.root / "tide.pdf"
    ).read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Oka"', '"Nobody"', "No paper 'Nobody'"),
        ('"Oka"', '{tag = "none"}', "No paper has the tag"),
        ('"guide"}', '"../up"}', "needs a slug"),
        ('"guide"}', '"okafor"}', "Two sources"),
        ('"guide"}', '"g", url = "x"}', "exactly one of"),
        ("plan.md", "lost.md", "knowledge base has no"),
        ("knowledge_base", "knowledgebase", "Did you mean `knowledge_base`"),
        ('name = "Cost"', 'name = "Cost"\nstyle = "short"', "Move it above"),
        ('name = "Cost"', 'name = "routing"', "two axes"),
        ('name = "Cost"', 'name = "Cost"\noutput = "../plan.md"', "should be a file name"),
        ('"guide.md"', '"docs\\new.md"', "control character"),
        ('"Routers"', "Routers", "not valid TOML.*line 1"),
    ],
)
def test_a_slip_in_the_topic_file_is_named_before_any_call(project, old, new, said):
    project.edit("topic.toml", old, new)
    with pytest.raises(PapersdError, match=said):
        project.run()
    assert project.asked == []
