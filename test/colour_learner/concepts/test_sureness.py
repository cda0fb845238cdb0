"""A word is acted on only near its own examples, and doubtful labels are checked."""

from dataclasses import replace

import numpy as np
import pytest

from colour_learner.concepts.default import DefaultLearner
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.values import Relation
from dialogue_manager.policies.default import DefaultPolicy
from dialogue_manager.policies.policy import Situation
from support.concepts import World
from support.showing import Pupil, carton


def taught(examples, relations=()):
    words = Vocabulary(DefaultLearner)
    words.rebuild(examples, relations)
    return words


@pytest.mark.parametrize("each", [1, 3, 30])
def test_an_untaught_thing_is_never_sure_however_much_nearer_it_is_to_one_word(each):
    world = World("cup car dog", size=40)
    world.middles["dog"] = world.middles["car"] + 1.4 * np.eye(40)[9]
    words = taught(world.examples(each, "cup car"))
    assert not any(words.support("car", world.thing("dog")).sure for _ in range(20))
    assert not any(words.believe(world.thing("dog")).sure for _ in range(20))
    assert all(words.support("car", world.thing("car")).sure for _ in range(20))
    assert not words.support("cup", world.thing("car")).possible


def test_a_thing_between_two_words_may_be_either_but_is_surely_their_common_kind():
    world = World("crimson scarlet blue", apart=1.2, spread=0.4)
    between = ((world.middles["crimson"] + world.middles["scarlet"]) / 2).astype(np.float32)
    kinds = [Relation("colour", word, "red") for word in ("crimson", "scarlet")]
    words = taught(world.examples(20), kinds)
    supports = [words.support(word, between) for word in ("crimson", "scarlet")]
    assert not any(support.sure for support in supports)
    assert any(support.possible for support in supports)
    assert words.support("red", between).sure


def test_a_corrected_thing_is_sure_among_things_of_another_word():
    world = World()
    odd = world.thing("red")
    assert taught([*world.examples(20), world.label(odd, "blue")]).support("blue", odd).sure


@pytest.mark.parametrize("slips", [[0], [1], [0, 3]])
@pytest.mark.parametrize("size", [18, 200])
def test_early_slips_do_not_stop_the_learning(size, slips):
    world, policy = World("cylinder ball cube", size, apart=2.1), DefaultPolicy()
    words, asked = taught([]), 0
    for place, example in enumerate(world.examples(40)):
        if place in slips:
            example = replace(example, word="ball" if example.word == "cylinder" else "cylinder")
        policy.begin()
        if policy.decide(Situation({"shape": words.believe(example.features)})):
            words.learn(example)
            asked += 1
    right = [words.believe(e.features).guesses[0].word == e.word for e in world.examples(20)]
    assert np.mean(right) > 0.95
    assert asked < 40


def test_after_one_lesson_it_is_sure_of_that_thing_moved_and_of_no_other():
    pupil = Pupil()
    cube, setting = pupil.table.thing("red", "cube"), pupil.table.setting()
    pupil.tell(pupil.look_at(cube, setting), colour="red", shape="cube")
    moved = pupil.look_at(replace(cube, place=(230, 260)), setting)
    assert (pupil.says(moved, "colour"), pupil.says(moved, "shape")) == ({"red"}, {"cube"})
    other = pupil.solid("blue", "ball")
    assert not pupil.fit(other, colour="red").possible
    assert not pupil.fit(other, shape="cube").possible


def test_print_tells_apart_nouns_of_one_form():
    pupil = Pupil()
    for design in range(4):
        for pose in range(3):
            pupil.tell(carton(design, 10 * design + pose), shape=f"brand {design}")
    for design in range(4):
        assert pupil.says(carton(design, 99), "shape") == {f"brand {design}"}


def test_a_blue_cube_is_still_a_cube_after_only_red_ones():
    pupil = Pupil()
    for colour, shape in [("red", "cube"), ("blue", "cylinder"), ("green", "cone")] * 3:
        pupil.tell(pupil.look_at(pupil.table.thing(colour, shape)), shape=shape)
    for colour, shape in [("blue", "cube"), ("red", "cylinder"), ("blue", "cone")] * 3:
        view = pupil.look_at(pupil.table.thing(colour, shape))
        assert pupil.believe(view)["shape"].guesses[0].word == shape
