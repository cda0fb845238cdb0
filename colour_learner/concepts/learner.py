"""The interface that every learner has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from colour_learner.concepts.resemblance import Resemblance
from colour_learner.values import Extent, Vector


@dataclass(frozen=True, slots=True)
class Example:
    """One label on one view, as a learner sees it."""

    view_id: str
    features: Vector
    word: str
    applies: bool = True
    extent: Extent = Extent.MAIN


@dataclass(frozen=True)
class Prediction:
    """What a learner makes of one feature vector."""

    confidences: Mapping[str, float]
    """The probability of each word that has been taught."""
    fits: bool
    """Whether the best word is good enough to give as an answer."""
    novelty: float
    """The probability that the right word has not been taught yet."""
    worth: float
    """The expected value of being told the right word, in units of tutor cost."""


class Learner(ABC):
    """An incremental classifier for the words of one attribute.

    Its answers must depend only on the examples and their order. That is what lets a restart, an
    undo or a forget rebuild it exactly from the memory.
    """

    @abstractmethod
    def learn(self, example: Example) -> None: ...

    def learn_all(self, examples: Iterable[Example]) -> None:
        """Learn each example in turn. Override it where a batch is quicker."""
        for example in examples:
            self.learn(example)

    def retrained(self, examples: Sequence[Example]) -> Self:
        """Return a learner that knows only these examples. It may be this one, reused."""
        learner = type(self)()
        learner.learn_all(examples)
        return learner

    @abstractmethod
    def predict(self, features: Vector) -> Prediction: ...

    def resemblance(self, features: Vector, words: Collection[str]) -> Resemblance | None:
        """Measure the distances to these words' examples. None if the learner keeps no examples."""
        return None

    def rivals(self, features: Vector) -> Mapping[str, Sequence[Example]]:
        """Find the words that are about as near as the nearest, each with its nearest examples."""
        return {}
