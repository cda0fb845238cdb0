"""Which object and which question an utterance belongs to."""

from dataclasses import replace

import pytest

from dialogue_manager.conversation.topic_history import GRACE
from support.talking import Desk, brief


@pytest.fixture
def desk():
    """It has just asked "Is it red?" of an object in front of a camera."""
    desk = Desk(attributes=["colour"], patience=10).knows("red cube")
    desk.now = 100
    desk.show("red ball", still=False)
    desk.first = desk.scene.objects[0]
    return desk


def take_away(desk):
    return desk.see(replace(desk.scene, objects=(), topic=None))


def test_further_frames_say_nothing(desk):
    assert desk.see(desk.scene) is None


def test_a_question_lapses_once_and_a_late_yes_teaches_nothing(desk):
    assert desk.wait(9) is None
    assert brief(desk.wait(2).acts) == "lapse"
    assert desk.wait(2) is None
    assert brief(desk.say("yes").acts) == "nothing_asked"
    assert desk.labels() == []
    desk.say("it's red")
    assert desk.labels() == ["red"]


def test_a_question_lapses_with_no_tick(desk):
    desk.now += 11
    desk.say("yes")
    assert desk.labels() == []


def test_an_answer_that_began_in_time_counts(desk):
    desk.wait(11)
    desk.say("yes", onset=109)
    assert desk.labels() == ["red"]


def test_wait_gives_more_time(desk):
    desk.wait(8)
    desk.say("hold on")
    assert desk.wait(8) is None


@pytest.mark.parametrize(("delay", "stored"), [(GRACE - 1, ["red"]), (GRACE + 1, [])])
def test_a_question_outlasts_its_object_only_briefly(desk, delay, stored):
    take_away(desk)
    assert desk.talk.topic is None
    assert bool(desk.wait(delay)) == (not stored)
    desk.say("yes")
    assert desk.labels(desk.first) == stored


def test_a_lapsed_question_does_not_come_back_with_its_object(desk):
    scene = desk.scene
    take_away(desk)
    desk.now += GRACE + 1
    desk.see(scene)
    desk.say("yes")
    assert desk.talk.topic == desk.first.id and desk.labels() == []


def test_words_belong_to_the_object_in_view_when_they_began(desk):
    desk.now = 105
    desk.show("blue cube", still=False)
    desk.now = 106
    assert desk.say("no, it's pink", onset=104).object_id == desk.first.id
    assert desk.labels(desk.first) == ["not red", "pink"]
    desk.say("no")
    assert desk.labels() == ["not red"]


def test_words_may_begin_while_the_object_is_being_put_down():
    desk = Desk()
    desk.now = 5
    desk.show("red cube", still=False)
    desk.say("this is blue", onset=1)
    desk.say("this is red", onset=4.5)
    assert desk.labels() == ["red"]


def test_words_between_two_objects_teach_neither(desk):
    take_away(desk)
    desk.now = 102
    desk.show("blue cube", still=False)
    assert desk.say("it's blue", onset=101).error
    assert desk.labels() == desk.labels(desk.first) == []


def test_a_yes_that_began_before_the_question_does_not_answer_it():
    desk = Desk().knows("red cube")
    desk.show("red ball")
    desk.now = 2
    assert brief(desk.say("the colour is right", onset=1).acts) == "ack; polar shape cube"
    desk.now = 3
    desk.say("yes", onset=1.9)
    assert desk.labels() == ["red"]
    desk.say("no")
    assert desk.labels() == ["red", "not cube"]


def test_time_that_jumps_back_does_no_harm(desk):
    desk.now = 3
    desk.show("blue cube", still=False)
    assert desk.wait(5) is None
    desk.say("no, blue", onset=7)
    assert (desk.labels(), desk.labels(desk.first)) == (["not red", "blue"], [])
    desk.show("blue cube", still=False)
    assert brief(desk.wait(11).acts) == "lapse"


def test_a_clock_that_stands_still_lapses_nothing(desk):
    assert not any(desk.wait(0) for _ in range(100))
    desk.say("yes", onset=float("nan"))
    assert desk.labels() == ["red"]
