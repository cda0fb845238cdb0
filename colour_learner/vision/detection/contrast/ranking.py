"""Decide which blobs are objects, and which of those is the most prominent."""

from dataclasses import dataclass
from math import exp, sqrt

import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Map, Picture, Planes, distance
from colour_learner.vision.detection.contrast.blobs import Blob
from colour_learner.vision.samples import Mask

MOST_OBJECTS = 40
_CREDIBLE = 0.33
_BEYOND_DOUBT = 1.0
_ALIKE = 0.07


@dataclass(frozen=True)
class _Merits:
    blob: Blob
    credibility: float
    """How far it stands out from the clutter around it."""
    prominence: float
    everywhere: bool
    """Its colour is common along the picture's border."""


def rank(picture: Picture, blobs: list[Blob], trusted: bool = False) -> list[Blob]:
    """The objects, most prominent first. `trusted` blobs need not stand out from clutter."""
    blobs = sorted((blob for blob in blobs if blob.crispness > 0.55), key=lambda blob: -blob.area)
    taken = masks.union([blob.mask for blob in blobs], picture.shape)
    judged = [_judge(picture, blob, taken) for blob in blobs[: 2 * MOST_OBJECTS]]
    if not trusted:
        patterned = sum(merits.everywhere for merits in judged) >= 6
        judged = [
            m for m in judged if m.credibility > _CREDIBLE and not (patterned and m.everywhere)
        ]
    judged.sort(key=lambda merits: -merits.prominence)

    objects: list[Blob] = []
    claimed = np.zeros(picture.shape, bool)
    for merits in judged:
        minor = merits.prominence < 0.25 * judged[0].prominence
        doubtful = minor and not trusted and merits.credibility < _BEYOND_DOUBT
        if not doubtful and masks.area(merits.blob.mask & claimed) < 0.5 * merits.blob.area:
            objects.append(merits.blob)
            claimed |= merits.blob.whole
    return objects[:MOST_OBJECTS]


def _judge(picture: Picture, blob: Blob, taken: Mask) -> _Merits:
    place = masks.window(blob.box, 8)
    whole, planes = blob.whole[place], picture.planes[place]
    area, solidity, thickness = masks.area(whole), masks.solidity(whole), masks.thickness(whole)
    around = masks.grown(whole, 8) & ~masks.grown(whole, 2)
    clutter = _middle(picture.edges[place][around & ~taken[place]]) if blob.mat is None else 0

    # The rim counts apart, since a drawn shape has its colour nowhere else.
    rim = masks.shrunk(whole) & ~masks.shrunk(whole, 2) & blob.mask[place]
    border = picture.planes[picture.border][::2]
    rarity, spread, colour = max(
        (_rarity(planes[part], border) for part in (blob.mask[place], rim) if part.any()),
        key=lambda found: found[0],
    )
    everywhere = spread < _ALIKE

    form = solidity * blob.crispness**2
    contrast = (min(blob.strength, 0.6) + min(rarity, 0.6)) / 2
    size = min(1, thickness / 5) * min(1, 100 * area / blob.mask.size) ** 0.25
    credibility = contrast / (2.5 * clutter + 0.04) * form * size
    if everywhere and around.any():
        # One square of a checked cloth: more of the same lies all round it.
        credibility *= (distance(planes[around] - colour) < _ALIKE).mean() < 0.15

    x0, y0, x1, y1 = blob.box
    off_centre = ((x0 + x1) / picture.shape[1] - 1) ** 2 + ((y0 + y1) / picture.shape[0] - 1) ** 2
    vividness = sqrt(min(blob.strength, 0.5) * (min(rarity, 0.4) + 0.05)) * (
        0.6 if blob.dark else 1
    )
    prominence = vividness * sqrt(sqrt(area) * thickness) * form * exp(-off_centre)
    return _Merits(blob, credibility, prominence, everywhere)


def _rarity(colours: Planes, border: Planes) -> tuple[float, float, Planes]:
    """How far a typical colour is from any of the border and from much of it, and that colour."""
    colours = colours[:: 1 + len(colours) // 12]
    apart = np.sort(distance(colours[:, None] - border), axis=1)
    nearest = apart[:, len(border) // 60]
    typical = np.argsort(nearest)[len(colours) // 2]
    return float(nearest[typical]), float(apart[typical, len(border) // 16]), colours[typical]


def _middle(values: Map) -> float:
    """The median, at a fraction of NumPy's overhead."""
    return float(np.sort(values)[len(values) // 2]) if len(values) else 0.0
