"""Join the two ends of a thing whose middle is hidden behind another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Planes, distance, pack, shrink, unpack
from colour_learner.vision.detection.depth.table import SupportSurface
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.samples import Image, Mask

_TOUCHING, _NEAR_SEAM = 3, 6
"""Cells within which two things meet, and within which their depths are compared."""
_SAME_HEIGHT = 0.005
"""Metres by which the tops of one thing's two ends may differ."""
_IN_FRONT = 0.025
"""Metres by which the occluder must be nearer, so that it does not just stand between them."""
_HIDDEN_GAP, _LONGEST_GAP = 0.7, 1.5
"""The share of the gap that the occluder must cover, and the gap's most area over the ends'."""
_OTHER_COLOUR = 0.9
"""The ends of a printed thing differ a good deal, but less than two vivid colours do."""


@dataclass(frozen=True, eq=False)
class _Piece:
    """A detection on the depth grid."""

    detection: Detection
    mask: Mask
    top: float
    """Metres above the table."""
    colour: Planes

    @cached_property
    def around(self) -> Mask:
        return masks.grown(self.mask, _TOUCHING)


def with_halves_joined(
    detections: Sequence[Detection], table: SupportSurface, image: Image
) -> list[Detection]:
    """Replace each pair of ends by one detection. It is a clump, as it may yet be two things."""
    if len(detections) < 3:
        return list(detections)
    planes, pieces = unpack(pack(shrink(image, table.heights.shape))), []
    for detection in detections:
        mask = masks.painted(detection, image.shape, table.heights.shape)
        if (inner := masks.shrunk(mask) & np.isfinite(table.heights)).any():
            top = float(np.percentile(table.heights[inner], 90))
            pieces.append(_Piece(detection, mask, top, np.median(planes[inner], axis=0)))
    joined = list(detections)
    for one, other in combinations(pieces, 2):
        ends = [one.detection, other.detection]
        if all(end in joined for end in ends) and _are_one(one, other, pieces, table):
            whole = masks.union([masks.painted(end, image.shape) for end in ends], image.shape[:2])
            found = Detection.from_mask(whole, min(end.score for end in ends), clump=True)
            joined = [d for d in joined if d not in ends]
            joined.append(replace(found, by_model=one.detection.by_model))
    return joined


def _are_one(one: _Piece, other: _Piece, pieces: Sequence[_Piece], table: SupportSurface) -> bool:
    if (
        abs(one.top - other.top) > _SAME_HEIGHT
        or distance(one.colour - other.colour) > _OTHER_COLOUR
    ):
        return False
    both = one.mask | other.mask
    gap = masks.shrunk(masks.hull(both) & ~masks.hull(one.mask) & ~masks.hull(other.mask))
    return masks.area(gap) < _LONGEST_GAP * masks.area(both) and any(
        masks.share_in(gap, masks.grown(piece.mask)) > _HIDDEN_GAP
        and all(_hides(piece, end, table) for end in (one, other))
        for piece in pieces
        if piece is not one and piece is not other
    )


def _hides(front: _Piece, behind: _Piece, table: SupportSurface) -> bool:
    """Whether two pieces meet, and the first is the nearer there."""
    if not (front.around & behind.mask).any():
        return False
    near, far = (
        table.z[piece.mask & masks.grown(rival.mask, _NEAR_SEAM) & (table.z > 0)]
        for piece, rival in ((front, behind), (behind, front))
    )
    return bool(len(near) and len(far) and np.median(far) - np.median(near) > _IN_FRONT)
