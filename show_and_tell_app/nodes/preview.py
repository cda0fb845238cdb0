"""Pair the pictures on `preview` with their scenes, by their stamps."""

import time
from collections import deque
from collections.abc import Callable

from rclpy.subscription import Subscription
from sensor_msgs.msg import CompressedImage

from colour_learner.values import Scene
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.scenes import time_from_msg
from show_and_tell_app.nodes.scene_stream import subscribe_to_scenes

_UNPAIRED_SECONDS = 2.0
"""With no scene for this long, as when the concept learner is down, pictures go on alone."""


class Preview:
    """Subscribes only while the pictures are wanted, since perception encodes them only then."""

    def __init__(self, node: ComponentNode) -> None:
        self.deliver: Callable[[bytes | None, Scene], None] = lambda *_: None
        self._node = node
        self._wanted = False
        self._subscription: Subscription | None = None
        self._pictures: deque[tuple[int, bytes]] = deque(maxlen=16)
        self._scene = Scene()
        self._unpaired_since: float | None = None
        self._wanted_changed = node.create_guard_condition(self._update_subscription)
        subscribe_to_scenes(node, "scene", self._on_scene)

    def want(self, wanted: bool) -> None:
        """Start or stop the pictures, from any thread."""
        self._wanted = wanted
        self._wanted_changed.trigger()

    def _update_subscription(self) -> None:
        if self._wanted and not self._subscription:
            self._subscription = self._node.create_subscription(
                CompressedImage, "preview", self._on_picture, qos.NEWEST
            )
        elif self._subscription and not self._wanted:
            self._node.destroy_subscription(self._subscription)
            self._subscription = None
            self._pictures.clear()
            self.deliver(None, Scene(still=self._scene.still, frame_id=self._scene.frame_id))

    def _on_picture(self, message: CompressedImage) -> None:
        stamp, jpeg = time_from_msg(message.header.stamp), bytes(message.data)
        self._pictures.append((stamp, jpeg))
        if stamp == self._scene.stamp_ns and self._scene.width:
            self.deliver(jpeg, self._scene)
        elif self._unpaired_since is None:
            self._unpaired_since = time.monotonic()
        elif time.monotonic() - self._unpaired_since > _UNPAIRED_SECONDS:
            self.deliver(jpeg, Scene(stamp_ns=stamp, frame_id=message.header.frame_id))

    def _on_scene(self, scene: Scene) -> None:
        self._scene, self._unpaired_since = scene, None
        if scene.problem and not scene.width:  # An unreadable photo has no picture.
            self.deliver(None, scene)
        elif jpeg := dict(self._pictures).get(scene.stamp_ns):
            self.deliver(jpeg, scene)
