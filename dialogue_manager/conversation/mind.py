"""What the robot brings to every dialogue: its knowledge, its policy and its attention."""

from collections.abc import Mapping, Sequence

from colour_learner.attributes import ATTRIBUTES
from colour_learner.values import Belief, Mode, SceneObject, View
from dialogue_manager.conversation.attention import Attention
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.conversation.undoing import RecentLessons
from dialogue_manager.knowledge import Knowledge
from dialogue_manager.language.generation import Line
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.policies.policy import Policy


class Mind:
    def __init__(self, knowledge: Knowledge, policy: Policy, attributes: Sequence[str]) -> None:
        self.knowledge = knowledge
        self.policy = policy
        self.attributes = tuple(attributes)
        self.attention = Attention()
        self.recent = RecentLessons()
        self._glossary = Glossary(())

    @property
    def glossary(self) -> Glossary:
        words = self.knowledge.words()
        if words is not self._glossary.words:
            self._glossary = Glossary(words)
        return self._glossary

    @property
    def learning(self) -> bool:
        return self.knowledge.mode in (Mode.TEACH, Mode.VISITOR)

    def hidden(self, view: View) -> list[str]:
        return [n for n in self.attributes if view.colourless and ATTRIBUTES[n].needs_colour]

    def taught(self, beliefs: Mapping[str, Belief], view: View) -> dict[str, Belief]:
        """Only the attributes that are being taught and can be seen."""
        hidden = self.hidden(view)
        return {n: beliefs[n] for n in self.attributes if n in beliefs and n not in hidden}

    def excuse(self, attribute: str) -> tuple[Line, str]:
        """What to say about an attribute that `taught` leaves out, and the error to report."""
        if attribute in self.attributes:
            return Line("cannot_see", attribute), f"the picture shows no {attribute}"
        return Line("not_taught", attribute), f"{attribute} words are not being taught"

    def refresh(self, topic: Topic) -> None:
        topic.beliefs = self.taught(self.knowledge.believe(topic.view), topic.view)

    def turn_to(self, thing: SceneObject, now: float, just_seen: bool = False) -> Topic:
        """A scene's own beliefs are good only until the next lesson."""
        assert thing.view
        beliefs = (thing.beliefs if just_seen else None) or self.knowledge.believe(thing.view)
        self.policy.begin()
        return self.attention.turn_to(thing, self.taught(beliefs, thing.view), now)
