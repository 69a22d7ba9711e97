import pytest
from hypothesis import given
from hypothesis import strategies as st

from papersd.handlers.verify import Source, Sources, verify
from tests.handlers.verify.invented import ABSTRACT, AXIS, PAPER, QUOTE, TABLE, direct

SOURCES = Sources(
    {"Okafor": Source("Okafor", PAPER, ABSTRACT), "Lind 2019": Source("Lind 2019", "Moss is green.")}
)
ABSENT = "> ∅ NOT FOUND IN SOURCES: the cost.\n"
INFERRED = "It saves work. [Okafor §1] [Okafor §2] [INFERRED]"


def kinds(markdown, **options):
    return [finding.kind for finding in verify(markdown, SOURCES, **options)]


@pytest.mark.parametrize(
    "markdown",
    [
        *(direct(place) for place in ('§"Method"', "§“method”", '§ "2. Method"', "§Method", "§1, §2")),
        direct("§2", "A penalty may keep the load"),
        direct('§"Load [balance], "soft""', "A penalty may keep the load"),
        direct("§IV-B", "3.5 times faster"),
        direct("§IV", "Speed: Training is 3.5 times faster."),
        "Depth may be cheap. " + direct("§IV", "depth is cheap"),
        direct('§"Abstract"', ABSTRACT),
        direct('§"Text"', "Moss is green.", "Lind 2019"),
        direct().replace("\n```\nwe", "\n\n<!-- SKETCH NEEDED: it -->\n\n```text\nwe"),
        f"- One. [Okafor §2] [DIRECT]\n  ~~~\n  {QUOTE}\n  ~~~\n",
        "".join(f"> {line}\n" for line in direct().splitlines()),
        "Unlike [Okafor §1], it is sparse. " + direct(),
        f"Two. [Okafor §1] [DIRECT] And [Okafor §2] [DIRECT]\n```\nDense layers\n```\n```\n{QUOTE}\n```",
        direct() + "```python\nroute(token)\n```\n",
        f"{INFERRED} One expert does less than all.",
        f"{INFERRED}\n\nOne expert does less than all.",
        "One expert does less, so it saves work. [Okafor §1; Lind 2019 §Text] [INFERRED]",
        "It saves work. [INFERRED]\n- [Okafor §1] names the waste\n- [Okafor §2] avoids it\n",
        "It scales. [Okafor §2] [SPECULATIVE]\n> **⚠️ SPECULATIVE:** never tried.\n",
        "> ✦ NEW: the penalty [Okafor §2.1].\n",
        "Labels are [DIRECT], [INFERRED] or [SPECULATIVE].\n\nCite as `[slug §3.2]` with `[DIRECT]`.",
        "See [the law §4](law.md), and \\[this §5].\n````markdown\n" + direct("§9") + "````\n",
        "",
        direct('§"Method > Load balance soft"', "A penalty may keep the load", "`Okafor`"),
        direct("§2", "[w]e send every token"),
        f"One. [Okafor §2] [DIRECT]\n    ```\n    {QUOTE}\n    ```\n",
        f"- One. [Okafor §2] [DIRECT]\n\t\t~~~\n\t\t{QUOTE}\n\t\t~~~\n- Two.\n",
        "It saves work. [INFERRED]\n\n[Okafor §1] names the waste, so [Okafor §2] avoids it.",
        "It scales. [Okafor §2] [SPECULATIVE]\n> ⚠ SPECULATIVE:\n>\n> Never tried.\n",
        "> ⚠ DIVERGES FROM KB:\n> - dense [Okafor §1]\n> - sparse [Okafor §2]\n",
    ],
)
def test_sound_claims_pass(markdown):
    assert verify(markdown, SOURCES) == []


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (direct(source="Nobody"), ["source"]),
        (direct('§"Approach"'), ["section", "misplaced"]),
        (direct("§21", "A penalty may keep"), ["section", "misplaced"]),
        (direct("§1"), ["misplaced"]),
        (direct("§IV", "Method: Training is 3.5 times faster."), ["quotation"]),
        (direct("§IV", "depth is cheap"), ["quotation"]),
        (direct("§2.1"), ["misplaced"]),
        (direct('§"Abstract"', "Dense layers waste compute"), ["misplaced"]),
        (direct("§2", "A penalty keep the load"), ["quotation"]),
        (direct("§2", "A penalty […] keep the load"), ["quotation"]),
        (direct("§2", "the load of 46 experts"), ["quotation"]),
        (direct("§2] [Lind 2019 §Text"), ["quotation"]),
        (direct() + "```\nand more\n```\n", ["quotation"]),
        ("    " + direct("§1"), ["misplaced"]),
        ("<details>\n" + direct("§1"), ["misplaced"]),
        (direct("§1").replace("[", "`[").replace("]", "]`"), ["misplaced"]),
        (direct(quotation=""), ["label"]),
        (direct().replace("\n```", "\n\nProse.\n\n```", 1), ["label"]),
        (direct().replace("[Okafor §2]", "[Okafor]"), ["label"]),
        (direct().replace(" [DIRECT]", ""), ["label"]),
        ("A claim [Okafor §2 that never closes.", ["label"]),
        ("```\n" + direct().replace("`", ""), ["structure"]),
        (direct("§IV", "Training is\n> 3.5 times faster"), ["quotation"]),
        (direct("§IV", "- 3.5 times faster"), ["quotation"]),
        (direct() + "```quote\nand more\n```\n", ["quotation"]),
        (direct(source="Okafr").replace("[", "`[").replace("]", "]`"), ["source"]),
        ("> ✦ NEW: it says [Okafor §2]\n```\nanything at all\n```\n", ["label"]),
        ("> ✦ NEW: this.\n\n> Another claim. [Okafor §2]\n", ["label"]),
        ("It is dense. [Okafor §1]\n" + direct(), ["label"]),
        ("It is dense. [DIRECT]\nIt scales. [SPECULATIVE]", ["label", "label"]),
        (direct().replace("[DIRECT]", "[DIRECT] It is dense. [Okafor §1]"), ["label"]),
        (direct().replace("[", "\\[").replace("]", "\\]"), ["label"]),
        (INFERRED, ["label"]),
        (f"- {INFERRED}\n- Another point that is no reasoning.", ["label"]),
        ('It saves. [Okafor §2] [Okafor §"Method"] [INFERRED] One does less than all.', ["label"]),
        (f"{INFERRED} One does less than all.\n\nAnother claim. [Okafor §1]", ["label"]),
        ("It scales. [Okafor §2] [SPECULATIVE]\n> Never tried.", ["label"]),
    ],
)
def test_each_fault_is_named(markdown, expected):
    assert kinds(markdown) == expected


def test_a_fault_has_its_line_and_the_nearest_true_text():
    markdown = "---\ntags: [a]\n---\nFirst line,\n" + direct("§2", "we send each token to the best expert")
    [finding] = verify(markdown, SOURCES)
    assert finding.line == 5
    assert (
        '[Okafor §2]: "We send every token to the single expert with the highest score."' in finding.message
    )


def test_a_splice_is_named_and_its_halves_pass_as_two_quotations():
    [finding] = verify(direct("§IV", "Training is […] cheap"), SOURCES)
    assert (finding.kind, "different sentences" in finding.message) == ("quotation", True)
    assert kinds(direct("§IV", "Training is") + "```\ncheap\n```\n") == []


def test_a_fault_in_a_markers_list_has_its_own_line():
    [finding] = verify("> ✦ NEW:\n>\n> - one [Okafor §1]\n> - two [Okafor §9]\n", SOURCES)
    assert finding.line == 4


def test_a_bullet_before_a_number_is_no_sign_where_the_source_has_a_list():
    sources = Sources({"plan": Source("plan", "We need:\n\n3 experts\n\n2 gates")})
    assert verify(direct("§Text", "- 3 experts\n- 2 gates", "plan"), sources) == []


def test_every_place_can_be_cited_as_papersd_writes_it():
    source = SOURCES.get("Okafor")
    for passage in source.text.passages:
        assert kinds(f"{source.citation(passage.sections)} [DIRECT]\n```\n{passage.text}\n```") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("## Choice\n", "## Choice\n\nIn short.\n\n### Top one\n"),
        ("## Choice", f"## Cost\n\n{ABSENT}\n## Choice"),
        (TABLE, TABLE.replace("expert", "∅") + f"\n{ABSENT}"),
        ("Okafor | §2", '[[Okafor]] | §"Method", §2.1'),
        (TABLE, f"{TABLE}\n## Sketches\n\nFor [Okafor §2].\n\n```\nroute()\n```\n"),
    ],
)
def test_a_sound_axis_document_passes(old, new):
    assert verify(AXIS.replace(old, new), SOURCES, axis=True) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Extraction — ", "", "does not open with"),
        ("> How", "How", "preamble"),
        ("## Choice", "## Cost\n\nIt is cheap.\n\n## Choice", '"Cost" has no DIRECT'),
        ("## Choice\n", "## Choice\n\n### First\n\nNothing.\n\n### Second\n", '"Choice" has no DIRECT'),
        ("## Data objects", "## Cost\n\nIt is cheap.", '"Cost" has no DIRECT'),
        (TABLE, TABLE.replace("router | expert", "∅ | ∅") + f"\n{ABSENT}", "needs its own"),
        (f"## Data objects\n\n{TABLE}", "", "does not close"),
        (TABLE, f"{TABLE}\nA last word.", "must come last"),
        ("| Okafor", "| step0-working-memory-dump.md", "not an original source"),
        (
            "## Choice",
            "## Count sketches\n\n```\ncount()\n```\n\n## Choice",
            '"Count sketches" has no DIRECT',
        ),
        ("| §2 |", "| §7 |", 'no section "7"'),
        ("| §2 |", "| §2 and §7 |", 'no section "7"'),
        ("| §2 |", "| [Lind 2019 §Text] |", "not in the Document"),
        ("## Choice", "## Key\n\nWe use [DIRECT] or [INFERRED].\n\n## Choice", '"Key" has no DIRECT'),
    ],
)
def test_each_rule_of_an_axis_document_is_checked(old, new, said):
    [finding] = verify(AXIS.replace(old, new), SOURCES)
    assert said in finding.message


PIECES = [
    *AXIS.splitlines(keepends=True),
    *'[]§"`>|\n#∅',
    "Okafor",
    "[INFERRED]",
    "[SPECULATIVE]",
    "- ",
    "<!--",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_markdown_gets_findings_on_its_own_lines(pieces):
    markdown = "".join(pieces)
    assert all(1 <= f.line <= markdown.count("\n") + 1 for f in verify(markdown, SOURCES, axis=True))
