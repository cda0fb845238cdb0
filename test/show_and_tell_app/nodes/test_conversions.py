import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message

from colour_learner.values import (
    Belief,
    Edit,
    Guess,
    Label,
    Lesson,
    Operation,
    Sample,
    Scene,
    SceneObject,
    View,
)
from dialogue_manager.acts import Act, Turn, Utterance
from show_and_tell_app.nodes.conversions import knowledge, scenes, talk

VIEW = View("v", (Sample(b"\0png", (0.1, 2.0)),), {"colour.1": np.float32([0.1, 3])}, True)


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


def test_a_scene_arrives_whole_and_its_views_are_kept():
    beliefs = {"colour": Belief((Guess("rosé", 0.1 + 0.2),), True, 0.3, 1.7), "shape": Belief()}
    objects = (
        SceneObject("a", (1, 2, 3, 4), ((1, 2), (3, 4)), VIEW, (0, 0.1, 1), (1, 2, 3), beliefs),
        SceneObject("b", (0, 0, 9, 9)),
    )
    scene = Scene(objects, "a", "showing", True, 640, 480, 1_700_000_000_123_456_789, "camera")
    arrived = scenes.scene_from_msg(sent(scenes.scene_to_msg(scene, [VIEW])), {})
    assert arrived == scene
    assert (arrived.objects[0].view.features["colour.1"] == VIEW.features["colour.1"]).all()
    assert scenes.scene_from_msg(sent(scenes.scene_to_msg(scene, [])), {"v": VIEW}) == scene


def test_turns_lessons_and_edits_arrive_whole():
    acts = (Act("polar", "shape", "cube", "on the left"), Act("ack"))
    turn = Turn("i", acts[1:], acts, "a", "b", "o", {"shape": 0.5}, {"colour": False}, 5.5, "e")
    assert talk.turn_from_msg(sent(talk.turn_to_msg(turn))) == turn
    lesson = Lesson("l", VIEW, (Label("colour", "red", False),), "guest")
    assert knowledge.lesson_from_msg(sent(knowledge.lesson_to_msg(lesson))) == lesson
    edit = Edit("e", Operation.RENAME, "a", "b", "colour", "guest")
    assert knowledge.edit_from_msg(sent(knowledge.edit_to_msg(edit))) == edit


def test_an_onset_survives_clocks_that_disagree():
    message = sent(
        talk.utterance_to_msg(Utterance("u", "sako", 998.5, sounds_like={"a": "b"}), 1000)
    )
    arrived = talk.utterance_from_msg(message, now=20)
    assert (arrived.onset, arrived.sounds_like) == (pytest.approx(18.5), {"a": "b"})
    assert talk.utterance_from_msg(talk.utterance_to_msg(Utterance("u", "x"), 9), 20).onset is None


def test_an_utterance_that_is_sent_again_keeps_its_age():
    message = talk.utterance_to_msg(Utterance("u", "red"), now=100)
    for now in (100, 107):
        talk.stamp_sent(message, now)
    assert talk.utterance_from_msg(message, now=20).onset == pytest.approx(13)
