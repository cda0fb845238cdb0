"""Turn labels whose words overlap into labels that rule each other out, as a learner needs.

To the learner, "red" then means red of no named kind. So "red" is kept from it when the thing is,
or looks like, a crimson one, and "not red" also reaches it as "not crimson".
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from colour_learner.concepts.learner import Example
from colour_learner.concepts.taxonomy import Taxonomy
from colour_learner.values import Vector

PRIOR_SPREAD = 0.1
"""The expected squared distance from an example to its centroid. It counts as one measurement."""
LEEWAY = 4.0
"""An object looks like a kind if it lies within this many times the kind's mean squared spread."""


class _Cluster:
    """The centroid and spread of a concept's examples."""

    def __init__(self) -> None:
        self.count = 0
        self._sum: np.ndarray | float = 0.0
        self._squares = 0.0

    def change(self, features: Vector, by: int) -> None:
        point = features.astype(np.float64)
        self.count += by
        self._sum = self._sum + by * point
        self._squares += by * float(point @ point)

    def distance(self, features: Vector) -> float:
        return float(((features - self._sum / self.count) ** 2).sum()) if self.count else np.inf

    def reach(self) -> float:
        scatter = self._squares - float(np.vdot(self._sum, self._sum)) / self.count
        return LEEWAY * (scatter + PRIOR_SPREAD) / self.count


class Narrowing:
    """Translates labels one at a time, in the order in which they were taught."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._clusters: dict[str, _Cluster] = defaultdict(_Cluster)
        self._named: dict[str, Example] = {}
        """By view id, the "yes" that the learner holds."""
        self._said: dict[str, dict[str, bool]] = defaultdict(dict)
        """By view id and concept, what the tutor last said."""

    def labels(self, example: Example) -> list[Example]:
        """Return what the learner should be told of this label, given all those before it."""
        concept, view = self._taxonomy.concept(example.word), example.view_id
        if concept != example.word:
            example = replace(example, word=concept)
        named = self._named.get(view)
        kinds = self._taxonomy.kinds(concept)
        said = self._said[view]
        if example.applies:
            said[concept] = True
            if kinds and (named.word in kinds if named else self._looks_like_a_kind(example, said)):
                return []
            self._name(view, example)
            return [example]

        denials = [replace(example, word=word, applies=False) for word in (concept, *kinds)]
        said.update({denial.word: False for denial in denials})
        # A thing that turns out not to be crimson is still red, if the tutor said that it was.
        still = [word for word in self._taxonomy.broader(concept) if said.get(word)]
        if named and said.get(named.word):
            return denials
        restored = [replace(example, word=word, applies=True) for word in still]
        restored.sort(key=lambda label: -len(self._taxonomy.broader(label.word)))
        self._name(view, restored[0] if restored else None)
        return denials + restored[:1]

    def _looks_like_a_kind(self, example: Example, said: dict[str, bool]) -> bool:
        plain = self._clusters[example.word].distance(example.features)
        clusters = [self._clusters[k] for k in self._taxonomy.kinds(example.word) if k not in said]
        return any(
            cluster.count and cluster.distance(example.features) <= min(cluster.reach(), plain)
            for cluster in clusters
        )

    def _name(self, view: str, example: Example | None) -> None:
        """Replace the view's "yes", or with None withdraw it."""
        if earlier := self._named.pop(view, None):
            self._count(earlier, -1)
        if example:
            self._named[view] = example
            self._count(example, 1)

    def _count(self, example: Example, by: int) -> None:
        if self._taxonomy.kinds(example.word) or self._taxonomy.broader(example.word):
            self._clusters[example.word].change(example.features, by)
