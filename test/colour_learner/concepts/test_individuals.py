"""Names for one particular thing."""

from dataclasses import replace

from colour_learner.concepts.individuals import LIKE_PALETTE, SAME_PALETTE
from colour_learner.values import Label, Scene, SceneObject
from colour_learner.vision.features.registry import load_feature
from show_and_tell_app.locations import models_folder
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


def search(pupil, phrase, views, hidden=()):
    """The status and the matches' ids, in a photo of these views."""
    things = [
        SceneObject(name, (50 * n, 0, 50 * n + 40, 40), view=view, hidden=name in hidden)
        for n, (name, view) in enumerate(views.items())
    ]
    pupil.interpret(Scene(tuple(things), still=True))
    finding = pupil.find(phrase)
    return finding.status, {match.object.id for match in finding.matches}


def test_the_view_that_was_named_wins_over_its_twin_but_two_other_views_tie():
    pupil = Pupil()
    named, twin = pupil.tell(carton(0, pose=1), individual="sako"), carton(0, pose=2)
    assert pupil.fit(twin, individual="sako").sure
    for mine in (named, replace(named, id="read again")):
        assert search(pupil, "sako", {"twin": twin, "mine": mine}) == ("found", {"mine"})
    moved = carton(0, pose=3)
    assert search(pupil, "sako", {"twin": twin, "mine": moved}) == ("ambiguous", {"mine", "twin"})


def test_a_twin_is_not_found_while_the_named_thing_is_hidden():
    pupil = Pupil()
    views = {"mine": pupil.tell(carton(0, pose=1), individual="sako"), "twin": carton(0, pose=2)}
    assert search(pupil, "sako", views, hidden=["mine"]) == ("unsure", {"twin"})


def recoloured(view, distance):
    """A copy of a view whose palette is this squared distance away, and which has no keypoints."""
    palette, keypoints = (load_feature(name, models_folder()) for name in ("palette", "keypoints"))
    shifted = palette.extract(view.samples)
    shifted[0] += distance**0.5
    none = keypoints.extract(Pupil().solid("red", "ball").samples)
    return replace(view, id=str(distance), features={palette.key: shifted, keypoints.key: none})


def test_a_maybe_gives_way_to_the_named_view_or_its_print_but_not_to_a_plain_match():
    pupil = Pupil()
    named = pupil.tell(carton(0, pose=1), individual="sako")
    plain, maybe = recoloured(named, SAME_PALETTE / 2), recoloured(named, 0.9 * LIKE_PALETTE)
    assert search(pupil, "sako", {"maybe": maybe}) == ("unsure", {"maybe"})
    for proven in (named, carton(0, pose=2)):
        assert search(pupil, "sako", {"maybe": maybe, "mine": proven}) == ("found", {"mine"})
    assert search(pupil, "sako", {"plain": plain}) == ("found", {"plain"})
    assert search(pupil, "sako", {"maybe": maybe, "plain": plain})[0] == "ambiguous"
