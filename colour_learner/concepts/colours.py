"""Words of which an object has one for each large area, as "a red and white can" has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from colour_learner.concepts.area_labels import LARGE, AreaLabels
from colour_learner.concepts.checkpoints import Checkpoints
from colour_learner.concepts.learner import Example
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.concepts.word_model import NO_SUPPORT, TOLD, Stored, WordModel
from colour_learner.values import Belief, Extent, Guess, Label, Relation, Support, Vector
from colour_learner.vision.features.areas import Area, read_areas
from colour_learner.vision.features.lazy_features import LazyFeatures

CHECKPOINT_EVERY = 100
"""Labels between checkpoints of the area labels. An undo places at most this many again."""


class ColourModel(WordModel):
    """Each word is learned from its own area, so a red and white can also teaches plain red."""

    def __init__(self, feature: str, stored: Stored, vocabulary: Vocabulary, by_area: bool) -> None:
        """Without `by_area`, only an object's first word is learned, from the whole of it."""
        super().__init__(feature, stored)
        self.vocabulary = vocabulary
        self._by_area = by_area
        if by_area:
            self.always_reads = (feature, "areas")
        self._checkpoints: Checkpoints[AreaLabels] = Checkpoints()
        self.rebuild((), ())

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        self._relations = relations
        known, labels = self._checkpoints.latest(examples) or (0, AreaLabels(self._stored_areas))
        self._examples, self._labels = list(examples[:known]), labels.copy()
        for example in examples[known:]:
            self._add(example, len(examples))
        self.vocabulary.rebuild(self._labels.examples, relations)

    def learn(self, example: Example) -> None:
        labels = self._labels
        count, withdrawals = len(labels.examples), labels.withdrawals
        self._add(example, len(self._examples) + 1)
        if labels.withdrawals != withdrawals:
            self.vocabulary.rebuild(labels.examples, self._relations)
        else:
            for new in labels.examples[count:]:
                self.vocabulary.learn(new)

    def believe(self, look: LazyFeatures) -> Belief:
        if not self._examples:
            return self.vocabulary.blank
        whole = self.vocabulary.believe(look[self._feature])
        words = {w: s for w, (share, s) in self._colours(look, whole).items() if share >= LARGE}
        if not words:
            return whole
        main, support = next(iter(words.items()))
        if whole.answer and main == whole.answer.word and support.confidence <= whole.confidence:
            return replace(whole, sure=support.sure, words=words)
        others = (guess for guess in whole.guesses if guess.word != main)
        guesses = (Guess(main, support.confidence), *others)
        novelty = min(whole.novelty, 1 - support.confidence)
        worth = 0.0 if support.sure else whole.worth
        return Belief(guesses, True, novelty, worth, support.sure, words)

    def support(self, look: LazyFeatures, label: Label) -> Support:
        vocabulary = self.vocabulary
        least = 0 if label.extent is Extent.LESSER else LARGE
        whole = vocabulary.believe(look[self._feature])
        colours = self._colours(look, whole)
        as_whole = vocabulary.support(label.word, look[self._feature])
        # The mean of two paints is a third, which the object does not have.
        blend = whole.answer is not None and whole.answer.word not in colours
        supports = [NO_SUPPORT if blend else as_whole]
        supports += [s for w, (share, s) in colours.items() if w == label.word and share >= least]
        for area in self._areas(look.get):
            support = vocabulary.support(label.word, area.colour)
            named = any(vocabulary.covers(label.word, word) for word in colours)
            if area.share >= least and label.word not in self._labels.denied(look.id):
                supports.append(replace(support, sure=support.sure and named))
        return max(supports, key=lambda s: (s.sure, s.possible, s.confidence))

    def _add(self, example: Example, total: int) -> None:
        """Add one of `total` labels, and save a checkpoint if one is due near their end."""
        self._examples.append(example)
        self._labels.add(example)
        count = len(self._examples)
        if count % CHECKPOINT_EVERY == 0 and total - count < 2 * CHECKPOINT_EVERY:
            self._checkpoints.save(self._examples, self._labels.copy())

    def _colours(self, look: LazyFeatures, whole: Belief) -> dict[str, tuple[float, Support]]:
        """Find each word that applies, the main one first, with the share that it covers."""
        colours = {}
        if answer := whole.answer:
            colours[answer.word] = 1.0, Support(answer.confidence, whole.sure, possible=True)
        areas = self._areas(look.get)
        if recalled := self._labels.recall(look.id, areas):
            return {e.word: (0.0 if e.extent is Extent.LESSER else 1.0, TOLD) for e in recalled}
        parts: dict[str, tuple[float, Support]] = {}
        for area in areas:
            belief = self.vocabulary.believe(area.colour)
            if belief.sure and (word := belief.guesses[0].word) not in self._labels.denied(look.id):
                share, support = parts.get(word, (0.0, Support(belief.confidence, True, True)))
                parts[word] = share + area.share, support
        parts = dict(sorted(parts.items(), key=lambda part: -part[1][0]))
        large = sum(share >= LARGE for share, _ in parts.values())
        if large < 2 and (whole.sure or not large):
            # It is mainly one colour, so any other areas answer only to "with a blue lid".
            return colours | {w: (0.0, s) for w, (_, s) in parts.items() if w not in colours}
        if self._was_named(look, whole):
            return colours | {word: part for word, part in parts.items() if word not in colours}
        return parts

    def _was_named(self, look: LazyFeatures, whole: Belief) -> bool:
        """Say whether the tutor gave one word to the whole of an object that looks the same."""
        return whole.sure and self.vocabulary.recalls(whole.guesses[0].word, look[self._feature])

    def _stored_areas(self, view_id: str) -> list[Area]:
        return self._areas(partial(self._stored, view_id))

    def _areas(self, measure: Callable[[str], Vector | None]) -> list[Area]:
        vector = measure("areas") if self._by_area else None
        return [] if vector is None else read_areas(vector)
