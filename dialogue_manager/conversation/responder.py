"""The robot's response to one understood utterance."""

from collections.abc import Sequence
from dataclasses import replace

from colour_learner.values import FindStatus, SceneObject
from dialogue_manager.acts import VERDICTS, Act, ActType
from dialogue_manager.conversation import editing, next_move, scene_answers
from dialogue_manager.conversation.answers import answer
from dialogue_manager.conversation.commands import RequestHandler
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.pending import Pending
from dialogue_manager.conversation.referring import WhichQuestion, referent, unknown_words
from dialogue_manager.conversation.reply import ParsedUtterance, Reply
from dialogue_manager.conversation.teaching import TEACHING, Teaching
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.language.lexicon import read_data
from dialogue_manager.language.meaning import TurnPart
from dialogue_manager.language.reference import Reference

_EXAMPLES = read_data("phrases")["not_understood"]["examples"]
_SKIPS = (ActType.SKIP, ActType.NEXT, ActType.CANCEL, ActType.DO_NOT_KNOW)
_PLEASANTRIES = (
    ActType.WAIT,
    ActType.GREET,
    ActType.THANK,
    ActType.GOODBYE,
    ActType.CHAT,
)
# After these alone, whatever the robot had asked still stands.
_PASSING = frozenset((*_PLEASANTRIES, ActType.LISTEN))


class Responder:
    """Carries out each part of one utterance, and then makes the robot's next move."""

    def __init__(
        self, robot: DialogueContext, topic: Topic | None, heard: ParsedUtterance, reply: Reply
    ) -> None:
        self._robot, self._heard, self._reply = robot, heard, reply
        self.topic = topic
        self.pending: Pending | None = None
        self._to_confirm: list[TurnPart] = []
        self._choice: WhichQuestion | None = None
        self.keeps_floor = False
        """Whether the robot's earlier question still stands after this utterance."""
        self._moves_on = True
        """Whether the robot goes on to ask something of its own."""

    def respond(self, now: float) -> None:
        """Fill in the reply, and set `topic`, `pending` and `keeps_floor`."""
        meaning, reply = self._heard.meaning, self._reply
        names = {act.act for act in meaning.acts}
        if meaning.unfinished and names == {ActType.FOCUS} and not meaning.acts[0].other:
            reply.say(RobotLine("listen"))
            self.keeps_floor = True
            return
        if names and names <= _PASSING:
            if names != {ActType.LISTEN}:
                reply.say(
                    RobotLine(next(act.act for act in meaning.acts if act.act != ActType.LISTEN))
                )
            self.keeps_floor = True
            return
        if self.topic and names == {ActType.ACK} and not meaning.acts[0].attribute:
            # A mere "okay", or a yes that began before the question, answers nothing.
            floor = self.topic.floor_at(now)
            self.keeps_floor = bool(floor.questions)
            if self.keeps_floor:
                if meaning.firm and floor is self._heard.floor:  # The question takes no yes.
                    next_move.ask_again(self.topic, floor, reply)
                return
        if mistake := next(
            (name for name in (ActType.IGNORE, ActType.SPLIT) if name in names), None
        ):
            self._reject_segmentation(mistake, now)
            return
        for index, part in enumerate(meaning.parts):
            self._respond_to(part, now)
            if self._choice:
                self.pending = Pending(self._heard, meaning.parts[index:], now, self._choice)
                self._moves_on = False
                break
        if not names:
            reply.say(RobotLine("not_understood", detail=self._example()))
        self._finish_turn(now)

    def _reject_segmentation(self, mistake: str, now: float) -> None:
        """Acknowledge that the topic is no object, or is two. Perception acts on the turn."""
        self._reply.heard, self._reply.cost = (Act(mistake),), 0.0
        self._reply.say(RobotLine(mistake if self.topic else "nothing_in_view"))
        if self.topic:
            self.topic.floor = Floor()
            if mistake == ActType.IGNORE:
                self._robot.attention.ignore(self.topic, now)
                self.topic = None

    def _respond_to(self, part: TurnPart, now: float) -> None:
        """Carry out one part of the utterance: a request, a scene question, or talk about one
        object.
        """
        robot, reply, reference = self._robot, self._reply, part.reference
        kind = part.acts[-1].act
        unknown = next((each for each in (part.place, reference) if each and each.unknown), None)
        if part.request:
            handler = RequestHandler(robot, robot.resolver(self.topic), reply)
            handler.run(part.request, self._heard.trusted, now)
            self._choice = handler.choice
            self._to_confirm += (
                [replace(part, request=handler.to_confirm)] if handler.to_confirm else []
            )
            self.topic = robot.attention.current
        elif unknown and kind in (ActType.HOW_MANY, ActType.CHECK_ALL, ActType.VERIFY):
            reply.say(unknown_words(unknown))
        elif reference and kind == ActType.HOW_MANY:
            scene_answers.count(robot, reference.query, reply)
        elif reference and kind == ActType.CHECK_ALL:
            scene_answers.check_all(robot, reference.query, part.acts, reply)
        elif reference and kind == ActType.ASK and self._is_group(reference):
            matches = robot.resolver().resolve(reference.query).matches
            scene_answers.list_objects(robot, [m.object for m in matches if m.object.view], reply)
        else:
            before = self.topic
            if reference is None or self._attend_to(reference, part.acts, now):
                acts = part.acts
                if self.topic is not before:  # A yes or a no was about the one before.
                    acts = tuple(act for act in acts if not self._answers_the_floor(act))
                    self._heard = replace(self._heard, floor=Floor())
                self._carry_out(acts, now)
                if not (part.place and self.topic):
                    return
                scene_answers.verify(robot, self.topic.id, part.place.query, reply)
        self._moves_on = False

    def _is_group(self, reference: Reference) -> bool:
        """Tell whether a phrase means several objects, as in "the cubes" or
        "what is behind it?".
        """
        if len(self._robot.attention.objects) < 2 or reference.unknown:
            return False
        if reference.query.plural or reference.determiner:
            return reference.query.plural
        return self._robot.resolver().resolve(reference.query).status is FindStatus.AMBIGUOUS

    def _answers_the_floor(self, act: Act) -> bool:
        """Tell whether an act is a yes or a no to the robot's last turn."""
        floor = self._heard.floor
        at_issue = (None, *floor.proposed.values(), *floor.told.values())
        return act.act in VERDICTS and act.word in at_issue and self._heard.meaning.firm

    def _attend_to(self, reference: Reference, acts: Sequence[Act], now: float) -> bool:
        """Make the object that a phrase picks out the topic. If that fails, ask or say why."""
        teaches = any(act.act in TEACHING for act in acts)
        meant = referent(self._robot, self.topic, reference, teaches, self._reply)
        if isinstance(meant, SceneObject):
            self._turn_to(meant, now)
        self._choice = meant if isinstance(meant, WhichQuestion) else None
        return isinstance(meant, SceneObject | Topic)

    def _turn_to(self, thing: SceneObject, now: float) -> None:
        if self.topic is None or self.topic.id != thing.id:
            self._robot.attention.may_switch_objects = True
            self.topic = self._robot.turn_to(thing, now)
            self._reply.checks, self._reply.unplaced = {}, ()
            self._reply.attend(self.topic)

    def _carry_out(self, acts: Sequence[Act], now: float) -> None:
        """Carry out acts about the topic: first teaching, then edits and
        requests, then questions.
        """
        if teaching := [act for act in acts if act.act in TEACHING]:
            self._learn(teaching)
        for act in acts:
            if act.act in editing.EDITS:
                self._edit(act)
            elif act.act == ActType.LIST_OBJECTS:
                scene_answers.list_objects(self._robot, self._robot.attention.objects, self._reply)
                self._moves_on = False
            elif act.act == ActType.LIST_WORDS:
                editing.list_words(self._robot, act.attribute, self._reply)
            elif act.act == ActType.HELP_REQUEST:
                self._reply.say(RobotLine("help", detail=self._example()))
            elif act.act == ActType.CHECK and not self._reply.lines:
                self._reply.say(RobotLine("agree"))
            elif act.act in _SKIPS:
                self._skip(act)
            elif act.act == ActType.RETRY and self.topic:
                self.topic.skipped.clear()
        questions = [act for act in acts if act.act in (ActType.ASK, ActType.POLAR)]
        if any(act.act == ActType.REPEAT for act in acts) and not self._reply.lines:
            questions = questions or [Act(ActType.ASK)]
        if questions:
            self._answer(questions)

    def _learn(self, acts: Sequence[Act]) -> None:
        """Store what the acts teach, or say why nothing can be stored."""
        robot, reply, floor = self._robot, self._reply, self._heard.floor
        bare_no = self._heard.meaning.acts == (Act(ActType.REJECT),) and not floor.guessed
        if bare_no and (floor.stated or floor.told or floor.remarked) and not floor.disputed:
            self._ask_what_is_wrong()
        elif floor.outdated and not any(act.word for act in acts):
            reply.say(RobotLine("words_changed"))
        elif not any(act.word for act in acts) and not floor.acts:
            topic = self.topic
            late = topic is None or not topic.discussed or bool(topic.floor.questions)
            if self._heard.meaning.firm and len(self._heard.meaning.acts) == len(acts):
                reply.say(RobotLine("nothing_asked" if late else "ack"))
            self._moves_on = len(self._heard.meaning.acts) > len(acts) or not late
        elif not robot.learning:
            if any(act.word for act in acts):
                self._decline_to_learn()
        elif self.topic is None:
            reply.decline(RobotLine("nothing_in_view"), "no object is in view")
        else:
            Teaching(robot, self.topic, self._heard, reply).take(acts)

    def _ask_what_is_wrong(self) -> None:
        floor, reply = self._heard.floor, self._reply
        self._moves_on = False
        if not self._robot.learning:
            self._decline_to_learn()
            return
        reply.told = floor.stated or dict(floor.told)
        parts = " or ".join(f"the {name}" for name in reply.told) if len(reply.told) > 1 else ""
        reply.say(
            RobotLine("which_is_wrong", detail=parts) if parts else RobotLine("what_is_wrong")
        )

    def _edit(self, act: Act) -> None:
        heard = self._heard
        if not self._robot.learning:
            self._decline_to_learn()
        elif not (heard.confirmed if act.act == ActType.FORGET_ALL else heard.trusted):
            self._to_confirm.append(TurnPart((act,)))
        else:
            editing.edit(self._robot, act, heard, self._reply)

    def _decline_to_learn(self) -> None:
        self._reply.decline(RobotLine("not_learning"), "the robot is only answering questions")

    def _skip(self, act: Act) -> None:
        if self.topic:
            asked = (
                self._heard.floor.asked if act.act in (ActType.DO_NOT_KNOW, ActType.CANCEL) else ()
            )
            self.topic.skipped.update(
                [act.attribute] if act.attribute else asked or self.topic.beliefs
            )
        if not self._reply.lines:
            self._reply.say(RobotLine("ack"))

    def _answer(self, questions: Sequence[Act]) -> None:
        if self.topic is None:
            self._reply.say(RobotLine("nothing_in_view"))
        elif not (self._reply.checks or self._reply.unplaced):
            answer(self._robot, self.topic, questions, self._reply)
            self._moves_on = False

    def _finish_turn(self, now: float) -> None:
        """End the turn with a request for confirmation, the policy's next move, or an "okay"."""
        topic, reply, floor = self.topic, self._reply, self._heard.floor
        if topic:
            next_move.refund_unanswered_guesses(topic, floor)
        if self._to_confirm and not self.pending:
            self.pending = Pending(self._heard, tuple(self._to_confirm), now)
            everything = any(part.acts[0].act == ActType.FORGET_ALL for part in self._to_confirm)
            said = " ".join(self._heard.utterance.text.split()).strip(".!")
            reply.say(
                RobotLine("confirm_forget_all") if everything else RobotLine("confirm", detail=said)
            )
        elif topic is not self._robot.attention.current or topic is None:
            if reply.checks or reply.unplaced:
                reply.decline(RobotLine("too_late"), "the object left before the word was checked")
        elif self._moves_on and self._robot.learning and not self._heard.confirmed:
            self._repeat_open_checks(topic)
            next_move.move(self._robot, topic, self._heard.meaning.acts, reply, now)
            self.topic = self._robot.attention.current
        if not reply.lines and topic and Act(ActType.RETRY) in self._heard.meaning.acts:
            self._answer([Act(ActType.ASK)])
        if not reply.lines and any(act != Act(ActType.ACK) for act in self._heard.meaning.acts):
            reply.say(RobotLine("ack"))

    def _repeat_open_checks(self, topic: Topic) -> None:
        """Ask again each check that the tutor has not dealt with."""
        floor, reply, acts = self._heard.floor, self._reply, self._heard.meaning.acts
        if any(act.act in (*_SKIPS, *editing.EDITS) for act in acts):
            return
        clear = [act for act in acts if act.act in TEACHING and not self._heard.unclear]
        for attribute, check in floor.checks.items():
            if all(act.attribute != attribute for act in clear):
                reply.checks.setdefault(attribute, check)
        if floor.unplaced and not reply.unplaced and not any(act.word for act in clear):
            if floor.placing and any(act.act == ActType.REJECT for act in clear):
                topic.deny(floor.placing, floor.unplaced[0])
            reply.unplaced = floor.unplaced

    def _example(self) -> str:
        """Give a sentence that the tutor could say at this point."""
        about = self._heard.floor.asked or self._robot.asked or self._robot.attributes
        return _EXAMPLES.get(" and ".join(about)) or f"the {about[0]} is ..."
