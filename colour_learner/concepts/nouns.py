"""Words of which an object has exactly one, such as nouns."""

from __future__ import annotations

from collections.abc import Sequence

from colour_learner.concepts.learner import Example
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.concepts.word_model import Stored, WordModel
from colour_learner.values import Belief, Label, Relation, Support, Vector
from colour_learner.vision.features.look import Look

TURN_HANDICAP = 1.3
"""Things usually stand as they were taught, so a turned look must be this much nearer to count."""


class OneWordModel(WordModel):
    def __init__(self, feature: str, stored: Stored, vocabulary: Vocabulary) -> None:
        super().__init__(feature, stored)
        self.vocabulary = vocabulary
        self._taught = False

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        self._taught = bool(examples)
        self.vocabulary.rebuild(examples, relations)

    def learn(self, example: Example) -> None:
        self._taught = True
        self.vocabulary.learn(example)

    def believe(self, look: Look) -> Belief:
        if not self._taught:
            return self.vocabulary.blank
        return self.vocabulary.believe(self._best_way_up(look))

    def support(self, look: Look, label: Label) -> Support:
        return self.vocabulary.support(label.word, self._best_way_up(look))

    def _best_way_up(self, look: Look) -> Vector:
        """The feature as the thing stands or, if that is unfamiliar, after some quarter turns."""
        upright = look[self._feature]
        if not look.turn_matters(self._feature) or self.vocabulary.believe(upright).sure:
            return upright
        distance = self.vocabulary.distance
        turned = min(look.turned(self._feature), key=distance, default=upright)
        return turned if TURN_HANDICAP * distance(turned) < distance(upright) else upright
