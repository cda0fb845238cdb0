"""The interface between labelled views and the words of one attribute."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from colour_learner.concepts.learner import Example
from colour_learner.values import Belief, Label, Relation, Support, Vector
from colour_learner.vision.features.lazy_features import LazyFeatures

Stored = Callable[[str, str], "Vector | None"]
"""A feature of a view that was taught, by the view's id and the feature's name."""

NO_SUPPORT = Support(0.0, sure=False, possible=False)
TOLD = Support(0.97, sure=True, possible=True)
"""For what the tutor said of this very thing."""
YOUNG_WORD_WORTH = 3.0
"""In units of tutor cost: enough for a yes or no about a guess that is more likely than not."""


class WordModel(ABC):
    """Its answers depend only on the examples and their order, as a `Learner`'s do."""

    def __init__(self, feature: str, stored: Stored) -> None:
        """`feature` names what the examples' vectors are. Anything else comes from `stored`."""
        self._feature = feature
        self._stored = stored

    @abstractmethod
    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        """Start again, as if each example had been learned in turn."""

    @abstractmethod
    def learn(self, example: Example) -> None: ...

    def notice(self, view_ids: Sequence[str], afresh: bool = False) -> None:  # noqa: B027
        """Take in views that were taught a word of any attribute, or with `afresh` only these."""

    @abstractmethod
    def believe(self, look: LazyFeatures) -> Belief: ...

    @abstractmethod
    def support(self, look: LazyFeatures, label: Label) -> Support:
        """How well the label's word fits."""
