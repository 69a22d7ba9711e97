import pytest
from hypothesis import given
from hypothesis import strategies as st

from papersd.handlers.quotes import Match, Miss, PaperText

INVENTED = """<!-- page 1 -->

# Moss on slate

## 1 Method

We ﬁxed each real-time probe to the “north” face of a tile. The probes, which were not heated, ran for a year.
Growth was −0.5 mm in winter (p < 0.05) and 12.5% in spring, over 10–20 tiles in 5 mM brine. <!-- page 2 -->

### 1.1 Shade

Shade may slow the growth of young moss. The non-significant trend was a typical one. Gün counted 10² spores.
Lime did not, in general, harm the older colonies. We found no evidence that rain spreads the spores.

Snail trac was e↵ective – mostly at night¹²,¹³ and on 4 cm² tiles.

## 2 Results

Our counts suggest that slate holds more water than clay. The wall can't dry when x ≠ y. 苔は石の上で育つ。
"""
TEXT = PaperText.from_markdown(INVENTED)


@pytest.mark.parametrize(
    "quotation",
    [
        'we fixed each realtime probe to the "north" face',
        "We fixed each real-\ntime pro-\nbe to the\n  north face of a tile.",
        "The probes […] ran for a year",
        "The probes ... ran for a year.",
        "We fixed each real-time probe [...] of a tile",
        "Growth was -0.5 mm in winter (p<0.05) and 12.5 % in spring, over 10-20 tiles",
        "[…] Shade may slow the growth […]",
        "Gun counted 10^2 spores",
        "The wall can’t dry when x ≠ y",
        "石の上で育つ",
        "Snail traffic was effective",
        "Snail […] – mostly at night and on 4 cm² tiles",
    ],
)
def test_typesetting_and_marked_gaps_are_forgiven(quotation):
    assert isinstance(TEXT.check(quotation), Match)


@pytest.mark.parametrize(
    "quotation",
    [
        "Shade slow the growth of young moss",
        "Shade may stop the growth of young moss",
        "Growth was 0.5 mm in winter",
        "0.5 mm in winter",
        "5 mm in winter",
        "Growth was −0.",
        "in winter (p > 0.05)",
        "0.05) and 12.5% in spring",
        "and 125% in spring",
        "in spring, over 10",
        "over 1020 tiles",
        "tiles in 5 mm brine",
        "counted 102 spores",
        "significant trend was a typical one",
        "trend was atypical one",
        "The wall can",
        "mostly flat night",
        "night and on 4 cm tiles",
        "dry when x = y",
        "late holds more water",
        "ran for a year […] We fixed each",
        "",
        "[…]",
    ],
)
def test_a_changed_word_or_number_is_not(quotation):
    assert TEXT.check(quotation).kind == "altered"


@pytest.mark.parametrize(
    ("quotation", "word"),
    [
        ("Shade […] slow the growth", "may"),
        ("slow the growth of young moss", "may"),
        ("Lime did […] harm the older colonies", "not"),
        ("rain spreads the spores", "no"),
        ("Our counts […] slate holds more water", "suggest"),
    ],
)
def test_a_qualifier_cannot_be_cut_away(quotation, word):
    miss = TEXT.check(quotation)
    assert (miss.kind, miss.reason) == ("qualifier", f'the quotation leaves out "{word}"')


@pytest.mark.parametrize(
    "opening",
    [
        "Rain may, in some years,",
        "Rain did not (in May)",
        "Rain may also further",
        "We have little proof that",
    ],
)
def test_words_between_a_qualifier_and_the_quotation_do_not_hide_it(opening):
    assert PaperText.from_plain(f"{opening} wash spores away.").check("wash spores away").kind == "qualifier"


WALL = PaperText.from_markdown("""
Lime kills the weeds, as gardeners know. Salt was tried next (see Expt. Two) and did well.
The moss died in May. However, the ferns lived [3]. We found that clay cracks. Slate holds water.

We estimate the growth as

G = r t

where r is the rate. We estimate the loss as

L = d t

where d is the decay.

| Tile | Cover |
| slate | 80 |
| clay | 15 |
""")


@pytest.mark.parametrize(
    "quotation",
    [
        "as gardeners know. […] The moss died in May.",
        "as gardeners know […] the moss died",
        "Lime kills the weeds […] The moss died",
        "Salt was tried next […] and did well",
        "and did well. […] the ferns lived […] Slate holds water",
        "We estimate the growth as […] where r is the rate",
        "Tile | Cover […] clay | 15",
    ],
)
def test_a_gap_may_shorten_a_sentence_or_leave_out_whole_ones(quotation):
    assert isinstance(WALL.check(quotation), Match)


@pytest.mark.parametrize(
    "quotation",
    [
        "Lime kills […] the moss",
        "Lime kills […] The moss died in May.",
        "Lime kills the weeds […] and did well",
        "Lime kills the weeds, […] the moss died",
        "Lime kills the weeds, as gardeners know. […] did well.",
        "We found that […] Slate holds water.",
        "Salt […] did well. The moss […] lived",
        "We estimate the growth as […] where d is the decay",
        "slate […] 15",
    ],
)
def test_a_gap_may_not_make_one_sentence_of_two(quotation):
    miss = WALL.check(quotation)
    assert (miss.kind, "different sentences" in miss.reason) == ("spliced", True)


def test_a_match_knows_its_place_and_the_hedge_before_it():
    match = TEXT.check("slate holds more water")
    assert (match.page, match.sections[-1].title, match.hedges_left_out) == (2, "Results", ("suggest",))
    assert match.sentence == "Our counts suggest that slate holds more water than clay."


def test_a_quotation_outside_the_scope_is_misplaced():
    miss = TEXT.check("Shade may slow", within=lambda passage: passage.page == 1)
    assert (miss.kind, miss.nearest.sections[-1].number) == ("misplaced", "1.1")


def test_a_miss_offers_the_nearest_sentence_if_there_is_one():
    assert TEXT.check("Shade stops the growth of moss").nearest.text.startswith("Shade may slow")
    assert TEXT.check("Quarterly revenue exceeded all forecasts by a wide gulf").nearest is None


@given(st.text(), st.text())
def test_any_text_gets_an_answer(text, quotation):
    assert isinstance(PaperText.from_plain(text).check(quotation), Match | Miss)
