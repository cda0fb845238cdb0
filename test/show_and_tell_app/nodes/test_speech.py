"""The speech nodes, over DDS and through a real sound server."""

from itertools import count

import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from show_and_tell import msg
from std_msgs.msg import Bool, String

from show_and_tell_app.components.settings import TutorSettings
from show_and_tell_app.datasets.syllabus import make_syllabus
from show_and_tell_app.nodes import qos
from support.sound import korean_vosk_model, private_room, spoken, until

OK, ERROR = DiagnosticStatus.OK, DiagnosticStatus.ERROR


@pytest.fixture
def room():
    with private_room() as room:
        yield room


def reports(graph, subject, level, words=""):
    name = graph.namespace.lstrip("/")
    return lambda report: any(
        s.name.startswith(name)
        and (s.hardware_id, s.level) == (subject, level)
        and words in s.message
        for s in report.status
    )


def test_the_robot_hears_the_tutor_but_not_itself_nor_while_muted(room, graph):
    health = graph.listen(DiagnosticArray, "/diagnostics")
    utterances = graph.listen(msg.Utterance, "utterance")
    speaking = graph.listen(Bool, "speaking", qos.LATCHED)
    nodes = [
        graph.start("speech_in", speech_model=korean_vosk_model(), muted=True),
        graph.start("speech_out"),
    ]
    health.wait(reports(graph, "microphone", OK, "muted"))
    health.wait(reports(graph, "speaker", OK))
    room.play(spoken("하나 둘 셋", "ko"))
    assert graph.set_parameter("speech_in", "muted", False).successful
    health.next(reports(graph, "microphone", OK, "listening"))

    graph.publish("say", String(data="What colour is this one?"))
    started = speaking.items.index(speaking.wait(lambda state: state.data))
    speaking.wait(lambda state: not state.data, started)
    graph.publish("talk_button", Bool(data=True))
    room.play(spoken("하나 둘 셋", "ko"))
    graph.publish("talk_button", Bool(data=False))
    first = utterances.wait()
    assert first.text
    assert first.spoken
    assert first.addressed, "only what was said with the button down is to be heard"

    room.unplug("microphone")
    health.next(reports(graph, "microphone", ERROR))
    assert [node.stop() for node in nodes] == [0, 0]


def test_with_no_recogniser_the_node_stays_up_and_says_how_to_get_one(graph):
    health = graph.listen(DiagnosticArray, "/diagnostics")
    node = graph.start("speech_in", recogniser="whisper")
    health.wait(reports(graph, "microphone", ERROR, "models install"))
    assert node.stop() == 0


@pytest.mark.models("whisper")
def test_the_simulated_tutor_teaches_aloud(models, room, graph):
    health = graph.listen(DiagnosticArray, "/diagnostics")
    vocabulary = graph.listen(msg.Vocabulary, "vocabulary", qos.LATCHED)
    graph.start_robot()
    graph.start("speech_in")
    graph.start("speech_out")
    health.wait(reports(graph, "microphone", OK))
    health.wait(reports(graph, "speaker", OK))
    until(lambda: graph.node.count_publishers("say"))
    # eSpeak's "cone" and "ball" are easily misheard, and this is a test of the wiring.
    truth = {"colour": "green", "shape": "cylinder"}
    lessons = ((seed, make_syllabus(TutorSettings(seed=seed)).lesson) for seed in count())
    seed = next(seed for seed, lesson in lessons if next(iter(lesson)).truth == truth)
    tutor = graph.start("simulated_tutor", voice=True, objects=1, tests=1, seed=seed)
    assert tutor.wait() == 0
    print(*tutor.output.items)
    heard = [turn.tutor_text for turn in graph.turns.items]
    assert "a new word" in "".join(tutor.output.items), heard
    words = vocabulary.wait(lambda known: len(known.words) == 2).words
    assert {known.attribute: known.word for known in words} == truth
