"""Hearing: sound from the microphone goes in, utterances come out."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from colour_learner.errors import Refusal
from dialogue_manager.acts import Utterance
from dialogue_manager.speech.audio import RATE, Samples, decode_pcm
from dialogue_manager.speech.listener import Listener, transcribe
from dialogue_manager.speech.listening_gate import ListeningGate, utterance
from dialogue_manager.speech.loading import load_recogniser
from dialogue_manager.speech.microphone import Microphone
from show_and_tell_app.components.speech_settings import HearingSettings, SpeechState, SpeechStatus

RETRY_EVERY = 3.0
"""Seconds between attempts to open the microphone."""
SLOW_AFTER = 2.0
"""Seconds of backlog from which the status warns."""
DROP_AFTER = 20.0
"""Seconds of backlog from which sound is dropped, so that memory stays bounded."""

_Event = Callable[[ListeningGate, float], list[Utterance]]


class SpeechIn:
    """Listens on threads of its own, on which callbacks come. Only `hear_clip` blocks."""

    def __init__(
        self,
        settings: HearingSettings,
        models: Path,
        on_utterance: Callable[[Utterance], None],
        on_problem: Callable[[str], None],
        new_id: Callable[[], str],
        on_voice: Callable[[bool], None] = lambda _: None,
        on_ready: Callable[[str], None] = lambda _: None,
    ) -> None:
        """Load the recogniser, or raise `Refusal` if there is none.

        `on_voice` follows whether someone is talking. `on_ready` is told what is in use, each time
        that the microphone opens.
        """
        self._recogniser = load_recogniser(settings.recogniser, models, settings.speech_model)
        self.recogniser_name = self._recogniser.name
        self._settings = settings
        self._on_utterance, self._on_voice = on_utterance, on_voice
        self._on_problem, self._on_ready = on_problem, on_ready
        self._new_id = new_id
        self._listener = Listener(self._recogniser, settings.pause)
        self._gate = ListeningGate(
            self._listener, new_id, settings.push_to_talk, settings.wake_phrase, settings.echo
        )
        self._blocks: queue.SimpleQueue[tuple[Samples, float] | None] = queue.SimpleQueue()
        self._events: deque[tuple[float, _Event]] = deque()
        self._closing = threading.Event()
        self._threads: list[threading.Thread] = []
        self._microphone: Microphone | None = None
        self._status = SpeechStatus(SpeechState.STARTING, "opening the microphone")
        self._lag = 0.0
        self._muted = False
        self.set_words(())
        self.set_muted(settings.muted)

    def start(self) -> None:
        """Open the microphone, and keep opening it until `close`."""
        self._threads = [
            threading.Thread(target=work, name=f"speech_in{work.__name__}", daemon=True)
            for work in (self._record, self._listen)
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closing.set()
        self._blocks.put(None)
        if microphone := self._microphone:
            microphone.kill()
        for thread in self._threads:
            thread.join()

    @property
    def status(self) -> SpeechStatus:
        if self._status.condition is not SpeechState.FINE:
            return self._status
        if self._lag > SLOW_AFTER:
            advice = "free some CPU or use a smaller model"
            return SpeechStatus(
                SpeechState.SLOW, f"recognition is {self._lag:.0f} s behind; {advice}"
            )
        return SpeechStatus(SpeechState.FINE, "muted") if self._muted else self._status

    def set_words(self, words: Iterable[str]) -> None:
        """Set the words taught so far, for the recogniser to favour."""
        wake = [self._settings.wake_phrase] if self._settings.wake_phrase else []
        self._listener.words = (*wake, *words)

    def set_speaking(self, speaking: bool) -> None:
        """Note whether the robot is speaking, during which it does not listen."""
        self._queue_event(lambda gate, now: gate.robot_speaks(speaking, now))

    def set_pressed(self, down: bool) -> None:
        """Note whether the push-to-talk button is down."""
        self._queue_event(lambda gate, now: gate.press(down, now))

    def listen_once(self) -> None:
        """Take the next sentence as meant for the robot."""
        self._queue_event(ListeningGate.invite)

    def set_muted(self, muted: bool) -> None:
        self._muted = muted
        self._queue_event(lambda gate, now: gate.mute(muted, now))

    def hear_clip(self, pcm: bytes, rate: int, channels: int = 1) -> Utterance | None:
        """Transcribe 16-bit PCM that has just ended. None for no speech. It needs no `start`."""
        samples = decode_pcm(pcm, rate, channels)
        onset = time.monotonic() - len(samples) / RATE
        transcription = transcribe(self._recogniser, samples, self._listener.words)
        return (
            utterance(transcription, self._new_id(), onset, addressed=True)
            if transcription.text
            else None
        )

    def _queue_event(self, event: _Event) -> None:
        # Sound is heard some time after it was made, so events wait for their place in it.
        self._events.append((time.monotonic(), event))

    def _record(self) -> None:
        while not self._closing.is_set():
            microphone = self._microphone = Microphone(self._settings.microphone)
            try:
                if not self._closing.is_set():
                    self._stream(microphone)
            except Refusal as problem:
                self._blocks.put(None)
                self._report(str(problem))
            finally:
                microphone.close()
            self._closing.wait(RETRY_EVERY)

    def _stream(self, microphone: Microphone) -> None:
        name = microphone.wait_until_open()
        self._blocks.put(microphone.read())
        self._status = SpeechStatus(
            SpeechState.FINE, f"listening to {name} with {self.recogniser_name}"
        )
        self._on_ready(self._status.detail)
        while True:
            self._blocks.put(microphone.read())

    def _report(self, problem: str) -> None:
        before, self._status = self._status, SpeechStatus(SpeechState.BROKEN, problem)
        if before.condition is not SpeechState.BROKEN and not self._closing.is_set():
            self._on_problem(problem)

    def _listen(self) -> None:
        voice = False
        while True:
            block = self._blocks.get()
            if self._closing.is_set():
                return
            try:
                self._process_block(block)
            except Exception as error:
                # One sentence is lost; a dead thread would lose all the rest without a word.
                self._listener.discard()
                self._on_problem(f"a sentence was lost: {error}")
            if voice != self._listener.hears_voice:
                voice = not voice
                self._on_voice(voice)

    def _process_block(self, block: tuple[Samples, float] | None) -> None:
        """Process one block of sound, after the events that came before it. None is a break."""
        now = time.monotonic()
        start = block[1] if block else now
        self._lag = now - start
        if block is None or self._lag > DROP_AFTER:
            self._listener.discard()
        while self._events and self._events[0][0] <= start:
            when, event = self._events.popleft()
            self._deliver(event(self._gate, when))
        if block and self._lag <= DROP_AFTER:
            self._deliver(self._gate.feed(*block))

    def _deliver(self, utterances: list[Utterance]) -> None:
        for heard in utterances:
            self._on_utterance(heard)
