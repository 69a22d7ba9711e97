"""Fills the Jinja templates of prompts and pages. "passes/notes.md" is handlers/passes/templates/notes.md."""

import shlex
from functools import cache, partial
from pathlib import Path

import jinja2

from papersd.library.frontmatter import scalar
from papersd.library.markdown import escape, fenced, one_line
from papersd.library.wikilinks import wikilink

_FILTERS = {
    "line": one_line,
    "text": escape,
    "cell": partial(escape, also="|"),
    "prose": partial(escape, also="["),  # cannot pass for a citation or a label
    "fenced": fenced,
    "link": wikilink,
    "yaml": scalar,
    "shell": lambda word: shlex.quote(str(word)),
}


def fill(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values).strip() + "\n"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_load),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(_FILTERS)
    return environment


def _load(template: str) -> str:
    package, name = template.split("/")
    return (Path(__file__).parent / package / "templates" / name).read_text(encoding="utf-8")
