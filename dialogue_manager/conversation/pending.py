"""An utterance that waits for an answer: a yes before acting, or which object was meant."""

from dataclasses import dataclass, replace

from dialogue_manager import costs
from dialogue_manager.acts import VERDICTS, Act, ActType
from dialogue_manager.conversation.referring import WhichQuestion
from dialogue_manager.conversation.reply import ParsedUtterance, Reply
from dialogue_manager.conversation.topic import Floor
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.meaning import TurnPart
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.requests import read_choice


@dataclass(frozen=True)
class Pending:
    """An utterance that was put on hold while the robot asked about it."""

    heard: ParsedUtterance
    parts: tuple[TurnPart, ...]
    """The parts of the utterance that are still to be carried out."""
    since: float
    choice: WhichQuestion | None = None
    """The question about which object the first part meant. Without one, a yes is awaited."""

    def answer_in(self, heard: ParsedUtterance, glossary: Glossary) -> bool | Reference | None:
        """Read a yes, a no or a choice of object from an utterance, or None if it has none."""
        meaning = heard.meaning
        repeated = {act for part in self.parts for act in part.acts}
        answer = {act for act in meaning.acts if act not in repeated}
        if answer == {Act(ActType.ACK)}:
            plain = meaning.firm and meaning.clean and not heard.unclear
            return (plain and heard.utterance.tutor == self.heard.utterance.tutor) or None
        if answer == {Act(ActType.REJECT)}:
            return False
        return read_choice(heard.utterance.text, glossary) if self.choice else None

    def settled(
        self, answer: bool | Reference | None, heard: ParsedUtterance, reply: Reply
    ) -> ParsedUtterance | None:
        """Return the utterance to respond to now: the waiting one, the new one, or None."""
        if isinstance(answer, Reference):
            reply.heard = (Act(ActType.FOCUS, other=answer.text or None),)
            reply.cost = costs.CONFIRM
        if answer is not None and (self.choice or answer):
            return self._resumed(answer, heard)
        if self.choice:
            return heard
        reply.say(RobotLine("unchanged"))
        acts = heard.meaning.acts
        only_answers = acts and all(act.act in (*VERDICTS, ActType.CANCEL) for act in acts)
        return None if only_answers else heard

    def _resumed(self, answer: bool | Reference, by: ParsedUtterance) -> ParsedUtterance:
        """Rebuild the waiting utterance with the answer worked into it."""
        first, *rest = self.parts
        if self.choice:
            first = _replace_reference(first, self.choice.reference, self.choice.narrowed(answer))
        parts = (first, *rest)
        acts = tuple(act for part in parts for act in part.acts)
        utterance = self.heard.utterance
        if self.choice:
            utterance = replace(
                utterance, confidence=min(utterance.confidence, by.utterance.confidence)
            )
        meaning = replace(self.heard.meaning, acts=acts, parts=parts)
        return ParsedUtterance(
            utterance, meaning, Floor(), self.heard.onset, confirmed=not self.choice
        )


def _replace_reference(part: TurnPart, old: Reference, new: Reference) -> TurnPart:
    if part.request is None:
        return replace(part, reference=new)
    if part.request.target is old:
        return replace(part, request=replace(part.request, target=new))
    return replace(part, request=replace(part.request, landmark=new))
