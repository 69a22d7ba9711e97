import pytest

from papersd.library.errors import Refusal
from papersd.library.records import Author
from tests.handlers.fetch.invented import ABSTRACT, ARXIV, DOI, FEED, LOGIN, TITLE, WORK, jats, page, pdf
from tests.web_server import Response

FOUND = "<eSearchResult><IdList><Id>77</Id></IdList></eSearchResult>"


def serve_doi(server, *pdf_urls, **work):
    server.serve(f"/crossref/works/{DOI}", {"message": WORK | work})
    copies = [{"url_for_pdf": url} for url in pdf_urls]
    server.serve(f"/unpaywall/{DOI}", {"is_oa": bool(copies), "oa_locations": copies})


def test_an_arxiv_address_brings_that_version_and_its_record(server, get):
    server.serve("/arxiv_api", FEED)
    server.serve(f"/arxiv/pdf/{ARXIV}v2", pdf())
    arrival = get(f"arXiv:{ARXIV}v2")
    known = arrival.known
    assert arrival.pdf.read_bytes() == pdf()
    assert (known.title, known.year, known.abstract, known.arxiv_id) == (TITLE, 2021, ABSTRACT, ARXIV)
    assert known.authors[1] == Author("Jan", "van Berg")


@pytest.mark.parametrize(
    "feed",
    [
        "<feed/>",
        "<feed><entry><id/></entry></feed>",
        "<feed><entry><id>http://arxiv.org/api/errors#bad</id><title>Error</title></entry></feed>",
    ],
)
def test_an_empty_or_error_feed_is_no_paper(server, get, feed):
    server.serve("/arxiv_api", feed)
    with pytest.raises(Refusal, match=f"has no {ARXIV}"):
        get(ARXIV)


def test_the_pdf_comes_though_the_catalogue_is_busy(server, get):
    server.serve("/arxiv_api", Response("Rate exceeded.", 429, {"Retry-After": 0}))
    server.serve(f"/arxiv/pdf/{ARXIV}", pdf())
    assert get(ARXIV).pdf


def test_html_stands_in_for_a_missing_pdf(server, get):
    server.serve("/arxiv_api", FEED)
    server.serve(f"/arxiv/html/{ARXIV}", page(40))
    assert "## Results" in get(ARXIV).document.markdown


def test_a_login_page_and_a_cut_file_are_passed_over_for_the_next_copy(server, get):
    login = server.serve("/a.pdf", Response(LOGIN, headers={"Content-Type": "application/pdf"}))
    serve_doi(server, login, server.serve("/b.pdf", pdf()[:600]), server.serve("/c", pdf()))
    arrival = get(f"doi:{DOI}")
    known = arrival.known
    assert (arrival.pdf.read_bytes(), known.pdf_url) == (pdf(), f"{server.url}/c")
    assert (known.title, known.doi, known.venue, known.first_page) == (TITLE, DOI, "Stone & Leaf", "11")
    assert (known.abstract, known.authors[1].family) == (ABSTRACT, "The Roof Consortium")


def test_services_get_the_users_address_and_publishers_do_not(server, get):
    serve_doi(server, server.serve("/c", pdf()))
    get(DOI)
    crossref, unpaywall, publisher = server.requests
    assert crossref.query["mailto"] == unpaywall.query["email"] == "reader@example.org"
    assert publisher.headers["User-Agent"].startswith("papersd/")
    assert "reader" not in str(publisher.headers)


def test_a_closed_paper_is_filed_from_its_abstract_though_the_publisher_would_serve_it(server, get):
    serve_doi(server, abstract=None)
    landing = page(40, pdf="/c").replace("<p>We", '<p class="abstract">We')
    server.serve(f"/doi/{DOI}", landing)
    server.serve("/c", pdf())
    arrival = get(DOI)
    assert (arrival.pdf, arrival.document, arrival.known.abstract) == (None, None, ABSTRACT)
    assert arrival.extra == {"full_text_available": False}
    assert f"https://doi.org/{DOI} and drop it in the inbox" in arrival.advice


def test_a_closed_paper_stays_closed_when_its_page_fails_once(server, get):
    serve_doi(server, abstract=None)
    server.serve(f"/doi/{DOI}", Response(status=403), page(40, pdf="/c"))
    server.serve("/c", pdf())
    arrival = get(DOI)
    assert (arrival.pdf, arrival.document, len(server.asked("/doi"))) == (None, None, 1)


def test_without_an_address_the_publishers_link_is_followed_and_unpaywall_is_not_asked(server, get):
    serve_doi(server)
    server.serve(f"/doi/{DOI}", Response(status=302, headers={"Location": "/journal/7/"}))
    server.serve("/journal/7/", page(40, pdf="full.pdf"))
    server.serve("/journal/7/full.pdf", pdf())
    assert get(DOI, mailto="").pdf
    assert not server.asked("/unpaywall")


def test_a_copy_on_arxiv_is_fetched_from_the_configured_host(server, get):
    serve_doi(server, f"arxiv:{ARXIV}")
    server.serve(f"/arxiv/pdf/{ARXIV}", pdf())
    assert get(DOI).known.arxiv_id == ARXIV


def test_a_doi_of_another_agency_is_resolved(server, get):
    record = {
        "DOI": DOI,
        "title": TITLE,
        "author": [{"literal": "Okafor, Ada"}],
        "issued": {"date-parts": [[None]]},
    }
    server.serve(f"/doi/{DOI}", lambda request: record if "csl" in request.headers["Accept"] else LOGIN)
    assert get(DOI).known.authors == (Author("Ada", "Okafor"),)


def test_an_unknown_doi_is_refused(get):
    with pytest.raises(Refusal, match="No record has the DOI"):
        get(DOI)


@pytest.mark.parametrize(("doi", "has_text"), [(DOI, True), ("10.5555/other", False)])
def test_pubmed_central_is_the_last_resort_if_it_has_the_same_doi(server, get, doi, has_text):
    serve_doi(server)
    server.serve("/pmc/esearch.fcgi", FOUND)
    server.serve("/pmc/efetch.fcgi", jats(doi=doi))
    assert bool(get(DOI).document) == has_text
    assert (
        server.asked("/pmc/efetch")[0].query.items() >= {"db": "pmc", "id": "77", "tool": "papersd"}.items()
    )


def test_a_pmc_id_gives_the_text_or_else_the_abstract(server, get):
    server.serve("/pmc/efetch.fcgi", jats(), jats(body=""), "<pmc-articleset><error/></pmc-articleset>")
    assert "We counted" in get("PMC77").document.markdown
    assert "may not hand out" in get("PMC77").advice
    with pytest.raises(Refusal, match="has no PMC77"):
        get("PMC77")


@pytest.mark.parametrize(
    ("html", "has_text"),
    [(page(40), True), (page(20), False), (page(40, headings=("Cookies", "Terms")), False)],
)
def test_a_page_is_full_text_only_if_long_with_methods_and_results(server, get, html, has_text):
    arrival = get(server.serve("/paper", html))
    assert (bool(arrival.document), arrival.known.abstract) == (has_text, ABSTRACT)


def test_a_login_page_is_refused(server, get):
    with pytest.raises(Refusal, match=r"login page.*drop it in the inbox"):
        get(server.serve("/paper.pdf", LOGIN))
