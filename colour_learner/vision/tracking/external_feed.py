"""Match another node's detections, which come late, with the frames that they are about."""

from collections import deque
from dataclasses import dataclass
from math import inf

from colour_learner.vision.detection.colour_space import Planes
from colour_learner.vision.detection.detector import Detector
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.tracking.keyframe_scheduler import KeyframeScheduler
from colour_learner.vision.tracking.motion import Motion, Thumbnail

_FRAMES_KEPT = 45
"""Frames that differ from the one before: 1.5 s of constant motion at 30 Hz."""
_INTERVAL = 0.3
"""The least seconds between messages that are outlined. Between them, masks are carried on."""


@dataclass(frozen=True)
class _Moment:
    frame: Frame
    thumbnail: Thumbnail
    light: Planes


class ExternalFeed:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque(maxlen=_FRAMES_KEPT)
        self._offer: tuple[Detector, int] | None = None
        self._submitted_at = -inf

    def offer(self, detector: Detector, stamp_ns: int) -> None:
        """Only the newest message waits. A stamp of zero means the newest frame."""
        self._offer = detector, stamp_ns

    def update(self, frame: Frame, motion: Motion, scheduler: KeyframeScheduler) -> None:
        if not self._moments or motion.stirred.any():
            self._moments.append(_Moment(frame, motion.thumbnail, motion.light))
        if not self._offer or scheduler.looking or frame.time < self._submitted_at + _INTERVAL:
            return
        (detector, stamp_ns), self._offer = self._offer, None
        earlier = [m for m in self._moments if not stamp_ns or m.frame.stamp_ns <= stamp_ns]
        # A message about a frame that is no longer kept may be about other things.
        if earlier or len(self._moments) == 1:
            moment = (earlier or self._moments)[-1]
            scheduler.submit(detector, moment.frame, moment.thumbnail, moment.light)
            self._submitted_at = frame.time
