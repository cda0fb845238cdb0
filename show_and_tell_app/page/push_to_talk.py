"""Push-to-talk: a clip from the browser's microphone becomes an utterance."""

from collections.abc import Iterable
from threading import Lock
from typing import TYPE_CHECKING

from dialogue_manager.acts import Utterance
from show_and_tell_app.components.speech_settings import HearingSettings, RecogniserSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder

if TYPE_CHECKING:
    from show_and_tell_app.components.speech_in import SpeechIn

CLIP_RATE = 16_000


class ClipTranscriber:
    """Loads a recogniser when the button is first pressed, unless the robot lends its own."""

    def __init__(self, settings: RecogniserSettings, lent: "SpeechIn | None" = None) -> None:
        self._settings = HearingSettings(settings.recogniser, settings.speech_model)
        self._speech_in = lent
        self._lent = lent is not None
        self._loading = Lock()

    def ready(self) -> "SpeechIn":
        """Return the recogniser, loading it if need be.

        If there is none, the refusal says how to get one.
        """
        from show_and_tell_app.components.speech_in import SpeechIn

        with self._loading:
            self._speech_in = self._speech_in or SpeechIn(
                self._settings, models_folder(), lambda _: None, lambda _: None, new_id
            )
            return self._speech_in

    def hear(self, pcm: bytes, words: Iterable[str]) -> Utterance | None:
        speech_in = self.ready()
        if not self._lent:
            speech_in.set_words(words)
        return speech_in.hear_clip(pcm, CLIP_RATE)
