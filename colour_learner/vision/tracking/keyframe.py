"""Carry the detections of one frame on through the frames that follow it."""

from dataclasses import dataclass, replace

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Planes
from colour_learner.vision.detection.detector import Detection, Segmentation
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask
from colour_learner.vision.tracking.appearance import Appearance
from colour_learner.vision.tracking.motion import Motion, Thumbnail
from colour_learner.vision.tracking.registration import warped_box

SAME_LOOK = 0.035
"""The share of an object that may change before its mask is out of date."""
SAME_LOOK_IN_HAND = 0.15
"""The same for a held thing, which trembles and turns a little."""

_STILL_THERE = 0.3
"""The share that may change before it is no longer there."""
_SEARCH_REACH = 0.06
"""Of the picture's longer side: how far a thing can move between two frames and be followed."""
_LOST_REACH = 0.2
"""Of that reach. A lost thing is sought only near where it was, lest a neighbour pass for it."""
_TOUCHING = 2
"""Pixels of the small picture within which a hand touches a thing."""


@dataclass(eq=False)
class Sighting:
    """A detection, followed by its appearance."""

    detection: Detection
    appearance: Appearance
    touched: bool = False
    """A hand was at it, so its outline may be cut short."""
    change: float = 0.0
    """The share of it that differed in the latest frame."""

    @classmethod
    def of(
        cls, detection: Detection, image: Image, light: Planes, people: Mask | None = None
    ) -> "Sighting":
        touched = False
        if people is not None and people.any():
            near = masks.grown(masks.painted(detection, image.shape, people.shape), _TOUCHING)
            touched = bool((near & people).any())
        return cls(detection, Appearance(image, detection, light), touched)

    @property
    def visible(self) -> bool:
        return self.change < _STILL_THERE

    @property
    def up_to_date(self) -> bool:
        return self.change < (SAME_LOOK_IN_HAND if self.touched else SAME_LOOK)

    def follow(self, image: Image, motion: Motion, always: bool = False) -> None:
        """Find it again in a later frame. Unless `always`, only if something has stirred there."""
        box, shape = self.detection.box, motion.stirred.shape
        place = masks.window(masks.rescaled(box, image.shape, shape), 1)
        if not (always or motion.stirred[place].any()):
            return
        was_visible, best = self.visible, box
        self.change = self.appearance.compare(image, box, motion.light)[0]
        if self.change < SAME_LOOK / 2:
            return
        start = box if motion.warp is None else warped_box(box, motion.warp, image.shape, shape)
        reach = _SEARCH_REACH * max(image.shape) * (1 if was_visible else _LOST_REACH)
        found = self.appearance.search(image, start, reach)
        change = self.appearance.compare(image, found, motion.light)[0]
        if change < min(self.change / 2, _STILL_THERE / 2):
            best, self.change = found, change
        elif motion.warp is not None:
            best, self.change = start, self.appearance.compare(image, start, motion.light)[0]
        if best != box:
            self.detection = replace(self.detection, box=best)


class Keyframe:
    """The latest frame that a detector has segmented."""

    def __init__(
        self, frame: Frame, thumbnail: Thumbnail, light: Planes, found: Segmentation
    ) -> None:
        self.frame, self.thumbnail, self.found = frame, thumbnail, found
        self.light = light
        self.people = masks.fitted(found.people, thumbnail.picture.shape)
        self.sightings = [Sighting.of(d, frame.image, light, self.people) for d in found.detections]

    def follow(self, image: Image, motion: Motion, always: bool = False) -> None:
        for sighting in self.sightings:
            sighting.follow(image, motion, always)

    def small_masks(self) -> list[Mask]:
        """Each object's mask in the small picture, where it was in this frame."""
        shape = self.frame.image.shape
        return [masks.painted(found, shape, self.people.shape) for found in self.found.detections]
