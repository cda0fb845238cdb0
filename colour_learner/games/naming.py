"""The teacher's side of the games, fit for numba. A teacher never learns."""

from typing import NamedTuple

import numpy as np

from colour_learner.concepts.conceptual_space import AXES, NONE, Floats, Integers


class Naming(NamedTuple):
    """A teacher names any colour as it would name the nearest of its own points."""

    points: Floats
    usual: Integers
    """The word that it most often has for each point: its concept, and the right answer."""
    thresholds: Floats
    """For each point, the running sum of each word's chance of being said."""


def say(naming: Naming, point: int, luck: float) -> int:
    """The teacher's word on this occasion. `luck` is drawn evenly from 0 to 1."""
    word = 0
    while naming.thresholds[point, word] <= luck:
        word += 1
    return word


def name_topic(naming: Naming, context: Integers, topic: int, luck: float) -> int:
    """The word for one of these points, or NONE if the teacher loses its discrimination game."""
    for other in range(len(context)):
        if other != topic and naming.usual[context[other]] == naming.usual[context[topic]]:
            return NONE
    return say(naming, context[topic], luck)


def nearest_point(naming: Naming, colour: Floats) -> int:
    nearest, least = NONE, np.inf
    for point in range(len(naming.points)):
        distance = 0.0
        for axis in range(AXES):
            distance += (colour[axis] - naming.points[point, axis]) ** 2
        if distance < least:
            nearest, least = point, distance
    return nearest
