"""The tutor's corrections to the detections: things pointed out (pinned), and things dropped."""

from collections.abc import Sequence
from dataclasses import replace

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Planes
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.samples import Image, Mask
from colour_learner.vision.tracking.appearance import colour_gap
from colour_learner.vision.tracking.keyframe import SAME_LOOK_IN_HAND, Sighting
from colour_learner.vision.tracking.motion import Motion

_MOST_KEPT = 40
_SAME_PLACE = 0.4
"""The IoU of boxes from which a detection is a dropped thing again."""
_SAME_TRY = 0.2
"""The share of either of two pointed things from which the later replaces the earlier."""


class Corrections:
    def __init__(self) -> None:
        self._pinned: list[Sighting] = []
        self._dropped: list[Sighting] = []
        self._carved: dict[tuple[Detection, ...], Detection | None] = {}

    def pin(self, sightings: Sequence[Sighting], replace_dropped: bool = True) -> None:
        """Make these objects, for as long as they look the same."""
        for new in sightings:
            self._pinned = [
                old for old in self._pinned if not _overlap(old.detection, new.detection)
            ]
            if replace_dropped:
                self._dropped = [old for old in self._dropped if not _in_place(old, new)]
        self._pinned = [*self._pinned, *sightings][-_MOST_KEPT:]

    def unpin(self, sighting: Sighting) -> None:
        self._pinned = [pinned for pinned in self._pinned if pinned is not sighting]

    def drop(self, sighting: Sighting) -> None:
        """Stop taking it for an object, now and when it is seen again."""
        self.unpin(sighting)
        self._dropped = [*self._dropped, replace(sighting)][-_MOST_KEPT:]

    def clear_pins(self) -> None:
        self._pinned = []

    def follow(self, image: Image, motion: Motion) -> None:
        for sighting in self._pinned + self._dropped:
            sighting.follow(image, motion)

    def forget_changed(self, covered: Mask, image_shape: tuple[int, ...]) -> None:
        """Unpin what no longer looks the same, unless it is only `covered`."""
        self._pinned = [
            pinned
            for pinned in self._pinned
            if pinned.up_to_date
            or (masks.painted(pinned.detection, image_shape, covered.shape) & covered).any()
        ]

    def applied(self, sightings: Sequence[Sighting], image: Image, light: Planes) -> list[Sighting]:
        """Take the dropped things from the visible ones, and cut the pinned ones out of them."""
        pinned = [
            sighting
            for sighting in self._pinned
            if sighting.visible and not self._is_dropped(sighting, image, light)
        ]
        pins = tuple(sighting.detection for sighting in pinned)
        kept, carved = [], {}
        for sighting in sightings:
            if not sighting.visible or self._is_dropped(sighting, image, light):
                continue
            key = (sighting.detection, *pins)
            rest = carved[key] = (
                self._carved[key] if key in self._carved else sighting.detection.without(pins)
            )
            if rest:
                kept.append(
                    sighting if rest is sighting.detection else replace(sighting, detection=rest)
                )
        self._carved = carved
        return kept + pinned

    def _is_dropped(self, sighting: Sighting, image: Image, light: Planes) -> bool:
        for dropped in self._dropped:
            alike = colour_gap(dropped.appearance.colour, sighting.appearance.colour) < 1
            if alike and dropped.touched and sighting.touched:
                return True  # A hand is the same wherever it comes back.
            box = sighting.detection.box
            if (
                _in_place(dropped, sighting)
                and dropped.appearance.compare(image, box, light)[0] < SAME_LOOK_IN_HAND
            ):
                return True
        return False


def _in_place(dropped: Sighting, sighting: Sighting) -> bool:
    return masks.overlap(dropped.detection.box, sighting.detection.box) > _SAME_PLACE


def _overlap(one: Detection, other: Detection) -> bool:
    return one.shared_area(other) > _SAME_TRY * min(masks.area(one.mask), masks.area(other.mask))
