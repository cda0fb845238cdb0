"""Carry out the tutor's requests about words: list, undo, forget, rename and relate."""

from colour_learner.errors import Refusal
from colour_learner.values import Change, Edit, Label, Operation
from dialogue_manager.acts import Act, ActType
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.reply import ParsedUtterance, Reply
from dialogue_manager.language.generation import RobotLine, listed
from dialogue_manager.language.object_names import name_labels

EDITS = (
    ActType.UNDO,
    ActType.REDO,
    ActType.FORGET,
    ActType.FORGET_ALL,
    ActType.RENAME,
    ActType.MERGE,
    ActType.KIND_OF,
    ActType.SAME_AS,
)
MOST_LISTED = 12
"""Words of one attribute that are listed aloud. The rest are only counted."""
_RELATIONS = (Operation.KIND_OF, Operation.SAME_AS)


def list_words(robot: DialogueContext, attribute: str | None, reply: Reply) -> None:
    words = sorted(robot.glossary.words, key=lambda word: -word.examples)
    if not words:
        reply.say(RobotLine("no_words"))
        return
    for name in [attribute] if attribute else robot.attributes:
        names = [word.word for word in words if word.attribute == name]
        if len(names) > MOST_LISTED:
            names[MOST_LISTED - 1 :] = [f"{len(names) - MOST_LISTED + 1} more"]
        if names:
            reply.say(RobotLine("list_words", name, detail=listed(names)))
        elif attribute or name in robot.asked:
            reply.say(RobotLine("no_words_of", name))


def edit(robot: DialogueContext, act: Act, heard: ParsedUtterance, reply: Reply) -> None:
    """Apply an edit to the memory, report it, and bring the topic's state in line with it."""
    topic = robot.attention.current
    operation, word, other = Operation(act.act), act.word or "", act.other or ""
    if operation is Operation.RENAME:
        if word == other:
            reply.say(RobotLine("ack"))
            return
        known = robot.glossary.find(other, act.attribute)
        if known and known.word != word:
            other = known.word
            if topic and topic.new_word == Label(known.attribute, word):
                operation = Operation.MERGE  # It was a known word, misheard.
    request = Edit(
        heard.id_for(act), operation, word, other, act.attribute or "", heard.utterance.tutor
    )
    try:
        change = robot.apply_edit(request)
    except Refusal as refusal:
        reply.refuse("refuse", refusal)
        return
    reply.say(_report(operation, word, other, change))
    reply.changed_memory = change is not None and operation is not Operation.UNDO
    if topic and change:
        if operation in (Operation.RENAME, Operation.MERGE):
            topic.rename(word, other)
            respelled = (
                topic.new_word and topic.new_word.word == word and operation is Operation.RENAME
            )
            topic.new_word = Label(act.attribute, other) if respelled and act.attribute else None
        elif operation not in _RELATIONS:
            topic.unlearn(set(change.words))
        robot.refresh(topic)


def _report(operation: Operation, word: str, other: str, change: Change | None) -> RobotLine:
    """Make the line that says what an edit did."""
    if operation is Operation.FORGET_ALL:
        return RobotLine("forget_all")
    if operation in (Operation.UNDO, Operation.REDO):
        if change is None:
            return RobotLine(f"nothing_to_{operation}")
        if operation is Operation.REDO and change.operation == Operation.FORGET:
            return RobotLine("forget", word=change.word)
        return RobotLine(operation.value, detail=_summary(change))
    if change is None:
        return RobotLine("unknown_word", word=word)
    phrase = "rename" if operation is Operation.MERGE else operation.value
    return RobotLine(phrase, word=word, other=other or None)


def _summary(change: Change) -> str:
    """Describe a change that was undone or redone. A correction goes by the word that it taught."""
    if change.operation in _RELATIONS:
        link = "means" if change.operation == Operation.SAME_AS else "is a kind of"
        return f'that "{change.word}" {link} "{change.other}"'
    if told := [label for label in change.labels if label.applies]:
        return f"that it's {name_labels(told)}"
    denied = " or ".join(name_labels([label]) for label in change.labels)
    return f"that it's not {denied}" if denied else change.summary
