"""The interface that every speech recogniser has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from dialogue_manager.speech.audio import Samples


@dataclass(frozen=True)
class Transcription:
    """What one stretch of speech was taken to say. The text is empty if it said nothing."""

    text: str = ""
    confidence: float = 0.0
    sounds_like: Mapping[str, str] = field(default_factory=dict)
    """For a new word in the text, a known word that it may be."""


class Decoding(Protocol):
    """One utterance on its way through a recogniser."""

    def feed(self, samples: Samples) -> None: ...

    def anticipate(self) -> None:
        """Decode early, since the speaker has paused and may have finished."""

    def finish(self) -> Transcription: ...


class Recogniser(Protocol):
    name: str

    def begin(self, words: Sequence[str]) -> Decoding:
        """Start an utterance, leaning towards the known `words`."""
