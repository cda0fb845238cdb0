"""Correct a new keyframe by the things that were already there.

The model may read one scene in two ways, and may take a thing that has been put on another for a
part of it. What has changed between the two pictures settles both.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Planes
from colour_learner.vision.detection.detector import (
    Detection,
    Detector,
    Segmentation,
    by_prominence,
)
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask
from colour_learner.vision.tracking.appearance import Appearance
from colour_learner.vision.tracking.keyframe import SAME_LOOK, Keyframe
from colour_learner.vision.tracking.motion import CHANGED, Thumbnail
from colour_learner.vision.tracking.registration import register, warped, warped_box

_NO_SHADOW = 1.4 * CHANGED
"""A change of colour that the shadow of a hand seldom reaches."""
_MOST_COVERED = 0.75
"""The share of an object that another may cover while it still counts as there."""
_MOSTLY_SAME = 0.25
"""The share of an object that may change while it keeps its old outline."""
_STILL_WITHIN = 0.8
"""The share of an object that lies in a new mask if it has not moved."""
_LEAST_CHANGED = 0.3
"""The share of a patch that must have changed for it to be a newcomer."""
_SURE_OUTLINE = 0.7
"""The least confidence in a newcomer's outline."""
_FITS_CHANGE = 0.45
"""The IoU from which an outline is that of what has changed."""


@dataclass(frozen=True, eq=False)
class RestingObject:
    """An object as an earlier keyframe showed it."""

    detection: Detection
    mask: Mask
    """In the small picture."""
    appearance: Appearance
    thumbnail: Thumbnail
    people: Mask


def resting_in(keyframe: Keyframe, earlier: Sequence[RestingObject]) -> list[RestingObject]:
    """List a keyframe's untouched objects. Near a hand, the `earlier` ones are kept instead."""
    seen = list(zip(keyframe.sightings, keyframe.small_masks(), strict=True))
    in_hand = [mask for sighting, mask in seen if sighting.touched]
    busy = masks.grown(masks.union([keyframe.people, *in_hand], keyframe.people.shape))
    kept = [old for old in earlier if (old.mask & busy).any()]
    known = masks.union([old.mask for old in kept], busy.shape)
    return kept + [
        RestingObject(
            sighting.detection, mask, sighting.appearance, keyframe.thumbnail, keyframe.people
        )
        for sighting, mask in seen
        if mask.any() and not sighting.touched and masks.share_in(mask, known) < 0.5
    ]


@dataclass(frozen=True)
class WithRestingObjects:
    """The slow detector for one frame, corrected by the objects that rested in earlier ones."""

    detector: Detector
    outline_box: Callable[[Image, Box], Detection | None]
    resting: Sequence[RestingObject]
    thumbnail: Thumbnail
    light: Planes

    def detect(self, frame: Frame) -> Segmentation:
        found, image = self.detector.detect(frame), frame.image
        people = masks.fitted(found.people, self.thumbnail.picture.shape)
        there, changes = self._still_there(image, people)
        detections, placed = [], []
        for holder in found.detections:
            whole = self._small(holder, image)
            held = [
                old for old in there if masks.share_in(old.mask & ~people, whole) > _STILL_WITHIN
            ]
            placed += held
            if not held:
                detections.append(holder)
                continue
            # The largest of them gets whatever the others and the newcomers leave.
            largest = max(held, key=lambda old: masks.area(old.mask))
            parts = [
                old.detection
                for old in held
                if old is not largest and self._is_unchanged(old, image, _MOSTLY_SAME)
            ]
            newcomers = self._put_on(holder, held, changes[largest.thumbnail], image)
            parts += filter(None, (new.without(parts) for new in newcomers))
            detections += filter(None, [holder.without(parts), *parts])
        for old in there:
            if old not in placed and self._is_unchanged(old, image, SAME_LOOK):
                detections = [
                    *filter(None, (d.without([old.detection]) for d in detections)),
                    old.detection,
                ]
        return replace(found, detections=by_prominence(detections, image.shape))

    def _still_there(
        self, image: Image, people: Mask
    ) -> tuple[list[RestingObject], dict[Thumbnail, Mask]]:
        """The objects that remain, where they now are, and what changed since each keyframe."""
        now, there, changes = self.thumbnail, [], {}
        for earlier, earlier_people in {old.thumbnail: old.people for old in self.resting}.items():
            warp = register(earlier.picture, now.picture)
            changes[earlier] = (
                now.changed_since(earlier, _NO_SHADOW, warp)
                & ~people
                & ~warped(earlier_people, warp)
            )
            for old in (old for old in self.resting if old.thumbnail is earlier):
                mask, box = warped(old.mask, warp), old.detection.box
                if warp is not None:
                    box = old.appearance.search(
                        image, warped_box(box, warp, image.shape, mask.shape), 0
                    )
                if masks.share_in(mask, changes[earlier] | people) < _MOST_COVERED:
                    there.append(replace(old, detection=replace(old.detection, box=box), mask=mask))
        return there, changes

    def _is_unchanged(self, old: RestingObject, image: Image, most_change: float) -> bool:
        return old.appearance.compare(image, old.detection.box, self.light)[0] < most_change

    def _put_on(
        self, holder: Detection, held: Sequence[RestingObject], changed: Mask, image: Image
    ) -> list[Detection]:
        """Outline each patch of a detection that has changed, if it is a thing of its own."""
        whole, added = self._small(holder, image), []
        beyond = ~masks.grown(masks.union([old.mask for old in held], whole.shape))
        patches = masks.filled(masks.shrunk(masks.grown((changed | beyond) & whole)))
        for patch in masks.pieces(
            masks.grown(masks.shrunk(patches)), 2 * self.thumbnail.picture.least_area
        ):
            if masks.share_in(patch, changed) < _LEAST_CHANGED:
                continue
            thing = self.outline_box(
                image, masks.rescaled(masks.bounds(patch), patch.shape, image.shape)
            )
            if thing is None or thing.score < _SURE_OUTLINE:
                continue
            mask = self._small(thing, image)
            if (
                masks.mask_overlap(mask, patch) > _FITS_CHANGE
                and masks.share_in(whole, mask) < _MOST_COVERED
            ):
                added.append(thing)
        return added

    def _small(self, detection: Detection, image: Image) -> Mask:
        return masks.painted(detection, image.shape, self.thumbnail.picture.shape)
