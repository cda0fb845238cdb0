"""Work out what each yes and no is about."""

from collections.abc import Container, Mapping, Sequence

from dialogue_manager.acts import VERDICTS, Act, ActType
from dialogue_manager.language.lexicon import TRAIT
from dialogue_manager.language.meaning import Context

STATING = (ActType.INFORM, ActType.CLARIFY)


def resolve_verdicts(acts: Sequence[Act], context: Context, added: Container[str]) -> list[Act]:
    """Give each `ack` and `reject` the attribute and word that it answers, where that is clear.

    The `added` words, such as second colours, contradict no other.
    """
    given = [act for act in acts if act.act in STATING and act.word]
    agreeing = any(act.act == ActType.ACK for act in acts)
    stated = {
        act.attribute: act.word
        for act in given
        if act.word and act.word not in added and not (agreeing and act.attribute == TRAIT)
    }
    at_issue = {**context.told, **context.proposed}
    stated |= {
        a.attribute: a.word for a in given if a.word and at_issue.get(a.attribute or "") == a.word
    }
    acts = [_with_word(act, stated, context) for act in acts]
    general = [i for i, a in enumerate(acts) if a.act in VERDICTS and not (a.attribute or a.word)]
    if not general:
        return acts
    if len(general) == len(acts) == len(set(acts)) == len(context.proposed):  # "Yes and no."
        pairs = zip(acts, context.proposed.items(), strict=True)
        return [Act(act.act, attribute, word) for act, (attribute, word) in pairs]
    last = general[-1]
    specific = {act.attribute: act.act for act in acts if act.act in VERDICTS and act.attribute}
    meant = _meant(acts[last].act, stated, specific, context)
    before = [act for index, act in enumerate(acts[:last]) if index not in general]
    return [*before, *meant, *acts[last + 1 :]]


def _with_word(act: Act, stated: Mapping[str | None, str], context: Context) -> Act:
    if act.act not in VERDICTS or not act.attribute or act.word:
        return act
    word = context.proposed.get(act.attribute) or context.told.get(act.attribute)
    agrees = stated.get(act.attribute) == word
    if act.attribute in stated and agrees != (act.act == ActType.ACK):
        return act
    return Act(act.act, act.attribute, word)


def _meant(
    verdict: str,
    stated: Mapping[str | None, str],
    specific: Mapping[str, str],
    context: Context,
) -> list[Act]:
    """Expand a bare yes or no. In "no, it's blue" the no is about the colour alone."""

    def position(attribute: str, word: str) -> str | None:
        if attribute in specific or attribute not in stated:
            return specific.get(attribute)
        return "ack" if stated[attribute] == word else "reject"

    at_issue = {**(context.told if verdict == ActType.REJECT else {}), **context.proposed}
    explained = {name: word for name, word in at_issue.items() if position(name, word) == verdict}
    if explained or verdict in specific.values():
        return [
            Act(verdict, name, word) for name, word in explained.items() if name not in specific
        ]
    if not context.proposed and (stated or context.asked or context.unplaced):
        return [Act(verdict)]
    candidates = context.proposed or at_issue
    left = [
        Act(verdict, name, word) for name, word in candidates.items() if not position(name, word)
    ]
    # A bare no to two guesses does not say which of them is wrong.
    return left if len(left) == 1 or (left and verdict == ActType.ACK) else [Act(verdict)]
