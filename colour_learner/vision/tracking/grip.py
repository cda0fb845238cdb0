"""Decide when a limb is worth showing to the segmentation model, and follow what that finds."""

from dataclasses import dataclass
from math import inf

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.blobs import FAINTEST, Blob
from colour_learner.vision.detection.planes import Picture
from colour_learner.vision.samples import Image, Mask, Region
from colour_learner.vision.tracking.limbs import is_held

_STEADY = 0.3
_PAUSE = 1.5
"""Seconds between questions, so that a fidgeting person cannot keep a core busy."""
_REACH = 12


@dataclass(frozen=True)
class Question:
    """What do these limbs hold?"""

    picture: Picture
    limbs: Mask
    time: float


@dataclass(frozen=True)
class Held:
    image: Image
    region: Region
    blob: Blob
    appearance: Image
    """The blob's box in the small picture."""


class Grip:
    def __init__(self) -> None:
        self.held: Held | None = None
        self.blob: Blob | None = None
        """Where the held thing is now."""
        self._pose: Mask | None = None
        self._pose_since = self._asked_at = -inf
        self._examined = self._waiting = False

    @property
    def undecided(self) -> bool:
        return self._waiting or not (self._examined or self.held)

    def question(self, picture: Picture, limbs: Mask, now: float, matters: bool) -> Question | None:
        """One for each pose in which the limbs come to rest."""
        if self._pose is None or masks.area(limbs ^ self._pose) > 0.25 * masks.area(limbs):
            self._pose, self._pose_since, self._examined = limbs, now, False
        self._examined |= not matters or masks.area(limbs) < 10 * picture.least_area
        due = now >= max(self._pose_since + _STEADY, self._asked_at + _PAUSE)
        if self._waiting or not self.undecided or not due:
            return None
        self._examined, self._waiting, self._asked_at = True, True, now
        return Question(picture, limbs, now)

    def answer(self, question: Question, region: Region | None) -> None:
        self._waiting = False
        if region is None:
            return
        picture = question.picture
        mask = np.zeros(picture.image.shape[:2], bool)
        mask[masks.window(region.box)] = region.mask
        blob = Blob(masks.resized(mask, picture.shape), FAINTEST, strength=0.5, exact=True)
        if blob.area >= picture.least_area and is_held(
            picture, blob, question.limbs, outlined=True
        ):
            self.held = Held(picture.image, region, blob, picture.small[masks.window(blob.box, 2)])
            self.blob = blob

    def follow(self, picture: Picture, limbs: Mask) -> Blob | None:
        """Find the held thing again by its appearance, for as long as a limb has it."""
        if not (self.held and self.blob):
            return None
        rows, columns = near = masks.window(self.blob.box, _REACH)
        errors = cv2.matchTemplate(picture.small[near], self.held.appearance, cv2.TM_SQDIFF)
        error, _, (x, y), _ = cv2.minMaxLoc(errors)
        outline = self.held.blob.mask[masks.window(self.held.blob.box, 2)]
        mask = np.zeros(picture.shape, bool)
        mask[rows.start + y :, columns.start + x :][: len(outline), : outline.shape[1]] = outline
        if error > 18**2 * self.held.appearance.size or not (masks.grown(mask) & limbs).any():
            self.held, self.blob, self._examined = None, None, False
        else:
            self.blob = Blob(mask, FAINTEST, strength=0.5, exact=True)
        return self.blob
