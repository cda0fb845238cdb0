"""Scenes and utterances go in; turns come out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from colour_learner.errors import Refusal
from colour_learner.values import Mode, Scene
from dialogue_manager import costs
from dialogue_manager.acts import (
    QUESTIONS,
    STATEMENTS,
    VERDICTS,
    Act,
    ActType,
    Command,
    Turn,
    Utterance,
    Verb,
)
from dialogue_manager.conversation import moves
from dialogue_manager.conversation.answers import description
from dialogue_manager.conversation.clock import SteadyClock
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.exchange import Exchange
from dialogue_manager.conversation.overhearing import CHATTER, is_for_robot
from dialogue_manager.conversation.pending import Pending
from dialogue_manager.conversation.pricing import cost_of
from dialogue_manager.conversation.reply import Heard, Reply
from dialogue_manager.conversation.sides import WAIT, Turning
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.knowledge import Knowledge
from dialogue_manager.language.generation import Line, Speaker
from dialogue_manager.language.lexicon import NOUN
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.understanding import prepare, understand
from dialogue_manager.policies.policy import Policy

_REMEMBERED_TURNS = 64
_ASKED_AGAIN = (ActType.ASK, ActType.POLAR, ActType.FIND, ActType.HOW_MANY, ActType.CHECK_ALL)
"""The tutor's acts that "and the cone?" repeats."""
_REMARKS = (
    ActType.POINT,
    ActType.HOW_MANY,
    ActType.LIST_OBJECTS,
    ActType.ABSENT,
    ActType.AMBIGUOUS,
    ActType.UNSURE,
)
_DISPUTES = ("what_is_wrong", "which_is_wrong")
_CALLING_OFF = (ActType.CANCEL, ActType.REJECT, ActType.WAIT, ActType.REFRAIN)
"""Straight after a command, each of these stops the arm."""


class Conversation:
    """`patience` is the seconds of silence after which a question lapses."""

    def __init__(
        self,
        knowledge: Knowledge,
        policy: Policy,
        attributes: Sequence[str],
        new_id: Callable[[], str],
        seed: int = 0,
        patience: float = 30.0,
    ) -> None:
        prepare()
        self._robot = DialogueContext(knowledge, policy, attributes)
        self._attention = self._robot.attention
        self._new_id = new_id
        self._speaker = Speaker(seed)
        self._patience = patience
        self._clock = SteadyClock()
        self._answered: dict[tuple[str, str], Turn] = {}
        self._last_lines: list[Line] = []
        self._pending: Pending | None = None
        self._turning: Turning | None = None
        self._last_reply = Reply()
        self._last_question: tuple[Act, ...] = ()
        self._unfinished: tuple[str, Topic | None, float] = "", None, 0.0
        """A sentence that was broken off, with its topic and its onset."""
        self._unseen: Sequence[str] = ()
        self._chatter_until = float("-inf")
        self._models_advised = False

    @property
    def topic(self) -> str | None:
        """The id of the object that is being talked about."""
        return self._attention.current.id if self._attention.current else None

    def see(self, scene: Scene, now: float) -> Turn | None:
        """A turn when a new showing starts, or when a question lapses."""
        time = self._clock.read(now)
        self._follow_edits()
        before = self._attention.scene
        troubled = bool(scene.problem) and scene.problem != before.problem and not scene.topic
        if scene.showing == before.showing and not troubled:
            self._attention.follow(scene, time)
            return self._learn_a_side(time) or self.tick(now)
        reply = Reply()
        if self._follows_the_talk(scene):
            self._attention.follow(scene, time)
            reply.attend(self._attention.current)
            return self._turn(scene.showing, reply)
        self._attention.begin(scene, time)
        self._pending, self._last_lines = None, []
        try:
            self._open(scene, reply, time)
        except Refusal as refusal:
            reply.refuse("bad_photo", refusal)
        self._leave_floor(self._attention.current, reply, time)
        return self._turn(scene.showing, reply)

    def hear(self, utterance: Utterance, now: float) -> Turn:
        """An utterance that is delivered again gets the same turn, and changes nothing."""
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
        """A turn when a question has just lapsed."""
        time, topic = self._clock.read(now), self._attention.latest
        if topic is None or topic.floor.lapsed or topic.floor_at(time) is topic.floor:
            return None
        topic.floor.lapsed = True
        if not topic.floor.questions:
            return None
        moves.refund(topic, topic.floor)
        self._last_lines = []
        lines = [Line("lapse")] if self._robot.learning else []
        return self._turn("", Reply(lines, object_id=topic.id))

    def _learn_a_side(self, time: float) -> Turn | None:
        if self._turning and self._turning.is_over(self._robot, time):
            self._turning = None
        if self._turning is None:
            return None
        reply = Reply(object_id=self._turning.topic.id)
        try:
            if self._turning.keep_new_side(self._robot, self._new_id(), time):
                reply.say(Line("side_kept"))
        except Refusal as refusal:
            self._turning = None
            reply.refuse("not_stored", refusal)
        return self._turn("", reply) if reply.lines else None

    def _follows_the_talk(self, scene: Scene) -> bool:
        """Perception has only caught up with an object that the dialogue had turned to."""
        before = self._attention.scene
        return self.topic is not None and scene.topic == self.topic != before.topic

    def _open(self, scene: Scene, reply: Reply, time: float) -> None:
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
            reply.say(Line("nothing_in_view"))
        if paused:
            reply.lines.clear()

    def _introduce(self, topic: Topic, reply: Reply, time: float) -> None:
        unseen, self._unseen = self._unseen, self._robot.hidden(topic.view)
        for attribute in self._unseen:
            if attribute not in unseen:
                reply.say(Line("cannot_see", attribute))
        start = len(reply.lines)
        if self._robot.learning:
            moves.move(self._robot, topic, (), reply, time)
        if len(reply.lines) == start or reply.lines[start].phrase == "focus":
            reply.lines[start:start] = description(topic)

    def _respond(self, utterance: Utterance, reply: Reply, onset: float, time: float) -> None:
        self._robot.speaker = utterance.tutor
        self._follow_edits()
        topic, heard = self._understand(utterance, onset, time)
        meaning, floor = heard.meaning, heard.floor
        if self._stops(heard):
            self._pending, reply.command = None, Command(Verb.STOP)
            reply.heard = meaning.acts
            reply.say(Line("stop"))
            self._last_reply = reply
        if self._robot.knowledge.mode is Mode.PAUSED or reply.command:
            return
        pending = self._pending
        if pending and not pending.since <= onset <= pending.since + self._patience:
            pending = None
        answer = pending.answer_in(heard, self._robot.glossary) if pending else None
        reply.attend(topic)
        chatter = onset < self._chatter_until
        answers = answer is not None and not chatter
        if not (
            utterance.addressed
            or answers
            or is_for_robot(heard, chatter, self._shown(topic, onset))
        ):
            if chatter or not meaning.clean:
                self._chatter_until = time + CHATTER
            return
        reply.heard, reply.cost = meaning.acts, cost_of(meaning.acts, floor)
        if meaning.acts == (Act(ActType.LISTEN),):
            self._wait_longer(topic, floor, time)
            return
        if meaning.acts == (Act(ActType.REPEAT),) and self._last_lines:
            reply.lines = list(self._last_lines)
            self._wait_longer(topic, floor, time)
            return
        self._pending, self._last_reply = None, reply
        self._unfinished = meaning.unfinished, topic, heard.onset
        asked = (
            tuple(act for act in meaning.parts[-1].acts if act.act in _ASKED_AGAIN)
            if meaning.parts
            else ()
        )
        self._last_question = asked or self._last_question
        if pending and answer is not None and (pending.choice or answer):
            if not isinstance(answer, bool):
                reply.heard, reply.cost = (
                    (Act(ActType.FOCUS, other=answer.text or None),),
                    costs.CONFIRM,
                )
            heard = pending.resumed(answer, heard)
        elif pending and not pending.choice:
            reply.say(Line("unchanged"))
            if meaning.acts and all(act.act in (*VERDICTS, ActType.CANCEL) for act in meaning.acts):
                self._leave_floor(None, reply, time)
                return
        exchange = Exchange(self._robot, topic, heard, reply)
        exchange.respond(time)
        self._pending = exchange.pending
        if topic and reply.turning and (current := self._attention.current):
            self._turning = Turning(
                current, reply.turning, utterance.tutor, time + WAIT, current.view.id
            )
        elif any(act.act in (ActType.SKIP, ActType.NEXT, ActType.CANCEL) for act in meaning.acts):
            self._turning = None
        if exchange.keeps_floor:
            self._pending = pending if pending and pending.choice else None
            self._wait_longer(topic, floor, time)
        else:
            self._leave_floor(exchange.topic, reply, time)

    def _understand(
        self, utterance: Utterance, onset: float, time: float
    ) -> tuple[Topic | None, Heard]:
        """The end of a sentence is about the object that was in view when it was begun."""
        topic = self._topic_at(onset, time)
        begun, about, since = self._unfinished
        if begun and onset - since <= self._patience:
            floor = about.floor if about and about is not topic else Floor()
            floor = topic.floor_at(onset) if topic and about is topic else floor
            meaning = understand(utterance.text, self._context(about, floor, utterance, begun))
            if meaning.continued:
                return about, Heard(utterance, meaning, floor, since)
        floor = topic.floor_at(onset) if topic else Floor()
        if not utterance.addressed and onset > floor.until:  # A photo's question, long ago.
            floor = Floor()
        meaning = understand(utterance.text, self._context(topic, floor, utterance))
        return topic, Heard(utterance, meaning, floor, onset)

    def _stops(self, heard: Heard) -> bool:
        """Stopping is always safe, so it waits for nothing, whoever said it and however faintly."""
        names = {act.act for act in heard.meaning.acts}
        sent = self._last_reply.command
        moving = sent is not None and sent.verb is not Verb.STOP
        return ActType.STOP in names or (moving and len(names) == 1 and names <= set(_CALLING_OFF))

    def _shown(self, topic: Topic | None, onset: float) -> bool:
        """Whether the object has just been put before the robot, or is still being talked about."""
        return (
            topic is not None and onset <= max(topic.floor.since, topic.shown_at) + self._patience
        )

    def _follow_edits(self) -> None:
        if self._robot.edited_elsewhere():
            self._attention.drop_words()
            self._pending = None
            if topic := self._attention.current:
                with suppress(Refusal):  # The next answer reports it.
                    self._robot.refresh(topic)

    def _topic_at(self, onset: float, time: float) -> Topic | None:
        """When an object that the talk had turned to is gone, the one being shown is meant."""
        attention = self._attention
        topic, shown = attention.at(onset), attention.scene.object(attention.scene.topic)
        latest = attention.latest
        if (
            topic
            or shown not in attention.objects
            or not shown
            or (latest and onset < latest.left_at)
        ):
            return topic
        return self._robot.turn_to(shown, time)

    def _context(
        self, topic: Topic | None, floor: Floor, utterance: Utterance, unfinished: str = ""
    ) -> Context:
        unsettled = topic.unsettled if topic else self._robot.attributes
        return Context(
            self._robot.glossary,
            tuple(name for name in unsettled if name in self._robot.asked),
            floor.asked,
            floor.proposed,
            floor.told,
            floor.unplaced,
            floor.placing,
            topic.new_word if topic else None,
            unfinished,
            utterance.spoken,
            attributes=self._robot.attributes,
            noun=topic.known_as(NOUN) or topic.floor.proposed.get(NOUN) if topic else None,
            several=len(self._attention.objects) > 1,
            last_question=self._last_question,
            undoable=self._last_reply.changed_memory and not self._pending,
            disputed=floor.disputed,
        )

    def _wait_longer(self, topic: Topic | None, floor: Floor, time: float) -> None:
        if topic and floor is topic.floor:
            floor.until = time + self._patience
        elif topic and topic.floor_at(time) is not topic.floor:
            topic.floor = Floor(since=time, until=time + self._patience)

    def _leave_floor(self, topic: Topic | None, reply: Reply, time: float) -> None:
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
            self._chatter_until = float("-inf")

    def _advice(self, reply: Reply) -> list[Line]:
        """Said once, and only along with something else. It is no act, and asks for no answer."""
        if self._models_advised or not (self._attention.scene.needs_models and reply.lines):
            return []
        self._models_advised = True
        return [Line("needs_models")]

    def _turn(self, input_id: str, reply: Reply, tutor_text: str = "") -> Turn:
        return Turn(
            input_id,
            reply.heard,
            tuple(line.act for line in reply.lines),
            self._speaker.say([*self._advice(reply), *reply.lines]),
            tutor_text,
            reply.object_id,
            reply.confidences,
            reply.guessed_right,
            reply.cost,
            reply.error,
            reply.command,
        )
