"""The 2009 learner as the live robot uses it."""

import numpy as np
import pytest

from colour_learner.concepts.learner import Example
from colour_learner.concepts.learners import make_learner
from colour_learner.errors import Refusal
from colour_learner.games.teachers import basic_teacher
from dialogue_manager.costs import CONFIRM, INFORM
from support.concepts import answer

TEACHER = basic_teacher()
FOCAL = dict(zip(TEACHER.words, TEACHER.naming.points.astype(np.float32), strict=True))


def taught(*examples):
    learner = make_learner("prototypes")
    learner.learn_all(Example(str(number), *each) for number, each in enumerate(examples))
    return learner


def near(word, count, seed=0):
    return np.random.default_rng(seed).normal(FOCAL[word], 5, (count, 3)).astype(np.float32)


def test_with_no_words_nothing_fits_and_a_word_is_worth_asking_for():
    prediction = taught().predict(FOCAL["red"])
    assert (prediction.confidences, prediction.fits, prediction.novelty) == ({}, False, 1.0)
    assert prediction.worth > INFORM


@pytest.mark.parametrize("count", [1, 5, 200])
def test_one_word_does_not_fit_everything(count):
    learner = taught(*((colour, "red") for colour in near("red", count)))
    assert answer(learner, FOCAL["red"]) == "red"
    assert learner.predict(FOCAL["red"]).worth < CONFIRM
    for word in FOCAL.keys() - {"red"}:
        assert answer(learner, FOCAL[word]) is None
        assert learner.predict(FOCAL[word]).worth > INFORM


def test_it_learns_all_the_basic_terms_and_keeps_the_early_ones():
    learner = taught(*((colour, word) for word in FOCAL for colour in near(word, 8)))
    for word in FOCAL:
        assert [answer(learner, colour) for colour in near(word, 5, seed=1)] == [word] * 5


def test_a_correction_mends_that_thing_and_spares_the_word():
    odd = FOCAL["red"] + np.float32([0, -8, 8])
    reds = [(colour, "red") for colour in near("red", 50)]
    assert answer(taught(*reds), odd) == "red"
    denied = taught(*reds, (odd, "red", False))
    assert answer(denied, odd) is None
    assert denied.predict(odd).confidences["red"] < 0.05
    for learner in (
        taught(*reds, (odd, "red", False), (odd, "rust")),
        taught(*reds, (odd, "rust")),
    ):
        assert (answer(learner, odd), answer(learner, FOCAL["red"])) == ("rust", "red")


@pytest.mark.parametrize(
    ("lessons", "expected"),
    [
        ([("red",), ("blue",)], "blue"),
        ([("red",), ("blue",), ("red",)], "red"),
        ([("red",), ("red",), ("blue",)], "blue"),
        ([("red",), ("red",), ("red", False)], None),
        ([("red",), ("red", False)], None),
        ([("red",), ("red", False), ("red",)], "red"),
        ([("red",), ("blue", False)], "red"),
        ([("red", False)], None),
    ],
)
def test_the_last_word_on_one_colour_stands(lessons, expected):
    learner = taught(*((FOCAL["red"], *lesson) for lesson in lessons))
    assert answer(learner, FOCAL["red"]) == expected


def test_a_slip_that_is_corrected_leaves_no_trace():
    learner = taught((FOCAL["red"], "blue"), (FOCAL["red"], "red"))
    assert learner.predict(FOCAL["red"] + 3).confidences["blue"] == 0


@pytest.mark.parametrize("features", [[1, 2], [1, 2, 3, 4], [1, np.nan, 3]])
def test_it_refuses_what_is_not_a_colour_and_learns_nothing_from_it(features):
    learner = taught()
    with pytest.raises(Refusal, match="three finite numbers"):
        learner.learn(Example("view", np.float32(features), "red"))
    assert learner.predict(FOCAL["red"]).confidences == {}
