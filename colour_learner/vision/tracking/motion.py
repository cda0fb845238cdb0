"""Frame differencing: what has moved in a stream of frames, when, and whether the camera has."""

from math import inf

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import EDGE_TREMOR, Map, Picture, Planes, distance
from colour_learner.vision.detection.depth.cloud import sampled
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask
from colour_learner.vision.tracking.landmarks import Landmarks
from colour_learner.vision.tracking.registration import Warp, register, warped

REST = 0.25
"""Seconds without motion after which a place is at rest."""
CHANGED = 0.09
"""The difference in colour from which a pixel shows something else."""

_STIRRED = 0.045
"""The difference from which a pixel is worth another look."""
_CAMERA_REST = 0.35
"""Seconds without motion after which the camera counts as still."""
_SHAKE = 5.0
"""Pixels of the small picture by which the camera may move and still see the same things."""
_LANDMARK_AGE = 1.0
"""Seconds. Slow motion shows only against landmarks that are a few frames old."""
_OTHER_SCENE = 0.7
"""The share of pixels that must change for a frame to be of another scene."""
_DEPTH_STEP = (0.01, 0.015)
"""Metres, and metres a metre, by which depth must change to be more than noise."""


class Thumbnail:
    """A frame at the small size at which frames are compared."""

    def __init__(self, frame: Frame) -> None:
        self.picture = Picture(frame.image)
        self.z = None if frame.depth is None else sampled(frame.depth, self.picture.shape)

    def light_since(self, planes: Planes) -> Planes:
        """How far every colour has moved. Exposure and white balance move all pixels alike."""
        return np.median((self.picture.planes[::6, ::6] - planes[::6, ::6]).reshape(-1, 3), axis=0)

    def difference(self, planes: Planes, edges: Map) -> Map:
        """The difference from an earlier picture, less what light, noise or a tremor explains."""
        picture = self.picture
        apart = distance(
            cv2.subtract(picture.planes - planes, (*self.light_since(planes).tolist(), 0))
        )
        return apart - picture.noise - EDGE_TREMOR * np.minimum(picture.edges, edges)

    def changed_since(
        self, earlier: "Thumbnail", least: float = CHANGED, warp: Warp | None = None
    ) -> Mask:
        """Where colour or depth differs from an earlier frame. `warp` lines the two up."""
        apart = self.difference(
            warped(earlier.picture.planes, warp), warped(earlier.picture.edges, warp)
        )
        changed = cv2.blur(apart, (2, 2)) > max(least, 3 * float(np.median(apart[::8, ::8])))
        if self.z is not None and earlier.z is not None and warp is None:
            stepped = np.abs(self.z - earlier.z) > _DEPTH_STEP[0] + _DEPTH_STEP[1] * self.z
            changed |= masks.grown(masks.shrunk(stepped & (self.z > 0) & (earlier.z > 0)))
        return changed


class Motion:
    def __init__(self, first: Frame) -> None:
        self.thumbnail = self._reference = Thumbnail(first)
        shape = self.thumbnail.picture.shape
        self.stirred: Mask = np.ones(shape, bool)
        """The pixels that the latest frame has changed, however slightly."""
        self.moved_at: NDArray[np.float64] = np.full(shape, -inf)
        """When each pixel last showed something else."""
        self.warp: Warp | None = None
        """How the view has moved since the frame before."""
        self.camera_moving = False
        self.view_changing = False
        """The camera is moving by more than a shake."""
        self._travel = np.zeros(2)
        self.is_cut = False
        """The latest frame is of another scene altogether."""
        self.light: Planes = np.zeros(3, np.float32)
        """How far every colour has moved since the first frame."""
        self._reference_light = self.light
        self._landmarks: Landmarks | None = None
        self._camera_moved_at = self._cut_at = self._marked_at = -inf

    def update(self, frame: Frame) -> None:
        now, thumbnail, reference = frame.time, Thumbnail(frame), self._reference
        self.thumbnail, self.warp, self.is_cut = thumbnail, None, False
        self.light = self._reference_light + thumbnail.light_since(reference.picture.planes)
        self.stirred = thumbnail.changed_since(reference, _STIRRED)
        if masks.area(self.stirred) < thumbnail.picture.least_area / 3:
            self.stirred[:] = False
        else:
            changed = thumbnail.changed_since(reference)
            self._follow_camera(now, changed)
            if self.warp is not None:
                changed = thumbnail.changed_since(
                    reference, warp=register(reference.picture, thumbnail.picture)
                )
            self.moved_at[changed] = now
            self._reference, self._reference_light = thumbnail, self.light
        self.camera_moving = now < self._camera_moved_at + _CAMERA_REST
        self._travel = self._travel if self.camera_moving else np.zeros(2)
        self.view_changing = self.camera_moving and (
            self.view_changing or np.hypot(*self._travel) > _SHAKE
        )

    def at_rest(self, now: float) -> Mask:
        return self.moved_at <= now - REST

    def choose_landmarks(self, objects: list[Mask], people: Mask, now: float, anew: bool) -> None:
        """Choose the corners by which the camera's motion is judged, if they are old or `anew`."""
        picture = self.thumbnail.picture
        due = anew or self.warp is not None or now >= self._marked_at + _LANDMARK_AGE
        if due and not picture.is_tiny:
            self._landmarks, self._marked_at = Landmarks(picture, objects, people), now

    def _follow_camera(self, now: float, changed: Mask) -> None:
        self.warp = self._landmarks.motion(self.thumbnail.picture) if self._landmarks else None
        if self.warp is not None:
            self._camera_moved_at = now
            centre = np.array(changed.shape[::-1]) / 2
            self._travel = self._travel + self.warp[:, :2] @ centre + self.warp[:, 2] - centre
        elif changed.mean() > _OTHER_SCENE:
            # One new scene is a cut or a light switch. Several in a row are a fast pan.
            if now < self._cut_at + _CAMERA_REST:
                self._camera_moved_at, self.view_changing = now, True
            self._cut_at, self.is_cut = now, True
