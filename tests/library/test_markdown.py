import re

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from papersd.library.fulltext import heading, page_mark, passages, sections
from papersd.library.markdown import escape, one_line, unescape
from papersd.library.records import Section

PIECES = ["<script>", "<!-- papersd:end -->", "<!-- page 9 -->", "@file", "![a](b)", "[[x]]", "[a]: b", "1. "]
hostile = st.lists(st.sampled_from([*PIECES, *"\\`#>|~-=[]()<!@ \n\x1ba1."])).map("".join)


@given(hostile)
def test_escaped_text_is_only_text(text):
    escaped = escape(text)
    assert unescape(escaped) == one_line(text)
    html = MarkdownIt().render(escaped)
    assert set(re.findall(r"</?(\w+|!)", html)) <= {"p", "ol", "li"}
    assert not re.search(r"(^|\s)@|<!--|\[\[", escaped)


@given(hostile)
def test_escaped_text_stays_in_its_cell_and_opens_no_bracket(text):
    escaped = escape(text, also="|[")
    assert unescape(escaped) == one_line(text)
    assert not {"|", "["} & set(re.sub(r"\\.", "", escaped))


def test_floats_after_the_reference_list_are_no_references():
    markdown = "Prose.\n## Works cited\nLode, 1999.\nTable 1. Silt.\n| a | b |\n## Appendix\nMore."
    assert [passage.text for passage in passages(markdown) if passage.is_reference] == ["Lode, 1999."]


@given(hostile)
def test_a_passage_keeps_its_page_and_section(text):
    section = Section("A Model", 1, 2, "IV")
    markdown = f"{page_mark(2)}\n\n{heading(section)}\n\n{escape(text + ' x')} {page_mark(3)} more\n"
    assert sections(markdown) == [section]
    assert [(passage.text, passage.page) for passage in passages(markdown)] == [
        (one_line(text + " x"), 2),
        ("more", 3),
    ]
