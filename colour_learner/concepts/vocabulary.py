"""The words of one attribute: a learner to ground them, and the ways in which they overlap."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter

from colour_learner.concepts.learner import Example, Learner
from colour_learner.concepts.narrowing import Narrowing
from colour_learner.concepts.taxonomy import Taxonomy
from colour_learner.values import Belief, Guess, Relation, Support, Vector

MOST_GUESSES = 5
LIKELY = 0.5
"""The narrowest word that is at least this likely comes first."""
SURE = 0.8
POSSIBLE = 0.15


class Vocabulary:
    def __init__(self, make_learner: Callable[[], Learner]) -> None:
        self._make_learner = make_learner
        self.rebuild((), ())

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        """Start again. The answers are the same as if each example had been learned in turn."""
        self._taxonomy = Taxonomy(relations)
        self._narrowing = Narrowing(self._taxonomy) if relations else None
        self._last_names: dict[str, str] = {}
        self._learner = self._make_learner()
        self._learner.learn_all([label for example in examples for label in self._labels(example)])

    def learn(self, example: Example) -> None:
        for label in self._labels(example):
            self._learner.learn(label)

    def believe(self, features: Vector) -> Belief:
        """Where words overlap, each has its own chance of applying, so they sum to more than 1."""
        prediction = self._learner.predict(features)
        if self._narrowing:
            ranked = self._rank_overlapping(prediction.confidences)
        else:
            ranked = sorted(prediction.confidences.items(), key=itemgetter(1), reverse=True)
            del ranked[MOST_GUESSES:]
        guesses = tuple([Guess(word, confidence) for word, confidence in ranked])
        sure = prediction.fits and guesses[0].confidence >= SURE
        return Belief(guesses, prediction.fits, prediction.novelty, prediction.worth, sure)

    def confidence(self, word: str, features: Vector) -> float:
        """The chance that the word applies, under any of its names or as any of its kinds."""
        chances = self._inclusive(self._learner.predict(features).confidences)
        return chances.get(self._taxonomy.concept(word), 0.0)

    def support(self, word: str, features: Vector, applies: bool = True) -> Support:
        """How well the word fits, or with `applies` false, how well "not" that word does."""
        chance = self.confidence(word, features)
        chance = chance if applies else 1 - chance
        return Support(chance, sure=chance >= SURE, possible=chance >= POSSIBLE)

    def _labels(self, example: Example) -> list[Example]:
        if not self._narrowing:
            return [example]
        if example.applies:
            self._last_names[self._taxonomy.concept(example.word)] = example.word
        return self._narrowing.labels(example)

    def _inclusive(self, confidences: Mapping[str, float]) -> dict[str, float]:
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
        """The one that the tutor used last comes first."""
        last = self._last_names.get(concept)
        return sorted(self._taxonomy.names(concept), key=lambda name: name != last)
