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


class ClipHearer:
    """Loads a recogniser when the button is first pressed, unless the robot lends its own."""

    def __init__(self, settings: RecogniserSettings, lent: "SpeechIn | None" = None) -> None:
        self._settings = HearingSettings(settings.recogniser, settings.speech_model)
        self._part = lent
        self._lent = lent is not None
        self._loading = Lock()

    def ready(self) -> "SpeechIn":
        """With no recogniser, the refusal says how to get one."""
        from show_and_tell_app.components.speech_in import SpeechIn

        with self._loading:
            self._part = self._part or SpeechIn(
                self._settings, models_folder(), lambda _: None, lambda _: None, new_id
            )
            return self._part

    def hear(self, pcm: bytes, words: Iterable[str]) -> Utterance | None:
        part = self.ready()
        if not self._lent:
            part.set_words(words)
        return part.hear_clip(pcm, CLIP_RATE)
