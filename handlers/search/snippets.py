"""The passage of a paper that best shows why it was found, in the paper's exact words."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import chain, compress, islice

from papersd.handlers.search import texts
from papersd.handlers.search.words import STOP_WORDS, folded, folded_with_origins
from papersd.library import frontmatter, fulltext
from papersd.library.folder import DESCRIPTION, EXTRACTED, METADATA, PaperFolder
from papersd.library.index.search import stems
from papersd.library.layout import Library
from papersd.library.markdown import one_line
from papersd.library.records import Paper, Section
from papersd.library.sentences import sentence_spans

LENGTH = 340  # characters: about two sentences
LEAD = 170  # how far before the first match a snippet may start, to begin with its sentence
SHORTLIST = 20  # lines of a full text that hold most of the query
FINALISTS = 4  # passages in which the closeness of the matches is measured
SHORT = 80  # characters; a shorter passage is likely a title, a byline or a row of a table
MOST_MATCHES = 40  # of one term in one passage
BATCH = 10  # papers whose text is in memory at once

Patterns = dict[re.Pattern[str], float]  # each term of the query, with its weight
_Match = tuple[int, int, int]  # start, end, and which term


@dataclass(frozen=True)
class Snippet:
    text: str
    file: str = METADATA
    section: str | None = None
    page: int | None = None
    marks: tuple[tuple[int, int], ...] = ()  # where the query's words stand in `text`


@dataclass(frozen=True)
class _Place:
    text: str
    file: str
    section: str | None
    page: int | None
    weight: float


def section_name(section: Section) -> str:
    return f"{section.number} {section.title}" if section.number else section.title


def opening(paper: Paper) -> Snippet:
    """For a paper that was found by something other than its words."""
    section = "Abstract" if paper.header.abstract else None
    return _cut(
        _Place(one_line(paper.header.abstract or paper.one_line or paper.title), METADATA, section, None, 1)
    )


def best_snippets(library: Library, papers: Sequence[Paper], weights: dict[str, float]) -> Iterator[Snippet]:
    """One a paper. `weights` says how much each phrase of the query matters."""
    for start in range(0, len(papers), BATCH):
        batch = papers[start : start + BATCH]
        folders = [library.folder(paper.id) for paper in batch]
        bodies = [texts.markdown(folder) for folder in folders]
        others = [list(_other_places(folder, paper)) for folder, paper in zip(folders, batch, strict=True)]
        plain = [_padded(body) for body in bodies]
        patterns = _patterns(weights, "".join((*plain, *(_padded(place.text) for place in chain(*others)))))
        for at, paper in enumerate(batch):
            # Places with a page come first, and so win a tie.
            places = [*_passages(bodies[at], plain[at], patterns), *others[at]]
            yield _best(places, patterns) or opening(paper)


def _padded(text: str) -> str:
    """Folded, with a space on either side of every word."""
    return f" {folded(text)} ".replace("\n", " \n ")


def _ceilings(plain: Sequence[str], patterns: Patterns) -> list[float]:
    """What each text would score if all its matches stood together."""
    ceilings = [0.0] * len(plain)
    for pattern, weight in patterns.items():
        for at in compress(range(len(plain)), map(pattern.search, plain)):
            ceilings[at] += weight
    return ceilings


def _passages(markdown: str, plain: str, patterns: Patterns) -> Iterator[_Place]:
    """Only the likeliest lines are parsed, with the headings and page marks that place them."""
    lines, ceilings = markdown.split("\n"), _ceilings(plain.split("\n"), patterns)
    likely = set(nlargest(SHORTLIST, compress(range(len(lines)), ceilings), key=ceilings.__getitem__))
    kept = [
        line
        if at in likely or line[:1] == "#"
        else line[line.rfind("<!-- page") :].partition("-->")[0] + "-->"
        for at, line in enumerate(lines)
        if at in likely or line[:1] == "#" or "<!-- page" in line
    ]
    for passage in fulltext.passages("\n".join(kept)):
        section = section_name(passage.sections[-1]) if passage.sections else None
        minor = len(passage.text) < SHORT or not section
        points_elsewhere = passage.is_reference or ". . . . ." in passage.text  # or lists contents
        weight = 0.3 if points_elsewhere else 0.7 if minor else 1
        yield _Place(passage.text, EXTRACTED, section, passage.page, weight)


def _best(places: list[_Place], patterns: Patterns) -> Snippet | None:
    unweighted = _ceilings([_padded(place.text.replace("\n", " ")) for place in places], patterns)
    ceilings = [ceiling * place.weight for ceiling, place in zip(unweighted, places, strict=True)]
    best, best_score = None, 0.0
    for at in sorted(range(len(places)), key=lambda at: -ceilings[at])[:FINALISTS]:
        if ceilings[at] <= best_score * 1.001:
            break
        place = replace(places[at], text=one_line(places[at].text))
        matches = _matches(place.text, patterns)
        worth, run = _densest(matches, list(patterns.values()))
        if worth * place.weight > best_score:
            best, best_score = _cut(place, matches, run), worth * place.weight
    return best


def _other_places(folder: PaperFolder, paper: Paper) -> Iterator[_Place]:
    """Each weighs less than any passage of the body, which has a page."""
    if paper.header.abstract:
        yield _Place(paper.header.abstract, METADATA, "Abstract", None, 0.69)
    for name, text in texts.notes(folder).items():
        heading = None
        for block in re.split(
            r"\n\s*\n|\n(?=#+ |[-*|] )|^(#+ .*)\n", frontmatter.parse(text).body, flags=re.M
        ):
            if block and re.match("#+ ", block):
                heading = one_line(block.lstrip("# "))
            elif block:
                yield _Place(block, name, heading, None, 0.68)
    if paper.one_line:
        yield _Place(paper.one_line, DESCRIPTION, None, None, 0.67)


def _patterns(weights: dict[str, float], text: str) -> Patterns:
    """For each phrase, a pattern of the forms of its words that the text has and the index takes as equal."""
    wanted = stems({word for phrase in weights for word in phrase.split()})
    roots = {word: _root(word, stem) for word, stem in wanted.items()}
    telling = {root for word, root in roots.items() if word not in STOP_WORDS}
    found = stems({form for root in telling for form in re.findall(f"{_starting(root)}[^ ]*", text)})

    def forms(word: str) -> str:
        equal = {word, *(form for form, stem in found.items() if stem == wanted[word])}
        endings = sorted(form.removeprefix(roots[word]) for form in equal if form.startswith(roots[word]))
        return f"{_starting(roots[word])}(?:{'|'.join(map(re.escape, endings))})(?= )"

    return {re.compile(" +".join(map(forms, phrase.split()))): weight for phrase, weight in weights.items()}


def _starting(root: str) -> str:
    """The start of a word. A pattern that opens with letters is found several times faster."""
    return f"{re.escape(root)}(?<= {re.escape(root)})"


def _root(word: str, stem: str) -> str:
    """How every form of the word starts. A stem's last letter may be the stemmer's: "study" gives "studi"."""
    root = stem[:-1] if len(stem) > 3 else stem
    while not word.startswith(root):
        root = root[:-1]
    return root or word


def _matches(text: str, patterns: Patterns) -> list[_Match]:
    plain, starts, ends = folded_with_origins(text)
    return sorted(
        (starts[found.start() - 1], ends[found.end() - 2], number)
        for number, pattern in enumerate(patterns)
        for found in islice(pattern.finditer(f" {plain} "), MOST_MATCHES)
    )


def _densest(matches: list[_Match], weights: list[float]) -> tuple[float, list[_Match]]:
    """The run of matches that holds most of the query within one snippet, and its worth."""
    starts = [start for start, _, _ in matches]
    runs = (matches[at : bisect_left(starts, start + LENGTH - LEAD)] for at, start in enumerate(starts))
    scored = ((sum(weights[number] for number in {match[2] for match in run}), run) for run in runs)
    return max(scored, key=lambda pair: pair[0], default=(0, []))


def _cut(place: _Place, matches: Sequence[_Match] = (), run: Sequence[_Match] = ()) -> Snippet:
    """Whole sentences around the run where they fit, and an ellipsis where one is cut."""
    text = place.text
    first, last = (run[0][0], run[-1][0]) if run else (0, 0)
    stops = [end for _, end in sentence_spans(text)]
    before = [stop for stop in (0, *stops) if first - LEAD <= stop <= first]
    start = before[-1] if before else text.find(" ", first - LEAD, first) + 1 or first - LEAD
    start += text.startswith(" ", start)
    after = [stop for stop in (*stops, len(text)) if last < stop <= start + LENGTH]
    end = after[-1] if after else max(text.rfind(" ", last, start + LENGTH), 0) or start + LENGTH
    prefix = "" if before else "… "
    shift = len(prefix) - start
    marks = tuple((a + shift, min(b, end) + shift) for a, b, _ in matches if start <= a < end)
    shown = prefix + text[start:end] + ("" if after else " …")
    return Snippet(shown, place.file, place.section, place.page, marks)
