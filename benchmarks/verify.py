"""How many true quotations `verify` accepts, and how many altered or misplaced ones it rejects.

    python benchmarks/verify.py LIBRARY [--per-paper 40] [--show]

True quotations are sentences of each extracted.md, retyped in the ways that must be forgiven, and
pairs of them with a gap between. With Poppler's pdftotext there is a second set, from that independent
reading of the PDF.
"""

import argparse
import random
import re
import shutil
import subprocess
import textwrap
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from papersd.handlers.verify import Source, Sources, verify
from papersd.library.fulltext import Passage
from papersd.library.names import fold
from papersd.library.sentences import split_sentences

Change = Callable[[str, random.Random], str]
Case = tuple[str, bool, str, str]  # the kind, whether it is true, the citation, the quotation

QUALIFIER = r"(?i)\b(not|no|never|neither|nor|none|cannot|without|may|might|could)\b"


def replace_one(pattern: str, new: Callable[[str], str]) -> Change:
    def change(sentence: str, chance: random.Random) -> str:
        found = list(re.finditer(pattern, sentence))
        if not found:
            return sentence
        one = chance.choice(found)
        return sentence[: one.start()] + new(one[0]) + sentence[one.end() :]

    return change


def gap(sentence: str, chance: random.Random) -> str:
    words = sentence.split()
    start = chance.randrange(3, len(words) - 5)
    left_out = " ".join(words[start : start + 3])
    is_fair = re.fullmatch("[a-z ]+", left_out) and not re.search(QUALIFIER, left_out)
    return " ".join([*words[:start], "[…]", *words[start + 3 :]]) if is_fair else sentence


FAIR: dict[str, Change] = {
    "line breaks": lambda sentence, _: textwrap.fill(sentence, 50, break_long_words=False),
    "hyphenation": replace_one(r"[a-z]{8,}", lambda word: f"{word[:4]}-\n{word[4:]}"),
    "ligatures": lambda sentence, _: sentence.replace("fi", "ﬁ").replace("fl", "ﬂ"),
    "quotation marks": lambda sentence, _: sentence.translate(str.maketrans("“”‘’'\"", "\"\"''’”")),
    "marked gap": gap,
}
UNFAIR: dict[str, Change] = {
    "word changed": replace_one(r"\b[a-z]{4,}\b", lambda word: "seldom" if word == "often" else "often"),
    "word dropped": replace_one(r"(?<=[a-z] )[a-z]{2,} (?=[a-z]+ [a-z])", lambda _: ""),
    "word negated by a prefix": replace_one(r"\b[a-z]{6,}\b", lambda word: f"un{word}"),
    "not added": replace_one(r"\b(?:is|are|was|can) ", lambda verb: f"{verb}not "),
    "digit changed": replace_one(r"\d", lambda digit: str((int(digit) + 1) % 10)),
    "decimal point dropped": replace_one(r"(?<=\d)\.(?=\d)", lambda _: ""),
    "sign added": replace_one(r"(?<=[a-z] )\d", lambda digit: f"-{digit}"),
    "comparison reversed": replace_one("[<>≤≥]", lambda sign: dict(zip("<>≤≥", "><≥≤", strict=True))[sign]),
    "not or may dropped": replace_one(r"\b(?:[Nn]ot|may|might|No) (?!only)", lambda _: ""),
    "not or may in a gap": replace_one(r"(?<= )(?:not|may|might)(?= (?!only)\w)", lambda _: "[…]"),
}


def is_prose(sentence: str) -> bool:
    return 10 <= len(sentence.split()) <= 60 and sentence[0].isupper() and sentence.endswith(".")


def own_cases(source: Source, chance: random.Random, count: int) -> Iterator[Case]:
    passages = [p for p in source.text.passages if not p.is_reference]
    sentences = [(s, p.sections) for p in passages for s in split_sentences(p.text) if is_prose(s)]
    whole = " ".join(passage.text for passage in source.text.passages)
    for sentence, path in chance.sample(sentences, min(count, len(sentences))):
        cited = str(source.citation(path))
        yield "as printed", True, cited, sentence
        if len(path) > 1:
            yield "cited by the parent section", True, str(source.citation(path[:1])), sentence
        for kind, change in (FAIR | UNFAIR).items():
            changed = change(sentence, chance)
            if changed != sentence and (kind in FAIR or f" {changed}" not in whole):
                yield kind, kind in FAIR, cited, changed
        holders = {
            fold(s.title) for p in source.text.passages if fold(sentence) in fold(p.text) for s in p.sections
        }
        if others := [place for place in source.places if fold(place[-1].title) not in holders]:
            yield "misplaced", False, str(source.citation(chance.choice(others))), sentence


def gap_cases(source: Source, chance: random.Random, count: int) -> Iterator[Case]:
    """Three sentences in a row: the first and last of them whole, and half of one with half of the next."""
    every_sentence = [s for passage in source.text.passages for s in split_sentences(passage.text)]
    runs = [
        (sentences[at : at + 3], passage.sections)
        for passage in source.text.passages
        if not passage.is_reference
        for sentences in [split_sentences(passage.text)]
        for at in range(len(sentences) - 2)
        if all(map(is_prose, sentences[at : at + 3]))
    ]
    for (first, second, third), path in chance.sample(runs, min(count, len(runs))):
        cited = str(source.citation(path))
        yield "sentence in a gap", True, cited, f"{first} […] {third}"
        start, end = first.split(), second.split()
        halves = " ".join(start[: len(start) // 2]), " ".join(end[len(end) // 2 :])
        if not any(all(half in sentence for half in halves) for sentence in every_sentence):
            yield "two sentences spliced", False, cited, " […] ".join(halves)


def independent_cases(source: Source, pdf: Path, chance: random.Random, count: int) -> Iterator[Case]:
    """Sentences of words and numbers within one block. Each is cited where the nearest sentence stands."""
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
    sentences = [s for block in re.split(r"\n\n|\f", text) for s in split_sentences(block)[1:]]
    plain = [s for s in sentences if is_prose(s) and re.fullmatch(r"""[\w\s.,;:()%'"“”’\[\]-]+""", s)]
    # pdftotext runs a heading into the sentence below it.
    plain = [s for s in plain if not re.match(r".{0,90}\n[A-Z]", s)]
    for sentence in chance.sample(plain, min(count, len(plain))):
        near = source.text.nearest(sentence)
        path = near.sections if near else source.places[0]
        if not Passage(sentence, 1, path).is_reference:
            yield "pdftotext", True, str(source.citation(path)), sentence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--per-paper", type=int, default=40, help="sentences")
    parser.add_argument("--show", action="store_true", help="print each wrong verdict")
    options = parser.parse_args()
    tried: Counter[tuple[bool, str]] = Counter()
    right: Counter[tuple[bool, str]] = Counter()
    seconds = 0.0
    files = sorted(options.library.glob("*/extracted.md"))
    for file in files:
        source, chance = Source("paper", file.read_text()), random.Random(file.parent.name)
        cases = list(own_cases(source, chance, options.per_paper))
        if shutil.which("pdftotext") and (pdf := file.with_name("paper.pdf")).exists():
            cases += independent_cases(source, pdf, chance, options.per_paper)
        cases += gap_cases(source, chance, options.per_paper)
        for kind, is_true, cited, quotation in cases:
            start = time.process_time()
            findings = verify(
                f"A claim. {cited} [DIRECT]\n````\n{quotation}\n````\n", Sources({"paper": source})
            )
            seconds += time.process_time() - start
            tried[is_true, kind] += 1
            right[is_true, kind] += is_true != bool(findings)
            if options.show and is_true == bool(findings):
                print(
                    f"{kind}, {file.parent.name} {cited}: {quotation!r}",
                    *(f.message for f in findings),
                    sep="\n  ",
                )
    for (is_true, kind), count in sorted(tried.items(), reverse=True):
        done = right[is_true, kind]
        print(f"{kind:28} {'accepted' if is_true else 'rejected'} {done:6} of {count:6}  {done / count:.2%}")
    print(f"{len(files)} papers; {1000 * seconds / max(tried.total(), 1):.1f} ms of CPU a claim")


if __name__ == "__main__":
    main()
