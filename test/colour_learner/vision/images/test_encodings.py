"""Every encoding gives back the picture that went in."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from colour_learner.errors import Refusal
from colour_learner.vision.images.colourless import is_colourless
from colour_learner.vision.images.encodings import BitDepthEstimator, decode_colour, decode_depth
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.messages import frame_from_message

WIDTH, HEIGHT = 24, 16
COLOURS = np.array([[(30, 60, 200), (190, 90, 40)], [(60, 170, 70), (128, 128, 128)]], np.uint8)
PICTURE = COLOURS.repeat(HEIGHT // 2, axis=0).repeat(WIDTH // 2, axis=1)
B, G, R = PICTURE.transpose(2, 0, 1).astype(float)
Y = 16 + 0.257 * R + 0.504 * G + 0.098 * B
U = 128 - 0.148 * R - 0.291 * G + 0.439 * B
V = 128 + 0.439 * R - 0.368 * G - 0.071 * B
PLANES = {"r": R, "g": G, "b": B, "a": 0 * R + 255}


def woven(*planes):
    return np.dstack(planes).reshape(len(planes[0]), -1)


def mosaic(pattern):
    rows = np.empty((HEIGHT, WIDTH))
    for place, letter in enumerate(pattern):
        cells = np.s_[place // 2 :: 2, place % 2 :: 2]
        rows[cells] = PLANES[letter][cells]
    return rows


DEEP = {
    **{order: woven(*map(PLANES.get, order)) for order in ("rgb", "bgr", "rgba", "bgra")},
    **{f"bayer_{pattern}": mosaic(pattern) for pattern in ("rggb", "bggr", "gbrg", "grbg")},
}
YUYV = woven(Y[:, ::2], U[:, ::2], Y[:, 1::2], V[:, ::2])
UYVY = woven(U[:, ::2], Y[:, ::2], V[:, ::2], Y[:, 1::2])
ROWS = {
    **{f"{name}8": rows for name, rows in DEEP.items()},
    "8UC3": DEEP["bgr"],
    "yuv422_yuy2": YUYV,
    "yuyv": YUYV,
    "yuv422": UYVY,
    "uyvy": UYVY,
    "nv21": np.vstack([Y, woven(V[::2, ::2], U[::2, ::2])]),
    "nv12": np.vstack([Y, woven(U[::2, ::2], V[::2, ::2])]),
}


def packed(rows, kind, padding):
    """The bytes, with `padding` of them after each row, and the step."""
    raw = np.ascontiguousarray(rows.astype(kind)).view(np.uint8)
    raw = np.pad(raw, ((0, 0), (0, padding)), constant_values=77)
    return raw.tobytes(), raw.shape[1]


def assert_is_the_picture(image):
    assert image.shape == PICTURE.shape and image.dtype == np.uint8
    assert np.abs(image[4::8, 6::12] - COLOURS.astype(int)).max() <= 3


@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize("encoding", ROWS)
def test_eight_bit_encodings(encoding, padding):
    data, step = packed(ROWS[encoding].round(), "u1", padding)
    assert_is_the_picture(decode_colour(memoryview(data), encoding, WIDTH, HEIGHT, step, False))


@pytest.mark.parametrize(("order", "bits"), [("<", 16), (">", 16), ("<", 12), (">", 10)])
@pytest.mark.parametrize("name", DEEP)
def test_sixteen_bit_encodings(name, order, bits):
    data, step = packed(DEEP[name] * 2 ** (bits - 8) + 1, f"{order}u2", 3)
    assert_is_the_picture(decode_colour(data, f"{name}16", WIDTH, HEIGHT, step, order == ">"))


@pytest.mark.parametrize("bits", [12, 16])
def test_a_deep_cameras_dark_frame_stays_dark(bits):
    sensor = BitDepthEstimator()
    for level in (200, 12, 3, 200):
        data, step = packed(np.full((2, 2), level << (bits - 8)), "<u2", 0)
        assert (decode_colour(data, "mono16", 2, 2, step, False, sensor) == level).all()


@pytest.mark.parametrize("padding", [0, 4])
def test_nv24(padding):
    luma, step = packed(Y.round(), "u1", padding)
    chroma, _ = packed(woven(U, V).round(), "u1", 2 * padding)
    assert_is_the_picture(decode_colour(luma + chroma, "nv24", WIDTH, HEIGHT, step, False))


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("encoding", "kind", "row"),
    [("16UC1", "u2", [1500, 0, 0, 0]), ("32FC1", "f4", [1.5, np.inf, np.nan, -1])],
)
def test_depth_is_in_metres_and_nan_where_unknown(encoding, kind, row, order):
    data, step = packed(np.array([row, row]), order + kind, 3)
    depth = decode_depth(data, encoding, 4, 2, step, order == ">")
    assert depth.dtype == np.float32 and depth[:, 0] == pytest.approx(1.5)
    assert np.isnan(depth[:, 1:]).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((bytes(48), "hsv8", 4, 4, 12), "hsv8"),
        ((bytes(47), "rgb8", 4, 4, 12), "47 bytes"),
        ((bytes(48), "rgb8", 4, 4, 11), "step is 11"),
        ((b"", "rgb8", 0, 0, 0), "no pixels"),
        ((bytes(24), "yuyv", 3, 4, 6), "pairs"),
    ],
)
def test_a_bad_frame_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(Refusal, match=cause):
        decode_colour(*arguments, False)


def test_any_header_gives_a_picture_of_its_size_or_a_refusal():
    random, decoded = np.random.default_rng(0), 0
    encodings = [*ROWS, *(f"{name}16" for name in DEEP), "nv24", "mono8", "mono16"]
    for _ in range(3000):
        width, height, step = random.integers(0, (7, 7, 40)).tolist()
        data = random.bytes(random.integers(300))
        try:
            image = decode_colour(data, random.choice(encodings), width, height, step, True)
        except Refusal:
            continue
        decoded += 1
        assert image.shape == (height, width, 3)
    assert decoded > 500


def test_a_grey_camera_is_colourless_and_a_grey_scene_is_not():
    grey = cv2.circle(np.full((120, 160), 200, np.uint8), (80, 60), 30, 40, cv2.FILLED)
    noise = np.random.default_rng(0).integers(0, 4, (120, 160, 3), np.uint8)
    header = SimpleNamespace(stamp=SimpleNamespace(sec=1, nanosec=0), frame_id="lens")
    layout = {"width": 160, "height": 120, "step": 160, "is_bigendian": 0}
    mono = SimpleNamespace(header=header, data=grey.tobytes(), encoding="mono8", **layout)
    assert is_colourless(frame_from_message(mono, 0.0))
    assert is_colourless(Frame(np.dstack([grey + noise[..., 0]] * 3), 0.0))
    assert not is_colourless(Frame(np.dstack([grey] * 3) + noise, 0.0))
    assert not is_colourless(Frame(np.dstack([grey] * 3), 0.0))
