"""The speech parts' status, as a diagnostic."""

from show_and_tell_app.components.speech_settings import Condition, Status
from show_and_tell_app.nodes import base

_LEVELS = {
    Condition.STARTING: base.WARN,
    Condition.FINE: base.OK,
    Condition.SLOW: base.WARN,
    Condition.BROKEN: base.ERROR,
}


def status_to_health(status: Status) -> base.Health:
    return base.Health(_LEVELS[status.condition], status.detail)
