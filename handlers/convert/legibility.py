"""Whether the text that a source gave for a page is the page's text."""

import re
import unicodedata
from collections import Counter

import numpy as np

from papersd.handlers.convert.page import Sheet

_MIN_CHARACTERS = 25  # fewer, away from the margins, are a stamp or a page number
_MARGIN = 0.1
SCAN_COVER, WHOLE_PAGE = 0.3, 0.85  # shares of a page under images: it may be a scan, and it is one
_STAMP_LENGTH, _STAMP_SIZE = 400, 1 / 60  # characters, and share of the page's height
_MIN_SAMPLE = 150  # characters from which nonsense can be told from symbols
_COMMON_WORDS = (" the ", " of ", " and ")
_UNNAMED = re.compile("[\x00-\x08\x0e-\x1a\x7f-\x9f\ue000-\uf8ff\ufffd]|[À-ÿ](?=[À-ÿ]{2})")
_TOKEN = re.compile(r"\S{4,}")
_ACCENT = re.compile("[\u0300-\u036f]")
_VOWELS = "aeiouyæøœı"
_SENSIBLE = re.compile(
    rf"(?<![^\W_])(?=[^\W\d_]*(?i:[{_VOWELS}]))(?:[A-ZÀ-Þ]?[a-zß-ž]{{2,24}}|[A-Z]{{2,24}})(?![^\W_])"
    r"|(?<![^\W_])\d[\d.,:/%±–-]*(?![^\W_])|[\u0370-\u1fff\u3000-\ud7ff\ufb00-\ufefc\uff00-\uffef]+|\.{4,}|\b[ACGTU]{12,}\b"
)
_PLAIN_WORD = re.compile(r"(?<![^\s(])[^\W\d_][a-zß-ž]{2,24}(?![^\s.,;:)])")
# The least share that these letters have in any language of the Latin script, with room to spare.
_USUAL_LETTERS = {_VOWELS: 0.27, "aeiılnorstu": 0.48}
_IDEOGRAPH = re.compile("[\u3400-\u9fff]")
_LIKE_THE = re.compile(r"(?<= )(?:th[!-~]|t[!-~]e|[!-~]he|tl[il1]e)(?= )")


def is_garbled(sheet: Sheet) -> bool:
    """Whether its fonts give other characters than they draw, or its words have run together."""
    text = _text(sheet)
    if is_english(text) or len(text) < _MIN_CHARACTERS:
        return False
    if len(_UNNAMED.findall(text)) > 0.3 * (len(text) - text.count(" ")):
        return True
    text = _ACCENT.sub("", unicodedata.normalize("NFD", text))
    return any(test(text) for test in (_lacks_words, _is_shifted, _has_odd_letters, _has_odd_ideographs))


def is_english(text: str) -> bool:
    return sum(map(text.count, _COMMON_WORDS)) > len(text) / 400


def is_picture(sheet: Sheet) -> bool:
    """Whether it is covered by images or shapes and has next to no text."""
    top, bottom = _MARGIN * sheet.height, (1 - _MARGIN) * sheet.height
    return sheet.wordless or (
        sheet.cover > SCAN_COVER
        and sum(len(run.text) for run in sheet.runs if top < run.baseline < bottom) < _MIN_CHARACTERS
    )


def is_stamped_image(sheet: Sheet) -> bool:
    """Whether it is one image with a few small words on it, as an archive puts on its scans."""
    if sheet.cover < WHOLE_PAGE or sheet.recognised or len(_text(sheet)) > _STAMP_LENGTH:
        return False
    return all(run.size < _STAMP_SIZE * sheet.height for run in sheet.runs)


def is_misread(sheet: Sheet) -> bool:
    """Whether it has a scanner's text that gets even "the" wrong, often and in many ways."""
    if not sheet.recognised:
        return False
    spellings = Counter(_LIKE_THE.findall(_text(sheet)))
    right = spellings.pop("the", 0)
    return len(spellings) > 3 and max(spellings.values()) < right < 3 * spellings.total()


def _text(sheet: Sheet) -> str:
    return "".join([run.text if run.text[:1] == " " else " " + run.text for run in sheet.runs])


def _lacks_words(text: str) -> bool:
    long = " ".join(_TOKEN.findall(text))
    sensible = sum(map(len, _SENSIBLE.findall(long)))
    return len(long) > max(_MIN_SAMPLE, len(text) / 2) and sensible < 0.3 * len(long)


def _is_shifted(text: str) -> bool:
    """Whether "the" is all over it under other codes, as where glyphs' numbers are taken for letters."""
    codes = np.array([*map(ord, text)])
    steps = np.diff(codes)
    found = (steps[:-1] == ord("h") - ord("t")) & (steps[1:] == ord("e") - ord("h")) & (codes[:-2] > ord("9"))
    firsts = Counter(chr(code) for code in codes[:-2][found])
    del firsts["t"], firsts["T"]
    return max(firsts.values(), default=0) > max(8, len(text) / 200)


def _has_odd_letters(text: str) -> bool:
    letters = "".join(_PLAIN_WORD.findall(text)).lower()
    odd = any(
        sum(map(letters.count, usual)) < share * len(letters) for usual, share in _USUAL_LETTERS.items()
    )
    return odd and len(letters) > max(3 * _MIN_SAMPLE, len(text) / 3)


def _has_odd_ideographs(text: str) -> bool:
    """Real text keeps to the everyday characters of one country."""
    found = "".join(_IDEOGRAPH.findall(text))
    everyday = max(len(found.encode(country, "ignore")) // 2 for country in ("gb2312", "big5", "shift_jis"))
    return len(found) > max(_MIN_SAMPLE, len(text) / 2) and everyday < 0.8 * len(found)
