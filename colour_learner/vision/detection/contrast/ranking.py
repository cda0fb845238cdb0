"""Decide which blobs are objects, and which of those is the most prominent."""

from dataclasses import dataclass
from math import exp, sqrt

import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Map, Picture, Planes, distance
from colour_learner.vision.detection.contrast.blobs import Blob
from colour_learner.vision.detection.detector import MOST_OBJECTS
from colour_learner.vision.samples import Mask

_LEAST_CRISPNESS = 0.55
_CREDIBLE, _BEYOND_DOUBT = 0.33, 1.0
"""The credibility that an object needs, and that a minor one needs."""
_MINOR = 0.25
"""The share of the chief object's prominence below which another is minor."""
_ALIKE = 0.07
"""The difference below which two colours are the same."""
_PATTERN_BLOBS, _PATTERN_SHARE = 6, 0.15
"""Blobs in the border's colours are a pattern if so many, or with this share of more round them."""
_FULL_CONTRAST = 0.6
_CLUTTER_WEIGHT, _LEAST_CLUTTER = 2.5, 0.04
"""Contrast is judged against the edges round a blob, and against this floor on a bare table."""
_FULL_THICKNESS, _FULL_SHARE, _SHARE_POWER = 5, 0.01, 0.25
"""Thinner blobs, in pixels, and smaller ones are more often specks. Size tells only a little."""
_VIVID_STRENGTH, _VIVID_RARITY, _LEAST_RARITY = 0.5, 0.4, 0.05
"""More than these draws the eye no further. A common colour still draws it a little."""
_DARK_PROMINENCE = 0.6
"""A blob that is only darker may be a shadow."""


@dataclass(frozen=True)
class _Merits:
    blob: Blob
    credibility: float
    """How far it stands out from the clutter around it."""
    prominence: float
    like_border: bool
    """Its colour is common along the picture's border."""


def rank(picture: Picture, blobs: list[Blob], trusted: bool = False) -> list[Blob]:
    """Return the objects, most prominent first. `trusted` blobs need not stand out from clutter."""
    crisp = (blob for blob in blobs if blob.crispness > _LEAST_CRISPNESS)
    blobs = sorted(crisp, key=lambda blob: -blob.area)
    taken = masks.union([blob.mask for blob in blobs], picture.shape)
    judged = [_judge(picture, blob, taken) for blob in blobs[: 2 * MOST_OBJECTS]]
    if not trusted:
        patterned = sum(merits.like_border for merits in judged) >= _PATTERN_BLOBS
        judged = [
            m for m in judged if m.credibility > _CREDIBLE and not (patterned and m.like_border)
        ]
    judged.sort(key=lambda merits: -merits.prominence)

    objects: list[Blob] = []
    claimed = np.zeros(picture.shape, bool)
    for merits in judged:
        minor = merits.prominence < _MINOR * judged[0].prominence
        doubtful = minor and not trusted and merits.credibility < _BEYOND_DOUBT
        if not doubtful and masks.area(merits.blob.mask & claimed) < 0.5 * merits.blob.area:
            objects.append(merits.blob)
            claimed |= merits.blob.whole
    return objects[:MOST_OBJECTS]


def _judge(picture: Picture, blob: Blob, taken: Mask) -> _Merits:
    place = masks.window(blob.box, 8)
    whole, planes = blob.whole[place], picture.planes[place]
    area, solidity, thickness = masks.area(whole), masks.solidity(whole), masks.thickness(whole)
    around = masks.ring(whole, 2, 8)
    clutter = _median(picture.edges[place][around & ~taken[place]]) if blob.mat is None else 0

    # The rim counts apart, since a drawn shape has its colour nowhere else.
    rim = masks.shrunk(whole) & ~masks.shrunk(whole, 2) & blob.mask[place]
    border = picture.planes[picture.border][::2]
    rarity, spread, colour = max(
        (_rarity(planes[part], border) for part in (blob.mask[place], rim) if part.any()),
        key=lambda found: found[0],
    )
    like_border = spread < _ALIKE

    form = solidity * blob.crispness**2
    contrast = (min(blob.strength, _FULL_CONTRAST) + min(rarity, _FULL_CONTRAST)) / 2
    size = _size_score(thickness, area / blob.mask.size)
    credibility = contrast / (_CLUTTER_WEIGHT * clutter + _LEAST_CLUTTER) * form * size
    if like_border and around.any():
        # One square of a checked cloth: more of the same lies all round it.
        credibility *= (distance(planes[around] - colour) < _ALIKE).mean() < _PATTERN_SHARE

    x0, y0, x1, y1 = blob.box
    off_centre = ((x0 + x1) / picture.shape[1] - 1) ** 2 + ((y0 + y1) / picture.shape[0] - 1) ** 2
    vividness = sqrt(
        min(blob.strength, _VIVID_STRENGTH) * (min(rarity, _VIVID_RARITY) + _LEAST_RARITY)
    )
    vividness *= _DARK_PROMINENCE if blob.dark else 1
    prominence = vividness * sqrt(sqrt(area) * thickness) * form * exp(-off_centre)
    return _Merits(blob, credibility, prominence, like_border)


def _size_score(thickness: float, share: float) -> float:
    """From 0 for a speck to 1 for a blob that is large enough to be believed."""
    return min(1, thickness / _FULL_THICKNESS) * min(1, share / _FULL_SHARE) ** _SHARE_POWER


def _rarity(colours: Planes, border: Planes) -> tuple[float, float, Planes]:
    """How far a typical colour is from any of the border and from much of it, and that colour."""
    colours = colours[:: 1 + len(colours) // 12]
    apart = np.sort(distance(colours[:, None] - border), axis=1)
    nearest = apart[:, len(border) // 60]
    typical = np.argsort(nearest)[len(colours) // 2]
    return float(nearest[typical]), float(apart[typical, len(border) // 16]), colours[typical]


def _median(values: Map) -> float:
    """The median, at a fraction of NumPy's overhead."""
    return float(np.sort(values)[len(values) // 2]) if len(values) else 0.0
