from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papersd.handlers.links.keys import paper_keys, reference_keys
from papersd.handlers.links.match import BY_AUTHORS_ALONE, match
from papersd.handlers.links.titles import compare_titles, notice_kind
from papersd.library.names import parse_names
from papersd.library.records import Header, Reference
from tests.handlers.links.works import TIDES, cite, work


def found(reference, paper):
    """The evidence, where the pair also meets in the index."""
    meets = reference_keys(reference) & paper_keys(paper)
    return ((result := meets and match(reference, paper)) and result.evidence) or None


@pytest.mark.parametrize(
    ("printed", "title"),
    [
        ("Correcting drift in tide-gauges", "CORRECTING DRIFT IN TIDE GAUGES"),
        ("Effi cient ltering of tide records", "Efficient Filtering of Tide Records"),
        ("Optimising the colour of tide charts", "Optimizing the Color of Tide Charts"),
        ("Corecting drift in tide gauges", "Correcting Drift in Tide Gauges"),
        ("Wind & water in the harbour", "Wind and Water in the Harbour"),
        ("Tides of the north, part 2", "Tides of the North: Part II"),
        ("Correcting drift in tide gauges", "Correcting Drift in Tide Gauges: A Field Guide"),
        ("Correcting drift in tide gauges: a field guide", "Correcting Drift in Tide Gauges"),
        ("Correcting drift in tide gauges", "TideFix: Correcting Drift in Tide Gauges"),
        ("Correcting slow drift in old harbour tide gauges", "Correcting Drift in Old Harbour Tide Gauges"),
        ("潮位计漂移的校正方法", "潮位计漂移的校正方法"),
    ],
)
def test_spellings_of_one_title_match(printed, title):
    assert found(cite(work(printed)), work(title)) == "title"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tides of the Northern Seas, Part I", "Tides of the Northern Seas, Part II"),
        ("Tides of the Northern Seas. Part A", "Tides of the Northern Seas. Part B"),
        ("Tides of the Northern Seas. II. Currents", "Tides of the Northern Seas. III. Currents"),
        ("Tides of the Northern Seas: Part II", "Tides of the Northern Seas"),
        ("Tides of the Northern Seas. II. Currents", "Tides of the Northern Seas"),
        ("Tides of the Northern Seas: Theory", "Tides of the Northern Seas: Practice"),
        ("Tides of the Northern Seas: 2. Currents", "Tides of the Northern Seas"),
        ("Data from: Tides of the Northern Seas", "Tides of the Northern Seas"),
        ("Tide Gauges", "Tide Gauges in the Baltic"),
        ("Drift in Northern Tide Gauges", "Correcting Drift in Northern Tide Gauges"),
        ("Tide Gauges", "Tide Gauges: Lessons from Ten Harbours"),
        ("Supervised Learning of Tide Tables", "Unsupervised Learning of Tide Tables"),
        ("Microscopic Models of Harbour Silt", "Macroscopic Models of Harbour Silt"),
        ("Tide Tables with Harmonic Analysis", "Tide Tables without Harmonic Analysis"),
        ("Salt Tolerance of the Liver in Rats", "Salt Tolerance of the Liver in Cats"),
        ("Harbour Statistics of the World, 2018", "Harbour Statistics of the World, 2019"),
        ("TideNet-2 Predicts Harbour Floods", "TideNet-3 Predicts Harbour Floods"),
        ("Erratum: Correcting Drift in Tide Gauges", "Correcting Drift in Tide Gauges"),
        ("Comment on “Correcting Drift in Tide Gauges”", "Correcting Drift in Tide Gauges"),
        ("Correcting Drift in Tide Gauges: A Reply", "Correcting Drift in Tide Gauges"),
        ("Correcting Drift in Tide Gauges: Reply to Marsh (2019)", "Correcting Drift in Tide Gauges"),
    ],
)
def test_other_works_by_the_same_authors_in_the_same_year_do_not_match(one, other):
    assert found(cite(work(one)), work(other)) is None
    assert found(cite(work(other)), work(one)) is None


def test_the_same_title_by_others_at_another_time_is_another_work():
    assert found(cite(work(TIDES.title, "Chidi Marsh", 1987)), TIDES) is None


def test_a_preprint_is_cited_for_the_published_paper():
    preprint = cite(TIDES, year=2017, arxiv_id="1701.00001", doi="10.48550/arxiv.1701.00001")
    assert found(preprint, replace(TIDES, doi="10.5555/tides")) == "title"


def test_identifiers_match_whatever_the_title():
    retitled = work("An Earlier Name")
    assert found(cite(retitled, doi="10.5555/t"), replace(TIDES, doi="10.5555/t")) == "DOI"
    assert found(cite(retitled, arxiv_id="1701.00001"), replace(TIDES, arxiv_id="1701.00001")) == "arXiv id"


def test_an_erratum_that_prints_the_doi_of_its_paper_is_not_the_paper():
    erratum = work(f"Erratum: {TIDES.title}", doi="10.5555/t")
    assert found(cite(TIDES, doi="10.5555/t"), erratum) is None


def test_another_paper_under_the_doi_of_one_volume_is_not_cited():
    doi, other = "10.5555/978-3-16-148410-0", work("Moss Growth on Northern Roofs", "Chidi Marsh")
    assert found(cite(other, doi=doi), replace(TIDES, doi=doi)) is None
    assert found(cite(TIDES, doi=doi), replace(TIDES, doi=doi)) == "DOI"
    raw = f"C. Marsh. {other.title}. In Harbour Meeting, 2019. doi:10.5555/meeting"
    in_volume = replace(cite(other, doi="10.5555/meeting"), raw=raw)
    assert found(in_volume, replace(TIDES, doi="10.5555/meeting")) is None


@pytest.mark.parametrize("title", [None, "In Harbour Meeting", "Lindqvist"])
def test_the_raw_text_stands_in_for_a_misread_title(title):
    raw = "Okafor, A., Lindqvist, B.: Correcting drift in tide gauges. In Harbour Meeting (2019)"
    assert found(Reference(raw, title=title), TIDES) == "title"


def test_a_part_in_the_journals_name_is_no_part_of_the_title():
    raw = f"Okafor A, Lindqvist B. {TIDES.title}. Harbour Res Part D. 2019;14:47."
    assert found(Reference(raw, title=TIDES.title), TIDES) == "title"


def test_a_chapter_does_not_cite_the_book_that_holds_it():
    raw = "A. Okafor. Silt and sand. In A. Okafor, editor, Handbook of Harbour Science. 2019."
    reference = Reference(raw, authors=TIDES.authors[:1], title="Silt and sand", year=2019)
    assert found(reference, work("Handbook of Harbour Science")) is None


def test_a_paper_known_only_by_a_telling_title_matches():
    assert found(cite(TIDES), Header("Correcting drift in tide gauge")) == "title"
    assert found(cite(work("Tides")), Header("Tides")) is None


def titleless(names="A. Okafor and B. Lindqvist", volume="12", page="345", year=2019):
    raw = f"{names}, J. Inv. Res. {volume}, {page} ({year})."
    fields = {"venue": "J. Inv. Res.", "volume": volume, "first_page": page, "year": year}
    return Reference(raw, authors=parse_names(names), **fields)


def test_a_reference_without_a_title_matches_by_its_place():
    printed = replace(TIDES, volume="12", first_page="345")
    assert found(titleless("A. Okafor et al."), printed) == "author, volume and page"
    assert found(titleless(), replace(TIDES, doi="10.5555/JInvRes.12.345")) == "author, volume and page"
    assert found(titleless(page="901"), printed) is None
    assert found(titleless("C. Marsh"), printed) is None


def test_namesakes_of_one_year_are_not_compared_with_a_reference_without_a_title():
    namesakes = [
        work(f"Study {name}", f"Wei Wang and Li {name}", venue=venue, **place)
        for name in ("Chen", "Zhao")
        for venue, place in (
            ("Journal of Invented Results", {"volume": "12", "first_page": "901"}),
            ("Harbour Letters", {}),
            (None, {"arxiv_id": "1901.00001"}),
        )
    ]
    for names in ("W. Wang et al.", "W. Wang and L. Xu", "W. Wang"):
        keys = reference_keys(titleless(names))
        assert not any(keys & paper_keys(paper) for paper in namesakes)


def test_one_name_does_not_stand_for_two_authors():
    assert match(titleless("W. Wang and L. Xu"), work("Silt", "Wei Wang and Jun Wang")) is None


def test_whatever_matches_without_a_title_also_meets_in_the_index():
    papers = [
        replace(TIDES, year=year, volume=volume, first_page=page, venue=venue, **identifier)
        for year, volume, page, venue, identifier in product(
            (2018, 2019, 2020),
            (None, "12"),
            (None, "0345", "12"),
            (None, "The Journal of Invented Results"),
            ({}, {"doi": "10.5555/jir.12.345"}, {"arxiv_id": "1801.00001"}),
        )
    ]
    unplaced = titleless(volume="", page="")
    misread = replace(titleless(), volume=None, first_page=None, venue=None)
    cut_name = replace(misread, authors=parse_names("A. Okafor and B. L"))
    usual = (titleless(), titleless("A. Okafor et al."), titleless(page=""))
    for reference in (*usual, unplaced, misread, cut_name):
        keys = reference_keys(reference)
        matching = [paper for paper in papers if match(reference, paper)]
        assert matching
        assert all(keys & paper_keys(paper) for paper in matching)


@pytest.mark.parametrize(
    ("printed", "title"),
    [
        ("Corecting drift in tide gauges", TIDES.title),
        ("Tides", "Tides"),
        ("Tides, silt, mud", "Tides, Silt, Mud"),
    ],
)
def test_a_title_that_was_not_read_as_one_is_found_however_short_or_misspelled(printed, title):
    reference = Reference(f"A. Okafor et al. {printed}. 2019.", authors=TIDES.authors[:1], year=2019)
    assert found(reference, work(title)) == "title"


@pytest.mark.parametrize("words", ["private communication", "in prep.", "unpublished"])
def test_what_was_never_printed_is_no_paper(words):
    raw = f"A. Okafor and B. Lindqvist, {words} (2019)."
    assert found(Reference(raw, authors=TIDES.authors, year=2019), TIDES) is None


def test_a_like_title_at_another_place_is_another_work():
    printed, place = replace(TIDES, volume="12", first_page="345"), {"volume": "13", "first_page": "7"}
    assert found(cite(work(f"{TIDES.title}: Ten Years On"), **place), printed) is None
    assert found(cite(TIDES, **place), printed) == "title"


def test_without_title_or_place_the_journal_or_all_authors_must_agree():
    in_journal = replace(TIDES, venue="Journal of Invented Results")
    assert found(titleless("A. Okafor et al."), in_journal) == "author, journal and year"
    assert found(titleless(), TIDES) == BY_AUTHORS_ALONE
    assert found(titleless("A. Okafor et al."), TIDES) is None
    assert found(titleless(), replace(TIDES, venue="Harbour Letters")) is None
    assert found(titleless(year=2020), TIDES) is None


@pytest.mark.parametrize(
    "title",
    [
        "Correction of Drift in Tide Gauges",
        "Response to Storms in Salt Marshes",
        "Supplementary Feeding of Harbour Seals",
        "Comment Generation for Tide Software",
        "Learning to Reply",
        "Salt Marshes: Response to Storms",
        "Seals in Winter: Supplementary Feeding",
        "Tide Gauges: Correction of Drift",
    ],
)
def test_ordinary_titles_are_no_notices(title):
    assert notice_kind(title) is None


titles = st.lists(st.sampled_from("tide tides gauge un part I II a of : . ( “ 2019 drift erratum".split()))  # noqa: SIM905


@given(titles.map(" ".join), titles.map(" ".join))
def test_comparing_is_symmetric_and_matching_never_fails(one, other):
    assert compare_titles(one, other) == compare_titles(other, one)
    assert found(Reference(one, title=other), Header(one)) in (None, "title")
