"""Split an utterance into clauses with the rules of grammar.toml, without interpreting them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, takewhile

from dialogue_manager.language.definitions import tokens_with_definitions
from dialogue_manager.language.disfluency import fluent_tokens
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.grammar import ADJECTIVES, grammar
from dialogue_manager.language.lexicon import INDIVIDUAL, UNASSERTED
from dialogue_manager.language.nominals import Form
from dialogue_manager.language.noun_phrases import NounPhrases
from dialogue_manager.language.patterns import NAME_SLOTS, Pattern
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.requests import Request, read_request
from dialogue_manager.language.tokens import QUERY, STOP, TokenKind

NOISE, REQUEST = "noise", "request"
# These keep their meaning among words that the grammar does not cover.
_SELF_CONTAINED = frozenset(("describe", "define", "deny", "query", "ask", "wait", "chat", "stop"))
_DEPENDENT = frozenset(("not", "neither", "rather", "instead", "its", "never", "looks", "which"))
_VALID_BEFORE_NOISE = frozenset(("yes", "no", "greet", "thank", "do_not_know", "repair"))
_QUESTION_WORDS = frozenset(
    "what where who how why when is are was do does did can could would should will".split()  # noqa: SIM905
)
# These stay clauses of their own before a request. Any other is read as part of the request.
_BEFORE_A_REQUEST = frozenset(
    ("yes", "no", "define", "describe", "deny", "greet", "stop", "skip", "named", "made_of")
)
_POINTING = ("this", "these", "that", "it", "its", "the", "not")


@dataclass(frozen=True)
class Phrase:
    """The words that fill a clause's name slot."""

    words: tuple[str, ...]
    lead: tuple[str, ...] = ()
    """What came before the words, such as "a picture of a"."""
    verbatim: bool = False
    """It was quoted or spelled out, so it is a name whatever it looks like."""
    spelled: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.words)


@dataclass(frozen=True)
class Clause:
    """A stretch of tokens that one grammar rule matched, with its slots filled."""

    kind: str
    """A rule of grammar.toml, or `NOISE`."""
    words: tuple[str, ...]
    attribute: str | None = None
    name: Phrase | None = None
    other: Phrase | None = None
    references: tuple[Reference, ...] = ()
    """What fills its phrase slots."""
    request: Request | None = None
    start: int = 0
    """The index of its first token."""
    sentence: int = 0
    ending: str = ""
    """The punctuation that comes straight after it, if any."""


@lru_cache(maxsize=4096)
def parse(text: str, glossary: Glossary, several: bool) -> tuple[Clause, ...]:
    """Split text into clauses. With `several` objects in view, more phrases count as references."""
    tokens = fluent_tokens(tokens_with_definitions(text), glossary.unusual_names)
    phrases = NounPhrases(tokens, glossary)
    scanned: list[Clause] = []
    request: list[Clause] = []
    for clause in _scan(phrases, several):
        if clause.kind == REQUEST:
            scanned, request = _with_request(scanned, clause, phrases)
            break
        scanned.append(clause)
    sentences = (list(each) for _, each in groupby(scanned, lambda clause: clause.sentence))
    return (
        *(clause for sentence in sentences for clause in _without_false_teaching(sentence)),
        *request,
    )


def _with_request(
    before: list[Clause], opening: Clause, phrases: NounPhrases
) -> tuple[list[Clause], list[Clause]]:
    """Split a turn into the clauses before a request, and one clause for all the rest.

    Nothing in or after a request is taken as a lesson.
    """
    kept = list(takewhile(_stands_before_a_request, before))
    while kept and kept[-1].kind in ("link", "okay"):
        kept.pop()
    start = phrases.at = [*before, opening][len(kept)].start
    request = read_request(phrases)
    # In "people put it in soup", the verb is no order.
    remark = before and not before[-1].ending and before[-1].kind in (NOISE, "fragment")
    kind = NOISE if remark and request.unread else REQUEST
    if kept and not kept[-1].ending:
        kept[-1] = replace(kept[-1], ending=",")
    words = tuple(phrases.text(start).split(" "))
    return kept, [Clause(kind, words, request=request, start=start, sentence=opening.sentence)]


def _stands_before_a_request(clause: Clause) -> bool:
    if clause.kind == "describe":
        return clause.words[0] in _POINTING
    if clause.kind == "fragment":
        return clause.words[0] in ("a", "an") and clause.ending == "."
    return clause.kind in _BEFORE_A_REQUEST or clause.kind in ("link", "okay", "detail")


def _scan(phrases: NounPhrases, several: bool) -> Iterator[Clause]:
    """Generate clauses from left to right, taking the longest rule that matches at each place."""
    tokens = phrases.tokens
    start = sentence = 0
    named = False
    while start < len(tokens):
        if tokens[start].kind is TokenKind.BREAK:
            start += 1
            continue
        clause, end = _longest_clause(phrases, start, several, named)
        ending = next((t for t in tokens[end - 1 : end + 1] if t.kind is TokenKind.BREAK), None)
        words = tuple(
            token.text for token in tokens[start:end] if token.kind is not TokenKind.BREAK
        )
        mark = ending.text if ending else ""
        yield replace(clause, words=words, start=start, sentence=sentence, ending=mark)
        named = clause.name is not None and ending not in (STOP, QUERY)
        sentence += ending in (STOP, QUERY)
        start = end


def _longest_clause(
    phrases: NounPhrases, start: int, several: bool, after_a_name: bool
) -> tuple[Clause, int]:
    """Find the longest clause that begins at `start`, and return it with its end."""
    best: tuple[str, list[tuple[int, re.Match[str]]], list[Reference]] = NOISE, [], []
    longest = start
    relative = after_a_name and phrases.texts[start] == "which"  # "A cube which is red."
    for kind, pattern, opening in _openings(phrases.line[start:]):
        matches, end = [(start, opening)], start + opening.end()
        references: list[Reference] = []
        for slot, expression in pattern.rest:
            phrases.at = end
            reference = phrases.phrase(Form[slot.upper()])
            if not (reference and (match := expression.match(phrases.line, phrases.at))):
                break
            matches, references, end = [*matches, (0, match)], [*references, reference], match.end()
        else:
            refers = not references or _refers(kind, references[-1], several)
            # After "a cube", "which is red" and "on a plate" continue that phrase.
            continues = kind == REQUEST and relative
            continues |= (
                after_a_name
                and bool(references)
                and (kind in ("verify", "query_about") or not references[0].determiner)
            )
            if end > longest and refers and not continues:
                best, longest = (kind, matches, references), end
    clause = Clause(best[0], (), references=tuple(best[2]))
    for offset, match in best[1]:
        clause = _with_slots(clause, match, phrases, offset)
    return clause, max(longest, start + 1)


@lru_cache(maxsize=4096)
def _openings(line: str) -> list[tuple[str, Pattern, re.Match[str]]]:
    """List the rules whose first part matches at the start of a token line."""
    matches = ((kind, pattern, pattern.start.match(line)) for kind, pattern in grammar().rules)
    return [(kind, pattern, match) for kind, pattern, match in matches if match]


def _refers(kind: str, reference: Reference, several: bool) -> bool:
    """Tell whether a phrase picks out an object, rather than describing the one being shown."""
    query, definite = reference.query, reference.determiner == "the"
    if kind in ("describe_about", "deny_about", "turn_to"):
        if reference.determiner in ("a", "an") or query.topic:
            return False
        if kind != "turn_to" and any(label.attribute == INDIVIDUAL for label in query.labels):
            return True
        if not several:  # "The sticker on the apple is red" is no more than a remark.
            return reference.located and reference.nameable
        by_words = kind == "turn_to" and not reference.unknown
        return reference.located or (definite and (by_words or not query.words_only))
    if kind == "verify":
        return not query.words_only
    if kind == "follow_up":
        return definite or reference.located or query.plural
    return kind != "query_about" or definite or query.plural or reference.located


def _with_slots(clause: Clause, match: re.Match[str], phrases: NounPhrases, offset: int) -> Clause:
    """Copy the name and attribute slots of a rule's match into a clause."""
    tokens, texts = phrases.tokens[offset:], phrases.texts[offset:]
    for group, number in match.re.groupindex.items():
        if match[number] is None:
            continue
        slot, span = group.partition("_")[0], slice(*match.span(number))
        if slot in NAME_SLOTS:
            kinds = {token.kind for token in tokens[span]}
            lead = texts[slice(*match.span(number - 1))]
            spelled = tokens[span][-1].kind is TokenKind.SPELLED
            words = texts[span][-1:] if spelled else texts[span]  # "sako, s a k o"
            phrase = Phrase(words, lead, spelled or kinds == {TokenKind.QUOTED}, spelled)
            clause = (
                replace(clause, name=phrase) if slot == "name" else replace(clause, other=phrase)
            )
        else:
            clause = replace(clause, attribute=ADJECTIVES.get(texts[span][0], texts[span][0]))
    return clause


def _without_false_teaching(sentence: list[Clause]) -> Iterator[Clause]:
    """Mark as noise the clauses that only look like teaching.

    Examples are "my new car is red", "if it's red", and all of a question that the grammar does not
    cover.
    """
    first = next((clause for clause in sentence if clause.kind != "link"), sentence[0])
    if first.kind == NOISE and first.words[0] in _QUESTION_WORDS:
        yield from (replace(clause, kind=NOISE) for clause in sentence)
        return
    start, hypothetical = 0, False
    for end, last in enumerate(sentence, 1):
        if not last.ending and end < len(sentence):
            continue
        stretch = sentence[start:end]
        noisy = any(clause.kind == NOISE for clause in stretch)
        for index, clause in enumerate(stretch):
            opener = index == 0 and clause.kind in _VALID_BEFORE_NOISE
            whole = clause.kind in _SELF_CONTAINED and clause.words[0] not in _DEPENDENT
            stands = not noisy or opener or whole
            yield clause if (stands and not hypothetical) else replace(clause, kind=NOISE)
            if clause.kind in (NOISE, "fragment") and not UNASSERTED.isdisjoint(clause.words):
                hypothetical = True
        start, hypothetical = end, False
