"""Words that overlap."""

from dataclasses import replace

import pytest

from colour_learner.concepts.default import DefaultLearner
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.values import Relation
from support.concepts import World

CRIMSON_IS_RED = Relation("colour", "crimson", "red")


@pytest.fixture
def world():
    world = World("red crimson scarlet blue grey", spread=0.4)
    for kind in ("crimson", "scarlet"):
        world.middles[kind] = 0.65 * world.middles["red"] + 0.35 * world.middles[kind]
    return world


def vocabulary(examples, *relations):
    words = Vocabulary(DefaultLearner)
    words.rebuild(examples, relations)
    return words


def test_synonyms_pool_their_examples_and_the_last_used_is_said(world):
    examples = world.examples(4, "grey blue") + [world.label(world.thing("grey"), "gray")] * 2
    words = vocabulary(examples, Relation("colour", "gray", "grey", same=True))
    thing = world.thing("grey")
    assert words.support("grey", thing).confidence == words.support("gray", thing).confidence > 0.9
    assert [guess.word for guess in words.believe(thing).guesses[:2]] == ["gray", "grey"]
    words.learn(world.label(world.thing("grey"), "grey"))
    assert words.believe(thing).answer.word == "grey"


def test_a_kind_is_found_by_the_broader_word_but_not_the_other_way(world):
    words = vocabulary(world.examples(5, "red crimson blue"), CRIMSON_IS_RED)
    crimson, red = world.thing("crimson"), world.thing("red")
    assert [guess.word for guess in words.believe(crimson).guesses[:2]] == ["crimson", "red"]
    assert words.support("red", crimson).confidence > 0.9
    assert words.believe(red).answer.word == "red"
    assert words.support("crimson", red).confidence < 0.1


def test_a_word_with_no_examples_is_found_through_its_kinds_and_their_names(world):
    relations = [
        Relation("colour", "cramoisi", "crimson", same=True),
        Relation("colour", "cramoisi", "red"),
        Relation("colour", "red", "warm"),
    ]
    words = vocabulary(world.examples(5, "crimson blue"), *relations)
    assert words.support("warm", world.thing("crimson")).confidence > 0.9
    assert words.support("warm", world.thing("blue")).confidence < 0.05
    assert words.support("untaught", world.thing("blue")).confidence == 0


@pytest.mark.parametrize("others", ["crimson blue", "red crimson blue"])
def test_calling_crimson_things_red_does_not_weaken_crimson(world, others):
    examples = world.examples(8, others)
    words = vocabulary(examples, CRIMSON_IS_RED)
    things = [world.thing("crimson") for _ in range(10)]
    before = sum(words.support("crimson", thing).confidence for thing in things)
    for example in examples:
        if example.word == "crimson":
            words.learn(replace(example, word="red"))
    for thing in things:
        words.learn(world.label(thing, "red"))
    assert sum(words.support("crimson", thing).confidence for thing in things) > 0.98 * before > 9


def test_unsure_which_kind_it_is_it_says_the_broader_word(world):
    kinds = ["crimson", "scarlet", "cherry"]
    reds = world.examples(6, "red")
    examples = [world.label(red.features, kind) for red in reds for kind in kinds]
    relations = [Relation("colour", kind, "red") for kind in kinds]
    words = vocabulary(examples + world.examples(6, "blue"), *relations)
    assert words.believe(world.thing("red")).answer.word == "red"


def test_not_red_is_not_crimson_either(world):
    words = vocabulary(world.examples(5, "red crimson blue"), CRIMSON_IS_RED)
    thing = world.thing("crimson")
    words.learn(world.label(thing, "red", applies=False))
    assert words.support("red", thing).confidence < 0.05


@pytest.mark.parametrize(
    "order", [("red", "crimson", "no"), ("crimson", "red", "no"), ("no", "red")]
)
def test_a_thing_that_is_not_crimson_stays_red(world, order):
    words = vocabulary(world.examples(5, "crimson blue"), CRIMSON_IS_RED)
    label = world.label(world.thing("crimson"), "crimson")
    for word in order:
        words.learn(replace(label, applies=False) if word == "no" else replace(label, word=word))
    assert words.believe(label.features).answer.word == "red"


def test_red_overrides_blue_on_a_thing_that_looks_crimson(world):
    words = vocabulary(world.examples(5, "crimson blue"), CRIMSON_IS_RED)
    slip = world.label(world.thing("crimson"), "blue")
    words.learn(slip)
    words.learn(replace(slip, word="red"))
    assert words.support("red", slip.features).confidence > 0.9


def test_kinds_that_form_a_circle_still_answer(world):
    circle = CRIMSON_IS_RED, Relation("colour", "red", "crimson")
    words = vocabulary(world.examples(5, "red crimson blue"), *circle)
    assert words.believe(world.thing("red")).answer.word in ("red", "crimson")


def test_rebuilding_matches_learning_in_turn(world):
    relations = CRIMSON_IS_RED, Relation("colour", "scarlet", "crimson", same=True)
    views = world.examples(4)
    history = [
        replace(views[index], word=str(world.random.choice(world.words)), applies=bool(step % 4))
        for step, index in enumerate(world.random.integers(len(views), size=70))
    ]
    stepwise = vocabulary([], *relations)
    for example in history:
        stepwise.learn(example)
    rebuilt = vocabulary(history, *relations)
    assert all(rebuilt.believe(view.features) == stepwise.believe(view.features) for view in views)
