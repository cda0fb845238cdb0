"""Utterances, turns and commands."""

from collections.abc import Iterable

from show_and_tell import msg

from dialogue_manager.acts import Act, Command, Turn, Utterance
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes.conversions.knowledge import match_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg, time_from_msg, time_to_msg


def utterance_to_msg(utterance: Utterance, now: float) -> msg.Utterance:
    """Convert an utterance. `now` is on the clock of its onset."""
    return msg.Utterance(
        id=utterance.id,
        text=utterance.text,
        onset=time_to_msg(round((utterance.onset or 0) * 1e9)),
        sent=time_to_msg(round(now * 1e9)),
        confidence=float(utterance.confidence),
        tutor=utterance.tutor,
        spoken=utterance.spoken,
        addressed=utterance.addressed,
        doubtful_words=list(utterance.sounds_like),
        sound_alikes=list(utterance.sounds_like.values()),
    )


def stamp_sent(message: msg.Utterance, now: float) -> None:
    """Update the time of sending, so that a message that is sent again does not
    pass for just said.
    """
    if not time_from_msg(message.onset):
        message.onset = message.sent
    message.sent = time_to_msg(round(now * 1e9))


def utterance_from_msg(message: msg.Utterance, now: float) -> Utterance:
    """Convert an utterance, moving its onset to the clock of `now`, as two machines' may differ."""
    onset, sent = time_from_msg(message.onset), time_from_msg(message.sent)
    return Utterance(
        message.id or new_id(),
        message.text,
        now - (sent - onset) / 1e9 if 0 < onset <= sent else None,
        message.confidence,
        message.tutor,
        message.spoken,
        message.addressed,
        dict(zip(message.doubtful_words, message.sound_alikes, strict=False)),
    )


def turn_to_msg(turn: Turn) -> msg.Turn:
    return msg.Turn(
        input_id=turn.input_id,
        heard=_acts_to_msg(turn.heard),
        acts=_acts_to_msg(turn.acts),
        text=turn.text,
        tutor_text=turn.tutor_text,
        object_id=turn.object_id,
        attributes=list(turn.confidences),
        confidences=[float(confidence) for confidence in turn.confidences.values()],
        guessed_right=[name for name, right in turn.guessed_right.items() if right],
        guessed_wrong=[name for name, right in turn.guessed_right.items() if not right],
        cost=float(turn.cost),
        error=turn.error,
    )


def turn_from_msg(message: msg.Turn) -> Turn:
    return Turn(
        message.input_id,
        _acts_from_msg(message.heard),
        _acts_from_msg(message.acts),
        message.text,
        message.tutor_text,
        message.object_id,
        dict(zip(message.attributes, message.confidences, strict=False)),
        dict.fromkeys(message.guessed_right, True) | dict.fromkeys(message.guessed_wrong, False),
        message.cost,
        message.error,
    )


def command_to_msg(command: Command) -> msg.Command:
    header = header_to_msg(command.stamp_ns, command.frame_id)
    message = msg.Command(header=header, verb=command.verb.value, destination=command.destination)
    if command.match:
        message.match = match_to_msg(command.match, header)
    if command.landmark:
        message.landmark = [match_to_msg(command.landmark, header)]
    return message


def _acts_to_msg(acts: Iterable[Act]) -> list[msg.Act]:
    return [
        msg.Act(act=str(a.act), attribute=a.attribute or "", word=a.word or "", other=a.other or "")
        for a in acts
    ]


def _acts_from_msg(messages: Iterable[msg.Act]) -> tuple[Act, ...]:
    return tuple(Act(m.act, m.attribute or None, m.word or None, m.other or None) for m in messages)
