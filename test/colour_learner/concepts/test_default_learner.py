"""What the default learner promises."""

from dataclasses import replace

import numpy as np
import pytest

from colour_learner.concepts.default import DefaultLearner
from colour_learner.concepts.default import learner as schedule
from colour_learner.concepts.learner import Example
from dialogue_manager.costs import CONFIRM, INFORM
from support.concepts import World, answer

SIZES = pytest.mark.parametrize("size", [4, 18, 300])


def taught(examples):
    learner = DefaultLearner()
    learner.learn_all(examples)
    return learner


def test_knowing_nothing_it_has_no_word_and_wants_one():
    prediction = DefaultLearner().predict(np.zeros(3, np.float32))
    assert (prediction.confidences, prediction.fits, prediction.novelty) == ({}, False, 1)
    assert prediction.worth > INFORM


@SIZES
def test_one_example_teaches_a_word(size):
    world = World(size=size)
    assert world.accuracy(taught(world.examples(1))) > 0.97


@SIZES
@pytest.mark.parametrize("each", [1, 5, 60])
def test_one_known_word_does_not_name_everything(size, each):
    world = World(size=size)
    learner = taught(world.examples(each, "red"))
    prediction = learner.predict(world.thing("blue"))
    assert not prediction.fits
    assert prediction.confidences["red"] < 0.2
    assert prediction.worth > INFORM
    assert answer(learner, world.thing("red")) == "red"


@SIZES
def test_familiar_things_are_not_worth_a_question_and_a_new_word_is(size):
    world = World("red green blue teal", size, apart=1.5)
    learner = taught(world.examples(15, "red green blue"))
    assert np.median([learner.predict(world.thing("red")).worth for _ in range(20)]) < CONFIRM
    assert np.median([learner.predict(world.thing("teal")).worth for _ in range(20)]) > INFORM


def test_many_looks_at_one_object_do_not_shut_out_others_like_it():
    sitting, world = World(spread=0.05), World(spread=1.0)
    learner = taught(sitting.examples(10))
    assert world.accuracy(learner) > 0.95
    assert learner.predict(world.thing("red")).worth > CONFIRM


def test_confidence_is_calibrated_where_words_overlap():
    world = World(size=6, spread=1.2, apart=1.0)
    learner = taught(world.examples(35))
    test = world.examples(300)
    confidence = np.array([max(learner.predict(e.features).confidences.values()) for e in test])
    right = np.array([answer(learner, e.features) == e.word for e in test])
    assert 0.7 < right.mean() < 0.95
    assert np.abs(np.bincount((confidence * 5).astype(int), right - confidence)).sum() < 0.05 * 900


def test_it_learns_which_differences_do_not_matter():
    world = World(size=6, spread=0.3, apart=0.6)
    examples = world.examples(110)
    for example in examples:
        example.features[:] += world.random.normal() * np.float32([1, -1, 0, 1, 1, 1])
    learner = taught(examples[:90])
    assert np.mean([answer(learner, e.features) == e.word for e in examples[90:]]) > 0.95


def test_borders_keep_sharpening():
    points = np.random.default_rng(0).uniform(-1, 1, (1300, 3)).astype(np.float32)
    words = np.where(points.sum(axis=1) > 0.8, "corner", np.where(points[:, 0] > 0, "east", "west"))
    examples = [Example(str(i), *pair) for i, pair in enumerate(zip(points, words, strict=True))]

    def errors(count):
        learner = taught(examples[:count])
        return np.mean([answer(learner, e.features) != e.word for e in examples[800:]])

    assert errors(800) < min(0.03, errors(50) / 2)


@SIZES
def test_wrong_labels_are_outvoted(size):
    world = World(size=size, apart=2)
    examples = world.examples(15)
    for index in range(0, len(examples), 7):
        examples[index] = replace(examples[index], word=examples[index + 1].word)
    assert world.accuracy(taught(examples)) > 0.97


def test_old_words_outlast_a_flood_of_new_ones(monkeypatch):
    monkeypatch.setattr(schedule, "MOST_EXAMPLES", 60)
    world = World("red green blue teal pink")
    learner = taught(world.examples(2, "red green") + world.examples(200, "blue teal pink"))
    assert world.accuracy(learner) > 0.97


@SIZES
@pytest.mark.parametrize("each", [4, 30, 31])
def test_a_correction_mends_that_object_at_once_and_no_other(size, each):
    world = World(size=size)
    learner = taught(world.examples(each))
    odd = world.thing("red")
    learner.learn_all([world.label(odd, "red"), world.label(odd, "red")])
    assert learner.predict(odd).confidences["red"] > 0.95
    learner.learn(world.label(odd, "blue"))
    seen_again = odd + np.float32(0.02 / np.sqrt(size))
    assert answer(learner, seen_again) == "blue"
    learner.learn_all(world.examples(10))
    assert answer(learner, seen_again) == "blue"
    assert world.accuracy(learner) > 0.95


@pytest.mark.parametrize("each", [1, 20])
def test_no_rules_a_word_out_there_and_nearby(each):
    world = World()
    learner = taught(world.examples(each))
    pinkish = world.middles["red"].astype(np.float32) + np.eye(12, dtype=np.float32)[5] * 0.8
    nearby = pinkish + 0.05
    assert answer(learner, nearby) == "red"
    learner.learn(world.label(pinkish, "red", applies=False))
    assert learner.predict(pinkish).confidences["red"] < 0.02
    assert answer(learner, pinkish) is None
    assert answer(learner, nearby) is None
    assert world.accuracy(learner) > 0.9


def test_no_leaves_the_next_best_word():
    world = World(spread=1, apart=1)
    learner = taught(world.examples(10))
    between = (0.6 * world.middles["red"] + 0.4 * world.middles["blue"]).astype(np.float32)
    learner.learn(world.label(between, "red", applies=False))
    assert answer(learner, between) == "blue"


def test_the_later_of_yes_and_no_holds_on_another_view_of_one_thing():
    world = World()
    learner, thing = taught(world.examples(10)), world.thing("red")
    for applies in (True, False, True):
        learner.learn(world.label(thing, "red", applies))
        assert (answer(learner, thing) == "red") == applies


@pytest.mark.parametrize("each", [1, 20])
@pytest.mark.parametrize("override", [{"applies": False}, {"word": "green"}])
def test_an_overridden_label_leaves_no_word_behind(each, override):
    world = World()
    slip = world.label(world.thing("green"), "teal")
    learner = taught([*world.examples(each), slip, replace(slip, **override)])
    assert set(learner.predict(slip.features).confidences) == {"red", "green", "blue"}


def test_two_names_for_one_thing_stop_being_worth_questions():
    world = World("grey red")
    examples = world.examples(200)
    examples[::4] = [replace(example, word="gray") for example in examples[::4]]
    learner = taught(examples)
    predictions = [learner.predict(world.thing("grey")) for _ in range(30)]
    assert np.median([prediction.worth for prediction in predictions]) < CONFIRM + INFORM / 2
    assert all(p.fits and p.confidences["red"] < 0.1 for p in predictions)


@pytest.mark.parametrize("seed", range(6))
def test_any_history_gives_sound_answers_and_the_same_in_one_batch(seed, monkeypatch):
    monkeypatch.setattr(schedule, "MOST_EXAMPLES", 44)
    world = World(size=[3, 40][seed % 2], spread=[0, 1, 4][seed % 3], seed=seed)
    random = world.random
    views = [world.thing(random.choice(world.words)) for _ in range([3, 90][seed // 3])]
    history = [
        Example(str(view), views[view], str(random.choice(world.words)), random.random() < 0.75)
        for view in random.integers(len(views), size=130)
    ]
    stepwise = DefaultLearner()
    for count, example in enumerate(history, 1):
        stepwise.learn(example)
        prediction = stepwise.predict(views[0])
        assert sum(prediction.confidences.values()) + prediction.novelty == pytest.approx(1)
        assert min([prediction.novelty, prediction.worth, *prediction.confidences.values()]) >= 0
        if count % 13 == 0:
            assert taught(history[:count]).predict(views[0]) == prediction
