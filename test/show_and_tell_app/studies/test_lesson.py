import pytest

from colour_learner.errors import Refusal
from dialogue_manager.acts import Act
from dialogue_manager.language.generation import RobotLine, SentenceGenerator
from dialogue_manager.policies.policy import Policy
from dialogue_manager.policies.registry import make_policy
from dialogue_manager.tutor.simulated import TURNS_PER_OBJECT, SimulatedTutor
from show_and_tell_app.studies import sarsa_training
from show_and_tell_app.studies.lesson import SimulatedSession, Specimen, accuracy, blank_learner
from show_and_tell_app.table import COLOURS, SHAPES
from support.studies import NO_MODELS, table_specimens

WORDS = {"colour": COLOURS, "shape": SHAPES}


class Nagging(Policy):
    def decide(self, situation):
        return [Act("ask", "colour")]


class Content(Policy):
    def decide(self, situation):
        return []


def teach(policy="constant", count=50, **settings):
    knowledge = blank_learner("sgd", list(WORDS), NO_MODELS)
    tutor = SimulatedTutor(words=WORDS, **settings)
    policy = make_policy(policy) if isinstance(policy, str) else policy
    classroom = SimulatedSession(knowledge, policy, tutor, seed=0)
    dialogues = [classroom.teach(specimen) for specimen in table_specimens()[:count]]
    return knowledge, tutor, dialogues


def untrue_labels(dialogues):
    """Whether each label that the robot heard is false."""
    return [
        (act.word == specimen.truth[act.attribute]) == (act.act == "reject")
        for specimen, turns in zip(table_specimens(), dialogues, strict=False)
        for turn in turns
        for act in turn.heard
        if act.act in ("inform", "ack", "reject") and act.attribute and act.word
    ]


@pytest.mark.parametrize("policy", ["constant", "sarsa"])
@pytest.mark.parametrize(
    "settings", [{}, {"disfluency": 1}, {"style": "natural"}, {"style": "natural", "disfluency": 1}]
)
def test_every_tutor_is_understood(policy, settings):
    knowledge, _, dialogues = teach(policy, **settings)
    heard = untrue_labels(dialogues)
    assert len(heard) > 30
    assert not any(heard)
    assert {word.word for word in knowledge.words()} == {*COLOURS, *SHAPES}
    assert accuracy(knowledge, table_specimens()[50:]) > 0.6


def test_the_robot_and_the_strict_tutor_agree_on_the_cost():
    _, tutor, dialogues = teach()
    assert tutor.cost == sum(turn.cost for turns in dialogues for turn in turns) > 50


def test_a_seed_gives_one_transcript():
    first, again, other = (teach(count=8, style="natural", seed=seed)[2] for seed in (1, 1, 2))
    assert first == again != other


def test_wrong_labels_come_at_the_rate_set():
    heard = untrue_labels(teach(Nagging(), wrong_labels=0.3)[2])
    assert 0.15 < sum(heard) / len(heard) < 0.45


def test_a_silent_tutor_costs_and_teaches_nothing():
    knowledge, tutor, _ = teach(count=5, silence=1)
    assert (tutor.cost, accuracy(knowledge, table_specimens())) == (0, 0)


def test_a_robot_that_asks_nothing_costs_the_natural_tutor_nothing():
    knowledge, tutor, _ = teach(style="natural")
    cost = tutor.cost
    classroom = SimulatedSession(knowledge, Content(), tutor, seed=0)
    turns = [turn for specimen in table_specimens()[50:] for turn in classroom.teach(specimen)]
    assert any(turn.text for turn in turns)
    assert tutor.cost == cost


def test_no_policy_holds_a_lesson_up():
    assert len(teach(Nagging(), count=1)[2][0]) <= TURNS_PER_OBJECT + 1


def test_a_tutor_who_is_asked_for_ever_moves_on():
    question, tutor = SentenceGenerator(0).say([RobotLine("ask", "colour")]), SimulatedTutor()
    for colour in ("red", "blue"):
        tutor.show({"colour": colour})
        replies = [tutor.reply(question) for _ in range(TURNS_PER_OBJECT + 1)]
        assert replies == [f"the colour is {colour}."] * TURNS_PER_OBJECT + [None]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"style": "kind"}, "no tutor style 'kind'"),
        ({"silence": 2}, "chances from 0 to 1"),
        ({"corpus": NO_MODELS}, "only the natural tutor"),
    ],
)
def test_bad_tutor_settings_are_refused(settings, cause):
    with pytest.raises(Refusal, match=cause):
        SimulatedTutor(**settings)


def test_an_object_not_found_is_wrong_and_costs_nothing():
    knowledge, tutor, _ = teach(count=1)
    seen, cost = table_specimens()[0], tutor.cost
    unseen = Specimen(seen.truth, None)
    assert accuracy(knowledge, [seen, unseen]) == 0.5
    SimulatedSession(knowledge, Nagging(), tutor, seed=0).teach(unseen)
    assert tutor.cost == cost


def test_training_is_seeded_and_finds_that_asking_beats_waiting(monkeypatch):
    monkeypatch.setattr(sarsa_training, "REWARD_TESTS", 10)
    monkeypatch.setattr(sarsa_training, "LEAST_UPDATES", 1)
    tables = sarsa_training.train(table_specimens(), 8, 0, NO_MODELS)
    assert tables == sarsa_training.train(table_specimens(), 8, 0, NO_MODELS)
    assert tables["threshold"]
    values = tables["dialogue"]["2 1 |  | "]
    assert max(values["polar shape"], values["inform shape"]) > max(
        values["ack"], values["ask colour"]
    )
