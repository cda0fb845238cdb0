import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from colour_learner.errors import Refusal
from colour_learner.values import Scene, SceneObject
from colour_learner.vision.geometry.boxes import enclosing_box
from colour_learner.vision.geometry.cones import fit_cone
from colour_learner.vision.geometry.depth_checks import check_depth
from colour_learner.vision.geometry.placement import placed
from colour_learner.vision.samples import Region
from support.ray_casting import Viewpoint, region_of

BAR = (0.14, 0.035, 0.03)


def on_table(view, region, frame):
    return view.to_table.object(placed(SceneObject("a", region.box), region, frame, view.plane))


@pytest.mark.parametrize("elevation", [30, 50, 90])
@pytest.mark.parametrize("yaw", [-1.2, 0.0, 0.6, 1.5])
def test_a_bars_box_has_its_centre_size_and_yaw(elevation, yaw):
    view = Viewpoint(elevation)
    box = on_table(view, *view.box(0.03, -0.1, BAR, yaw)).oriented_box
    assert box.centre == pytest.approx((0.03, -0.1, 0.015), abs=0.005)
    assert box.size == pytest.approx(BAR, abs=0.01)
    assert box.yaw == pytest.approx(yaw, abs=math.radians(5))
    assert Rotation.from_quat(box.orientation).as_rotvec() == pytest.approx(
        [0, 0, box.yaw], abs=1e-5
    )


@pytest.mark.parametrize("elevation", [30, 50, 90])
def test_a_balls_box_holds_the_back_that_cannot_be_seen(elevation):
    view = Viewpoint(elevation)
    box = on_table(view, *view.ball(0.02, 0.08, 0.05)).oriented_box
    assert box.centre == pytest.approx((0.02, 0.08, 0.05), abs=0.005)
    assert box.size == pytest.approx((0.1, 0.1, 0.1), abs=0.01)


@pytest.mark.parametrize("elevation", [30, 50, 90])
@pytest.mark.parametrize("radius, height", [(0.03, 0.1), (0.05, 0.05)])
def test_a_cones_box_holds_the_foot_that_is_lost_in_the_tables_noise(elevation, radius, height):
    view = Viewpoint(elevation)
    view.plane = replace(view.plane, roughness=0.005)
    box = on_table(view, *view.cone(0.02, 0.08, radius, height)).oriented_box
    assert box.centre == pytest.approx((0.02, 0.08, height / 2), abs=0.003)
    assert box.size == pytest.approx((2 * radius, 2 * radius, height), abs=0.007)


@pytest.mark.parametrize(
    "radius_at, is_cone",
    [
        (lambda z: 0.04 - 0.4 * z, True),
        (lambda z: 0.04 - 0.2 * z, False),
        (lambda z: np.where(z < 0.06, 0.04, 0.008), False),
        (lambda z: 0.04 * np.sqrt(1 - z / 0.1), False),
    ],
    ids=["cone", "upturned cup", "bottle", "dome"],
)
def test_other_things_that_narrow_upwards_are_not_taken_for_cones(radius_at, is_cone):
    angle, z = np.random.default_rng(0).uniform((0, 0.005), (np.pi, 0.095), (1000, 2)).T
    points = np.column_stack([radius_at(z) * np.cos(angle), radius_at(z) * np.sin(angle), z])
    assert (fit_cone(points) is not None) == is_cone


def test_a_mask_that_spills_over_an_edge_takes_no_points_from_the_table_behind():
    view = Viewpoint()
    _, frame = view.box(0, 0, (0.06, 0.06, 0.12), 0)
    spilled = cv2.dilate(np.uint8(frame.image[..., 0] == 30), None, iterations=10) > 0
    smeared = replace(frame, depth=cv2.GaussianBlur(frame.depth, (0, 0), 1))
    points = on_table(view, region_of(spilled), smeared).surface.points
    assert points[:, 0].max() < 0.045  # Its back is at 0.03, and the table is seen again at 0.2.


@pytest.mark.parametrize("size", [(320, 240), (640, 480), (1280, 960), (200, 200)])
def test_depth_of_any_resolution_gives_points_on_the_surface(size):
    view = Viewpoint()
    region, frame = view.ball(0, 0.1, 0.05)
    depth = cv2.resize(frame.depth, size, interpolation=cv2.INTER_NEAREST_EXACT)
    thing = on_table(view, region, replace(frame, depth=depth))
    assert math.dist(thing.position, (0, 0.1, 0.05)) == pytest.approx(0.05, abs=0.002)
    radii = np.linalg.norm(thing.surface.points - (0, 0.1, 0.05), axis=1)
    assert np.quantile(np.abs(radii - 0.05), 0.95) < 0.008
    assert thing.size[:2] == pytest.approx((0.1, 0.1), abs=0.01)


@pytest.mark.parametrize(
    "lack", [{"depth": None}, {"camera": None}, {"depth": np.full((4, 4), np.nan, np.float32)}]
)
def test_an_object_that_loses_its_depth_keeps_its_mask_and_no_old_position(lack):
    view = Viewpoint()
    region, frame = view.ball(0, 0, 0.05)
    thing = placed(on_table(view, region, frame), region, replace(frame, **lack), view.plane)
    assert thing.position is thing.size is thing.oriented_box is thing.surface.points is None
    assert (thing.surface.mask == region.mask).all()


@pytest.mark.parametrize("width, height", [(1, 1), (2, 1), (1, 40), (640, 480)])
def test_a_speck_or_the_whole_table_is_placed(width, height):
    view = Viewpoint()
    region = Region((0, 0, width, height), np.ones((height, width), bool))
    thing = on_table(view, region, view.ball(0, 0, 0.001)[1])
    assert thing.position[2] == pytest.approx(0, abs=0.003)
    assert np.isfinite(thing.oriented_box.centre).all() and min(thing.oriented_box.size) > 0


def test_without_a_plane_there_is_only_a_box_about_the_points():
    region, frame = Viewpoint(90).box(0, 0, BAR, 0)
    thing = placed(SceneObject("a", region.box), region, frame, None)
    assert thing.oriented_box is None
    assert enclosing_box(thing).centre == pytest.approx((0, 0, 0.57), abs=0.003)


def test_the_plane_is_level_in_the_tables_frame():
    view = Viewpoint()
    scene = view.to_table.scene(Scene(plane=view.plane.coefficients, frame_id="lens"))
    assert (scene.frame_id, scene.plane) == ("table", pytest.approx((0, 0, 1, 0), abs=1e-6))


@pytest.mark.parametrize("metres, cause", [(np.nan, "all zero"), (800, "units"), (0.001, "units")])
def test_blank_depth_and_wrong_units_are_refused(metres, cause):
    check_depth(np.full((48, 64), 0.8, np.float32))
    with pytest.raises(Refusal, match=cause):
        check_depth(np.full((48, 64), metres, np.float32))
