"""Decide when each detector runs on a stream, and keep the latest keyframe."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from math import inf

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Planes
from colour_learner.vision.detection.detector import Detection, Detector, Segmentation
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image
from colour_learner.vision.tracking.keyframe import Keyframe
from colour_learner.vision.tracking.motion import REST, Motion, Thumbnail
from colour_learner.vision.tracking.resting import RestingObject, WithRestingObjects, resting_in

NOTHING_YET = Segmentation()

_FOLLOWING_INTERVAL = 0.09
"""Seconds between runs of the contrast detector while things move."""
_RESTING_INTERVAL = 0.25
"""The least seconds between runs at rest, when depth is used too."""
_CHECK_INTERVAL = 1.0
"""Seconds after which masks are checked against the frame even if nothing has stirred."""
_MODEL_PAUSE = 0.5
"""Seconds between runs of the model, so that a fidgeting person cannot keep a core busy."""
_MOSTLY_AT_REST = 0.85
"""The share of a changed patch that must be at rest for it to be worth segmenting."""


@dataclass(frozen=True)
class Detectors:
    new_fast: Callable[[], Detector] | None
    """Makes the detector that runs between frames, afresh whenever the camera has moved.

    None if detections come from outside.
    """
    slow: Callable[[], Detector | None]
    """Runs on `worker` when the fast one is in doubt."""
    outline_box: Callable[[Image, Box], Detection | None]
    worker: Executor
    longest_wait: float = inf
    """Seconds of frames after which a frame waits for the worker, as a recording's can."""


@dataclass(frozen=True)
class _Job:
    frame: Frame
    thumbnail: Thumbnail
    light: Planes
    answer: Future[Segmentation]


class KeyframeScheduler:
    def __init__(self, first: Frame, motion: Motion, detectors: Detectors) -> None:
        self.keyframe = Keyframe(first, motion.thumbnail, motion.light, NOTHING_YET)
        self.cluttered = False
        """The fast detector is out of its depth, and there is no slow one."""
        self._motion, self._detectors = motion, detectors
        self._fast: Detector | None = None
        self._job: _Job | None = None
        self._examined: Thumbnail | None = None
        """The last picture that was segmented, or sent to be."""
        self._in_doubt = False
        self._resting: list[RestingObject] = []
        self._ran_at = self._answered_at = self._checked_at = -inf
        self._had_depth = False

    @property
    def looking(self) -> bool:
        return self._job is not None

    @property
    def active_at(self) -> float:
        return max(self._ran_at, self._answered_at)

    def update(self, frame: Frame) -> None:
        motion, now, before = self._motion, frame.time, self.keyframe
        if motion.camera_moving or motion.is_cut:
            self._fast = None
        if motion.view_changing or motion.is_cut:
            self._resting = []
        self._collect(now)
        check = self.keyframe is not before or now >= self._checked_at + _CHECK_INTERVAL
        if check:
            self._checked_at = now
        self.keyframe.follow(frame.image, motion, always=check)
        if self._detectors.new_fast and self._is_due(frame):
            self._fast = self._fast or self._detectors.new_fast()
            self._run(self._fast, frame)

    def submit(self, detector: Detector, frame: Frame, thumbnail: Thumbnail, light: Planes) -> None:
        """Have a frame segmented on the worker. It becomes the keyframe when that is done."""
        answer = self._detectors.worker.submit(detector.detect, frame)
        self._job = _Job(frame, thumbnail, light, answer)

    def _collect(self, now: float) -> None:
        """Make the worker's answer the keyframe, if it is ready."""
        job = self._job
        if job is None:
            return
        wait = self._detectors.longest_wait
        # A recording gives the same result on any computer if answers always come equally late.
        if now >= job.frame.time + wait if wait < inf else job.answer.done():
            self._job, self._answered_at = None, now
            self.keyframe = Keyframe(job.frame, job.thumbnail, job.light, job.answer.result())
            self._resting = resting_in(self.keyframe, self._resting)

    def _is_due(self, frame: Frame) -> bool:
        """Whether to segment this frame: while things move if that is cheap, else at rest."""
        motion, now, has_depth = self._motion, frame.time, frame.depth is not None
        if self._examined is None:
            return True
        follows = not (has_depth or self._in_doubt)
        interval = _FOLLOWING_INTERVAL if follows else _RESTING_INTERVAL
        if self._job or now < max(self._ran_at + interval, self._answered_at + _MODEL_PAUSE):
            return False
        outdated = has_depth != self._had_depth or any(
            sighting.visible and not sighting.up_to_date for sighting in self.keyframe.sightings
        )
        if (
            not outdated
            and motion.moved_at.max() <= self._ran_at - REST
            and now < self._ran_at + _CHECK_INTERVAL
        ):
            return False
        changed = motion.thumbnail.changed_since(self._examined)
        least = motion.thumbnail.picture.least_area / 2
        if follows:
            return outdated or masks.area(changed) >= least
        if motion.camera_moving:
            return False
        at_rest = motion.at_rest(now)
        patches = masks.pieces(masks.grown(changed), 4 * least)
        return (outdated and bool(at_rest.all())) or any(
            masks.share_in(patch, at_rest) > _MOSTLY_AT_REST for patch in patches
        )

    def _run(self, fast: Detector, frame: Frame) -> None:
        """Run the fast detector, and hand the frame to the slow one if that is in doubt."""
        motion, found = self._motion, fast.detect(frame)
        slow = self._detectors.slow() if found.in_doubt else None
        first = self._examined is None
        self._ran_at, self._had_depth = frame.time, frame.depth is not None
        was_in_doubt, self._in_doubt = self._in_doubt, slow is not None
        self.cluttered = found.cluttered and slow is None
        if slow is None:
            self.keyframe = Keyframe(frame, motion.thumbnail, motion.light, found)
            self._resting, self._examined = [], motion.thumbnail
        elif first or was_in_doubt or frame.depth is not None:
            informed = WithRestingObjects(
                slow, self._detectors.outline_box, self._resting, motion.thumbnail, motion.light
            )
            self.submit(informed, frame, motion.thumbnail, motion.light)
            self._examined = motion.thumbnail
