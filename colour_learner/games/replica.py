"""One replica of the experiment with the paper's learner, fit for numba."""

import numpy as np

from colour_learner.concepts.conceptual_space import NONE, Floats, adjust_link, name, word_of
from colour_learner.games.naming import Naming, name_topic, nearest_point, say
from colour_learner.games.rules import Agent, Switches, guess, least_familiar, least_successful
from colour_learner.games.script import TEST_EVERY, Script

QUERY_EVERY = 10
SCORE, WORDS_HEARD, QUERIES = 0, 1, 2
"""The columns of a replica's record, which has a row for each test."""


def play(agent: Agent, switches: Switches, naming: Naming, script: Script) -> Floats:
    record = np.zeros((len(script.tests), 3))
    heard = queries = 0
    for game in range(len(script.contexts)):
        shown = script.contexts[game]
        context = script.stimuli[shown]
        topic = least_familiar(agent.space, context) if switches.active else script.topics[game]
        word = name_topic(naming, script.points[shown], topic, script.luck[game, 0])
        if word != NONE:
            heard += 1
            guess(agent, context, topic, word, switches.contrastive)
        if switches.querying and (game + 1) % QUERY_EVERY == 0:
            queries += query(agent, naming, script.luck[game, 1])
        if (game + 1) % TEST_EVERY == 0:
            test = game // TEST_EVERY
            record[test, SCORE] = score(agent, naming, script, test)
            record[test, WORDS_HEARD] = heard
            record[test, QUERIES] = queries
    return record


def query(agent: Agent, naming: Naming, luck: float) -> bool:
    """Knowledge querying. False if the learner has nothing to ask about yet."""
    concept = least_successful(agent)
    if concept == NONE:
        return False
    word = word_of(agent.space, concept)
    confirmed = say(naming, nearest_point(naming, agent.space.means[concept]), luck) == word
    adjust_link(agent.space, concept, word, confirmed)
    return True


def score(agent: Agent, naming: Naming, script: Script, test: int) -> float:
    """The share of a test's stimuli that learner and teacher give the same word."""
    agreed = 0
    for stimulus in script.tests[test]:
        agreed += (
            name(agent.space, script.stimuli[stimulus]) == naming.usual[script.points[stimulus]]
        )
    return agreed / len(script.tests[test])
