"""A view whose features are each measured when they are first needed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from colour_learner.values import Vector, View
from colour_learner.vision.detection import masks
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.samples import Patch, open_sample

_INPAINT_RADIUS = 3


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
        self._completed: dict[str, Vector] = {}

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

    def completed(self, name: str) -> Vector | None:
        """Measure the feature with the hidden part filled in. None if no part is hidden."""
        if name not in self._completed and self.view.occluded and self.view.samples:
            patch = _complete(open_sample(self.view.samples[-1]))
            self._completed[name] = self._features(name).measure(patch)
        return self._completed.get(name)


def _complete(patch: Patch) -> Patch:
    """Amodal completion: take the object to be convex, and inpaint it from its own pixels."""
    whole = masks.hull(patch.mask)
    # Pixels on the outline are partly the occluder's.
    inner = masks.shrunk(patch.mask)
    unknown = ~(inner if inner.any() else patch.mask) & masks.grown(whole, 2 * _INPAINT_RADIUS)
    crop = cv2.inpaint(patch.crop, masks.as_bytes(unknown), _INPAINT_RADIUS, cv2.INPAINT_TELEA)
    return replace(patch, crop=crop * whole[..., None], mask=whole)


def _turn(patch: Patch, quarters: int) -> Patch:
    crop, mask = np.rot90(patch.crop, quarters), np.rot90(patch.mask, quarters)
    return replace(patch, crop=crop.copy(), mask=mask.copy())
