"""Keeps a paper's words as text in Markdown: no heading, HTML, link, fence or `@path` import."""

import re

COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)

_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACTIVE = re.compile(
    r"""(?=[\\`<>!@\[(]) (?:       # passes over ordinary letters quickly
        \\(?=[!-/:-@\[-`{-~]|$)   # a backslash that would escape what follows
      | `
      | <(?=[A-Za-z/!?]) | (?<=<)! | (?<=[A-Za-z"'/-])>
      | (?<![^\W_])@              # an address keeps its @
      | \[(?=\[) | (?<=\[)\[ | (?<=\])\(
    )""",
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"[#>|]|~~~|[-=_*]+ *[-=_* ]*$|[-+*] |\[[^\]]*\]:")
_LIST_NUMBER = re.compile(r"^(\d+)([.)] +[#>~])")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_ESCAPED_OR_SIGN = re.compile(r"\\.|(\W)")


def one_line(text: str) -> str:
    """The text on one line, without control characters. Safe for a terminal or a log."""
    return " ".join(_CONTROL.sub("", text).split())


def escape(text: str, also: str = "") -> str:
    """One line of Markdown that shows `text` and does nothing else, wherever it is put.

    `also` lists further signs to escape, such as the "|" that would end a table's cell.
    """
    line = _ACTIVE.sub(r"\\\g<0>", one_line(text))
    line = "\\" + line if _BLOCK_START.match(line) else _LIST_NUMBER.sub(r"\1\\\2", line)
    if any(sign in line for sign in also):
        return _ESCAPED_OR_SIGN.sub(
            lambda sign: f"\\{sign[0]}" if sign[1] and sign[1] in also else sign[0], line
        )
    return line


def line_at(text: str, position: int) -> int:
    """Counted from 1."""
    return text.count("\n", 0, position) + 1


def fenced(text: str, language: str = "text") -> str:
    """The text in a fence that nothing in it can close."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.strip()}\n{fence}"


def unescape(markdown: str) -> str:
    return _ESCAPED.sub(r"\1", markdown)
