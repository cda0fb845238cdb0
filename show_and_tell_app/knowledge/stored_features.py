"""Features of taught views that only some words need, measured when first asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache

from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import Vector
from colour_learner.vision.features.lazy_features import LazyFeatures
from colour_learner.vision.features.registry import Feature

_BULKY_KEPT = 300


class StoredFeatures:
    def __init__(self, memory: Memory, features: Callable[[str], Feature]) -> None:
        self._memory = memory
        self._features = features
        self._shared: Mapping[str, Mapping[str, Vector]] = {}
        self._cached: dict[str, dict[str, Vector]] = {}
        self._unsaved: dict[str, dict[str, Vector]] = defaultdict(dict)
        self._measure_bulky = lru_cache(_BULKY_KEPT)(self._measure)

    def share(self, vectors: Mapping[str, Mapping[str, Vector]]) -> None:
        """Use these, by feature key and view id, in place of reading them again."""
        self._shared = vectors

    def get(self, view_id: str, name: str) -> Vector | None:
        """None if the view has no picture."""
        feature = self._features(name)
        if (vector := self._shared.get(feature.key, {}).get(view_id)) is not None:
            return vector
        if feature.bulky:
            return self._measure_bulky(view_id, name)
        if feature.key not in self._cached:
            self._cached[feature.key] = self._memory.features(feature.key)
        cached = self._cached[feature.key]
        if view_id not in cached and (vector := self._measure(view_id, name)) is not None:
            cached[view_id] = self._unsaved[feature.key][view_id] = vector
        return cached.get(view_id)

    def save(self) -> None:
        """Cache in the memory what was measured, so that the next start need not."""
        while self._unsaved:
            with suppress(Refusal):  # A read-only memory still answers.
                self._memory.cache_features(*self._unsaved.popitem())

    def _measure(self, view_id: str, name: str) -> Vector | None:
        view = self._memory.view(view_id)
        return LazyFeatures(view, self._features).get(name) if view else None
