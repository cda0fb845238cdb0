"""Look up in tf2 where an image was taken from."""

from importlib.util import find_spec
from typing import Any

from rclpy.node import Node
from rclpy.time import Time

from colour_learner.errors import Refusal
from colour_learner.vision.geometry.transforms import RigidTransform
from show_and_tell_app.nodes.conversions.geometry import point_from_msg, quaternion_from_msg

_REWIND_NS = 1_000_000_000
"""A stamp this far before the last means that a bag has looped or a simulation was reset."""


class TransformNotReady(Refusal):
    """tf2 lacks the transform, which may yet arrive."""


class TargetFrames:
    """Listens to /tf only from the first look-up on, as a busy /tf is costly in Python."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._listener: Any = None
        self._last_stamp_ns = 0

    def note_stamp(self, stamp_ns: int) -> None:
        """Note a camera frame's stamp, and clear tf2's buffer if time has jumped back.

        Otherwise tf2 would reject every transform after the jump.
        """
        if self._listener and stamp_ns < self._last_stamp_ns - _REWIND_NS:
            self._listener.buffer.clear()
        self._last_stamp_ns = stamp_ns

    def lookup(self, target: str, source: str, stamp_ns: int) -> RigidTransform:
        """Return the transform at the stamp, without waiting for it."""
        target, source = target.lstrip("/"), source.lstrip("/")
        if target == source:
            return RigidTransform(target)
        if not (self._listener or find_spec("tf2_ros")):
            raise Refusal(
                f"target_frame {target!r} needs tf2_ros, which this ROS lacks. "
                "The private ROS of ./run has none; source an install of ROS 2 Jazzy"
            )
        if not source:
            raise Refusal(f"the image has no frame_id, so tf2 cannot link it to {target!r}")
        import tf2_ros  # type: ignore[import-not-found]

        self._listener = self._listener or tf2_ros.TransformListener(tf2_ros.Buffer(), self._node)
        try:
            found = self._listener.buffer.lookup_transform(
                target, source, Time(nanoseconds=stamp_ns)
            )
        except tf2_ros.TransformException as error:
            raise TransformNotReady(
                f"no transform from {source!r} to {target!r}: {error}"
            ) from error
        transform = found.transform
        return RigidTransform(
            target, point_from_msg(transform.translation), quaternion_from_msg(transform.rotation)
        )
