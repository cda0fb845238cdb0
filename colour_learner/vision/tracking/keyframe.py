"""Carry the detections of one frame on through the frames that follow it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Planes
from colour_learner.vision.detection.detector import Detection, Segmentation
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask
from colour_learner.vision.tracking.appearance import Appearance
from colour_learner.vision.tracking.landmarks import warped_box
from colour_learner.vision.tracking.motion import Motion, Thumbnail

SAME_LOOK = 0.035
"""The share of an object that may change before its mask is out of date."""
SAME_LOOK_IN_HAND = 0.15
"""The same for a held thing, which trembles and turns a little."""

_STILL_THERE = 0.3
"""The share that may change before it is no longer there."""
_SEARCH_REACH = 0.06
"""Of the picture's longer side: how far a thing can move between two frames and be followed."""
_TOUCHING = 2
"""Pixels of the small picture."""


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
        touched = (
            people is not None
            and people.any()
            and bool(
                (
                    masks.grown(masks.painted(detection, image.shape, people.shape), _TOUCHING)
                    & people
                ).any()
            )
        )
        return cls(detection, Appearance(image, detection, light), bool(touched))

    @property
    def visible(self) -> bool:
        return self.change < _STILL_THERE

    @property
    def up_to_date(self) -> bool:
        return self.change < (SAME_LOOK_IN_HAND if self.touched else SAME_LOOK)

    def follow(self, image: Image, motion: Motion, always: bool = False) -> None:
        """Find it again in a later frame. Unless `always`, only if something has stirred there."""
        box, shape = self.detection.box, motion.stirred.shape
        if not (
            always or motion.stirred[masks.window(masks.rescaled(box, image.shape, shape), 1)].any()
        ):
            return
        was_visible, best = self.visible, box
        self.change = self.appearance.compare(image, box, motion.light)[0]
        if self.change < SAME_LOOK / 2:
            return
        start = box if motion.warp is None else warped_box(box, motion.warp, image.shape, shape)
        # What has been lost is looked for only where it was, lest it be found on a neighbour.
        reach = _SEARCH_REACH * max(image.shape) * (1 if was_visible else 0.2)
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
        return [self._small(detection) for detection in self.found.detections]

    def keep_unchanged(self, earlier: "Keyframe") -> None:
        """Keep the earlier masks of things that have not changed.

        The model may read the same scene in two ways, and may take a thing that has been put on
        another for a part of it.
        """
        image = self.frame.image
        kept = [
            sighting
            for sighting in earlier.sightings
            if not sighting.touched
            and sighting.appearance.compare(image, sighting.detection.box, self.light)[0]
            < _STILL_THERE
            and masks.share_in(self._small(sighting.detection), self.people) < _STILL_THERE
        ]
        changed = self.thumbnail.changed_since(earlier.thumbnail)
        departed = [self._small(s.detection) for s in earlier.sightings if s not in kept]
        uncovered = masks.union([earlier.people, *departed], changed.shape)
        fresh = list(self.found.detections)
        for sighting in kept:
            exact = (
                sighting.appearance.compare(image, sighting.detection.box, self.light)[0]
                < SAME_LOOK
            )
            fresh = self._with_kept(fresh, sighting.detection, exact, changed, uncovered)
        self.found = replace(self.found, detections=tuple(fresh))
        self.sightings = [
            Sighting.of(detection, image, self.light, self.people) for detection in fresh
        ]

    def _with_kept(
        self,
        fresh: Sequence[Detection],
        old: Detection,
        exact: bool,
        changed: Mask,
        uncovered: Mask,
    ) -> list[Detection]:
        shape, old_mask = self.frame.image.shape, self._small(old)
        holder = next((d for d in fresh if masks.share_in(old_mask, self._small(d)) > 0.6), None)
        if holder is None:
            if not exact:
                return list(fresh)
            return [*(d for d in fresh if masks.share_in(self._small(d), old_mask) < 0.5), old]
        rest = masks.grown(masks.shrunk(self._small(holder) & ~masks.grown(old_mask)))
        if (
            masks.area(rest) < self.thumbnail.picture.least_area
            or masks.share_in(rest, uncovered) > 0.5
        ):
            return list(fresh)
        # What is new on top of it has changed the pixels there too.
        added = masks.touching(
            masks.filled(masks.grown(changed & old_mask)) & old_mask | rest, rest
        )
        if exact or masks.share_in(rest, changed) < 0.5:
            added = rest
        whole = masks.painted(holder, shape)
        new = (
            whole
            & masks.resized(masks.grown(added), shape)
            & (~masks.painted(old, shape) | masks.resized(added, shape))
        )
        below = masks.painted(old, shape) & ~new
        parts = [Detection.from_mask(mask, old.score) for mask in (new, below) if mask.any()]
        return [part for d in fresh for part in (parts if d is holder else [d])]

    def _small(self, detection: Detection) -> Mask:
        return masks.painted(detection, self.frame.image.shape, self.thumbnail.picture.shape)
