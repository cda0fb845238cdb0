"""A voice and the speaker that it comes out of."""

from dialogue_manager.speech.audio_process import START_UP, AudioProcess

GRACE = 5.0


class Speaker(AudioProcess):
    """Once it has raised a `Refusal` it is spent: close it and open another."""

    def __init__(self, name: str, voice: str, words_per_minute: int) -> None:
        module = "dialogue_manager.speech.playback"
        super().__init__(module, "the speaker", name, voice, str(words_per_minute))

    def say(self, text: str) -> None:
        """Returns when the last sound has left the speaker."""
        self.send(text.encode(errors="replace"))
        seconds = float(self.receive(START_UP))
        self.receive(seconds + GRACE)
