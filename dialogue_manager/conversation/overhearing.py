"""Which talk at an open microphone is meant for the robot."""

from dialogue_manager.conversation.reply import Heard
from dialogue_manager.conversation.requests import EDITS
from dialogue_manager.language.lexicon import is_common

CHATTER = 6.0
"""For this many seconds after other talk, "it's red" and "yes" are taken as more of it."""
_ANSWERS = ("inform", "clarify", "ack", "reject", "do_not_know", "skip", "next", "repeat", "retry")
_ALWAYS = ("ask", "polar", "find", "list_words", *EDITS)


def is_for_robot(heard: Heard, amid_chatter: bool, confirming: bool) -> bool:
    meaning, floor = heard.meaning, heard.floor
    if not meaning.clean or not meaning.acts:
        # Perhaps a misheard answer: "the colour is purple, the shape is cold".
        garbled = meaning.lost and not meaning.acts
        misheard = garbled or (meaning.defined and not meaning.lost)
        return misheard and meaning.attempted and bool(floor.questions) and not amid_chatter
    if meaning.pointed or (meaning.framed and not amid_chatter):
        return not meaning.doubtful or bool(floor.questions)
    if amid_chatter:
        return False
    acts = [act for act in meaning.acts if act.act not in ("thank", "greet")]
    names = {act.act for act in acts}
    if names <= {"ack", "reject"}:
        return meaning.firm and bool(confirming or floor.proposed or floor.placing or floor.told)
    if names <= {*_ALWAYS, "focus"} and names != {"focus"}:
        return all(
            act.attribute or act.act not in ("polar", *EDITS) or not act.word for act in acts
        )
    informs = [act for act in acts if act.act == "inform"]
    on_the_question = not informs or any(
        act.attribute in (*floor.asked, *floor.told)
        or (floor.asked and not act.attribute and not is_common(act.word or ""))
        for act in informs
    )
    awaited = bool(floor.questions or floor.told) and not meaning.doubtful
    return awaited and names <= {*_ANSWERS, "ask"} and on_the_question
