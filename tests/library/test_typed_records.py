import pytest

from papersd.library.errors import BrokenFile
from papersd.library.metadata import overlay, parse_metadata
from papersd.library.records import Author, Header
from papersd.library.vocabulary import parse_vocabulary


@pytest.mark.parametrize("key", ["year", "Year"])
def test_field_typed_above_its_empty_twin_counts(key):
    text = f'{{"{key}": 2020, "year": null, "Authors": [{{"Family": "Okafor", "Given": "Ada"}}]}}'
    header = overlay(Header(), parse_metadata(text, ""))
    assert (header.year, header.authors) == (2020, (Author("Ada", "Okafor"),))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"title": "A", "title": "B"}', "twice"),
        ('{"Title": "A", "title": "B"}', "twice"),
        ('{"title": “A”}', "left double quotation mark"),
    ],
)
def test_slip_in_metadata_is_named(text, cause):
    with pytest.raises(BrokenFile, match=cause):
        parse_metadata(text, "")


@pytest.mark.parametrize("first", ["Tags: [a]", "tags:\n- a", "tags:  # mine\n\n  a: {}"])
def test_section_that_would_hide_an_earlier_one_is_named(first):
    with pytest.raises(BrokenFile, match="twice"):
        parse_vocabulary(f"{first}\nrejected:\ntags: [b]\n")


def test_section_added_below_an_empty_one_counts():
    assert list(parse_vocabulary("tags:  # a - b\n\n# c\nrejected:\ntags: [b]\n").tags) == ["b"]
