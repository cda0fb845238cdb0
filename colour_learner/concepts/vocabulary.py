"""The words of one attribute: a learner to classify them, and their synonyms and kinds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.concepts.narrowing import Narrowing
from colour_learner.concepts.resemblance import SAME_LOOK, Resemblance
from colour_learner.concepts.taxonomy import Taxonomy
from colour_learner.values import Belief, Guess, Relation, Support, Vector

MOST_GUESSES = 5
LIKELY = 0.5
"""Where words overlap, the robot says the narrowest one that is at least this likely."""
SURE = 0.88
"""The probability, among the known words, that a word needs before the robot acts on it."""
POSSIBLE = 0.15
"""An object for which a word is this likely is a rival to any other that `find` might pick."""
FAINT = 0.7
"""Below this probability, an object unlike the word's examples is no rival to a sure one."""
FAR_OFF = 0.3
"""Nor is one this far beyond the word's reach, which is likely only for want of a better word."""
CHECK_WORTH = 1.0
"""The value of checking a poorly supported word: it pays only for a yes or no on a good guess."""


class TieBreak(NamedTuple):
    """What another feature says about words that this one leaves in doubt."""

    shares: Mapping[str, float]
    """How the words divide the probability that they had together."""
    settled: str | None
    """The word that it proves, if any."""


class Vocabulary:
    """Turns a learner's probabilities into beliefs, and decides which are sure."""

    def __init__(self, make_learner: Callable[[], Learner]) -> None:
        self._learner = make_learner()
        self.rebuild((), ())
        self.blank = self.believe(np.zeros(3, np.float32))
        """The belief about any object while nothing has been taught."""

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        """Replace all that is known, as if each of these examples had been learned in turn."""
        self._taxonomy = Taxonomy(relations)
        self._narrowing = Narrowing(self._taxonomy) if relations else None
        self._last_names: dict[str, str] = {}
        if self._narrowing:
            examples = [label for example in examples for label in self._labels(example)]
        self._learner = self._learner.retrained(examples)

    def learn(self, example: Example) -> None:
        for label in self._labels(example):
            self._learner.learn(label)

    def believe(self, features: Vector, tie_break: TieBreak | None = None) -> Belief:
        """Rank the words for an object. Where words overlap, their confidences sum to over 1."""
        prediction = self._predict(features, tie_break)
        if self._narrowing:
            ranked = self._rank_overlapping(prediction.confidences)
        else:
            ranked = sorted(prediction.confidences.items(), key=itemgetter(1), reverse=True)
            del ranked[MOST_GUESSES:]
        guesses = tuple([Guess(word, confidence) for word, confidence in ranked])
        if not guesses:
            return Belief(guesses, prediction.fits, prediction.novelty, prediction.worth)
        best = guesses[0]
        resemblance = self.resemblance(best.word, features)
        sure = self._is_sure(best, prediction, resemblance, tie_break)
        worth = prediction.worth
        if resemblance and resemblance.needs_check:
            worth = max(worth, CHECK_WORTH)
        return Belief(guesses, prediction.fits, prediction.novelty, worth, sure)

    def support(self, word: str, features: Vector, tie_break: TieBreak | None = None) -> Support:
        """Say how well the word, a synonym or one of its kinds fits.

        Whatever `believe` would answer is at least possible.
        """
        prediction = self._predict(features, tie_break)
        chances = self._inclusive(prediction.confidences)
        chance = chances.get(self._taxonomy.concept(word), 0.0)
        answer = prediction.fits and chance >= max(prediction.confidences.values())
        if not answer and chance < POSSIBLE:
            return Support(chance, sure=False, possible=False)
        resemblance = self.resemblance(word, features)
        sure = self._is_sure(Guess(word, chance), prediction, resemblance, tie_break)
        beyond_reach = -resemblance.leeway if resemblance else 0.0
        faint = beyond_reach > (0 if chance < FAINT else FAR_OFF)
        return Support(chance, sure, possible=True, faint=faint and not sure)

    def distance(self, features: Vector) -> float:
        """Measure the distance from an object to the examples of its likeliest word."""
        confidences = self._learner.predict(features).confidences
        best = max(confidences, key=confidences.__getitem__, default="")
        resemblance = self.resemblance(best, features)
        return resemblance.distance if resemblance else np.inf

    def rivals(self, features: Vector) -> Mapping[str, Sequence[Example]]:
        return self._learner.rivals(features)

    def chances(self, features: Vector) -> Mapping[str, float]:
        return self._learner.predict(features).confidences

    def covers(self, word: str, other: str) -> bool:
        """Say whether `word` applies to everything that `other` does."""
        concept, other = self._taxonomy.concept(word), self._taxonomy.concept(other)
        return concept == other or concept in self._taxonomy.broader(other)

    def recalls(self, word: str, features: Vector) -> bool:
        """Say whether the word was taught on an object that looks just like this one."""
        resemblance = self.resemblance(word, features)
        return resemblance is not None and resemblance.nearest < SAME_LOOK

    def _predict(self, features: Vector, tie_break: TieBreak | None) -> Prediction:
        prediction = self._learner.predict(features)
        if not tie_break:
            return prediction
        chances = dict(prediction.confidences)
        together = sum(chances[word] for word in tie_break.shares)
        chances |= {word: together * share for word, share in tie_break.shares.items()}
        if not tie_break.settled:
            return replace(prediction, confidences=chances)
        chances[tie_break.settled] += prediction.novelty
        worth = prediction.worth * (1 - chances[tie_break.settled])
        return Prediction(chances, fits=True, novelty=0.0, worth=max(worth, 0.0))

    def _is_sure(
        self,
        guess: Guess,
        prediction: Prediction,
        resemblance: Resemblance | None,
        tie_break: TieBreak | None,
    ) -> bool:
        """Decide whether to act on a word. With no examples kept, confidence alone decides."""
        if not resemblance:
            return prediction.fits and guess.confidence >= SURE
        if guess.confidence < max(LIKELY, SURE * (1 - prediction.novelty)):
            return False
        if tie_break and tie_break.settled and self.covers(guess.word, tie_break.settled):
            return True
        return resemblance.familiar and resemblance.distinct

    def resemblance(self, word: str, features: Vector) -> Resemblance | None:
        """Compare an object with the examples of a word, its synonyms and its kinds."""
        concept = self._taxonomy.concept(word)
        return self._learner.resemblance(features, [concept, *self._taxonomy.kinds(concept)])

    def _labels(self, example: Example) -> list[Example]:
        """Translate a label into the mutually exclusive ones that the learner needs."""
        if not self._narrowing:
            return [example]
        if example.applies:
            self._last_names[self._taxonomy.concept(example.word)] = example.word
        return self._narrowing.labels(example)

    def _inclusive(self, confidences: Mapping[str, float]) -> dict[str, float]:
        """Add each concept's probability to those of the concepts that it is a kind of."""
        chances = dict(confidences)
        for concept, confidence in confidences.items():
            for broader in self._taxonomy.broader(concept):
                chances[broader] = min(1.0, chances.get(broader, 0.0) + confidence)
        return chances

    def _rank_overlapping(self, confidences: Mapping[str, float]) -> list[tuple[str, float]]:
        chances = self._inclusive(confidences)

        def merit(concept: str) -> tuple[bool, float, int]:
            likely = chances[concept] >= LIKELY
            kinds = self._taxonomy.kinds(concept)
            narrowest = likely and all(chances.get(kind, 0.0) < LIKELY for kind in kinds)
            return narrowest, chances[concept], -len(kinds)

        ranked = sorted(chances, key=merit, reverse=True)
        return [
            (name, chances[concept])
            for concept in ranked[:MOST_GUESSES]
            for name in self._names(concept)
        ]

    def _names(self, concept: str) -> list[str]:
        """List a concept's synonyms, first the one that the tutor used last."""
        last = self._last_names.get(concept)
        return sorted(self._taxonomy.names(concept), key=lambda name: name != last)
