import json

import pytest

from papersd.handlers.tags.naming import Barred, name_candidates
from tests.handlers.tags.collection import WORDS, described, fill, invented, run
from tests.model_server import ModelServer

TITLES = ["Odor memory in children", "Odors and mood", "Naming odors", "Sleep and odor memory", "The nose"]


def test_approve_and_reject_reach_the_papers_at_once(shelf):
    fill(shelf, tagged=0, untagged=4)
    run(shelf)
    shelf.papersd("tags", "approve", "rye-flour")
    assert "rye-flour" in described(shelf, "bread1").auto_tags
    assert "rye-flour" not in described(shelf, "bread1").proposed_tags
    shelf.papersd("tags", "reject", "Rye Flours")
    assert "rye-flour" not in shelf.text("bread1/description.md")
    assert "cannot be a tag" in shelf.papersd("tags", "approve", "../out", status=2).stderr


def test_rejecting_a_parent_rejects_its_children_until_it_is_approved(shelf):
    shelf.library.vocabulary.write_text("tags:\n  baking/rye-flour: {}\n  baking-soda: {}\n")
    shelf.write_paper("mine", ["baking/yeast", "Baking/crust"], title="Yeast")
    shelf.write_paper("guessed", title="Rye flour and baking soda")
    run(shelf)
    assert set(described(shelf, "guessed").auto_tags) >= {"baking/rye-flour", "baking-soda"}
    assert "stays on 1 paper " in shelf.papersd("tags", "reject", "baking").stdout
    assert described(shelf, "guessed").auto_tags == ("baking-soda",)
    assert described(shelf, "mine").tags == ("baking/yeast", "Baking/crust")
    assert "Approve 'baking' first" in shelf.papersd("tags", "approve", "baking/rye-flour", status=2).stderr
    shelf.papersd("tags", "approve", "baking")
    assert "baking/rye-flour" in described(shelf, "guessed").auto_tags


def test_review_takes_one_key_a_proposal(shelf):
    fill(shelf, tagged=0, untagged=4)
    run(shelf)
    waiting = shelf.json("tags", "list", "--proposals")
    first, second, third = (proposal["tag"] for proposal in waiting[:3])
    shown = shelf.papersd("tags", "review", input="?\na\nr\nm\nfood/grain\ns\n").stdout
    assert waiting[0]["examples"][0] in shown
    listed = {row["tag"]: row for row in shelf.json("tags", "list")}
    assert set(listed) == {first, "food", "food/grain"}
    assert listed["food/grain"]["aliases"] == [third]
    assert listed["food"]["count"] == listed["food/grain"]["guessed"] > 0
    assert second in shelf.text("tags.yaml").partition("rejected:")[2].partition("proposals:")[0]


def test_merge_changes_the_owners_tags_in_their_own_style(shelf):
    styles = {
        "---\ntags:\n  - smell  # mine\n  - x\n---\n": "---\ntags:\n  - mind/odor  # mine\n  - x\n",
        '---\ntags:\n  - "smell"  # it\'s mine\n  - mind/odor\n---\n': "  # it's mine\n  - mind/odor\n",
        "---\ntags: [smell/dogs, mind/odor, smell] # c\n---\n": "tags: [mind/odor/dogs, mind/odor] # c\n",
        "On smell.\n\nTags: bad smell, smell\n": "On smell.\n\nTags: bad smell, mind/odor\n",
    }
    for number, text in enumerate(styles):
        shelf.write_paper(f"p{number}", title=f"Paper {number}", files={"description.md": text})
    shelf.write_paper("broken", files={"description.md": (broken := "---\ntags: [smell]\na: b: c\n---\n")})
    done = shelf.papersd("tags", "merge", "smell", "mind/odor", status=1)
    for number, expected in enumerate(styles.values()):
        assert expected in shelf.text(f"p{number}/description.md")
        assert f"p{number}/description.md" in done.stdout
    assert shelf.text("broken/description.md") == broken
    assert "Did you mean mind/odor" in shelf.papersd("tags", "merge", "mind/odar", "x", status=2).stderr


def test_stray_slashes_and_dots_name_no_other_tag(shelf):
    shelf.write_paper("odd", ["/sea", "sea/", "."], **invented("ocean", 0))
    shelf.write_paper("other", **invented("bread", 0))
    run(shelf)
    assert [(row["tag"], row["count"]) for row in shelf.json("tags", "list")] == [(".", 1), ("sea", 1)]
    assert "There is no tag" in shelf.papersd("tags", "merge", "", "x", status=2).stderr


def test_clusters_become_child_tags(shelf):
    for topic in WORDS:
        for number in range(5):
            shelf.write_paper(f"{topic}{number}", ["science"], **invented(topic, number))
    found = shelf.json("tags", "clusters", "science", "--apply")
    assert sorted({paper[:-1] for paper in cluster["papers"]}.pop() for cluster in found) == sorted(WORDS)
    for cluster in found:
        assert len(cluster["papers"]) == 5
        assert len(cluster["runners_up"]) == 4
        assert described(shelf, cluster["papers"][0]).tags == ("science", cluster["tag"])
        assert cluster["tag"].startswith("science/")


def test_guess_prints_one_tag_whatever_the_order(shelf):
    text = "\n".join(["psychology", "sleep mood", *TITLES])
    assert shelf.papersd("tags", "guess", input=text).stdout == "odor\n"
    assert shelf.papersd("tags", "guess", "\n".join(["", "Odours", *TITLES[::-1]])).stdout == "odor-memory\n"
    assert "No titles" in shelf.papersd("tags", "guess", input="psychology\n", status=2).stderr


def test_a_word_that_only_describes_is_no_name():
    titles = ["Coastal erosion", "Coastal birds and erosion", "On coastal towns"]
    assert name_candidates(titles, Barred("", []))[0] == "erosion"


def test_a_name_with_no_singular_keeps_its_plural():
    titles = ["Wages in the United States", "Rents in the United States"]
    assert name_candidates(titles, Barred("", []))[0] == "united-states"


def test_abstracts_choose_among_the_words_of_a_clusters_titles(shelf):
    texts = {"kelp": "Kelp grows in cold water.", "rye": "Rye grows on poor soil."}
    places = iter(["Kilimanjaro", "Madagascar", "Patagonia", "Newfoundland", "Saskatchewan", "Tasmania"])
    for word, abstract in texts.items():
        for number in range(3):
            title = next(places) if number else f"{word} in {next(places)}"
            shelf.write_paper(f"{word}{number}", title=title, abstract=abstract)
    assert {cluster["tag"] for cluster in shelf.json("tags", "clusters", "--count", 2)} == set(texts)


@pytest.mark.parametrize(("parent", "blacklist"), [("a/odor", ["other"]), ("", ["x/odors", "other"])])
def test_a_barred_name_is_never_given(parent, blacklist):
    assert name_candidates(["Odor", "Odors"], Barred(parent, blacklist)) == ["other-2"]


def test_a_model_names_under_the_same_rules(shelf):
    shelf.open()
    with ModelServer(lambda _: json.dumps({"tags": ["sleep", "../up", "Olfactory Cues"]})) as server:
        shelf.configure(server.config())
        done = shelf.papersd("tags", "guess", input="\n".join(["psychology", "sleep", *TITLES]))
    assert done.stdout == "olfactory-cue\n"
    assert all(title in server.prompts[0] for title in TITLES)
