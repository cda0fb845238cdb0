"""Real Gazebo, in a network namespace that has only loopback, and a relay for its frames."""

import importlib
import json
import os
import pickle
import shlex
import signal
import subprocess
import threading
from array import array
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import yaml
from platformdirs import user_cache_path
from scipy.spatial.transform import Rotation

from colour_learner.vision.geometry.transforms import RigidTransform
from support.app import ROOT

PREFIX = user_cache_path("show_and_tell") / "gazebo"
WORLD = ROOT / "worlds" / "table.sdf"
BRIDGE = ROOT / "config" / "gazebo_bridge.yaml"
FEED = Path(__file__).with_name("gazebo_feed.py")


def camera_in_world():
    """From the camera's optical frame, by the camera's pose in the world file."""
    pose = ElementTree.parse(WORLD).findtext(".//model[@name='camera']/pose").split()
    body = Rotation.from_euler("xyz", np.float64(pose[3:]))
    optical = Rotation.from_matrix([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])
    return RigidTransform("world", tuple(map(float, pose[:3])), tuple((body * optical).as_quat()))


class Gazebo:
    """`folder` gets a `gz` command that reaches it; put that on the PATH."""

    def __init__(self, folder):
        assert (PREFIX / "installed").exists(), "Gazebo is missing; run ./run setup --gazebo"
        script = "ip link set lo up multicast on && echo up && read _"
        self._network = subprocess.Popen(
            ["unshare", "--map-root-user", "--net", "sh", "-c", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._network.stdout.readline() == b"up\n"
        # Its own environment: ROS's Python and libraries would break Gazebo's.
        activate = 'for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script"; done'
        self.inside = [
            *(
                "nsenter",
                f"--target={self._network.pid}",
                "--user",
                "--net",
                "--preserve-credentials",
            ),
            *("env", "-i", f"HOME={folder}", f"CONDA_PREFIX={PREFIX}", "GZ_IP=127.0.0.1"),
            *(f"PATH={PREFIX}/bin:/usr/bin:/bin", "bash", "-c", f'{activate}; exec "$@"', "-"),
        ]
        (folder / "gz").write_text(f'#!/bin/sh\nexec {shlex.join(self.inside)} gz "$@"\n')
        (folder / "gz").chmod(0o755)
        self._server = subprocess.Popen(
            [folder / "gz", "sim", "-r", WORLD, "-s", "--headless-rendering"],
            start_new_session=True,
        )

    def close(self):
        os.killpg(self._server.pid, signal.SIGKILL)
        self._server.wait()
        self._network.communicate()


class Relay:
    """Stands where ros_gz_bridge would, and reads the same config."""

    def __init__(self, node, inside):
        entries = yaml.safe_load(BRIDGE.read_text())
        self._publishers = {}
        for entry in entries:
            assert entry["direction"] == "GZ_TO_ROS"
            *module, name = entry["ros_type_name"].split("/")
            kind = getattr(importlib.import_module(".".join(module)), name)
            topic = entry["ros_topic_name"]
            self._publishers[topic] = node.create_publisher(kind, topic, 10)
        self._feed = subprocess.Popen(
            [
                *inside,
                "python",
                "-P",
                FEED,
                json.dumps(entries),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._reader = threading.Thread(target=self._forward)
        self._reader.start()

    def close(self):
        self._feed.kill()
        self._reader.join()
        self._feed.communicate()

    def _forward(self):
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                topic, fields = pickle.load(self._feed.stdout)
                publisher = self._publishers[topic]
                publisher.publish(_filled(publisher.msg_type(), fields))


def _filled(message, fields):
    for name, value in fields.items():
        if isinstance(value, dict):
            _filled(getattr(message, name), value)
        else:
            setattr(message, name, array("B", value) if isinstance(value, bytes) else value)
    return message
