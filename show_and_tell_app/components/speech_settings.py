"""The settings of the components that hear and speak, and the status that each reports."""

from dataclasses import dataclass
from enum import StrEnum

from show_and_tell_app.settings import Settings, setting


@dataclass(frozen=True)
class RecogniserSettings(Settings):
    recogniser: str = setting(
        "auto",
        "What turns speech into text; auto is Whisper if it is installed, and else Vosk.",
        choices=("auto", "whisper", "vosk"),
    )
    speech_model: str = setting(
        "", "The folder of a Whisper or Vosk model, or the name of a Vosk model on this computer."
    )


@dataclass(frozen=True)
class HearingSettings(RecogniserSettings):
    microphone: str = setting("", "Part of the microphone's name; by default the system's own.")
    push_to_talk: bool = setting(False, "Listen only when asked to.")
    wake_phrase: str = setting("", "Ignore speech that does not begin with these words.")
    muted: bool = setting(False, "Hear nothing.", live=True)
    pause: float = setting(0.55, "Seconds of quiet that end a sentence.", range=(0.25, 5))
    echo: float = setting(
        0.0,
        "Seconds to stay deaf after speaking, for a wireless speaker or a room that rings.",
        range=(0, 2),
    )


@dataclass(frozen=True)
class SpeakingSettings(Settings):
    speaker: str = setting("", "Part of the speaker's name; by default the system's own.")
    accent: str = setting("en-us", "An eSpeak NG voice, such as en-gb or en-us+f3.")
    words_per_minute: int = setting(170, "How fast the robot speaks.", range=(80, 450))
    stale_after: float = setting(
        10.0, "Seconds of waiting after which a sentence is not worth saying.", range=(0.1, 3600)
    )


class SpeechState(StrEnum):
    STARTING = "starting"
    FINE = "fine"
    SLOW = "slow"
    BROKEN = "broken"


@dataclass(frozen=True)
class SpeechStatus:
    condition: SpeechState
    detail: str
    """What is in use, or what is wrong and how to mend it."""
