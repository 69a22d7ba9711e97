"""What Pass 1 costs and whether its quotations are true; and how well the checks of Pass 2 tell numbers.

python benchmarks/reading.py LIBRARY
"""

import random
import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from papersd.handlers.pass1 import first_pass, wording
from papersd.handlers.passes.answers import Point, checked
from papersd.handlers.passes.source import Source
from papersd.handlers.quotes import Match
from papersd.library.folder import EXTRACTED, PaperFolder
from papersd.library.sentences import split_sentences

SENTENCES_A_PAPER = 20
NUMBERS = {"decimal": r"(?<![\w.])\d+\.\d+\b(?!\.)", "whole": r"(?<![\w.,\[-])\d{1,3}(?= [a-z]|%)"}


def first_pass_seconds(source: Source) -> float:
    wording.acts.cache_clear()
    start = time.process_time()
    first_pass(source.folder, source.paper.header)
    return time.process_time() - start


def first_pass_trials(source: Source) -> list[tuple[str, bool]]:
    found = first_pass(source.folder, source.paper.header)
    line = found.one_line or ""
    trials = [
        ("has a line of at most 30 words", 0 < len(line.split()) <= 30),
        ("has a category", bool(found.category)),
        ("has a contribution", bool(found.contributions)),
    ]
    quotes = [line, *(quote.text for quote in found.context), *(c.quote.text for c in found.contributions)]
    return trials + [("quotation is true", isinstance(source.quotable.check(q), Match)) for q in quotes if q]


def number_trials(source: Source, chance: random.Random) -> list[tuple[str, bool]]:
    body = [
        text
        for page in source.pages.values()
        for line in page.splitlines()[1:]
        for text in split_sentences(line)
    ]
    trials = []
    for kind, pattern in NUMBERS.items():
        having = [
            text for text in body if re.search(pattern, text) and len(text.split()) > 8 and text[0].isalpha()
        ]
        for sentence in chance.sample(having, min(len(having), SENTENCES_A_PAPER)):
            altered = re.sub(
                pattern, lambda number: with_other_last_digit(number[0], chance), sentence, count=1
            )
            trials.append(("true sentence accepted", not checked(source, Point(sentence)).faults))
            trials.append((f"altered {kind} number caught", bool(checked(source, Point(altered)).faults)))
            trials.append(
                (
                    "altered number caught beside its quotation",
                    bool(checked(source, Point(altered, sentence)).faults),
                )
            )
    return trials


def with_other_last_digit(number: str, chance: random.Random) -> str:
    return number[:-1] + chance.choice([digit for digit in "123456789" if digit != number[-1]])


def main() -> None:
    folders = [PaperFolder(path.parent) for path in sorted(Path(sys.argv[1]).glob(f"*/{EXTRACTED}"))]
    times, passed, tried = [], Counter[str](), Counter[str]()
    for folder in folders:
        source = Source(folder, folder.read())
        times.append(min(first_pass_seconds(source) for _ in range(3)))
        for name, good in first_pass_trials(source) + number_trials(source, random.Random(folder.id)):
            tried[name] += 1
            passed[name] += good
    print(f"{len(folders)} papers, median {1000 * statistics.median(times):.1f} ms of CPU for Pass 1")
    for name in tried:
        print(f"{name}: {passed[name]} of {tried[name]} ({passed[name] / tried[name]:.1%})")


if __name__ == "__main__":
    main()
