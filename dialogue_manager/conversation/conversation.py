"""Scenes and utterances go in; turns come out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from colour_learner.errors import Refusal
from colour_learner.values import Belief, Label, Lesson, Scene, View
from dialogue_manager import costs
from dialogue_manager.acts import Act, Turn, Utterance
from dialogue_manager.knowledge import Knowledge
from dialogue_manager.language.read_back import FORMS
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.policies.policy import Policy, Situation


class Conversation:
    def __init__(
        self,
        knowledge: Knowledge,
        policy: Policy,
        attributes: Sequence[str],
        new_id: Callable[[], str],
        seed: int = 0,
        patience: float = 30.0,
    ) -> None:
        self._knowledge, self._policy, self._attributes = knowledge, policy, attributes
        self._new_id = new_id
        self._showing = ""
        self.topic: str | None = None
        self._view: View | None = None
        self._beliefs: Mapping[str, Belief] = {}
        self._settled: set[str] = set()
        self._asked: dict[str, str] = {}
        self._guesses: dict[str, int] = {}

    def see(self, scene: Scene, now: float) -> Turn | None:
        if scene.showing == self._showing:
            return None
        self._showing, self.topic = scene.showing, scene.topic
        thing = scene.object(scene.topic)
        self._view = thing.view if thing else None
        self._settled, self._asked, self._guesses = set(), {}, {}
        if thing is None or thing.view is None:
            return Turn(scene.showing, text="I see nothing.", error=scene.problem)
        self._beliefs = thing.beliefs or self._knowledge.believe(thing.view)
        self._policy.begin()
        return self._move(Turn(scene.showing))

    def hear(self, utterance: Utterance, now: float) -> Turn:
        heard, labels, cost = [], [], 0.0
        for name, word in re.findall(r"the (\w+) is ([^.]+)", normalise_word(utterance.text)):
            if word in ("right", "wrong") and name in self._asked:
                heard.append(Act("ack" if word == "right" else "reject", name, self._asked[name]))
                labels.append(Label(name, self._asked[name], word == "right"))
                cost += costs.CONFIRM
            elif word not in ("right", "wrong") and name in self._attributes:
                heard.append(Act("inform", name, word))
                labels.append(Label(name, word))
                cost += costs.INFORM
        turn = Turn(utterance.id, tuple(heard), tutor_text=utterance.text, cost=cost)
        if self._view is None or not labels:
            return turn
        right = {
            label.attribute: [guess.word for guess in self._beliefs[label.attribute].guesses[:1]]
            == [label.word]
            for label in labels
            if label.applies and label.attribute in self._beliefs
        }
        try:
            lesson = Lesson(self._new_id(), self._view, tuple(labels), utterance.tutor)
            self._beliefs = self._knowledge.teach(lesson)
        except Refusal as refusal:
            return replace(turn, text="I could not store that.", error=str(refusal))
        for attribute, was_right in right.items():
            self._settled.add(attribute)
            self._policy.observe(attribute, was_right)
        return self._move(replace(turn, acts=(Act("ack"),), guessed_right=right))

    def tick(self, now: float) -> Turn | None:
        return None

    def _move(self, turn: Turn) -> Turn:
        beliefs = {name: self._beliefs[name] for name in self._attributes if name in self._beliefs}
        settled = frozenset(self._settled)
        move = self._policy.decide(Situation(beliefs, settled, self._guesses, turn.heard, settled))
        self._asked = {act.attribute or "": act.word or "" for act in move if act.act == "polar"}
        for attribute in self._asked:
            self._guesses[attribute] = self._guesses.get(attribute, 0) + 1
        acts = (*turn.acts, *(act for act in move if act.act in FORMS))
        text = " ".join(FORMS[act.act].format(**vars(act)) for act in acts)
        return replace(turn, acts=acts, text=text, object_id=self.topic or "")
