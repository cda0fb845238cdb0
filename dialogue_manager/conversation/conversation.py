"""Scenes and utterances go in; turns come out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from colour_learner.errors import Refusal
from colour_learner.values import Mode, Scene
from dialogue_manager.acts import (
    QUESTIONS,
    STATEMENTS,
    Act,
    ActType,
    Command,
    Turn,
    Utterance,
    Verb,
)
from dialogue_manager.conversation import next_move
from dialogue_manager.conversation.answers import description
from dialogue_manager.conversation.clock import SteadyClock
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.interpreter import UtteranceInterpreter
from dialogue_manager.conversation.pending import Pending
from dialogue_manager.conversation.reply import ParsedUtterance, Reply
from dialogue_manager.conversation.responder import Responder
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.conversation.turn_cost import cost_of
from dialogue_manager.conversation.view_collector import VIEW_WAIT_SECONDS, ViewCollector
from dialogue_manager.knowledge import Knowledge
from dialogue_manager.language.generation import RobotLine, SentenceGenerator
from dialogue_manager.language.understanding import prepare
from dialogue_manager.policies.policy import Policy

_REMEMBERED_TURNS = 64
"""How many turns are kept, to answer an utterance that is delivered twice."""
_REMARKS = (
    ActType.POINT,
    ActType.HOW_MANY,
    ActType.LIST_OBJECTS,
    ActType.ABSENT,
    ActType.AMBIGUOUS,
    ActType.UNSURE,
)
"""The robot's acts that ask nothing, but that the tutor could object to."""
_MOVING_ON = (ActType.SKIP, ActType.NEXT, ActType.CANCEL)
_DISPUTES = ("what_is_wrong", "which_is_wrong")


class Conversation:
    """The robot's side of the dialogue. A question lapses after `patience` seconds of silence."""

    def __init__(
        self,
        knowledge: Knowledge,
        policy: Policy,
        attributes: Sequence[str],
        new_id: Callable[[], str],
        seed: int = 0,
        patience: float = 30.0,
        to_target_frame: Callable[[Command], Command] | None = None,
    ) -> None:
        prepare()
        self._robot = DialogueContext(knowledge, policy, attributes, to_target_frame)
        self._attention = self._robot.attention
        self._new_id = new_id
        self._generator = SentenceGenerator(seed)
        self._patience = patience
        self._clock = SteadyClock()
        self._answered: dict[tuple[str, str], Turn] = {}
        self._last_lines: list[RobotLine] = []
        self._pending: Pending | None = None
        self._view_collector: ViewCollector | None = None
        self._unseen: Sequence[str] = ()
        self._interpreter = UtteranceInterpreter(self._robot, patience)
        self._models_advised = False

    @property
    def topic(self) -> str | None:
        """The id of the object that is being talked about."""
        return self._attention.current.id if self._attention.current else None

    def see(self, scene: Scene, now: float) -> Turn | None:
        """Take in a scene. Return a turn if it starts a new dialogue or a question has lapsed."""
        time = self._clock.read(now)
        self._sync_with_edits()
        self._robot.words_when_seen = self._robot.knowledge.words()
        before = self._attention.scene
        new_problem = bool(scene.problem) and scene.problem != before.problem and not scene.topic
        if scene.showing == before.showing and not new_problem:
            self._attention.follow(scene, time)
            return self._collect_view(time) or self.tick(now)
        reply = Reply()
        if self._perception_caught_up(scene):
            self._attention.follow(scene, time)
            reply.attend(self._attention.current)
            return self._turn(scene.showing, reply)
        self._attention.begin(scene, time)
        self._pending, self._last_lines = None, []
        try:
            self._open(scene, reply, time)
        except Refusal as refusal:
            reply.refuse("bad_photo", refusal)
        self._record_floor(self._attention.current, reply, time)
        return self._turn(scene.showing, reply)

    def hear(self, utterance: Utterance, now: float) -> Turn:
        """Respond to an utterance. One that is delivered again gets the same
        turn, with no effect.
        """
        key = utterance.id, utterance.text
        if key in self._answered:
            return self._answered[key]
        reply = Reply()
        onset = self._clock.read_onset(utterance.onset, now)
        identified = utterance if utterance.id else replace(utterance, id=self._new_id())
        try:
            self._respond(identified, reply, onset, self._clock.read(now))
        except Refusal as refusal:
            reply.refuse("refuse", refusal)
            if not utterance.addressed:
                reply.lines.clear()
        turn = self._turn(utterance.id, reply, utterance.text)
        if utterance.id and not turn.error:
            self._answered[key] = replace(turn, command=None)
            if len(self._answered) > _REMEMBERED_TURNS:
                del self._answered[next(iter(self._answered))]
        return turn

    def tick(self, now: float) -> Turn | None:
        """Let time pass. Return a turn if a question has just lapsed."""
        time, topic = self._clock.read(now), self._attention.latest
        if topic is None or topic.floor.lapsed or topic.floor_at(time) is topic.floor:
            return None
        topic.floor.lapsed = True
        if not topic.floor.questions:
            return None
        next_move.refund_unanswered_guesses(topic, topic.floor)
        self._last_lines = []
        lines = [RobotLine("lapse")] if self._robot.learning else []
        return self._turn("", Reply(lines, object_id=topic.id))

    def _collect_view(self, time: float) -> Turn | None:
        """Store a new side of the individual that the tutor is turning, if one is in view."""
        if self._view_collector and self._view_collector.is_over(self._robot, time):
            self._view_collector = None
        if self._view_collector is None:
            return None
        reply = Reply(object_id=self._view_collector.topic.id)
        try:
            if self._view_collector.keep_new_side(self._robot, self._new_id(), time):
                reply.say(RobotLine("side_kept"))
        except Refusal as refusal:
            self._view_collector = None
            reply.refuse("not_stored", refusal)
        return self._turn("", reply) if reply.lines else None

    def _perception_caught_up(self, scene: Scene) -> bool:
        """Tell whether perception has merely caught up with the dialogue's own change of topic."""
        before = self._attention.scene
        return self.topic is not None and scene.topic == self.topic != before.topic

    def _open(self, scene: Scene, reply: Reply, time: float) -> None:
        """Start the dialogue about a new scene's topic."""
        robot = self._robot
        thing = scene.object(scene.topic)
        paused = robot.knowledge.mode is Mode.PAUSED
        if scene.problem:
            reply.refuse("bad_photo", Refusal(scene.problem))
        elif thing and thing.view:
            topic = robot.turn_to(thing, time, just_seen=True)
            reply.attend(topic)
            if not paused:
                self._introduce(topic, reply, time)
        elif scene.still:
            reply.say(RobotLine("nothing_in_view"))
        if paused:
            reply.lines.clear()

    def _introduce(self, topic: Topic, reply: Reply, time: float) -> None:
        """Ask the policy's first question about a topic, or describe it if there is none."""
        unseen, self._unseen = self._unseen, self._robot.invisible_attributes(topic.view)
        for attribute in self._unseen:
            if attribute not in unseen:
                reply.say(RobotLine("cannot_see", attribute))
        start = len(reply.lines)
        if self._robot.learning:
            next_move.move(self._robot, topic, (), reply, time)
        if len(reply.lines) == start or reply.lines[start].phrase == "focus":
            reply.lines[start:start] = description(topic)

    def _respond(self, utterance: Utterance, reply: Reply, onset: float, time: float) -> None:
        """Interpret an utterance, resume any that waited for it, and fill in the reply."""
        self._sync_with_edits()
        interpreter, pending = self._interpreter, self._pending
        if pending and not 0 <= onset - pending.since <= self._patience:
            pending = None
        topic, heard = interpreter.understand(utterance, onset, time, waiting=pending is not None)
        meaning, floor = heard.meaning, heard.floor
        if interpreter.stops(heard):
            self._pending, reply.heard, reply.command = None, meaning.acts, Command(Verb.STOP)
            reply.say(RobotLine("stop"))
            interpreter.remember(topic, heard, reply)
        if reply.command or self._robot.knowledge.mode is Mode.PAUSED:
            return
        reply.attend(topic)
        answer = pending.answer_in(heard, self._robot.glossary) if pending else None
        if not interpreter.is_addressed(topic, heard, answer is not None, time):
            return
        reply.heard, reply.cost = meaning.acts, cost_of(meaning.acts, floor)
        if meaning.acts == (Act(ActType.REPEAT),):
            reply.lines = list(self._last_lines)
        if reply.lines or meaning.acts == (Act(ActType.LISTEN),):
            self._wait_longer(topic, floor, time)
            return
        self._pending = None
        interpreter.remember(topic, heard, reply)
        settled = pending.settled(answer, heard, reply) if pending else heard
        if settled is None:
            self._record_floor(None, reply, time)
            return
        responder = Responder(self._robot, topic, settled, reply)
        responder.respond(time)
        self._pending = responder.pending
        self._update_view_collector(heard, reply, time)
        if responder.keeps_floor:
            self._pending = pending if pending and pending.choice else None
            self._wait_longer(topic, floor, time)
        else:
            self._record_floor(responder.topic, reply, time)

    def _update_view_collector(self, heard: ParsedUtterance, reply: Reply, time: float) -> None:
        """Start or stop collecting further views of an individual."""
        if reply.collect_views_for and (topic := self._attention.current):
            tutor = heard.utterance.tutor
            self._view_collector = ViewCollector(
                topic, reply.collect_views_for, tutor, time + VIEW_WAIT_SECONDS, topic.view.id
            )
        elif any(act.act in _MOVING_ON for act in heard.meaning.acts):
            self._view_collector = None

    def _sync_with_edits(self) -> None:
        """Drop the dialogue's state if another client has edited the vocabulary."""
        if self._robot.edited_elsewhere():
            self._attention.drop_words()
            self._pending = None
            if topic := self._attention.current:
                with suppress(Refusal):  # The next answer reports it.
                    self._robot.refresh(topic)

    def _wait_longer(self, topic: Topic | None, floor: Floor, time: float) -> None:
        """Restart the time-out of the robot's open question."""
        if topic and floor is topic.floor:
            floor.until = time + self._patience
        elif topic and topic.floor_at(time) is not topic.floor:
            topic.floor = Floor(since=time, until=time + self._patience)

    def _record_floor(self, topic: Topic | None, reply: Reply, time: float) -> None:
        """Record what the reply leaves for the tutor to answer, as the topic's new `Floor`."""
        self._last_lines = reply.lines or self._last_lines
        if topic is None:
            return
        phrases = [line.phrase for line in reply.lines]
        turned = max((i for i, p in enumerate(phrases) if p in ("focus", "contrast")), default=None)
        acts = (line.act for line in reply.lines[turned:])
        open_acts = tuple(act for act in acts if act.act in (*QUESTIONS, *STATEMENTS))
        topic.floor = Floor(
            () if self._pending else open_acts,
            time,
            time + self._patience,
            {name: check for name, check in reply.checks.items() if check.question in reply.lines},
            reply.unplaced if "clarify_request" in phrases else (),
            reply.told if turned is None and not self._pending else {},
            remarked=not self._pending and any(line.act.act in _REMARKS for line in reply.lines),
            disputed=any(phrase in _DISPUTES for phrase in phrases),
        )
        if open_acts or self._pending:
            self._interpreter.expect_an_answer()

    def _models_advice(self, reply: Reply) -> list[RobotLine]:
        """Suggest installing the models, once, and only along with other lines."""
        if self._models_advised or not (self._attention.scene.needs_models and reply.lines):
            return []
        self._models_advised = True
        return [RobotLine("needs_models")]

    def _turn(self, input_id: str, reply: Reply, tutor_text: str = "") -> Turn:
        return Turn(
            input_id,
            reply.heard,
            tuple(line.act for line in reply.lines),
            self._generator.say([*self._models_advice(reply), *reply.lines]),
            tutor_text,
            reply.object_id,
            reply.confidences,
            reply.guessed_right,
            reply.cost,
            reply.error,
            reply.command,
        )
