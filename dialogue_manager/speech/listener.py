"""Cut a stream of sound into utterances. Only sound with a voice reaches the recogniser."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dialogue_manager.speech.audio import RATE, Samples
from dialogue_manager.speech.recogniser import Decoding, Recogniser, Transcription
from dialogue_manager.speech.voice_activity import FRAME, FRAME_SECONDS, VoiceActivity

VOICE_STARTS = 0.5
"""The voice probability that starts an utterance."""
VOICE_GOES_ON = 0.3
"""The lower probability that keeps one going, so that soft syllables do not split it."""
LEAST_EVIDENCE = 1.1
"""The least sum of probability above `VOICE_GOES_ON` in speech. A sudden noise gets less."""
DIED_AWAY = 3
"""Quiet frames after which a sound counts as over."""
LEAD_IN = 10
"""Frames kept from before the voice, for soft first consonants."""
LEAD_OUT = 6
"""Frames kept after the voice, for soft last consonants."""
LONGEST_UTTERANCE = 20.0
"""Seconds after which speech is cut, as Whisper takes no more than 30."""
CUT_AT_A_GAP = 5.0
"""Within this many seconds of that limit, speech is cut at the next gap between words."""
PAUSE_IN_RECORDING = 1.5
"""Seconds of quiet at which a recording is split for decoding."""


@dataclass(frozen=True)
class SpeechSegment:
    """One transcribed utterance, with when it began and ended."""

    transcription: Transcription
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
        """Listen for utterances that end in `pause` seconds of quiet.

        If `live`, decode during it.
        """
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
        """Take samples whose first was captured at `start`, and return the
        utterances that ended.
        """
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
        """End the stream here, and return whatever was being said."""
        if self._stretch:
            self._stretch.unsent.append(self._remainder)
            if self._stretch.quiet < LEAD_OUT:
                self._send(self._stretch)
        heard = self._finish()
        self._restart()
        return heard

    def discard(self, since: float = -math.inf) -> None:
        """Drop what is being said, if it began at or after `since`."""
        if self._stretch is None or self._stretch.onset >= since:
            self._restart()

    def _restart(self) -> None:
        self._activity = VoiceActivity()
        self._remainder = np.zeros(0, np.float32)
        self._recent: deque[Samples] = deque(maxlen=LEAD_IN)
        self._stretch: _Stretch | None = None

    def _step(self, frame: Samples, time: float) -> list[SpeechSegment]:
        """Take one frame of sound, and return the utterance that it ends, if any."""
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
        patience = LONGEST_UTTERANCE - (CUT_AT_A_GAP if stretch.quiet >= LEAD_OUT else 0)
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
        transcription = stretch.decoding.finish()
        return (
            [SpeechSegment(transcription, stretch.onset, stretch.end)] if transcription.text else []
        )


def transcribe(
    recogniser: Recogniser, samples: Samples, words: Sequence[str] = ()
) -> Transcription:
    """Transcribe all that is said in a recording as one text."""
    listener = Listener(recogniser, PAUSE_IN_RECORDING, live=False)
    listener.words = words
    parts = [heard.transcription for heard in listener.feed(samples, 0.0) + listener.flush()]
    return Transcription(
        " ".join(part.text for part in parts),
        min((part.confidence for part in parts), default=0.0),
        {new: known for part in parts for new, known in part.sounds_like.items()},
    )
