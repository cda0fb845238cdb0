"""The `speech_out` node: says aloud whatever is published on `say`."""

from std_msgs.msg import Bool, String

from show_and_tell_app.components.speech_out import SpeechOut
from show_and_tell_app.components.speech_settings import SpeakingSettings
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.speech import status_to_health
from show_and_tell_app.nodes.parameters import Parameters


class SpeechOutNode(ComponentNode):
    def __init__(self) -> None:
        super().__init__("speech_out")
        speaking = self.create_publisher(Bool, "speaking", qos.LATCHED)
        speaking.publish(Bool(data=False))
        self._speech_out = speech_out = SpeechOut(
            Parameters(self, SpeakingSettings).settings,
            lambda state: speaking.publish(Bool(data=state)),
            self.get_logger().error,
        )
        self.create_subscription(String, "say", lambda m: speech_out.say(m.data), qos.EVENTS)
        self.create_subscription(
            Bool, "voice_detected", lambda m: speech_out.set_hearing(m.data), qos.EVENTS
        )
        self.diagnose("speaker", lambda: status_to_health(speech_out.status))

    def close(self) -> None:
        self._speech_out.close()
