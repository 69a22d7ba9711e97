import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from papersd.library.description import parse_description
from papersd.library.errors import BrokenFile
from papersd.library.frontmatter import parse, with_list

names = st.text(min_size=1) | st.sampled_from(["no", "2020", "1.10", "a: b", "#x", "null", "a, b", "---"])


@given(st.lists(names.filter(lambda name: name == name.strip()), unique=True))
def test_any_list_reads_back_and_other_lines_stay(items):
    head, tail = "---\n# mine\ntags:\n  - a  # why\n", "last: 1\n---\nBody\n---\n"
    edited = with_list(f"{head}Auto_Tags:\n- old\n- older\n{tail}", "auto_tags", items)
    assert edited.startswith(head)
    assert edited.endswith(tail)
    assert list(parse(edited).items("auto_tags")) == items
    assert yaml.safe_load(edited[4 : -len("---\nBody\n---\n")])["auto_tags"] == items


@given(st.text("-:[]{}\"'#&*!, \n\tatgs"))
def test_any_frontmatter_is_edited_rightly_or_refused(block):
    text = f"---\n{block}\n---\nBody\n"
    before = parse(text)
    try:
        after = parse(with_list(text, "auto_tags", ["x"]))
    except BrokenFile:
        return
    assert (after.fields, after.body) == (before.fields | {"auto_tags": ["x"]}, before.body)


@pytest.mark.parametrize(
    "text",
    [
        "---\ntags: [no, 1.10]\n---\nWords.",
        "---\nTAGS:\n- no\n- 1.10\n---\nWords.",
        "---\ntags: no, 1.10\n---\n# Heading\nWords.",
        "---\ntitle: a: b\ntags: [no, 1.10]\n---\nWords.",
        "Words.\n\nTags: no, 1.10\n",
        "Words.\n**Tags:** #no, #1.10",
    ],
)
def test_tags_are_strings_in_every_form(text):
    description = parse_description(text)
    assert (description.tags, description.own_words) == (("no", "1.10"), "Words.")


def test_comments_on_our_key_outlive_its_rewriting():
    edited = with_list('---\nauto_tags: ["a #b"]  # why\n  # and why\n---\n', "auto_tags", ["c"])
    assert edited == "---\nauto_tags: [c]\n# why\n# and why\n---\n"


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("tags:a\nauto_tags: []", "one after each colon"),
        ("tags:[a]", "one after each colon"),
        ("tags:\xa0[a]", "no-break space"),
        ("tags: #a #b", "starts a comment"),
        ("tags:\n  - a\n  - #b", "starts a comment"),
        ("Tags: [a]\ntags: []", "twice"),
        ("tag: [a]", "`tag` is not read"),
    ],
)
def test_slip_that_would_lose_a_tag_is_named(block, cause):
    assert cause in parse_description(f"---\n{block}\n---\n").fault.message


@pytest.mark.parametrize(
    "block", ["tags: #mine\n  - a", "tags: []\ntags: [a]", "tags: [“a”] #b", "tags: ['#a']"]
)
def test_slip_that_loses_nothing_is_forgiven(block):
    description = parse_description(f"---\n{block}\n---\n")
    assert (description.tags, description.fault) == (("a",), None)


@given(
    st.lists(st.sampled_from(["tags:", "b:", " ", "\xa0", "\n", "\t", "a", "[", "]", "- ", "#", '"', ": "]))
)
def test_no_typing_makes_the_reader_fail(pieces):
    parse_description(f"---\n{''.join(pieces)}\n---\n")
