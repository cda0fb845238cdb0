"""The 2009 paper's learner, for the live robot's colours."""

import numpy as np

from colour_learner.concepts import conceptual_space as spaces
from colour_learner.concepts.conceptual_space import AXES, NONE, ConceptualSpace, Floats
from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.errors import Refusal
from colour_learner.values import Vector

EDGE = 16.0
"""At this squared distance from a settled prototype, an untaught word is as likely as its own."""
SETTLING = 6
"""With this many exemplars the edge is at half of that, since a first variance is generous."""
SHARPNESS = 3
"""Closeness falls with this power of the squared distance."""
SAME_COLOUR = 0.01
"""A squared distance that the eye cannot see: 2 units of L*a*b* from a first exemplar."""
TIE_BREAK = 1.001
"""Favours the word of `nearest_concept`, so that a tie goes the same way as in the games."""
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
        nearest = spaces.nearest_concept(space, colour)
        named = spaces.word_of(space, nearest)
        if named != NONE and (named == word) != example.applies:
            _retract(space, nearest, colour)
        if example.applies:
            spaces.instruct(space, colour, word)
        elif spaces.name(space, colour) == word:
            # A weaker link alone would not change the answer, so the thing gets a nameless concept.
            spaces.add_concept(space, colour)

    def predict(self, features: Vector) -> Prediction:
        colour, space = _colour(features), self._space
        nearest = spaces.nearest_concept(space, colour)
        exemplars = 0 if nearest == NONE else int(space.exemplars[nearest])
        closeness = dict.fromkeys(self._columns.values(), 0.0)
        # Room for words not yet taught: without it, one known word would fit everything.
        closeness[NONE] = _closeness(EDGE * exemplars / (exemplars + SETTLING))
        for concept in range(space.size[0]):
            word = spaces.word_of(space, concept)
            near = _closeness(spaces.squared_distance(space, concept, colour))
            closeness[word] = max(closeness[word], near)
        closeness[spaces.word_of(space, nearest)] *= TIE_BREAK
        total = sum(closeness.values())
        best = max(closeness, key=closeness.__getitem__)
        confidences = {word: closeness[column] / total for word, column in self._columns.items()}
        return Prediction(
            confidences,
            fits=best != NONE,
            novelty=closeness[NONE] / total,
            worth=WORTH_OF_A_MENDED_MISTAKE * (1 - max(confidences.values(), default=0.0)),
        )


def _retract(space: ConceptualSpace, concept: int, colour: Floats) -> None:
    """Weaken a concept's wrong word, or remove it if this colour is its only exemplar."""
    spaces.adjust_link(space, concept, spaces.word_of(space, concept), False)
    alone = space.exemplars[concept] == 1
    if alone and spaces.squared_distance(space, concept, colour) < SAME_COLOUR:
        space.links[concept] = NONE


def _closeness(squared_distance: float) -> float:
    return float(squared_distance + SAME_COLOUR) ** -SHARPNESS


def _colour(features: Vector) -> Floats:
    if features.shape != (AXES,) or not np.isfinite(features).all():
        raise Refusal("The prototypes learner reads only L*a*b* colours: three finite numbers.")
    return features.astype(np.float64)


def _with_room(space: ConceptualSpace, words: int) -> ConceptualSpace:
    """Return the same knowledge, with room for one more concept and for that many words."""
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
