"""The command that shows what the robot would hear."""

from contextlib import closing
from pathlib import Path
from typing import Any

import click

from colour_learner.errors import Refusal
from show_and_tell_app.cli.options import chosen, echo_json, json_option, memory_option, options
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.components.speech_settings import RecogniserSettings
from show_and_tell_app.locations import models_folder


@click.command()
@click.argument("audio", nargs=-1, required=True)
@options(RecogniserSettings)
@memory_option
@json_option
def transcribe(audio: tuple[str, ...], as_json: bool, **values: Any) -> None:
    """Print what the robot would hear in AUDIO: WAV, FLAC, Ogg or MP3, up to 5 minutes each.

    It leans towards the words in the robot's memory.
    """
    from colour_learner.memory.store import Memory
    from dialogue_manager.speech import listener
    from dialogue_manager.speech.audio import read_audio
    from dialogue_manager.speech.loading import load_recogniser

    with closing(Memory(chosen(LearnerSettings, values).memory_path)) as memory:
        words = [known.word for known in memory.word_index().words()]
    settings = chosen(RecogniserSettings, values)
    recogniser = load_recogniser(settings.recogniser, models_folder(), settings.speech_model)
    click.echo(f"Recogniser: {recogniser.name}", err=True)
    failed = False
    for name in audio:
        try:
            transcription = listener.transcribe(recogniser, read_audio(Path(name)), words)
        except Refusal as error:
            click.echo(f"Error: {error}", err=True)
            failed = True
            if as_json:
                echo_json({"file": name, "text": "", "error": str(error)})
            continue
        if as_json:
            doubts = {
                "confidence": round(transcription.confidence, 4),
                "sounds_like": transcription.sounds_like,
            }
            echo_json({"file": name, "text": transcription.text, **doubts})
        else:
            click.echo(f"{click.format_filename(name)}: {transcription.text or '(no speech)'}")
    if failed:
        raise SystemExit(1)
