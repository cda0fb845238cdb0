"""Whole lessons by ear."""

import os
import subprocess
from contextlib import closing

import numpy as np
import pytest

from dialogue_manager.speech.audio import RATE, read_audio
from dialogue_manager.speech.listener import Listener
from dialogue_manager.speech.listening_gate import ListeningGate
from dialogue_manager.speech.loading import load_recogniser
from show_and_tell_app.cli.spoken_lesson import spoken_lesson
from show_and_tell_app.cli.voice import voice
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.components.settings import (
    THROWAWAY,
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
    TutorSettings,
)
from show_and_tell_app.components.simulated_tutor import Exhibit, SimulatedLesson, Syllabus
from show_and_tell_app.components.speech_settings import HearingSettings, SpeakingSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.table import Table
from support.app import COMMAND, ROOT, cli, counts
from support.sound import PATIENCE, silence, spoken, until

GOSSIP = [
    "Did you see that Anna has bought a red car?",
    "Yes, and her brother drives the old blue one now.",
    "I thought it was green.",
    "No, you are thinking of the van from the bakery.",
    "We painted the kitchen yellow over the weekend.",
    "That is a brave choice for such a small room.",
    "Shall we have lunch on the square today?",
    "Only if it stays dry, the sky looks very grey.",
    "I would like black coffee and an orange juice.",
    "My cup is still in the meeting room upstairs.",
    "The white paper is due on Friday, is that right?",
    "No, they moved it to the week after next.",
    "She wore a purple dress to the summer ball.",
    "It was a lovely evening, and not a cloud in the sky.",
    "Our budget has been in the red since March.",
    "Forget about it until we get the green light.",
    "The dog has chewed my brown shoes again.",
    "You should give him a ball to play with.",
    "Who was the star of that film about the pink house?",
    "I do not know, it came out of the blue.",
]


def robot_on(clock=None):
    settings = PerceptionSettings(), LearnerSettings(memory=THROWAWAY), DialogueSettings()
    return Robot(*settings, clock) if clock else Robot(*settings)


@pytest.mark.models("whisper")
def test_a_spoken_lesson_teaches_the_right_words_and_no_others(models, room):
    """The microphone hears the speaker, so it gets every word of the robot's own."""
    table = Table(0)
    pairs = [("green", "cylinder"), ("orange", "cube"), ("purple", "cylinder")]
    shown = [table.next(colour=colour, shape=shape) for colour, shape in pairs]
    exhibits = [Exhibit(each.image, each.truth) for each in shown]
    script, turns = [], []
    lesson = SimulatedLesson(TutorSettings(), Syllabus(exhibits, [], {}), script.append)
    with robot_on() as robot:
        robot.turn_listeners.append(turns.append)
        with voice(robot, HearingSettings(), SpeakingSettings(), script.append) as parts:
            spoken_lesson(robot, lesson, parts)
        learned = {(word.attribute, word.word) for word in robot.learner.words()}
    assert learned == {pair for each in shown for pair in each.truth.items()}, script
    heard = " ".join(turn.tutor_text for turn in turns).lower()
    assert "what" in " ".join(turn.text for turn in turns).lower()
    assert "what" not in heard


@pytest.mark.models("whisper")
def test_minutes_of_overheard_talk_store_nothing(models, data):
    """Gossip in two synthetic voices, and a real one reading "place red at C nine now"."""
    gossip = [spoken(line, ("en-us+f3", "en-gb")[number % 2]) for number, line in enumerate(GOSSIP)]
    read = [read_audio(path) for path in sorted((data / "speech_grid" / "audio").iterdir())[::5]]
    ear, table = (
        ListeningGate(Listener(load_recogniser("whisper", models), 0.55, False), new_id),
        Table(0),
    )
    now, overheard = 0.0, []
    with robot_on(lambda: now) as robot:
        for number, sound in enumerate(gossip + read):
            if number % 4 == 0:
                robot.show(table.next().image)  # So that a question is always waiting.
            samples = np.concatenate([sound, silence(1.2)])
            utterances = ear.feed(samples, now)
            now += len(samples) / RATE
            overheard += [robot.hear(utterance).tutor_text for utterance in utterances]
        print(*overheard, sep="\n")
        assert now > 150
        assert sum(" red " in text or " blue " in text for text in overheard) >= 5
        assert counts(robot.learner) == {}
        assert robot.learner.memory.labels() == []

        robot.show(table.next(colour="red").image)
        now += 10
        lesson = read_audio(data / "speech_synthetic" / "tutor_015_john.flac")
        (utterance,) = ear.feed(np.concatenate([lesson, silence(1)]), now)
        now += 3
        robot.hear(utterance)
        assert counts(robot.learner) == {"red": 1}


def test_with_no_sound_and_no_recogniser_typing_still_teaches(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    memory, log = tmp_path / "memory.db", tmp_path / "log"
    options = ["--voice", "--recogniser", "whisper", "--speaker", "nonesuch", "--memory", memory]
    with log.open("w") as output:
        process = subprocess.Popen(
            [*COMMAND, "teach", *options],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            cwd=ROOT,
        )
    with closing(process.stdin):
        try:
            os.write(process.stdin.fileno(), b"this is a red cube\n")
            until(lambda: log.read_text().count("Robot:") == 2)
        finally:
            process.terminate()
            process.wait(PATIENCE)
    assert "you can type" in log.read_text()
    assert "cube" in cli("words", "--memory", memory).stdout
