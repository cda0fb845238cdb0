"""Depth, calibrations, masks, bags and the JSON lines that point and search."""

import cv2
import numpy as np
import pytest
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

from colour_learner.errors import Refusal
from colour_learner.vision.detection.masks import bounds, overlap
from show_and_tell_app.datasets.bags import BagTopics, bag_frames
from support.app import JsonTeaching, cli, json_lines, save_photo
from support.filming import RED, Thing, draw, plain

LENS = "525,525,319.5,239.5"
BALL = Thing(RED, 300, 220)


def write_bag(path, streams, frames=8):
    """`streams` gives each topic's picture. A path that ends in .bag is of ROS 1."""
    ros1 = path.suffix == ".bag"
    store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_JAZZY)
    serialise, kind = store.serialize_ros1 if ros1 else store.serialize_cdr, "sensor_msgs/msg/Image"
    with rosbag1.Writer(path) if ros1 else rosbag2.Writer(path, version=8) as bag:
        links = {topic: bag.add_connection(topic, kind, typestore=store) for topic in streams}
        for number in range(frames):
            stamp = store.types["builtin_interfaces/msg/Time"](5, number * 10**8)
            header = store.types["std_msgs/msg/Header"](*[0] * ros1, stamp, "lens")
            for topic, picture in streams.items():
                encoding, data = (
                    "bgr8" if picture.ndim == 3 else "16UC1",
                    picture.view(np.uint8).ravel(),
                )
                message = store.types[kind](
                    header, *picture.shape[:2], encoding, 0, picture.strides[0], data
                )
                bag.write(links[topic], 5 * 10**9 + number * 10**8, serialise(message, kind))
    return path


def test_describe_writes_masks_and_places_in_the_order_of_its_objects(data, tmp_path):
    result = cli(
        *(
            "describe",
            data / "osd/rgb/test44.jpg",
            "--depth",
            data / "osd/depth",
            "--intrinsics",
            LENS,
        ),
        *("--masks", tmp_path / "masks", "--json", "--memory", ":memory:"),
    )
    objects = json_lines(result)[0]["objects"]
    labels = cv2.imread(str(tmp_path / "masks/test44.png"), cv2.IMREAD_UNCHANGED)
    assert len(objects) == labels.max() == 5
    for number, thing in enumerate(objects, 1):
        assert overlap(bounds(labels == number), thing["box"]) > 0.9
        assert 0.5 < thing["position"][2] < 1.2 and max(thing["size"]) < 0.4


def test_a_thing_is_pointed_at_taught_and_found(data, tmp_path):
    shot = {"depth": data / "osd/depth/test44.png", "intrinsics": [525, 525, 319.5, 239.5]}
    with JsonTeaching(tmp_path / "memory.db") as robot:
        first = robot.send(show=data / "osd/rgb/test44.jpg", **shot)["topic"]
        pointed = robot.send(attend=[385, 255])["topic"]
        assert pointed["id"] != first["id"]
        assert robot.send(say="this is a white cup")["topic"] == pointed
        found = robot.send(find="the cup")
        assert found["status"] == "found" and found["matches"][0]["box"] == pointed["box"]
        assert robot.send(say="ignore that")["topic"] is None
        assert robot.send(find="the cup")["status"] != "found"
        outside = robot.send(attend=[700, 0, 800, 50])
        assert (
            "no pixels in the 640 by 480 picture" in outside["error"] and outside["topic"] is None
        )
        assert "[x, y]" in robot.send(attend=[1, 2, 3])["error"]


def test_bad_depth_is_refused_with_its_cause(tmp_path):
    photo = save_photo(tmp_path / "photo.png", draw([BALL]))
    causes = {
        "must be aligned": save_photo(tmp_path / "a.png", np.full((300, 640), 800, np.uint16)),
        "16-bit": photo,
        "no readings": save_photo(tmp_path / "b.png", np.zeros((480, 640), np.uint16)),
        "No such file": tmp_path / "missing.png",
    }
    with JsonTeaching(":memory:") as robot:
        for cause, depth in causes.items():
            assert cause in robot.send(show=photo, depth=depth)["error"]


def test_masks_never_overwrite_a_photo(tmp_path):
    photo = save_photo(tmp_path / "photo.png", draw([BALL]))
    result = cli("describe", photo, "--masks", tmp_path, "--memory", ":memory:")
    assert result.returncode and "overwrite" in result.stderr
    assert (cv2.imread(str(photo)) == draw([BALL])).all()


@pytest.mark.parametrize("name", ["recording.bag", "recording"])
def test_a_bag_is_played_to_its_end_with_no_input(tmp_path, name):
    bag = write_bag(tmp_path / name, {"/camera/image": draw([BALL])}, frames=2)
    result = cli("teach", "--bag", bag, "--until-end", "--json", "--memory", ":memory:")
    (turn,) = json_lines(result)
    assert result.returncode == 0 and turn["unprompted"]
    assert overlap(turn["topic"]["box"], BALL.box) > 0.9


def test_a_bag_gives_each_frame_its_depth(tmp_path):
    bag = write_bag(
        tmp_path / "bag", {"/rgb": plain(), "/depth": np.full((240, 320), 750, np.uint16)}
    )
    frames = list(bag_frames(bag, BagTopics(), None, False))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(8) / 10)
    assert all(frame.depth == pytest.approx(0.75) for frame in frames[:1])
    assert all(frame.depth is not None and frame.frame_id == "lens" for frame in frames)


def test_a_bag_needs_exactly_one_camera(tmp_path):
    two = write_bag(tmp_path / "two", {"/left": plain(), "/right": draw([BALL])}, 1)
    none = write_bag(tmp_path / "none", {"/depth": np.ones((48, 64), np.uint16)}, 1)
    (tmp_path / "text.bag").write_text("not a bag")
    for bag, cause in (
        (two, "/left, /right"),
        (none, "no camera topic"),
        (tmp_path / "text.bag", "not a whole"),
    ):
        with pytest.raises(Refusal, match=cause):
            bag_frames(bag, BagTopics(), None, False)
    (frame,) = bag_frames(two, BagTopics(image="right"), None, False)
    assert (frame.image == draw([BALL])).all()
