"""The form that a reply must have: stating it in a prompt, and holding a reply to it."""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any, TypeVar, cast

import msgspec

from papersd.handlers.model.errors import BadReply
from papersd.library.errors import PapersdError
from papersd.library.markdown import fenced, one_line
from papersd.library.text_files import decode

T = TypeVar("T")

OBJECTS_TRIED = 50  # braces in the chatter around a reply; trying them all would be quadratic

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_WRAPPED = re.compile(r"(`{3,})(?:markdown|md)\n(.*)\n\1", re.DOTALL)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def schema_of(reply_type: type[Any]) -> dict[str, Any] | None:
    if reply_type is str:
        return None
    (top,), named = msgspec.json.schema_components([reply_type], ref_template="{name}")
    return cast(dict[str, Any], _inlined(top, named))


def work_packet(prompt: str, reply_type: type[Any]) -> str:
    """The prompt with the form of its reply: all that a model, or someone's agent, needs."""
    schema = schema_of(reply_type)
    if schema is None:
        return prompt
    stated = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
    return f"{prompt.rstrip()}\n\n{_template('shape.md').substitute(schema=stated)}"


def sent_back(reply: str, faults: Sequence[str]) -> str:
    """What follows the packet when it is asked again."""
    listed = "\n".join(f"- {one_line(fault)}" for fault in faults)
    return "\n" + _template("again.md").substitute(reply=fenced(reply) if reply else "", faults=listed)


def parse_reply(text: str, reply_type: type[T]) -> T:
    """Forgives a fence, chatter and thinking aloud around the reply. Raises BadReply."""
    text = _THINKING.sub("", text).strip()
    if not text:
        raise BadReply("the reply is empty")
    if reply_type is str:
        wrapped = _WRAPPED.fullmatch(text)
        return cast(T, wrapped[2] if wrapped else text)
    length, problem, position = 0, "the reply holds no JSON object", 0
    for _ in range(OBJECTS_TRIED):
        start = text.find("{", position)
        if start < 0:
            break
        try:
            found, position = json.JSONDecoder(strict=False).raw_decode(text, start)
            whole = _LONE_SURROGATE.sub("", json.dumps(found, ensure_ascii=False))
            return msgspec.json.decode(whole, type=reply_type, strict=False)
        except json.JSONDecodeError as error:
            position = max(error.pos, start + 1)
            fault = f"not valid JSON at line {error.lineno}: {error.msg}"
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            position, fault = max(position, start + 1), f"the reply does not fit the schema: {error}"
        if position - start > length:  # the longest object is the one that was meant
            length, problem = position - start, fault
    raise BadReply(problem)


def read_answer(path: Path, reply_type: type[T]) -> T:
    """The reply in the file that `--answer` names; `-` is standard input. Raises BadReply."""
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise PapersdError(f"Cannot read the answer {path}: {error.strerror}.") from error
    try:
        return parse_reply(decode(data), reply_type)
    except BadReply as error:
        raise BadReply(f"{path}: {error}. Nothing was written. `--prompt` shows the form.") from error


def _template(name: str) -> Template:
    return Template((Path(__file__).parent / "templates" / name).read_text(encoding="utf-8"))


def _inlined(node: Any, named: dict[str, Any]) -> Any:
    """Without references, which small models and some servers do not follow."""
    if isinstance(node, list):
        return [_inlined(item, named) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        target = {key: value for key, value in named[node["$ref"]].items() if key != "title"}
        node = target | {key: value for key, value in node.items() if key != "$ref"}
    return {key: _inlined(value, named) for key, value in node.items()}
