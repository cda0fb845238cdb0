import struct

import cv2
import numpy as np
import pytest

from colour_learner.errors import Refusal
from colour_learner.vision.images.compressed import decode_compressed, decode_compressed_depth

RED = np.full((8, 8, 3), (0, 0, 200), np.uint8)


def png(pixels):
    return cv2.imencode(".png", pixels)[1].tobytes()


@pytest.mark.parametrize(
    "image_format, encoded",
    [
        ("jpeg", RED),
        ("", RED),
        ("rgb8; jpeg compressed bgr8", RED),
        ("rgb8; jpeg compressed rgb8", RED[..., ::-1]),
        ("bgr8; png compressed rgb8", RED[..., ::-1]),
    ],
)
def test_red_is_red_in_each_channel_order(image_format, encoded):
    assert (decode_compressed(png(encoded), image_format).image == RED).all()


@pytest.mark.parametrize(
    "image_format, header, value",
    [
        ("png", b"", 800),
        ("16UC1; compressedDepth png", bytes(12), 800),
        ("32FC1; compressedDepth", struct.pack("<iff", 0, 10100, -1009), 11616),
    ],
)
def test_depth_comes_in_metres(image_format, header, value):
    depth = decode_compressed_depth(header + png(np.uint16([[0, value]])), image_format)
    assert np.isnan(depth[0, 0]) and depth[0, 1] == pytest.approx(0.8)


@pytest.mark.parametrize(
    "data, image_format",
    [(png(RED), "png"), (b"", "16UC1; compressedDepth"), (bytes(40), "16UC1; compressedDepth rvl")],
)
def test_unreadable_depth_is_refused(data, image_format):
    with pytest.raises(Refusal, match="depth"):
        decode_compressed_depth(data, image_format)
