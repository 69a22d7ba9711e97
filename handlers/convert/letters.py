"""Turns the characters that a PDF gives into the letters that a reader sees."""

import re
import unicodedata

# Accents that TeX draws on their own, with the combining marks that they stand for.
ACCENTS = dict(
    zip(
        "´`¨ˆ˜¯˘˙˚˝ˇ¸˛",
        "\u0301\u0300\u0308\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
ACCENTS |= {mark: mark for mark in ACCENTS.values()}
RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\u0750-\u077f\ufb1d-\ufdff\ufe70-\ufefc]")
UNSPACED = re.compile("[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff60]")  # Chinese and Japanese

_UNUSUAL = re.compile(
    "[\xad\u0300-\u036f\u200b-\u200f\u2010\u2011\u2e80-\u2fdf\ud800-\udfff\uf700-\ufefe\ufeff\ufffe]"
)
_PRESENTATION_FORM = re.compile("[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]")
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0xFEFF, 0xFFFE]),
    **dict.fromkeys([0x2010, 0x2011], "-"),
    # Adobe's private codes for old-style figures and small capitals.
    **{0xF700 + code: chr(code) for code in (*range(0x30, 0x3A), *range(0x61, 0x7B))},
}


def has_right_to_left(text: str) -> bool:
    """Whether there is more of such a script than an aleph in a formula."""
    return len(RIGHT_TO_LEFT.findall(text)) >= 10


def plain_letters(text: str) -> str:
    """Ligatures as letters, accents composed, and no invisible marks."""
    text = text.replace("\uffff", "")
    if "  " in text:
        text = re.sub("  +", " ", text)
    if text.isascii() or not _UNUSUAL.search(text):
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = (text[:-1] + "-" if text.endswith("\xad") else text).translate(_PLAIN)
    text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    return unicodedata.normalize("NFC", text)
