"""Text to sound with pyttsx3. Its engine is global, so a process has one voice."""

import tempfile
import threading
from pathlib import Path

import numpy as np
import soundfile

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import Samples

ATTEMPTS = 3
SECONDS_TO_SYNTHESISE = 5.0
AUDIBLE = 0.002


class Synthesiser:
    """pyttsx3 writes a file and we play it: its own playing reports success with no speaker."""

    def __init__(self, voice: str, words_per_minute: int) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init()
        except (OSError, RuntimeError) as error:
            raise Refusal("eSpeak NG is missing; run `sudo apt install espeak-ng`") from error
        self._finished = threading.Event()
        self._failed = False
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.connect("error", lambda **_: setattr(self, "_failed", True))
        self._engine.setProperty("rate", words_per_minute)
        self._engine.setProperty("voice", voice)
        self.synthesise("Ready.")
        if self._failed:
            raise Refusal(f"there is no voice named {voice!r}; `espeak-ng --voices` lists them")

    def synthesise(self, text: str) -> tuple[Samples, int]:
        """The sound, with no silence around it, and its sample rate."""
        with tempfile.TemporaryDirectory() as folder:
            # Now and then pyttsx3 writes an empty file, or none.
            for attempt in range(ATTEMPTS):
                path = Path(folder) / f"{attempt}.wav"
                self._finished.clear()
                self._engine.save_to_file(text, str(path))
                self._engine.runAndWait()
                if self._finished.wait(SECONDS_TO_SYNTHESISE) and path.exists():
                    samples, rate = soundfile.read(path, dtype="float32")
                    if len(audible := np.flatnonzero(np.abs(samples) > AUDIBLE)):
                        return samples[audible[0] : audible[-1] + 1], rate
        raise Refusal(f"pyttsx3 made no sound for {text!r}")
