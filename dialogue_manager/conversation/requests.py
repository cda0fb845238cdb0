"""What the tutor asks the robot to do with its words: list, find, undo, forget, relate."""

from colour_learner.errors import Refusal
from colour_learner.values import Edit, FindStatus, Label, Operation
from dialogue_manager.acts import Act
from dialogue_manager.conversation.mind import Mind
from dialogue_manager.conversation.places import place_of
from dialogue_manager.conversation.reply import Heard, Reply
from dialogue_manager.language.generation import Line
from dialogue_manager.language.lexicon import COLOUR

EDITS = ("undo", "forget", "forget_all", "rename", "merge", "kind_of", "same_as")
MOST_LISTED = 12


def list_words(mind: Mind, attribute: str | None, reply: Reply) -> None:
    words = sorted(mind.glossary.words, key=lambda word: -word.examples)
    if not words:
        reply.say(Line("no_words"))
        return
    for name in [attribute] if attribute else mind.attributes:
        names = [word.word for word in words if word.attribute == name]
        if len(names) > MOST_LISTED:
            names[MOST_LISTED - 1 :] = [f"{len(names) - MOST_LISTED + 1} more"]
        reply.say(
            Line("list_words", name, detail=_listed(names)) if names else Line("no_words_of", name)
        )


def find(mind: Mind, act: Act, reply: Reply, now: float) -> None:
    attention = mind.attention
    finding = mind.knowledge.find(f"{act.word} one" if act.attribute == COLOUR else act.word or "")
    things = attention.objects
    found = [thing for match in finding.matches for thing in things if thing.id == match.object.id]
    places = [place_of(thing, things) for thing in found]
    if finding.status is FindStatus.UNKNOWN_WORD:
        reply.say(Line("unknown_word", word=" ".join(finding.unknown_words) or act.word))
    elif finding.status is FindStatus.NO_FRESH_FRAME or not things:
        reply.say(Line("nothing_in_view"))
    elif not found:
        reply.say(Line("absent"))
    elif len(found) > 1:
        reply.say(Line("ambiguous", detail=_listed([place or "another" for place in places])))
    else:
        alone = len(things) == 1 or not places[0]
        reply.say(Line("point_here") if alone else Line("point", other=places[0]))
        if not attention.current or attention.current.id != found[0].id:
            attention.roams = True
            mind.turn_to(found[0], now)


def edit(mind: Mind, act: Act, heard: Heard, reply: Reply) -> None:
    topic = mind.attention.current
    operation, word, other = Operation(act.act), act.word or "", act.other or ""
    if operation is Operation.RENAME:
        if word == other:
            reply.say(Line("ack"))
            return
        known = mind.glossary.find(other, act.attribute)
        if known and known.word != word:
            other = known.word
            if topic and topic.new_word == Label(known.attribute, word):
                operation = Operation.MERGE  # It was a known word, misheard.
    request = Edit(
        heard.id_for(act), operation, word, other, act.attribute or "", heard.utterance.tutor
    )
    try:
        touched = mind.knowledge.edit(request)
    except Refusal as refusal:
        reply.refuse("refuse", refusal)
        return
    reply.say(_report(mind, operation, word, other, list(touched)))
    if touched and operation in (Operation.KIND_OF, Operation.SAME_AS):
        mind.recent.note_relation(word, other, same=operation is Operation.SAME_AS)
    if topic and touched:
        if operation in (Operation.RENAME, Operation.MERGE):
            topic.told = {name: other if old == word else old for name, old in topic.told.items()}
            respelled = (
                topic.new_word and topic.new_word.word == word and operation is Operation.RENAME
            )
            topic.new_word = Label(act.attribute, other) if respelled and act.attribute else None
        elif operation not in (Operation.KIND_OF, Operation.SAME_AS):
            topic.unlearn(set(touched))
        mind.refresh(topic)


def _report(mind: Mind, operation: Operation, word: str, other: str, touched: list[str]) -> Line:
    if operation is Operation.FORGET_ALL:
        return Line("forget_all")
    if operation is Operation.UNDO:
        if not touched:
            return Line("nothing_to_undo")
        lesson = mind.recent.take_back(touched) or f"the last lesson, about {_listed(touched)}"
        return Line("undo", detail=lesson)
    if not touched:
        return Line("unknown_word", word=word)
    phrase = "rename" if operation is Operation.MERGE else operation.value
    return Line(phrase, word=word, other=other or None)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
