import pytest
from hypothesis import given
from hypothesis import strategies as st

from papersd.handlers.settings.tags import TagSettings
from papersd.handlers.tags.keyphrases import as_tag
from papersd.handlers.tags.names import Names
from papersd.handlers.tags.verdicts import Guess, Tagging, Verdict, choose
from papersd.library.vocabulary import Tag, Vocabulary


def match(phrase, tag):
    return Names(Vocabulary({tag: Tag()})).match(phrase)


@pytest.mark.parametrize(
    ("phrase", "tag"),
    [
        ("vocal-quality", "voice-quality"),
        ("quality of voice", "Voice Quality"),
        ("case-studies", "case-study"),
        ("visualisation", "visualization"),
        ("topic-modelling", "topic-modeling"),
        ("data-set", "dataset"),
        ("non-monotonic-logic", "nonmonotonic-logic"),
        ("large language models", "llm"),
        ("rl", "reinforcement-learning"),
        ("recomendation", "recommendation"),
        ("smell", "psychology/smell"),
    ],
)
def test_synonyms_meet(phrase, tag):
    assert match(phrase, tag) == tag


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("supervised-learning", "unsupervised-learning"),
        ("self-supervised-learning", "supervised-learning"),
        ("type-1-diabetes", "type-2-diabetes"),
        ("vitamin-a", "vitamin-d"),
        ("hypertension", "hypotension"),
        ("absorption", "adsorption"),
        ("symmetric-key", "asymmetric-key"),
        ("code-completion", "code-compilation"),
        ("animal", "animation"),
        ("c++", "c#"),
    ],
)
def test_near_spellings_of_different_things_stay_apart(one, other):
    assert match(one, other) is None
    assert match(other, one) is None


@pytest.mark.parametrize(
    ("phrase", "tag"),
    [
        ("Tide Gauges", "tide-gauge"),
        ("genetics", "genetics"),
        ("gestational diabetes", "gestational-diabetes"),
        ("SARS", "sars"),
        ("Gödel numbers", "gödel-number"),
        ("proposed method", None),
        ("model", None),
        ("three word phrase", None),
        ("神经网络", "神经网络"),
        ("基于神经网络的潮位计漂移校正", None),
        ("../etc", None),
    ],
)
def test_a_new_tag_is_short_lower_case_and_singular(phrase, tag):
    assert as_tag(phrase) == tag


def test_a_guess_near_the_threshold_does_not_flicker():
    verdict = Verdict(0.3, (Guess("sure", 0.9, ""), Guess("close", 0.28, "")))
    names, settings = Names(Vocabulary()), TagSettings()
    assert choose(verdict, Tagging(), names, settings).auto == ("sure",)
    assert choose(verdict, Tagging(auto=("close",)), names, settings).auto == ("close", "sure")


def some(letters):
    return st.lists(st.sampled_from(letters), unique=True, max_size=4).map(tuple)


def guesses(letters):
    scores = st.dictionaries(st.sampled_from(letters), st.floats(0.1, 1))
    return scores.map(lambda d: tuple(Guess(tag, d[tag], "") for tag in sorted(d, key=d.get, reverse=True)))


@given(guesses("abcdefgh"), guesses("uvwxyz"), some("abc"), some("cdefgh"), some("uvwx"), some("aeuz"))
def test_choosing_again_changes_nothing(tags, proposals, own, auto, proposed, declined):
    verdict, names, settings = Verdict(0.3, tags, proposals), Names(Vocabulary()), TagSettings()
    once = choose(verdict, Tagging(own, auto, proposed, declined), names, settings)
    assert choose(verdict, once, names, settings) == once
    assert not {*once.auto, *once.proposed} & {*own, *declined}
    assert len(own + once.auto) <= settings.max_tags
