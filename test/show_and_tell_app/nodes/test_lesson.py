import signal

import pytest
from rcl_interfaces.srv import DescribeParameters, ListParameters
from show_and_tell import msg, srv
from std_msgs.msg import String

from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.scenes import view_to_msg
from show_and_tell_app.table import Table
from support.app import cli, open_learner, view_of
from support.ros import result_of


@pytest.mark.parametrize("style", ["strict", "natural"])
def test_the_transcript_is_the_same_over_dds_as_in_one_process(graph, style):
    settings = {"seed": 5, "objects": 30, "tests": 20, "style": style}
    tutor = graph.start("simulated_tutor", **settings)  # First, so that it must not be missed.
    robot = graph.start_robot(**settings)
    text, accuracy, _ = result_of(tutor)
    assert text == cli("demo", *(f"--{name}={value}" for name, value in settings.items())).stdout
    assert accuracy >= 0.9
    assert [node.stop() for node in robot.values()] == [0, 0, 0]
    assert not any("Traceback" in line for node in graph.processes for line in node.log.items)


def test_set_cards_through_the_nodes(graph, data):
    graph.start_robot()
    labels = data / "set_cards" / "labels.csv"
    _, accuracy, cost = result_of(
        graph.start("simulated_tutor", labels=labels, objects=300, tests=999)
    )
    assert accuracy >= 0.99
    assert cost <= 50


def test_plain_strings_teach_and_a_bad_photo_does_not_end_the_lesson(graph):
    graph.start_robot()
    sentences = graph.listen(String, "say")
    words = graph.listen(msg.Vocabulary, "vocabulary", qos.LATCHED)
    assert "the photo" in graph.show(b"not a picture").error
    graph.show(Table(1).next("red", "cube").image)
    graph.publish("heard", String(data="the colour is sako"))
    sentences.wait(lambda sentence: "sako" in sentence.data.lower())
    assert words.wait(lambda vocabulary: vocabulary.words).words[0].word == "sako"
    assert len(graph.turns.wait(start=2).heard) == 1


def test_services_teach_once_and_explain_a_refusal(graph):
    graph.start("concept_learner")
    view = view_to_msg(view_of(Table(1).next("red")))
    request = {"id": "one", "view": view, "labels": [msg.Label(attribute="colour", word="Red")]}
    first, second = (graph.call(srv.Teach, "teach", **request) for _ in range(2))
    assert (first.error, first.beliefs[0].word) == ("", "red")
    assert second == first
    assert "no picture" in graph.call(srv.Teach, "teach", **request | {"view": msg.View()}).error
    keys = [feature.key for feature in open_learner().features.values()]
    view.features = [msg.Feature(key=key, values=[1.0]) for key in keys]
    assert graph.call(srv.Teach, "teach", **request | {"id": "two"}).error
    assert "unknown operation" in graph.call(srv.Edit, "edit", operation="erase").error
    assert graph.call(srv.Edit, "edit", operation="undo").words == ["red"]


def test_a_bad_parameter_is_named_once_and_the_lesson_goes_on(graph):
    robot = graph.start_robot(policy="nosy", learner="psychic", patience=10)
    assert graph.show(Table(1).next().image).text
    for node, value in (("dialogue_policy", "nosy"), ("concept_learner", "psychic")):
        robot[node].log.wait(lambda line, value=value: value in line)
        assert sum(value in line for line in robot[node].log.items) == 1
    refusal = graph.set_parameter("concept_learner", "mode", "asleep")
    assert not refusal.successful
    assert "answer_only" in refusal.reason
    for node in robot:
        names = graph.call(ListParameters, f"{node}/list_parameters").result.names
        ours = [n for n in names if n not in ("use_sim_time", "start_type_description_service")]
        described = graph.call(DescribeParameters, f"{node}/describe_parameters", names=ours)
        assert ours
        assert all(descriptor.description for descriptor in described.descriptors)


def test_the_console_teaches_and_ends_with_its_input(graph):
    graph.start_robot()
    console = graph.start("console")
    console.process.stdin.write("this is a sako cube\n\nwhat words do you know?\n")
    console.process.stdin.close()
    assert console.wait() == 0
    assert "sako" in console.output.items[-1]
    assert console.output.items.count("[a new object]\n") == 2
    waiting = graph.start("console")
    waiting.output.wait()
    assert waiting.stop(signal.SIGINT) == 0
