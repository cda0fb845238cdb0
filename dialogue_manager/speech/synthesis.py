"""Text to sound with pyttsx3. Its engine is global, so a process has one voice."""

import tempfile
from pathlib import Path

import numpy as np
import soundfile

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import Samples

AUDIBLE = 0.002
"""The amplitude below which a sentence's start and end are trimmed as silence."""


class Synthesiser:
    """Has pyttsx3 write a file, since its own playing reports success even with no speaker."""

    def __init__(self, voice: str, words_per_minute: int) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init("espeak")
        except (OSError, RuntimeError) as error:
            raise Refusal("eSpeak NG is missing; run `sudo apt install espeak-ng`") from error
        self._failed = False
        self._engine.connect("error", lambda **_: setattr(self, "_failed", True))
        # `espeak-ng -v` also takes a language, such as en-gb, but pyttsx3 only the voice's name.
        name, plus, variant = voice.partition("+")
        speaking_it = (v.id for v in self._engine.getProperty("voices") if name in v.languages)
        self._engine.setProperty("voice", next(speaking_it, name) + plus + variant)
        self._engine.setProperty("rate", words_per_minute)
        self.synthesise("Ready.")
        if self._failed:
            raise Refusal(f"there is no voice named {voice!r}; `espeak-ng --voices` lists them")

    def synthesise(self, text: str) -> tuple[Samples, int]:
        """Return a text's sound, with no silence around it, and its sample rate."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "speech.wav"
            self._engine.save_to_file(text, str(path))
            # This loop ends with the sentence. The public `runAndWait` and `endLoop` cancel what
            # eSpeak's thread has yet to do, which on a busy computer loses a setting or a sentence.
            self._engine.proxy.startLoop(True)
            samples, rate = soundfile.read(path, dtype="float32")
        audible = np.flatnonzero(np.abs(samples) > AUDIBLE)
        if not len(audible):
            raise Refusal(f"pyttsx3 made no sound for {text!r}")
        return samples[audible[0] : audible[-1] + 1], rate
