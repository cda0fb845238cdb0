"""The command that checks the set-up."""

from typing import Any

import click

from show_and_tell_app.cli.options import chosen, memory_option, options
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.components.speech_settings import HearingSettings, SpeakingSettings


@click.command()
@click.option("--camera", type=click.IntRange(0), default=0, help="The camera to try.")
@options(HearingSettings, "microphone", "recogniser", "speech_model")
@options(SpeakingSettings, "speaker")
@memory_option
def doctor(camera: int, **values: Any) -> None:
    """Check the memory, camera, microphone, speaker, models and ROS, and say how to mend each.

    Typed lessons need only the memory, so it exits 1 only if that is unusable.
    """
    from show_and_tell_app.cli.doctor_checks import check_all

    hearing, speaking = chosen(HearingSettings, values), chosen(SpeakingSettings, values)
    usable = True
    for name, fine, detail in check_all(chosen(LearnerSettings, values), camera, hearing, speaking):
        click.echo(f"{'ok' if fine else 'MEND':5} {name:11} {detail}")
        usable = usable and (fine or name != "memory")
    if not usable:
        raise SystemExit(1)
