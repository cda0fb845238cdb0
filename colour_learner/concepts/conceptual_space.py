"""What a 2009 agent knows: prototypes in L*a*b*, and a matrix that links them to words.

Concepts and words are row and column numbers. The live robot has one space, and the study's
`games.population` stacks many.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

AXES = 3
NONE = -1
"""No concept, no word, or no link."""
FIRST_STRENGTH = 0.5
STRENGTH_STEP = 0.01
"""The paper's strength for a new link, and its change after each game."""
FIRST_VARIANCE = 400.0
"""One exemplar has no variance, and the paper does not say what size its prototype has."""


class ConceptualSpace(NamedTuple):
    size: Integers
    """One element: how many of the rows below are concepts."""
    exemplars: Integers
    means: Floats
    scatter: Floats
    """Summed squared deviations from the mean, on each axis."""
    weights: Floats
    """What each axis counts for in a distance."""
    links: Floats
    """Strengths from 0 to 1, or NONE; a row for each concept and a column for each word."""
    weighted: bool
    """Whether the weights follow each axis's inverse variance, or stay equal."""


def empty_space(concepts: int, words: int, weighted: bool) -> ConceptualSpace:
    """Make a space with room for that many concepts and words."""
    return ConceptualSpace(
        np.zeros(1, np.int64),
        np.zeros(concepts, np.int64),
        np.zeros((concepts, AXES)),
        np.full((concepts, AXES), FIRST_VARIANCE),
        np.full((concepts, AXES), 1 / FIRST_VARIANCE),
        np.full((concepts, words), float(NONE)),
        weighted,
    )


def add_concept(space: ConceptualSpace, colour: Floats) -> int:
    concept: int = space.size[0]
    space.size[0] += 1
    add_exemplar(space, concept, colour)
    return concept


def add_exemplar(space: ConceptualSpace, concept: int, colour: Floats) -> None:
    """Shift the prototype towards the colour, by Welford's running mean and variance."""
    space.exemplars[concept] += 1
    count = space.exemplars[concept]
    for axis in range(AXES):
        offset = colour[axis] - space.means[concept, axis]
        space.means[concept, axis] += offset / count
        space.scatter[concept, axis] += offset * offset * (count - 1) / count
        if space.weighted:
            space.weights[concept, axis] = count / space.scatter[concept, axis]


def squared_distance(space: ConceptualSpace, concept: int, colour: Floats) -> float:
    total = 0.0
    for axis in range(AXES):
        total += space.weights[concept, axis] * (colour[axis] - space.means[concept, axis]) ** 2
    return total


def nearest_concept(space: ConceptualSpace, colour: Floats) -> int:
    """Find the nearest concept. The newest wins a tie, so that a correction holds."""
    nearest, least = NONE, np.inf
    for concept in range(space.size[0]):
        distance = squared_distance(space, concept, colour)
        if distance <= least:
            nearest, least = concept, distance
    return nearest


def unfamiliarity(space: ConceptualSpace, colour: Floats) -> float:
    """Measure the squared distance to the nearest concept."""
    concept = nearest_concept(space, colour)
    return np.inf if concept == NONE else squared_distance(space, concept, colour)


def strongest(strengths: Floats) -> int:
    found, greatest = NONE, float(NONE)
    for index in range(len(strengths)):
        if strengths[index] > greatest:
            found, greatest = index, strengths[index]
    return found


def word_of(space: ConceptualSpace, concept: int) -> int:
    return NONE if concept == NONE else strongest(space.links[concept])


def concept_of(space: ConceptualSpace, word: int) -> int:
    return strongest(space.links[: space.size[0], word])


def name(space: ConceptualSpace, colour: Floats) -> int:
    return word_of(space, nearest_concept(space, colour))


def link(space: ConceptualSpace, concept: int, word: int, strengthen_again: bool) -> None:
    if space.links[concept, word] == NONE:
        space.links[concept, word] = FIRST_STRENGTH
    elif strengthen_again:
        adjust_link(space, concept, word, True)


def adjust_link(space: ConceptualSpace, concept: int, word: int, stronger: bool) -> None:
    """Move a link one step, if there is one."""
    strength = space.links[concept, word]
    if strength != NONE:
        strength += STRENGTH_STEP if stronger else -STRENGTH_STEP
        # Rounded, or links of the same strength would be told apart by their rounding errors.
        space.links[concept, word] = min(1.0, max(0.0, round(strength * 100) / 100))


def instruct(space: ConceptualSpace, colour: Floats, word: int) -> None:
    """Give a colour its word from now on, as in the paper's direct instruction."""
    concept = nearest_concept(space, colour)
    if concept != NONE and word_of(space, concept) in (word, NONE):
        add_exemplar(space, concept, colour)
    else:
        concept = add_concept(space, colour)
    link(space, concept, word, True)
