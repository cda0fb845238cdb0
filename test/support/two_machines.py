"""Perception in one network namespace and the rest in another, joined only to each other.

Run it in a new network and mount namespace, which becomes the laptop.
"""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import rclpy
from sensor_msgs.msg import CompressedImage
from show_and_tell import msg, srv

from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from show_and_tell_app.table import Table
from support.ros import Camera, Graph, NodeProcess

LAPTOP, ROBOT = "192.0.2.1", "192.0.2.2"
# Without shared memory in common, DDS has only the link.
OWN_MACHINE = "mount -t tmpfs tmpfs /dev/shm && ip link set lo up"


def shell(command, prefix=()):
    subprocess.run([*prefix, "sh", "-c", command], check=True)


def bytes_received():
    (line,) = (row for row in Path("/proc/net/dev").read_text().splitlines() if "laptop:" in row)
    return int(line.split()[1])


def camera(namespace):
    """Its clock is years behind the laptop's."""
    rclpy.init()
    node = rclpy.create_node("camera", namespace=namespace)
    Camera(
        SimpleNamespace(node=node), image_to_msg(Table(1).next().image, header_to_msg(10**9, ""))
    )
    rclpy.spin(node)


def teach(graph, on_robot):
    graph.processes.append(
        NodeProcess([*on_robot, sys.executable, "-m", __spec__.name, graph.namespace])
    )
    graph.start("perception", prefix=on_robot)
    graph.start("concept_learner")
    graph.start("dialogue_policy", patience=600)
    scenes = graph.listen(msg.Scene, "scene")
    graph.turns.wait()
    assert not graph.say("the colour is red").error

    before, seen = bytes_received(), len(scenes.items)
    scenes.wait(start=seen + 45)
    per_frame = (bytes_received() - before) / (len(scenes.items) - seen)
    print(f"{per_frame:.0f} bytes a frame cross the link")
    assert 100 < per_frame < 0.02 * 640 * 480 * 3
    assert graph.listen(CompressedImage, "preview").wait().format == "jpeg"

    def find():
        return graph.call(srv.Find, "find", phrase="red").status

    assert find() == "found"
    shell("ip link set laptop down")
    reported = graph.diagnostics("concept_learner: views")
    reported("no views")
    assert find() == "no_fresh_frame"
    shell("ip link set laptop up")
    reported("fine")
    assert find() == "found"
    assert not graph.say("the shape is burchak").error
    words = graph.call(srv.Teach, "teach").vocabulary.words
    assert [(word.word, word.examples) for word in words] == [("red", 1), ("burchak", 1)]


def main():
    shell(OWN_MACHINE)
    command = ["unshare", "--net", "--mount", "sh", "-c", f"{OWN_MACHINE} && echo up && read _"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as robot:
        assert robot.stdout.readline() == b"up\n"
        on_robot = ["nsenter", f"--target={robot.pid}", "--net", "--mount", f"--wd={Path.cwd()}"]
        shell(f"ip link add laptop type veth peer name robot netns {robot.pid}")
        shell(f"ip address add {LAPTOP}/24 dev laptop && ip link set laptop up")
        shell(f"ip address add {ROBOT}/24 dev robot && ip link set robot up", on_robot)
        os.environ["ROS_STATIC_PEERS"] = f"{LAPTOP};{ROBOT}"
        with closing(Graph()) as graph:
            teach(graph, on_robot)


if __name__ == "__main__":
    camera(sys.argv[1]) if sys.argv[1:] else main()
