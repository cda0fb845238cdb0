"""When the default policy asks, and about what."""

import pytest

from colour_learner.concepts.default import DefaultLearner
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.values import Belief, Guess, Scene, SceneObject, View
from dialogue_manager.acts import Act
from dialogue_manager.policies.default import CHECK_EVERY, DefaultPolicy
from dialogue_manager.policies.policy import Situation
from support.concepts import World

ASK, POLAR = Act("ask", "colour"), Act("polar", "colour", "red")


def colour(word="red", confidence=0.99, worth=0.0):
    return {"colour": Belief((Guess(word, confidence),), True, 0.0, worth)}


def scene(topic, **beliefs):
    things = [
        SceneObject(id, (0, 0, 1, 1), view=View(id, ()), beliefs=b) for id, b in beliefs.items()
    ]
    return Scene(tuple(things), topic)


@pytest.mark.parametrize(
    ("beliefs", "move"),
    [
        ({"colour": Belief(worth=100)}, [ASK]),
        (colour(confidence=0.05, worth=50), [ASK]),
        (colour(confidence=0.05, worth=4.9), []),
        (colour(confidence=0.5, worth=3.1), [POLAR]),
        (colour(confidence=0.5, worth=2.9), []),
        (colour(confidence=0.99, worth=0.6), [POLAR]),
        (colour(confidence=0.99, worth=0.5), []),
    ],
)
def test_it_asks_the_cheaper_question_if_that_is_worth_its_cost(beliefs, move):
    assert list(DefaultPolicy().decide(Situation(beliefs))) == move


def test_it_sees_a_question_through_with_two_guesses_at_most():
    policy = DefaultPolicy()
    moves = [policy.decide(Situation(colour(), guesses={"colour": count})) for count in (1, 2)]
    assert moves == [[POLAR], [ASK]]
    assert not policy.decide(Situation(colour(worth=50), frozenset({"colour"}), {"colour": 2}))


def test_it_turns_to_what_it_would_learn_most_from_and_to_each_thing_once():
    view = scene("a", a=colour(worth=99), b=colour(worth=3), c=colour(worth=30), d=colour())
    policy = DefaultPolicy()
    assert [policy.choose(view) for _ in range(3)] == ["c", "b", None]


def test_now_and_then_it_checks_its_weakest_word():
    policy = DefaultPolicy()
    view = scene("a", a=colour(), b=colour("blue"), c=colour("red"))
    for dialogue in range(CHECK_EVERY):
        assert policy.choose(view) is None
        policy.begin()
        policy.decide(Situation(colour("red" if dialogue % 2 else "blue", worth=9)))
        policy.observe("colour", guessed_right=not dialogue % 2)
    assert policy.choose(view) == "c"
    policy.begin()
    assert policy.decide(Situation(colour())) == [POLAR]
    assert policy.choose(view) is None
    policy.begin()
    assert not policy.decide(Situation(colour()))


def test_it_contrasts_a_word_just_given_with_one_doubtful_neighbour():
    others = {"sure": colour(), "unsure": colour(confidence=0.6), "other": colour("blue", 0.5)}
    policy = DefaultPolicy()
    policy.begin()
    assert not policy.decide(Situation(colour(), others=others))
    policy.observe("colour", guessed_right=True)
    settled = Situation(colour(), frozenset({"colour"}), others=others)
    assert list(policy.decide(settled)) == [Act("contrast", "colour", "red", "unsure")]
    assert not policy.decide(settled)


@pytest.mark.parametrize("size", [18, 300])
def test_a_long_run_of_one_word_does_not_stop_it_asking(size):
    """The one-word trap: a robot that is sure of its only word everywhere never asks again."""
    world, words, policy = World(size=size, apart=1.5), Vocabulary(DefaultLearner), DefaultPolicy()
    asked = []
    for example in world.examples(100, "red") + world.examples(30):
        policy.begin()
        if policy.decide(Situation({"colour": words.believe(example.features)})):
            asked.append(example.word)
            words.learn(example)
    assert asked.count("red") < 25
    assert all(words.believe(e.features).answer.word == e.word for e in world.examples(20))
