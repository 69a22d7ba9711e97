"""How fast search and the agent files are, and how often search puts a known paper first.

python -m benchmarks.search speed 10000 [FOLDER]     invented papers; FOLDER is kept, and used again
python -m benchmarks.search known-items LIBRARY      a library of yours, which is only read
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.invented_library import Inventor, write_library
from papersd.handlers import pipeline
from papersd.handlers.agents import stage as agents
from papersd.handlers.search import texts
from papersd.handlers.search.query import parse_query
from papersd.handlers.search.results import search
from papersd.handlers.settings import Settings
from papersd.handlers.workspace import Workspace
from papersd.library.layout import Library
from papersd.library.sentences import split_sentences

PAPERSD = Path(sys.executable).with_name("papersd")
RUNS = 5
INVENTOR = Inventor()


def speed(count, root):
    if not root.exists():
        for paper_id in write_library(root, count):
            with (root / paper_id / "description.md").open("a") as description:
                description.write(
                    f"{paper_id} claims — as a paper may — {'one thing and another, ' * 5}in a line.\n"
                )
    with Workspace(Library(root), Settings()) as workspace:
        pipeline.refresh(workspace)
        write_guides(workspace)
        paper = workspace.index.papers.get(workspace.index.papers.ids()[count // 2])
        print(f"{count} papers; AGENTS.md has {(root / 'AGENTS.md').stat().st_size} bytes")
        report("agent files, no change", [write_guides(workspace) for _ in range(RUNS)])
        report("agent files, one new paper", [add_one(workspace, count + run) for run in range(RUNS)])
    header = paper.header
    words = header.abstract.lower().replace(".", "").split()
    commands = {
        "one word": ["search", header.title.split()[0]],
        "three words in every paper": ["search", "model", "results", "data"],
        "a phrase of common words": ["search", '"the results of"'],
        "a title": ["search", header.title],
        "a sentence": ["search", split_sentences(header.abstract)[1]],
        "author and year": ["search", header.authors[0].family, str(header.year)],
        "a misspelling": ["search", max(words, key=len) + "x"],
        "a word and a tag": ["search", "method", "--tag", largest_tag(root)],
        "--like": ["search", "--like", paper.id],
        "show": ["show", paper.id],
        "status": ["status"],
        "--version": ["--version"],
    }
    for name, arguments in commands.items():
        report(name, [run_command(root, arguments) for _ in range(RUNS)])


def largest_tag(root):
    return max((root / "tagged").glob("[!_]*.md"), key=lambda page: page.stat().st_size).stem


def write_guides(workspace):
    wall, cpu = time.perf_counter(), time.process_time()
    with workspace.writing():
        agents.write_guides(workspace)
    return time.perf_counter() - wall, time.process_time() - cpu


def add_one(workspace, number):
    folder = workspace.library.root / "Newcomer_2030_JustArrived"
    folder.mkdir()
    tags = next(filter(None, (INVENTOR.paper(later).tags for later in range(number, number + 99))))
    (folder / "description.md").write_text(f"---\ntags: [{', '.join(tags)}]\n---\nIt is new.\n")
    pipeline.notice(workspace, [folder.name])
    seconds = write_guides(workspace)
    (folder / "description.md").unlink()
    folder.rmdir()
    pipeline.notice(workspace, [folder.name])
    write_guides(workspace)
    return seconds


def run_command(root, arguments):
    """Start-up is included."""
    wall, cpu = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"PAPERSD_LIBRARY": str(root)}
    subprocess.run([PAPERSD, *arguments], env=environment, capture_output=True, check=True)
    return time.perf_counter() - wall, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu


def report(name, timings):
    wall, cpu = (statistics.median(column) * 1000 for column in zip(*timings, strict=True))
    print(f"{name:30}{wall:6.0f} ms{cpu:6.0f} ms of CPU", flush=True)


def known_items(root):
    """Asks for each paper by its title, its first author and year, and three sentences of its text."""
    right, chance = defaultdict(list), random.Random(0)
    with Workspace(Library(root), Settings()) as workspace:
        pipeline.refresh(workspace)

        def first(text):
            return next(iter(search(workspace, parse_query(text), 1).hits), None)

        for paper in list(workspace.index.papers.all()):
            header = paper.header
            right["title"].append((hit := first(paper.title)) and hit.title == paper.title)
            if header.authors and header.year:
                hit = first(f"{header.authors[0].family} {header.year}")
                same = hit and hit.year == header.year and hit.authors[0].endswith(header.authors[0].family)
                right["first author and year"].append(same)
            sentences = [
                (sentence, passage.page)
                for passage in texts.passages(workspace.library.folder(paper.id))
                if passage.sections and not passage.is_reference
                for sentence in split_sentences(passage.text)
                if 12 <= len(sentence.split()) <= 40
            ]
            for sentence, page in chance.sample(sentences, min(3, len(sentences))):
                some = chance.sample(sentence.split(), 8)
                for name, text in (("a sentence", sentence), ("eight of its words", " ".join(some))):
                    hit = first(text)
                    right[f"{name}: paper"].append(hit and hit.id == paper.id)
                    right[f"{name}: paper and page"].append(hit and (hit.id, hit.page) == (paper.id, page))
    for name, outcomes in right.items():
        print(f"{name:38}{sum(map(bool, outcomes)):5} of {len(outcomes)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["known-items"]:
        known_items(Path(sys.argv[2]))
    elif sys.argv[1:2] == ["speed"]:
        with tempfile.TemporaryDirectory() as scratch:
            speed(int(sys.argv[2]), Path(sys.argv[3] if sys.argv[3:] else f"{scratch}/papers").absolute())
    else:
        sys.exit(__doc__)
