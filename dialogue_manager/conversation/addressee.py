"""Decide which talk at an open microphone is meant for the robot."""

from dialogue_manager.acts import ActType
from dialogue_manager.conversation.editing import EDITS
from dialogue_manager.conversation.reply import ParsedUtterance
from dialogue_manager.language.lexicon import is_common

CHATTER_SECONDS = 6.0
"""For this many seconds after other talk, "it's red" and "yes" are taken as more of it."""
_ANSWER_ACTS = (
    ActType.INFORM,
    ActType.CLARIFY,
    ActType.ACK,
    ActType.REJECT,
    ActType.DO_NOT_KNOW,
    ActType.SKIP,
    ActType.NEXT,
    ActType.REPEAT,
    ActType.RETRY,
)
_SCENE_ACTS = (
    ActType.FIND,
    ActType.VERIFY,
    ActType.HOW_MANY,
    ActType.CHECK_ALL,
    ActType.LIST_OBJECTS,
    ActType.COMMAND,
    ActType.IGNORE,
    ActType.SPLIT,
)
_UNPROMPTED_ACTS = (ActType.ASK, ActType.POLAR, ActType.LIST_WORDS, *_SCENE_ACTS, *EDITS)
"""Acts that are taken as meant for the robot even though it has asked nothing."""


def is_for_robot(heard: ParsedUtterance, amid_chatter: bool, shown: bool) -> bool:
    """Judge from its acts and the open questions whether an utterance is meant for the robot.

    `amid_chatter` means that people were just talking among themselves. Teaching that the robot did
    not ask for counts only while an object is being `shown`.
    """
    meaning, floor = heard.meaning, heard.floor
    if any(act.act in (ActType.INFORM, ActType.CLARIFY) for act in meaning.acts) and not (
        shown or floor.questions
    ):
        return False
    if not meaning.clean or not meaning.acts:
        # Perhaps a misheard answer: "the colour is purple, the shape is cold".
        garbled = meaning.lost and not meaning.acts
        misheard = garbled or (meaning.defined and not meaning.lost)
        return misheard and meaning.attempted and bool(floor.questions) and not amid_chatter
    if meaning.pointed or (meaning.framed and not amid_chatter):
        return not meaning.doubtful or bool(floor.questions)
    if amid_chatter:
        return False
    acts = [act for act in meaning.acts if act.act not in (ActType.THANK, ActType.GREET)]
    names = {act.act for act in acts}
    if names <= {ActType.ACK, ActType.REJECT}:
        return meaning.firm and bool(floor.proposed or floor.placing or floor.told)
    if names <= {*_UNPROMPTED_ACTS, ActType.FOCUS} and names != {ActType.FOCUS}:
        return all(
            act.attribute or act.act not in (ActType.POLAR, *EDITS) or not act.word for act in acts
        )
    informs = [act for act in acts if act.act == ActType.INFORM]
    on_the_question = not informs or any(
        act.attribute in (*floor.asked, *floor.told)
        or (floor.asked and not act.attribute and not is_common(act.word or ""))
        for act in informs
    )
    awaited = bool(floor.questions or floor.told) and not meaning.doubtful
    return awaited and names <= {*_ANSWER_ACTS, ActType.ASK} and on_the_question
