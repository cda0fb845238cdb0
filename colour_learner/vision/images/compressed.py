"""Turn the data and format of a `sensor_msgs/CompressedImage` into pixels."""

import io
import struct
from dataclasses import replace

import numpy as np
from PIL import Image as Pillow

from colour_learner.errors import Refusal
from colour_learner.vision.images.encodings import Bytes, in_metres
from colour_learner.vision.images.frame import Depth, Frame
from colour_learner.vision.images.photos import MAX_PIXELS, decode_frame

_DEPTH_HEADER = struct.Struct("<iff")
"""What `compressedDepth` puts before its PNG: a format, and A and B of depth = A / (value - B)."""


def decode_compressed(data: Bytes, image_format: str) -> Frame:
    """Decode an image of a format such as "jpeg" or "rgb8; jpeg compressed bgr8"."""
    if "compresseddepth" in image_format.lower():
        raise Refusal(f"the camera's image is a depth image: {image_format!r}")
    frame = decode_frame(bytes(data), "the camera's image")
    # The last word names the channel order that the encoder was given, which it took for BGR.
    if "compressed rgb" in image_format.lower():
        return replace(frame, image=np.ascontiguousarray(frame.image[..., ::-1]))
    return frame


def decode_compressed_depth(data: Bytes, image_format: str) -> Depth:
    """Decode a 16-bit PNG in millimetres, or image_transport's `compressedDepth`, into metres."""
    name, data = image_format.lower(), bytes(data)
    if "rvl" in name:
        raise Refusal("cannot read RVL depth; set the transport's format to png, or use raw depth")
    has_header = "compresseddepth" in name
    values = _sixteen_bit_png(data[_DEPTH_HEADER.size :] if has_header else data)
    if not (has_header and name.startswith("32fc1")):
        return in_metres(values, 0.001)
    _, scale, offset = _DEPTH_HEADER.unpack_from(data)
    with np.errstate(all="ignore"):
        return in_metres(np.where(values > 0, scale / (values - np.float32(offset)), 0), 1.0)


def _sixteen_bit_png(data: bytes) -> Depth:
    """Decode a 16-bit grey PNG, or refuse and say what the data is instead."""
    try:
        with Pillow.open(io.BytesIO(data), formats=["PNG", "JPEG"]) as image:
            if image.format != "PNG":
                fault = "is a JPEG"
            elif not image.mode.startswith("I"):
                fault = "has only 8 bits" if image.mode == "L" else "has colour or too few bits"
            elif image.width * image.height > MAX_PIXELS:
                fault = "is too large"
            else:
                return np.asarray(image).astype(np.float32)
    except Pillow.DecompressionBombError:
        fault = "is too large"
    except (OSError, SyntaxError, ValueError):
        fault = "is damaged or in another format"
    raise Refusal(f"the depth image {fault}; it must be a 16-bit grey PNG")
