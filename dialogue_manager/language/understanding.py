"""The entry point of understanding: from a tutor's text to its acts, after self-repairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from colour_learner.attributes import ATTRIBUTES
from dialogue_manager.acts import Act, ActType
from dialogue_manager.language.clauses import parse
from dialogue_manager.language.grammar import grammar
from dialogue_manager.language.interpretation import read
from dialogue_manager.language.lexicon import dictionary, is_common
from dialogue_manager.language.meaning import Context, TurnPart, Understanding
from dialogue_manager.language.read_back import forms
from dialogue_manager.language.repairs import repaired
from dialogue_manager.language.tokens import LONGEST_TURN, check_length, without_noise_tags
from dialogue_manager.language.verdicts import STATING, resolve_verdicts

__all__ = ["LONGEST_TURN", "prepare", "understand"]
_ASKED = [name for name, attribute in ATTRIBUTES.items() if attribute.asked]
"""The attributes that a made-up word is taken to be for, unless the tutor says otherwise."""
_CONTINUATIONS = ("fragment", "qualify", "lean")


def prepare() -> None:
    """Load the grammar and the dictionary now, so that no turn waits for them."""
    grammar()
    dictionary()
    forms()


def understand(text: str, context: Context) -> Understanding:
    """Parse a turn, interpret its clauses, and resolve its corrections and verdicts."""
    check_length(text, "turn")
    said = without_noise_tags(text, context.spoken)
    clauses = parse(said, context.glossary, context.several)
    continued = bool(context.unfinished and clauses and clauses[0].kind in _CONTINUATIONS)
    if continued:
        clauses = parse(f"{context.unfinished} {said}", context.glossary, context.several)
    state = read(clauses, context)
    parts = []
    for index, (part, subject) in enumerate(zip(state.parts, state.subjects, strict=True)):
        # A yes or a no cannot answer a question about the object that the tutor has just left.
        about = Context(context.glossary) if index else context
        acts = _forgets_as_denials(_by_elimination(repaired(part, about)))
        acts = _with_clarifications(resolve_verdicts(acts, about, state.meaning.extents), about)
        if subject.request and "unk" in text.lower() and said != text:
            # The word that was lost may have said which object.
            subject = replace(subject, request=replace(subject.request, unread="[unk]"))
        if acts:
            parts.append(replace(subject, acts=tuple(dict.fromkeys(acts))))
    if not parts and not state.meaning.lost:
        parts = [TurnPart((Act(ActType.CHAT if clauses else ActType.LISTEN),))]
    heard = tuple(act for part in parts for act in part.acts)
    return replace(state.meaning, acts=heard, parts=tuple(parts), continued=continued)


def _forgets_as_denials(acts: list[Act]) -> list[Act]:
    """Read the "forget" of "forget red, it's blue" as a denial for this object only."""
    given = {act.attribute for act in acts if act.act == ActType.INFORM}
    return [
        Act(ActType.REJECT, act.attribute, act.word)
        if act.act == ActType.FORGET and given and act.attribute in (None, *given)
        else act
        for act in acts
    ]


def _by_elimination(acts: list[Act]) -> list[Act]:
    """Give a new word the one attribute left: in "it's wakaki. the colour is sako", the shape."""
    told = [act for act in acts if act.act == ActType.INFORM]
    unplaced = [act for act in told if not act.attribute]
    left = [name for name in _ASKED if all(act.attribute != name for act in told)]
    if len(unplaced) != 1 or is_common(unplaced[0].word or ""):
        return acts
    # So it is in "wrong shape, it's wakaki", and in "it's wakaki. and the colour?".
    named = [name for name in left if _mentions(acts, name, ("reject", "focus"))]
    left = named or [name for name in left if not _mentions(acts, name, ("ack", "ask"))]
    if len(left) != 1:
        return acts
    return [replace(act, attribute=left[0]) if act in unplaced else act for act in acts]


def _mentions(acts: list[Act], attribute: str, names: tuple[str, ...]) -> bool:
    return any(act.attribute == attribute and act.act in names for act in acts)


def _with_clarifications(acts: list[Act], context: Context) -> list[Act]:
    """Add a `clarify` for each word in doubt whose attribute the turn gives or leaves over."""
    if not context.unplaced or not context.placing:
        return acts
    first = context.unplaced[0]
    given = {
        act.word: act.attribute
        for act in acts
        if act.word and act.attribute and act.act in STATING and act.word in context.unplaced
    }
    if given:
        return [*acts, *_left_over(context.unplaced, given)]
    if any(act.act == ActType.INFORM for act in acts):
        return acts
    if Act(ActType.ACK) in acts:
        given = {first: context.placing}
    elif len(context.unplaced) > 1 and any(act.act == ActType.REJECT for act in acts):
        given = {context.unplaced[1]: context.placing}
    told = [Act(ActType.CLARIFY, attribute, word) for word, attribute in given.items()]
    return [*acts, *told, *_left_over(context.unplaced, given)]


def _left_over(words: Sequence[str], given: Mapping[str, str]) -> Iterator[Act]:
    attributes = [name for name in _ASKED if name not in given.values()]
    for word in words:
        if word not in given and len(attributes) == 1:
            yield Act(ActType.CLARIFY, attributes[0], word)
