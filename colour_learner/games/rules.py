"""The learner's side of the paper's games, for a population of learners at once."""

from typing import NamedTuple

import numpy as np

from colour_learner.concepts.conceptual_space import NONE, Floats, Integers
from colour_learner.games.population import Flags, Population

ADAPT_THRESHOLD = 0.9
"""Below this discrimination success a lost game adds a concept; above it, it shifts one."""
PLAYED, WON = 0, 1


class Interpretation(NamedTuple):
    """Three things that the paper's text leaves open."""

    inverse_variance: bool
    """The "weighted distance" divides each axis by the prototype's variance on it."""
    exemplar_on_discrimination: bool
    """A topic that was told apart from its context becomes an exemplar of its concept."""
    strengthen_again: bool
    """Making a link that already exists strengthens it."""


class Switches(NamedTuple):
    """Which of the paper's three ways of learning are on."""

    active: bool = False
    querying: bool = False
    contrastive: bool = False


READINGS = {
    "selected": Interpretation(True, True, True),
    "literal": Interpretation(False, False, False),
}
CONDITIONS = {
    "plain": Switches(),
    "active": Switches(active=True),
    "querying": Switches(querying=True),
    "contrastive": Switches(contrastive=True),
    "all": Switches(active=True, querying=True, contrastive=True),
}


class Agents(NamedTuple):
    """A population of learners, with their records of play."""

    spaces: Population
    reading: Interpretation
    discriminations: Integers
    """For each learner, the games played and won."""
    guesses: Integers
    """For each learner and concept, the guessing games that it played and won."""


def new_agents(learners: int, games: int, words: int, reading: Interpretation) -> Agents:
    """Make agents that know nothing, with room for one new concept a game."""
    spaces = Population(learners, games, words, reading.inverse_variance)
    discriminations, guesses = np.zeros((learners, 2), int), np.zeros((learners, games, 2), int)
    return Agents(spaces, reading, discriminations, guesses)


def discriminate(agents: Agents, contexts: Floats, topics: Integers, playing: Flags) -> Integers:
    """Play the discrimination game, which ends with a concept for the topic, won or lost."""
    spaces, record = agents.spaces, agents.discriminations
    nearest = spaces.nearest_concepts(contexts)
    concepts = nearest[spaces.learners, topics]
    unique = (concepts != NONE) & ((nearest == concepts[:, None]).sum(axis=1) == 1)
    record[:, PLAYED] += playing
    record[:, WON] += playing & unique
    success = record[:, WON] / np.maximum(1, record[:, PLAYED])
    adding = playing & ~unique & (success < ADAPT_THRESHOLD)
    concepts = np.where(adding, spaces.sizes, np.where(playing, concepts, NONE))
    spaces.sizes += adding
    shifting = ~unique | agents.reading.exemplar_on_discrimination
    spaces.add_exemplars(np.where(shifting, concepts, NONE), contexts[spaces.learners, topics])
    return concepts


def guess(
    agents: Agents, contexts: Floats, topics: Integers, words: Integers, contrastive: bool
) -> Flags:
    """Play the guessing game where the teacher has said a word, and return where it is won."""
    spaces = agents.spaces
    concepts = spaces.concepts_of(words)
    known = concepts != NONE
    won = known & (point(spaces, concepts, contexts) == topics)
    agents.guesses[spaces.learners, concepts] += np.column_stack([known, won])
    spaces.adjust_links(concepts, words, won)
    spaces.add_exemplars(np.where(won, concepts, NONE), contexts[spaces.learners, topics])
    if contrastive:
        contrast(spaces, contexts, topics, words, won)
    learned = discriminate(agents, contexts, topics, playing=(words != NONE) & ~won)
    spaces.link(learned, words, agents.reading.strengthen_again)
    return won


def point(spaces: Population, concepts: Integers, contexts: Floats) -> Integers:
    """Pick the stimulus that is closest to each learner's concept."""
    means, weights = (
        array[spaces.learners, concepts, None] for array in (spaces.means, spaces.weights)
    )
    return (weights * (contexts - means) ** 2).sum(axis=2).argmin(axis=1)


def contrast(
    spaces: Population, contexts: Floats, topics: Integers, words: Integers, playing: Flags
) -> None:
    """Weaken the word's links to the other stimuli's concepts: the paper's contrastive learning."""
    for place, concepts in enumerate(spaces.nearest_concepts(contexts).T):
        spaces.adjust_links(np.where(playing & (topics != place), concepts, NONE), words, False)


def least_familiar(spaces: Population, contexts: Floats) -> Integers:
    """Pick the topic that is furthest from any concept: the paper's active learning."""
    return spaces.squared_distances(contexts).min(axis=2).argmax(axis=1)


def least_successful(agents: Agents) -> Integers:
    """Pick the concept to query. One that was never used counts as having no successes."""
    named = agents.spaces.words() != NONE
    record = agents.guesses[:, : named.shape[1]]
    success = np.where(named, record[..., WON] / np.maximum(1, record[..., PLAYED]), np.inf)
    return np.where(named.any(axis=1), success.argmin(axis=1), NONE)
