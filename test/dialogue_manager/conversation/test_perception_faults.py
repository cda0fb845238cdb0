"""Talk about what perception has got wrong, and looks that it renews."""

from dataclasses import replace

import pytest

from support.talking import Desk, brief, thing


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("ignore that", "ignore"),
        ("no, that's my hand", "ignore"),
        ("that's not an object", "ignore"),
        ("it's just a shadow", "ignore"),
        ("that's two things", "split"),
        ("no, those are separate things", "split"),
        ("that is more than one object", "split"),
    ],
)
def test_what_is_not_one_object_is_not_taught(text, act):
    desk = Desk().knows("red cube")
    shown = desk.show("red ball", still=False)
    turn = desk.say(text)
    assert (brief(turn.heard), turn.object_id, turn.cost) == (act, shown.object_id, 0)
    desk.see(desk.scene)
    assert (desk.talk.topic is None) == (act == "ignore")
    desk.say("yes")
    assert desk.labels() == []


def test_an_ignored_thing_does_not_come_back_as_the_topic():
    desk = Desk()
    desk.show("red ball", still=False)
    desk.say("ignore that")
    desk.wait(1)
    assert desk.say("it's red").error and not desk.words()


def test_a_failed_click_is_not_followed_by_a_never_mind():
    desk = Desk()
    assert desk.show("red cube", still=False).text.endswith("?")
    assert desk.see(replace(desk.scene, topic=None, problem="there is nothing there")).error
    assert desk.wait(1) is None
    assert desk.wait(60) is None


def test_the_models_are_advised_once():
    desk = Desk()
    first, second = (desk.show("red ball", needs_models=True) for _ in range(2))
    assert "models install" in first.text and "models install" not in second.text
    assert (first.acts, first.cost) == (second.acts, 0)


@pytest.mark.parametrize("showing", [{}, {"showing": "a click"}])
def test_a_problem_is_told_and_ends_the_topic(showing):
    desk = Desk()
    desk.show("red ball", still=False)
    turn = desk.see(replace(desk.scene, topic=None, problem="nothing is there", **showing))
    assert "nothing is there" in turn.text and desk.see(desk.scene) is None
    assert desk.talk.topic is None
    assert desk.say("it's red").error and not desk.words()


@pytest.mark.parametrize(("onset", "renewed"), [(1, False), (3, True)])
def test_a_lesson_stores_the_look_at_its_onset(onset, renewed):
    desk = Desk()
    desk.show("red ball", still=False)
    before = desk.scene.objects[0]
    after = replace(before, view=thing("red ball", seed=1).view)
    desk.now = 2
    desk.see(replace(desk.scene, objects=(after,)))
    desk.now = 4
    desk.say("it's red", onset=onset)
    assert (desk.labels(before), desk.labels(after))[renewed] == ["red"]
