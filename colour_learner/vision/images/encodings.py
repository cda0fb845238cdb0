"""Turn the bytes of a `sensor_msgs/Image` into pixels."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.errors import Refusal
from colour_learner.vision.images.frame import Depth
from colour_learner.vision.samples import Image

Bytes = bytes | memoryview

# OpenCV names a Bayer pattern by its second row, and ROS by its first.
_BAYER = {
    "rggb": cv2.COLOR_BayerBG2BGR,
    "bggr": cv2.COLOR_BayerRG2BGR,
    "gbrg": cv2.COLOR_BayerGR2BGR,
    "grbg": cv2.COLOR_BayerGB2BGR,
}
_LAYOUTS = {
    "bgr": (3, None),
    "rgb": (3, cv2.COLOR_RGB2BGR),
    "bgra": (4, cv2.COLOR_BGRA2BGR),
    "rgba": (4, cv2.COLOR_RGBA2BGR),
    "mono": (1, cv2.COLOR_GRAY2BGR),
    **{f"bayer_{pattern}": (1, code) for pattern, code in _BAYER.items()},
}
_PACKED: dict[str, tuple[int, int, int | None]] = {
    **{
        f"{name}{bits}": (bits // 8, channels, code)
        for name, (channels, code) in _LAYOUTS.items()
        for bits in (8, 16)
    },
    "8uc1": (1, 1, cv2.COLOR_GRAY2BGR),
    "8uc3": (1, 3, None),
    "8uc4": (1, 4, cv2.COLOR_BGRA2BGR),
    "uyvy": (1, 2, cv2.COLOR_YUV2BGR_UYVY),
    "yuv422": (1, 2, cv2.COLOR_YUV2BGR_UYVY),
    "yuyv": (1, 2, cv2.COLOR_YUV2BGR_YUY2),
    "yuv422_yuy2": (1, 2, cv2.COLOR_YUV2BGR_YUY2),
}
"""Bytes a channel, channels a pixel, and the conversion to BGR."""
MONOCHROME = ("mono8", "mono16", "8uc1")
_HALF_CHROMA = {"nv21": cv2.COLOR_YUV2BGR_NV21, "nv12": cv2.COLOR_YUV2BGR_NV12}
_DEPTH = {"16uc1": ("u2", 0.001), "mono16": ("u2", 0.001), "32fc1": ("f4", 1.0)}
"""The type of a value, and its unit in metres."""

# BT.601 with video levels, as OpenCV uses for the other YUV layouts.
_YUV_TO_BGR = np.array(
    [[1.164, 2.018, 0.0, -276.9], [1.164, -0.391, -0.813, 135.5], [1.164, 0.0, 1.596, -222.9]]
)


class BitDepthEstimator:
    """Tracks how many of 16 bits a camera fills. One of 10 or 12 would otherwise look black."""

    def __init__(self) -> None:
        self._brightest = 0

    def to_eight_bits(self, values: NDArray[np.uint16]) -> NDArray[np.uint8]:
        """Scale by the brightest value in any frame so far, so that a dark frame stays dark."""
        self._brightest = max(self._brightest, int(values.max()))
        bits = next(bits for bits in (10, 12, 16) if self._brightest < 1 << bits)
        return (values >> (bits - 8)).astype(np.uint8)


def decode_colour(
    data: Bytes,
    encoding: str,
    width: int,
    height: int,
    step: int,
    big_endian: bool,
    bit_depth: BitDepthEstimator | None = None,
) -> Image:
    """Decode a colour, Bayer, YUV or mono image into BGR pixels that share no
    memory with `data`.
    """
    name = encoding.lower()
    if name in _HALF_CHROMA:
        _need_even(encoding, width, height)
        planes = _rows(data, encoding, height * 3 // 2, width, step)
        return cv2.cvtColor(planes, _HALF_CHROMA[name])
    if name == "nv24":
        return _decode_nv24(data, width, height, step)
    if name not in _PACKED:
        known = ", ".join([*_PACKED, *_HALF_CHROMA, "nv24"])
        raise Refusal(f"cannot read the image encoding {encoding!r}; these work: {known}")

    size, channels, conversion = _PACKED[name]
    if channels == 2:
        _need_even(encoding, width)
    rows = _rows(data, encoding, height, width * channels * size, step)
    if size == 2:
        rows = (bit_depth or BitDepthEstimator()).to_eight_bits(_values(rows, "u2", big_endian))
    pixels = rows.reshape(height, width, channels)
    return pixels.copy() if conversion is None else cv2.cvtColor(pixels, conversion)


def decode_depth(
    data: Bytes, encoding: str, width: int, height: int, step: int, big_endian: bool
) -> Depth:
    if encoding.lower() not in _DEPTH:
        raise Refusal(f"cannot read the depth encoding {encoding!r}; 16UC1 and 32FC1 work")
    kind, unit = _DEPTH[encoding.lower()]
    rows = _rows(data, encoding, height, width * np.dtype(kind).itemsize, step)
    return in_metres(_values(rows, kind, big_endian), unit)


def in_metres(values: NDArray[Any], unit: float) -> Depth:
    """Scale depth readings, and mark as NaN those that mean "unknown"."""
    depth = np.multiply(values, np.float32(unit), dtype=np.float32)
    if values.dtype.kind == "f":
        np.maximum(depth, 0, out=depth)
    with np.errstate(invalid="ignore"):
        depth *= depth / depth  # NaN for zero and infinity, at a third of the cost of a mask.
    return depth


def _rows(data: Bytes, encoding: str, count: int, length: int, step: int) -> NDArray[np.uint8]:
    """View the data as `count` rows of `length` bytes, without the padding between them."""
    if count <= 0 or length <= 0:
        raise Refusal(f"the {encoding} image has no pixels")
    if step < length:
        raise Refusal(f"the {encoding} image's step is {step}, but a row needs {length} bytes")
    flat = np.frombuffer(data, np.uint8)
    if flat.size < count * step:
        raise Refusal(f"the {encoding} image has {flat.size} bytes, but needs {count * step}")
    return flat[: count * step].reshape(count, step)[:, :length]


def _values(rows: NDArray[np.uint8], kind: str, big_endian: bool) -> NDArray[Any]:
    return np.ascontiguousarray(rows).view((">" if big_endian else "<") + kind)


def _need_even(encoding: str, *sides: int) -> None:
    if any(side % 2 for side in sides):
        size = " by ".join(map(str, sides))
        raise Refusal(f"a {encoding} image cannot measure {size} pixels: they come in pairs")


def _decode_nv24(data: Bytes, width: int, height: int, step: int) -> Image:
    luma = _rows(data, "nv24", height, width, step)
    chroma_plane = memoryview(data).cast("B")[height * step :]
    chroma = _rows(chroma_plane, "nv24 chroma", height, 2 * width, 2 * step)
    return cv2.transform(np.dstack([luma, chroma.reshape(height, width, 2)]), _YUV_TO_BGR)
