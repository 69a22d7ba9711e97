"""The daemon in libraries of 100, 1,000 and 10,000 invented papers.

    python -m benchmarks.scale [--sizes 100 1000 10000] [--flood 2000] [--keep FOLDER]

Beside each drop it times a peer: raw pdfium text of the same PDF plus a durable copy, the least that any
filing can cost.
"""

import argparse
import math
import os
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pypdfium2

from benchmarks.invented_library import Inventor, write_library
from papersd.library import disk
from tests.running import RunningDaemon
from tests.shelf import Shelf
from tests.typeset import typeset_invented

DROPS = 9
IDLE_SECONDS = 60
REST_SECONDS = 20  # within this an idle daemon lets its spare workers go
BUSY_SHARE = 0.02  # of a core
FIRST_NEW = 20_000  # numbers of papers that no library holds
TWELVE_PAGES = {"pagesize": (500, 690)}
CONFIG = '[log]\nformat = "json"\n[convert]\n'


def adoption_figures(folder: Path, size: int) -> dict[str, float]:
    shelf = Shelf(folder / "papers")
    write_library(shelf.root, size)
    before = sum(os.times()[2:4])
    seconds = _timed(shelf.papersd, "run", "--once", timeout=None)
    return {"adoption, s": seconds, "adoption, CPU s": sum(os.times()[2:4]) - before}


def daemon_figures(folder: Path, inventor: Inventor) -> dict[str, float]:
    shelf, figures = Shelf(folder / "papers"), {}
    shelf.configure(CONFIG)
    first = FIRST_NEW + len(shelf.library.folder_names())
    figures["start-up with nothing to do, s"] = min(_timed(shelf.papersd, "run", "--once") for _ in range(3))
    with RunningDaemon(folder) as daemon:
        figures["start-up of the daemon, s"] = _timed(daemon.wait_for, "watching")
        drops, peers = [], []
        for number in range(DROPS):
            pdf = typeset_invented(folder / "drop.pdf", inventor.paper(first + number), **TWELVE_PAGES)
            peers.append(_timed(_peer, pdf))
            drops.append(_timed(_drop, shelf, daemon, pdf))
            daemon.wait_for("rendered", number + 1)
        figures["drop to filed, median s"] = statistics.median(drops)
        figures["the same PDF through the peer, s"] = statistics.median(peers)
        figures["idle, % of a core"], figures["idle, MB"] = _idle(daemon)
        daemon.stop()
    return figures


def flood_figures(folder: Path, count: int, inventor: Inventor) -> dict[str, float]:
    """A tenth of the files first, to compare the memory with. The rest is the import."""
    shelf, figures = Shelf(folder / "papers"), {}
    shelf.configure(CONFIG)
    pdfs = [typeset_invented(folder / f"{n}.pdf", inventor.paper(n), sections=2) for n in range(count)]
    drops = [
        typeset_invented(folder / f"drop{n}.pdf", inventor.paper(FIRST_NEW + n), **TWELVE_PAGES)
        for n in range(DROPS)
    ]
    with RunningDaemon(folder) as daemon:
        daemon.wait_for("watching")
        for done, upto in ((0, count // 10), (count // 10, count)):
            started = time.monotonic()
            for pdf in pdfs[done:upto]:
                pdf.rename(shelf.library.inbox / pdf.name)
            if done:
                daemon.wait_for("filed", done + 1)
                waits = [_timed(_drop, shelf, daemon, pdf) for pdf in drops]
                figures[f"a drop during the import, worst of {DROPS}, s"] = max(waits)
                figures["files still in the inbox after those"] = len(os.listdir(shelf.library.inbox))
            while os.listdir(shelf.library.inbox):
                time.sleep(1)
            figures[f"filing {upto - done} files, s"] = time.monotonic() - started
            figures[f"MB with {upto} just filed"] = _usage(daemon)[1]
            _wait_until_idle(daemon)
            figures[f"MB with {upto}, at rest"] = _usage(daemon)[1]
        figures |= {event: len(daemon.events(event)) for event in ("filed", "rendered")}
        daemon.stop()
    return figures


def _drop(shelf: Shelf, daemon: RunningDaemon, pdf: Path) -> None:
    name = f"drop-{time.monotonic_ns()}.pdf"
    pdf.rename(shelf.library.inbox / name)
    daemon.until(lambda: any('"filed"' in line for line in daemon.output().splitlines() if name in line))


def _peer(pdf: Path) -> None:
    disk.replace(pdf.with_suffix(".copy"), pdf.read_bytes())
    document = pypdfium2.PdfDocument(pdf)
    for page in document:
        page.get_textpage().get_text_range()
    document.close()


def _wait_until_idle(daemon: RunningDaemon) -> None:
    before = -math.inf
    while (seconds := _usage(daemon)[0]) - before > BUSY_SHARE * REST_SECONDS:
        before = seconds
        time.sleep(REST_SECONDS)


def _idle(daemon: RunningDaemon) -> tuple[float, float]:
    _wait_until_idle(daemon)
    before = _usage(daemon)[0]
    time.sleep(IDLE_SECONDS)
    seconds, megabytes = _usage(daemon)
    return 100 * (seconds - before) / IDLE_SECONDS, megabytes


def _usage(daemon: RunningDaemon) -> tuple[float, float]:
    """CPU seconds and resident megabytes, workers included."""
    seconds = megabytes = 0.0
    for process in (psutil.Process(daemon.process.pid), *daemon.workers()):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
            megabytes += process.memory_info().rss / 2**20
    return seconds, megabytes


def _timed(function, *arguments, **options) -> float:
    started = time.monotonic()
    function(*arguments, **options)
    return time.monotonic() - started


def _print(title: str, figures: dict[str, float]) -> None:
    print(title, *(f"  {name:<46}{value:>9.2f}" for name, value in figures.items()), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 1000, 10_000])
    parser.add_argument(
        "--flood", type=int, default=2000, help="files dropped into an empty library; 0 for none"
    )
    parser.add_argument("--keep", type=Path, help="keep the libraries here, and use those that are")
    parser.add_argument("--adopt-only", action="store_true", help="make the libraries, but run no daemon")
    arguments, inventor = parser.parse_args(), Inventor()
    for name in ("PAPERSD_LIBRARY", "PAPERSD_CONFIG"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.keep or Path(scratch)
        for size in arguments.sizes:
            if not (work / str(size)).exists():
                _print(f"{size} papers", adoption_figures(work / str(size), size))
            if not arguments.adopt_only:
                _print(f"{size} papers", daemon_figures(work / str(size), inventor))
        if arguments.flood and not arguments.adopt_only:
            _print(
                f"a flood of {arguments.flood} files",
                flood_figures(work / "flood", arguments.flood, inventor),
            )


if __name__ == "__main__":
    main()
