"""What marks text as a reference, as the start of one, or as the heading of a list."""

import re

from papersd.handlers.convert.references.rows import Row
from papersd.library.names import fold

_CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ŽА-ЯΑ-Ω"
_PARTICLE = r"(?:(?:[Vv][ao]n|[Dd][aeiou][nrsl]?|[Ll][ae]|te[nr]|[ae]l|della)[ -]|d['’])"
_NAME = rf"[{_CAPITAL}][^\W\d]+(?:[-'’][^\W\d]+)*"
_FAMILY = rf"{_PARTICLE}{{0,2}}(?:[OD]['’])?{_NAME}(?: {_PARTICLE}?{_NAME}){{0,2}}"
_NAME_START = re.compile(
    rf"""(?:[—–_-] ?){{2,}}|—
    |{_FAMILY}(?:,? [{_CAPITAL}]{{1,3}}\b|,[{_CAPITAL}]\.|, {_NAME}[,. ]| et al|\.?,? \(?(?:19|20)\d\d)
    |(?:[{_CAPITAL}]\.[ -]?){{1,3}}{_FAMILY}
    |{_NAME} (?:[{_CAPITAL}]\.? ){{0,2}}{_FAMILY}(?:[,.]| and | & )""".replace("\n    ", "")
)
_YEAR = re.compile(r"(?<![\d.])(?:1[89]|20)\d\d(?!\d)")
_NAMES = re.compile(
    rf"[ ,][{_CAPITAL}](?:\.[ ,;:{_CAPITAL}-]|[{_CAPITAL}]?[,.:] )|^[{_CAPITAL}]\. "
    r"|, (?:and )?[A-Z][a-z]+ (?:[A-Z] )?[A-Z][a-z]+[,.]|^[A-Z][a-z]+ [A-Z][a-z]+(?:\.| and) [A-Z]"
)
_SOURCE = re.compile(
    r"\d(?:[–-]\d|\(\d|: ?[\de]|, \d| \(\d)|pp?\. ?\d|doi|DOI|http|www\.|ar[Xx]iv"
    r"|Press|Proc|Journal|Conf|Univ|In:? [A-Z]|[Vv]ol\b|thesis|\[[JMCD]\]"
)
_PROSE = re.compile(
    r"(?<!\S)(?:is|are|was|were|[Ww]e|[Oo]ur|that|[Tt]his|[Tt]hese|be|been|has|have|which|[Ii]t|can|then|where"
    r"|[Ll]et|not|also|will|would|[=≤≥∈+]|his|her|[Hh]e|[Ss]he|received)(?!\S)"
)
_HEADING = re.compile(
    r"(?:\d{1,2}|[ivx]{1,4}|[a-h])?"
    r"(?:listof|notesand|selected|cited|additional|supplementa(?:l|ry)|methods|appendix|si|main|key)?"
    r"(?:references?(?:cited|list|andnotes|notes|andlinks|andfootnotes|andrecommendedreading|andfurtherreading)?"
    r"|bibliograph(?:y|ie|icalreferences)|(?:literature?|works|sources)(?:cited)?|citations"
    r"|literaturverzeichnis|referenzen|quellen(?:verzeichnis)?|referencias(?:bibliograficas)?|bibliografi[ae]"
    r"|referencesbibliographiques|literaturacitada|riferimenti(?:bibliografici)?|referenties|literatuur"
    r"|literatura|pismiennictwo|kaynak(?:lar|ca)|daftarpustaka|referenser|(?:список)?литератур[аы]"
    r"|参考文献|參考文獻|引用文献|文献|" + fold("참고문헌") + ")(?:references)?"
)
_OTHER_PART = re.compile(
    r"(?i)(?:[A-Z\d]{1,2}[.:]? +)?(?:appendi|annex\b|supplement(?!ation)|supporting info|acknowledg"
    r"|figure (?:leg|cap)|about the auth|author(?!it)|biograph"
    r"|how to cite|cite this|to cite|citation:|please cite|submit your"
    r"|received:? |accepted:? |publisher.s note|disclaimer|copyright|©|open access|correspond|funding"
    r"|conflicts? of|competing int|this (?:article|work) is|open peer review|edited by:|editor:)"
)
LONGEST_HEADING = 60  # characters, with room for letter-spacing


def is_list_heading(row: Row) -> bool:
    text = row.text
    if len(text) > LONGEST_HEADING or (text[0].islower() and text.endswith(".")):
        return False
    plain = text.lower().strip(".:") if text.isascii() else fold(text)
    return bool(_HEADING.fullmatch(plain.replace(" ", "").replace(".", "").replace("&", "and")))


def opens_other_part(row: Row) -> bool:
    """Whether the row begins like the matter that follows a list."""
    return not row.text[0].islower() and bool(_OTHER_PART.match(row.text))


def starts_with_name(text: str) -> bool:
    return bool(_NAME_START.match(text))


def has_year(text: str) -> bool:
    return bool(_YEAR.search(text))


def cue_count(text: str) -> int:
    """How many of a year, names and a source the text has."""
    return has_year(text) + bool(_NAMES.search(text)) + bool(_SOURCE.search(text))


def prose_count(text: str) -> int:
    """How many of its words are common in running text and formulas, and rare in titles."""
    return len(_PROSE.findall(text))


def is_reference(text: str) -> bool:
    """Whether a whole entry reads like a reference."""
    named = starts_with_name(text)
    return cue_count(text) + named - prose_count(text) // (3 if named else 2) >= 2
