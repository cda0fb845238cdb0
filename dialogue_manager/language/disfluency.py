"""Remove disfluencies: fillers, broken-off words, repeats and pauses in mid-phrase."""

from collections.abc import Sequence
from functools import lru_cache

from dialogue_manager.language import lexicon
from dialogue_manager.language.tokens import COMMA, ELLIPSIS, Token, TokenKind, tokenise

_LONGEST_REPEAT = 4
"""The most tokens in a repeated stretch, as in "it's a, it's a cube"."""
_PAUSES = (COMMA, ELLIPSIS)
# A phrase cannot end on one of these, so a pause after it ends nothing.
_DANGLING = frozenset(("a", "an", "the", "is", "its", "of", "called", "not", *lexicon.SHADES))
_NAMES = lexicon.COLOURS | lexicon.NOUNS


def fluent_tokens(tokens: list[Token], unusual_names: Sequence[str]) -> list[Token]:
    """Remove disfluencies, keeping whole the taught `unusual_names` such as "jack in the box"."""
    return fluent(_with_names(tokens, unusual_names))


def fluent(tokens: list[Token]) -> list[Token]:
    return _without_repeats(_lists_joined(_without_hesitations(_without_false_starts(tokens))))


def _with_names(tokens: list[Token], names: Sequence[str]) -> list[Token]:
    """Replace each occurrence of these names with one quoted token."""
    for name in names:
        parts = _tokenised(name)
        for index in range(len(tokens) - len(parts), -1, -1):
            found = tokens[index : index + len(parts)] == parts
            if found and (len(parts) > 1 or _in_a_nouns_place(tokens, index)):
                tokens[index : index + len(parts)] = [Token(name, TokenKind.QUOTED)]
    return tokens


_tokenised = lru_cache(maxsize=1024)(tokenise)


def _in_a_nouns_place(tokens: list[Token], index: int) -> bool:
    """Tell whether a token stands as a noun, as in "it's a well" but not "well, it's a cube"."""
    last = all(token.kind is TokenKind.BREAK for token in tokens[index + 1 : index + 2])
    return last and index > 0 and tokens[index - 1].text in ("a", "an", "the", "forget")


def _without_false_starts(tokens: list[Token]) -> list[Token]:
    kept = []
    for index, token in enumerate(tokens):
        if token.kind is not TokenKind.WORD:
            kept.append(token)
        elif not _broken_off(token.text, tokens[index + 1 : index + 5]):
            *starts, whole = token.text.split("-")
            stutter = starts and all(len(s) < 3 and whole.startswith(s) for s in starts)
            kept.append(Token(whole, token.kind) if stutter and whole not in starts else token)
    return kept


def _broken_off(word: str, after: list[Token]) -> bool:
    """Tell whether a word is a false start, as in "gr- green" or "gre... green"."""
    if word.endswith("-"):
        return True
    if not after or word in _NAMES or f"{word} {after[0].text}" in _NAMES:
        return False
    following = next(
        (t.text for t in after if t.kind is not TokenKind.BREAK and t.text not in lexicon.FILLERS),
        "",
    )
    if following != word and following.startswith(word):
        return after[0] in _PAUSES or (len(word) < 4 and not lexicon.is_common(word))
    trails_off = after[0] == ELLIPSIS and len(word) < 5 and word not in lexicon.FILLERS
    if trails_off and (len(word) < 3 or not lexicon.is_common(word)):
        return any(name.startswith(word) for name in lexicon.COLOURS | lexicon.FIGURES)
    return False


def _without_hesitations(tokens: list[Token]) -> list[Token]:
    """Drop fillers and pauses, leaving a comma where they separate two clauses."""
    kept: list[Token] = []
    gap: list[Token] = []
    for token in tokens:
        if token in _PAUSES or (token.kind is TokenKind.WORD and token.text in lexicon.FILLERS):
            gap.append(token)
            continue
        paused = gap and kept and token.kind is not TokenKind.BREAK
        if paused and not (_runs_on(kept[-1], gap, token) or _follows_praise(kept, token)):
            kept.append(COMMA)
        gap = []
        if token.kind is not TokenKind.BREAK or (kept and kept[-1].kind is not TokenKind.BREAK):
            kept.append(token)
    return [*kept, ELLIPSIS] if gap and kept and kept[-1].kind is not TokenKind.BREAK else kept


def _follows_praise(kept: list[Token], token: Token) -> bool:
    """Tell whether a token follows an opinion within a phrase, as in "a nice, red cup"."""
    praise = kept[-1].text in lexicon.OPINIONS and token.kind is TokenKind.WORD
    return praise and len(kept) > 1 and kept[-2].text in ("a", "an")


def _runs_on(before: Token, gap: list[Token], after: Token) -> bool:
    """Tell whether the words on each side of a pause belong to one clause."""
    if before.kind is TokenKind.BREAK:
        return True
    hesitant = any(token != COMMA for token in gap)
    if after.kind is TokenKind.FUNCTION and after.text not in ("a", "an"):
        # "The colour, um, is red", but not "red, um, no".
        return hesitant and (
            after.text in ("is", "colour", "shape") or _leads_to_a_verdict(before, after)
        )
    if before.text in _DANGLING:
        return hesitant or before.text != "not"
    if before.text in lexicon.DESCRIPTIONS - lexicon.SHADES and after.kind is TokenKind.WORD:
        return True  # "A ripe, red apple."
    if before.kind is TokenKind.FUNCTION or after.kind is TokenKind.FUNCTION:
        return hesitant and before.text not in ("no", "yes", "wait")
    second_thought = any(
        before.text in names and after.text in names for names in (lexicon.COLOURS, lexicon.NOUNS)
    )
    return hesitant and not second_thought


def _leads_to_a_verdict(before: Token, after: Token) -> bool:
    return before.text in ("is", "the") and after.text in ("not", "right", "wrong", "correct")


def _lists_joined(tokens: list[Token]) -> list[Token]:
    """Join lists such as "red, white and blue", whose comma marks no self-correction."""
    joined: list[Token] = []
    for token in reversed(tokens):
        following = [each.text for each in joined[:-4:-1]]
        if token.text in lexicon.COLOURS and following[:1] == [COMMA.text]:
            if following[1:2] == ["and"] and lexicon.COLOURS.intersection(following[2:]):
                joined.pop()
            elif following[2:] == ["and"] and _is_listed(token.text, joined):
                joined[-1] = joined[-3]
        joined.append(token)
    return joined[::-1]


def _is_listed(first: str, reversed_rest: list[Token]) -> bool:
    others = {token.text for token in reversed_rest[-2:-5:-2]}
    return len(others) == 2 and first not in others and others <= lexicon.COLOURS


def _without_repeats(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        for length in range(1, min(_LONGEST_REPEAT, len(kept) // 2) + 1):
            start = len(kept) - length
            end = start - (kept[start - 1] == COMMA)
            if (
                end >= length
                and kept[end - 1] == token
                and kept[end - length : end] == kept[start:]
            ):
                if f"{token.text} {token.text}" not in lexicon.NOUNS:
                    del kept[end:]
                break
    return kept
