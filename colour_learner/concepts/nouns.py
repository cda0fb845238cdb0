"""Words of which an object has exactly one, such as nouns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from colour_learner.concepts.learner import Example
from colour_learner.concepts.prints import is_printed
from colour_learner.concepts.resemblance import REACH
from colour_learner.concepts.tie_break import break_tie
from colour_learner.concepts.vocabulary import TieBreak, Vocabulary
from colour_learner.concepts.word_model import Stored, WordModel
from colour_learner.values import Belief, Label, Relation, Support, Vector
from colour_learner.vision.features.lazy_features import LazyFeatures

TURN_HANDICAP = 1.3
"""Things usually stand as they were taught, so a turned look must be this much nearer to count."""
_VIEWS_COMPARED = 4
"""A word's first views say whether its things have a print that is worth matching."""


class _CloserLook(NamedTuple):
    features: Vector
    tie_break: TieBreak | None
    reliable: bool
    """Whether it may be acted on. Three more turns are three more chances of a false likeness."""


class OneWordModel(WordModel):
    def __init__(
        self, feature: str, stored: Stored, vocabulary: Vocabulary, by_print: bool
    ) -> None:
        """With `by_print`, palettes and keypoints tell apart words that the feature cannot."""
        super().__init__(feature, stored)
        self.vocabulary = vocabulary
        self._by_print = by_print
        self._first_views: dict[str, list[str]] = {}
        self._have_one_print = cache(partial(is_printed, stored=stored))

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        self._first_views = {}
        for example in examples:
            self._note(example)
        self.vocabulary.rebuild(examples, relations)

    def learn(self, example: Example) -> None:
        self._note(example)
        self.vocabulary.learn(example)

    def believe(self, look: LazyFeatures) -> Belief:
        if not self._first_views:
            return self.vocabulary.blank
        belief = self.vocabulary.believe(look[self._feature])
        if belief.sure or not (closer := self._closer_look(look)):
            return belief
        belief = self.vocabulary.believe(closer.features, closer.tie_break)
        return replace(belief, sure=belief.sure and closer.reliable)

    def support(self, look: LazyFeatures, label: Label) -> Support:
        vocabulary, upright = self.vocabulary, look[self._feature]
        if vocabulary.believe(upright).sure or not (closer := self._closer_look(look)):
            return vocabulary.support(label.word, upright)
        support = vocabulary.support(label.word, closer.features, closer.tie_break)
        return replace(support, sure=support.sure and closer.reliable)

    def _closer_look(self, look: LazyFeatures) -> _CloserLook | None:
        """For a thing in doubt: its print or, if that tells nothing, its best way up."""
        upright, distance = look[self._feature], self.vocabulary.distance
        if tie_break := self._tie_break(look):
            return _CloserLook(upright, tie_break, reliable=True)
        turned = min(look.turned(self._feature), key=distance, default=None)
        if turned is None or TURN_HANDICAP * distance(turned) >= distance(upright):
            return None
        return _CloserLook(turned, None, reliable=TURN_HANDICAP * distance(turned) < REACH)

    def _tie_break(self, look: LazyFeatures) -> TieBreak | None:
        features, vocabulary = look[self._feature], self.vocabulary
        if not self._by_print or not look.view.samples:
            return None
        rivals, chances = vocabulary.rivals(features), vocabulary.chances(features)
        # What the tutor said of this very look holds, whatever its print.
        if any(vocabulary.recalls(word, features) for word in list(rivals)[:1]):
            return None
        rivals = {word: examples for word, examples in rivals.items() if chances.get(word)}
        return break_tie(look, self._feature, rivals, chances, self._stored, self._is_printed)

    def _is_printed(self, word: str) -> bool:
        return self._have_one_print(tuple(self._first_views.get(word, ())))

    def _note(self, example: Example) -> None:
        views = self._first_views.setdefault(example.word, [])
        if example.applies and len(views) < _VIEWS_COMPARED and example.view_id not in views:
            views.append(example.view_id)
