"""The `speech_in` node: the microphone in, the tutor's utterances out."""

import time

from show_and_tell import msg
from std_msgs.msg import Bool

from colour_learner.errors import Refusal
from dialogue_manager.acts import Utterance
from show_and_tell_app.components.speech_in import SpeechIn
from show_and_tell_app.components.speech_settings import HearingSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ERROR, ComponentNode, Health
from show_and_tell_app.nodes.conversions.speech import status_to_health
from show_and_tell_app.nodes.conversions.talk import utterance_to_msg
from show_and_tell_app.nodes.parameters import Parameters


class SpeechInNode(ComponentNode):
    """With no recogniser it stays up to say so, and the tutor can still type."""

    def __init__(self) -> None:
        super().__init__("speech_in")
        parameters = Parameters(self, HearingSettings)
        log = self.get_logger()
        self._utterances = self.create_publisher(msg.Utterance, "utterance", qos.EVENTS)
        voices = self.create_publisher(Bool, "voice_detected", qos.EVENTS)
        self._speech_in: SpeechIn | None = None
        try:
            self._speech_in = speech_in = SpeechIn(
                parameters.settings,
                models_folder(),
                self._publish,
                log.error,
                new_id,
                on_voice=lambda detected: voices.publish(Bool(data=detected)),
                on_ready=log.info,
            )
        except Refusal as error:
            deaf = Health(ERROR, str(error))
            log.error(deaf.message)
            self.diagnose("microphone", lambda: deaf)
            return
        log.info(f"Recogniser: {speech_in.recogniser_name}")
        parameters.on_change = lambda settings: speech_in.set_muted(settings.muted)
        self.create_subscription(
            Bool, "speaking", lambda m: speech_in.set_speaking(m.data), qos.EVENTS
        )
        self.create_subscription(
            Bool, "talk_button", lambda m: speech_in.set_pressed(m.data), qos.EVENTS
        )
        self.create_subscription(
            msg.Vocabulary,
            "vocabulary",
            lambda vocabulary: speech_in.set_words(known.word for known in vocabulary.words),
            qos.LATCHED,
        )
        self.diagnose("microphone", lambda: status_to_health(speech_in.status))
        speech_in.start()

    def close(self) -> None:
        if self._speech_in:
            self._speech_in.close()

    def _publish(self, utterance: Utterance) -> None:
        self._utterances.publish(utterance_to_msg(utterance, time.monotonic()))
