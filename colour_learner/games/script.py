"""The random draws for one replica of the experiment, made before it is played."""

from typing import NamedTuple

import numpy as np

from colour_learner.concepts.conceptual_space import Floats, Integers
from colour_learner.errors import Refusal
from colour_learner.games.teachers import Teacher

CONTEXT_SIZE = 4
MINIMUM_DISTANCE = 50.0
"""The least L*a*b* distance between the stimuli of a context."""
TEST_EVERY = 10
TEST_SIZE = 100
PATIENCE = 50
"""Draws after which an unfinished context is begun again, since it may have no room left."""
RESTARTS = 20


class Script(NamedTuple):
    """The stimuli, contexts and tests of one replica."""

    stimuli: Floats
    points: Integers
    """The teacher's nearest point to each stimulus."""
    contexts: Integers
    """For each game, the numbers of its stimuli."""
    topics: Integers
    """For each game, the place of the topic in the context, unless the learner chooses."""
    draws: Floats
    """For each game, two draws that settle what the teacher says: to the topic, and to a query."""
    tests: Integers
    """For each test, the numbers of its stimuli."""


def draw_script(teacher: Teacher, games: int, random: np.random.Generator) -> Script:
    return Script(
        teacher.stimuli,
        teacher.stimulus_points,
        draw_contexts(teacher.stimuli, games, random),
        random.integers(CONTEXT_SIZE, size=games),
        random.random((games, 2)),
        random.integers(len(teacher.stimuli), size=(games // TEST_EVERY, TEST_SIZE)),
    )


def draw_contexts(stimuli: Floats, games: int, random: np.random.Generator) -> Integers:
    """Draw stimuli one after another, each far enough from those before it."""
    contexts = np.zeros((games, CONTEXT_SIZE), np.int64)
    filled = np.zeros(games, np.int64)
    for attempt in range(1, PATIENCE * RESTARTS):
        waiting = np.flatnonzero(filled < CONTEXT_SIZE)
        if not len(waiting):
            return contexts
        if attempt % PATIENCE == 0:
            filled[waiting] = 0
        drawn = random.integers(len(stimuli), size=len(waiting))
        offsets = stimuli[contexts[waiting]] - stimuli[drawn, None]
        near = np.einsum("gsa,gsa->gs", offsets, offsets) < MINIMUM_DISTANCE**2
        fits = ~(near & (np.arange(CONTEXT_SIZE) < filled[waiting, None])).any(axis=1)
        contexts[waiting[fits], filled[waiting[fits]]] = drawn[fits]
        filled[waiting[fits]] += 1
    raise Refusal(
        f"The teacher's colours are too alike: a context needs {CONTEXT_SIZE} of them "
        f"that are {MINIMUM_DISTANCE:g} apart in L*a*b*."
    )
