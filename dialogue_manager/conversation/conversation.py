"""Scenes and utterances go in; turns come out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from colour_learner.errors import Refusal
from colour_learner.values import Mode, Scene
from dialogue_manager.acts import QUESTIONS, STATEMENTS, Act, Turn, Utterance
from dialogue_manager.conversation import moves, requests
from dialogue_manager.conversation.answers import description
from dialogue_manager.conversation.clock import SteadyClock
from dialogue_manager.conversation.exchange import Exchange
from dialogue_manager.conversation.mind import Mind
from dialogue_manager.conversation.overhearing import CHATTER, is_for_robot
from dialogue_manager.conversation.pricing import cost_of
from dialogue_manager.conversation.reply import Heard, Reply
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.knowledge import Knowledge
from dialogue_manager.language.generation import Line, Speaker
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.understanding import prepare, understand
from dialogue_manager.policies.policy import Policy

_REMEMBERED_TURNS = 64


@dataclass(frozen=True)
class _Request:
    """Edits that wait for a yes from the tutor who asked for them."""

    edits: Sequence[Act]
    tutor: str
    since: float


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
        self._mind = Mind(knowledge, policy, attributes)
        self._attention = self._mind.attention
        self._new_id = new_id
        self._speaker = Speaker(seed)
        self._patience = patience
        self._clock = SteadyClock()
        self._answered: dict[tuple[str, str], Turn] = {}
        self._last_lines: list[Line] = []
        self._request: _Request | None = None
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
        before = self._attention.scene
        troubled = bool(scene.problem) and scene.problem != before.problem and not scene.topic
        if scene.showing == before.showing and not troubled:
            self._attention.follow(scene, time)
            return self.tick(now)
        reply = Reply()
        if self._follows_the_talk(scene):
            self._attention.follow(scene, time)
            reply.attend(self._attention.current)
            return self._turn(scene.showing, reply)
        self._attention.begin(scene, time)
        self._request, self._last_lines = None, []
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
            if self._mind.knowledge.mode is not Mode.PAUSED:
                self._respond(identified, reply, onset, self._clock.read(now))
        except Refusal as refusal:
            reply.refuse("refuse", refusal)
            if not utterance.addressed:
                reply.lines.clear()
        turn = self._turn(utterance.id, reply, utterance.text)
        if utterance.id and not turn.error:
            self._answered[key] = turn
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
        lines = [Line("lapse")] if self._mind.learning else []
        return self._turn("", Reply(lines, object_id=topic.id))

    def _follows_the_talk(self, scene: Scene) -> bool:
        """Perception has only caught up with an object that the dialogue had turned to."""
        before = self._attention.scene
        return self.topic is not None and scene.topic == self.topic != before.topic

    def _open(self, scene: Scene, reply: Reply, time: float) -> None:
        mind = self._mind
        thing = scene.object(scene.topic)
        paused = mind.knowledge.mode is Mode.PAUSED
        if scene.problem:
            reply.refuse("bad_photo", Refusal(scene.problem))
        elif thing and thing.view:
            topic = mind.turn_to(thing, time, just_seen=True)
            reply.attend(topic)
            if not paused:
                self._introduce(topic, reply, time)
        elif scene.still:
            reply.say(Line("nothing_in_view"))
        if paused:
            reply.lines.clear()

    def _introduce(self, topic: Topic, reply: Reply, time: float) -> None:
        unseen, self._unseen = self._unseen, self._mind.hidden(topic.view)
        for attribute in self._unseen:
            if attribute not in unseen:
                reply.say(Line("cannot_see", attribute))
        start = len(reply.lines)
        if self._mind.learning:
            moves.move(self._mind, topic, (), reply, time)
        if len(reply.lines) == start or reply.lines[start].phrase == "focus":
            reply.lines[start:start] = description(topic)

    def _respond(self, utterance: Utterance, reply: Reply, onset: float, time: float) -> None:
        topic = self._topic_at(onset, time)
        floor = topic.floor_at(onset) if topic else Floor()
        meaning = understand(utterance.text, self._context(topic, floor, utterance))
        heard = Heard(utterance, meaning, floor, onset)
        request = self._request
        if request and not request.since <= onset <= request.since + self._patience:
            request = None
        reply.attend(topic)
        chatter = onset < self._chatter_until
        if not utterance.addressed and not is_for_robot(heard, chatter, request is not None):
            if chatter or not meaning.clean:
                self._chatter_until = time + CHATTER
            return
        reply.heard, reply.cost = meaning.acts, cost_of(meaning.acts, floor)
        if meaning.acts == (Act("repeat"),) and self._last_lines:
            reply.lines = list(self._last_lines)
            self._wait_longer(topic, floor, time)
            return
        self._request = None
        if request and self._settle(request, heard, reply):
            self._leave_floor(None, reply, time)
            return
        exchange = Exchange(self._mind, topic, heard, reply)
        exchange.respond(time)
        if exchange.to_confirm:
            self._request = _Request(exchange.to_confirm, utterance.tutor, time)
        if exchange.keeps_floor:
            self._wait_longer(topic, floor, time)
        else:
            self._leave_floor(exchange.topic, reply, time)
        if exchange.topic and (meaning.unfinished or meaning.acts != (Act("listen"),)):
            exchange.topic.floor.unfinished = meaning.unfinished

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
        return self._mind.turn_to(shown, time)

    def _context(self, topic: Topic | None, floor: Floor, utterance: Utterance) -> Context:
        return Context(
            self._mind.glossary,
            topic.unsettled if topic else self._mind.attributes,
            floor.asked,
            floor.proposed,
            floor.told,
            floor.unplaced,
            floor.placing,
            topic.new_word if topic else None,
            floor.unfinished,
            utterance.spoken,
        )

    def _settle(self, request: _Request, heard: Heard, reply: Reply) -> bool:
        """Whether the utterance did nothing but answer the request for a yes."""
        meaning = heard.meaning
        answer = {act for act in meaning.acts if act not in request.edits}
        plain = meaning.firm and meaning.clean and not heard.faint
        if answer == {Act("ack")} and plain and heard.utterance.tutor == request.tutor:
            for act in request.edits:
                requests.edit(self._mind, act, heard, reply)
            return True
        reply.say(Line("unchanged"))
        return bool(answer) and all(act.act in ("ack", "reject", "cancel") for act in answer)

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
            () if self._request else open_acts,
            time,
            time + self._patience,
            {name: check for name, check in reply.checks.items() if check.question in reply.lines},
            reply.unplaced if "clarify_request" in phrases else (),
            reply.told if turned is None and not self._request else {},
        )
        if open_acts:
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
        )
