"""Checks each claim: its source and place exist, and its label has what it requires."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from papersd.handlers.verify.axis import sketch_lines
from papersd.handlers.verify.blocks import Block
from papersd.handlers.verify.findings import Finding
from papersd.handlers.verify.marks import (
    Citation,
    Label,
    is_legend,
    marks_in,
    unclosed_citations,
    without_marks,
)
from papersd.handlers.verify.quotations import quotation_findings
from papersd.handlers.verify.sources import Sources
from papersd.library.sentences import split_sentences

FEWEST_REASONING_WORDS = 3
PROSE_FENCES = ("", "text", "txt", "plain", "plaintext", "quote")  # any other language is code

_CONNECTIVE = re.compile(
    r"(?i)\b(?:because|since|so|therefore|thus|hence|impl(?:y|ies)|follows|given|together)\b"
)
_ESCAPED_LABEL = re.compile(r"\\\[DIRECT\\?\]\W*\Z")  # as some editors save it
_SUPPORT = re.compile(r"(?i)\W*(?:reason|because|since|from|based|sources?|places|evidence|basis|inferred)")


@dataclass
class _Claim:
    label: Label
    before: str  # the text since the last claim
    after: str  # and up to the next
    citations: list[Citation] = field(default_factory=list)


def claim_findings(blocks: list[Block], sources: Sources) -> Iterator[Finding]:
    needs_no_label = sketch_lines(blocks)
    taken: set[int] = set()  # the lines of fences that a claim has taken
    for n, block in enumerate(blocks):
        if block.kind == "fence":
            if not block.closed:
                yield Finding(block.line, "structure", "the fenced block never ends. Close it.")
            continue
        for start in unclosed_citations(block.text):
            yield Finding(block.line_at(start), "label", 'the citation is not written as [slug §"Heading"].')
        has_quotation = any(fence.language in PROSE_FENCES for fence in _fences_after(blocks, n))
        if has_quotation and (escaped := _ESCAPED_LABEL.search(block.text)):
            message = "the brackets are escaped, so the quotation is not checked. Remove the backslashes."
            yield Finding(block.line_at(escaped.start()), "label", message)
        marks = _marks(block, sources, has_quotation)
        citations = [mark for mark in marks if isinstance(mark, Citation)]
        for citation in citations:
            yield from _place_findings(citation, block.line_at(citation.start), sources)
        claims = _claims(block, marks)
        # Without a label, the words under a marker would look quoted and go unchecked.
        is_exempt = block.in_table or (block.markers and not has_quotation) or block.line in needs_no_label
        if citations and not (claims or is_exempt):
            yield _unlabelled(block, citations[0])
        direct = [claim for claim in claims if claim.label.name == "DIRECT"]
        for claim in claims:
            if claim.label.name == "DIRECT":
                fences = [fence for fence in _fences_after(blocks, n) if fence.line not in taken]
                own = fences[:1]
                if claim is direct[-1] and not block.in_table:
                    own += [fence for fence in fences[1:] if fence.language in PROSE_FENCES]
                taken.update(fence.line for fence in own)
                yield from _direct(block, claim, own, sources)
            elif claim.label.name == "INFERRED":
                support = _support(blocks, n) if claim is claims[-1] else []
                needs_no_label.update(part.line for part in support)
                yield from _inferred(block, claim, support, sources)
            else:
                yield from _speculative(blocks, n, claim)


def _place_findings(citation: Citation, line: int, sources: Sources) -> Iterator[Finding]:
    source = sources.get(citation.source)
    if source is None:
        yield Finding(line, "source", sources.no_such_source(citation.source))
    elif not source.find(citation.place):
        yield Finding(line, "section", source.no_such_place(citation.place))


def _unlabelled(block: Block, citation: Citation) -> Finding:
    message = f"{citation} has no label. Follow it with [DIRECT], [INFERRED] or [SPECULATIVE]."
    return Finding(block.line_at(citation.start), "label", message)


def _marks(block: Block, sources: Sources, has_quotation: bool) -> list[Citation | Label]:
    """None where they only explain the notation."""
    marks = marks_in(block.text)
    cites = any(isinstance(m, Citation) and (not m.incidental or sources.get(m.source)) for m in marks)
    labels = any(isinstance(m, Label) and not m.incidental for m in marks) and not is_legend(block.text)
    opens_quotation = has_quotation and re.search(r"\][\W_]*\[DIRECT\][\W_]*\Z", block.text)
    return marks if cites or labels or opens_quotation else []


def _claims(block: Block, marks: list[Citation | Label]) -> list[_Claim]:
    """A citation belongs to the label that follows it, or to the last one."""
    labels = [mark for mark in marks if isinstance(mark, Label)]
    ends = [0, *(label.end for label in labels)]
    starts = [*(label.start for label in labels[1:]), len(block.text)]
    claims = [
        _Claim(label, block.text[begin : label.start], block.text[label.end : end])
        for label, begin, end in zip(labels, ends, starts, strict=False)
    ]
    for mark in marks:
        if claims and isinstance(mark, Citation):
            owner = next((claim for claim in claims if claim.label.start > mark.start), claims[-1])
            owner.citations.append(mark)
    return claims


def _after(blocks: list[Block], n: int) -> Iterator[Block]:
    """What follows a block, or the table that it is in."""
    start = n + 1
    while blocks[n].in_table and start < len(blocks) and blocks[start].kind == "row":
        start += 1
    return (blocks[later] for later in range(start, len(blocks)))


def _fences_after(blocks: list[Block], n: int) -> Iterator[Block]:
    return takewhile(lambda block: block.kind == "fence", _after(blocks, n))


def _direct(block: Block, claim: _Claim, fences: list[Block], sources: Sources) -> Iterator[Finding]:
    line = block.line_at(claim.label.start)
    if not claim.citations:
        yield Finding(line, "label", '[DIRECT] has no citation. Put [slug §"Heading"] before it.')
    elif not fences or not all(fence.text.strip() for fence in fences):
        yield Finding(line, "label", "[DIRECT] is not followed by the exact words in a fenced block.")
    else:
        # Citations earlier in the sentence are mentions; those beside the label own the quotation.
        beside = [c for c in claim.citations if not _words(block.text[c.end : claim.label.start])]
        owners = [c for c in beside if c.start < claim.label.start] or claim.citations[-1:]
        yield from quotation_findings(line, claim.before, owners, [fence.text for fence in fences], sources)
        for citation in claim.citations:
            if citation not in owners and not block.markers and _ends_sentence(block, citation):
                yield _unlabelled(block, citation)


def _ends_sentence(block: Block, citation: Citation) -> bool:
    """As the citation of another claim does, and a mention does not."""
    before, after = block.text[: citation.start], block.text[citation.end :]
    return bool(
        re.match(r" *\n[A-Z]", after) or (before.endswith(". ") and re.match(r"\s+[A-Z]|\s*\Z", after))
    )


def _support(blocks: list[Block], n: int) -> list[Block]:
    """The list, blockquote or paragraphs under an inference that give its places and reasoning."""

    def supports(block: Block) -> bool:
        marks = marks_in(block.text)
        if block.kind != "paragraph" or block.markers or any(isinstance(mark, Label) for mark in marks):
            return False
        if block.level < blocks[n].level or (
            blocks[n].level and block.level == blocks[n].level and not block.quoted
        ):
            return bool(_SUPPORT.match(block.text))
        argues = (
            not marks or _SUPPORT.match(block.text) or (len(marks) > 1 and _CONNECTIVE.search(block.text))
        )
        return block.quoted or block.level > blocks[n].level or bool(argues)

    return list(takewhile(supports, _after(blocks, n)))


def _inferred(block: Block, claim: _Claim, support: list[Block], sources: Sources) -> Iterator[Finding]:
    line = block.line_at(claim.label.start)
    further = [mark for part in support for mark in marks_in(part.text) if isinstance(mark, Citation)]
    places = set()
    for citation in claim.citations + further:
        source = sources.get(citation.source)
        found = source.find(citation.place) if source else []
        places.add((citation.source, found[0] if found else citation.place))
    if len(places) < 2:
        yield Finding(line, "label", f"[INFERRED] needs two or more different places, and has {len(places)}.")
    following = _words(" ".join([claim.after, *(part.text for part in support)]))
    stated = without_marks(claim.before)
    is_argued = _CONNECTIVE.search(stated) or len(split_sentences(stated)) > 1
    if len(following) < FEWEST_REASONING_WORDS and not is_argued:
        yield Finding(
            line, "label", "[INFERRED] gives no reasoning. Say after the label how the claim follows."
        )


def _speculative(blocks: list[Block], n: int, claim: _Claim) -> Iterator[Finding]:
    quotes = takewhile(lambda block: block.quoted, _after(blocks, n))
    if not any("SPECULATIVE" in block.markers for block in (blocks[n], *quotes)):
        message = '[SPECULATIVE] is not followed by a blockquote "> ⚠ SPECULATIVE: …" that says why.'
        yield Finding(blocks[n].line_at(claim.label.start), "label", message)


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", without_marks(text)) if word != "and"]
