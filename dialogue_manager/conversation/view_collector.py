"""Learn the other sides of an individual while the tutor turns it."""

from dataclasses import dataclass

from colour_learner.values import Label, Lesson
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language.lexicon import NOUN

VIEW_WAIT_SECONDS = 20.0
"""Seconds for which the robot waits for a further side."""
MOST_SIDES = 8
"""How many further views one naming may store."""


@dataclass
class ViewCollector:
    """Stores new views of a just-named object, while it stays in view and keeps its kind."""

    topic: Topic
    label: Label
    tutor: str
    until: float
    seen: str
    """The id of the last view that was considered."""
    kept: int = 0

    def is_over(self, robot: DialogueContext, now: float) -> bool:
        stands = self.label in self.topic.taught_on and robot.learning
        gone = robot.attention.current is not self.topic
        return gone or not stands or now > self.until or self.kept >= MOST_SIDES

    def keep_new_side(self, robot: DialogueContext, lesson_id: str, now: float) -> bool:
        """Store the topic's newest view if the robot would not recognise it, and say if it did."""
        topic, view, knowledge = self.topic, self.topic.view, robot.knowledge
        thing = robot.attention.scene.object(topic.id)
        if view.id == self.seen or thing is None or thing.changing or thing.clump:
            return False
        self.seen = view.id
        noun = knowledge.believe(view).get(NOUN)
        if (
            noun
            and noun.sure
            and noun.answer
            and noun.answer.word != topic.told.get(NOUN, noun.answer.word)
        ):
            self.until = now  # It has been swapped for something else.
            return False
        if knowledge.supports([view], self.label)[0].sure:
            return False
        knowledge.teach(Lesson(lesson_id, view, (self.label,), self.tutor))
        topic.taught_on[self.label] += (view,)
        self.kept, self.until = self.kept + 1, now + VIEW_WAIT_SECONDS
        return True
