"""The `views` and `scene` topics, which carry each view's pictures only when they are needed."""

import time
from collections.abc import Callable

from rclpy.subscription import Subscription
from show_and_tell import msg

from colour_learner.values import Scene, View
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import PartNode
from show_and_tell_app.nodes.conversions.scenes import scene_from_msg, scene_to_msg

# A receiver that has missed a view, as over a cut link, is whole again within this time.
RESEND_SECONDS = 1.0


def _views(scene: Scene) -> dict[str, View]:
    return {thing.view.id: thing.view for thing in scene.objects if thing.view}


class ScenePublisher:
    def __init__(self, node: PartNode, topic: str) -> None:
        self._publisher = node.greeting_publisher(msg.Scene, topic, qos.SCENES, self._greet)
        self._scene: Scene | None = None
        self._sent: set[str] = set()
        self._resent_at = 0.0

    def publish(self, scene: Scene) -> None:
        now = time.monotonic()
        if now - self._resent_at > RESEND_SECONDS:
            self._sent, self._resent_at = set(), now
        views = _views(scene)
        unsent = [view for view in views.values() if view.id not in self._sent]
        self._publisher.publish(scene_to_msg(scene, unsent))
        self._scene, self._sent = scene, set(views)

    def _greet(self) -> None:
        """A camera's next frame will do. An old one, sent again, would pass for fresh."""
        self._sent = set()
        if self._scene and self._scene.still:
            self.publish(self._scene)


def subscribe_to_scenes(
    node: PartNode, topic: str, callback: Callable[[Scene], None]
) -> Subscription:
    """Passes on only those scenes whose views have all arrived."""
    views: dict[str, View] = {}

    def receive(message: msg.Scene) -> None:
        nonlocal views
        scene = scene_from_msg(message, views)
        views = _views(scene)
        if all(thing.view_id in views for thing in message.objects if thing.view_id):
            callback(scene)

    return node.create_subscription(msg.Scene, topic, receive, qos.SCENES)
