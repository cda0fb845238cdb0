from random import Random

import pytest

from colour_learner.values import Belief, Guess
from dialogue_manager.acts import Act
from dialogue_manager.policies.policy import Situation
from dialogue_manager.policies.sarsa import SarsaPolicy
from dialogue_manager.policies.sarsa_trainee import Sarsa, Trainee


def situation(**confidences):
    return Situation(
        {name: Belief((Guess(f"{name} word", sure),), True) for name, sure in confidences.items()}
    )


def test_sarsa_learns_the_value_of_its_own_exploring_policy():
    agent = Sarsa(["left", "right"], Random(0))
    for _ in range(4000):
        if agent.choose("start") == "left":
            agent.reward(1)
        else:
            agent.reward(10 if agent.choose("further") == "left" else 0)
        agent.end_episode()
    table = agent.table(least_updates=1)
    assert table["further"] == {"left": 10, "right": 0}
    # A tenth of its choices further on are the bad one. Q-learning would say 10.
    assert table["start"]["left"] == 1
    assert 8 < table["start"]["right"] < 9.8


def test_a_dialogues_return_is_ten_less_the_cost_and_the_penalties():
    cost = [0.0]
    dialogue = Sarsa(["ask colour", "ask shape", "listen"], Random(0))
    trainee = Trainee(Sarsa(["keep"], Random(0)), dialogue, lambda: cost[0])
    for _ in range(50):
        if trainee.decide(situation(colour=0.2, shape=1)) == [Act("ask", "colour")]:
            cost[0] += 5
            trainee.decide(situation(colour=1, shape=1))
        trainee.end_dialogue()
    assert dialogue.table(1) == {"0 2 |  | ": {"ask colour": 5, "ask shape": -10, "listen": -5}}


def test_the_threshold_follows_the_guesses_and_stays_in_range():
    lower, rise = {"keep": 0, "lower": 1}, {"keep": 0, "raise": 1}
    states = [f"{step} 0.{level}" for step in range(50) for level in range(65, 100, 5)]
    table = {f"{state} +0": lower for state in states} | {f"{state} -1": rise for state in states}
    policy, seen = SarsaPolicy(tables={"threshold": table}), []
    for right in [True] * 9 + [False]:
        for _ in range(10):
            policy.begin()
            policy.observe("colour", right)
        seen.append(policy.threshold)
    policy.begin()
    assert seen == [0.95, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.65, 0.65]
    assert policy.threshold == 0.7


def test_inform_is_a_guess_above_a_half_and_not_knowing_below():
    policy = SarsaPolicy(tables={"dialogue": {"1 0 |  | ": {"ack": 0, "inform colour shape": 1}}})
    assert policy.decide(situation(colour=0.7, shape=0.3)) == [
        Act("polar", "colour", "colour word"),
        Act("do_not_know", "shape"),
    ]


def test_what_training_never_met_is_asked_by_the_rule():
    policy = SarsaPolicy(tables={"dialogue": {}})
    assert policy.decide(situation(shape=0.2, size=0.1)) == [
        Act("ask", "shape"),
        Act("ask", "size"),
    ]


@pytest.mark.parametrize("colour", [0.2, 0.7, 1])
@pytest.mark.parametrize("shape", [0.2, 0.7, 1])
def test_the_shipped_policy_opens_with_a_question_about_what_it_does_not_know(colour, shape):
    unknown = {name for name, sure in (("colour", colour), ("shape", shape)) if sure < 1}
    move = SarsaPolicy().decide(situation(colour=colour, shape=shape))
    assert {act.attribute for act in move} <= unknown
    assert bool(move) == bool(unknown)
