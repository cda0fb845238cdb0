"""The speech parts' status, as a diagnostic."""

from show_and_tell_app.nodes import base
from show_and_tell_app.parts.speech_settings import Condition, Status

_LEVELS = {
    Condition.STARTING: base.WARN,
    Condition.FINE: base.OK,
    Condition.SLOW: base.WARN,
    Condition.BROKEN: base.ERROR,
}


def status_to_health(status: Status) -> base.Health:
    return base.Health(_LEVELS[status.condition], status.detail)
