"""Decide whether to check a word with the tutor before it is stored."""

from colour_learner.attributes import ATTRIBUTES, Count
from colour_learner.values import Extent, Label
from dialogue_manager.conversation.reply import ParsedUtterance
from dialogue_manager.conversation.topic import Check, Topic
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.lexicon import colour_like, ownerless

_SURPRISE_CONFIDENCE = 0.9
"""A label is checked if it contradicts a belief at least this confident."""
_SURPRISE_CONFIDENCE_WHEN_ASKED = 0.99
"""The limit is higher if the robot asked, since then it was probably not sure."""
_SURPRISE_EXAMPLES = 3
"""The contradicted word must have this many examples, or its confidence means little."""
_PLAUSIBLE = 0.2
"""A label that the robot already gave more confidence than this is no surprise."""


def check_for(
    label: Label, heard: ParsedUtterance, topic: Topic, glossary: Glossary
) -> Check | None:
    """Return the question to ask before storing a label, or None if it can be stored at once.

    The word may be misspelled, misheard, of doubtful meaning, or at odds with what the robot knows.
    """
    attribute, word = label.attribute, label.word
    answered = heard.floor.checks.get(attribute)
    if answered and word in (answered.question.word, answered.if_no):
        return None
    if not glossary.find(word, attribute) and ownerless(word) == word:  # "My mug" is no "my jug".
        alike = glossary.find(heard.utterance.sounds_like.get(word, ""), attribute)
        if known := alike or glossary.near_miss(word, attribute):
            return Check(RobotLine("check_spelling", attribute, known.word), if_no=word)
        if word in heard.meaning.doubtful and (term := colour_like(word)):
            return Check(RobotLine("check_spelling", attribute, term), if_no=word)
    if heard.unclear:
        return Check(RobotLine("check_hearing", attribute, word))
    if word in heard.meaning.doubtful:
        # A yes to "did you mean bosc?" would not say that it is the pear's colour.
        return Check(RobotLine("check_meaning", attribute, word))
    if label not in topic.surprises and _is_surprising(label, heard, topic, glossary):
        topic.surprises.add(label)
        return Check(RobotLine("check_surprise", attribute, word))
    return None


def _is_surprising(label: Label, heard: ParsedUtterance, topic: Topic, glossary: Glossary) -> bool:
    """Tell whether a known word contradicts a firm belief about the topic.

    A new word is never surprising: it may be a finer one, as "crimson" is for red.
    """
    attribute = label.attribute
    belief = topic.belief(attribute)
    least_confidence = (
        _SURPRISE_CONFIDENCE_WHEN_ASKED if attribute in heard.floor.asked else _SURPRISE_CONFIDENCE
    )
    if label.extent is not Extent.MAIN or ATTRIBUTES[attribute].count is Count.ANY:
        return False
    if label.word in belief.words or (
        belief.answer and belief.answer.word in heard.meaning.extents
    ):
        return False
    if attribute in topic.told or not belief.answer or belief.confidence < least_confidence:
        return False
    if any(g.word == label.word and g.confidence > _PLAUSIBLE for g in belief.guesses):
        return False
    believed = glossary.find(belief.answer.word, attribute)
    well_known = believed is not None and believed.examples >= _SURPRISE_EXAMPLES
    return well_known and glossary.find(label.word, attribute) is not None
