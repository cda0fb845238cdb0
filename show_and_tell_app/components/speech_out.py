"""Speaking: sentences go in, and come out of the speaker one after another."""

import queue
import textwrap
import threading
import time
from collections.abc import Callable

from colour_learner.errors import Refusal
from dialogue_manager.speech.speaker import Speaker
from show_and_tell_app.components.speech_settings import SpeakingSettings, SpeechState, SpeechStatus

LONGEST_TEXT = 2000
CHUNK_LENGTH = 200
"""Characters said in one go. `speaking` is published anew before each, to keep it fresh."""
LONGEST_WAIT_TO_SPEAK = 4.0
"""Seconds that the robot waits for a person to finish."""
RETRY_EVERY = 5.0
"""Seconds between attempts to open the speaker."""


class SpeechOut:
    """Speaks on a thread of its own, on which callbacks come. No method blocks but `close`."""

    def __init__(
        self,
        settings: SpeakingSettings,
        on_speaking: Callable[[bool], None],
        on_problem: Callable[[str], None],
    ) -> None:
        self.status = SpeechStatus(SpeechState.STARTING, "opening the speaker")
        self._settings = settings
        self._on_speaking, self._on_problem = on_speaking, on_problem
        self._waiting: queue.SimpleQueue[tuple[str, float] | None] = queue.SimpleQueue()
        self._floor_free = threading.Event()
        self._floor_free.set()
        self._closing = False
        self._speaking = False
        self._speaker: Speaker | None = None
        self._thread = threading.Thread(target=self._run, name="speech_out", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            self._on_problem(f"cannot say {len(text)} characters; the limit is {LONGEST_TEXT}")
        else:
            self._waiting.put((text, time.monotonic()))

    def set_hearing(self, someone_talks: bool) -> None:
        """Note whether someone is talking.

        The robot waits for them, as it is deaf while it speaks.
        """
        if someone_talks:
            self._floor_free.clear()
        else:
            self._floor_free.set()

    def close(self, grace: float = 0.0) -> None:
        """Stop, after up to `grace` seconds in which to finish what is waiting."""
        self._waiting.put(None)
        self._floor_free.set()
        self._thread.join(grace)
        self._closing = True
        if speaker := self._speaker:
            speaker.kill()
        self._thread.join()

    def _run(self) -> None:
        """Say the queued sentences, dropping stale ones, and keep the speaker open in between."""
        self._say("")
        while not self._closing:
            try:
                sentence = self._waiting.get(timeout=RETRY_EVERY)
            except queue.Empty:
                self._say("")
                continue
            if sentence is None:
                break
            text, since = sentence
            # The newest sentence is never stale: it is what the tutor is to answer.
            if self._waiting.empty() or time.monotonic() - since <= self._settings.stale_after:
                self._say(text)
            if self._waiting.empty():
                self._fall_silent()
        self._fall_silent()
        if self._speaker:
            self._speaker.close()

    def _say(self, text: str) -> None:
        """Say a text, first opening the speaker if need be, even if the text is empty."""
        try:
            speaker = self._speaker or self._open()
            for chunk in textwrap.wrap(text, CHUNK_LENGTH):
                if any(character.isalnum() for character in chunk):
                    self._take_the_floor()
                    speaker.say(chunk)
        except Refusal as problem:
            if self._speaker:
                self._speaker.close()
            self._speaker = None
            before, self.status = self.status, SpeechStatus(SpeechState.BROKEN, str(problem))
            if before.condition is not SpeechState.BROKEN and not self._closing:
                self._on_problem(str(problem))

    def _open(self) -> Speaker:
        settings = self._settings
        self._speaker = Speaker(settings.speaker, settings.accent, settings.words_per_minute)
        if self._closing:
            self._speaker.kill()
        self.status = SpeechStatus(
            SpeechState.FINE, f"speaking through {self._speaker.wait_until_open()}"
        )
        return self._speaker

    def _take_the_floor(self) -> None:
        if not self._speaking:
            self._floor_free.wait(LONGEST_WAIT_TO_SPEAK)
        self._speaking = True
        self._on_speaking(True)

    def _fall_silent(self) -> None:
        if self._speaking:
            self._speaking = False
            self._on_speaking(False)
