"""The history over ROS, and what a node without the key can reach."""

import json
import signal
import stat

import pytest
from rcl_interfaces.srv import GetParameters
from show_and_tell import msg, srv

from colour_learner.errors import Refusal
from colour_learner.values import Lesson
from show_and_tell_app.locations import default_key
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.knowledge import edit_to_msg, lesson_to_msg
from show_and_tell_app.nodes.encryption import EncryptedClient, own_key
from show_and_tell_app.nodes.remote_knowledge import RemoteKnowledge
from show_and_tell_app.table import Table
from support.app import lesson_on
from support.histories import run_history


class RosRobot:
    def __init__(self, graph, memory):
        self.graph, self.memory = graph, memory
        self.vocabularies = graph.listen(msg.Vocabulary, "vocabulary", qos.LATCHED)
        self.knowledge = RemoteKnowledge(graph.node)
        self._teach = graph.node.create_client(srv.Teach, "teach")
        self._edit = graph.node.create_client(srv.Edit, "edit")
        self._start()

    def restart(self):
        assert self.node.stop() == 0
        self._start()

    def kill_during(self, action):
        if isinstance(action, Lesson):
            self._teach.call_async(lesson_to_msg(action))
        else:
            self._edit.call_async(edit_to_msg(action))
        self.node.stop(signal.SIGKILL)
        self._start()

    def _start(self):
        seen = {vocabulary.instance for vocabulary in self.vocabularies.items}
        self.node = self.graph.start(
            "concept_learner", memory=self.memory, attributes="colour,shape"
        )
        self.vocabularies.wait(lambda vocabulary: vocabulary.instance not in seen)
        self.graph.call(srv.Teach, "teach")
        self.graph.call(srv.Edit, "edit")


def test_the_robot_answers_as_one_taught_only_what_stands(graph, tmp_path):
    run_history(RosRobot(graph, tmp_path / "robot.db"), seed=11, steps=30, upsets=3)


def test_only_the_key_opens_stored_pictures_and_purge(graph, tmp_path):
    robot, lesson = RosRobot(graph, tmp_path / "robot.db"), lesson_on(Table(0).next("red"))
    robot.knowledge.teach(lesson)
    traffic = []

    def send(sealed):
        response = graph.call(srv.Manage, "manage", sealed=sealed)
        if response.error:
            raise Refusal(response.error)
        traffic.append((sealed, response.sealed))
        return response.sealed

    own_key(tmp_path / "other.key")
    picture = {"view_id": lesson.view.id}
    for key in ("other.key", "missing.key"):
        with pytest.raises(Refusal, match="need the robot's key"):
            EncryptedClient(tmp_path / key, send).ask("picture", picture)
    for question in ("picture", "transcript", "export_part", "import_part", "purge"):
        assert "no answer" in graph.call(srv.Inspect, "inspect", question=question).error
    assert "unknown operation" in graph.call(srv.Edit, "edit", operation="purge").error

    owner = EncryptedClient(default_key(), send)
    assert stat.S_IMODE(default_key().stat().st_mode) == 0o600
    png = owner.ask("picture", picture)
    assert png[:40] not in json.dumps(traffic)
    assert default_key().read_text().strip() not in json.dumps(traffic)

    assert owner.ask("purge", {"number": ""}) == 0
    graph.call(srv.Edit, "edit", id="a", operation="forget_all", tutor="guest")
    send(traffic[-1][0])  # The same purge again does nothing.
    response = graph.call(srv.Edit, "edit", id="b", operation="undo", tutor="guest")
    assert response.change.summary == "forgetting every word"
    assert owner.ask("picture", picture) == png


def test_the_pages_token_is_in_no_parameter(graph):
    page = graph.start("page", port=0, token="a-long-enough-token")
    assert page.log.wait(lambda line: "?token=a-long-enough-token" in line).startswith("The page")
    (value,) = graph.call(GetParameters, "page/get_parameters", names=["token"]).values
    assert value.string_value == ""
