"""A view whose features are each measured when they are first needed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from colour_learner.values import Vector, View
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.samples import Patch, open_sample


class LazyFeatures:
    def __init__(self, view: View, features: Callable[[str], Feature]) -> None:
        """Wrap a view. `features` gives a feature by its name."""
        self.id = view.id
        self.view = view
        self.matches: dict[str, int] = {}
        """By view id, how many keypoints it was found to share with other views."""
        self._features = features
        self._vectors = dict(view.features)
        self._turned: dict[str, list[Vector]] = {}

    def __getitem__(self, name: str) -> Vector:
        """Return a feature's vector. It refuses if there is neither that nor a picture."""
        feature = self._features(name)
        if feature.key not in self._vectors:
            self._vectors[feature.key] = feature.extract(self.view.samples)
        return self._vectors[feature.key]

    def get(self, name: str) -> Vector | None:
        """Return a feature's vector, or None if there is neither that nor a picture."""
        return (
            self[name] if self.view.samples or self._features(name).key in self._vectors else None
        )

    def turned(self, name: str) -> list[Vector]:
        """Measure the feature after each quarter turn. Empty if turning does not change it."""
        if name not in self._turned and self.view.samples and self._features(name).sees_turn:
            patch, measure = open_sample(self.view.samples[-1]), self._features(name).measure
            self._turned[name] = [measure(_turn(patch, quarters)) for quarters in (1, 2, 3)]
        return self._turned.get(name, [])


def _turn(patch: Patch, quarters: int) -> Patch:
    crop, mask = np.rot90(patch.crop, quarters), np.rot90(patch.mask, quarters)
    return replace(patch, crop=crop.copy(), mask=mask.copy())
