"""Restarts, a stalled learner, time that jumps, and robots side by side."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest
from rosgraph_msgs.msg import Clock
from show_and_tell import msg, srv
from std_msgs.msg import Header

from colour_learner.memory.store import Memory
from show_and_tell_app.locations import default_memory
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg, time_to_msg
from show_and_tell_app.studies.lesson import Specimen, accuracy
from show_and_tell_app.table import Table
from support.app import ROOT, open_learner, view_of
from support.ros import Camera, Graph


def stored(path):
    with closing(Memory(path)) as memory:
        return {word.word: word.examples for word in memory.word_index().words()}


def test_each_node_can_be_killed_and_restarted_mid_lesson(graph, tmp_path):
    settings = {"memory": tmp_path / "robot.db", "attributes": "colour"}
    robot, table = graph.start_robot(**settings), Table(3)
    scenes = graph.listen(msg.Scene, "scene")
    vocabularies = graph.listen(msg.Vocabulary, "vocabulary", qos.LATCHED)
    setting = table.setting()
    camera = Camera(graph, image_to_msg(table.picture([], setting).image, Header()))
    scenes.wait()
    colours = dict(zip(robot, ("red", "green", "blue"), strict=True))
    for (name, colour), x in zip(colours.items(), (160, 320, 480), strict=True):
        picture = table.picture([table.thing(colour, place=(x, 300))], setting)
        start, instance = len(graph.turns.items), vocabularies.wait(start=-1).instance
        camera.frame = image_to_msg(picture.image, Header())
        asked = graph.turns.wait(lambda turn: turn.object_id and turn.acts, start)

        robot[name].stop(signal.SIGKILL)
        start = len(graph.turns.items)
        robot[name] = graph.start(name, **settings)
        if name == "concept_learner":
            vocabularies.wait(lambda vocabulary, old=instance: vocabulary.instance != old)
            scenes.next()
        else:  # If the restart is slow, the old question lapses first, in a turn with no input.
            asked = graph.turns.wait(lambda t: t.input_id and t.object_id and t.acts, start)
        # The probe may hear the new learner's scenes before the dialogue does, which then refuses.
        for _ in range(100):
            turn = graph.say(f"the colour is {colour}")
            if name != "concept_learner" or turn.error != "no object is in view":
                break
            scenes.next()
        assert (turn.error, turn.object_id) == ("", asked.object_id)

    learner = open_learner(settings["memory"])
    assert stored(settings["memory"]) == dict.fromkeys(colours.values(), 1)
    for colour in colours.values():
        view = view_of(table.next(colour))
        assert learner.believe(view)["colour"].guesses[0].word == colour


def test_a_simulated_lesson_survives_a_restart_of_each_node(graph, tmp_path):
    # A short lesson could be over before the last node had been killed.
    settings = {"memory": tmp_path / "robot.db", "objects": 100_000}
    robot, tutor = graph.start_robot(**settings), graph.start("simulated_tutor", **settings)

    def wait_for_objects(count):
        wanted = count + sum(line.startswith("[object") for line in tutor.output.items)
        tutor.output.wait(lambda line: line == f"[object {wanted}]\n")

    for name in robot:
        wait_for_objects(3)
        robot[name].stop(signal.SIGKILL)
        graph.start(name, **settings)
    wait_for_objects(40)
    assert tutor.stop() == 0

    table = Table(9)
    test = [Specimen(shown.truth, view_of(shown)) for shown in (table.next() for _ in range(20))]
    assert accuracy(open_learner(settings["memory"]), test) >= 0.9


def test_a_lesson_that_cannot_be_stored_is_reported_and_not_doubled(graph, tmp_path):
    memory = tmp_path / "robot.db"
    learner = graph.start_robot(memory=memory)["concept_learner"].process
    graph.show(Table(1).next("red").image)
    learner.send_signal(signal.SIGSTOP)
    turn = graph.say("the colour is red")
    learner.send_signal(signal.SIGCONT)
    assert "did not answer" in turn.error
    assert "ack" not in [act.act for act in turn.acts]
    graph.call(srv.Teach, "teach")  # It has caught up.
    assert not graph.say("the colour is red").error
    assert stored(memory) == {"red": 1}

    graph.say("the shape is cube")
    learner.send_signal(signal.SIGSTOP)
    turn = graph.say("undo")
    learner.send_signal(signal.SIGCONT)
    assert turn.error
    graph.call(srv.Teach, "teach")
    assert stored(memory) == {"red": 1, "cube": 1}  # What was refused does not happen later.
    graph.say("undo")
    assert stored(memory) == {"red": 1}

    reported = graph.diagnostics("concept_learner: memory")
    reported("fine")
    memory.write_bytes(b"overwritten" * 1000)
    reported("damaged")


def test_a_looping_bag_does_no_harm(graph, tmp_path):
    graph.start_robot(memory=tmp_path / "robot.db", use_sim_time=True)
    scenes, image = graph.listen(msg.Scene, "scene"), Table(1).next("red").image
    camera = Camera(graph, image_to_msg(image, header_to_msg(1000 * 10**9, "")))
    clock = Camera(graph, Clock(clock=time_to_msg(1000 * 10**9)), topic="/clock")
    asked = graph.turns.wait()
    camera.frame = image_to_msg(image, header_to_msg(10**9, ""))
    clock.frame = Clock(clock=time_to_msg(10**9))
    scenes.next(lambda scene: scene.header.stamp.sec == 1)
    assert graph.say("the colour is red").object_id == asked.object_id
    assert len(graph.turns.items) == 2
    assert stored(tmp_path / "robot.db") == {"red": 1}


def test_two_robots_share_neither_topics_nor_memory(graph):
    with closing(Graph()) as other:
        for robot in (graph, other):
            robot.start_robot(memory="")
        for robot, word in ((graph, "sako"), (other, "suzili")):
            robot.show(Table(1).next().image)
            robot.say(f"the colour is {word}")
        for robot, word in ((graph, "sako"), (other, "suzili")):
            assert stored(default_memory(robot.namespace)) == {word: 1}
            assert len(robot.turns.items) == 2


def test_across_two_machines_with_the_link_cut_and_restored():
    isolated = ["unshare", "--map-root-user", "--net", "--mount"]
    if subprocess.run(
        [*isolated, "ip", "link", "add", "type", "veth"], capture_output=True
    ).returncode:
        pytest.skip("needs iproute2, and permission to make network namespaces")
    result = subprocess.run(
        [*isolated, sys.executable, "-m", "support.two_machines"],
        cwd=ROOT / "test",
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    print(result.stdout)
