"""The robot's response to one understood utterance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from colour_learner.values import SceneObject
from dialogue_manager.acts import Act
from dialogue_manager.conversation import moves, requests
from dialogue_manager.conversation.answers import answer
from dialogue_manager.conversation.mind import Mind
from dialogue_manager.conversation.places import object_at
from dialogue_manager.conversation.reply import Heard, Reply
from dialogue_manager.conversation.teaching import TEACHING, Teaching
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.language.generation import Line
from dialogue_manager.language.lexicon import read_data

_EXAMPLES = read_data("phrases")["not_understood"]["examples"]
_SKIPS = ("skip", "next", "cancel", "do_not_know")
_PLEASANTRIES = ("wait", "greet", "thank", "goodbye", "chat")
# After these alone, whatever the robot had asked still stands.
_PASSING = frozenset((*_PLEASANTRIES, "listen"))


class Exchange:
    def __init__(self, mind: Mind, topic: Topic | None, heard: Heard, reply: Reply) -> None:
        self._mind, self._heard, self._reply = mind, heard, reply
        self.topic = topic
        self.to_confirm: list[Act] = []
        """Edits that wait for a yes."""
        self.keeps_floor = False
        self._moves_on = True

    def respond(self, now: float) -> None:
        meaning, reply = self._heard.meaning, self._reply
        names = {act.act for act in meaning.acts}
        if meaning.unfinished and names == {"focus"} and not meaning.acts[0].other:
            reply.say(Line("listen"))
            self.keeps_floor = True
            return
        if names and names <= _PASSING:
            if names != {"listen"}:
                reply.say(Line(next(act.act for act in meaning.acts if act.act != "listen")))
            self.keeps_floor = True
            return
        if self.topic and names == {"ack"} and not meaning.acts[0].attribute:
            # A mere "okay", or a yes that began before the question, answers nothing.
            self.keeps_floor = bool(self.topic.floor_at(now).questions)
            if self.keeps_floor:
                return
        if mistake := next((name for name in ("ignore", "split") if name in names), None):
            self._disown(mistake, now)
            return
        for part in self._parts(now):
            self._respond_to(part, now)
        if not names:
            reply.say(Line("not_understood", detail=self._example()))
        self._go_on(now)

    def _disown(self, mistake: str, now: float) -> None:
        """The topic is not one object, so nothing is taught. Perception acts on the turn."""
        self._reply.heard, self._reply.cost = (Act(mistake),), 0.0
        self._reply.say(Line(mistake if self.topic else "nothing_in_view"))
        if self.topic:
            self.topic.floor = Floor()
            if mistake == "ignore":
                self._mind.attention.ignore(self.topic, now)
                self.topic = None

    def _parts(self, now: float) -> Iterator[list[Act]]:
        """The acts about each object in turn, with `topic` set to that object."""
        parts: list[list[Act]] = [[]]
        for act in self._heard.meaning.acts:
            if act.act == "focus" and act.other:
                parts.append([])
            parts[-1].append(act)
        attention = self._mind.attention
        if len(parts) == 1 and (thing := self._referred_to()):
            self._turn_to(thing, now)
        yield parts[0]
        for part in parts[1:]:
            topic_id = self.topic.id if self.topic else None
            in_sight = self.topic is None or self.topic is attention.current
            thing = object_at(part[0].other or "", attention.objects if in_sight else (), topic_id)
            if thing is None:
                self._reply.decline(Line("no_such_object"), f"nothing is {part[0].other}")
                continue
            self._reply.checks, self._reply.unplaced = {}, ()
            self._turn_to(thing, now)
            yield part

    def _referred_to(self) -> SceneObject | None:
        """The one other object that the tutor's word picks out, if it does not fit the topic."""
        label, attention = self._heard.meaning.referent, self._mind.attention
        if label is None or len(attention.objects) < 2 or self.topic is not attention.current:
            return None
        fitting = []
        for thing in attention.objects:
            belief = thing.view and self._mind.knowledge.believe(thing.view).get(label.attribute)
            if belief and belief.answer and belief.answer.word == label.word:
                fitting.append(thing)
        return fitting[0] if len(fitting) == 1 else None

    def _turn_to(self, thing: SceneObject, now: float) -> None:
        if self.topic is None or self.topic.id != thing.id:
            self._mind.attention.roams = True
            self.topic = self._mind.turn_to(thing, now)
            self._heard = replace(self._heard, floor=Floor())
            self._reply.attend(self.topic)

    def _respond_to(self, acts: Sequence[Act], now: float) -> None:
        if teaching := [act for act in acts if act.act in TEACHING]:
            self._learn(teaching)
        for act in acts:
            if act.act in requests.EDITS:
                self._edit(act)
            elif act.act == "find":
                requests.find(self._mind, act, self._reply, now)
                self.topic, self._moves_on = self._mind.attention.current, False
            elif act.act == "list_words":
                requests.list_words(self._mind, act.attribute, self._reply)
            elif act.act == "help_request":
                self._reply.say(Line("help", detail=self._example()))
            elif act.act == "check" and not self._reply.lines:
                self._reply.say(Line("agree"))
            elif act.act in _SKIPS:
                self._skip(act)
            elif act.act == "retry" and self.topic:
                self.topic.skipped.clear()
        questions = [act for act in acts if act.act in ("ask", "polar")]
        if any(act.act == "repeat" for act in acts) and not self._reply.lines:
            questions = questions or [Act("ask")]
        if questions:
            self._answer(questions)

    def _learn(self, acts: Sequence[Act]) -> None:
        mind, reply, floor = self._mind, self._reply, self._heard.floor
        if not any(act.word for act in acts) and not floor.acts:
            topic = self.topic
            late = topic is None or not topic.discussed or bool(topic.floor.questions)
            if self._heard.meaning.firm and len(self._heard.meaning.acts) == len(acts):
                reply.say(Line("nothing_asked" if late else "ack"))
            self._moves_on = len(self._heard.meaning.acts) > len(acts) or not late
        elif not mind.learning:
            if any(act.word for act in acts):
                self._decline_to_learn()
        elif self.topic is None:
            reply.decline(Line("nothing_in_view"), "no object is in view")
        else:
            Teaching(mind, self.topic, self._heard, reply).take(acts)

    def _edit(self, act: Act) -> None:
        heard = self._heard
        if not self._mind.learning:
            self._decline_to_learn()
        elif act.act == "forget_all" or heard.faint or not heard.utterance.addressed:
            self.to_confirm.append(act)
        else:
            requests.edit(self._mind, act, heard, self._reply)

    def _decline_to_learn(self) -> None:
        self._reply.decline(Line("not_learning"), "the robot is only answering questions")

    def _skip(self, act: Act) -> None:
        if self.topic:
            asked = self._heard.floor.asked if act.act in ("do_not_know", "cancel") else ()
            self.topic.skipped.update(
                [act.attribute] if act.attribute else asked or self.topic.beliefs
            )
        if not self._reply.lines:
            self._reply.say(Line("ack"))

    def _answer(self, questions: Sequence[Act]) -> None:
        if self.topic is None:
            self._reply.say(Line("nothing_in_view"))
        elif not (self._reply.checks or self._reply.unplaced):
            answer(self._mind, self.topic, questions, self._reply)
            self._moves_on = False

    def _go_on(self, now: float) -> None:
        topic, reply, floor = self.topic, self._reply, self._heard.floor
        if topic:
            moves.refund(topic, floor)
        if self.to_confirm:
            everything = any(act.act == "forget_all" for act in self.to_confirm)
            said = " ".join(self._heard.utterance.text.split()).strip(".!")
            reply.say(Line("confirm_forget_all") if everything else Line("confirm", detail=said))
        elif topic is not self._mind.attention.current or topic is None:
            if reply.checks or reply.unplaced:
                reply.decline(Line("too_late"), "the object left before the word was checked")
        elif self._moves_on and self._mind.learning:
            self._carry_doubts_over(topic)
            moves.move(self._mind, topic, self._heard.meaning.acts, reply, now)
            self.topic = self._mind.attention.current
        if not reply.lines and topic and Act("retry") in self._heard.meaning.acts:
            self._answer([Act("ask")])
        if not reply.lines and any(act != Act("ack") for act in self._heard.meaning.acts):
            reply.say(Line("ack"))

    def _carry_doubts_over(self, topic: Topic) -> None:
        """A check that the tutor has not dealt with is asked again."""
        floor, reply, acts = self._heard.floor, self._reply, self._heard.meaning.acts
        if any(act.act in (*_SKIPS, *requests.EDITS) for act in acts):
            return
        clear = [act for act in acts if act.act in TEACHING and not self._heard.faint]
        for attribute, check in floor.checks.items():
            if all(act.attribute != attribute for act in clear):
                reply.checks.setdefault(attribute, check)
        if floor.unplaced and not reply.unplaced and not any(act.word for act in clear):
            if floor.placing and any(act.act == "reject" for act in clear):
                topic.deny(floor.placing, floor.unplaced[0])
            reply.unplaced = floor.unplaced

    def _example(self) -> str:
        about = self._heard.floor.asked or self._mind.attributes
        return _EXAMPLES.get(" and ".join(about)) or f"the {about[0]} is ..."
