"""Whether a sentence can be read on its own, and whether it claims anything. Patterns match lower case."""

import re
from typing import Literal

from papersd.handlers.pass1 import wording

Reliance = Literal["slight", "whole"]

CORE_WORDS = 10  # a sentence has named its subject and object by then
CLAUSE_WORDS = 6  # fewer before "but more work is needed" make no claim of their own

_POINTER = re.compile(
    r" (?:(?:these|this)(?! (?:[\w-]+ )?(?:paper|work|article|study|results?|findings?|data|review"
    r"|survey|chapter|project|manuscript|tutorial"
    r"|report|trial|research|letter|note|book|thesis|essay|case|meta-analysis|analysis)\b)"
    r"|those(?! (?:of|that|who|which|with|without|in|from|for|on|at|\w+ed|\w+ing)\b)"
    r"|such(?! (?:\w+ )?(?:as|that)\b)|the (?:latter|former|above"
    r"|aforementioned))\b(?P<noun>(?: [\w-]+){0,2})"
)
_PRONOUN = re.compile(r"(?:we|i) \w+ (?:\w+ly )?(?:on |to |that |how )?(?:their|its|they|them)\b")
_PURPOSE = re.compile(r"(?: [^ ]+){4} (?:to|that) \w+$| (?:address|tackle|solve)$")  # "to fix this"
_UNNAMED = re.compile(
    r" (?:them|(?:our|the proposed|the) (?:method|approach|model|algorithm|technique|system"
    r"|framework|tool)s?)\b"
)
_WORK = (
    r"(?:research|stud(?:y|ies)|work|investigations?|trials?|experiments?|validation|evidence|data|testing)"
)
_CALL = re.compile(
    r" (?:(?:further|future|more|additional|larger|longer|prospective|follow-up|confirmatory)"
    r"(?: (?!this|our)[\w,-]+){0,4}?"
    rf" {_WORK}\b(?:[^;]*? (?:is|are|be|seems?|remains?) (?:\w+ ){{0,2}}?"
    r"(?:needed|necessary|required|warranted|recommended|essential|called for)| (?:should|must|will"
    r"|needs? to)\b)"
    r"|(?:warrants?|deserves?|merits?|requires?|needs?|need for|calls? for) (?:further|more|future"
    r"|additional)"
    r" (?:\w+ )?(?:research|stud(?:y|ies)|work|investigations?|validation|attention|exploration|evaluation)\b"
    r"|(?:needs? to|should|must) be (?:further \w+|(?:confirmed|validated|replicated"
    r"|verified) (?:in|by|with))\b"
    r"|(?:remains?|yet) to be (?:determined|seen|established|confirmed|elucidated|investigated)\b)"
)
_CALL_WORDS = re.compile(r"furthe|futur|more|additional|larger|longer|prospect|follow-|confirmat| be ")
_NEW_CLAUSE = re.compile(r";|,? (?:but|(?:al)?though|yet|and)\b|, (?:which|\w+ing)\b")
_NOTICE = re.compile(
    r"(?:[^ ]+ ){1,8}?(?:is|are|was|were) (?:\w+ly |made )*"
    r"(?:available (?:at|online|from)|licensed under|registered (?:in|with|at)|funded by)\b"
)
_PLAN = re.compile(r" (?:will|(?:is|are) expected to)\b")


def reliance(lower: str, title: set[str]) -> Reliance | None:
    """How much the sentence needs those before it, as when "those" stands for something it never names."""
    text = f" {lower}"
    if wording.LEANS_BACK.match(lower.lstrip("…")) or _PRONOUN.match(lower):
        return "whole"
    for pointer in _POINTER.finditer(text):
        before = text[: pointer.start()]
        if not wording.stems(pointer["noun"]) & (title | wording.stems(before)):
            is_aside = len(before.split()) >= CORE_WORDS or _PURPOSE.search(before) or " such" in pointer[0]
            return "slight" if is_aside else "whole"
    return "slight" if _UNNAMED.search(text) else None


def calls_for_work(lower: str) -> bool:
    """Whether it only asks for more research. A claim that ends on such a call is a hedged claim."""
    call = _CALL.search(f" {lower}") if _CALL_WORDS.search(lower) else None
    if call is None:
        return False
    before = lower[: call.start() + 1]
    claims = (before[: joint.start()] for joint in _NEW_CLAUSE.finditer(before))
    return not any(len(claim.split()) >= CLAUSE_WORDS for claim in claims) and " that " not in before


def is_notice(lower: str) -> bool:
    """Where the work can be had, or who paid for it."""
    return bool(_NOTICE.match(lower))


def is_plan(lower: str) -> bool:
    """What a study will do is not yet a result."""
    return bool(_PLAN.search(f" {lower}"))
