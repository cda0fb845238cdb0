"""The teacher's side of the games. A teacher never learns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from colour_learner.concepts.conceptual_space import NONE, Floats, Integers


class Naming(NamedTuple):
    """A teacher names any colour as it would name the nearest of its own points."""

    points: Floats
    usual: Integers
    """The word that it most often has for each point: its concept, and the right answer."""
    thresholds: Floats
    """For each point, the running sum of each word's chance of being said."""


def say(naming: Naming, points: ArrayLike, luck: ArrayLike) -> Integers:
    """The teacher's word for each point on this occasion. `luck` is drawn evenly from 0 to 1."""
    return (naming.thresholds[np.asarray(points)] <= np.asarray(luck)[..., None]).sum(axis=-1)


def name_topics(naming: Naming, contexts: Integers, luck: Floats) -> Integers:
    """The word for each point of each context, were it the topic.

    It is NONE where the teacher would lose its own discrimination game.
    """
    usual = naming.usual[contexts]
    apart = (usual[..., None] == usual[..., None, :]).sum(axis=-1) == 1
    return np.where(apart, say(naming, contexts, luck[..., None]), NONE)


def nearest_point(naming: Naming, colour: Floats) -> int:
    return int(np.square(naming.points - colour).sum(axis=1).argmin())
