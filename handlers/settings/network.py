from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

Url = Annotated[str, Meta(pattern="^https?://")]


@dataclass(frozen=True)
class NetworkSettings:
    inbox_lists: bool = False
    enrich: bool = False
    mailto: str = ""
    timeout_seconds: Annotated[float, Meta(gt=0)] = 60.0
    max_megabytes: Annotated[float, Meta(gt=0)] = 100.0
    max_redirects: Annotated[int, Meta(ge=0)] = 10
    retries: Annotated[int, Meta(ge=0, le=10)] = 2
    arxiv_pause_seconds: Annotated[float, Meta(ge=0)] = 3.0
    arxiv_api_url: Url = "https://export.arxiv.org/api/query"
    arxiv_url: Url = "https://export.arxiv.org"
    crossref_url: Url = "https://api.crossref.org"
    doi_url: Url = "https://doi.org"
    unpaywall_url: Url = "https://api.unpaywall.org/v2"
    pmc_url: Url = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
