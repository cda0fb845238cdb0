"""Find the objects in each frame of a stream, using what the frames before it showed."""

from dataclasses import dataclass, field, replace
from math import inf

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.blobs import FAINTEST, Blob
from colour_learner.vision.detection.finder import find_blobs, separate
from colour_learner.vision.detection.layout import Layout
from colour_learner.vision.detection.planes import Picture, Planes, distance
from colour_learner.vision.detection.ranking import rank
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask
from colour_learner.vision.tracking.background import Background
from colour_learner.vision.tracking.camera_motion import Landmarks, Warp
from colour_learner.vision.tracking.grip import Grip
from colour_learner.vision.tracking.limbs import guess_limbs, held_things, is_body
from colour_learner.vision.tracking.table_plane import Cloud, standing

_CAMERA_REST = 0.35
"""Seconds without motion after which the camera counts as still."""
_LOOK_AGAIN = 1.0
"""Seconds after which a frame is analysed even if it seems unchanged."""


@dataclass(frozen=True)
class Sighting:
    """What one frame shows."""

    layout: Layout
    limbs: Mask
    cloud: Cloud | None
    camera_moving: bool = False
    warp: Warp | None = None
    light: Planes = field(default_factory=lambda: np.zeros(3, np.float32))
    """How far every colour has moved since the sighting before."""


class Watcher:
    def __init__(self, ignore: Mask | None, grip: Grip | None) -> None:
        self._grip = grip
        self._ignore = ignore
        self._last: Sighting | None = None
        self._held: tuple[list[Blob], Picture] | None = None
        self._background: Background | None = None
        self._landmarks: Landmarks | None = None
        self._looked_at = self._moved_at = self._cut_at = self._marked_at = -inf

    def look(self, frame: Frame) -> Sighting:
        """The last sighting again, if it still holds."""
        picture = Picture(frame.image)
        ignored = masks.fitted(self._ignore, picture.shape)
        cloud = None if frame.depth is None else Cloud(frame, frame.depth, picture.shape)
        recent = self._last if frame.time < self._looked_at + _LOOK_AGAIN else None
        if recent and _still_holds(recent, picture, cloud, ignored):
            return recent

        warp = self._landmarks.motion(picture) if self._landmarks else None
        if warp is not None:
            self._moved_at, self._background = frame.time, None
        sighting = self._by_change(picture, cloud, ignored)
        afresh = sighting is None
        sighting = sighting or replace(self._afresh(frame.time, picture, cloud, ignored), warp=warp)

        blobs = sighting.layout.blobs
        others = self._last is None or len(self._last.layout.blobs) != len(blobs)
        # Slow motion shows only against landmarks that are a few frames old.
        renew = others or (afresh and not sighting.camera_moving) or warp is not None
        if renew or frame.time >= self._marked_at + _LOOK_AGAIN:
            self._landmarks = Landmarks(picture, [b.whole for b in blobs], sighting.limbs | ignored)
            self._marked_at = frame.time
        self._last, self._looked_at = sighting, frame.time
        return sighting

    def look_again(self) -> None:
        """Analyse the next frame even if it is unchanged."""
        self._looked_at = -inf

    def _afresh(self, now: float, picture: Picture, cloud: Cloud | None, ignored: Mask) -> Sighting:
        if self._background:
            # One new scene is a cut or a light switch. Several in a row are a fast pan.
            if now < self._cut_at + _CAMERA_REST:
                self._moved_at = now
            self._cut_at = now
        limbs = guess_limbs(picture) & ~ignored
        blobs = [blob for blob in find_blobs(picture, ignored) if not is_body(picture, blob, limbs)]
        if relief := cloud and cloud.relief():
            blobs = rank(
                picture, standing(picture, blobs, relief, ignored, came=False), trusted=True
            )
        layout = Layout(picture, blobs)
        moving = now < self._moved_at + _CAMERA_REST
        self._background = None if moving else Background(picture, blobs, limbs)
        # What the first sharp frame after a move reveals has not been shown either.
        was_moving = self._last is not None and self._last.camera_moving
        return Sighting(layout, limbs, cloud, moving or was_moving)

    def _by_change(self, picture: Picture, cloud: Cloud | None, ignored: Mask) -> Sighting | None:
        background, last = self._background, self._last
        change = background.compare(picture, ignored) if background else None
        if not (background and last and change):
            return None
        light = change.light
        if change.stale.any():
            new = [
                b.whole for b in find_blobs(picture, ignored) if not background.shows(picture, b)
            ]
            in_front = masks.union([*new, last.layout.taken, change.limbs], picture.shape)
            background.relearn(picture, change.stale, in_front)
            change = background.compare(picture, ignored) or change

        near_limbs = masks.grown(change.limbs, 2)
        free = [blob for blob in change.blobs if not (blob.mask & near_limbs).any()]
        touched = [blob.whole for blob in change.blobs if blob not in free]
        limbs = masks.union([change.limbs, *touched], picture.shape)
        limbs = masks.shrunk(masks.grown(limbs, 2), 2)
        free = [blob for blob in free if not _is_stray_shadow(blob, free + background.things)]
        all_limbs = masks.union([limbs, *background.limbs], picture.shape)
        held = self._grip.follow(picture, all_limbs) if self._grip else None
        blobs = separate(picture, free) + ([held] if held else self._in_hand(picture, limbs))
        if relief := cloud and cloud.relief():
            blobs = standing(picture, blobs, relief, ignored, came=True)
        blobs += [old for old in background.things if not (held and (old.mask & held.mask).any())]
        layout = Layout(picture, rank(picture, blobs, trusted=True), background.bare)
        return Sighting(layout, all_limbs, cloud, light=light)

    def _in_hand(self, picture: Picture, limbs: Mask) -> list[Blob]:
        """Telling a thing from fingers can be a close call, so the last one stands while it can."""
        if self._held and limbs.any():
            blobs, then = self._held
            moved = distance(picture.planes - then.planes) - picture.noise > 0.1
            if blobs and all(
                (blob.mask & limbs).any() and moved[masks.grown(blob.mask, 2)].mean() < 0.03
                for blob in blobs
            ):
                return blobs
        self._held = (held_things(picture, limbs), picture)
        return self._held[0]


def _is_stray_shadow(blob: Blob, blobs: list[Blob]) -> bool:
    """The part of an object's shadow that an earlier shadow did not cover."""
    if not blob.dark or blob.strength > 0.4:
        return False
    near = masks.grown(blob.mask, 5)
    return any(other.area > 2 * blob.area and (other.mask & near).any() for other in blobs)


def _still_holds(last: Sighting, picture: Picture, cloud: Cloud | None, ignored: Mask) -> bool:
    if last.camera_moving or (cloud and (last.cloud is None or cloud.differs(last.cloud))):
        return False
    apart = cv2.blur(
        distance(picture.planes - last.layout.picture.planes) - picture.noise / 2, (2, 2)
    )
    noise = min(float(np.median(apart[::8, ::8])), FAINTEST)
    return masks.area((apart > max(0.6 * FAINTEST, 3 * noise)) & ~ignored) < 5
