"""Another node's detections, for `detector:=external`."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from math import cos, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import Image

from colour_learner.errors import Refusal
from colour_learner.vision.detection.external import LabelledBox
from show_and_tell_app.nodes.base import ERROR, OK, WARN, ComponentNode, Health
from show_and_tell_app.nodes.camera_topics import MatchingSubscription
from show_and_tell_app.nodes.conversions.scenes import time_from_msg

_LABEL_TYPES = {
    "mono8": "u1",
    "8uc1": "u1",
    "mono16": "u2",
    "16uc1": "u2",
    "16sc1": "i2",
    "32sc1": "i4",
}

Objects = NDArray[np.integer] | Sequence[LabelledBox]


class ExternalObjects:
    def __init__(self, node: ComponentNode, on_objects: Callable[[Objects, int], None]) -> None:
        self._on_objects = on_objects
        self._messages, self._problem = 0, ""
        self._topics = [MatchingSubscription(node, "object_masks", (Image,), self._on_masks).topic]
        if find_spec("vision_msgs"):
            from vision_msgs.msg import Detection2DArray

            boxes = MatchingSubscription(node, "object_boxes", (Detection2DArray,), self._on_boxes)
            self._topics.append(boxes.topic)
        else:
            node.get_logger().warning("object_boxes needs vision_msgs, which is not installed")
        node.diagnose("detector", self._health)

    def _on_masks(self, message: Image) -> None:
        self._pass_on(message, lambda: _labels(message))

    def _on_boxes(self, message: Any) -> None:
        self._pass_on(message, lambda: list(map(_labelled_box, message.detections)))

    def _pass_on(self, message: Any, read: Callable[[], Objects]) -> None:
        self._messages, self._problem = self._messages + 1, ""
        try:
            self._on_objects(read(), time_from_msg(message.header.stamp))
        except Refusal as error:
            self._problem = str(error)

    def _health(self) -> Health:
        values = {"messages": self._messages}
        if self._problem:
            return Health(ERROR, self._problem, values)
        if not self._messages:
            return Health(WARN, f"waiting for objects on {' or '.join(self._topics)}", values)
        return Health(OK, "fine", values)


def _labels(message: Image) -> NDArray[np.integer]:
    kind = _LABEL_TYPES.get(message.encoding.lower())
    if kind is None:
        raise Refusal(
            f"object_masks has the encoding {message.encoding!r}; use mono8, 16UC1 or 32SC1"
        )
    dtype = np.dtype((">" if message.is_bigendian else "<") + kind)
    try:
        return np.ndarray(
            (message.height, message.width), dtype, message.data, 0, (message.step, dtype.itemsize)
        )
    except (TypeError, ValueError) as error:
        raise Refusal("object_masks has fewer bytes than its size needs") from error


def _labelled_box(detection: Any) -> LabelledBox:
    """Convert a `Detection2D` to the upright box that holds it, with its best class."""
    box = detection.bbox
    numbers = (
        box.center.position.x,
        box.center.position.y,
        box.size_x,
        box.size_y,
        box.center.theta,
    )
    if not np.isfinite(numbers).all():
        raise Refusal("a box on object_boxes has numbers that are not finite")
    x, y, width, height, turn = numbers
    across = (abs(width * cos(turn)) + abs(height * sin(turn))) / 2
    down = (abs(width * sin(turn)) + abs(height * cos(turn))) / 2
    corners = (round(x - across), round(y - down), round(x + across), round(y + down))
    best = max(
        (result.hypothesis for result in detection.results), key=lambda h: h.score, default=None
    )
    return LabelledBox(corners, best.class_id, best.score) if best else LabelledBox(corners)
