"""Frames from a ROS 1 or ROS 2 bag, with no ROS installed."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_typestore

from colour_learner.errors import Refusal
from colour_learner.vision.images.encodings import BitDepthEstimator
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.messages import (
    OLDEST_DEPTH_NS,
    SAME_MOMENT_NS,
    depth_from_message,
    frame_from_message,
    gap_ns,
)
from show_and_tell_app.datasets.calibration import Calibration
from show_and_tell_app.datasets.photo_files import check_aligned

_RAW, _COMPRESSED, _INFO = (
    f"sensor_msgs/msg/{name}" for name in ("Image", "CompressedImage", "CameraInfo")
)
_DEPTH_ENCODINGS = ("16uc1", "32fc1")


@dataclass(frozen=True)
class BagTopics:
    """The topics to play. An empty name means the only topic of its kind in the bag."""

    image: str = ""
    depth: str = ""


def bag_frames(
    path: Path, topics: BagTopics, calibration: Calibration | None, rectified: bool
) -> Iterator[Frame]:
    """Generate each colour frame with its depth, timed from 0.

    `calibration` replaces the bag's own. A bag that cannot be played is refused at once.
    """
    with _opened(path) as bag:
        image, depth = _camera_topics(bag, topics)
        infos = [c.topic for c in bag.connections if c.msgtype == _INFO and c.msgcount]
        if calibration is None and infos:
            nearest = max(infos, key=lambda topic: _shared_namespace(topic, image))
            calibration = Calibration.from_message(_first_message(bag, nearest))
            # A driver that was never calibrated publishes zeros.
            calibration = calibration if any(calibration.k) else None
    return _frames(path, image, depth, calibration, rectified)


def _frames(
    path: Path, image: str, depth: str, calibration: Calibration | None, rectified: bool
) -> Iterator[Frame]:
    bit_depth, started = BitDepthEstimator(), None
    with _opened(path) as bag:
        for received_ns, colour, depth_message in _paired(bag, image, depth):
            started = received_ns if started is None else started
            frame = frame_from_message(colour, (received_ns - started) / 1e9, bit_depth)
            shape = frame.image.shape
            if calibration:
                frame = replace(frame, camera=calibration.camera(shape, rectified))
            if depth_message is not None:
                metres = depth_from_message(depth_message)
                if (metres > 0).any():  # Depth cameras give a few blank frames as they start.
                    check_aligned(metres, shape)
                    frame = replace(frame, depth=metres)
            yield frame


def _paired(bag: AnyReader, image: str, depth: str) -> Iterator[tuple[int, Any, Any]]:
    """Generate each colour message, with when it was recorded and its depth message."""
    waiting: tuple[int, Any] | None = None
    newest_depth = None

    def gap(colour: Any) -> float:
        return float("inf") if newest_depth is None else gap_ns(colour, newest_depth)

    def pair(received_ns: int, colour: Any) -> tuple[int, Any, Any]:
        return received_ns, colour, newest_depth if gap(colour) <= OLDEST_DEPTH_NS else None

    wanted = [connection for connection in bag.connections if connection.topic in (image, depth)]
    for connection, received_ns, data in bag.messages(wanted):
        message = bag.deserialize(data, connection.msgtype)
        if connection.topic == depth:
            newest_depth = message
        else:
            if waiting:
                yield pair(*waiting)
            waiting = received_ns, message
        if waiting and (not depth or gap(waiting[1]) <= SAME_MOMENT_NS):
            yield pair(*waiting)
            waiting = None
    if waiting:
        yield pair(*waiting)


def _camera_topics(bag: AnyReader, chosen: BagTopics) -> tuple[str, str]:
    pictures = sorted(
        {c.topic for c in bag.connections if c.msgtype in (_RAW, _COMPRESSED) and c.msgcount}
    )
    depths = [topic for topic in pictures if _is_depth(topic, _first_message(bag, topic))]
    colours = [topic for topic in pictures if topic not in depths]
    if not colours:
        held = ", ".join(sorted(bag.topics)) or "nothing"
        raise Refusal(
            f"it has no camera topic (no colour Image or CompressedImage); it holds {held}"
        )
    aligned = [topic for topic in depths if "aligned" in topic or "registered" in topic]
    image = _one_of(colours, colours, chosen.image, "camera", "--image-topic")
    return image, _one_of(depths, aligned or depths, chosen.depth, "depth", "--depth-topic")


def _one_of(
    topics: Sequence[str], likely: Sequence[str], wanted: str, kind: str, option: str
) -> str:
    if wanted:
        for topic in topics:
            if topic.strip("/") == wanted.strip("/"):
                return topic
        raise Refusal(f"it has no {kind} topic {wanted}; it has {', '.join(topics) or 'none'}")
    if len(likely) > 1:
        raise Refusal(
            f"it has several {kind} topics: {', '.join(likely)}; choose one with {option}"
        )
    return likely[0] if likely else ""


def _is_depth(topic: str, message: Any) -> bool:
    encoding = (getattr(message, "encoding", None) or getattr(message, "format", "")).lower()
    return encoding.startswith(_DEPTH_ENCODINGS) or (
        "depth" in topic and encoding.startswith(("mono16", "png"))
    )


def _shared_namespace(one: str, other: str) -> int:
    names = zip(one.strip("/").split("/"), other.strip("/").split("/"), strict=False)
    return next((count for count, (a, b) in enumerate(names) if a != b), 0)


def _first_message(bag: AnyReader, topic: str) -> Any:
    with closing(bag.messages([c for c in bag.connections if c.topic == topic])) as messages:
        connection, _, data = next(messages)
        return bag.deserialize(data, connection.msgtype)


@contextmanager
def _opened(path: Path) -> Iterator[AnyReader]:
    if not path.exists():
        raise Refusal(f"cannot read {path}: there is no such file or folder")
    try:
        # Bags from before Iron hold no message definitions.
        with AnyReader([path], default_typestore=get_typestore(Stores.ROS2_JAZZY)) as bag:
            yield bag
    except Refusal as error:
        raise Refusal(f"cannot play the bag {path}: {error}") from error
    except Exception as error:  # rosbags passes on those of SQLite, YAML and the decompressors.
        raise Refusal(f"{path} is not a whole ROS 1 or ROS 2 bag: {error}") from error
