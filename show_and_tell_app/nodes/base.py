"""What every node has in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.clock import Clock, ClockType
from rclpy.event_handler import PublisherEventCallbacks
from rclpy.node import Node
from rclpy.publisher import Publisher
from rclpy.qos import QoSProfile
from rclpy.timer import Timer

from show_and_tell_app.nodes import qos

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


@dataclass(frozen=True)
class Health:
    """One diagnostic status."""

    level: bytes
    message: str
    values: Mapping[str, object] = field(default_factory=dict)


class ComponentNode(Node):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.finished = False
        """Set it to end the process."""

    def close(self) -> None:
        """Release what the component holds."""

    def every(self, seconds: float, callback: Callable[[], None]) -> Timer:
        """Make a timer on the steady clock, which neither pauses nor jumps with simulated time."""
        return self.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def publisher_with_join_callback(
        self, kind: type, topic: str, profile: QoSProfile, on_join: Callable[[], None]
    ) -> Publisher:
        """Make a publisher that calls `on_join` for each new subscriber, so nodes start in any
        order.
        """
        joined = 0

        def matched(status: Any) -> None:
            nonlocal joined
            if status.total_count > joined:
                joined = status.total_count
                on_join()

        callbacks = PublisherEventCallbacks(matched=matched)
        return self.create_publisher(kind, topic, profile, event_callbacks=callbacks)

    def diagnose(self, subject: str, check: Callable[[], Health]) -> None:
        """Publish the health of a camera, a microphone or the like, once a second."""
        publisher = self.create_publisher(DiagnosticArray, "/diagnostics", qos.EVENTS)

        def publish() -> None:
            health = check()
            status = DiagnosticStatus(
                level=health.level,
                name=f"{self.get_fully_qualified_name().lstrip('/')}: {subject}",
                message=health.message,
                hardware_id=subject,
                values=[KeyValue(key=k, value=str(v)) for k, v in health.values.items()],
            )
            report = DiagnosticArray(status=[status])
            report.header.stamp = self.get_clock().now().to_msg()
            publisher.publish(report)

        self.every(1.0, publish)
