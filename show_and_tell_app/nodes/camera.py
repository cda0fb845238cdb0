"""Subscribe to a camera's colour, depth and calibration, and turn them into frames."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from colour_learner.errors import Refusal
from colour_learner.vision.geometry.camera import CameraModel
from colour_learner.vision.geometry.depth_checks import check_depth
from colour_learner.vision.images.encodings import BitDepthEstimator
from colour_learner.vision.images.frame import Depth, Frame
from colour_learner.vision.images.messages import (
    OLDEST_DEPTH_NS,
    SAME_MOMENT_NS,
    depth_from_message,
    frame_from_message,
    gap_ns,
)
from show_and_tell_app.datasets.calibration import camera_from_info
from show_and_tell_app.nodes import large_frames
from show_and_tell_app.nodes.base import ERROR, OK, WARN, ComponentNode, Health
from show_and_tell_app.nodes.camera_topics import MatchingSubscription

AnyImage: TypeAlias = Image | CompressedImage

SILENT_SECONDS = 3.0
"""A topic that is quiet for this long is reported as down."""
SLOW_RATE = 4.0
"""Frames a second below which the diagnostics warn."""
_KEPT_DEPTH_IMAGES = 8
"""Colour can arrive several frames after its depth, as when it is compressed on the way."""


class CameraSubscriber:
    """Pairs each colour image with its depth and calibration, and says why when it cannot."""

    def __init__(
        self, node: ComponentNode, on_frame: Callable[[Frame], None], rectified: bool = False
    ) -> None:
        self._log = node.get_logger()
        self._on_frame, self._rectified = on_frame, rectified
        images = (Image, CompressedImage)
        self._colour_topic = MatchingSubscription(node, "image", images, self._on_colour)
        self._depth_topic = MatchingSubscription(node, "depth", images, self._on_depth)
        self._info_topic = MatchingSubscription(
            node, "camera_info", (CameraInfo,), self._on_info, accept_latched=True
        )
        self._awaiting_depth: AnyImage | None = None
        self._depths: deque[AnyImage] = deque(maxlen=_KEPT_DEPTH_IMAGES)
        self._depth_at = -float("inf")
        self._info: CameraInfo | None = None
        self._arrivals: deque[float] = deque(maxlen=1000)
        self._bit_depth = BitDepthEstimator()
        self._started = time.monotonic()
        self._frames = self._frame_bytes = 0
        self._image_problem = self._depth_problem = ""
        node.diagnose("camera", self._health)

    def _on_info(self, message: CameraInfo) -> None:
        self._info = message

    def _on_colour(self, message: AnyImage) -> None:
        if self._awaiting_depth:
            self._deliver(self._awaiting_depth)
        if time.monotonic() - self._depth_at > SILENT_SECONDS:
            self._depths.clear()
        self._awaiting_depth = message
        if not self._depths or self._has_its_depth(message):
            self._deliver(message)

    def _on_depth(self, message: AnyImage) -> None:
        self._depths.append(message)
        self._depth_at = time.monotonic()
        if self._awaiting_depth and self._has_its_depth(self._awaiting_depth):
            self._deliver(self._awaiting_depth)

    def _has_its_depth(self, colour: AnyImage) -> bool:
        return any(gap_ns(colour, depth) <= SAME_MOMENT_NS for depth in self._depths)

    def _deliver(self, message: AnyImage) -> None:
        """Decode a colour message, add its depth and camera model, and pass the frame on."""
        self._awaiting_depth = None
        now = time.monotonic()
        if self._arrivals and now - self._arrivals[-1] > SILENT_SECONDS:
            self._bit_depth = BitDepthEstimator()  # It may have come back with other settings.
        self._arrivals.append(now)
        self._frame_bytes = len(message.data) + (len(self._depths[-1].data) if self._depths else 0)
        try:
            frame = frame_from_message(message, now, self._bit_depth)
            depth, camera = self._geometry_for(message, frame.image.shape)
            self._on_frame(replace(frame, depth=depth, camera=camera))
        except Refusal as error:
            if str(error) != self._image_problem:
                self._log.error(f"image: {error}")
            self._image_problem = str(error)
        else:
            self._frames += 1
            self._image_problem = ""

    def _geometry_for(
        self, colour: AnyImage, shape: tuple[int, ...]
    ) -> tuple[Depth | None, CameraModel | None]:
        """Find an image's depth and camera model. Depth alone still separates objects."""
        depth = camera = None
        self._depth_problem = ""
        try:
            if self._depths:
                depth = self._depth_for(colour)
                camera = self._camera_for(shape)
        except Refusal as error:
            self._depth_problem = str(error)
        return depth, camera

    def _depth_for(self, colour: AnyImage) -> Depth:
        message = min(reversed(self._depths), key=lambda depth: gap_ns(colour, depth))
        if (gap := gap_ns(colour, message)) > OLDEST_DEPTH_NS:
            raise Refusal(
                f"the stamps of depth and colour do not pair: they are {gap / 1e9:.1f} s apart"
            )
        ours, theirs = (image.header.frame_id.lstrip("/") for image in (colour, message))
        if ours and theirs and ours != theirs:
            raise Refusal(
                f"the depth is in the frame {theirs} and the colour in {ours}; use aligned depth"
            )
        depth = depth_from_message(message)
        check_depth(depth)
        return depth

    def _camera_for(self, shape: tuple[int, ...]) -> CameraModel:
        if self._info is None:
            raise Refusal(f"there is depth, but no intrinsics on {self._info_topic.topic}")
        try:
            return camera_from_info(self._info, shape, self._rectified)
        except Refusal as error:
            raise Refusal(f"unusable intrinsics on {self._info_topic.topic}: {error}") from error

    def _health(self) -> Health:
        """Report the frame rate, and why frames or positions are missing."""
        now = time.monotonic()
        window = min(SILENT_SECONDS, now - self._started)
        rate = sum(arrival > now - window for arrival in self._arrivals) / window
        values = {"topic": self._colour_topic.topic, "rate": f"{rate:.1f}", "frames": self._frames}
        topic = self._colour_topic
        hint = large_frames.hint(topic.best_effort) if topic.published else ""
        if self._frame_bytes > large_frames.LARGE_BYTES and (remedy := large_frames.remedy()):
            values["if frames are lost"] = remedy
        if not rate:
            waiting = f"no camera: waiting for frames on {topic.topic}{hint}"
            self._log.info(waiting, throttle_duration_sec=30)
            return Health(ERROR, waiting, values)
        if self._image_problem:
            return Health(ERROR, self._image_problem, values)
        warnings = [f"slow: {rate:.1f} frames a second{hint}"] if rate < SLOW_RATE else []
        if (
            not warnings
            and self._frame_bytes > large_frames.LOSSY_BYTES
            and not large_frames.kernel_has_room()
        ):
            warnings.append(
                f"frames of {self._frame_bytes / 1e6:.1f} MB are often lost here: {remedy}"
            )
        if problem := self._depth_problem or self._silent_depth():
            warnings.append(f"no positions: {problem}")
            self._log.warning(warnings[-1], throttle_duration_sec=30)
        return Health(WARN, "; ".join(warnings), values) if warnings else Health(OK, "fine", values)

    def _silent_depth(self) -> str:
        topic, quiet_since = self._depth_topic, max(self._depth_at, self._started)
        if topic.published and time.monotonic() - quiet_since > SILENT_SECONDS:
            return f"no depth arrives on {topic.topic}{large_frames.hint(topic.best_effort)}"
        return ""
