"""Replicas of the experiment with the paper's learner, played side by side."""

from collections.abc import Sequence

import numpy as np

from colour_learner.concepts.conceptual_space import NONE, Floats
from colour_learner.games.naming import Naming, name_topics, nearest_point, say
from colour_learner.games.population import Flags
from colour_learner.games.rules import Agents, Switches, guess, least_familiar, least_successful
from colour_learner.games.script import TEST_EVERY, Script

QUERY_EVERY = 10
"""Games between a learner's queries."""
SCORE, WORDS_HEARD, QUERIES = 0, 1, 2
"""The columns of a replica's record, which has a row for each test."""


def play(
    agents: Agents, switches: Switches, namings: Sequence[Naming], scripts: Sequence[Script]
) -> Floats:
    """Play every learner's script against its own teacher, and return a record for each."""
    spaces, pairs = agents.spaces, list(zip(namings, scripts, strict=True))
    contexts = np.stack([script.stimuli[script.contexts] for script in scripts], axis=1)
    said = np.stack([name_topics(n, s.points[s.contexts], s.draws[:, 0]) for n, s in pairs], axis=1)
    drawn_topics = np.stack([script.topics for script in scripts], axis=1)
    records = np.zeros((len(scripts), len(scripts[0].tests), 3))
    heard, queries = np.zeros((2, len(scripts)))
    for game, context in enumerate(contexts):
        topics = least_familiar(spaces, context) if switches.active else drawn_topics[game]
        words = said[game, spaces.learners, topics]
        heard += words != NONE
        guess(agents, context, topics, words, switches.contrastive)
        if switches.querying and (game + 1) % QUERY_EVERY == 0:
            queries += query(agents, namings, [script.draws[game, 1] for script in scripts])
        if (game + 1) % TEST_EVERY == 0:
            test = game // TEST_EVERY
            names = spaces.names(np.stack([s.stimuli[s.tests[test]] for s in scripts]))
            agreed = names == np.stack([n.usual[s.points[s.tests[test]]] for n, s in pairs])
            records[:, test] = np.column_stack([agreed.mean(axis=1), heard, queries])
    return records


def query(agents: Agents, namings: Sequence[Naming], draws: Sequence[float]) -> Flags:
    """Let each learner query its weakest concept, and return which had one to ask about."""
    spaces, concepts = agents.spaces, least_successful(agents)
    words, means = (
        spaces.words()[spaces.learners, concepts],
        spaces.means[spaces.learners, concepts],
    )
    answers = [
        say(naming, nearest_point(naming, mean), draw)
        for naming, mean, draw in zip(namings, means, draws, strict=True)
    ]
    spaces.adjust_links(concepts, words, np.equal(answers, words))
    return concepts != NONE
