"""The speech components' status, as a diagnostic."""

from show_and_tell_app.components.speech_settings import SpeechState, SpeechStatus
from show_and_tell_app.nodes import base

_LEVELS = {
    SpeechState.STARTING: base.WARN,
    SpeechState.FINE: base.OK,
    SpeechState.SLOW: base.WARN,
    SpeechState.BROKEN: base.ERROR,
}


def status_to_health(status: SpeechStatus) -> base.Health:
    return base.Health(_LEVELS[status.condition], status.detail)
