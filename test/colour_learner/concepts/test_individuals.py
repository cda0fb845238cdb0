"""Names for one particular thing."""

from dataclasses import replace

from colour_learner.values import Label
from support.showing import Pupil, carton


def test_a_printed_thing_is_known_again_and_no_other_is_taken_for_it():
    pupil = Pupil()
    pupil.tell(carton(0), individual="my juice")
    pupil.tell(carton(1), individual="ana's juice")
    assert pupil.says(carton(0, pose=5), "individual") == {"my juice"}
    assert pupil.says(carton(1, pose=6), "individual") == {"ana's juice"}
    for design in range(2, 8):
        assert not pupil.fit(carton(design), individual="my juice").possible


def test_a_plain_thing_is_known_by_its_form_and_its_colour_together():
    pupil = Pupil()
    mine, setting = pupil.table.thing("red", "cylinder"), pupil.table.setting()
    pupil.tell(pupil.look_at(mine, setting), individual="my tin", shape="tin")
    moved = pupil.look_at(replace(mine, place=(240, 270)), setting)
    assert (pupil.says(moved, "individual"), pupil.says(moved, "shape")) == ({"my tin"}, {"tin"})
    for other in (pupil.solid("blue", "cylinder"), pupil.solid("red", "ball")):
        assert pupil.believe(other)["individual"].answer is None


def test_twins_with_two_names_are_never_sure():
    pupil = Pupil()
    pupil.tell(carton(0, pose=1), individual="mine")
    pupil.tell(carton(0, pose=2), individual="yours")
    supports = [pupil.fit(carton(0, pose=3), individual=name) for name in ("mine", "yours")]
    assert [(s.sure, s.possible) for s in supports] == [(False, True)] * 2


def test_a_no_holds_for_that_thing_shown_again():
    pupil = Pupil()
    pupil.tell(carton(0, pose=1), individual="mine")
    twin = pupil.tell(carton(0, pose=2), Label("individual", "mine", applies=False))
    assert not pupil.fit(twin, individual="mine").possible
    assert not pupil.fit(replace(twin, id="again"), individual="mine").possible


def test_each_side_that_was_shown_is_known_and_a_new_name_replaces_the_old():
    pupil = Pupil()
    front = pupil.tell(carton(0), individual="sako")
    pupil.tell(carton(1), individual="sako")
    assert pupil.says(carton(1, pose=4), "individual") == {"sako"}
    pupil.tell(front, individual="burchak")
    assert pupil.says(carton(0, pose=4), "individual") == {"burchak"}
