"""Questions and orders from the tutor, and talk about several objects."""

from dataclasses import replace

import pytest

from colour_learner.values import Guess, Mode
from dialogue_manager.acts import Act
from dialogue_manager.conversation.answers import statement
from dialogue_manager.language.generation import SentenceGenerator
from support.talking import Desk, Inquisitive, Quiet, brief, thing


@pytest.fixture
def desk():
    desk = Desk(Quiet()).knows("red cube", 2).knows("blue ball", 2)
    desk.show(thing("red cube", 0, seed=1), thing("blue ball", 100, seed=1))
    return desk


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("what is this?", "inform colour red; inform shape cube"),
        ("is it red?", "ack; inform colour red"),
        ("is it a ball?", "reject; inform shape cube"),
        ("is it teal?", "unknown_word teal; inform colour red"),
        ("which one is blue?", "point the one on the right"),
        ("where is the blue cube", "absent"),
        ("find the teal one", "unknown_word teal"),
        ("what is the one on the right?", "inform colour blue; inform shape ball"),
        ("what colour is the ball?", "inform colour blue"),
        ("the one in the middle is green", "no_such_object"),
        ("say that again", "describe colour red; describe shape cube"),
        ("help", "help"),
        ("okay", "ack"),
        ("forget sako", "unknown_word sako"),
    ],
)
def test_answers(desk, text, acts):
    assert brief(desk.say(text).acts) == acts
    assert desk.labels() == []


def test_answers_hedge_in_step_with_confidence():
    said = [
        SentenceGenerator(0).say([statement("colour", Guess("red", c), True)])
        for c in (0.95, 0.8, 0.5)
    ]
    assert said == ["This is red.", "It's probably red.", "I'm not sure, but it may be red."]


def test_words_are_listed(desk):
    text = desk.say("what words do you know?").text
    assert text == "My colour words are: blue and red. My shape words are: ball and cube."
    assert Desk().say("what words do you know?").text == "I don't know any words yet."


def test_each_place_gets_its_own_words(desk):
    desk.say("the one on the right is green and the left one is a block")
    assert [desk.labels(each) for each in desk.scene.objects] == [["block"], ["green"]]


def test_the_talk_stays_with_the_object_that_was_named(desk):
    desk.say("the ball is teal")
    desk.say("it's a sphere")
    assert [desk.labels(each) for each in desk.scene.objects] == [[], ["ball", "teal", "sphere"]]


def test_edits(desk):
    assert brief(desk.say("crimson is a kind of red").acts) == "kind_of crimson red"
    assert brief(desk.say("azul means blue").acts) == "same_as azul blue"
    assert brief(desk.say("rename cube to block").acts) == "rename cube block"
    assert brief(desk.say("forget ball").acts) == "forget ball"
    assert set(desk.words()) == {"crimson", "red", "azul", "blue", "block"}


def test_a_forgotten_word_is_not_confirmed_back():
    desk = Desk(attributes=["colour"]).knows("red cube")
    desk.show("red ball")
    assert brief(desk.say("forget red").acts) == "forget red; ask colour"
    desk.say("yes")
    assert "red" not in desk.words()


def test_forgetting_everything_needs_a_yes(desk):
    assert brief(desk.say("forget everything").acts) == "confirm"
    assert desk.words()
    assert brief(desk.say("yes").acts) == "forget_all"
    assert not desk.words()


@pytest.mark.parametrize(
    "answers",
    [
        [{"text": "no"}, {"text": "yes"}],
        [{"text": "what is this?"}, {"text": "yes"}],
        [{"text": "great"}],
        [{"text": "yes", "confidence": 0.3}],
        [{"text": "yes", "tutor": "somebody else"}],
        [{"text": "yes", "onset": -1}],
    ],
)
def test_anything_but_a_plain_yes_forgets_nothing(desk, answers):
    desk.say("forget everything")
    for answer in answers:
        desk.say(**answer)
    assert len(desk.words()) == 4


def test_a_visitor_is_told_why_not(desk):
    desk.learner.mode = Mode.VISITOR
    turn = desk.say("forget red")
    assert "visitor" in turn.text and "visitor" in turn.error
    assert "red" in desk.words()


@pytest.mark.parametrize(
    ("text", "acts"),
    [("skip", "ack"), ("i don't know", "ack"), ("i don't know the shape.", "ack; ask colour")],
)
def test_skipping(text, acts):
    desk = Desk()
    desk.show("red cube")
    assert brief(desk.say(text).acts) == acts


class Roaming(Inquisitive):
    def choose(self, scene):
        return scene.objects[-1].id


def test_the_policy_can_choose_another_object_once():
    desk = Desk(Roaming(), ["colour"])
    desk.show("red cube", "blue ball", still=False)
    turn = desk.say("red")
    assert brief(turn.acts) == "ack; focus the one on the right; polar colour red"
    other = desk.scene.objects[1]
    assert desk.talk.topic == other.id
    assert desk.see(replace(desk.scene, topic=other.id, showing="attended")).text == ""
    assert brief(desk.say("no, blue").acts) == "ack"
    assert desk.labels(other) == ["not red", "blue"]


def test_a_photo_is_about_its_main_object():
    desk = Desk(Roaming(), ["colour"])
    desk.show("red cube", "blue ball")
    assert brief(desk.say("red").acts) == "ack"


def test_a_contrast_labels_the_other_object():
    class Contrasting(Inquisitive):
        def decide(self, situation):
            other = next(iter(situation.others))
            return super().decide(situation) or [Act("contrast", "colour", "red", other)]

    desk = Desk(Contrasting(), ["colour"])
    desk.show("red cube", "blue ball", still=False)
    assert desk.say("red").text.endswith("Is the one on the right red too?")
    assert brief(desk.say("no").acts) == "ack"
    assert [desk.labels(each) for each in desk.scene.objects] == [["red"], ["not red"]]


@pytest.mark.parametrize(
    ("lesson", "taken_back"),
    [
        ("no, it's a blue ball", "that it's a blue ball"),
        ("it's not a ball", "that it's not a ball"),
        ("a cube is a block", 'that "cube" is a kind of "block"'),
    ],
)
def test_undo_names_what_was_taught(desk, lesson, taken_back):
    desk.say(lesson)
    assert desk.say("undo").text == f"I've taken back {taken_back}."
    assert desk.say("undo").text == "I've taken back that it's a blue ball."
    assert desk.say("redo").text == "I've put back that it's a blue ball."


def test_a_thing_is_found_by_its_kind(desk):
    desk.say("a ball is a toy")
    assert brief(desk.say("where is the toy?").acts) == "point the one on the right"


def test_two_spellings_can_be_called_the_same():
    desk = Desk(Quiet()).knows("red cube", colour="grey")
    assert brief(desk.say("gray means grey").acts) == "same_as gray grey"


def test_a_retry_gets_an_answer(desk):
    assert brief(desk.say("try again").acts) == "inform colour red; inform shape cube"
