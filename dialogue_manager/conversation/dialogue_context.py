"""The state that lasts across dialogues: the robot's knowledge, its policy and its topics."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from colour_learner.attributes import ATTRIBUTES, visible_attributes
from colour_learner.grounding.resolver import Resolver
from colour_learner.values import Belief, Change, Edit, Mode, SceneObject, View, Word
from dialogue_manager.acts import Command
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.conversation.topic_history import TopicHistory
from dialogue_manager.knowledge import Knowledge
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.policies.policy import Policy


class DialogueContext:
    """What every part of the conversation shares. It is passed around as `robot`."""

    def __init__(
        self,
        knowledge: Knowledge,
        policy: Policy,
        attributes: Sequence[str],
        to_target_frame: Callable[[Command], Command] | None,
    ) -> None:
        self.to_target_frame = to_target_frame or (lambda command: command)
        """Moves a command's positions to the frame that the arm expects, or raises `Refusal`."""
        self.knowledge = knowledge
        self.policy = policy
        self.attributes = tuple(attributes)
        self.attention = TopicHistory()
        self.asked = tuple(name for name in attributes if ATTRIBUTES[name].asked)
        """The attributes whose words the robot asks for."""
        self.speaker = ""
        """The name of whoever is speaking."""
        self.words_when_seen: Sequence[Word] | None = None
        """The vocabulary as it was when the newest scene arrived."""
        self._glossary = Glossary(())
        self._glossary_for = ""
        self._edition = knowledge.edition

    @property
    def glossary(self) -> Glossary:
        words = self.knowledge.words()
        if words is not self._glossary.words or self.speaker != self._glossary_for:
            self._glossary, self._glossary_for = Glossary(words, self.speaker), self.speaker
        return self._glossary

    def resolver(self, topic: Topic | None = None) -> Resolver:
        """Make a resolver for the current scene, in which "this" means `topic`
        or the current one.
        """
        scene, ignored = self.attention.scene, self.attention.ignored
        if ignored:
            scene = replace(scene, objects=tuple(t for t in scene.objects if t.id not in ignored))
        topic = topic or self.attention.current
        knowledge = self.knowledge
        return Resolver(scene, knowledge.supports, knowledge.viewpoint, topic.id if topic else None)

    def apply_edit(self, edit: Edit) -> Change | None:
        change = self.knowledge.apply_edit(edit)
        self._edition = self.knowledge.edition
        return change

    def edited_elsewhere(self) -> bool:
        """Tell whether another client has edited the words since the last call."""
        before, self._edition = self._edition, self.knowledge.edition
        return before != self._edition

    @property
    def learning(self) -> bool:
        return self.knowledge.mode in (Mode.TEACH, Mode.VISITOR)

    def invisible_attributes(self, view: View) -> list[str]:
        visible = visible_attributes(self.attributes, view)
        return [name for name in self.attributes if name not in visible]

    def teachable(self, beliefs: Mapping[str, Belief], view: View) -> dict[str, Belief]:
        """Keep the beliefs about attributes that are being taught and that the view shows."""
        visible = visible_attributes(self.attributes, view)
        return {name: beliefs[name] for name in visible if name in beliefs}

    def why_unteachable(self, attribute: str) -> tuple[RobotLine, str]:
        """Return the line and the error for an attribute that `teachable` leaves out."""
        if attribute in self.attributes:
            return RobotLine("cannot_see", attribute), f"the picture shows no {attribute}"
        return RobotLine("not_taught", attribute), f"{attribute} words are not being taught"

    def beliefs_about(self, thing: SceneObject) -> dict[str, Belief]:
        """Return an object's beliefs, classifying it again if the words changed since the scene."""
        assert thing.view
        current = thing.beliefs and self.knowledge.words() is self.words_when_seen
        return self.teachable(
            thing.beliefs if current else self.knowledge.believe(thing.view), thing.view
        )

    def refresh(self, topic: Topic) -> None:
        """Classify the topic again."""
        topic.beliefs = self.teachable(self.knowledge.believe(topic.view), topic.view)

    def turn_to(self, thing: SceneObject, now: float, just_seen: bool = False) -> Topic:
        """Make an object the topic. If it was `just_seen`, the scene's beliefs
        are still current.
        """
        assert thing.view
        beliefs = (thing.beliefs if just_seen else None) or self.knowledge.believe(thing.view)
        self.policy.begin()
        return self.attention.turn_to(thing, self.teachable(beliefs, thing.view), now)
