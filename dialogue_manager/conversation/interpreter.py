"""Work out what an utterance means, which object it is about, and whether it is for the robot."""

from contextlib import suppress
from math import inf

from colour_learner.errors import Refusal
from dialogue_manager.acts import Act, ActType, Utterance, Verb
from dialogue_manager.conversation.addressee import CHATTER_SECONDS, is_for_robot
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.reply import ParsedUtterance, Reply
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.language.lexicon import NOUN
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.understanding import understand

_ASKED_AGAIN = (ActType.ASK, ActType.POLAR, ActType.FIND, ActType.HOW_MANY, ActType.CHECK_ALL)
"""The tutor's acts that "and the cone?" repeats."""
_CALLING_OFF = (ActType.CANCEL, ActType.REJECT, ActType.WAIT, ActType.REFRAIN)
"""Straight after a command, each of these stops the arm."""


class UtteranceInterpreter:
    """Parses utterances in context, and remembers what a later one may refer back to."""

    def __init__(self, robot: DialogueContext, patience: float) -> None:
        self._robot, self._patience = robot, patience
        self._last: tuple[Topic | None, ParsedUtterance] | None = None
        self._last_reply = Reply()
        self._last_question: tuple[Act, ...] = ()
        self._chatter_until = -inf

    def understand(
        self, utterance: Utterance, onset: float, time: float, waiting: bool
    ) -> tuple[Topic | None, ParsedUtterance]:
        """Parse an utterance in the context of the topic that was in view when it began.

        `waiting` is whether an earlier utterance still waits for an answer.
        """
        self._robot.speaker = utterance.tutor
        topic = self._topic_at(onset, time)
        floor = topic.floor_at(onset) if topic else Floor()
        if not utterance.addressed and onset > floor.until:  # A photo's old question.
            floor = Floor()
        # The end of a sentence is about the object that was in view when it was begun.
        if self._last and (begun := self._last[1]).meaning.unfinished:
            about, opening = self._last[0], begun.meaning.unfinished
            asked = floor if about is topic else begun.floor
            meaning = understand(
                utterance.text, self._context(about, asked, utterance, waiting, opening)
            )
            if meaning.continued and onset - begun.onset <= self._patience:
                return about, ParsedUtterance(utterance, meaning, asked, begun.onset)
        meaning = understand(utterance.text, self._context(topic, floor, utterance, waiting))
        return topic, ParsedUtterance(utterance, meaning, floor, onset)

    def stops(self, heard: ParsedUtterance) -> bool:
        """Tell whether an utterance stops the arm.

        Stopping is safe, so it needs no confirmation.
        """
        names = {act.act for act in heard.meaning.acts}
        sent = self._last_reply.command
        moving = sent is not None and sent.verb is not Verb.STOP and not heard.floor.acts
        return ActType.STOP in names or (moving and len(names) == 1 and names <= set(_CALLING_OFF))

    def is_addressed(
        self, topic: Topic | None, heard: ParsedUtterance, answers: bool, time: float
    ) -> bool:
        """Tell whether an utterance is meant for the robot, and note other talk if it is not.

        `answers` is whether it would answer an utterance that waits.
        """
        chatter = heard.onset < self._chatter_until
        attended = max(topic.floor.since, topic.shown_at) if topic else -inf
        shown = heard.onset <= attended + self._patience
        if (
            heard.utterance.addressed
            or (answers and not chatter)
            or is_for_robot(heard, chatter, shown)
        ):
            return True
        if chatter or not heard.meaning.clean:
            self._chatter_until = time + CHATTER_SECONDS
        return False

    def expect_an_answer(self) -> None:
        """End the chatter period, since the robot has just asked something."""
        self._chatter_until = -inf

    def remember(self, topic: Topic | None, heard: ParsedUtterance, reply: Reply) -> None:
        """Keep an utterance, since the next one may finish it, repeat it or take it back."""
        self._last, self._last_reply = (topic, heard), reply
        for part in heard.meaning.parts:
            asked = tuple(act for act in part.acts if act.act in _ASKED_AGAIN)
            self._last_question = asked or self._last_question

    def _topic_at(self, onset: float, time: float) -> Topic | None:
        """Find the topic at an utterance's onset.

        If it has gone, the object being shown is meant.
        """
        attention = self._robot.attention
        topic, latest = attention.at(onset), attention.latest
        shown = next((each for each in attention.objects if each.id == attention.scene.topic), None)
        if topic is None and shown and not (latest and onset < latest.left_at):
            with suppress(Refusal):  # A "stop" must get through though the learner does not answer.
                return self._robot.turn_to(shown, time)
        return topic

    def _context(
        self,
        topic: Topic | None,
        floor: Floor,
        utterance: Utterance,
        waiting: bool,
        unfinished: str = "",
    ) -> Context:
        """Gather what the parser needs to know about the state of the dialogue."""
        robot = self._robot
        unsettled = topic.unsettled if topic else robot.attributes
        return Context(
            robot.glossary,
            tuple(name for name in unsettled if name in robot.asked),
            floor.asked,
            floor.proposed,
            floor.told,
            floor.unplaced,
            floor.placing,
            topic.new_word if topic else None,
            unfinished,
            utterance.spoken,
            attributes=robot.attributes,
            noun=(topic.known_as(NOUN) or floor.proposed.get(NOUN)) if topic else None,
            several=len(robot.attention.objects) > 1,
            last_question=self._last_question,
            undoable=self._last_reply.changed_memory and not waiting,
            disputed=floor.disputed,
        )
