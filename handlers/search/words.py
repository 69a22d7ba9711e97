"""The words of a text as the index sees them. Papers and queries are folded alike."""

import re
import unicodedata
from functools import lru_cache

from papersd.library.names import fold

# Scripts without spaces between words: Thai to Khmer, kana, Han and Hangul. Each letter is a word of its own.
_UNSPACED = (
    *(("\u0e00", "\u0eff"), ("\u1000", "\u109f"), ("\u1780", "\u17ff"), ("\u3005", "\u9fff")),
    *(("\uac00", "\ud7a3"), ("\uf900", "\ufaff"), ("\uff66", "\uff9f"), ("\U00020000", "\U0003134f")),
)
STOP_WORDS = frozenset(
    """a about after al all also an and any are as at be been between both but by can could did do does each
    et for from had has have how however i if in into is it its may more most no not of on one or other our
    over paper s should such than that the their them then there these they this those through to two under
    use used using versus via vs was we were what when where whether which while who why will with
    would""".split()  # noqa: SIM905
)

# Short runs, since their folding is cached.
_NOT_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]{0,15}[\u3099\u309a\uff9e\uff9f]?")
_PLAIN = bytes(c if c > 127 or chr(c).isalnum() or chr(c) == "\n" else ord(" ") for c in range(256)).lower()
_LANGUAGES = {"plusplus": re.compile(r"\+\+(?<=\b[cC]\+\+)"), "sharp": re.compile(r"#(?<=\b[cCfF]#)")}
_CHANGES_LENGTH = re.compile(r"[^\x00-\x7f][\u3099\u309a\uff9e\uff9f]?|\b(?:[cC]\+\+|[cCfF]#)")
_SILENT = "\u00ad\u200c\u200d\u2060\ufeff"


def folded(text: str) -> str:
    """Lower-case words without accents or punctuation, with spaces between them. Line breaks stay."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: _folded_run(run[0]), text)
    for name, sign in _LANGUAGES.items():
        text = sign.sub(f"{name} ", text)
    return text.encode().translate(_PLAIN).decode()


def folded_with_origins(text: str) -> tuple[str, list[int], list[int]]:
    """The folded text, and for each of its characters where in `text` its source starts and ends."""
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for odd in (*_CHANGES_LENGTH.finditer(text), None):
        start, end = odd.span() if odd else (len(text), len(text))
        pieces += [text[done:start].encode().translate(_PLAIN).decode(), folded(text[start:end])]
        starts += [*range(done, start), *[start] * len(pieces[-1])]
        ends += [*range(done + 1, start + 1), *[end] * len(pieces[-1])]
        done = end
    return "".join(pieces), starts, ends


def words(text: str) -> list[str]:
    return folded(text).split()


def phrase(text: str) -> str:
    return " ".join(words(text))


def is_unspaced(word: str) -> bool:
    return not word.isascii() and any(first <= word[0] <= last for first, last in _UNSPACED)


@lru_cache(maxsize=4096)
def _folded_run(run: str) -> str:
    # Half-width kana carry their voicing mark as a second character.
    composed = unicodedata.normalize("NFKC" if "\uff9e" in run or "\uff9f" in run else "NFC", run)
    return "".join(map(_folded_letter, composed))


@lru_cache(maxsize=8192)
def _folded_letter(letter: str) -> str:
    kind = unicodedata.category(letter)
    if kind[0] in "LM" and is_unspaced(letter):
        return f" {unicodedata.normalize('NFKC', letter)} "
    if letter in _SILENT or unicodedata.combining(letter):
        return ""
    if kind[0] == "M":  # a vowel sign
        return letter
    if unicodedata.decomposition(letter).startswith("<super>"):  # a footnote mark is no part of its word
        return f" {fold(letter)}"
    return fold(letter) or " " if kind[0] in "LN" else " "
