"""The words by which a sentence shows what it does. Patterns match text in lower case."""

import re
from functools import lru_cache
from typing import Literal, cast

Act = Literal["proposes", "finds", "infers", "studies"]

_PAPER = (
    r"(?:this|the present|the current|our) (?:\w+ )?(?:paper|work|article|study|chapter|letter|note|thesis"
    r"|report|review|survey|essay|manuscript|contribution|research|tutorial|perspective|commentary|book)"
)
_SELF = (
    rf"(?:we|i|the authors?|{_PAPER})"
    r"(?:['’]ve| [a-z]+ly| ha(?:ve|s)| also| then| first| further| here| thus| therefore| will| now"
    r"| go on to| (?:are|am|were|was|been) able to)*"
)
_MAKE = (
    r"propos|introduc|present|develop|describ|design|deriv|construct|creat|devis|formulat|releas|contribut"
    r"|implement|build|built|offer|provid|extend|generali[sz]|giv"
)
_FIND = r"show|demonstrat|find|found|prov|observ|discover|reveal|establish|identif|report|confirm|uncover"
_REPEAT = r"replicat|reproduc|re-?implement"
_INFER = r"conclud|argu|suggest|contend|posit|hypothesi[sz]|conjectur"
_STUDY = (
    r"stud|investigat|examin|explor|analy[sz]|evaluat|compar|assess|test|consider|address|review|survey"
    r"|discuss|aim|sought|seek|conduct|perform|measur|appl|us|focus|summari[sz]|characteri[sz]"
    r"|tackl|model|defin|train|quantif|estimat|outlin|highlight|sampled|employ"
)
_END = r"(?:e|es|ed|s|n|y|ies|ied)?\b"
_EVIDENCE = (
    r"(?:results?|findings?|data|experiments?|analys[ei]s|evaluations?|evidence|study|simulations?"
    r"|observations)"
)

_BY_SELF = re.compile(
    rf""" {_SELF} (?:(?P<infers>(?:{_INFER}){_END}|propose that|provide[sd]? (?:\w+ )?evidence)"""
    rf"|(?P<proposes>(?:{_MAKE}){_END})"
    rf"|(?P<finds>(?:{_FIND}|{_REPEAT}){_END}|(?:did|do|could) not|fail(?:ed)? to)"
    rf"|(?P<studies>(?:{_STUDY}){_END}))"
)
_IMPERSONAL = re.compile(
    rf" (?:(?P<infers>{_EVIDENCE}(?: \w+){{0,2}}? (?:suggest|indicat|impl|support){_END}"
    r"|in conclusion|taken together|in summary|it is (?:argued|concluded))"
    r"|(?P<proposes>(?:is|are) (?:propos|present|introduc|develop|describ|formulat)ed\b(?! (?:by|in|as)\b)"
    r"|and (?:propose|introduce) an?\b"
    r"|(?:our|the)(?: main| key| primary| central)? contributions? (?:of this \w+ )?is\b)"
    rf"|(?P<finds>{_EVIDENCE}(?: [^ ,;]+){{0,7}}?(?<! to) (?:show|demonstrat|reveal|confirm){_END}"
    r"|it (?:is|was) (?:shown|found|proved|demonstrated)|our main (?:result|finding))"
    r"|(?P<studies>(?:aim|purpose|goal|objective)s? of (?:this|the present|the current|our"
    r"|the \w+ (?:trial|study))\b"
    r"|our (?:aim|goal|objective)\b|(?:was|were) (?:studied|investigated|examined)\b))"
)
OWN = re.compile(rf"\b(?:we|our|i(?= [a-z]{{3}})|{_PAPER})\b")
_MAY_BE_OWN = re.compile(r" (?:we|our|i|this|the present|the current)\b")  # far quicker to rule out than OWN
OUTCOME = re.compile(
    r"\b(?:(?:outperform|achiev|improv|reduc|increas|decreas|yield|surpass)(?:e|es|s|ed)?\b|significant"
    r"|associated with|(?:higher|lower|better|faster) than|(?:show|reveal|demonstrat|predict)ed\b|due to)"
)
OTHERS = re.compile(
    r"\bet al\b|\[\d|\((?:19|20)\d\d|\b(?:previous|prior|recent|earlier|past|many|several|some)"
    r" (?:\w+ )?(?:work|stud|research|result|experiment|evidence|finding|analys)"
    r"|\b(?:previously|recently)\b|\b(?:has|have) (?:been )?(?:shown|found|demonstrated|revealed)"
)
_ENDS_IN_CITATION = re.compile(r"\[\d[^]]*\]\W*$")
_EARLIER = re.compile(
    r"\b(?:previously|we (?:have )?recently|in our (?:previous|earlier|prior)"
    r"|(?:previous|earlier) (?:work|stud|paper|article|manuscript|report|publication))"
)
_ANNOUNCES = re.compile(
    rf"\b(?:{_PAPER}|here,? we|contribution|our (?:\w+ )?(?:results|findings|experiments)"
    r"|in (?:conclusion|summary)"
    r"|(?:we|i) (?:here |\w+ able to |successfully )re(?:plicat|produc)"
    r"|we (?:have |also )?(?:propos|introduc|develop|releas|prove\b|conclude|argue|present(?:ed)? an?\b"
    r"|(?:show|shown|showed|demonstrated?|find|found) (?:that|no)\b))"
)
ROADMAP = re.compile(
    r"\b(?:(?<!\()(?:sections?|sect?\.|appendix|chapter|figure|fig\.|table) ?\(?[\divx]+\b"
    r"|(?:next|following) section|(?:organi[sz]ed|structured) as\b|(?:rest|remainder) of th"
    r"|in the (?:first|second) (?:half|part) of th"
    r"|in the following\b|we now\b|before (?:stat|present|describ)ing"
    r"|future (?:work|research|direction)|(?<!\()https?:|(?<![(/])www\.|conclude (?:with|by)\b"
    r"|(?:work|study|research|project) (?:is|was|has been) (?:\w+ ){0,2}(?:supported|funded)\b)|©"
)
LEANS_BACK = re.compile(
    r"(?:it(?! (?:is|was) \w+ (?:that|how))|its|they|their|such|then|next|(?:first|second|third)(?:ly)?"
    r"|finally|lastly|also|further(?:more|(?=,| we))|moreover|in addition|additionally|besides"
    r"|for (?:example|instance|this(?=,))|to do so|by doing so|likewise|otherwise|and|still|s?he"
    r"|rather(?! than)|instead(?! of)|indeed|nevertheless|nonetheless|conversely|unfortunately"
    r"|since then|the (?:second|third|other|remaining|resulting)(?![ -](?:order|generation))|\(?[2-9](?=\))"
    r"|(?:in|by) contrast(?=,)|on the (?:other hand|contrary)|as a result(?=,)|another"
    r"|in particular|specifically|similarly|however|but|yet|(?:this|these)(?! (?:\w+ )?"
    r"(?:paper|work|article|study|review|survey|results|findings|data|report|chapter)))\b"
    r"|.{0,30}\b(?:we|results|paper) (?:also|then|further|next|additionally|instead)\b"
    r"|.*\b(?:is|are) also \w+ed\W*$"
)
HEDGE = re.compile(
    r"\b(?:may|might|could|would|possibl[ey]|perhaps|probabl[ey]|potential(?:ly)?|presumably|(?:un)?likely"
    r"|arguably|seem\w*|appear(?:s|ed)? to|apparently|suggest\w*|indicat(?:e|es|ed|ing)|tends? to"
    r"|hypothesi[sz]\w+|speculat\w+|conjectur\w+|believe|preliminary|tentative\w*|putative\w*|plausibl[ey]"
    r"|unclear|uncertain)\b"
)
NEGATION = re.compile(
    r"\b(?:not(?! only)|no|never|neither|nor|none|cannot|without|hardly|rarely|seldom|unable|fail\w*)\b"
    r"|n['’]t\b"
)
RESTRICTION = re.compile(
    r"\b(?:but(?! also)|(?:al)?though|albeit|yet|however|whereas|(?<!not )only|if|unless|except|provided"
    r"|assuming|when(?:ever)?|under|as long as|at least|at most|up to|in some|sometimes|often|usually|can"
    r"|similar|comparable"
    r"|part(?:ial)?ly|at the (?:cost|expense)|in (?:mice|rats|vitro|silico|simulations?|theory|principle))\b"
)

_COMMON_WORDS = """about across after all also among an and any are as at based be been between both but by
can do does during each for from has have here how in into is it its more most new no not novel of on one or
our over paper study such than that the their them these they this those through to toward towards two under
use used using via was we were what when where which while who why will with within without work you your"""
_COMMON = frozenset(_COMMON_WORDS.split())
_WORD = re.compile(r"[^\W_]{2,}")
_ENDINGS = re.compile(
    r"(?<=\w{4})(?:i[sz]|at|ion|ment|it(?=[yi])|ing|er|or|ed|al|iv|ic|ly|ie|[sey]){1,4}$|s$"
)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Joins "recommender" with "recommendations". The result need not be a word."""
    return _ENDINGS.sub("", word)


def content_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _COMMON]


def stems(text: str) -> set[str]:
    """What a text is about, as words cut so that their forms compare equal."""
    return set(map(stem, content_words(text)))


def share(part: set[str], whole: set[str]) -> float:
    return len(part & whole) / len(part) if part else 0.0


@lru_cache(maxsize=256)
def acts(sentence: str) -> tuple[Act, ...]:
    """What the sentence says that the paper does, in order. Another's work and signposts say nothing."""
    lower = f" {sentence.lower()}"
    found = sorted([*_BY_SELF.finditer(lower), *_IMPERSONAL.finditer(lower)], key=lambda match: match.end())
    if not found or ROADMAP.search(lower):
        return ()
    if found[0].re is _IMPERSONAL and OTHERS.search(lower) and not OWN.search(lower):
        return ()
    return tuple(cast(Act, match.lastgroup) for match in found)


def abstract_acts(sentence: str, position: int, count: int) -> tuple[Act, ...]:
    """At the start of an abstract, "evidence suggests" is the background and not the paper's finding."""
    found = acts(sentence)
    is_background = position < 2 < count - 1 and "proposes" not in found and "studies" not in found
    return () if is_background and not OWN.search(sentence.lower()) else found


def own_acts(sentence: str) -> tuple[Act, ...]:
    """Outside the abstract, "results show" may be anyone's and "we showed" an earlier paper's."""
    lower = sentence.lower()
    is_own = _MAY_BE_OWN.search(f" {lower}") and OWN.search(lower)
    return acts(sentence) if is_own and not _EARLIER.search(lower) else ()


def is_announcement(sentence: str) -> bool:
    """Whether a sentence outside the abstract states a main point, and not a step on the way to one."""
    lower = sentence.lower()
    return bool(own_acts(sentence) and _ANNOUNCES.search(lower) and not _ENDS_IN_CITATION.search(lower))
