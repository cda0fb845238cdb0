"""Describe a surface's pattern and finish, whatever its colour and the object's shape."""

from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.canvas import with_area
from colour_learner.vision.features.dense_sift import Floats
from colour_learner.vision.features.oklab import linear, paint
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.samples import Mask, Patch, Surroundings

VERSION = 1
OPTIONS = {"pooled": False}

_SIDE = 72
"""Objects are scaled to the area of this square, so that their size does not matter."""
_BLURS = (0.6, 1.5, 4.0)
"""The standard deviations, in pixels, of a difference-of-Gaussians pyramid."""
_NEIGHBOURHOOD = 6.0
"""The blur over which edges are compared, to tell parallel ones from others."""
_RIM = 0.25
"""The width of the rim, as a share of the greatest distance from the outline."""
_FAINT = 0.004
"""Contrast below this is sensor noise."""
_BOLD = 0.02
"""Contrast above this counts no more, so that pale stripes are like bold ones."""
_COHERENCE_WEIGHT, _GLINT_WEIGHT = 4.0, 0.7
"""They put plain, glossy, spotted and striped things about equally far apart."""
_CLEAR = 0.05
"""Differences of paint below this come as easily from the light."""


def load(models: Path) -> Measure:
    return describe_texture


def describe_texture(patch: Patch) -> Vector:
    """Measure the log contrast of detail, parallel and crossing edges, glints and the interior."""
    masked = np.dstack([patch.crop * patch.mask[..., None], patch.mask]).astype(np.float32)
    scaled = np.pad(with_area(masked, _SIDE), ((1, 1), (1, 1), (0, 0)))
    cover = scaled[..., 3:]
    mask = cover[..., 0] >= 0.9 * cover.max()
    light = linear(np.minimum(scaled[..., :3] / np.maximum(cover, 1e-3), 255))
    whiteness = np.sqrt(light.min(axis=2) / light[mask].max(axis=1).mean())
    layers = np.dstack([paint(light), whiteness]).astype(np.float32)
    depth = cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, 3)
    inner = depth > _RIM * depth.max()
    levels = [layers, *(_blurred(layers, inner, sigma) for sigma in _BLURS)]
    details = [(fine - coarse)[inner] for fine, coarse in pairwise(levels)]
    parallel, crossing = edges = _edges(levels[1][..., :3], inner)
    bands = [np.quantile(np.linalg.norm(band[:, :3], axis=1), (0.5, 0.9)) for band in details]
    contrasts = np.concatenate([*bands, edges])
    glints = (levels[1] - levels[-1])[inner][:, 3]
    surface = paint(linear(Surroundings.read(patch.surroundings).near_lit)).astype(np.float32)
    return np.concatenate(
        [
            np.log((contrasts + _FAINT) / (contrasts + _BOLD)),
            [_COHERENCE_WEIGHT * (parallel - crossing) / (parallel + crossing + 4 * _FAINT)],
            _GLINT_WEIGHT * np.log(np.abs(np.quantile(glints, (0.005, 0.995))) + _CLEAR / 2),
            _interior(layers[..., :3], inner, mask & ~inner, surface),
        ]
    ).astype(np.float32)


def _blurred(layers: Floats, inside: Mask, sigma: float) -> Floats:
    """Blur only the pixels inside, so that the outline makes no contrast."""
    weight = inside.astype(np.float32)
    total = cv2.GaussianBlur(weight, (0, 0), sigma)[..., None]
    return cv2.GaussianBlur(layers * weight[..., None], (0, 0), sigma) / (total + 1e-6)


def _edges(layers: Floats, inner: Mask) -> Floats:
    """Measure parallel edges (stripes) and crossing ones (spots) with the structure tensor."""
    core = cv2.erode(inner.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    if not core.any():
        return np.zeros(2, np.float32)
    down, across = np.gradient(layers, axis=(0, 1))
    products = [(a * b).sum(axis=2) for a, b in ((across, across), (down, down), (across, down))]
    xx, yy, xy = _blurred(np.dstack(products), core, _NEIGHBOURHOOD)[core].T
    parallel = np.hypot(xx - yy, 2 * xy)
    return np.sqrt(np.median([parallel, np.maximum(xx + yy - parallel, 0)], axis=1))


def _interior(layers: Floats, inner: Mask, rim: Mask, surface: Floats) -> Floats:
    """Measure how the interior's colour varies, and how it differs from the rim and the table."""
    inside = layers[inner]
    middle = np.median(inside, axis=0)
    hues = np.quantile(np.linalg.norm(inside[:, 1:] - middle[1:], axis=1), 0.85)
    to_rim = np.linalg.norm(layers[rim] - middle, axis=1) if rim.any() else np.zeros(1)
    to_surface = min(float(np.linalg.norm(inside.mean(axis=0) - surface)), 5 * _CLEAR)
    return np.log(np.array([hues, np.quantile(to_rim, 0.75), to_surface]) + _CLEAR / 2)
