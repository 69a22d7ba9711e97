"""Checks every citation of a Markdown document against its source. Needs no model."""

from papersd.handlers.verify.axis import axis_findings, is_axis_document
from papersd.handlers.verify.blocks import Block, read_blocks
from papersd.handlers.verify.claims import claim_findings
from papersd.handlers.verify.findings import Finding
from papersd.handlers.verify.marks import Citation, citations_in, marks_in
from papersd.handlers.verify.nearby import KB_LIST, KB_SUFFIXES, SOURCES, Nearby
from papersd.handlers.verify.sources import Source, Sources

__all__ = [
    "KB_LIST",
    "KB_SUFFIXES",
    "SOURCES",
    "Block",
    "Citation",
    "Finding",
    "Nearby",
    "Source",
    "Sources",
    "citations_in",
    "marks_in",
    "read_blocks",
    "verify",
]


def verify(markdown: str, sources: Sources, axis: bool = False) -> list[Finding]:
    """The faults by line. The rules for an axis document apply if `axis` is set or it looks like one."""
    blocks = read_blocks(markdown)
    findings = list(claim_findings(blocks, sources))
    if axis or is_axis_document(blocks):
        findings += axis_findings(blocks, sources)
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.line)
