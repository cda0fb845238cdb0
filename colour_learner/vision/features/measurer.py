"""Complete and check the features of views, which may come from another program."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from colour_learner.errors import Refusal
from colour_learner.values import View
from colour_learner.vision.features.registry import Feature


class Measurer:
    def __init__(self, features: Iterable[Feature]) -> None:
        self._features = list({feature.key: feature for feature in features}.values())
        self._shapes: dict[str, tuple[int, ...]] = {}

    def measured(self, view: View, needed: Sequence[Feature] | None = None) -> View:
        """Return the view with every feature, or with those `needed`.

        It refuses a malformed vector, which once stored would break every later start.
        """
        vectors = dict(view.features)
        for feature in self._features:
            key = feature.key
            if key not in vectors and needed is not None and feature not in needed:
                continue
            # The first picture is measured even if it has the vector, to learn the right shape.
            if key not in vectors or (view.samples and key not in self._shapes):
                fresh = feature.extract(view.samples)
                self._shapes[key] = fresh.shape
                vectors.setdefault(key, fresh)
            vector = vectors[key]
            if vector.shape != self._shapes.get(key, vector.shape) or not np.isfinite(vector).all():
                raise Refusal(f"the view's {key} feature is not valid")
        return view if len(vectors) == len(view.features) else replace(view, features=vectors)
