"""No sequence of turns crashes the dialogue, loops it, or stores a word that was not given."""

import re
from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from colour_learner.values import Mode
from dialogue_manager.acts import QUESTIONS, Act
from dialogue_manager.conversation.next_move import MOST_ASKINGS
from dialogue_manager.language.lexicon import singular
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.policies.policy import Policy
from dialogue_manager.policies.registry import make_policy
from support.talking import Desk, thing

SEEDED = settings(derandomize=True, deadline=None, max_examples=70, database=None)
PIECES = """
    it's | it's a | this is | the colour is | the shape is | is the colour | is it | not | no | yes
    red | light | blue | gren | green | cube | cubes | orange | sako | burchak | s a k o
    , | . | ? | ... | um | no wait | sorry | and | or | of | right | wrong | okay | fun
    what is this | which one is | the one on the left is | the other one | undo | forget | skip
    forget everything | rename sako to | is a kind of | means | i don't know
    it's red | no, a blue ball | this is sako | a aylana suzili | yes. | no. | the colour is gren
    "a. B" | =1+1 | the cube is | say that again | colour
"""
pieces = st.sampled_from([piece.strip() for piece in re.split(r"[|\n]", PIECES) if piece.strip()])
sentences = st.lists(pieces, max_size=6).map(" ".join)
utterances = st.fixed_dictionaries(
    {"text": sentences},
    optional={
        "confidence": st.sampled_from([0.2, 1.0]),
        "spoken": st.booleans(),
        "addressed": st.booleans(),
        "onset": st.floats(-5, 40),
        "id": st.just("again"),
    },
)
objects = st.lists(st.sampled_from(["red cube", "blue ball", "red ball"]), max_size=3)
events = st.one_of(
    *[st.tuples(st.just("say"), utterances)] * 2,
    st.tuples(st.just("say"), st.fixed_dictionaries({"text": pieces})),
    st.tuples(st.just("say"), st.fixed_dictionaries({"text": sentences})),
    st.tuples(st.just("show"), st.tuples(objects, st.booleans(), st.booleans())),
    st.tuples(st.just("other"), st.sampled_from(["remove", *Mode, -20, 1, 4, 40])),
)


class Unruly(Policy):
    """Always has another question, and some that make no sense."""

    def decide(self, situation):
        contrasts = [Act("contrast", "colour", "red", other) for other in situation.others]
        return [Act("polar", "colour"), Act("ask"), Act("ask", "size"), Act("dance"), *contrasts]

    def choose(self, scene):
        return scene.objects[0].id


policies = st.sampled_from(["default", "constant", "sarsa", None]).map(
    lambda name: make_policy(name, 0) if name else Unruly()
)


def play(desk, kind, value):
    if kind == "say":
        return desk.say(**value)
    if kind == "show":
        names, still, colourless = value
        things = (thing(name, 100 * x, colourless=colourless) for x, name in enumerate(names))
        return desk.show(*things, still=still)
    if value == "remove":
        return desk.see(replace(desk.scene, objects=desk.scene.objects[1:], topic=None))
    if isinstance(value, Mode):
        desk.learner.mode = value
        return None
    return desk.wait(value)


@SEEDED
@given(policies, st.lists(events, min_size=5, max_size=25))
def test_only_the_tutors_words_are_stored(policy, script):
    desk = Desk(policy)
    desk.show("red cube", "blue ball", still=False)
    given_words = {"sako"}  # It is also given letter by letter.
    for kind, value in script:
        play(desk, kind, value)
        if kind == "say":
            said = re.findall(r"\w+", value["text"].lower())
            given_words.update(said, map(singular, said), ["it", "is"] * ("it's" in value["text"]))
        for row in desk.learner.memory.labels():
            assert set(re.findall(r"\w+", row.word)) <= given_words


@SEEDED
@given(policies, objects, st.lists(pieces, min_size=1, max_size=2))
def test_a_tutor_who_only_repeats_is_not_questioned_for_ever(policy, others, answers):
    desk = Desk(policy).knows("green cube")
    desk.show("red cube", *others, still=False)
    asked = Counter()
    for text in answers * 12:
        turn = desk.say(text)
        if not any(act.act in ("ask", "polar", "repeat") for act in turn.heard):
            asked.update((desk.talk.topic, act) for act in turn.acts if act.act in QUESTIONS)
    assert max(asked.values(), default=0) <= MOST_ASKINGS + 1  # One more as a contrast.


@SEEDED
@given(st.lists(st.text(st.characters(), max_size=30) | pieces, max_size=4).map(" ".join))
def test_any_text_gets_a_turn_that_can_be_written_out(text):
    desk = Desk()
    desk.show("red cube")
    for said in (text, f"the colour is {text}", f'the shape is "{text}"', "what words do you know"):
        assert not re.search("[\x00-\x1f\ud800-\udfff]", desk.say(said).text)
    assert all(word == normalise_word(word) for word in desk.words())
    assert desk.show("red cube").text
