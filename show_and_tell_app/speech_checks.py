"""What `doctor` finds out about hearing and speaking. No check makes a sound or keeps one."""

import shutil
from contextlib import closing
from pathlib import Path

from colour_learner.errors import Refusal
from show_and_tell_app.parts.speech_settings import (
    Condition,
    HearingSettings,
    SpeakingSettings,
    Status,
)

BLOCKS_TO_HEAR = 20


def check_microphone(settings: HearingSettings) -> Status:
    from dialogue_manager.speech.microphone import Microphone

    try:
        with closing(Microphone(settings.microphone)) as microphone:
            name = microphone.wait_until_open()
            alive = any(microphone.read()[0].any() for _ in range(BLOCKS_TO_HEAR))
    except Refusal as problem:
        return Status(Condition.BROKEN, str(problem))
    if not alive:
        return Status(Condition.BROKEN, f"{name} gives pure silence. Unmute it, or choose another")
    return Status(Condition.FINE, name)


def check_speaker(settings: SpeakingSettings) -> Status:
    from dialogue_manager.speech.speaker import Speaker

    try:
        with closing(Speaker(settings.speaker, settings.accent, settings.words_per_minute)) as out:
            return Status(Condition.FINE, out.wait_until_open())
    except Refusal as problem:
        return Status(Condition.BROKEN, str(problem))


def check_recogniser(settings: HearingSettings, models: Path) -> Status:
    from dialogue_manager.speech.choice import load_recogniser

    try:
        name = load_recogniser(settings.recogniser, models, settings.speech_model).name
    except Refusal as problem:
        return Status(Condition.BROKEN, str(problem))
    if not shutil.which("espeak-ng"):
        advice = "run `sudo apt install espeak-ng`"
        return Status(Condition.BROKEN, f"{name} loads, but cannot match words by sound; {advice}")
    return Status(Condition.FINE, name)
