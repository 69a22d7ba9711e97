"""Find DOIs and arXiv ids in text."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

# Angle brackets belong to a DOI only as the pair in an old serial item identifier: "<1::AID-X>".
_DOI = re.compile(
    r"(?<![0-9])(?<![0-9]\.)10\.[0-9]{4,9}/(?:[A-Za-z0-9._;()/:+#\[\]~*=-]|<[\w.:-]*:[\w.:-]*>)+",
)
_WEB_SUFFIX = re.compile(r"(?:/(?:full|abstract|e?pdf|meta|html|fulltext\.html)|(?:\.full)?\.pdf|\.full)$")
_PREPRINT_VERSION = re.compile(r"^(10\.1101/[0-9.]+)v[0-9]+$")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–−", "-") | dict.fromkeys("\u200b\u00ad\u2060", ""))
_CLOSERS = {")": "(", "]": "["}

_NEW_ID = r"[0-9]{2}(?:0[1-9]|1[0-2])\.[0-9]{4,5}"
_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|cond-mat"
    "|cs|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|nlin|nucl-ex|nucl-th"
    "|patt-sol|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_ARXIV = re.compile(
    rf"(?:arxiv(?:\.org/(?:abs|pdf|html)/|[\s:.,]*(?:(?:preprint|e-?prints?)[\s:.,]*)?)|\babs/|^\s*(?=\S+\s*$))"
    rf"(?P<new>{_NEW_ID})(?![0-9])"
    rf"|(?<![\w-])(?P<archive>{_ARCHIVES})(?:\.[a-z-]{{2,9}})?/(?P<old>[0-9]{{2}}(?:0[1-9]|1[0-2])[0-9]{{3}})(?![0-9])",
    re.IGNORECASE,
)


def find_dois(text: str) -> Iterator[str]:
    """Every DOI in the text, in lower case, without the punctuation of the sentence around it."""
    if "10." not in text:
        return
    for match in _DOI.finditer(unquote(text).translate(_DASHES)):
        doi = _WEB_SUFFIX.sub("", _without_punctuation(match[0].lower()))
        if doi.partition("/")[2]:
            yield _PREPRINT_VERSION.sub(r"\1", doi)


def find_doi(text: str) -> str | None:
    return next(find_dois(text), None)


def find_arxiv_id(text: str) -> str | None:
    """The first arXiv id, without its version. A bare "2101.01234" counts only where it is the whole text."""
    match = _ARXIV.search(text)
    if not match:
        return None
    return match["new"] or f"{match['archive'].lower()}/{match['old']}"


def read_arxiv_id(text: str) -> str | None:
    """For text that may well be an id, such as a field or a query: there a bare one counts at the start."""
    return find_arxiv_id(text) or find_arxiv_id(f"arXiv:{text}")


def arxiv_year(arxiv_id: str) -> int:
    """The year of the first version, which both forms of id begin with."""
    year = int(arxiv_id.rpartition("/")[2][:2])
    return year + (1900 if year >= 91 else 2000)  # arXiv opened in 1991


def _without_punctuation(doi: str) -> str:
    while True:
        last = doi[-1]
        unopened = last in _CLOSERS and doi.count(last) > doi.count(_CLOSERS[last])
        if not (unopened or last in ".;:/([*=-"):
            return doi
        doi = doi[:-1]
