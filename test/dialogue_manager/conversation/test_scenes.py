"""Talk about several objects: references, questions back, and commands."""

from dataclasses import replace

import pytest

from colour_learner.values import WEBCAM_FRAME, Mode, Scene
from dialogue_manager.acts import Utterance
from dialogue_manager.language.read_back import read_back
from support.talking import Props, brief

KNOWN = (
    "colour=red colour=blue colour=green shape=cube shape=ball shape=cylinder shape=cone shape=bowl"
)


class Table:
    """A red cube, which is the topic, a big and a small blue cylinder, and a green cone."""

    def __init__(self, viewpoint="same", **fields):
        self.props = props = Props(KNOWN, viewpoint)
        self.things = {
            "cube": props.place("red cube", 50),
            "big": props.place("blue cylinder", 150, size=40),
            "small": props.place("blue cylinder", 250),
            "cone": props.place("green cone", 350),
        }
        things = tuple(self.things.values())
        self.scene = Scene(things, things[0].id, width=400, height=200, stamp_ns=7, **fields)
        self.talk = props.conversation(self.scene)

    def say(self, text, id="", **fields):
        turn = self.talk.hear(Utterance(id, text, **fields), 1.0)
        assert read_back(turn.text) == turn.acts
        return turn

    def taught(self):
        names = {thing.view.id: name for name, thing in self.things.items()}
        return [
            f"{names[lesson.view.id]}: {label.word if label.applies else 'not ' + label.word}"
            for lesson in self.props.lessons
            for label in lesson.labels
        ]


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("what colour is the ball?", "absent"),
        ("what colour is the cone?", "inform colour green"),
        ("what colour is the sky?", "unknown_word sky"),
        ("is the cube green?", "reject; inform colour red"),
        ("is the one on the right a cone", "ack; inform shape cone"),
        ("what is next to the cone?", "inform colour blue; inform shape cylinder"),
        ("is the cube left of the cone?", "ack"),
        ("is the cube the biggest?", "reject"),
        ("how many are there?", "how_many 4"),
        ("how many cylinders do you see", "how_many 2"),
        ("how many are not blue?", "how_many 2"),
        ("how many balls are there?", "how_many 0"),
        ("are they all blue?", "reject"),
        ("are all the cylinders blue?", "ack"),
        ("is there a ball?", "reject; absent"),
        ("do you see a cone?", "ack; point the one on the right"),
        ("which cylinder is bigger?", "point the blue one on the left"),
        ("where are the cylinders?", "ambiguous"),
        ("show me the cube that is not red", "absent"),
        ("where is the red cube on the right", "absent"),
        ("find the cube that is blue", "absent"),
        ("what colour is the cylinder?", "ambiguous; which the big one"),
        ("the ball is teal", "absent"),
        ("there is a ball", "chat"),
        ("green cone just right in front of you", "ack"),
        ("the green cone is nice", "chat"),
        ("the medium cylinder", "not_understood"),
        ("the cone that the red cube is touching", "not_understood"),
        ("which of them is green", "point the one on the right"),
        ("which is bigger, the cube or the left cylinder?", "point the blue one on the left"),
        ("is anything touching the cube?", "reject; absent"),
        ("what is left of the cone?", "list_objects"),
        ("pick up the cube or else", "not_understood"),
    ],
)
def test_questions_and_searches(text, acts):
    table = Table()
    turn = table.say(text)
    assert (brief(turn.acts), table.taught(), turn.command) == (acts, [], None)


def test_what_it_sees():
    listed = "a blue cylinder (2 of them), a red cube and a green cone"
    assert Table().say("what do you see?").text == f"I can see: {listed}."


@pytest.mark.parametrize(
    ("first", "then", "acts"),
    [
        ("what colour is the cube?", "and the cone?", "inform colour green"),
        ("is the cube red?", "what about the cone", "reject; inform colour green"),
        ("how many cubes are there?", "and cylinders?", "how_many 2"),
        ("where is the cube?", "and the cone?", "point the one on the right"),
    ],
)
def test_a_question_is_asked_again_of_something_else(first, then, acts):
    table = Table()
    table.say(first)
    assert brief(table.say(then).acts) == acts


@pytest.mark.parametrize(
    ("answer", "taught"),
    [
        ("yes", "big"),
        ("no", "small"),
        ("no, the small one", "small"),
        ("the one on the left", "big"),
        ("the one next to the cone", "small"),
        ("never mind", None),
        ("the red one", None),
    ],
)
def test_a_lesson_waits_for_which_object(answer, taught):
    table = Table()
    assert table.say("the cylinder is teal").text.endswith("Do you mean the big one?")
    assert table.taught() == []
    table.say(answer)
    assert table.taught() == ([f"{taught}: cylinder", f"{taught}: teal"] if taught else [])


def test_each_object_named_in_a_turn_gets_its_own_word():
    table = Table()
    table.say("the cone is teal and the cube is pink")
    assert table.taught() == ["cone: cone", "cone: teal", "cube: cube", "cube: pink"]


def test_a_command_goes_out_once_with_its_objects():
    table = Table(frame_id="camera")
    turn = table.say("please put the cube behind the cone", id="u1")
    command = turn.command
    assert brief(turn.acts) == "point the one on the left; command"
    assert (command.verb, command.destination) == ("put", "behind the cone")
    assert (command.match.object, command.landmark.object) == (
        table.things["cube"],
        table.things["cone"],
    )
    assert (command.stamp_ns, command.frame_id, turn.object_id) == (7, "camera", table.scene.topic)
    assert table.say("please put the cube behind the cone", id="u1").command is None


@pytest.mark.parametrize(
    ("text", "verb", "thing", "destination"),
    [
        ("Pick up the blue cylinder furthest on the right.", "pick", "small", ""),
        ("take the one that is right next to the cube", "pick", "big", ""),
        ("hand me the cone", "bring", "cone", "to me"),
        ("pick up the cone and put it on the cube", "put", "cone", "on the cube"),
        ("can you push it to the left?", "push", "cube", "to the left"),
    ],
)
def test_commands(text, verb, thing, destination):
    table = Table()
    command = table.say(text).command
    assert (command.verb, command.destination) == (verb, destination)
    assert command.match.object is table.things[thing] and not table.taught()


@pytest.mark.parametrize(
    "text",
    [
        "don't pick up the cube",
        "please do not touch the cone",
        "pick up the cylinder",
        "put the cube in the bowl",
        "put the cube on the cylinder",
        "if it is safe, pick up the cube",
        "did you pick up the cube?",
        "pick up the cube, no wait",
        "pick up the cube and push the cone",
        "pick up the [unk] cube",
    ],
)
def test_no_command_goes_out(text):
    assert Table().say(text).command is None


@pytest.mark.parametrize("picture", [{"still": True}, {"frame_id": WEBCAM_FRAME}])
def test_a_picture_is_only_pointed_at(picture):
    turn = Table(**picture).say("pick up the cone")
    assert (brief(turn.acts), turn.command) == ("point the one on the right; not_live", None)


@pytest.mark.parametrize("doubt", [{"addressed": False}, {"confidence": 0.3}])
@pytest.mark.parametrize("answer", ["yes", "no", "great", "what is this?"])
def test_a_doubtful_command_needs_a_yes(doubt, answer):
    table = Table()
    turn = table.say("pick up the cone", spoken=True, **doubt)
    assert (turn.command, turn.acts[-1].act) == (None, "confirm")
    turn = table.say(answer, addressed=doubt.get("addressed", True))
    assert (turn.command is not None, table.taught()) == (answer == "yes", [])


def test_a_yes_does_not_send_what_has_changed_meanwhile():
    table = Table()
    table.say("pick up the cone", addressed=False)
    *others, cone = table.scene.objects
    moved = replace(table.talk._attention.scene, objects=(*others, replace(cone, changing=True)))
    table.talk.see(moved, 1.0)
    assert table.say("yes").command is None


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize("text", ["Stop!", "no no stop", "robot, stop moving", "ah blast it stop"])
def test_stop_goes_out_at_once(mode, text):
    table = Table(still=True)
    table.props.mode = mode
    assert table.say(text, addressed=False, confidence=0.1).command.verb == "stop"


def test_calling_a_command_off_stops_the_arm():
    table = Table()
    table.say("pick up the cone")
    assert table.say("cancel that").command.verb == "stop"
    assert table.say("cancel that").command is None


def test_a_no_that_answers_a_later_question_stops_nothing():
    table = Table()
    table.say("pick up the cone")
    table.talk.see(replace(table.scene, showing="the cube again"), 1.0)
    assert table.say("no").command is None


@pytest.mark.parametrize(("answer", "thing"), [("mine", "small"), ("your left", "big")])
def test_it_asks_whose_left(answer, thing):
    table = Table("opposite")
    assert table.say("pick up the cylinder on the left").acts[-1].act == "which"
    assert table.say(answer).command.match.object is table.things[thing]


def test_it_hedges_about_what_it_is_not_sure_of():
    props = Props(KNOWN)
    thing = props.place("red cone?", 50)
    talk = props.conversation(Scene((thing,), thing.id))
    said = ("what colour is it?", "is it a cone?", "pick up the cone", "how many cones are there")
    turns = [talk.hear(Utterance("", text), 1.0) for text in said]
    assert turns[0].text in ("It's red.", "This is red.")
    assert brief(turns[1].acts) == "inform shape cone" and (
        "might" in turns[1].text or "may" in turns[1].text
    )
    assert (brief(turns[2].acts), turns[2].command) == ("unsure", None)
    assert turns[3].text == "I count 0 for certain, and perhaps 1 more."
