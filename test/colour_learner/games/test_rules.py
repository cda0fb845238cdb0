"""The paper's algorithms, case by case."""

from types import SimpleNamespace

import numpy as np
import pytest

from colour_learner.concepts import conceptual_space as spaces
from colour_learner.concepts.conceptual_space import FIRST_VARIANCE, NONE
from colour_learner.games import rules
from colour_learner.games.naming import name_topics, say
from colour_learner.games.replica import query
from colour_learner.games.rules import READINGS
from colour_learner.games.teachers import basic_teacher, careless_teacher

CONTEXT = np.array([[50.0, 70, 50], [30, 70, -100], [85, -80, 80], [50, 0, 0]])
TEACHER = basic_teacher()
RED, BLUE, GREEN, GREY = map(TEACHER.words.index, ["red", "blue", "green", "grey"])
ALONE = np.array([True])


def agent_with(*concepts, reading="selected"):
    """One agent with these (colour, word) concepts; the word may be NONE."""
    agents = rules.new_agents(1, 10, len(TEACHER.words), READINGS[reading])
    agent = SimpleNamespace(all=agents, space=agents.spaces.space(0))
    agent.discriminations, agent.guesses = agents.discriminations[0], agents.guesses[0]
    for colour, word in concepts:
        concept = spaces.add_concept(agent.space, np.array(colour, float))
        if word != NONE:
            spaces.link(agent.space, concept, word, False)
    return agent


def discriminate(agent, context, topic):
    return rules.discriminate(agent.all, context[None], np.array([topic]), ALONE)[0]


def guess(agent, context, topic, word, contrastive):
    return rules.guess(agent.all, context[None], np.array([topic]), np.array([word]), contrastive)[
        0
    ]


def expert(reading="selected"):
    return agent_with(*zip(CONTEXT, [RED, BLUE, GREEN, GREY], strict=True), reading=reading)


def test_a_prototype_is_the_mean_and_variance_of_its_exemplars():
    exemplars = np.random.default_rng(0).normal([50, 10, -20], [5, 30, 10], (40, 3))
    space = agent_with((exemplars[0], RED)).space
    for colour in exemplars[1:]:
        spaces.add_exemplar(space, 0, colour)
    assert space.means[0] == pytest.approx(exemplars.mean(axis=0))
    assert 1 / space.weights[0] == pytest.approx(exemplars.var(axis=0) + FIRST_VARIANCE / 40)


@pytest.mark.parametrize(("reading", "word"), [("selected", RED), ("literal", GREY)])
def test_only_the_selected_reading_lets_a_wide_prototype_reach_further(reading, word):
    space = agent_with(([50, 20, 0], RED), ([50, 0, 0], GREY), reading=reading).space
    spaces.add_exemplar(space, 0, np.array([50.0, 100, 0]))
    assert spaces.name(space, np.array([50.0, 25, 0])) == word


def test_links_start_at_a_half_and_stay_between_nought_and_one():
    space = agent_with((CONTEXT[0], RED)).space
    assert space.links[0, RED] == 0.5
    for stronger, limit in [(True, 1.0), (False, 0.0)]:
        for _ in range(120):
            spaces.adjust_link(space, 0, RED, stronger)
            spaces.adjust_link(space, 0, BLUE, stronger)
        assert (space.links[0, RED], space.links[0, BLUE]) == (limit, NONE)


def test_the_first_discrimination_makes_a_concept_on_the_topic():
    agent = agent_with()
    assert discriminate(agent, CONTEXT, 2) == 0
    assert agent.space.means[0].tolist() == CONTEXT[2].tolist()
    assert agent.discriminations.tolist() == [1, 0]


@pytest.mark.parametrize(("won", "concepts", "mean"), [(8, 2, [50, 0, 0]), (9, 1, [50, 35, 25])])
def test_a_failed_discrimination_adds_a_concept_below_the_threshold_and_shifts_one_at_it(
    won, concepts, mean
):
    agent = agent_with((CONTEXT[3], GREY))
    agent.discriminations[:] = 9, won
    assert discriminate(agent, CONTEXT, 0) == concepts - 1
    assert agent.space.size[0] == concepts
    assert agent.space.means[0].tolist() == mean


@pytest.mark.parametrize(("reading", "exemplars"), [("selected", 2), ("literal", 1)])
def test_a_successful_discrimination_adds_no_concept(reading, exemplars):
    agent = expert(reading)
    assert discriminate(agent, CONTEXT, 1) == 1
    assert (agent.space.size[0], agent.space.exemplars[1]) == (4, exemplars)
    assert agent.discriminations.tolist() == [1, 1]


def test_a_right_guess_strengthens_the_link_and_shifts_the_concept():
    agent = expert()
    assert guess(agent, CONTEXT + 4, 0, RED, contrastive=False)
    assert agent.space.links[0, RED] == 0.51
    assert agent.space.means[0] == pytest.approx(CONTEXT[0] + 2)
    assert agent.guesses[0].tolist() == [1, 1]


def test_an_unknown_word_is_linked_to_the_topics_concept():
    agent = agent_with((CONTEXT[0], NONE), (CONTEXT[3], GREY), (CONTEXT[1], BLUE))
    assert not guess(agent, CONTEXT, 0, RED, contrastive=False)
    assert agent.space.links[:3, RED].tolist() == [0.5, NONE, NONE]


def test_a_wrong_guess_weakens_the_link_and_makes_another():
    agent = expert()
    assert not guess(agent, CONTEXT, 1, RED, contrastive=False)
    assert agent.space.links[:2, RED].tolist() == [0.49, 0.5]
    assert agent.guesses[0].tolist() == [1, 0]


@pytest.mark.parametrize(("reading", "strength"), [("selected", 0.41), ("literal", 0.4)])
def test_only_the_selected_reading_strengthens_a_link_that_is_made_again(reading, strength):
    agent = expert(reading)
    agent.space.links[1, RED] = 0.4
    guess(agent, CONTEXT, 1, RED, contrastive=False)
    assert agent.space.links[1, RED] == strength


@pytest.mark.parametrize(("contrastive", "strength"), [(True, 0.29), (False, 0.3)])
def test_contrast_weakens_the_word_for_the_other_stimuli(contrastive, strength):
    agent = expert()
    agent.space.links[3, RED] = 0.3
    guess(agent, CONTEXT, 0, RED, contrastive)
    assert agent.space.links[:4, RED].tolist() == [0.51, NONE, NONE, strength]


def test_the_active_learner_chooses_the_stimulus_furthest_from_any_concept():
    agent = agent_with((CONTEXT[0], RED), (CONTEXT[1], BLUE))
    assert rules.least_familiar(agent.all.spaces, CONTEXT[None]) == [2]


@pytest.mark.parametrize(("word", "strength"), [(GREY, 0.51), (GREEN, 0.49)])
def test_a_query_checks_the_least_successful_concept(word, strength):
    agent = agent_with((CONTEXT[0], RED), (CONTEXT[3], word))
    agent.guesses[:2] = [10, 6], [4, 2]
    assert query(agent.all, [TEACHER.naming], [0.5])
    assert (agent.space.links[0, RED], agent.space.links[1, word]) == (0.5, strength)


def test_a_learner_with_no_words_has_no_query():
    assert not query(agent_with().all, [TEACHER.naming], [0.5])


def test_the_teacher_is_silent_when_another_stimulus_has_the_topics_word():
    context = np.array([RED, BLUE, RED, GREY])
    said = name_topics(TEACHER.naming, context, np.array(0.5)).tolist()
    assert said == [NONE, BLUE, NONE, GREY]


def test_the_careless_teacher_says_some_other_word_one_time_in_ten():
    naming = careless_teacher().naming
    said = [say(naming, BLUE, draws) for draws in np.arange(0.0005, 1, 0.001)]
    assert np.bincount(said).tolist() == [900 if word == BLUE else 10 for word in range(11)]


def test_direct_instruction_reproduces_the_teacher():
    space = spaces.empty_space(11, 11, weighted=True)
    for colour, word in TEACHER.prototypes():
        spaces.instruct(space, colour, word)
    test = TEACHER.stimuli[:200]
    assert [spaces.name(space, colour) for colour in test] == TEACHER.right_answers(test).tolist()


@pytest.mark.parametrize("reading", READINGS)
def test_the_population_learns_and_names_as_the_robots_own_space_does(reading):
    random, agent = np.random.default_rng(0), expert(reading)
    robot, population = expert(reading).space, agent.all.spaces
    for colour in TEACHER.stimuli[:200]:
        concept, word = random.integers(4, size=(2, 1))
        population.add_exemplars(concept, colour[None])
        population.link(concept, word, True)
        spaces.add_exemplar(robot, concept[0], colour)
        spaces.link(robot, concept[0], word[0], True)
        assert population.names(colour[None, None]) == spaces.name(robot, colour)
    assert all(map(np.array_equal, agent.space, robot))
