"""Things of several colours."""

from dataclasses import replace
from random import Random

import pytest

from colour_learner.values import Extent, Label
from support.showing import Pupil


def also(word, extent=Extent.ALSO):
    return Label("colour", word, extent=extent)


def knowing(*colours, path=None):
    pupil = Pupil(path)
    for colour in colours * 2:
        pupil.tell(pupil.solid(colour), colour=colour)
    return pupil


def test_colours_taught_on_plain_things_are_each_seen_on_a_thing_of_two():
    pupil = knowing("red", "white", "blue", "pink")
    can = pupil.solid("red", "cylinder", "white")
    assert pupil.says(can, "colour") == {"red", "white"}
    assert pupil.believe(can)["colour"].answer.word in {"red", "white"}
    assert [pupil.fit(can, colour=c).sure for c in ("red", "white")] == [True, True]
    assert not any(pupil.fit(can, colour=colour).possible for colour in ("pink", "blue"))
    assert pupil.says(pupil.solid("red"), "colour") == {"red"}


@pytest.mark.parametrize("first, second", [("red", "white"), ("white", "red")])
def test_a_new_colour_is_learned_from_the_area_that_the_known_one_leaves(first, second):
    pupil = knowing("red", "blue")
    pupil.tell(pupil.solid("red", "cylinder", "white"), Label("colour", first), also(second))
    assert pupil.says(pupil.solid("white", "ball"), "colour") == {"white"}
    assert pupil.says(pupil.solid("red", "ball"), "colour") == {"red"}


def test_two_new_colours_are_not_guessed_apart_until_another_thing_shares_one():
    pupil = Pupil()
    pupil.tell(pupil.solid("red", "cylinder", "blue"), Label("colour", "blue"), also("red"))
    assert pupil.says(pupil.solid("red", "cylinder", "blue"), "colour") == {"red", "blue"}
    assert pupil.says(pupil.solid("red"), "colour") == set()
    pupil.tell(pupil.solid("green", "ball", "red"), Label("colour", "red"), also("green"))
    for colour in ("red", "blue", "green"):
        assert pupil.says(pupil.solid(colour), "colour") == {colour}


def test_also_adds_a_no_takes_one_away_and_a_correction_replaces():
    pupil = knowing("red", "blue", "green")
    can = pupil.tell(pupil.solid("red", "cylinder", "blue"), colour="red")
    pupil.tell(can, also("blue"))
    assert pupil.says(can, "colour") == {"red", "blue"}
    pupil.tell(can, Label("colour", "blue", applies=False))
    assert pupil.says(can, "colour") == {"red"}
    assert not pupil.fit(can, colour="blue").possible
    pupil.tell(can, colour="maroon")
    assert pupil.says(can, "colour") == {"maroon"}


def test_a_lesser_colour_does_not_make_the_thing_that_colour():
    pupil = knowing("red", "blue")
    jar = pupil.solid("red", "ball", "blue", "spotted")
    pupil.tell(jar, Label("colour", "red"), also("blue", Extent.LESSER))
    assert pupil.says(jar, "colour") == {"red"}
    assert pupil.support(jar, also("blue", Extent.LESSER)).sure
    assert not pupil.fit(jar, colour="blue").sure


def test_one_word_for_a_thing_of_two_colours_stays_its_word():
    pupil = knowing("red", "white")
    can = pupil.tell(pupil.solid("red", "cylinder", "white"), colour="red and white")
    assert pupil.believe(replace(can, id="again"))["colour"].answer.word == "red and white"


@pytest.mark.parametrize("seed", range(3))
def test_a_restart_gives_the_same_answers_after_any_history(seed, tmp_path):
    pupil, random, colours = Pupil(tmp_path / "m.db"), Random(seed), ["red", "blue", "green"]
    views = [pupil.solid(a, "ball", b) for a in colours for b in colours if a <= b]
    for _ in range(30):
        label = Label("colour", random.choice(colours), random.random() < 0.8)
        pupil.tell(random.choice(views), replace(label, extent=random.choice(list(Extent))))
    again = Pupil(tmp_path / "m.db")
    for view in (*views, *(replace(view, id=f"{view.id} again") for view in views)):
        assert again.believe(view) == pupil.believe(view)
