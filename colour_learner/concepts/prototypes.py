"""The 2009 paper's learner, for the live robot's colours."""

import math

import numpy as np

from colour_learner.concepts import conceptual_space as spaces
from colour_learner.concepts.conceptual_space import AXES, NONE, Floats, Space
from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.errors import Refusal
from colour_learner.values import Vector

EDGE = 2.0
"""This many standard deviations from a prototype, an untaught word is as likely as its own."""
WORTH_OF_A_MENDED_MISTAKE = 20.0
"""In tutor cost. Being told a word costs 5, so that pays from a one in four chance of a mistake."""


class PrototypeLearner(Learner):
    """Prototypes in plain L*a*b*, linked to words.

    A person shows one thing at a time, so there is no context to play a game in. A word that
    applies is the paper's direct instruction, and one that does not is a query that was denied.
    The paper has no confidence: here it falls with the distance that active learning measures.
    """

    def __init__(self) -> None:
        self._space = spaces.empty_space(concepts=1, words=1, weighted=True)
        self._columns: dict[str, int] = {}

    def learn(self, example: Example) -> None:
        colour = _colour(example.features)
        if example.applies:
            self._columns.setdefault(example.word, len(self._columns))
        elif example.word not in self._columns:
            return
        word = self._columns[example.word]
        space = self._space = _with_room(self._space, len(self._columns))
        if example.applies:
            spaces.instruct(space, colour, word)
        elif spaces.name(space, colour) == word:
            spaces.adjust_link(space, spaces.nearest_concept(space, colour), word, False)
            # One step does not change the answer, so the thing also gets a nameless concept.
            spaces.add_concept(space, colour)

    def predict(self, features: Vector) -> Prediction:
        colour, space = _colour(features), self._space
        closeness = dict.fromkeys([*self._columns.values(), NONE], 0.0)
        closeness[NONE] = math.exp(-(EDGE**2) / 2)
        for concept in range(space.size[0]):
            word = spaces.word_of(space, concept)
            near = math.exp(-spaces.squared_distance(space, concept, colour) / 2)
            closeness[word] = max(closeness[word], near)
        total = sum(closeness.values())
        best = max(closeness, key=closeness.__getitem__)
        confidences = {word: closeness[column] / total for word, column in self._columns.items()}
        return Prediction(
            confidences,
            fits=best != NONE,
            novelty=closeness[NONE] / total,
            worth=WORTH_OF_A_MENDED_MISTAKE * (1 - max(confidences.values(), default=0.0)),
        )


def _colour(features: Vector) -> Floats:
    if features.shape != (AXES,) or not np.isfinite(features).all():
        raise Refusal("The prototypes learner reads only L*a*b* colours: three finite numbers.")
    return features.astype(np.float64)


def _with_room(space: Space, words: int) -> Space:
    """The same knowledge, with room for one more concept and for that many words."""
    rows, columns = space.links.shape
    if space.size[0] < rows and words <= columns:
        return space
    larger = spaces.empty_space(2 * space.size[0] + 1, 2 * words, space.weighted)
    used = larger.size[0] = space.size[0]
    larger.exemplars[:used] = space.exemplars[:used]
    larger.means[:used] = space.means[:used]
    larger.scatter[:used] = space.scatter[:used]
    larger.weights[:used] = space.weights[:used]
    larger.links[:used, :columns] = space.links[:used]
    return larger
