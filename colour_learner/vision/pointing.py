"""Work out what someone means by an object's id or by a box."""

import numpy as np

from colour_learner.errors import Refusal
from colour_learner.values import Box, Scene, SceneObject
from colour_learner.vision.detection import find_objects, masks
from colour_learner.vision.samples import Image, Region

_SMALLEST_SIDE = 4


def pointed_at(scene: Scene, image: Image, target: str | Box) -> SceneObject | Region:
    """An object of the scene, or else what the box holds."""
    if isinstance(target, str):
        if thing := scene.object(target):
            return thing
        raise Refusal(f"there is no object {target!r} in view")

    height, width = image.shape[:2]
    x0, y0, x1, y1 = box = (
        max(0, int(target[0])),
        max(0, int(target[1])),
        min(width, int(target[2])),
        min(height, int(target[3])),
    )
    if x1 <= x0 or y1 <= y0:
        raise Refusal(f"the box {list(target)} has no pixels in the {width} by {height} picture")
    meant = [
        thing
        for thing in scene.objects
        if masks.overlap(thing.box, box) > 0.25
        or _contains(thing.box, box)
        or (_contains(box, thing.box) and masks.overlap(thing.box, box) > 0.05)
    ]
    if meant:
        return max(meant, key=lambda thing: masks.overlap(thing.box, box))
    if min(x1 - x0, y1 - y0) < _SMALLEST_SIDE:
        raise Refusal(f"there is no object at {list(target)}; draw a box round it")

    rows, columns = around = masks.window(box, max(x1 - x0, y1 - y0) // 4)
    for region in find_objects(image[around]):
        left, top, right, bottom = np.add(region.box, [columns.start, rows.start] * 2).tolist()
        if masks.overlap((left, top, right, bottom), box) > 0.25:
            return Region((left, top, right, bottom), region.mask)
    return Region(box, np.ones((y1 - y0, x1 - x0), bool))


def _contains(outer: Box, inner: Box) -> bool:
    return all(outer[k] <= inner[k] and inner[k + 2] <= outer[k + 2] for k in (0, 1))
