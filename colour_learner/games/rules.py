"""The learner's side of the paper's games. Like the conceptual space, it is fit for numba."""

from typing import NamedTuple

import numpy as np

from colour_learner.concepts.conceptual_space import (
    NONE,
    Floats,
    Integers,
    Space,
    add_concept,
    add_exemplar,
    adjust_link,
    concept_of,
    empty_space,
    link,
    nearest_concept,
    squared_distance,
    unfamiliarity,
    word_of,
)

ADAPT_THRESHOLD = 0.9
PLAYED, WON = 0, 1


class Reading(NamedTuple):
    """Three things that the paper's text leaves open."""

    inverse_variance: bool
    """The "weighted distance" divides each axis by the prototype's variance on it."""
    exemplar_on_discrimination: bool
    """A topic that was told apart from its context becomes an exemplar of its concept."""
    strengthen_again: bool
    """Making a link that already exists strengthens it."""


class Switches(NamedTuple):
    active: bool = False
    querying: bool = False
    contrastive: bool = False


READINGS = {"selected": Reading(True, True, True), "literal": Reading(False, False, False)}
CONDITIONS = {
    "plain": Switches(),
    "active": Switches(active=True),
    "querying": Switches(querying=True),
    "contrastive": Switches(contrastive=True),
    "all": Switches(active=True, querying=True, contrastive=True),
}


class Agent(NamedTuple):
    space: Space
    reading: Reading
    discriminations: Integers
    """Games played and won."""
    guesses: Integers
    """For each concept, the guessing games that it played and won."""


def new_agent(games: int, words: int, reading: Reading) -> Agent:
    """An agent that knows nothing. A game adds one concept at most."""
    space = empty_space(games, words, reading.inverse_variance)
    return Agent(space, reading, np.zeros(2, np.int64), np.zeros((games, 2), np.int64))


def discriminate(agent: Agent, context: Floats, topic: int) -> int:
    """The discrimination game. Won or lost, it ends with a concept for the topic."""
    space, record = agent.space, agent.discriminations
    concept = nearest_concept(space, context[topic])
    unique = concept != NONE
    for other in range(len(context)):
        if other != topic and nearest_concept(space, context[other]) == concept:
            unique = False
    record[PLAYED] += 1
    record[WON] += unique
    if unique:
        if agent.reading.exemplar_on_discrimination:
            add_exemplar(space, concept, context[topic])
    elif record[WON] / record[PLAYED] < ADAPT_THRESHOLD:
        concept = add_concept(space, context[topic])
    else:
        add_exemplar(space, concept, context[topic])
    return concept


def guess(agent: Agent, context: Floats, topic: int, word: int, contrastive: bool) -> bool:
    """The guessing game from the moment that the teacher has spoken. True if it is won."""
    space = agent.space
    concept = concept_of(space, word)
    won = concept != NONE and point(space, concept, context) == topic
    if concept != NONE:
        agent.guesses[concept, PLAYED] += 1
        agent.guesses[concept, WON] += won
        adjust_link(space, concept, word, won)
    if won:
        add_exemplar(space, concept, context[topic])
        if contrastive:
            contrast(space, context, topic, word)
    else:
        link(space, discriminate(agent, context, topic), word, agent.reading.strengthen_again)
    return won


def point(space: Space, concept: int, context: Floats) -> int:
    """The stimulus that is closest to the concept."""
    closest, least = NONE, np.inf
    for index in range(len(context)):
        distance = squared_distance(space, concept, context[index])
        if distance < least:
            closest, least = index, distance
    return closest


def contrast(space: Space, context: Floats, topic: int, word: int) -> None:
    """Contrastive learning: the word was not meant for the other stimuli."""
    for other in range(len(context)):
        if other != topic:
            adjust_link(space, nearest_concept(space, context[other]), word, False)


def least_familiar(space: Space, context: Floats) -> int:
    """Active learning: the topic that the learner chooses."""
    chosen, greatest = NONE, -np.inf
    for index in range(len(context)):
        distance = unfamiliarity(space, context[index])
        if distance > greatest:
            chosen, greatest = index, distance
    return chosen


def least_successful(agent: Agent) -> int:
    """Knowledge querying: the concept to ask about. One that was never used has no successes."""
    chosen, least = NONE, np.inf
    for concept in range(agent.space.size[0]):
        success = agent.guesses[concept, WON] / max(1, agent.guesses[concept, PLAYED])
        if success < least and word_of(agent.space, concept) != NONE:
            chosen, least = concept, success
    return chosen
