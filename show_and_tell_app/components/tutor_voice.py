"""Speak the simulated tutor's sentences aloud, taking turns with the robot."""

import threading
from collections.abc import Callable

from dialogue_manager.acts import Turn
from show_and_tell_app.components.speech_out import SpeechOut
from show_and_tell_app.components.speech_settings import SpeakingSettings

ACCENT = "en-us+m3"
WORDS_PER_MINUTE = 110
"""Slow, since Whisper mishears eSpeak more often at a person's pace."""
GAP = 0.3
"""Seconds between the robot's last word and the tutor's first, about as a person leaves."""
PATIENCE = 10.0
"""Seconds of quiet after which the tutor takes it that the robot did not hear, or cannot speak."""
REPEATS = 2
"""How often the tutor repeats a sentence that got no answer."""


class TutorVoice:
    """Any thread may call it. Its driver asks for `next_turn` after each show or sentence."""

    def __init__(self, speaker: str, on_problem: Callable[[str], None]) -> None:
        settings = SpeakingSettings(speaker, ACCENT, WORDS_PER_MINUTE)
        self._voice = SpeechOut(settings, self._set_tutor_speaking, on_problem)
        self._lock = threading.Lock()
        self._turn: Turn | None = None
        self._unsaid = self._robot_speaking = self._tutor_speaking = False
        self._sentence = ""
        self._repeats = 0
        self._quiet_since: float | None = None

    def say(self, text: str) -> None:
        with self._lock:
            self._sentence, self._repeats, self._quiet_since = text, 0, None
        self._voice.say(text)

    def follow(self, turn: Turn) -> None:
        with self._lock:
            if self._sentence and not (turn.text or turn.heard):
                return  # The robot took it for other talk, so the tutor will say it again.
            # A pause may cut a sentence in two, and a silent second turn must not hide the first.
            if turn.text or self._turn is None:
                self._turn = turn
            self._unsaid = self._unsaid or bool(turn.text)
            self._quiet_since = None

    def set_robot_speaking(self, speaking: bool) -> None:
        with self._lock:
            self._unsaid = self._unsaid and not (self._robot_speaking and not speaking)
            self._robot_speaking = speaking

    def next_turn(self, now: float) -> Turn | None:
        """Return the robot's turn once it has been said, or an empty one if it never hears the
        tutor.
        """
        with self._lock:
            if self._robot_speaking or self._tutor_speaking or self._quiet_since is None:
                self._quiet_since = now
            if self._robot_speaking or self._tutor_speaking:
                return None
            quiet = now - self._quiet_since
            if self._turn and quiet > (PATIENCE if self._unsaid else GAP):
                return self._hand_over(self._turn)
            if quiet > PATIENCE and self._sentence:
                if self._repeats == REPEATS:
                    return self._hand_over(Turn("", tutor_text=self._sentence))
                self._repeats, self._quiet_since = self._repeats + 1, None
                self._voice.say(self._sentence)
            return None

    def close(self) -> None:
        self._voice.close()

    def _hand_over(self, turn: Turn) -> Turn:
        self._turn, self._unsaid, self._sentence = None, False, ""
        return turn

    def _set_tutor_speaking(self, speaking: bool) -> None:
        self._tutor_speaking = speaking
