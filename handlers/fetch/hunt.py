"""Looks for a paper's full text: a PDF, else a web page that holds all of it, else PubMed Central."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from papersd.handlers.arrival import Arrival
from papersd.handlers.convert import looks_whole
from papersd.handlers.fetch.formats.html import WebPage, read_page
from papersd.handlers.fetch.records import without_full_text
from papersd.handlers.fetch.services import arxiv, crossref, pmc, unpaywall
from papersd.handlers.fetch.sources import Source, parse_source
from papersd.handlers.fetch.web import Absent, Service, Web
from papersd.handlers.settings.network import NetworkSettings
from papersd.library import fulltext
from papersd.library.errors import Refusal
from papersd.library.identifiers import find_doi
from papersd.library.markdown import one_line
from papersd.library.metadata import HEADER_KEYS
from papersd.library.records import Document, Header

SHORTEST_ARTICLE = 5000  # characters outside the abstract and references; a landing page has fewer
MOST_PLACES = 10  # addresses tried for one paper; bounds the time that a dead paper costs

_NOT_BODY = re.compile(r"(?i)abstract|references|bibliography|literature cited|cited by|related (?:art|cont)")
_METHODS = re.compile(r"(?i)method|materials|approach|procedure|experiment|study design|model")
_RESULTS = re.compile(r"(?i)result|findings|evaluation|experiments")


@dataclass(frozen=True)
class _Place:
    url: str
    linked_from: str | None = None
    service: Service | None = None


def find_paper(text: str, settings: NetworkSettings, scratch: Path) -> Arrival:
    source = parse_source(text)
    if source is None:
        raise Refusal(f"{one_line(text)!r} is not an arXiv id, a DOI, a PMC id or a web address.")
    with Web(settings) as web:
        return _Hunt(web, scratch).run(source)


def is_full_text(page: WebPage) -> bool:
    """Whether the page has methods and results, by its headings or, if it says it is a paper, its words."""
    body = [
        passage
        for passage in fulltext.passages(page.document.markdown)
        if not any(_NOT_BODY.match(section.title) for section in passage.sections)
    ]
    text = " ".join(passage.text for passage in body)
    headings = " ".join({section.title for passage in body for section in passage.sections})
    evidence = f"{headings} {text}" if page.is_scholarly else headings
    return len(text) > SHORTEST_ARTICLE and bool(_METHODS.search(evidence) and _RESULTS.search(evidence))


class _Hunt:
    """What is known so far of one paper, and where it may still be."""

    def __init__(self, web: Web, scratch: Path) -> None:
        self.web = web
        self.scratch = scratch
        self.header = Header()
        self.places: list[_Place] = []
        self.tried: set[str] = set()
        self.failures: list[str] = []
        self.pdf: Path | None = None
        self.page: Document | None = None
        self.in_pmc: Document | None = None

    def run(self, source: Source) -> Arrival:
        self._start(source)
        self._visit_places()
        doi = self.header.doi or (find_doi(source.name) if source.kind != "arxiv" else None)
        if doi and not self.pdf:
            self._follow_doi(doi, is_asked_for=source.kind == "doi")
            self._visit_places()
        if doi and not (self.pdf or self.page or self.in_pmc):
            with self._trying():
                self.in_pmc = pmc.article_with_doi(self.web, doi)
                self._learn(self.in_pmc.structure.header)
        return self._arrival(source.name + source.version)

    def _start(self, source: Source) -> None:
        if source.kind == "arxiv":
            # The catalogue lags behind the PDFs and is often busy, so go on without it.
            with self._trying():
                self._learn(arxiv.record(self.web, source.name, source.version))
            self._add_arxiv(source)
        elif source.kind == "pmc":
            self.in_pmc = pmc.article(self.web, source.name)
            self._learn(self.in_pmc.structure.header)
            self._learn(Header(url=f"https://pmc.ncbi.nlm.nih.gov/articles/{source.name}/"))
        elif source.kind == "url":
            self.places.append(_Place(source.name))

    def _add_arxiv(self, source: Source) -> None:
        self._learn(Header(arxiv_id=source.name))
        base, name = self.web.settings.arxiv_url.rstrip("/"), source.name + source.version
        service = arxiv.service(self.web)
        self.places += [_Place(f"{base}/{form}/{name}", service=service) for form in ("pdf", "html")]

    def _follow_doi(self, doi: str, is_asked_for: bool) -> None:
        settings = self.web.settings
        try:
            work = crossref.work(self.web, doi)
            self.header = _merged(work.header, self.header)
            self.places += [_Place(url, settings.crossref_url) for url in work.open_pdfs]
        except Refusal as refusal:
            if is_asked_for and isinstance(refusal, Absent):
                raise
            self.failures.append(str(refusal))
        if is_asked_for:
            self._learn(Header(doi=doi))
        if self._may_be_open(doi):
            self.places.append(_Place(self._publisher(doi)))
        else:
            self.failures.append("Unpaywall knows no open copy.")
            with self._trying():
                self._read_abstract(doi)

    def _may_be_open(self, doi: str) -> bool:
        """Adds the copies that Unpaywall lists. True also where it cannot be asked."""
        with self._trying():
            copies = unpaywall.open_copies(self.web, doi)
            for url in [copy.url_for_pdf for copy in copies] + [copy.url_for_landing_page for copy in copies]:
                self._add_link(url, self.web.settings.unpaywall_url)
            return bool(copies)
        return True

    def _read_abstract(self, doi: str) -> None:
        """All that is taken from the page of a paper that is not open."""
        if not self.header.abstract:
            reply = self.web.get(self._publisher(doi))
            if (
                reply.suffix == ".html"
                and (page := read_page(reply.body, reply.url, reply.charset)).is_scholarly
            ):
                self._learn(page.document.structure.header)

    def _publisher(self, doi: str) -> str:
        return f"{self.web.settings.doi_url.rstrip('/')}/{quote(doi)}"

    def _add_link(self, url: str | None, linked_from: str) -> None:
        """A link to a service is followed by that service's rules. PubMed Central has its own turn."""
        source = parse_source(url or "")
        if source and source.kind == "arxiv":
            self._add_arxiv(source)
        elif source and source.kind == "doi":
            self.places.append(_Place(self._publisher(source.name)))
        elif url and source and (source.kind == "url" or "europepmc.org/" in url):
            self.places.append(_Place(url, linked_from))

    def _visit_places(self) -> None:
        while self.places and not self.pdf and len(self.tried) < MOST_PLACES:
            place = self.places.pop(0)
            if place.url not in self.tried:
                self.tried.add(place.url)
                with self._trying():
                    self._visit(place)

    def _visit(self, place: _Place) -> None:
        reply = self.web.get(place.url, place.service, place.linked_from)
        if reply.suffix == ".pdf":
            self.scratch.mkdir(parents=True, exist_ok=True)
            path = self.scratch / f"{hashlib.sha256(reply.body).hexdigest()[:16]}.pdf"
            path.write_bytes(reply.body)
            if not looks_whole(path):
                path.unlink()
                raise Refusal(f"The PDF at {place.url} is cut short.")
            self.pdf, self.header = path, replace(self.header, pdf_url=place.url)
            return
        if reply.suffix != ".html":
            raise Refusal(f"{place.url} is neither a PDF nor a web page.")
        page = read_page(reply.body, reply.url, reply.charset)
        if is_whole := is_full_text(page):
            self.page = self.page or page.document
        else:
            self.failures.append(f"{reply.url} is a web page without the paper's text, such as a login page.")
        if page.is_scholarly or (is_whole and not page.pdf_links):
            self._learn(page.document.structure.header)
        for link in page.pdf_links:
            self._add_link(link, reply.url)

    def _arrival(self, name: str) -> Arrival:
        if self.pdf:
            return Arrival(name, pdf=self.pdf, known=self.header)
        if self.in_pmc and not _has_body(self.in_pmc):
            self.failures.append("PubMed Central may not hand out its text.")
        elif self.in_pmc:
            self.page = self.page or self.in_pmc
        if self.page:
            return Arrival(name, document=self.page, known=self.header)
        reasons = one_line(" ".join(dict.fromkeys(self.failures)))
        if not self.header.title:
            raise Refusal(f"{reasons} If you can get the PDF in a browser, drop it in the inbox.")
        return without_full_text(Arrival(name, known=self.header), reasons)

    def _learn(self, header: Header) -> None:
        self.header = _merged(self.header, header)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        """One dead end does not end the hunt; it is told if nothing is found."""
        try:
            yield
        except Refusal as refusal:
            self.failures.append(str(refusal))


def _merged(trusted: Header, other: Header) -> Header:
    return Header(**{key: getattr(trusted, key) or getattr(other, key) for key in HEADER_KEYS})


def _has_body(document: Document) -> bool:
    passages = fulltext.passages(document.markdown)[1:]  # without the title
    return any(not (part.sections and _NOT_BODY.match(part.sections[0].title)) for part in passages)
