"""Traits, each a yes or a no of its own."""

from dataclasses import replace

import pytest

from colour_learner.values import Belief, Label
from dialogue_manager.acts import Act
from dialogue_manager.policies.policy import Situation
from dialogue_manager.policies.registry import make_policy
from support.showing import Pupil


@pytest.fixture
def pupil(tmp_path):
    """It has been taught some plain things, with no traits."""
    pupil = Pupil(tmp_path / "memory.db")
    for shape in ("cube", "ball", "cone", "cylinder") * 2:
        pupil.tell(pupil.solid(shape=shape), shape=shape)
    return pupil


def guessed(pupil, view):
    return set(pupil.believe(view)["trait"].words)


def test_one_example_is_enough_for_a_conspicuous_trait(pupil):
    pupil.tell(pupil.solid("red", "ball", "white", "striped"), trait="striped")
    assert guessed(pupil, pupil.solid("blue", "cone", "yellow", "striped")) == {"striped"}
    assert guessed(pupil, pupil.solid("red", "ball")) == set()


def test_patterns_carry_over_to_new_shapes_and_colours_and_survive_a_restart(pupil, tmp_path):
    for trait in ("striped", "spotted"):
        for colour, shape in (("red", "cube"), ("green", "ball"), ("orange", "cone")):
            pupil.tell(pupil.solid(colour, shape, "white", trait), trait=trait)
    again = Pupil(tmp_path / "memory.db")
    for trait in ("striped", "spotted"):
        view = pupil.solid("blue", "cylinder", "yellow", trait)
        assert pupil.says(view, "trait") == {trait}
        assert again.believe(view) == pupil.believe(view)


def test_a_trait_that_cannot_be_seen_is_remembered_for_that_thing_alone(pupil):
    setting = pupil.table.setting()
    heavy = [pupil.table.thing(*kind.split()) for kind in ("red ball", "blue cone", "green cube")]
    for thing in heavy:
        pupil.tell(pupil.look_at(thing, setting), trait="heavy")
    moved = pupil.look_at(replace(heavy[0], place=(240, 270)), setting)
    assert pupil.says(moved, "trait") == {"heavy"}
    for kind in ("yellow ball", "red cone", "blue cube", "green cylinder"):
        assert not pupil.fit(pupil.solid(*kind.split()), trait="heavy").possible


def test_a_trait_goes_by_colour_where_its_examples_bear_that_out(pupil):
    for shape in ("cube", "ball", "cone", "cylinder") * 2:
        pupil.tell(pupil.solid("pink", shape), trait="ripe")
    assert guessed(pupil, pupil.solid("pink", "star")) == {"ripe"}
    assert guessed(pupil, pupil.solid("green", "ball")) == set()


def test_traits_add_up_and_a_no_takes_back_only_its_own(pupil):
    view = pupil.tell(pupil.solid(), Label("trait", "old"), Label("trait", "soft"))
    assert pupil.says(view, "trait") == {"old", "soft"}
    pupil.tell(view, Label("trait", "old", applies=False))
    assert pupil.says(view, "trait") == {"soft"}


@pytest.mark.parametrize("policy", ["default", "constant", "sarsa"])
def test_no_policy_asks_for_a_trait_or_a_name_that_it_cannot_guess(policy):
    beliefs = {"colour": Belief(), "shape": Belief(), "trait": Belief(), "individual": Belief()}
    acts = make_policy(policy, 0).decide(Situation(beliefs, frozenset({"colour", "shape"})))
    assert not [act for act in acts if act.attribute in ("trait", "individual")]


def test_a_young_trait_is_checked_once(pupil):
    pupil.tell(pupil.solid("red", "ball", "white", "striped"), trait="striped")
    beliefs = {"trait": pupil.believe(pupil.solid("blue", "ball", "white", "striped"))["trait"]}
    policy = make_policy("default", 0)
    assert policy.decide(Situation(beliefs)) == [Act("polar", "trait", "striped")]
    assert not policy.decide(Situation(beliefs, guesses={"trait": 1}))
