"""The interface that every learner has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from colour_learner.concepts.resemblance import Resemblance
from colour_learner.values import Extent, Vector


@dataclass(frozen=True)
class Example:
    """One label on one view, as a learner sees it."""

    view_id: str
    features: Vector
    word: str
    applies: bool = True
    extent: Extent = Extent.MAIN


@dataclass(frozen=True)
class Prediction:
    confidences: Mapping[str, float]
    """For each word that has been taught."""
    fits: bool
    novelty: float
    worth: float


class Learner(ABC):
    """Grounds the words of one attribute.

    Its answers depend only on the examples and their order. That is what lets a restart, an undo
    or a forget rebuild it exactly from the memory.
    """

    @abstractmethod
    def learn(self, example: Example) -> None: ...

    def learn_all(self, examples: Iterable[Example]) -> None:
        """As `learn` on each in turn. Override it where a batch is quicker."""
        for example in examples:
            self.learn(example)

    @abstractmethod
    def predict(self, features: Vector) -> Prediction: ...

    def resemblance(self, features: Vector, words: Collection[str]) -> Resemblance | None:
        """How a thing lies to the examples of these words, if the learner keeps its examples."""
        return None

    def rivals(self, features: Vector) -> Mapping[str, Sequence[Example]]:
        """The words that a thing lies about equally near to, each with its nearest examples."""
        return {}
