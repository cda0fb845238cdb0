"""A voice and the speaker that it comes out of."""

from dialogue_manager.speech.audio_process import START_UP, AudioProcess

GRACE = 5.0
"""Seconds past a sentence's length after which the speaker counts as lost."""


class Speaker(AudioProcess):
    """Says text through a speaker. After a `Refusal`, close it and open another."""

    def __init__(self, name: str, voice: str, words_per_minute: int) -> None:
        module = "dialogue_manager.speech.playback"
        super().__init__(module, "the speaker", name, voice, str(words_per_minute))

    def say(self, text: str) -> None:
        """Say a text, and return when the last sound has left the speaker."""
        self.send(text.encode(errors="replace"))
        seconds = float(self.receive(START_UP))
        self.receive(seconds + GRACE)
