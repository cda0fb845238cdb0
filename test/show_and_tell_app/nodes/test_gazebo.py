import math
import os
from itertools import islice

import numpy as np
import pytest
from show_and_tell import msg, srv

from show_and_tell_app.gazebo.props import deal_props
from show_and_tell_app.nodes.conversions.scenes import object_from_msg
from support.gazebo import Gazebo, Relay, camera_in_world
from support.ros import result_of

pytestmark = [pytest.mark.real_gazebo, pytest.mark.timeout(900)]


@pytest.fixture
def gazebo(graph, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    gazebo = Gazebo(tmp_path)
    relay = Relay(graph.node, gazebo.inside)
    yield
    relay.close()
    gazebo.close()


def test_the_robot_learns_from_the_camera(graph, gazebo):
    graph.start_robot(use_sim_time=True)
    tutor = graph.start("gazebo_tutor", simulated=True, objects=40, tests=20, use_sim_time=True)
    text, accuracy, _ = result_of(tutor, patience=800)
    print(text)
    assert accuracy >= 0.95


def test_next_brings_objects_and_find_locates_them_within_2_cm(graph, gazebo):
    seed = next(
        seed
        for seed in range(1000)
        if [exhibit.thing.shape for exhibit in islice(deal_props(seed), 2)] == ["ball", "cube"]
    )
    graph.start_robot(use_sim_time=True)
    scenes = graph.listen(msg.Scene, "scene")
    graph.start("gazebo_tutor", seed=seed)
    talked_about = {""}
    for exhibit in islice(deal_props(seed), 2):
        talked_about.add(
            graph.turns.wait(lambda turn: turn.object_id not in talked_about).object_id
        )
        phrase = "{colour} {shape}".format(**exhibit.truth)
        graph.say(f"this is a {phrase}")
        scenes.next()
        answer = graph.call(srv.Find, "find", phrase=f"the {phrase}")
        assert (answer.status, answer.header.frame_id) == (answer.FOUND, "camera_optical")

        prop, thing = exhibit.thing, answer.matches[0].object
        in_world = camera_in_world().object(object_from_msg(thing, {}))
        x, y, z = np.subtract(in_world.position, prop.centre)
        cos, sin = math.cos(prop.turn), math.sin(prop.turn)
        local = [x * cos + y * sin, y * cos - x * sin, z]
        reach = np.linalg.norm(local, 2 if prop.shape == "ball" else np.inf)
        print(f"{prop.shape}: {1000 * (reach - prop.size / 2):.1f} mm from its surface")
        assert reach == pytest.approx(prop.size / 2, abs=0.02)
        assert prop.size / 2 < max(thing.size.x, thing.size.y, thing.size.z) < 2 * prop.size
        graph.say("next")
