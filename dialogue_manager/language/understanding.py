"""The acts in a tutor's turn, after self-repairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from dialogue_manager.acts import Act
from dialogue_manager.language.clauses import grammar, parse
from dialogue_manager.language.lexicon import dictionary, is_common
from dialogue_manager.language.meaning import Context, Understanding
from dialogue_manager.language.read_back import forms
from dialogue_manager.language.reading import read
from dialogue_manager.language.repairs import repaired
from dialogue_manager.language.verdicts import STATING, resolve_verdicts

LONGEST_TURN = 1000
"""In characters."""


def prepare() -> None:
    """Does the slow loading now, so that no turn waits for it."""
    grammar()
    dictionary()
    forms()


def understand(text: str, context: Context) -> Understanding:
    if len(text) > LONGEST_TURN:
        raise Refusal(f"a turn can have at most {LONGEST_TURN} characters, not {len(text)}")
    names = context.glossary.unusual_names
    clauses = parse(text, names)
    if context.unfinished and clauses and clauses[0].kind in ("fragment", "qualify", "lean"):
        clauses = parse(f"{context.unfinished} {text}", names)
    notes = read(clauses, context)
    acts: list[Act] = []
    for index, part in enumerate(notes.parts):
        # A yes or a no cannot answer a question about the object that the tutor has just left.
        about = Context(context.glossary) if index else context
        acts += _placed(resolve_verdicts(_by_elimination(repaired(part, about)), about), about)
    if not acts and not clauses:
        acts = [Act("listen")]
    if not acts and not notes.meaning.lost:
        acts = [Act("chat")]
    several = len(notes.parts) > 2
    return replace(notes.meaning, acts=tuple(acts if several else dict.fromkeys(acts)))


def _by_elimination(acts: list[Act]) -> list[Act]:
    """In "it's wakaki. the colour is sako", wakaki is the shape."""
    told = [act for act in acts if act.act == "inform"]
    unplaced = [act for act in told if not act.attribute]
    left = [name for name in ATTRIBUTES if all(act.attribute != name for act in told)]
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


def _placed(acts: list[Act], context: Context) -> list[Act]:
    """Adds a `clarify` for each word in doubt whose attribute the turn gives or leaves over."""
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
    if any(act.act == "inform" for act in acts):
        return acts
    if Act("ack") in acts:
        given = {first: context.placing}
    elif len(context.unplaced) > 1 and any(act.act == "reject" for act in acts):
        given = {context.unplaced[1]: context.placing}
    told = [Act("clarify", attribute, word) for word, attribute in given.items()]
    return [*acts, *told, *_left_over(context.unplaced, given)]


def _left_over(words: Sequence[str], given: Mapping[str, str]) -> Iterator[Act]:
    attributes = [name for name in ATTRIBUTES if name not in given.values()]
    for word in words:
        if word not in given and len(attributes) == 1:
            yield Act("clarify", attributes[0], word)
