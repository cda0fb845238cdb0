"""What the words mean: a model for each attribute, and the features that it reads."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from colour_learner.attributes import visible_attributes
from colour_learner.concepts.learner import Example
from colour_learner.concepts.learners import feature_for
from colour_learner.concepts.word_models import make_word_model
from colour_learner.memory.records import LabelRow
from colour_learner.memory.store import Memory
from colour_learner.values import Belief, Label, Relation, Support, Vector, View
from colour_learner.vision.features.lazy_features import LazyFeatures
from colour_learner.vision.features.measurer import Measurer
from colour_learner.vision.features.registry import Feature, load_feature
from dialogue_manager.language.spelling import variants
from show_and_tell_app.knowledge.stored_features import StoredFeatures

_LOOKS_KEPT = 400
"""Views whose features and answers are kept, since each `find` asks about the same few."""


class Meanings:
    """A cache of the memory. Its answers depend only on the labels and their order."""

    def __init__(
        self,
        memory: Memory,
        models: Path,
        learners: Mapping[str, str],
        features: Mapping[str, Feature] | None = None,
    ) -> None:
        """`features` replaces what each learner would read, for an ablation."""
        chosen = features or {n: feature_for(kind, n, models) for n, kind in learners.items()}
        main = {feature.name: feature for feature in chosen.values()}
        self.features = {name: main[feature.name] for name, feature in chosen.items()}
        self.measurer = Measurer(self.features.values())
        self._feature = cache(lambda name: main.get(name) or load_feature(name, models))
        self._stored = StoredFeatures(memory, self._feature)
        self._models = {
            name: make_word_model(name, kind, self.features[name].name, self._stored.get)
            for name, kind in learners.items()
        }
        self._spelled: dict[str, set[str]] = {}
        self._built_from: dict[str, tuple[list[LabelRow], list[Relation]]] = {}
        self._looks: OrderedDict[str, LazyFeatures] = OrderedDict()
        self._supports: dict[LazyFeatures, dict[Label, Support]] = {}

    def features_of(self, attribute: str) -> Sequence[Feature]:
        """Every feature that `rebuild` needs of a view that has a label of this attribute."""
        return [self.features[attribute]]

    def features_in_use(self) -> list[Feature]:
        """Those of the attributes that have words. Naming an object needs no others."""
        used = (self.features[name] for name, words in self._spelled.items() if words)
        return list(dict.fromkeys(used))

    def visible_attributes(self, view: View) -> list[str]:
        return visible_attributes(self.features, view)

    def believe(self, view: View) -> Mapping[str, Belief]:
        look = self._look(view)
        beliefs = {name: self._models[name].believe(look) for name in self.visible_attributes(view)}
        self._stored.save()
        return beliefs

    def believe_about(self, attribute: str, features: Vector) -> Belief:
        """From the attribute's main feature alone."""
        view = View("", (), {self.features[attribute].key: features})
        return self._models[attribute].believe(LazyFeatures(view, self._feature))

    def support(self, view: View, label: Label) -> Support:
        """How well the label fits the view. A colour may fit a grey picture, but never surely."""
        if label.attribute not in self.visible_attributes(view):
            return Support(0.0, sure=False, possible=True)
        if not label.applies:
            opposite = self.support(view, replace(label, applies=True))
            return Support(1 - opposite.confidence, not opposite.possible, not opposite.sure)
        look = self._look(view)
        known = self._supports.setdefault(look, {})
        if label not in known:
            known[label] = self._models[label.attribute].support(look, label)
        return known[label]

    def can_learn(self, label: Label) -> bool:
        """Whether `learn` will do. The first "gray" after a "grey" needs a `rebuild`."""
        words = self._spelled[label.attribute]
        return label.word in words or variants({*words, label.word}) == variants(words)

    def learn(self, view: View, label: Label) -> None:
        """Take in one more label on a measured view."""
        name, row = label.attribute, LabelRow.of(view.id, label)
        self._spelled[name].add(label.word)
        self._built_from[name][0].append(row)
        self._supports.clear()
        self._models[name].learn(_example(row, view.features[self.features[name].key]))
        for model in self._models.values():
            model.notice([view.id])

    def rebuild(
        self,
        labels: Sequence[LabelRow],
        relations: Sequence[Relation],
        vectors: Mapping[str, Mapping[str, Vector]],
    ) -> None:
        """Start again. `vectors` go by feature key and view id, and lack views not yet measured."""
        self._supports.clear()
        self._stored.share(vectors)
        seen = [row.view_id for row in labels if row.attribute in self._models]
        for name, model in self._models.items():
            measured = vectors[self.features[name].key]
            rows = [row for row in labels if row.attribute == name]
            related = [relation for relation in relations if relation.attribute == name]
            words = {row.word for row in rows}.union(*((r.word, r.other) for r in related))
            self._spelled[name] = words
            rows = [row for row in rows if row.view_id in measured]
            related += [Relation(name, *pair, same=True) for pair in variants(words)]
            if self._built_from.get(name) != (rows, related):
                model.rebuild([_example(row, measured[row.view_id]) for row in rows], related)
                self._built_from[name] = rows, related
            model.notice(seen, afresh=True)
        self._stored.save()

    def _look(self, view: View) -> LazyFeatures:
        """The same one as last time for the same picture, with all that was measured of it."""
        look = self._looks.pop(view.id, None)
        earlier = look and look.view
        if not (look and (earlier is view or (view.samples and earlier == view))):
            if look:
                self._supports.pop(look, None)
            look = LazyFeatures(self.measurer.measured(view, needed=()), self._feature)
        self._looks[view.id] = look
        if len(self._looks) > _LOOKS_KEPT:
            self._supports.pop(self._looks.popitem(last=False)[1], None)
        return look


def _example(row: LabelRow, features: Vector) -> Example:
    return Example(row.view_id, features, row.word, row.applies, row.extent)
