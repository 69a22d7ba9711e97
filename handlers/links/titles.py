"""Whether two titles name one work. No score of likeness can tell, so the words that differ are judged."""

import re
from enum import IntEnum
from functools import lru_cache

from papersd.library.names import fold

LONG_TITLE = 35  # letters; two works hardly ever share a longer title by chance
WORTH_A_LOOK = 0.75  # the share of letters that titles have in common after any change allowed here
SLIP_WORD = 5  # letters; in a shorter word, one letter makes another word
LETTERS_A_SLIP = 9  # a longer word may have two
WORDS_AN_INSERTION = 5  # a title may gain one word for so many when it is revised

_SMALL_WORDS = frozenset({"a", "an", "the", "and", "of", "for", "in", "on", "to", "with", "via", "using"})
_NUMERALS = {
    word: str(number)
    for row in ("i ii iii iv v vi vii viii ix", "one two three four five six seven eight nine")
    for number, word in enumerate(row.split(), 1)
}
_NEGATION = re.compile(r"un|non?|not|without|anti|a|i[nmlr]|dis|de|re|semi")
# As `letters` spells them, which takes the "ffl" out of "offline".
_OPPOSITES = re.compile(
    r"m[ia]cro|int(?:er|ra)|hyp(?:er|o)|(?:in|de)creas|(?:en|de)cod|a[bd]sor|^o(?:nl)?ine|(?:ex|im)plicit|(?:in|ex)ternal"
)
_LIGATURES = re.compile(r"ff[il]?|f[il]")
_SUBTITLE = re.compile(r"[:?] | [-–—]+ |—| \(")
_PART = re.compile(r"\b(?:part|paper|volume|vol|chapter) (?:\d+|[ivx]+|[a-e]|one|two|three)\b|^[ivx]+\b")
_EXTRAS = r"""(?:supplementa(?:ry|l)|supporting|additional)\ (?:online\ )?
    (?:materials?|information|appendi\w+|data|methods|figures?|tables?|files?|notes?|text)"""
_RESPONSE = r"response(?=\ colon|\ to\ (?:colon|(?:the\ )?(?:comment|letter|review)|\w+\ et\ al))"
_NOTICE = re.compile(
    rf"""^(?:(?:an?|the|authors?|publishers?|editorial|electronic|online|web|internet|technical|invited)
        (?:\ s)?\ )*(?:
        (?P<erratum>errat(?:um|a)|corrigend(?:um|a)|addendum|expression\ of\ concern|notice\ of\ retraction
            |(?:corrections?|retraction)(?=$|\ (?:to|note|notice|colon)\b|\ (?:for|of)\ colon))
      | (?P<supplement>supplement(?:a(?:ry|l))?(?=$|\ (?:to|for|colon)\b)
            |(?:replication\ )?(?:data(?:set)?|code)\ f(?:rom|or)(?=\ colon)
            |appendi(?:x|ces)(?=$|\ (?:to|for|colon)\b)|{_EXTRAS})
      | (?P<reply>(?:reply|rejoinder)(?=$|\ (?:to|by|colon)\b)|{_RESPONSE})
      | (?P<comment>(?:comments?|commentary)(?=$|\ (?:on|to|colon)\b)|letter\ to\ the\ editor|re\ colon
            |(?:discussion|remarks?|note|review)\ o[nf]\ colon|peer\ review\ (?:file|report))
    )\b
    | \ colon\ (?:an?\ )?(?:(?P<erratum_>erratum|corrigendum|correction|addendum)
        |(?P<reply_>(?:reply|rejoinder)(?:\ to\ .*)?|{_RESPONSE}.*)
        |(?P<comment_>comment(?:ary)?(?:\ on\ .*)?))(?:\ colon)?$
    | \ (?P<supplement_>supplementa(?:ry|l)\ (?:materials?|information|appendix)|supporting\ information
        |colon\ (?:{_EXTRAS}|(?:online\ |web\ |internet\ |technical\ )?(?:appendix|supplement)))(?:\ colon)?$
    """,
    re.VERBOSE,
)


class Likeness(IntEnum):
    DIFFERENT = 0
    REVISED = 1  # a word was put in
    SHORTENED = 2  # one lacks the subtitle of the other
    SAME = 3  # but for spelling


@lru_cache(maxsize=1024)
def letters(text: str) -> str:
    """What survives hyphenation, lost spaces and lost ligatures."""
    return _LIGATURES.sub("", fold(text).replace(" ", ""))


def notice_kind(title: str) -> str | None:
    """Says "erratum", "supplement", "reply" or "comment" where the title is that of a note on a paper."""
    marked = fold(re.sub(r"[:“”\"‘«()\[\]—–]| - |\. ", " colon ", title))
    found = _NOTICE.search(re.sub(r"^(?:colon )+|(?<=colon)(?: colon)+", "", marked))
    return (found.lastgroup or "").rstrip("_") if found else None


def starts_with_part(text: str) -> bool:
    return bool(_PART.match(fold(text)))


def numbers_in(title: str) -> set[str]:
    """As digits, however they are written: what tells the parts of a series apart."""
    return {word for word in _words(title) if word.isdigit()}


def halves(title: str) -> list[str]:
    """The title without its subtitle, and without the name before its colon, where it may be cited so."""
    parts = _SUBTITLE.split(title, maxsplit=1)
    if len(parts) < 2 or notice_kind(title):
        return []
    main, rest = parts
    is_part = _PART.search(fold(rest)) or re.match(r"\s*\d[.)] ", rest)
    return ([] if is_part else [main]) + ([rest] if len(fold(main).split()) <= 2 else [])


def compare_titles(one: str, other: str) -> Likeness:
    likeness = compare_wording(one, other)
    if likeness == Likeness.SAME:
        return likeness
    if notice_kind(one) != notice_kind(other):
        return Likeness.DIFFERENT
    pairs = [(half, other) for half in halves(one)] + [(one, half) for half in halves(other)]
    return Likeness.SHORTENED if any(compare_wording(*pair) == Likeness.SAME for pair in pairs) else likeness


def compare_wording(one: str, other: str) -> Likeness:
    """As `compare_titles`, but takes both titles whole."""
    if letters(one) == letters(other):
        return Likeness.SAME if letters(one) else Likeness.DIFFERENT
    from rapidfuzz.distance import Indel, Levenshtein

    if Indel.normalized_similarity(letters(one), letters(other)) < WORTH_A_LOOK:
        return Likeness.DIFFERENT
    short, long = sorted((_words(one), _words(other)), key=lambda words: (len(words), words))
    if not short:
        return Likeness.DIFFERENT
    inserted = 0
    for start, old, new in _differences(short, long):
        a, b = letters("".join(old)), letters("".join(new))
        if a == b:
            continue
        if re.sub(r"\D", "", a) != re.sub(r"\D", "", b) or _are_opposed(a, b):
            return Likeness.DIFFERENT
        if not old and 0 < start < len(short):
            inserted += len(new)
        elif max(len(a), len(b)) < SLIP_WORD or Levenshtein.distance(a, b) > 1 + (len(a) >= LETTERS_A_SLIP):
            return Likeness.DIFFERENT
    if not inserted:
        return Likeness.SAME
    return Likeness.REVISED if inserted * WORDS_AN_INSERTION <= len(short) else Likeness.DIFFERENT


def _words(title: str) -> list[str]:
    # "A" is a small word, except in "Part A" and "Vitamin A".
    named = re.sub(r"(?<=\w )A\b(?![-'’]| [A-Z]\w)|(?<=[Pp]art )A\b", "1", title)
    return [_NUMERALS.get(word, word) for word in fold(named).split() if word not in _SMALL_WORDS]


def _differences(one: list[str], other: list[str]) -> list[tuple[int, list[str], list[str]]]:
    """Each stretch between the words that both have: where it starts in `one`, and its two wordings."""
    from rapidfuzz.distance import Indel

    found, left, right = [], 0, 0
    for block in Indel.opcodes(one, other).as_matching_blocks():
        found.append((left, one[left : block.a], other[right : block.b]))
        left, right = block.a + block.size, block.b + block.size
    return found


def _are_opposed(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if long.endswith(short) and _NEGATION.fullmatch(long.removesuffix(short)):
        return True
    return _OPPOSITES.findall(one) != _OPPOSITES.findall(other)
