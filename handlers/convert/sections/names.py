"""What the words and the number of a heading say."""

import re

# The usual main sections, by which the style of the top level is known.
MAIN = re.compile(
    r"(?:(?P<opening>introduction|backgrounds?|einleitung|introducción|introdução|pendahuluan|введение|引言)"
    r"|(?P<methods>experimental(?: section| procedures?| details)?"
    r"|(?:(?:materials?|patients?|subjects|participants|data|research design) (?:and|&) |research |star\W?)?"
    r"method(?:s|ology)?(?: (?:and|&) (?:materials?|analysis))?|methods/design"
    r"|(?:materia(?:l|les|is) [ye] )?(?:métodos?|metodolog[ií]a)|(?:material und )?methoden)"
    r"|(?P<results>(?:observations? (?:and|&) )?results?(?: (?:and|&) (?:discussions?|analysis))?"
    r"|resultados(?: y discusión| e discussão)?|ergebnisse|результаты)"
    r"|(?P<discussion>(?:general )?discussions?|discusión|discussão|diskussion|обсуждение)"
    r"|(?P<conclusion>(?:discussions? and |summary and )?conclusions?(?: (?:and|&) \w+(?: \w+)?)?"
    r"|concluding remarks|conclusi(?:ón|ones)|conclus(?:ão|ões)|заключение|结论)"
    r"|related works?|preliminaries|summary|zusammenfassung|main text|experiments"
    r"|case (?:reports?|presentations?|description))$",
    re.IGNORECASE,
)
# Sections at the end, which are often set smaller than the others but belong to none of them.
CLOSING = re.compile(
    r"(?:acknowledge?ments?|references?(?: and notes| cited)?|bibliography|(?:literature|works) cited"
    r"|appendix(?: \w)?(?:[.:] [^.]+)?|appendi[cx]es|funding(?: information| sources?| statement)?"
    r"|(?:electronic )?supplementa(?:ry|l) (?:materials?|information|data)|supporting information"
    r"|(?:declaration of )?(?:competing|conflicts? of) (?:financial )?interests?(?: statement)?"
    r"|declarations?(?: of interests?)?|disclosures?|disclaimer|open peer review"
    r"|authors?[’']?s?[’']? (?:contributions?|details|information)"
    r"|(?:list of )?abbreviations|availability of data(?: and materials?)?|data sharing"
    r"|(?:data|code) availability(?: statement)?|publisher[’']s note|additional (?:files?|information)"
    r"|agradecimi?entos|refer[eê]ncias(?: bibliográficas)?|remerciements|références|danksagung"
    r"|literatur(?:verzeichnis)?|(?:список )?литератур[аы]|参考文献)$",
    re.IGNORECASE,
)
# What follows is by the reviewers, whatever its headings say.
REVIEWS = re.compile("open peer review$", re.IGNORECASE)
# Statements that close a paper where they follow its last main section. Earlier they are part of the methods.
STATEMENT = re.compile(
    r"(?:notes? on )?contributors?$|contributorship|credit author|orcid|provenance and peer|financial support"
    r"|(?:ethic(?:s|al)|institutional review board) (?:approval|statement|declaration)"
    r"|(?:patient|informed) consent|consent (?:for publication|to participate)|declarations? of",
    re.IGNORECASE,
)
_NOT_A_HEADING = re.compile(
    r"(?:theorem|lemma|proposition|corollary|definition|remark|example|assumption|claim|algorithm|step"
    r"|fact|property|observation|hypothesis|table|fig(?:ure)?)\.? ?[A-Z]?\.?\d"
    r"|case \d+\W+\w|proof\W*$|(?:key ?words?|index terms|edited by|copyright)\b|\d+:(?! (?-i:[A-Z]))"
    r"|(?:received|accepted|published|inputs?|outputs?|require|ensure|e-?mail|doi|note|source|citation|editor)"
    r"\s?(?::|$)|.*(?:https?:|www\.|\w@\w|[=<>≤≥∈∑←。]|\. ?\. ?\. ?\.|\bet al\b|\(continued\))",
    re.IGNORECASE,
)
_MAX_CHARACTERS = 220
_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}")
_LOWER_CASE = re.compile(r"(?![a-z]{1,3}[A-Z])[a-z][a-z ]")  # but not "miRNA"
_ORNAMENTS = "■□▪•●◆♦❖►▶➢|: "
_NUMBER = re.compile(
    r"(?:(?P<word>(?i:chapter|appendix|kapitel|глава)) (?P<named>\d{1,2}|[A-Z]|[IVX]+)\b[.:]?(?: [—–-])?"
    r"|(?P<parted>\d{1,2}(?:(?:-|\. )\d{1,2}){1,3})(?:[.-] ?| )(?=[A-Z][a-z]|[A-Z]{4})"
    r"|§? ?(?P<digits>\d{1,2}(?:\.\d{1,2}){0,4})(?:[ .]?[-–] |(?<=\.\d): |[.)]? |\.(?=[^\W\d])"
    r"|(?=[A-Z][a-z]{2}|[\u4e00-\u9fff]))"
    r"|(?P<lettered>(?:[IVX]{2,4}|[A-Z])(?:\.\d{1,2}){1,3})\.? "
    r"|(?P<letters>[IVX]{1,5}|[A-Z])[.)] ) ?(?:\| )?"
)


def split_number(text: str) -> tuple[str | None, str]:
    """A heading's number, with dots between its parts, and its title. "Appendix A" stays in the title."""
    found = _NUMBER.match(text)
    if not found or found.end() == len(text) or (found["word"] and not found["named"].isdigit()):
        return None, text
    if found["parted"]:
        return ".".join(re.findall(r"\d+", found["parted"])), text[found.end() :]
    return found["named"] or found["digits"] or found["lettered"] or found["letters"], text[found.end() :]


def without_ornaments(text: str) -> str:
    return text.removesuffix(":-").strip(_ORNAMENTS)


def begins_in_lower_case(text: str) -> bool:
    """As no heading does, unless a journal sets the usual names so."""
    return bool(_LOWER_CASE.match(text)) and not (
        len(text) < 30 and (MAIN.match(text) or CLOSING.match(text))
    )


def reads_as_heading(title: str, number: str | None) -> bool:
    if len(title) > _MAX_CHARACTERS or not _WORD.search(title) or _NOT_A_HEADING.match(title):
        return False
    opens_well = title[0] in "\"'“‘«(¿" or (
        title[0].isalnum() and bool(number or not begins_in_lower_case(title))
    )
    sentence = title.endswith((",", ";")) or (
        title.endswith(".") and title.count(" ") > (12 if number else 6)
    )
    return opens_well and not sentence and sum(map(str.isalpha, title)) > 0.55 * len(title)


def in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > max(3, 4 * sum(map(str.islower, text)))
