"""What the wording of a line says about its part on a first page. The word lists are in words.toml."""

import re
import tomllib
from importlib.resources import files

from papersd.library.names import fold

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(fold(_LISTS[name]).split())


def _phrases(*names: str, spaced: bool = False) -> str:
    """A pattern for the phrases, longest first. Labels are often set with spaces between their letters."""
    phrases = sorted((phrase for name in names for phrase in _LISTS[name]), key=len, reverse=True)
    if spaced:
        return "|".join(r"\s?".join(map(re.escape, phrase.replace(" ", ""))) for phrase in phrases)
    return "|".join(map(re.escape, phrases))


def _label(*names: str, spaced: bool = False) -> re.Pattern[str]:
    return re.compile(rf"[\W\d]{{0,6}}(?P<label>{_phrases(*names, spaced=spaced)})(?![a-zà-ÿа-я])", re.I)


FUNCTION_WORDS = _words("function")
INSTITUTIONS = _words("institution")
POSTS = _words("post")
COUNTRIES = _words("country")
DEGREES = _words("degree")
PERIODICALS = _words("periodical")
DOCUMENTS = _words("document")
FAMILY_INITIALS = frozenset(_LISTS["family_initials"])
PLACES = frozenset(_LISTS["places"])
AFFILIATIONS = INSTITUTIONS | COUNTRIES | POSTS | _words("address")
_GENRES = _words("genre")
_COVER_PHRASES: list[str] = _LISTS["cover"]

ABSTRACT = _label("abstract", spaced=True)
SUMMARY = _label("summary", spaced=True)
KEYWORDS = _label("keywords", spaced=True)
PART = _label("parts")
ASIDE = _label("aside", spaced=True)
OTHERS = _label("others")
OPENING = re.compile(
    rf"\W?(?P<number>(?:[01I]\.?0?)?)[\s|.]*(?P<label>{_phrases('opening', spaced=True)})", re.I
)
_NOTE = _label("note")
_RIGHTS = re.compile(r"[©Ⓒⓒ]|\W?c\W? ?(?:19|20)\d\d |\W*(?:19|20)\d\d,? (?:The Author|Elsevier|Published)")
_LABEL_END = re.compile(r"\s*(?:[:：.—–|\]】]|-+(?![a-z]))+\s*")
_NOTE_GOES_ON = re.compile(r"\s*(?:$|[:：.©(]|[^a-z\s]|(?:on|by|online|in|to|for|should|this|as|under|of)\b)")

LINK = re.compile(r"\w@\w|\}\s?@|https?:|www\.|\b10\.\d{4,}/")
YEAR = re.compile(r"(?<![\d/.–-])(?:1[89]|20)\d\d(?![\d/–-]|\.\d)")
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
DATE = re.compile(rf"\b{MONTH}\b\.?,? ?(?:\d\d?(?:st|nd|rd|th)?,? )?(?:19|20)\d\d", re.I)
VOLUME = re.compile(
    r"\b(?:vol(?:ume|umen)?|issue|issn|no|pp)\b[.:]? ?\d|\d ?\(\d+\)[:,]? ?e?\d|\d{4} ?; ?\d", re.I
)
_SENTENCE_END = re.compile(r"[.?!。][\"'”’)\]]*[\d,–-]*$")


def after_label(pattern: re.Pattern[str], text: str) -> str | None:
    """What follows the label that begins the text; None where its words only begin a sentence."""
    match = pattern.match(text)
    if not match or (match["label"][0].islower() and " " not in match["label"] and text[match.end() :]):
        return None
    rest = text[match.end() :]
    if end := _LABEL_END.match(rest):
        return rest[end.end() :]
    rest = rest.strip()
    return None if (rest[:1].islower() and not match["label"].isupper()) or rest[:1] in (",", "-") else rest


def is_note(text: str) -> bool:
    """Whether the text begins as dates, rights, contact details and the like do."""
    if _RIGHTS.match(text):
        return True
    match = _NOTE.match(text)
    if not match or (match["label"].islower() and text[match.end() : match.end() + 1] != ":"):
        return False
    if match["label"].lower() in ("subjects", "contact", "funding", "editors", "msc", "published"):
        rest = text[match.end() :]
        return not rest.lstrip()[:1].islower() or rest.startswith((" by", " online"))
    return match["label"].count(" ") > 1 or bool(_NOTE_GOES_ON.match(text, match.end()))


def is_genre(words: list[str]) -> bool:
    """Whether the folded words are "original article" or the like."""
    return len(words) <= 6 and all(word in _GENRES or word.isdigit() for word in words)


def is_affiliation(text: str) -> bool:
    words = fold(text).split()
    return not AFFILIATIONS.isdisjoint(words) and not is_prose(text)


def is_prose(text: str) -> bool:
    """Whether most words are in lower case, as in sentences but not in names, addresses or headlines."""
    words = text.split()
    if len(text) > 20 and len(text) > 12 * len(words):  # a script without spaces
        return not text.isascii() and any(mark in text for mark in "。，、")
    plain = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    return len(words) >= 4 and plain > 0.55 * len(words)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-16:]))


def marks_cover(page_text: str) -> bool:
    lowered = page_text.lower()
    return any(phrase in lowered for phrase in _COVER_PHRASES)
