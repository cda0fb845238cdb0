"""Subscribe to a camera's topics with whatever type and QoS it publishes them."""

from collections.abc import Callable
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode


class MatchingSubscription:
    """Takes on its publisher's type and reliability, and keeps only the newest message.

    Best effort loses many large frames, but a reliable reader gets none from a best-effort camera.
    """

    def __init__(
        self,
        node: ComponentNode,
        topic: str,
        kinds: tuple[type, ...],
        callback: Callable[[Any], None],
        accept_latched: bool = False,
    ) -> None:
        self.topic: str = node.resolve_topic_name(topic)
        self.published = False
        self.best_effort = False
        """Whether something now publishes with best effort."""
        self._node, self._name, self._callback = node, topic, callback
        self._kinds, self._accept_latched = kinds, accept_latched
        self._type_and_qos = (kinds[0], qos.NEWEST_BEST_EFFORT)
        self._subscription = node.create_subscription(
            kinds[0], topic, callback, self._type_and_qos[1]
        )
        node.every(0.25, self._follow_publishers)

    def _follow_publishers(self) -> None:
        publishers = self._node.get_publishers_info_by_topic(self.topic)
        offers = [publisher.qos_profile for publisher in publishers]
        self.published = bool(publishers)
        self.best_effort = any(offer.reliability != ReliabilityPolicy.RELIABLE for offer in offers)
        if not publishers:
            return
        name = publishers[0].topic_type.rpartition("/")[2]
        kind = next((kind for kind in self._kinds if kind.__name__ == name), self._kinds[0])
        type_and_qos = (kind, self._profile_for(offers))
        if type_and_qos != self._type_and_qos:
            self._type_and_qos = type_and_qos
            self._node.destroy_subscription(self._subscription)
            self._subscription = self._node.create_subscription(
                kind, self._name, self._callback, type_and_qos[1]
            )

    def _profile_for(self, offers: list[QoSProfile]) -> QoSProfile:
        if self.best_effort:
            return qos.NEWEST_BEST_EFFORT
        latched = all(offer.durability == DurabilityPolicy.TRANSIENT_LOCAL for offer in offers)
        return qos.LATCHED if latched and self._accept_latched else qos.NEWEST
