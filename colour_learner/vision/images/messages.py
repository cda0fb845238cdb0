"""Read `sensor_msgs` images by their fields, so that live topics and bags share one decoder."""

from dataclasses import replace
from typing import Any

from colour_learner.vision.images.compressed import decode_compressed, decode_compressed_depth
from colour_learner.vision.images.encodings import (
    MONOCHROME,
    BitDepthEstimator,
    decode_colour,
    decode_depth,
)
from colour_learner.vision.images.frame import Depth, Frame

SAME_MOMENT_NS = 20_000_000
"""Colour and depth whose stamps are this close were taken together, so no better pair will come."""
OLDEST_DEPTH_NS = 500_000_000
"""Depth this far from a colour image is still used, as some cameras give only a few a second."""


def frame_from_message(
    message: Any, time: float, bit_depth: BitDepthEstimator | None = None
) -> Frame:
    """Decode an `Image` or a `CompressedImage`, with its stamp and frame id."""
    if hasattr(message, "format"):
        frame = decode_compressed(memoryview(message.data), message.format)
    else:
        image = decode_colour(*_layout(message), bit_depth)
        frame = Frame(image, time, monochrome=message.encoding.lower() in MONOCHROME)
    return replace(frame, time=time, stamp_ns=stamp_ns(message), frame_id=message.header.frame_id)


def depth_from_message(message: Any) -> Depth:
    """Decode a depth `Image` or `CompressedImage` into metres."""
    if hasattr(message, "format"):
        return decode_compressed_depth(memoryview(message.data), message.format)
    return decode_depth(*_layout(message))


def stamp_ns(message: Any) -> int:
    return int(message.header.stamp.sec) * 10**9 + int(message.header.stamp.nanosec)


def gap_ns(first: Any, second: Any) -> int:
    return abs(stamp_ns(first) - stamp_ns(second))


def _layout(message: Any) -> tuple[memoryview, str, int, int, int, bool]:
    size = message.width, message.height, message.step
    return memoryview(message.data), message.encoding, *size, bool(message.is_bigendian)
