"""Keep people out of the detections with no download, starting from a face that looks this way.

Hands are told by the colour of that face.
"""

from dataclasses import dataclass, replace
from functools import cache
from math import inf
from typing import Any

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, Planes, distance, shrink
from colour_learner.vision.detection.detector import Detector, Segmentation, centrality
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask

_SEARCH_SIDE = 240
_FACE_SIDES = ((24, 24), (160, 160))
_LEAST_VOTES = 4
"""Overlapping hits of the cascade that make a face."""
_SEARCH_INTERVAL = 1.0
"""Seconds."""
_FACE_MEMORY = 10.0
"""Seconds for which a face that has turned away is still taken to be there."""
_HEAD_MARGIN, _BODY_MARGIN, _TABLE_BELOW = 0.6, 2.0, 2.0
"""In face widths: round the face, to each side of it, and under the chin."""
_SKIN = 0.13
"""The difference in hue and saturation under which a pixel may be the same skin."""
_SKIN_REDNESS, _SKIN_BLUENESS = (0.045, 0.45), (-0.4, 0.05)
_MOST_SKIN, _MOST_ON_HEAD = 0.25, 0.1
"""The shares of a thing that may be skin, and that may lie over a head."""
_ON_BODY, _WORN = 0.2, 0.005
"""The share of it over a body, and of the clothes in its colour, from which it is clothing."""
_HELD_SOLIDITY, _HELD_SHARE = 0.85, 0.004
"""How compact a held thing must be, and the least share of the picture that it fills."""
_CENTRAL = 0.25
"""The centrality below which a thing is furniture at the side."""
_CLOTHING = 0.15
"""The difference in colour under which a pixel may be of the clothes."""


@dataclass(frozen=True)
class _Person:
    face: Box
    """In the small picture."""
    skin: Planes
    clothes: Planes
    """Some colours of the body, from when the person was first seen."""
    seen_at: float


class WithoutPeople:
    """Wraps a detector that cannot tell a person from a thing. A plain scene is not searched."""

    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._people: list[_Person] = []
        self._searched_at = -inf

    def detect(self, frame: Frame) -> Segmentation:
        found, now = self._detector.detect(frame), frame.time
        self._people = [person for person in self._people if now < person.seen_at + _FACE_MEMORY]
        due = found.in_doubt and found.plane is None and now >= self._searched_at + _SEARCH_INTERVAL
        if not (due or self._people) or not found.detections:
            return found
        picture = Picture(frame.image)
        if due:
            self._searched_at = now
            self._people = [
                self._person(picture, face, now) for face in _faces(picture)
            ] or self._people
        if not self._people:
            return found
        things = tuple(
            detection
            for detection in found.detections
            if (mask := masks.painted(detection, frame.image.shape, picture.shape)).any()
            and all(_is_a_thing(mask, picture, person) for person in self._people)
        )
        heads = [_zone(person.face, picture, _HEAD_MARGIN, _HEAD_MARGIN) for person in self._people]
        return replace(
            found, detections=things, faces=masks.union(heads, picture.shape), cluttered=True
        )

    def _person(self, picture: Picture, face: Box, now: float) -> _Person:
        body = picture.planes[_zone(face, picture, _BODY_MARGIN, inf)]
        clothes = self._people[0].clothes if self._people else body[:: 1 + len(body) // 400]
        return _Person(face, _skin_of(face, picture), clothes, now)


def _is_a_thing(mask: Mask, picture: Picture, person: _Person) -> bool:
    colours = picture.planes[mask]
    _, a, b = (colours - person.skin).T
    head = _zone(person.face, picture, _HEAD_MARGIN, _HEAD_MARGIN)
    on_head = masks.share_in(mask, head) > _MOST_ON_HEAD
    if on_head or (np.hypot(a, b) < _SKIN).mean() > _MOST_SKIN or masks.border_share(mask):
        return False
    on_body = masks.share_in(mask, _zone(person.face, picture, _BODY_MARGIN, inf)) > _ON_BODY
    if not on_body:
        # Anything at the height of a head is on a wall or a shelf.
        table_top = person.face[3] + _TABLE_BELOW * (person.face[2] - person.face[0])
        box = masks.bounds(mask)
        at_the_side = centrality(box, mask.shape) < _CENTRAL
        return box[3] > table_top and not at_the_side and masks.solidity(mask) > _HELD_SOLIDITY
    like_it = distance(person.clothes - masks.mean_in(picture.planes, mask)) < _CLOTHING
    worn = like_it.mean() > _WORN
    return not worn and mask.mean() > _HELD_SHARE and masks.solidity(mask) > _HELD_SOLIDITY


def _zone(face: Box, picture: Picture, aside: float, below: float) -> Mask:
    """The face with margins in face widths, to each side and under the chin."""
    x0, y0, x1, y1 = face
    width, zone = x1 - x0, np.zeros(picture.shape, bool)
    bottom = min(picture.shape[0], y1 + below * width)
    edges = (x0 - aside * width, y0 - _HEAD_MARGIN * width, x1 + aside * width, bottom)
    left, top, right, foot = map(round, edges)
    zone[masks.window((left, top, right, foot))] = True
    return zone


def _skin_of(face: Box, picture: Picture) -> Planes:
    middle = picture.planes[masks.window(face, -((face[2] - face[0]) // 4))]
    return np.median(middle.reshape(-1, 3), axis=0)


def _may_be_skin(colour: Planes) -> bool:
    """Whether a colour is a little red, and neither vivid nor blue, as skin of every shade is."""
    _, red, blue = colour
    return bool(
        _SKIN_REDNESS[0] < red < _SKIN_REDNESS[1] and _SKIN_BLUENESS[0] < blue < _SKIN_BLUENESS[1]
    )


def _faces(picture: Picture) -> list[Box]:
    image: Image = picture.image
    scale = _SEARCH_SIDE / max(image.shape[:2])
    shape = (round(image.shape[0] * scale), round(image.shape[1] * scale))
    if min(shape) < _FACE_SIDES[0][0]:
        return []
    grey = cv2.cvtColor(shrink(image, shape), cv2.COLOR_BGR2GRAY)
    found = [
        masks.rescaled(
            (f["c"], f["r"], f["c"] + f["width"], f["r"] + f["height"]), shape, picture.shape
        )
        for f in _cascade().detect_multi_scale(grey, 1.2, 1, *_FACE_SIDES, _LEAST_VOTES)
    ]
    return [face for face in found if _may_be_skin(_skin_of(face, picture))]


@cache
def _cascade() -> Any:
    """The frontal face cascade that comes with scikit-image."""
    from skimage.data import lbp_frontal_face_cascade_filename
    from skimage.feature import Cascade

    return Cascade(lbp_frontal_face_cascade_filename())
