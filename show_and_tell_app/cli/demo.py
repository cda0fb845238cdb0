"""The headless lesson, in one process."""

from typing import Any

import click

from show_and_tell_app.cli.options import chosen, options
from show_and_tell_app.components.settings import (
    THROWAWAY,
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
    TutorSettings,
)
from show_and_tell_app.components.speech_settings import HearingSettings, SpeakingSettings


@click.command()
@options(TutorSettings)
@options(LearnerSettings, "learner")
@options(DialogueSettings, "policy")
@options(HearingSettings, "microphone", "recogniser", "speech_model")
@options(SpeakingSettings, "speaker")
def demo(**values: Any) -> None:
    """Watch a simulated tutor teach the robot, and test it. Nothing is kept."""
    from colour_learner.values import Scene
    from show_and_tell_app.components.robot import Robot
    from show_and_tell_app.components.simulated_tutor import Exhibit, SimulatedLesson
    from show_and_tell_app.datasets.syllabus import make_syllabus

    settings = chosen(TutorSettings, values)
    lesson = SimulatedLesson(settings, make_syllabus(settings), click.echo)
    learner = chosen(LearnerSettings, values | {"memory": THROWAWAY})
    with Robot(
        chosen(PerceptionSettings, values), learner, chosen(DialogueSettings, values)
    ) as robot:
        if settings.voice:
            from show_and_tell_app.cli.spoken_lesson import spoken_lesson
            from show_and_tell_app.cli.voice import voice

            hearing, speaking = chosen(HearingSettings, values), chosen(SpeakingSettings, values)
            with voice(robot, hearing, speaking) as parts:
                spoken_lesson(robot, lesson, parts, settings.tutor_speaker)
            return
        move: Exhibit[Any] | str | None = lesson.next_exhibit()
        while move is not None:
            turn = robot.hear_typed(move) if isinstance(move, str) else robot.show(move.thing)
            move = lesson.follow(turn, robot.learner.scene or Scene())
