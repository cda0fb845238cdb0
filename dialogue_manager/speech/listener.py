"""Cuts a stream of sound into utterances. Only what holds a voice reaches the recogniser."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dialogue_manager.speech.audio import RATE, Samples
from dialogue_manager.speech.recogniser import Decoding, Recogniser, Transcription
from dialogue_manager.speech.voice_activity import FRAME, FRAME_SECONDS, VoiceActivity

VOICE_STARTS = 0.5
VOICE_GOES_ON = 0.3
LEAST_EVIDENCE = 1.1
"""Chances above `VOICE_GOES_ON`, summed over frames. A noise that starts suddenly gets less."""
DIED_AWAY = 3
LEAD_IN = 10
"""Frames kept from before the voice, for soft first consonants."""
LEAD_OUT = 6
LONGEST_UTTERANCE = 20.0
PAUSE_IN_RECORDING = 1.5


@dataclass(frozen=True)
class SpeechSegment:
    hearing: Transcription
    onset: float
    end: float
    """When the voice stopped."""


@dataclass
class _Stretch:
    """Sound that may turn out to be an utterance."""

    onset: float
    end: float
    unsent: list[Samples] = field(default_factory=list)
    evidence: float = 0.0
    quiet: int = 0
    decoding: Decoding | None = None


class Listener:
    _remainder: Samples

    def __init__(self, recogniser: Recogniser, pause: float, live: bool = True) -> None:
        """`pause` is the seconds of quiet that end an utterance. Live, they are spent decoding."""
        self.words: Sequence[str] = ()
        self.ignore_before = -math.inf
        """Sound that has died away by this time is no utterance."""
        self.held = False
        """While the tutor holds a button, a pause does not end the sentence."""
        self._recogniser = recogniser
        self._pause = pause
        self._live = live
        self._restart()

    @property
    def hears_voice(self) -> bool:
        return self._stretch is not None and self._stretch.decoding is not None

    @property
    def in_mid_word(self) -> bool:
        return self._stretch is not None and self._stretch.quiet < LEAD_OUT

    def feed(self, samples: Samples, start: float) -> list[SpeechSegment]:
        """The utterances that ended in `samples`, whose first was captured at `start`."""
        start -= len(self._remainder) / RATE
        samples = np.concatenate([self._remainder, samples])
        whole = len(samples) - len(samples) % FRAME
        self._remainder = samples[whole:]
        return [
            heard
            for at in range(0, whole, FRAME)
            for heard in self._step(samples[at : at + FRAME], start + at / RATE)
        ]

    def flush(self) -> list[SpeechSegment]:
        """The stream breaks off here: whatever was being said is over."""
        if self._stretch:
            self._stretch.unsent.append(self._remainder)
            if self._stretch.quiet < LEAD_OUT:
                self._send(self._stretch)
        heard = self._finish()
        self._restart()
        return heard

    def discard(self, since: float = -math.inf) -> None:
        """What is being said is not to be heard, if it began `since`."""
        if self._stretch is None or self._stretch.onset >= since:
            self._restart()

    def _restart(self) -> None:
        self._activity = VoiceActivity()
        self._remainder = np.zeros(0, np.float32)
        self._recent: deque[Samples] = deque(maxlen=LEAD_IN)
        self._stretch: _Stretch | None = None

    def _step(self, frame: Samples, time: float) -> list[SpeechSegment]:
        chance = self._activity.chance(frame)
        if self._stretch is None and chance >= VOICE_STARTS:
            self._stretch = _Stretch(time, time, list(self._recent))
        self._recent.append(frame)
        stretch = self._stretch
        if stretch is None:
            return []

        stretch.unsent.append(frame)
        if chance >= VOICE_GOES_ON:
            stretch.evidence += chance - VOICE_GOES_ON
            stretch.quiet = 0
            stretch.end = time + FRAME_SECONDS
        else:
            stretch.quiet += 1
        if stretch.quiet >= DIED_AWAY and stretch.end < self.ignore_before:
            self._stretch = None
            self._recent.clear()
            return []
        # Quiet beyond the lead-out is held back, so that an early decoding stays valid.
        if stretch.quiet <= LEAD_OUT:
            self._send(stretch)
        if stretch.quiet == LEAD_OUT and stretch.decoding and self._live:
            stretch.decoding.anticipate()

        paused = stretch.quiet * FRAME_SECONDS >= self._pause and not self.held
        # A long speech is cut between words if it can be.
        patience = LONGEST_UTTERANCE - (5 if stretch.quiet >= LEAD_OUT else 0)
        blip = stretch.decoding is None and stretch.quiet > LEAD_OUT
        return self._finish() if paused or blip or time - stretch.onset > patience else []

    def _send(self, stretch: _Stretch) -> None:
        if stretch.evidence >= LEAST_EVIDENCE:
            stretch.decoding = stretch.decoding or self._recogniser.begin(self.words)
            stretch.decoding.feed(np.concatenate(stretch.unsent))
            stretch.unsent.clear()
            self._recent.clear()

    def _finish(self) -> list[SpeechSegment]:
        stretch, self._stretch = self._stretch, None
        if stretch is None or stretch.decoding is None:
            return []
        hearing = stretch.decoding.finish()
        return [SpeechSegment(hearing, stretch.onset, stretch.end)] if hearing.text else []


def transcribe(
    recogniser: Recogniser, samples: Samples, words: Sequence[str] = ()
) -> Transcription:
    """All that is said in a recording, as one hearing."""
    listener = Listener(recogniser, PAUSE_IN_RECORDING, live=False)
    listener.words = words
    parts = [heard.hearing for heard in listener.feed(samples, 0.0) + listener.flush()]
    return Transcription(
        " ".join(part.text for part in parts),
        min((part.confidence for part in parts), default=0.0),
        {new: known for part in parts for new, known in part.sounds_like.items()},
    )
