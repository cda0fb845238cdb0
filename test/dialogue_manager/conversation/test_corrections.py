"""The tutor objects, takes things back, or says nothing that should be learned."""

from dataclasses import replace

import pytest

from colour_learner.values import Edit, Operation
from support.talking import Desk, Quiet, brief, thing


@pytest.fixture
def desk():
    """It has just said "I see a red cube"."""
    desk = Desk(Quiet()).knows("red cube", 3).knows("blue ball", 3)
    assert brief(desk.show(thing("red cube", seed=1)).acts).startswith("describe")
    return desk


@pytest.mark.parametrize("objection", ["no", "that's wrong"])
@pytest.mark.parametrize(
    ("answer", "acts", "stored"),
    [
        ("the colour", "ack; ask colour", ["not red"]),
        ("both", "ack; ask colour; ask shape", ["not red", "not cube"]),
        ("it's a block", "ack", ["block"]),
    ],
)
def test_a_no_to_a_statement_asks_what_is_wrong(desk, objection, answer, acts, stored):
    assert desk.say(objection).text == "Sorry, what is wrong: the colour or the shape?"
    assert (brief(desk.say(answer).acts), desk.labels()) == (acts, stored)


@pytest.mark.parametrize(
    "before",
    ["what colour is it?", "it's a teal cone", "where is the cube?", "how many are there?"],
)
def test_any_statement_can_be_objected_to(desk, before):
    desk.say(before)
    assert desk.say("no").acts[-1].act == "ask"


@pytest.mark.parametrize(
    "correction", ["that was wrong, it's purple", "forget brown, it's purple", "no, purple"]
)
@pytest.mark.parametrize("renewed", [False, True])
def test_a_correction_takes_the_mistaken_word_back(correction, renewed):
    desk = Desk()
    desk.show("red cone", still=False)
    desk.say("it's a brown cone")
    if renewed:
        look = replace(desk.scene.objects[0], view=thing("red cone", seed=1).view)
        desk.see(replace(desk.scene, objects=(look,)))
    desk.say(correction)
    assert desk.words() == {"purple": "colour", "cone": "shape"}


@pytest.mark.parametrize("text", ["forget red, it's teal", "forget about the cube for now"])
def test_a_forget_in_passing_erases_no_word(desk, text):
    desk.say(text)
    assert {"red", "cube"} <= desk.words().keys()


def test_cancel_that_undoes_only_what_was_just_done(desk):
    desk.say("it's teal")
    assert brief(desk.say("cancel that").acts) == "undo"
    words = desk.learner.words()
    assert brief(desk.say("cancel that").acts) == "ack"
    assert desk.labels() == [] and desk.learner.words() == words


@pytest.mark.parametrize("noise", ["[unk]", "<unk>", "[BLANK_AUDIO]", "(laughs)", "[unk] [unk]"])
def test_noise_tags_are_silence(noise):
    desk = Desk(attributes=["colour"])
    desk.show("red cube")
    assert (desk.say(noise).text, desk.words()) == ("", {})
    desk.say(f"{noise} red")
    assert desk.labels() == ["red"]


def test_a_yes_to_an_open_question_brings_it_again():
    desk = Desk(attributes=["colour"])
    desk.show("red cube")
    assert brief(desk.say("yes").acts) == "ask colour"


def test_a_photos_question_does_not_lapse():
    desk = Desk(attributes=["colour"]).knows("red cube")
    desk.show("red ball")
    assert desk.wait(100) is None
    assert not desk.say("yes", addressed=False).text
    desk.say("yes")
    assert desk.labels() == ["red"]


def test_a_mistyped_colour_is_checked_before_it_is_taught():
    desk = Desk(Quiet()).knows("red cube", shape="star")
    desk.show("blue cube")
    assert desk.say("this is a blu star").text.endswith("Did you mean blue?")
    desk.say("yes")
    assert desk.labels() == ["star", "blue"]


def test_a_broken_off_sentence_stays_with_its_object():
    desk = Desk(Quiet())
    desk.show("red cube", still=False)
    first, desk.now = desk.scene.objects[0], 1
    desk.say("the shape is...")
    desk.now = 5
    desk.show("blue ball", still=False)
    desk.say("burchak")
    assert (desk.labels(first), desk.labels()) == (["burchak"], [])


@pytest.mark.parametrize(("delay", "stored"), [(5, ["teal"]), (60, [])])
def test_an_open_microphone_is_taught_only_about_what_is_being_shown(delay, stored):
    desk = Desk(Quiet())
    desk.show("red cube", still=False)
    desk.wait(delay)
    desk.say("This is teal.", spoken=True, addressed=False)
    assert desk.labels() == stored


@pytest.mark.parametrize("operation", [Operation.FORGET, Operation.RENAME])
def test_a_yes_does_not_bring_back_a_word_edited_elsewhere(operation):
    desk = Desk(attributes=["colour"]).knows("red cube", colour="purple")
    assert brief(desk.show("red ball").acts) == "polar colour purple"
    desk.learner.apply_edit(
        Edit("e", operation, "purple", "violet" * (operation is Operation.RENAME))
    )
    assert desk.say("yes").acts[0].act == "nothing_asked"
    assert "purple" not in (*desk.words(), *desk.say("what colour is it?").text.split())


def test_a_rejected_guess_is_marked_and_an_undo_lets_it_be_marked_again():
    desk = Desk(attributes=["colour"]).knows("red cube")
    desk.show("red ball")
    assert desk.say("yes").guessed_right == {"colour": True}
    desk.say("undo")
    assert desk.say("it's not red").guessed_right == {"colour": False}
