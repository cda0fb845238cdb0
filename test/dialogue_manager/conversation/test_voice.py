"""Words that came through a recogniser, and talk that was only overheard."""

import pytest

from support.talking import Desk, Quiet, brief

OVERHEARD = """
    My new car is red. | That's great. | It's a long story. | Yeah, I know what you mean.
    I bought a coat yesterday. | It's blue. | Yes. | The sky is so blue today. | Is it green tea?
    No, I had the orange juice. | That's a nice mug. | There's a yellow van in the street.
    Red or white? | I have a black cat. | The door is green. | Forget about lunch. | Okay.
    She said it was pink. | It's a mess. | We should paint it purple. | Right. | This is my phone.
"""


@pytest.fixture
def desk():
    desk = Desk(attributes=["colour"])
    desk.show("red cube")
    return desk


@pytest.mark.parametrize(("answer", "stored"), [("Yes.", ["blue"]), ("No.", [])])
def test_a_faint_word_is_confirmed(desk, answer, stored):
    assert brief(desk.say("Blue.", spoken=True, confidence=0.3).acts) == "polar colour blue"
    assert desk.labels() == []
    desk.say(answer, spoken=True)
    assert desk.labels() == stored


def test_a_faint_yes_is_asked_again(desk):
    desk.knows("red cube").show("red ball")
    assert brief(desk.say("Yes.", spoken=True, confidence=0.3).acts) == "repeat; polar colour red"
    assert desk.labels() == []


def test_a_faint_order_is_confirmed(desk):
    desk.knows("red cube")
    assert brief(desk.say("Forget red.", spoken=True, confidence=0.3).acts) == "confirm"
    assert "red" in desk.words()
    desk.say("Yes.", spoken=True)
    assert "red" not in desk.words()


@pytest.mark.parametrize("spelling", ["S-A-K-O.", "S, A, K, O.", "No, it's spelled S A K O"])
def test_a_new_word_is_said_back_and_can_be_spelled(desk, spelling):
    assert "new word" in (text := desk.say("This is Sacco.", spoken=True).text) and "sacco" in text
    desk.say(spelling, spoken=True)
    assert desk.words() == {"sako": "colour"}


def test_a_spelling_can_show_that_the_word_was_known(desk):
    desk.knows("red cube", colour="sako")
    desk.say("It's sacco.", spoken=True)
    desk.say("s a k o", spoken=True)
    assert [(word.word, word.examples) for word in desk.learner.words()] == [("sako", 2)]


@pytest.mark.parametrize(("answer", "stored"), [("Yes.", "sako"), ("No.", "sucker")])
def test_a_word_that_sounds_known_is_checked(answer, stored):
    desk = Desk(Quiet()).knows("red cube", colour="sako")
    desk.show("red ball")
    turn = desk.say("This is sucker.", spoken=True, sounds_like={"sucker": "sako"})
    assert brief(turn.acts) == "polar colour sako"
    desk.say(answer, spoken=True)
    assert desk.labels() == [stored]


@pytest.mark.parametrize("policy", [None, Quiet()])
def test_overheard_talk_gets_silence_and_stores_nothing(policy):
    desk = Desk(policy).knows("red cube")
    desk.show("red ball")
    spoken = []
    for remark in filter(None, map(str.strip, OVERHEARD.replace("\n", "|").split("|"))):
        desk.now += 1
        spoken.append(desk.say(remark, spoken=True, addressed=False).text)
    assert not any(spoken)
    assert desk.labels() == [] and len(desk.words()) == 2


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("Yes.", ["red"]),
        ("No, it's blue.", ["not red", "blue"]),
        ("Blue.", ["blue"]),
        ("This is teal.", ["teal"]),
        ("That's great.", []),
        ("Lay red in my two please.", []),
        ("Set blue.", []),
        ("The colour is purple, the shape is cold.", ["purple"]),
    ],
)
def test_an_open_microphone_takes_answers_and_teaching(desk, text, stored):
    desk.knows("red cube").show("red ball")
    desk.say(text, spoken=True, addressed=False)
    assert desk.labels() == stored


@pytest.mark.parametrize(
    ("text", "first"), [("Sako.", "clarify_request"), ("This is what kaggy.", "not_understood")]
)
def test_an_unclear_answer_at_an_open_microphone_gets_a_question(text, first):
    desk = Desk()
    desk.show("red cube")
    assert desk.say(text, spoken=True, addressed=False).acts[0].act == first


def test_teaching_cuts_through_other_talk(desk):
    for text in ("My new car is blue.", "This is red."):
        desk.say(text, spoken=True, addressed=False)
    assert desk.labels() == ["red"]
