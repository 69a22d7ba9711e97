"""Checks a quotation against a paper's text: is it there, where, and if not, what is nearest."""

from papersd.handlers.quotes.qualifiers import hedges
from papersd.handlers.quotes.text import Match, Miss, PaperText

__all__ = ["Match", "Miss", "PaperText", "hedges"]
