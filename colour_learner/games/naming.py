"""The teacher's side of the games. A teacher never learns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from colour_learner.concepts.conceptual_space import NONE, Floats, Integers


class Naming(NamedTuple):
    """A teacher's colour naming. It names any colour as it would the nearest of its own points."""

    points: Floats
    usual: Integers
    """The word that it most often has for each point: its concept, and the right answer."""
    thresholds: Floats
    """For each point, the running sum of each word's chance of being said."""


def say(naming: Naming, points: ArrayLike, draws: ArrayLike) -> Integers:
    """Draw the teacher's word for each point. `draws` are uniform random numbers from 0 to 1."""
    return (naming.thresholds[np.asarray(points)] <= np.asarray(draws)[..., None]).sum(axis=-1)


def name_topics(naming: Naming, contexts: Integers, draws: Floats) -> Integers:
    """Give the word for each point of each context, were it the topic.

    It is NONE where the teacher would lose its own discrimination game.
    """
    usual = naming.usual[contexts]
    apart = (usual[..., None] == usual[..., None, :]).sum(axis=-1) == 1
    return np.where(apart, say(naming, contexts, draws[..., None]), NONE)


def nearest_point(naming: Naming, colour: Floats) -> int:
    return int(np.square(naming.points - colour).sum(axis=1).argmin())
