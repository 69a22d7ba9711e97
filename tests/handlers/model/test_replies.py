import json
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papersd.handlers.model import BadReply, chunks, count_tokens, parse_reply, work_packet
from papersd.library.markdown import fenced


@dataclass(frozen=True)
class Part:
    title: str


@dataclass(frozen=True)
class Whole:
    parts: list[Part]


@pytest.mark.parametrize(
    "form", ["%s", "```json\n%s\n```", 'Sure {as asked}: {"a": 1} %s Done.', '<think>{"parts": []}</think>%s']
)
def test_reply_is_found_in_what_surrounds_it(form):
    assert parse_reply(form % '{"parts": [{"title": "a } b"}]}', Whole) == Whole([Part("a } b")])


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (" ", "empty"),
        ("I cannot.", "no JSON"),
        ('{"parts": [{"title": "a"},', "not valid JSON"),
        ('{"parts": [{"title": 1}]}', r"\$.parts\[0\].title"),
        ('{"a":' * 5000, "schema|JSON"),
    ],
)
def test_fault_of_a_malformed_reply_is_named(reply, fault):
    with pytest.raises(BadReply, match=fault):
        parse_reply(reply, Whole)


def test_packet_states_the_schema_without_references():
    schema = json.loads(work_packet("Read.", Whole).splitlines()[-1])
    assert schema["properties"]["parts"]["items"]["properties"] == {"title": {"type": "string"}}


def test_text_cannot_close_its_fence():
    assert fenced("a\n````\nb").splitlines() == ["`````text", "a", "````", "b", "`````"]


@given(st.text("ab 1.\n漢", max_size=300), st.integers(1, 60))
def test_chunks_fit_and_lose_nothing(text, tokens):
    parts = chunks(text, tokens)
    assert "".join(parts) == text
    assert all(count_tokens(part) <= tokens for part in parts)
