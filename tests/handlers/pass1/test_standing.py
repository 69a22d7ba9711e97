import pytest

from papersd.handlers.pass1.judging import judge
from papersd.handlers.pass1.shorten import shorten
from papersd.handlers.pass1.skim import skim
from papersd.library.records import Header

TITLE = "Gravel Filters for Upland Streams"
SETTING = "Silt is a nuisance to anglers. Weirs are the usual remedy."
FINDING = "We found that gravel filters halved the silt in nine of twelve valleys."


def read(abstract, markdown=None, title=TITLE):
    return judge(skim(Header(title=title, abstract=abstract), markdown))


def quoted(found):
    return [each.quote.text for each in found.contributions]


@pytest.mark.parametrize(
    "leaning",
    [
        "Rather, we propose to wash the gravel filters of upland streams at each flood.",
        "We extend those designs to the gravel filters of steep and stony streams.",
        "We describe their use as gravel filters in steep and stony streams.",
    ],
)
def test_sentence_that_needs_the_one_before_gives_way(leaning):
    assert read(f"{SETTING} {leaning} {FINDING}").one_line == FINDING


def test_pointer_to_the_titles_subject_stands_alone():
    claim = "We show that these gravel filters keep the silt out of upland streams."
    assert read(f"{SETTING} {FINDING} {claim}").one_line == claim


def test_title_is_better_than_a_step_from_the_introduction():
    markdown = "## Introduction\n\nInstead, we have extended those tables to hold a few more of the cases.\n"
    assert read(None, markdown).one_line == TITLE


@pytest.mark.parametrize(
    "aside",
    [
        "More studies are necessary to understand gravel filters for upland streams.",
        "Future work should test whether gravel filters improve upland streams.",
        "The effect of gravel filters on upland streams warrants further investigation.",
        "Our gravel filters for upland streams are freely available at the river office.",
    ],
)
def test_call_for_work_or_notice_is_neither_line_nor_contribution(aside):
    result = "Gravel filters reduced the silt in nine of twelve valleys."
    found = read(f"Background: {SETTING} Results: {result} Conclusions: {aside}")
    assert (found.one_line, quoted(found)) == (result, [result])


def test_claim_that_ends_on_a_call_keeps_it():
    claim = "Gravel filters reduced the silt of upland streams, but more studies are needed."
    assert read(f"Background: {SETTING} Conclusions: {claim}").one_line == claim


@pytest.mark.parametrize(
    "lead",
    ["To close this gap in river care, ", "To tackle the above problems, ", "Importantly, ", "To this aim, "],
)
def test_lead_in_that_looks_back_is_dropped(lead):
    assert shorten(f"{lead}we built a gravel filter.").text == "We built a gravel filter."


def test_lead_in_that_looks_back_and_restricts_stays():
    sentence = "Using only these valleys, we built a gravel filter."
    assert shorten(sentence).text == sentence


def test_review_is_summed_up_by_what_it_covers():
    scope = "We review the ways in which gravel has been used to clean streams."
    assert (
        read(f"{SETTING} {scope} The costs of gravel filters for streams are also discussed.").one_line
        == scope
    )


def test_opening_that_says_what_the_titles_subject_is():
    claim = "Gravel Filters for Upland Streams is a course that teaches wardens to keep silt down."
    assert (
        read(f"{claim} It has four parts. Each part has exercises and a list of further reading.").one_line
        == claim
    )


def test_cut_does_not_leave_a_clause_without_its_verb():
    kept = "We propose a washable filter for the small and steep streams of the uplands"
    clause = "where gravel from coarse and fine beds near three wide river mouths is mixed anew every spring."
    assert shorten(f"{kept} {clause}") is None


UNCUTTABLE = (
    "In this review, we discuss the cost, the upkeep and the working life of the many kinds of bed that "
    "wardens have laid in small streams such as becks, burns and brooks under three conditions."
)


@pytest.mark.parametrize(
    "abstract",
    [
        f"{SETTING} Clean water is the main concern of wardens of upland streams. {UNCUTTABLE}",
        f"{UNCUTTABLE.replace('discuss', 'present')} The gravel of the filters is sorted by size.",
    ],
)
def test_title_is_better_than_the_background_or_a_step(abstract):
    assert read(abstract).one_line == TITLE


def test_results_before_a_closing_outlook_are_no_background():
    result = "Gravel filters reduced the silt of upland streams in nine of twelve valleys."
    assert read(f"{SETTING} {result} We discuss the implications for anglers.").one_line == result


def test_purpose_of_an_experiment_is_no_finding():
    claim = "We show that a bed of washed stones keeps silt out of a stream."
    purpose = "Experiments are conducted to demonstrate gravel filters in upland streams."
    assert read(f"{SETTING} {claim} {purpose}").one_line == claim


@pytest.mark.parametrize(
    ("ending", "bad_end"),
    [
        ("trout at which the anglers of the valley cast.", "at…"),
        ("trout that are able to climb the weirs.", "able…"),
    ],
)
def test_cut_does_not_fall_inside_a_phrase(ending, bad_end):
    start = "We show that gravel filters remove most of the silt from the water of small upland streams"
    assert not shorten(f"{start} during the wet months of the year for the {ending}").text.endswith(bad_end)


def test_cut_does_not_keep_the_background_and_drop_the_papers_own_part():
    background = "The use of gravel filters in the small streams of the uplands is now ten years old"
    own = "and we review the remarkable range of discoveries that wardens made along the way."
    line = shorten(f"{background}, {own}")
    assert line is None or "we review" in line.text


def test_address_in_brackets_does_not_hide_the_claim():
    claim = "We present Sieve (https://sieve.example), a tool that sizes gravel filters."
    found = read(f"{claim} It runs on any laptop. Gravel filters were sized twice in upland streams.")
    assert (found.one_line, found.contributions[0].kind) == (claim, "new method")


@pytest.mark.parametrize(
    "sentence",
    [
        "The trial is expected to yield a significant number of clogged filters.",
        "There were no significant differences in baseline characteristics between the valleys.",
    ],
)
def test_plan_or_balance_of_groups_is_no_result(sentence):
    assert quoted(read(f"{SETTING} {sentence} {FINDING}")) == [FINDING]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("We were able to replicate every figure of the valley trial.", "replication"),
        ("We describe a new species of snail from the gravel of streams.", "result"),
        ("We show that Sieve does well on our constructed valley dataset.", "result"),
        ("A washable version of the gravel filter is formulated.", "new method"),
    ],
)
def test_kind_of_contribution(sentence, kind):
    assert [each.kind for each in read(sentence).contributions] == [kind]


@pytest.mark.parametrize(
    ("abstract", "words"),
    [
        ("In a single-arm trial we found that patients liked filtered water.", ["single-arm"]),
        ("Twelve patients drank the water. We found that they liked it.", ["twelve patients"]),
        ("In a retrospective cohort we found that filters can greatly reduce colic.", ["can greatly reduce"]),
        (
            "Methods: Patients will be recruited in May. Conclusion: Filters can prevent colic in adults.",
            ["can prevent"],
        ),
        ("We propose a method that can be used for any task.", ["for any task"]),
        ("We propose a method that outperforms brushing in all tasks.", []),
        ("We interviewed 15 students and 15 anglers and found that silt is disliked.", []),
        ("In a retrospective cohort we found out whether filters can reduce colic.", []),
    ],
)
def test_flags_follow_the_design(abstract, words):
    assert [flag.words for flag in read(abstract).flags] == words
