"""What the PDF's own metadata claims. It is often junk, so it counts only where the page agrees."""

import html
import re
from dataclasses import dataclass

from papersd.handlers.convert.page import Embedded
from papersd.library.identifiers import find_doi

_FILE_NAME = re.compile(
    r"\.(?:docx?|pdf|dvi|tex|indd|qxd|qxp|fm|rtf|ps|pptx?)\b|^microsoft |^untitled|^arxiv:", re.I
)
_ITEM = re.compile(r"<rdf:li\b[^>]*>([^<]+)")


@dataclass(frozen=True, slots=True)
class Claims:
    titles: tuple[str, ...] = ()
    authors: str = ""
    doi: str | None = None
    subject: str = ""  # publishers put a short citation here
    venue: str = ""
    volume: str = ""
    first_page: str = ""
    date: str = ""  # of publication; the date of the file says nothing


def read_claims(embedded: Embedded) -> Claims:
    info = {key.lower(): value for key, value in embedded.info.items()}
    xmp = embedded.xmp
    titles = dict.fromkeys(
        " ".join(title.split()) for title in (info.get("title", ""), _field(xmp, "dc:title"))
    )
    dois = (
        _field(xmp, "prism:doi"),
        info.get("doi", ""),
        _field(xmp, "dc:identifier"),
        info.get("subject", "")[:200],
    )
    return Claims(
        titles=tuple(title for title in titles if title and not _FILE_NAME.search(title)),
        authors=f"{info.get('author', '')}; {_field(xmp, 'dc:creator')}",
        doi=find_doi(" ".join((*dois, *titles))),
        subject=info.get("subject", ""),
        venue=_field(xmp, "prism:publicationName"),
        volume=_field(xmp, "prism:volume"),
        first_page=_field(xmp, "prism:startingPage"),
        date=_field(xmp, "prism:coverDate") or _field(xmp, "prism:publicationDate"),
    )


def _field(xmp: str, name: str) -> str:
    """A property given as an element or an attribute. Packets are too often malformed for an XML parser."""
    start = xmp.find(name)
    if start < 0:
        return ""
    rest = xmp[start + len(name) :]
    if rest.startswith('="'):
        return html.unescape(rest[2:].partition('"')[0]).strip()
    content, closed, _ = rest.partition(">")[2].partition(f"</{name}>")
    items = _ITEM.findall(content) if "<" in content else [content]
    return html.unescape("; ".join(items)).strip() if closed else ""
