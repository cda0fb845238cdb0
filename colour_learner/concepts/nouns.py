"""Words of which an object has exactly one, such as nouns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from colour_learner.concepts.learner import Example
from colour_learner.concepts.prints import colour_surprise, is_printed
from colour_learner.concepts.tie_break import break_tie
from colour_learner.concepts.vocabulary import TieBreak, Vocabulary
from colour_learner.concepts.word_model import Stored, WordModel
from colour_learner.values import Belief, Label, Relation, Support, Vector
from colour_learner.vision.features.lazy_features import LazyFeatures

TURN_HANDICAP = 1.3
"""Things usually stand as they were taught, so a turned view must be this much nearer to count."""
COMPLETION_DOUBT, TURN_DOUBT = 0.1, 0.35
"""The leeway that a view needs if a hidden part was guessed, and if it was turned: three more
turns are three more chances of a false likeness."""
COLOUR_DOUBT, MOST_SURPRISE = 0.45, 1.0
"""The leeway that a view needs for each unit of `colour_surprise`. The limit leaves room for a
blue cube after only red ones."""
_VIEWS_KEPT, _VIEWS_MATCHED = 12, 4
"""A word's first views stand for its colours, and say whether it has a print worth matching."""


class _BestView(NamedTuple):
    """The features by which to name a thing."""

    features: Vector
    tie_break: TieBreak | None = None
    reliable: bool = True
    """Whether a sure word may be acted on."""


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
        if not (best := self._second_opinion(look, belief)):
            return belief
        belief = self.vocabulary.believe(best.features, best.tie_break)
        return replace(belief, sure=belief.sure and best.reliable)

    def support(self, look: LazyFeatures, label: Label) -> Support:
        upright = look[self._feature]
        best = self._second_opinion(look, self.vocabulary.believe(upright)) or _BestView(upright)
        support = self.vocabulary.support(label.word, best.features, best.tie_break)
        return replace(support, sure=support.sure and best.reliable)

    def _second_opinion(self, look: LazyFeatures, belief: Belief) -> _BestView | None:
        """Look again at a thing in doubt: completed, by its print, or turned. None to leave it."""
        upright, vocabulary = look[self._feature], self.vocabulary
        believe, distance = vocabulary.believe, vocabulary.distance
        if self._is_reliable(look, upright, belief):
            return None
        whole = look.completed(self._feature)
        if whole is not None and self._is_reliable(look, whole, believe(whole), COMPLETION_DOUBT):
            return _BestView(whole)
        if tie_break := self._tie_break(look):
            return _BestView(upright, tie_break, bool(tie_break.settled) or not belief.sure)
        turned = min(look.turned(self._feature), key=distance, default=None)
        if turned is None or TURN_HANDICAP * distance(turned) >= distance(upright):
            return _BestView(upright, reliable=False) if belief.sure else None
        return _BestView(
            turned,
            None,
            self._is_reliable(look, turned, believe(turned), TURN_DOUBT),
        )

    def _is_reliable(
        self, look: LazyFeatures, features: Vector, belief: Belief, doubt: float = 0.0
    ) -> bool:
        """Whether a belief is sure, with enough leeway for `doubt` and for unusual colours."""
        if not belief.sure:
            return False
        word = belief.guesses[0].word
        resemblance = self.vocabulary.resemblance(word, features)
        if resemblance is None:
            return True
        leeway = resemblance.leeway - doubt
        if self._by_print and 0 < leeway <= COLOUR_DOUBT * MOST_SURPRISE:
            surprise = colour_surprise(look, self._first_views.get(word, ()), self._stored)
            leeway -= COLOUR_DOUBT * min(surprise, MOST_SURPRISE)
        return leeway > 0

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
        return self._have_one_print(tuple(self._first_views.get(word, ())[:_VIEWS_MATCHED]))

    def _note(self, example: Example) -> None:
        views = self._first_views.setdefault(example.word, [])
        if example.applies and len(views) < _VIEWS_KEPT and example.view_id not in views:
            views.append(example.view_id)
