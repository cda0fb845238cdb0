"""The interface between labelled views and the words of one attribute."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from colour_learner.concepts.learner import Example
from colour_learner.values import Belief, Label, Relation, Support, Vector
from colour_learner.vision.features.lazy_features import LazyFeatures

Stored = Callable[[str, str], "Vector | None"]
"""Gives a taught view's feature, from the view's id and the feature's name."""

NO_SUPPORT = Support(0.0, sure=False, possible=False)
TOLD = Support(0.97, sure=True, possible=True)
"""The support for a word that the tutor gave to this same object."""
YOUNG_WORD_WORTH = 3.0
"""The value of checking a word with few examples: it pays for a yes or no on an even guess."""


class WordModel(ABC):
    """Names views. As with a `Learner`, its answers depend only on the examples and their order."""

    def __init__(self, feature: str, stored: Stored) -> None:
        """Take the name of the feature that the examples hold, and a source for other features."""
        self._feature = feature
        self._stored = stored
        self.always_reads: Sequence[str] = (feature,)
        """The features that it reads of every view that it names, so worth measuring ahead."""

    @abstractmethod
    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        """Replace all that is known, as if each of these examples had been learned in turn."""

    @abstractmethod
    def learn(self, example: Example) -> None: ...

    def notice(self, view_ids: Sequence[str], afresh: bool = False) -> None:  # noqa: B027
        """Take note of views that were taught any attribute. `afresh` forgets the earlier ones."""

    @abstractmethod
    def believe(self, look: LazyFeatures) -> Belief: ...

    @abstractmethod
    def support(self, look: LazyFeatures, label: Label) -> Support:
        """Say how well the label's word fits."""
