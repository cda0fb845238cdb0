"""Compare the print on a thing with that on a word's examples: its palette and its keypoints."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from colour_learner.concepts.default.arrays import Floats
from colour_learner.concepts.word_model import Stored
from colour_learner.vision.features.keypoints import count_keypoints, count_matches
from colour_learner.vision.features.lazy_features import LazyFeatures

CLEAR_LEAD = 0.7
"""In log units of `PrintSimilarity.score`, what it takes to rule out the next best."""

_CHANCE_MATCHES = 5
"""So many keypoints fit some homography by chance."""
_FEWEST_MATCHES = 12
_MATCHES_PER_DISTANCE = 170
_OTHER_PALETTE = 0.35
"""Near twins share a logo, so the more their palettes differ, the more keypoints must match."""
_VIEWS_MATCHED = 3
_SOFTENING = 0.01
"""Added to distances, so that coming very close is no proof."""
_LIGHTING = 0.1
"""The squared distance by which light and viewpoint alone move a palette."""
_FEWEST_PALETTES = 4
"""Fewer examples say too little of how a word's colours vary."""
_USUAL_RATIO = 1.5
"""Another thing of the same kind may be this much farther off than the examples are apart."""


@dataclass(frozen=True)
class PrintSimilarity:
    """Squared distances to a word's nearest examples, and the most keypoints shared with one."""

    form: float
    palette: float
    matches: int = 0

    @property
    def keypoint_score(self) -> float:
        return math.log(max(self.matches, _CHANCE_MATCHES) + _CHANCE_MATCHES)

    @property
    def score(self) -> float:
        return self.keypoint_score + float(closeness(self.form) + closeness(self.palette))

    @property
    def same_print(self) -> bool:
        needed = max(_FEWEST_MATCHES, _MATCHES_PER_DISTANCE * self.palette)
        return self.matches >= needed and self.palette < _OTHER_PALETTE


def is_printed(view_ids: Sequence[str], stored: Stored) -> bool:
    """Whether two of a word's views have one print. Of a single view, it cannot be ruled out."""
    known = [k for view_id in view_ids if (k := stored(view_id, "keypoints")) is not None]
    matches = (count_matches(*pair) for pair in combinations(known, 2))
    return len(known) < 2 or any(count >= _FEWEST_MATCHES for count in matches)


def colour_surprise(look: LazyFeatures, view_ids: Sequence[str], stored: Stored) -> float:
    """The log of how far a thing's palette is from these views', over how much theirs vary."""
    known = [p for view_id in view_ids if (p := stored(view_id, "palette")) is not None]
    if len(known) < _FEWEST_PALETTES or (palette := look.get("palette")) is None:
        return 0.0
    nearest = np.square(known - palette).sum(axis=1).min()
    variance = np.var(known, axis=0, ddof=1).sum()
    return max(0.0, math.log((nearest + _LIGHTING) / (_USUAL_RATIO * (variance + _LIGHTING))))


def closeness(distance: Floats | float) -> Floats:
    return -np.log(np.maximum(distance, 0) + _SOFTENING)


def most_matches(
    look: LazyFeatures, view_ids: Sequence[str], palettes: Floats, stored: Stored
) -> int:
    """The most keypoints shared with one of the few views whose palette distance is least."""
    if count_keypoints(look["keypoints"]) < _FEWEST_MATCHES:
        return 0
    nearest = [view_ids[index] for index in np.argsort(palettes, kind="stable")[:_VIEWS_MATCHED]]
    for view_id in nearest:
        if view_id not in look.matches:
            theirs = stored(view_id, "keypoints")
            look.matches[view_id] = (
                0 if theirs is None else count_matches(look["keypoints"], theirs)
            )
    return max(look.matches[view_id] for view_id in nearest)
