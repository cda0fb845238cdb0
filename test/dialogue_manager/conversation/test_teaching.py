"""What is stored, asked and charged when a tutor teaches."""

import pytest

from colour_learner.errors import Refusal
from colour_learner.values import Mode
from dialogue_manager.acts import Act
from support.talking import Desk, Inquisitive, Quiet, brief, thing


def test_the_strict_tutor_is_never_asked_twice():
    desk = Desk()
    assert brief(desk.show("red cube").acts) == "ask colour; ask shape"
    turn = desk.say("the colour is light blue. the shape is pear.")
    assert (brief(turn.acts), turn.cost, turn.error) == ("ack", 10, "")
    assert desk.labels() == ["light blue", "pear"]
    for colour, shape in [("light blue violet", "peach"), ("tan", "cow"), ("teal", "car")]:
        desk.show("blue ball")
        turn = desk.say(f"the colour is {colour}. the shape is {shape}.")
        assert brief(turn.acts) == "ack"
        assert desk.labels() == [colour, shape]


def test_a_turn_reports_what_happened():
    desk = Desk().knows("red cube")
    shown = desk.show("red ball")
    assert shown.input_id == desk.scene.showing
    assert brief(shown.acts) == "polar colour red; polar shape cube"
    text = "the colour is right. the shape is wrong. the shape is ball."
    turn = desk.say(text, id="u1")
    assert (turn.input_id, turn.tutor_text, turn.object_id) == ("u1", text, desk.scene.topic)
    assert turn.confidences == shown.confidences and set(turn.confidences) == {"colour", "shape"}
    assert turn.guessed_right == {"colour": True, "shape": False}
    assert turn.cost == 6
    assert desk.labels() == ["red", "not cube", "ball"]
    desk.say("undo")
    assert desk.labels() == []


def test_correcting_a_statement_costs_five():
    desk = Desk(Quiet()).knows("red cube")
    desk.show(thing("red cube", seed=1))
    assert brief(desk.say("what colour is it?").acts) == "inform colour red"
    assert desk.say("no, it's crimson").cost == 5


def test_figure_one_of_the_paper():
    desk = Desk(Quiet()).knows("red cone", colour="sako", shape="wakaki")
    desk.show(thing("red cone", seed=1))
    assert (
        brief(desk.say("do you know this object?").acts)
        == "inform colour sako; inform shape wakaki"
    )
    desk.say("the color is right, but the shape is not.")
    desk.say("a burchak, burchak, sako burchak.")
    assert desk.labels() == ["sako", "not wakaki", "burchak"]

    desk.show("green ball")
    assert brief(desk.say("en ... a aylana suzili.").acts) == "clarify_request colour aylana"
    assert desk.labels() == []
    assert "suzili aylana" in desk.say("no, it's a shape.").text.lower()
    desk.say("yes.")
    assert (desk.words()["aylana"], desk.words()["suzili"]) == ("shape", "colour")
    assert desk.labels() == ["aylana", "suzili"]


def test_table_two_of_the_paper():
    desk = Desk(Quiet()).knows("red cube", colour="red", shape="square")
    desk.show(thing("red cube", seed=1))
    assert "a red square" in desk.say("what is this object called?").text
    desk.say("the shape is correct, but the colour is wrong.")
    desk.say("green.")
    assert desk.labels() == ["square", "not red", "green"]

    desk = Desk().knows("blue ball", colour="blue")
    assert brief(desk.show("blue ball").acts) == "polar colour blue; ask shape"
    turn = desk.say("yes, blue is for the colour. and shape?")
    assert brief(turn.acts) == "ack; do_not_know shape"
    desk.say("the shape is circle.")
    assert desk.labels() == ["blue", "circle"]


def test_one_no_to_two_guesses_is_taken_apart():
    desk = Desk().knows("red cube")
    desk.show("red ball")
    assert brief(desk.say("no").acts) == "polar colour red"
    assert desk.labels() == []
    assert brief(desk.say("yes").acts) == "ack; ask shape"
    assert desk.labels() == ["red", "not cube"]


def test_a_word_that_names_no_attribute_is_dropped():
    desk = Desk()
    desk.show("red cube")
    assert brief(desk.say("this is blicket").acts) == "clarify_request colour blicket"
    assert brief(desk.say("no").acts) == "clarify_request shape blicket"
    assert brief(desk.say("no").acts) == "ask colour; ask shape"
    assert desk.words() == {}


def test_a_sentence_is_finished_in_the_next_turn():
    desk = Desk()
    desk.show("red cube")
    assert brief(desk.say("the shape is...").acts) == "listen"
    desk.say("um")
    desk.say("burchak")
    assert desk.words() == {"burchak": "shape"}


def test_the_last_turn_can_be_corrected():
    desk = Desk()
    desk.show("red cube")
    desk.say("A green...")
    desk.say("No wait, red cube.")
    assert desk.words() == {"red": "colour", "cube": "shape"}


@pytest.mark.parametrize(
    ("answer", "stored"),
    [("yes", "green"), ("no", "gren"), ("the colour is wrong. the colour is gren.", "gren")],
)
def test_a_near_miss_is_checked(answer, stored):
    desk = Desk(Quiet()).knows("green cube")
    desk.show("green ball")
    assert desk.say("it's gren").acts == (Act("polar", "colour", "green"),)
    assert desk.labels() == []
    assert brief(desk.say(answer).acts) == "ack"
    assert desk.labels() == [stored]


def test_grey_and_gray_are_one_word():
    desk = Desk()
    for word in ("dark gray", "Dark-Grey"):
        desk.show("red cube")
        desk.say(f"the colour is {word}")
    assert [(w.word, w.examples) for w in desk.learner.words()] == [("dark gray", 2)]


@pytest.mark.parametrize(("answer", "stored"), [("yes", ["not red", "blue"]), ("no", [])])
def test_a_label_against_firm_knowledge_is_checked_once(answer, stored):
    desk = Desk(Quiet()).knows("red cube", 6).knows("blue ball", 6).knows("green cone", 6)
    desk.show(thing("red cube", seed=1))
    assert desk.say("it's not red, it's blue").acts == (Act("polar", "colour", "blue"),)
    assert desk.labels() == []
    desk.say(answer)
    assert desk.labels() == stored
    desk.say("it's blue")
    assert "blue" in desk.labels()


@pytest.mark.parametrize("word", ["<b>x</b>", "=1+1", "{word}", "a\\1", "\u00df", "%s"])
def test_words_stay_text(word):
    desk = Desk()
    desk.show("red cube")
    assert word in desk.say(f"the colour is {word}").text
    assert desk.show("red cube").acts[0] == Act("polar", "colour", word)


def test_what_could_not_be_stored_is_not_acknowledged(monkeypatch):
    def full(lesson):
        raise Refusal("the disk is full. Free some space.")

    desk = Desk()
    desk.show("red cube")
    with monkeypatch.context() as patch:
        patch.setattr(desk.learner, "teach", full)
        turn = desk.say("it's red", id="u1")
    assert brief(turn.acts) == "not_stored; ask colour; ask shape"
    assert "the disk is full" in turn.text and "the disk is full" in turn.error
    assert not desk.say("it's red", id="u1").error
    assert desk.labels() == ["red"]


def test_a_repeated_utterance_teaches_once_even_across_a_restart():
    desk = Desk()
    desk.show("red cube")
    assert desk.say("it's red", id="u1") == desk.say("it's red", id="u1")
    restarted = Desk(learner=desk.learner)
    restarted.see(desk.scene)
    restarted.say("it's red", id="u1")
    assert desk.labels() == ["red"]


def test_after_a_restart_a_yes_teaches_nothing():
    desk = Desk().knows("red cube")
    desk.show("red ball")
    restarted = Desk(learner=desk.learner)
    assert brief(restarted.say("yes").acts) == "nothing_asked"
    restarted.now = 1
    restarted.see(desk.scene)
    restarted.say("yes", onset=0.5)
    assert desk.labels() == []


def test_what_is_not_understood_gets_an_example_and_the_question_is_let_go():
    desk = Desk(attributes=["colour"])
    desk.show("red cube")
    turns = [desk.say("of course it would have been there") for _ in range(4)]
    assert "it's red" in turns[0].text
    assert [brief(turn.acts) for turn in turns[1:3]] == [
        "not_understood; ask colour",
        "not_understood",
    ]


def test_a_question_stands_through_small_talk():
    desk = Desk(attributes=["colour"]).knows("red cube")
    desk.show("red ball")
    assert brief(desk.say("wait a second").acts) == "wait"
    desk.say("this is fun")
    desk.say("yes")
    assert desk.labels() == ["red"]


def test_an_overlong_turn_is_refused_and_the_question_stands():
    desk = Desk(attributes=["colour"]).knows("red cube")
    desk.show("red ball")
    assert "at most 1000 characters" in desk.say("red " * 1_000_000).error
    desk.say("yes")
    assert desk.labels() == ["red"]


def test_answer_only_mode_asks_and_learns_nothing():
    desk = Desk().knows("red cube")
    desk.learner.mode = Mode.ANSWER_ONLY
    assert (
        brief(desk.show(thing("red cube", seed=1)).acts)
        == "describe colour red; describe shape cube"
    )
    assert brief(desk.say("what shape is it?").acts) == "inform shape cube"
    for text in ("no, it's a ball", "this is blicket", "forget red"):
        turn = desk.say(text)
        assert brief(turn.acts) == "not_learning" and turn.error
    assert desk.words() == {"red": "colour", "cube": "shape"}


def test_a_paused_robot_is_silent():
    desk = Desk()
    desk.learner.mode = Mode.PAUSED
    assert desk.show("red cube").text == desk.say("it's red").text == ""
    desk.learner.mode = Mode.TEACH
    desk.say("it's a cube")
    assert desk.labels() == ["cube"]


def test_photos_with_nothing_to_teach():
    desk = Desk()
    desk.show("red cube")
    assert brief(desk.show().acts) == "nothing_in_view"
    turn = desk.say("it's red")
    assert brief(turn.acts) == "nothing_in_view" and turn.error
    turn = desk.show(problem="a.jpg is not a picture")
    assert turn.error == "a.jpg is not a picture" and turn.error in turn.text
    assert desk.words() == {}


def test_a_colourless_camera_is_mentioned_once():
    desk = Desk()
    assert (
        brief(desk.show(thing("red cube", colourless=True)).acts) == "cannot_see colour; ask shape"
    )
    assert brief(desk.show(thing("red ball", colourless=True)).acts) == "ask shape"
    assert brief(desk.say("a red ball").acts) == "cannot_see colour; ack"
    assert desk.labels() == ["ball"]


def test_an_attribute_that_is_not_being_taught():
    desk = Desk(attributes=["shape"])
    desk.show("red cube")
    assert brief(desk.say("it's a red cube").acts) == "not_taught colour; ack"
    assert desk.labels() == ["cube"]


def test_the_policy_hears_how_its_first_guesses_fared():
    class Watcher(Inquisitive):
        def observe(self, attribute, guessed_right):
            marks.append((attribute, guessed_right))

    marks = []
    desk = Desk(Watcher()).knows("red cube")
    desk.show("blue cube")
    for text in ("the colour is wrong", "blue", "it's a cube", "it's a cube"):
        desk.say(text)
    assert marks == [("colour", False), ("shape", True)]


def test_the_seed_fixes_the_phrasing():
    def transcript(seed):
        desk = Desk(seed=seed)
        return [(desk.show("red cube").text, desk.say("a red cube").text) for _ in range(5)]

    assert transcript(1) == transcript(1) != transcript(2)


@pytest.mark.parametrize("reloaded", [False, True])
def test_spellings_taught_elsewhere_do_not_fight(reloaded):
    desk = Desk().knows("blue cube", 3)
    for spelling in ("grey", "gray"):
        desk.knows("red cube", 3, colour=spelling)
    if reloaded:
        desk.learner.reload()
    desk.show(thing("red cube", seed=1))
    chances = {g.word: g.confidence for g in desk.scene.objects[0].beliefs["colour"].guesses}
    assert chances["grey"] == chances["gray"] > 0.8
    for spelling in ("grey", "gray"):
        assert desk.say(f"it's {spelling}").heard[0].word == spelling


def test_a_doubtful_word_is_checked_with_its_attribute():
    desk = Desk()
    desk.show("green ball")
    assert desk.say("this is a bosc pear").text.endswith("Do you mean that the colour is bosc?")
    desk.say("no")
    assert desk.words() == {"pear": "shape"}


def test_a_vaguer_word_replaces_a_name_only_as_a_correction():
    desk = Desk()
    desk.show("red ball")
    for text in ("this is an apple", "it's round", "it is a fruit"):
        desk.say(text)
    assert desk.labels() == ["apple"]
    desk.say("no, it's a toy")
    assert desk.labels()[-1] == "toy"


def test_a_taught_function_word_is_a_name_in_a_nouns_place():
    desk = Desk().knows("red cube", shape="well")
    desk.show("red cube")
    assert brief(desk.say("well, it's a well").heard) == "inform shape well"
    desk.say("forget well")
    assert desk.words() == {}
