"""Real node processes, and a probe that watches and drives them over DDS."""

import json
import os
import re
import signal
import subprocess
import threading
import uuid
from contextlib import suppress
from pathlib import Path

import rclpy
from ament_index_python.packages import get_package_prefix
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import SetParameters
from rclpy.event_handler import PublisherEventCallbacks
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from show_and_tell import msg

from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.images import photo_to_msg
from show_and_tell_app.nodes.service_calls import call

PATIENCE = 60
ROBOT = ("perception", "concept_learner", "dialogue_policy")


def executable(name):
    return Path(get_package_prefix("show_and_tell"), "lib", "show_and_tell", name)


def result_of(tutor, patience=150):
    assert tutor.wait(patience) == 0, tutor.log.items[-5:]
    text = "".join(tutor.output.items)
    accuracy, cost = (float(re.search(rf"{name}: (\S+)", text)[1]) for name in ("Accuracy", "cost"))
    return text, accuracy, cost


class Inbox:
    """Everything that has arrived, with a way to wait for more."""

    def __init__(self, name):
        self.name = name
        self.items = []
        self._arrived = threading.Condition()

    def put(self, item):
        with self._arrived:
            self.items.append(item)
            self._arrived.notify_all()

    def wait(self, wanted=lambda _: True, start=0):
        """The first wanted item from position `start` on."""
        with self._arrived:
            found = self._arrived.wait_for(
                lambda: [item for item in self.items[start:] if wanted(item)], PATIENCE
            )
        assert found, f"nothing wanted came on {self.name}; the last was {self.items[-1:]}"[:2000]
        return found[0]

    def next(self, wanted=lambda _: True):
        return self.wait(wanted, len(self.items))


class NodeProcess:
    def __init__(self, command):
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.output, self.log = Inbox(f"{command[0]} stdout"), Inbox(f"{command[0]} stderr")
        self._readers = [
            threading.Thread(target=lambda s=stream, i=inbox: [i.put(line) for line in s])
            for stream, inbox in (
                (self.process.stdout, self.output),
                (self.process.stderr, self.log),
            )
        ]
        for reader in self._readers:
            reader.start()

    def wait(self, patience=PATIENCE):
        """Its exit code."""
        self.process.wait(patience)
        for reader in self._readers:
            reader.join(PATIENCE)
        return self.process.returncode

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.wait()


class Graph:
    """A namespace of its own."""

    def __init__(self, namespace=None):
        self.namespace = namespace or f"/test_{uuid.uuid4().hex[:8]}"
        self.processes = []
        self._context = rclpy.Context()
        rclpy.init(context=self._context, args=[])
        self.node = rclpy.create_node("probe", namespace=self.namespace, context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._closing = threading.Event()
        self._spinner = threading.Thread(target=self._spin)
        self._spinner.start()
        self._publishers = {}
        self._clients = {}
        self.turns = self.listen(msg.Turn, "turn", qos.TURNS)

    def start(self, name, prefix=(), **parameters):
        """`prefix` is a command to run the node under."""
        command = [*prefix, executable(name), "--ros-args", "-r", f"__ns:={self.namespace}"]
        for key, value in ({"memory": ":memory:"} | parameters).items():
            command += ["-p", f"{key}:={json.dumps(value, default=os.fspath)}"]
        self.processes.append(NodeProcess(command))
        return self.processes[-1]

    def start_robot(self, **parameters):
        return {name: self.start(name, **parameters) for name in ROBOT}

    def listen(self, kind, topic, profile=qos.EVENTS):
        inbox = Inbox(topic)
        self.node.create_subscription(kind, topic, inbox.put, profile)
        return inbox

    def publish(self, topic, message, profile=qos.EVENTS):
        """Once something subscribes."""
        if topic not in self._publishers:
            matches = Inbox(f"the subscribers of {topic}")
            callbacks = PublisherEventCallbacks(matched=lambda s: matches.put(s.current_count))
            publisher = self.node.create_publisher(
                type(message), topic, profile, event_callbacks=callbacks
            )
            self._publishers[topic] = publisher, matches
        publisher, matches = self._publishers[topic]
        seen = len(matches.items)
        if not publisher.get_subscription_count():
            matches.wait(bool, seen)
        publisher.publish(message)

    def call(self, kind, service, **fields):
        if service not in self._clients:
            self._clients[service] = self.node.create_client(kind, service)
        self._clients[service].wait_for_service(PATIENCE)  # The node may still be starting.
        return call(self._clients[service], kind.Request(**fields), PATIENCE)

    def set_parameter(self, node, name, value):
        parameters = [Parameter(name, value=value).to_parameter_msg()]
        return self.call(SetParameters, f"{node}/set_parameters", parameters=parameters).results[0]

    def diagnostics(self, subject):
        """A function that waits for the next report on the subject that holds some text."""
        reports, name = (
            self.listen(DiagnosticArray, "/diagnostics"),
            f"{self.namespace[1:]}/{subject}",
        )
        return lambda text: reports.next(
            lambda report: report.status[0].name == name and text in report.status[0].message
        ).status[0]

    def show(self, photo):
        return self._ask("photo", photo_to_msg(photo, new_id()))

    def say(self, text):
        return self._ask("utterance", msg.Utterance(id=new_id(), text=text))

    def close(self):
        for node in self.processes:
            node.process.terminate()  # A killed node leaves its shared memory behind.
        for node in self.processes:
            with suppress(subprocess.TimeoutExpired):
                node.process.wait(10)
            node.stop(signal.SIGKILL)
            print(*node.log.items, sep="", end="")
        self._closing.set()
        self._executor.wake()
        self._spinner.join()
        self._executor.shutdown()
        self.node.destroy_node()
        rclpy.shutdown(context=self._context)

    def _ask(self, topic, message):
        self.publish(topic, message)
        return self.turns.wait(lambda turn: turn.input_id == message.id)

    def _spin(self):
        while not self._closing.is_set():
            self._executor.spin_once(1.0)


class Camera:
    """Publishes `frame` over and over. Assign another to change what is in view."""

    def __init__(self, graph, frame, profile=qos.NEWEST, rate=15, topic="image"):
        self.frame = frame
        publisher = graph.node.create_publisher(type(frame), topic, profile)
        self.timer = graph.node.create_timer(1 / rate, lambda: publisher.publish(self.frame))
