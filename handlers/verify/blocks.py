"""A Markdown document as a flat list of blocks that know their lines."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from papersd.library.markdown import COMMENT

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock

_FRONTMATTER = re.compile(r"\A---[ \t]*\n(?:[\w-]+:.*\n)(?:.*\n)*?---[ \t]*(?=\n|\Z)")
_MARKER = re.compile(
    r"^[*_ ]*(?:⚠\ufe0f?[*_ ]*(SPECULATIVE|DIVERGES FROM KB)|✦[*_ ]*(NEW)|∅[*_ ]*(NOT FOUND IN SOURCES))"
    r"[*_]*:",
    re.MULTILINE,
)
_MARKER_WITH_TEXT = re.compile(rf"{_MARKER.pattern}(?=[^\w⚠✦∅]*\w)", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "paragraph", "fence", "header row", "row"]
    line: int
    text: str  # as written, but for comments
    level: int = 0  # of a heading; of anything else, how deep it is in lists
    quoted: bool = False
    cells: tuple[str, ...] = ()
    language: str = ""  # of a fence
    closed: bool = True  # a fence has its end

    @property
    def markers(self) -> list[str]:
        """Such as "NEW", for each marker with its text in a blockquote."""
        found = _MARKER_WITH_TEXT.findall(self.text) if self.quoted and self.kind == "paragraph" else []
        return ["".join(names) for names in found]

    @property
    def in_table(self) -> bool:
        return self.kind in ("header row", "row")

    def line_at(self, position: int) -> int:
        return self.line + self.text.count("\n", 0, position)


def read_blocks(markdown: str) -> list[Block]:
    from markdown_it import MarkdownIt

    # Indented text and HTML are read as prose, so that no claim in them goes unchecked.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable("table")
    parser.block.ruler.before("lheading", "indented fence", _outdent_fence)
    tokens = parser.disable(["code", "reference", "inline"]).parse(_FRONTMATTER.sub(_blank, markdown))
    blocks: list[Block] = []
    opened: list[str] = []
    cells: list[str] = []
    line = quote_line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.type == "blockquote_open" and "blockquote" not in opened:
            quote_line = line
        if token.nesting > 0:
            opened.append(token.tag)
        elif token.nesting < 0:
            opened.pop()
        depth, quoted = opened.count("li"), "blockquote" in opened
        if token.type == "fence" and token.map:
            closed = token.map[1] - token.map[0] - 1 > len(token.content.removesuffix("\n").split("\n"))
            closed = closed or (not token.content and token.map[1] - token.map[0] > 1)
            blocks.append(Block("fence", line, token.content, depth, quoted, (), token.info.strip(), closed))
        elif token.type == "tr_close":
            kind: Literal["header row", "row"] = "header row" if "thead" in opened else "row"
            blocks.append(Block(kind, line, " | ".join(cells), depth, quoted, tuple(cells)))
            cells = []
        elif token.type == "inline":
            text = COMMENT.sub(_blank, token.content)
            if "tr" in opened:
                cells.append(text)
            elif opened[-1] != "p":
                blocks.append(Block("heading", line, text, int(opened[-1][1]), quoted))
            elif quoted and blocks and _is_marker_since(blocks[-1], quote_line):
                # A marker's further paragraphs and lists are part of it.
                gap = "\n" * (line - blocks[-1].line_at(len(blocks[-1].text)))
                blocks[-1] = replace(blocks[-1], text=blocks[-1].text + gap + text)
            elif text.strip():
                blocks.append(Block("paragraph", line, text, depth, quoted))
    return blocks


def _is_marker_since(block: Block, line: int) -> bool:
    return block.kind == "paragraph" and block.line >= line and bool(_MARKER.match(block.text))


def _outdent_fence(state: "StateBlock", start: int, end: int, _silent: bool) -> bool:
    """Lets a fence end a paragraph however far it is indented. Takes no lines itself."""
    for line in range(start + 1, end):
        if state.isEmpty(line) or state.sCount[line] < state.blkIndent:
            break
        if state.src.startswith(("```", "~~~"), state.bMarks[line] + state.tShift[line]):
            state.sCount[line] = min(state.sCount[line], state.blkIndent + 3)
            break
    return False


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
