from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from colour_learner.errors import Refusal
from colour_learner.vision.geometry.camera import CameraModel, rays
from show_and_tell_app.datasets.calibration import (
    Calibration,
    camera_from_info,
    parse_intrinsics,
    read_camera_info,
)

K = (440.0, 0, 305, 0, 436, 243, 0, 0, 1)
P = (390.0, 0, 300, 0, 0, 410, 240, 0, 0, 0, 1, 0)
BARREL = (-0.36, 0.11, 0.001, 0.0005, 0)
WIDE = Calibration(K, 640, 480, "plumb_bob", BARREL, P)
YAML = f"""\
image_width: 640
image_height: 480
camera_name: wide
camera_matrix:
  rows: 3
  cols: 3
  data: {list(K)}
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.36, 0.11, 1e-3, 5e-04, 0.]
projection_matrix:
  rows: 3
  cols: 4
  data: {list(P)}
"""


def projected(directions, calibration):
    """Where OpenCV's own lens models put these directions on the whole sensor."""
    lens = np.reshape(calibration.k, (3, 3)), np.float64(calibration.d)
    project = (
        cv2.fisheye.projectPoints if "equi" in calibration.distortion_model else cv2.projectPoints
    )
    points = directions.reshape(-1, 1, 3).astype(float)
    return project(points, np.zeros(3), np.zeros(3), *lens)[0].reshape(*directions.shape[:-1], 2)


@pytest.mark.parametrize(
    "model, coefficients",
    [
        ("plumb_bob", BARREL),
        ("rational_polynomial", (0.5, 0.1, 0.001, 0, 0.02, 0.7, 0.1, 0.03)),
        ("equidistant", (-0.02, 0.04, -0.03, 0.005)),
        ("equidistant", (0, 0, 0, 0)),
    ],
)
@pytest.mark.parametrize("roi, binning", [((0, 0, 0, 0), 1), ((100, 40, 400, 200), 2)])
def test_each_pixels_ray_projects_back_onto_it(model, coefficients, roi, binning):
    calibration = Calibration(K, 640, 480, model, coefficients, P, (binning, binning), roi)
    shape = ((roi[3] or 480) // binning, (roi[2] or 640) // binning)
    found = projected(rays(calibration.camera(shape), shape, shape)[::13, ::13], calibration)
    pixels = np.dstack(np.indices(shape)[::-1])[::13, ::13]
    assert np.abs(found - ((pixels + 0.5) * binning - 0.5 + roi[:2])).max() < 0.2


def test_a_pixel_that_the_lens_model_cannot_reach_has_no_ray():
    camera = replace(WIDE, d=(-0.5, 0, 0, 0, 0)).camera((480, 640))
    directions = rays(camera, (480, 640), (48, 64))
    assert np.isnan(directions[0, 0]).all() and np.isfinite(directions[24, 32]).all()


def test_a_rectified_image_follows_p_or_else_k():
    assert WIDE.camera((480, 640), rectified=True) == CameraModel(390, 410, 300, 240)
    assert replace(WIDE, p=(0,) * 12).camera((480, 640), True) == CameraModel(440, 436, 305, 243)
    assert WIDE.camera((240, 320), True) == CameraModel(195, 205, 149.75, 119.75)


def test_a_rectified_region_of_interest_starts_where_its_corners_land():
    pinhole = replace(WIDE, d=(), roi=(85, 25, 440, 436), rectify_roi=True)
    camera = pinhole.camera((410, 390), rectified=True)
    assert (camera.fx, camera.cx, camera.cy) == pytest.approx((390, 195, 205), abs=1.1)


@pytest.mark.parametrize("names", ["kdp", "KDP"])
def test_messages_of_ros_1_and_2_are_read(names):
    roi = SimpleNamespace(x_offset=0, y_offset=0, width=0, height=0, do_rectify=False)
    info = SimpleNamespace(width=640, height=480, binning_x=0, binning_y=0, roi=roi)
    vars(info).update(zip(names, map(np.array, (K, BARREL, P)), strict=True))
    info.distortion_model = "plumb_bob"
    assert camera_from_info(info, (480, 640, 3)) == WIDE.camera((480, 640))


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"k": (0,) * 9}, "not calibrated"),
        ({"k": (np.nan, *K[1:])}, "not finite"),
        ({"d": (np.nan, 0, 0, 0, 0)}, "not finite"),
        ({"distortion_model": "double_sphere"}, "double_sphere"),
        ({"d": (0.1, 0.2)}, "2 distortion coefficients"),
        ({"width": 1280, "height": 720}, "for 1280x720 images"),
    ],
)
def test_a_calibration_that_would_give_wrong_positions_is_refused(change, cause):
    with pytest.raises(Refusal, match=cause):
        replace(WIDE, **change).camera((480, 640))


@pytest.mark.parametrize("header", ["", "%YAML:1.0\n---\n"])
def test_the_calibration_file_is_read(tmp_path, header):
    (tmp_path / "a.yaml").write_text(header + YAML)
    assert read_camera_info(tmp_path / "a.yaml") == WIDE


@pytest.mark.parametrize("text", ["", "[1]", "a: [", "width: 3", YAML.replace("305", "x"), None])
def test_another_file_is_refused_by_name(tmp_path, text):
    if text is not None:
        (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(Refusal, match=r"a\.yaml"):
        read_camera_info(tmp_path / "a.yaml")


def test_four_numbers_are_intrinsics():
    for given in ("525, 520,319.5,239.5", [525, 520, 319.5, 239.5]):
        assert parse_intrinsics(given).camera((480, 640)) == CameraModel(525, 520, 319.5, 239.5)
    for bad in ("1,2,3", "a,b,c,d", "0,1,1,1", "1,1,nan,1", None, [1, 1, 1, []]):
        with pytest.raises(Refusal, match="intrinsics"):
            parse_intrinsics(bad)
