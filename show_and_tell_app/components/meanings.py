"""What the words mean: a learner for each attribute, and the features that it reads."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from colour_learner.attributes import ATTRIBUTES
from colour_learner.concepts.learner import Example
from colour_learner.concepts.learners import feature_for, make_learner
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.memory.records import LabelRow
from colour_learner.values import (
    Belief,
    Label,
    Relation,
    Support,
    Vector,
    View,
)
from colour_learner.vision.features.measurer import Measurer
from colour_learner.vision.features.registry import Feature
from dialogue_manager.language.spelling import variants


class Meanings:
    """A cache of the memory. Its answers depend only on the labels and their order."""

    def __init__(
        self,
        models: Path,
        learners: Mapping[str, str],
        features: Mapping[str, Feature] | None = None,
    ) -> None:
        """`features` replaces what each learner would read, for an ablation."""
        self.features = features or {
            name: feature_for(kind, name, models) for name, kind in learners.items()
        }
        self.measurer = Measurer(self.features.values())
        self._vocabularies = {
            name: Vocabulary(partial(make_learner, kind)) for name, kind in learners.items()
        }
        self._spelled: dict[str, set[str]] = {}

    def features_of(self, attribute: str) -> Sequence[Feature]:
        """Every feature that `rebuild` needs of a view that has a label of this attribute."""
        return [self.features[attribute]]

    def visible_attributes(self, view: View) -> list[str]:
        return [n for n in self.features if not (view.colourless and ATTRIBUTES[n].needs_colour)]

    def believe(self, view: View) -> Mapping[str, Belief]:
        view = self.measurer.measured(view)
        return {
            name: self._vocabularies[name].believe(view.features[self.features[name].key])
            for name in self.visible_attributes(view)
        }

    def believe_about(self, attribute: str, features: Vector) -> Belief:
        return self._vocabularies[attribute].believe(features)

    def support(self, view: View, label: Label) -> Support:
        """How well the label fits the view. A colour may fit a grey picture, but never surely."""
        if label.attribute not in self.visible_attributes(view):
            return Support(0.0, sure=False, possible=True)
        features = self.measurer.measured(view).features[self.features[label.attribute].key]
        support = self._vocabularies[label.attribute].support(label.word, features)
        if label.applies:
            return support
        return Support(1 - support.confidence, not support.possible, not support.sure)

    def can_learn(self, label: Label) -> bool:
        """Whether `learn` will do. The first "gray" after a "grey" needs a `rebuild`."""
        words = self._spelled[label.attribute]
        return label.word in words or variants({*words, label.word}) == variants(words)

    def learn(self, view: View, label: Label) -> None:
        """Take in one more label on a measured view."""
        self._spelled[label.attribute].add(label.word)
        features = view.features[self.features[label.attribute].key]
        example = Example(view.id, features, label.word, label.applies)
        self._vocabularies[label.attribute].learn(example)

    def rebuild(
        self,
        labels: Sequence[LabelRow],
        relations: Sequence[Relation],
        vectors: Mapping[str, Mapping[str, Vector]],
    ) -> None:
        """Start again. `vectors` go by feature key and view id, and lack views not yet measured."""
        for name, vocabulary in self._vocabularies.items():
            rows = [row for row in labels if row.attribute == name]
            measured = vectors[self.features[name].key]
            related = [relation for relation in relations if relation.attribute == name]
            words = {row.word for row in rows}.union(*((r.word, r.other) for r in related))
            self._spelled[name] = words
            vocabulary.rebuild(
                [
                    Example(row.view_id, measured[row.view_id], row.word, row.applies)
                    for row in rows
                    if row.view_id in measured
                ],
                [*related, *(Relation(name, *pair, same=True) for pair in variants(words))],
            )
