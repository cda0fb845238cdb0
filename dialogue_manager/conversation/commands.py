"""Carry out searches, and send commands to an arm. Neither changes what the robot knows."""

from dataclasses import replace

from colour_learner.grounding.resolver import Resolver
from colour_learner.values import WEBCAM_FRAME, FindStatus, Match
from dialogue_manager.acts import SEARCHES, Command, Verb
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.referring import (
    WhichQuestion,
    among,
    ask_which,
    place_of,
    say_places,
    unknown_words,
)
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.requests import Request


class RequestHandler:
    """Handles one request. Afterwards `choice` or `to_confirm` may await the tutor's answer."""

    def __init__(self, robot: DialogueContext, resolver: Resolver, reply: Reply) -> None:
        self._robot, self._resolver, self._reply = robot, resolver, reply
        self.choice: WhichQuestion | None = None
        self.to_confirm: Request | None = None

    def run(self, request: Request, trusted: bool, now: float) -> None:
        """Find the request's objects, point at them, and send the command if there is one.

        A command that is not `trusted`, that is clearly heard and surely meant for the robot, is
        put in `to_confirm` instead.
        """
        reply, scene = self._reply, self._resolver.scene
        if request.negated:
            reply.say(RobotLine("refrain"))
            return
        if request.unread or request.target is None:
            reply.say(
                RobotLine("unread", detail=request.unread)
                if request.unread
                else RobotLine("what_for")
            )
            return
        match = self._locate(request.target, request.verb)
        if match is None:
            return
        landmark = None
        if request.landmark and not (landmark := self._locate(request.landmark, request.verb)):
            return
        self._point(match, request.verb, now)
        if request.verb in SEARCHES:
            return
        if scene.still or scene.frame_id == WEBCAM_FRAME:
            reply.say(RobotLine("not_live"))
        elif trusted:
            command = Command(
                request.verb, match, request.destination, landmark, scene.stamp_ns, scene.frame_id
            )
            reply.command = self._robot.to_target_frame(command)
            reply.say(RobotLine("command"))
        else:
            self.to_confirm = replace(request, target=_pinned(request.target, match))
            if request.landmark and landmark:
                pinned = _pinned(request.landmark, landmark)
                self.to_confirm = replace(self.to_confirm, landmark=pinned)

    def _locate(self, reference: Reference, verb: Verb) -> Match | None:
        """Resolve a reference to one object, or add to the reply why it does not."""
        reply, resolver = self._reply, self._resolver
        if reference.unknown or not resolver.scene.objects:
            reply.say(
                unknown_words(reference) if reference.unknown else RobotLine("nothing_in_view")
            )
            return None
        finding = resolver.resolve(reference.query)
        things = [match.object for match in finding.matches]
        if finding.status is FindStatus.FOUND:
            return finding.matches[0]
        if verb is Verb.CHECK and finding.status is not FindStatus.UNSURE:
            reply.say(RobotLine("agree" if things else "disagree"))
        if not things:
            reply.say(RobotLine("absent"))
        elif finding.status is FindStatus.UNSURE and (len(things) == 1 or verb in SEARCHES):
            place = place_of(things[0], resolver) if len(resolver.scene.objects) > 1 else None
            reply.say(
                RobotLine("perhaps", other=place)
                if place
                else RobotLine("cannot_tell", detail=finding.reason)
            )
        else:
            if verb in SEARCHES:
                say_places(things, resolver, reply)
            if verb not in SEARCHES or (verb is Verb.SEARCH and not reference.query.plural):
                self.choice = ask_which(reference, finding, resolver, reply)
        return None

    def _point(self, match: Match, verb: Verb, now: float) -> None:
        """Say where the object is, and make it the topic."""
        attention, thing = self._robot.attention, match.object
        if verb is Verb.CHECK:
            self._reply.say(RobotLine("agree"))
        place = place_of(thing, self._resolver) if len(self._resolver.scene.objects) > 1 else None
        self._reply.say(RobotLine("point", other=place) if place else RobotLine("point_here"))
        if not attention.current or attention.current.id != thing.id:
            attention.may_switch_objects = True
            self._robot.turn_to(thing, now)
        self._reply.attend(attention.current)


def _pinned(reference: Reference, match: Match) -> Reference:
    """Tie a reference to the matched object, so that a later yes means that one if things move."""
    return replace(reference, query=among(reference.query, frozenset((match.object.id,))))
