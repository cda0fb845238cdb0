"""Decide when the robot listens, and whether what it heard was meant for it."""

import math
from collections.abc import Callable
from dataclasses import replace

from dialogue_manager.acts import Utterance
from dialogue_manager.speech.audio import Samples
from dialogue_manager.speech.listener import Listener, SpeechSegment
from dialogue_manager.speech.matching import after_phrase
from dialogue_manager.speech.recogniser import Transcription

INVITATION = 8.0
"""Seconds in which the tutor may begin, after the wake phrase or the robot's reply."""
LONGEST_SPEECH = 60.0
"""Seconds after which the robot listens again, in case `speech_out` died while speaking."""
OWN_TAIL = 0.25
"""Seconds before and after the robot's speech in which a sound is taken for its own voice."""
CUT_SHORT = 0.3
"""The most confidence in a sentence that the robot talked over."""


def utterance(
    transcription: Transcription, utterance_id: str, onset: float, addressed: bool
) -> Utterance:
    return Utterance(
        utterance_id,
        transcription.text,
        onset,
        transcription.confidence,
        spoken=True,
        addressed=addressed,
        sounds_like=transcription.sounds_like,
    )


class ListeningGate:
    """Applies mute, push-to-talk, the wake phrase and deafness to the robot's own voice.

    Sound and events must come in order of time. Each method returns the utterances that it ends.
    """

    def __init__(
        self,
        listener: Listener,
        new_id: Callable[[], str],
        push_to_talk: bool = False,
        wake_phrase: str = "",
        echo: float = 0.0,
    ) -> None:
        self._listener = listener
        self._new_id = new_id
        self._push_to_talk = push_to_talk
        self._wake_phrase = wake_phrase
        self._echo = echo
        self._muted = self._pressed = self._owed_reply = False
        self._deaf_until = self._invited_until = self._follow_up_until = -math.inf

    def feed(self, samples: Samples, start: float) -> list[Utterance]:
        if self._muted or start < self._deaf_until:
            return []
        wanted = self._pressed or start < self._invited_until or self._listener.hears_voice
        if self._push_to_talk and not wanted:
            return []
        return self._admit(self._listener.feed(samples, start))

    def robot_speaks(self, speaking: bool, now: float) -> list[Utterance]:
        if speaking:
            self._deaf_until = now + LONGEST_SPEECH
            self._listener.discard(since=now - OWN_TAIL)
            cut_short = self._listener.in_mid_word
            heard = self._listener.flush()
            return self._admit([_marked_cut_short(each) for each in heard] if cut_short else heard)
        if now < self._deaf_until:
            self._deaf_until = now + self._echo
            self._listener.ignore_before = self._deaf_until + OWN_TAIL
            if self._owed_reply:
                self._follow_up_until = now + INVITATION
            self._owed_reply = False
        return []

    def press(self, down: bool, _now: float) -> list[Utterance]:
        """Follow the push-to-talk button. Speech from before it went down is dropped."""
        if down == self._pressed:
            return []
        if down:
            self._listener.discard()
        utterances = self._admit(self._listener.flush())
        self._pressed = self._listener.held = down
        return utterances

    def invite(self, now: float) -> list[Utterance]:
        """Take the next sentence as meant for the robot, as with a key that cannot be held."""
        self._invited_until = now + INVITATION
        return []

    def mute(self, muted: bool, _now: float) -> list[Utterance]:
        if muted:
            self._listener.discard()
        self._muted = muted
        return []

    def _admit(self, heard: list[SpeechSegment]) -> list[Utterance]:
        return [admitted for each in heard if (admitted := self._judge(each))]

    def _judge(self, heard: SpeechSegment) -> Utterance | None:
        transcription = heard.transcription
        addressed = self._pressed or heard.onset < self._invited_until
        self._invited_until = -math.inf
        if self._wake_phrase:
            rest = after_phrase(transcription.text, self._wake_phrase)
            if rest == "":
                self.invite(heard.end)
                return None
            if rest is not None:
                transcription, addressed = replace(transcription, text=rest), True
            elif not addressed and heard.onset > self._follow_up_until:
                return None
            self._follow_up_until = -math.inf
        self._owed_reply = True
        return utterance(transcription, self._new_id(), heard.onset, addressed)


def _marked_cut_short(heard: SpeechSegment) -> SpeechSegment:
    confidence = min(heard.transcription.confidence, CUT_SHORT)
    return replace(heard, transcription=replace(heard.transcription, confidence=confidence))
