"""The `views` and `scene` topics, which carry pictures and points only when they are needed."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from rclpy.subscription import Subscription
from show_and_tell import msg

from colour_learner.values import Scene, SceneObject, Surface, View
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.geometry import surface_from_msg, surface_to_msg
from show_and_tell_app.nodes.conversions.scenes import object_to_msg, scene_from_msg, scene_to_msg

RESEND_SECONDS = 1.0
"""Every view is sent again this often, for a receiver that missed it, as over a cut link."""


def _views(scene: Scene) -> dict[str, View]:
    return {thing.view.id: thing.view for thing in scene.objects if thing.view}


class _ResendSchedule:
    """Says what to send: all that is new, and the rest in turns, so that no message is huge."""

    def __init__(self) -> None:
        self._queue: list[str] = []
        self._turns = 0.0
        self._asked_at = time.monotonic()

    def due(self, ids: Iterable[str]) -> set[str]:
        present, now = set(ids), time.monotonic()
        queue = [sent for sent in self._queue if sent in present]
        self._turns += len(queue) * min(1.0, (now - self._asked_at) / RESEND_SECONDS)
        count = math.floor(self._turns)
        due = [*queue[:count], *present.difference(queue)]
        self._queue, self._turns, self._asked_at = queue[count:] + due, self._turns - count, now
        return set(due)


class ScenePublisher:
    """Publishes scenes, with each view and surface only when it is new or due again."""

    def __init__(self, node: ComponentNode, topic: str, with_surfaces: bool = True) -> None:
        self._publisher = node.publisher_with_join_callback(
            msg.Scene, topic, qos.SCENES, self._on_join
        )
        self._with_surfaces = with_surfaces
        self._scene: Scene | None = None
        self._schedule = _ResendSchedule()
        self._surface_ids: dict[Surface, str] = {}
        self._messages: dict[str, tuple[SceneObject, msg.SceneObject]] = {}

    def publish(self, scene: Scene) -> None:
        views = _views(scene)
        surfaces = [o.surface for o in scene.objects if o.surface and self._with_surfaces]
        ids = {surface: self._surface_ids.get(surface) or new_id() for surface in surfaces}
        due = self._schedule.due([*views, *ids.values()])
        unsent = [view for view in views.values() if view.id in due]
        message = scene_to_msg(replace(scene, objects=()), unsent)
        self._messages = {
            thing.id: (
                thing,
                self._message(thing, ids.get(thing.surface, "") if thing.surface else ""),
            )
            for thing in scene.objects
        }
        message.objects = [built for _, built in self._messages.values()]
        message.surfaces = [surface_to_msg(s, ids[s]) for s in surfaces if ids[s] in due]
        self._publisher.publish(message)
        self._scene, self._surface_ids = scene, ids

    def _message(self, thing: SceneObject, surface_id: str) -> msg.SceneObject:
        """Convert an object, reusing its last message, as building them is half a crowded frame's
        cost.
        """
        before, message = self._messages.get(thing.id, (None, None))
        if message and before == thing and message.surface_id == surface_id:
            return message
        return object_to_msg(thing, surface_id)

    def _on_join(self) -> None:
        """Send everything again for a new subscriber: a photo now, a camera's scene with its next
        frame.
        """
        self._schedule = _ResendSchedule()
        if self._scene and self._scene.still:
            self.publish(self._scene)


def subscribe_to_scenes(
    node: ComponentNode, topic: str, callback: Callable[[Scene], None]
) -> Subscription:
    """Subscribe to scenes, passing on only those whose views and surfaces have all arrived."""
    views: dict[str, View] = {}
    surfaces: dict[str, Surface] = {}

    def receive(message: msg.Scene) -> None:
        nonlocal views, surfaces
        wanted = {thing.surface_id for thing in message.objects if thing.surface_id}
        surfaces = {key: surfaces[key] for key in wanted & surfaces.keys()}
        surfaces |= {s.id: surface_from_msg(s) for s in message.surfaces if s.id not in surfaces}
        scene = scene_from_msg(message, views, surfaces)
        views = _views(scene)
        has_views = all(thing.view_id in views for thing in message.objects if thing.view_id)
        if has_views and wanted <= surfaces.keys():
            callback(scene)

    return node.create_subscription(msg.Scene, topic, receive, qos.SCENES)
