"""What the words mean: a model for each attribute, and the features that it reads."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from colour_learner.attributes import visible_attributes
from colour_learner.concepts.individuals import IndividualModel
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


@dataclass
class _Taught:
    """What one attribute's model was last taught."""

    rows: list[LabelRow] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    """One for each row."""
    relations: list[Relation] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    """Including those of views that are not yet measured."""


class Meanings:
    """A cache of the memory. Its answers depend only on the labels and their order."""

    def __init__(
        self,
        memory: Memory,
        models: Path,
        learners: Mapping[str, str],
        features: Mapping[str, Feature] | None = None,
    ) -> None:
        """Start with no words. `features` replaces what each learner reads, for an ablation."""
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
        self._taught = {name: _Taught() for name in learners}
        self._looks: OrderedDict[str, LazyFeatures] = OrderedDict()
        self._supports: dict[LazyFeatures, dict[Label, Support]] = {}

    def features_of(self, attribute: str) -> Sequence[Feature]:
        """List the features that `rebuild` needs of a view that has a label of this attribute."""
        return [self.features[attribute]]

    def features_in_use(self) -> list[Feature]:
        """List the features that naming any view needs, given which attributes have words."""
        models = [self._models[name] for name, taught in self._taught.items() if taught.words]
        names = dict.fromkeys(name for model in models for name in model.always_reads)
        return list(map(self._feature, names))

    def visible_attributes(self, view: View) -> list[str]:
        return visible_attributes(self.features, view)

    def names_individuals(self, attribute: str) -> bool:
        """Say whether each word of an attribute stands for one particular thing."""
        return isinstance(self._models.get(attribute), IndividualModel)

    def believe(self, view: View) -> Mapping[str, Belief]:
        look = self._look(view)
        beliefs = {name: self._models[name].believe(look) for name in self.visible_attributes(view)}
        self._stored.save()
        return beliefs

    def believe_about(self, attribute: str, features: Vector) -> Belief:
        """Name a vector of the attribute's main feature, with no picture to look at."""
        view = View("", (), {self.features[attribute].key: features})
        return self._models[attribute].believe(LazyFeatures(view, self._feature))

    def support(self, view: View, label: Label) -> Support:
        """Say how well a label fits a view. A colour may fit a grey picture, but never surely."""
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
        """Say whether `learn` is enough. The first "gray" after a "grey" needs a `rebuild`."""
        words = self._taught[label.attribute].words
        return label.word in words or variants({*words, label.word}) == variants(words)

    def learn(self, view: View, label: Label) -> None:
        """Take in one more label on a measured view."""
        name, row = label.attribute, LabelRow.of(view.id, label)
        taught, example = self._taught[name], _example(row, view.features[self.features[name].key])
        taught.words.add(label.word)
        taught.rows.append(row)
        taught.examples.append(example)
        self._supports.clear()
        self._models[name].learn(example)
        for model in self._models.values():
            model.notice([view.id])

    def rebuild(
        self,
        labels: Sequence[LabelRow],
        relations: Sequence[Relation],
        vectors: Mapping[str, Mapping[str, Vector]],
    ) -> None:
        """Replace all that is known with these labels and relations.

        `vectors` go by feature key and view id. A view that they lack is left out.
        """
        self._supports.clear()
        self._stored.share(vectors)
        rows_of: dict[str, list[LabelRow]] = {name: [] for name in self._models}
        seen = []
        for row in labels:
            if (rows := rows_of.get(row.attribute)) is not None:
                rows.append(row)
                seen.append(row.view_id)
        for name, model in self._models.items():
            related = [relation for relation in relations if relation.attribute == name]
            self._rebuild_model(name, rows_of[name], related, vectors[self.features[name].key])
            model.notice(seen, afresh=True)
        self._stored.save()

    def _rebuild_model(
        self,
        name: str,
        rows: list[LabelRow],
        relations: list[Relation],
        vectors: Mapping[str, Vector],
    ) -> None:
        """Rebuild one attribute's model, unless it was already taught exactly this."""
        before = self._taught[name]
        words = {row.word for row in rows}.union(*((r.word, r.other) for r in relations))
        rows = [row for row in rows if row.view_id in vectors]
        relations = relations + [Relation(name, *pair, same=True) for pair in variants(words)]
        # An undo changes only the last few rows, and making every example again would be slow.
        same = _common_length(rows, before.rows)
        examples = before.examples[:same] + [_example(r, vectors[r.view_id]) for r in rows[same:]]
        if not same == len(rows) == len(before.rows) or relations != before.relations:
            self._models[name].rebuild(examples, relations)
        self._taught[name] = _Taught(rows, examples, relations, words)

    def _look(self, view: View) -> LazyFeatures:
        """Return the view's features, with all that was measured last time it was asked about."""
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


def _common_length(first: Sequence[LabelRow], second: Sequence[LabelRow]) -> int:
    """Count the rows at the start that are the same in both."""
    differences = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _example(row: LabelRow, features: Vector) -> Example:
    return Example(row.view_id, features, row.word, row.applies, row.extent)
