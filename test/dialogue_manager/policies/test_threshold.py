import pytest

from colour_learner.values import Belief, Guess
from dialogue_manager.acts import Act
from dialogue_manager.policies.policy import Situation
from dialogue_manager.policies.registry import make_policy


def colour(confidence, **rest):
    return Situation({"colour": Belief((Guess("red", confidence),), fits=True)}, **rest)


@pytest.mark.parametrize(
    ("situation", "move"),
    [
        (Situation({"colour": Belief()}), [Act("ask", "colour")]),
        (colour(0.5), [Act("ask", "colour")]),
        (colour(0.94), [Act("polar", "colour", "red")]),
        (colour(0.94, guesses={"colour": 1}), [Act("ask", "colour")]),
        (colour(0.95), []),
        (colour(0.1, settled=frozenset({"colour"})), []),
    ],
)
def test_equation_2(situation, move):
    assert make_policy("constant").decide(situation) == move


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("constant", [0.95, 0.95, 0.95, 0.95]),
        ("decay_fast", [0.95, 0.9, 0.85, 0.5]),
        ("decay_slow", [0.95, 0.94, 0.93, 0.66]),
    ],
)
def test_the_threshold_falls_after_every_ten_objects(name, expected):
    policy, thresholds = make_policy(name), []
    for _ in range(300):
        policy.begin()
        thresholds.append(policy.threshold)
    assert [thresholds[index] for index in (9, 10, 20, 299)] == expected
