"""Frames from any camera, with nothing to configure."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

from rclpy.qos import ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from colour_learner.errors import Refusal
from colour_learner.vision.geometry.camera import CameraModel
from colour_learner.vision.images.encodings import Sensor, decode_depth
from colour_learner.vision.images.frame import Frame
from show_and_tell_app.nodes import large_frames, qos
from show_and_tell_app.nodes.base import ERROR, OK, WARN, Health, PartNode
from show_and_tell_app.nodes.conversions.images import image_from_msg, layout
from show_and_tell_app.nodes.conversions.scenes import time_from_msg

SILENT_SECONDS = 3.0
SLOW_RATE = 4.0
SAME_MOMENT_NS = 20_000_000
OLDEST_DEPTH_NS = 500_000_000


class ImageSubscription:
    """Takes on its publisher's type and reliability.

    Best effort loses many large frames, but a reliable reader gets none from a best-effort camera.
    """

    def __init__(self, node: PartNode, topic: str, callback: Callable[[Any], None]) -> None:
        self.topic: str = node.resolve_topic_name(topic)
        self._node, self._name, self._callback = node, topic, callback
        self._terms = (Image, False)
        self.best_effort = False
        """Whether something now publishes with best effort."""
        self._subscription = node.create_subscription(
            Image, topic, callback, qos.NEWEST_BEST_EFFORT
        )
        node.every(0.25, self._follow_publishers)

    def _follow_publishers(self) -> None:
        publishers = self._node.get_publishers_info_by_topic(self.topic)
        reliable = all(p.qos_profile.reliability == ReliabilityPolicy.RELIABLE for p in publishers)
        self.best_effort = not reliable
        if not publishers:
            return
        kind = CompressedImage if publishers[0].topic_type.endswith("/CompressedImage") else Image
        if (kind, reliable) != self._terms:
            self._terms = (kind, reliable)
            self._node.destroy_subscription(self._subscription)
            self._subscription = self._node.create_subscription(
                kind, self._name, self._callback, qos.NEWEST if reliable else qos.NEWEST_BEST_EFFORT
            )


class Camera:
    """Pairs each colour image with its depth, where there is any. Only the newest is queued."""

    def __init__(self, node: PartNode, on_frame: Callable[[Frame], None]) -> None:
        self._log = node.get_logger()
        self._on_frame = on_frame
        self._colour = ImageSubscription(node, "image", self._on_colour)
        ImageSubscription(node, "depth", self._on_depth)
        node.create_subscription(CameraInfo, "camera_info", self._on_info, qos.NEWEST_BEST_EFFORT)
        self._awaiting_depth: Image | CompressedImage | None = None
        self._depth: Image | None = None
        self._depth_at = -float("inf")
        self._info: CameraInfo | None = None
        self._arrivals: deque[float] = deque(maxlen=1000)
        self._sensor = Sensor()
        self._started = time.monotonic()
        self._frames = 0
        self._problems = {"image": "", "depth": ""}
        node.diagnose("camera", self._health)

    def _on_info(self, message: CameraInfo) -> None:
        self._info = message

    def _on_colour(self, message: Image | CompressedImage) -> None:
        if self._awaiting_depth:
            self._deliver(self._awaiting_depth)
        self._awaiting_depth = message
        if time.monotonic() - self._depth_at > SILENT_SECONDS or self._has_depth(message):
            self._deliver(message)

    def _on_depth(self, message: Image | CompressedImage) -> None:
        if isinstance(message, CompressedImage):
            self._report("depth", "compressed depth is not supported; use the raw topic")
            return
        self._depth, self._depth_at = message, time.monotonic()
        if self._awaiting_depth and self._has_depth(self._awaiting_depth):
            self._deliver(self._awaiting_depth)

    def _has_depth(self, colour: Image | CompressedImage, within: int = SAME_MOMENT_NS) -> bool:
        if self._depth is None or time.monotonic() - self._depth_at > SILENT_SECONDS:
            return False
        gap = time_from_msg(colour.header.stamp) - time_from_msg(self._depth.header.stamp)
        return abs(gap) <= within

    def _deliver(self, message: Image | CompressedImage) -> None:
        self._awaiting_depth = None
        now = time.monotonic()
        if self._arrivals and now - self._arrivals[-1] > SILENT_SECONDS:
            self._sensor = Sensor()  # It may have come back with other settings.
        self._arrivals.append(now)
        try:
            image = image_from_msg(message, self._sensor)
            stamp, frame_id = time_from_msg(message.header.stamp), message.header.frame_id
            depth = self._depth_for(message, image.shape[:2])
            self._on_frame(Frame(image, now, stamp, frame_id, depth, self._intrinsics(image.shape)))
        except Refusal as error:
            self._report("image", str(error))
        else:
            self._frames += 1
            self._report("image", "")

    def _depth_for(self, colour: Image | CompressedImage, shape: tuple[int, ...]) -> Any:
        if self._depth is None or not self._has_depth(colour, OLDEST_DEPTH_NS):
            return None
        try:
            depth = decode_depth(*layout(self._depth))
            if depth.shape != shape:
                raise Refusal("the depth image is not the colour image's size; use aligned depth")
        except Refusal as error:
            self._report("depth", str(error))
            return None
        self._report("depth", "")
        return depth

    def _intrinsics(self, shape: tuple[int, ...]) -> CameraModel | None:
        """For an image that may be smaller than the calibrated one."""
        info = self._info
        if info is None or not (info.k[0] > 0 and info.k[4] > 0):
            return None
        across, down = shape[1] / (info.width or shape[1]), shape[0] / (info.height or shape[0])
        return CameraModel(
            info.k[0] * across, info.k[4] * down, info.k[2] * across, info.k[5] * down
        )

    def _report(self, stream: str, problem: str) -> None:
        if problem and problem != self._problems[stream]:
            self._log.error(f"{stream}: {problem}")
        self._problems[stream] = problem

    def _health(self) -> Health:
        now = time.monotonic()
        window = min(SILENT_SECONDS, now - self._started)
        rate = sum(arrival > now - window for arrival in self._arrivals) / window
        values = {"topic": self._colour.topic, "rate": f"{rate:.1f}", "frames": self._frames}
        hint = f" ({large_frames.REMEDY})" if self._colour.best_effort else ""
        if not rate:
            waiting = f"no camera: waiting for frames on {self._colour.topic}{hint}"
            self._log.info(waiting, throttle_duration_sec=30)
            return Health(ERROR, waiting, values)
        if self._problems["image"]:
            return Health(ERROR, self._problems["image"], values)
        if rate < SLOW_RATE:
            return Health(WARN, f"slow: {rate:.1f} frames a second{hint}", values)
        if self._problems["depth"]:
            return Health(WARN, self._problems["depth"], values)
        return Health(OK, "fine", values)
