"""Parse the front of a noun phrase: its determiner, its modifiers and its head."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from colour_learner.attributes import ATTRIBUTES, Role
from colour_learner.grounding.query import (
    Alone,
    Either,
    Query,
)
from colour_learner.values import Label
from dialogue_manager.language import lexicon
from dialogue_manager.language.cursor import Cursor, Taken
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.grammar import REFERENCES
from dialogue_manager.language.reference import LAST, Draft
from dialogue_manager.language.tokens import Token, TokenKind

WORDS: dict[str, list[str]] = {name: text.split() for name, text in REFERENCES["words"].items()}
_NUMERAL = re.compile(r"([1-9][0-9]?)(st|nd|rd|th)?")
NAME_KINDS = (TokenKind.WORD, TokenKind.QUOTED, TokenKind.SPELLED)


class Form(Enum):
    """What kind of phrase the parser is to read."""

    PHRASE = auto()
    CLAUSE = auto()
    """It may have a verb: "cube is on the left", after "which"."""
    PLACE = auto()
    """Predicates alone: "on the left"."""
    INNER = auto()
    """Within another phrase, which takes whatever follows a comma or an "and"."""
    LISTED = auto()
    """Inner, and ended by any "and": the first of "between the red and blue cubes"."""
    WORDS = auto()
    """No predicates: after the "not" of "not red on the left"."""


class Nominals(Cursor, ABC):
    """The half of `NounPhrases` that reads up to the head. Methods that read return if they did."""

    def __init__(self, tokens: Sequence[Token], glossary: Glossary) -> None:
        super().__init__(tokens)
        self.glossary = glossary

    def name_length(self) -> int:
        """Count the tokens of the taught name that comes next."""
        return self._name()[1]

    def is_at_count(self) -> bool:
        return self.word in WORDS["numbers"] or self.word.isdigit()

    @abstractmethod
    def _place(self, draft: Draft, taken: Taken) -> bool:
        """Add a phrase of place or size, which may also stand before the head."""

    def _nominal(self, draft: Draft, form: Form) -> bool:
        """Read the determiner, the modifiers and the head."""
        start = self.at
        if self._owned(draft):
            return True
        if self.name_length() < 2 and (determiner := self.take("determiner")):
            self._determine(draft, determiner.words)
        opening = self.at
        while self._modifier(draft, form, first=self.at == opening):
            pass
        if self._head(draft) or self.at > opening:
            return True
        self.at = start
        if pronoun := self.take("pronoun"):
            self._determine(draft, pronoun.words)
        return pronoun is not None

    @staticmethod
    def _determine(draft: Draft, words: tuple[str, ...]) -> None:
        draft.determiner = words[-1]
        draft.plural = words[0] in WORDS["plural"]
        draft.count = 2 if words[0] == "both" else None
        draft.topic = {"it": True, "this": True, "that": True, "another": False}.get(words[0])

    def _owned(self, draft: Draft) -> bool:
        """Read the name of an individual, as in "my red mug" and "the lab's drill"."""
        start = self.at
        length = lexicon.owner_length(self.texts[start:])
        if not length or any(self.peek("predicates", ahead) for ahead in range(length)):
            return False
        self.at += length
        owner = self.text(start, self.at)
        while self.is_at(*NAME_KINDS) and not self.peek("predicates"):
            for end in range(min(self.at + self.glossary.longest, len(self.texts)), self.at, -1):
                if known := self.glossary.owned(owner, self.text(self.at, end)):
                    draft.constraints.append(Label(known.attribute, known.word))
                    draft.determiner, self.at = "the", end
                    return True
            if not self._modifier(draft, Form.WORDS, first=True):
                self._head(draft)
                break
        draft.determiner, draft.unknown = "the", [self.text(start, self.at)]
        return True

    def _modifier(self, draft: Draft, form: Form, first: bool) -> bool:
        """Read one modifier: a taught adjective, a place or size, a number or an unknown word."""
        label, length = self._name()
        fixed, predicate = self.peek("modifiers"), self.peek("predicates")
        span = len(fixed.words) if fixed else 0
        if not first and predicate and len(predicate.words) > max(span, length):
            return False
        if label and length >= span:
            if ATTRIBUTES[label.attribute].role is Role.ADJECTIVE:
                self.at += length
                self._add_word(draft, label, form)
                return True
            # In "the top cube", "top" is a place even if it has been taught as a noun.
            if length > span or not self._nominal_goes_on(span):
                return False
        if fixed:
            self.at += span
            self._fixed_modifier(draft, fixed)
            return True
        if self.peek("non") and (negated := self._name(ahead=1))[0]:
            draft.constraints.append(replace(negated[0], applies=False))
            self.at += 1 + negated[1]
            return True
        return self._number(draft) or self._unknown_word(draft, predicate)

    def _add_word(self, draft: Draft, label: Label, form: Form) -> None:
        """Add a taught adjective, with any that are joined to it: "red or
        blue", "red and white".
        """
        labels = [label]
        while (joiner := self.peek("or")) and (other := self._name(len(joiner.words)))[0]:
            labels.append(other[0])
            self.at += len(joiner.words) + other[1]
        either = Either(tuple(Query((each,)) for each in labels))
        draft.constraints.append(either if len(labels) > 1 else label)
        if self.word in ("and", ",") and form not in (Form.LISTED, Form.WORDS):
            following = self._name(ahead=1)[0]
            self.at += bool(following and ATTRIBUTES[following.attribute].role is Role.ADJECTIVE)

    def _fixed_modifier(self, draft: Draft, taken: Taken) -> None:
        if taken.key == "other":
            draft.topic = False
        elif taken.key == "alone":
            draft.constraints.append(Alone())
        elif taken.key in ("group", "several"):
            draft.plural = True
            draft.together |= taken.key == "group" and self.is_at_count()
        elif taken.key != "idle":
            self._place(draft, taken)

    def _number(self, draft: Draft) -> bool:
        numeral = _NUMERAL.fullmatch(word := self.word)
        if word in WORDS["ordinals"] or word == "last":
            draft.ordinal = LAST if word == "last" else WORDS["ordinals"].index(word) + 1
        elif word in WORDS["numbers"]:
            draft.count, draft.plural = WORDS["numbers"].index(word) + 2, True
        elif numeral and numeral[2]:
            draft.ordinal = int(numeral[1])
        elif numeral:
            draft.count, draft.plural = int(word), word != "1"
        elif word != "one" or not self._name(ahead=1)[0] or self.is_at(TokenKind.BREAK, ahead=2):
            return False  # "One" is the head, except in "the one red cube".
        self.at += 1
        return True

    def _unknown_word(self, draft: Draft, predicate: Taken | None) -> bool:
        fixed = predicate or any(map(self.peek, ("generic", "link", "courtesy", "particle")))
        if fixed or not self.is_at(*NAME_KINDS):
            return False
        draft.unknown.append(self.word)
        self.at += 1
        # In "is the harmonica red", the harmonica is the head.
        label, length = self._name()
        adjective = ATTRIBUTES[label.attribute].role is Role.ADJECTIVE if label else False
        last = self.is_at(TokenKind.BREAK, ahead=length or 1)
        return not (last and (adjective or lexicon.is_colour(self.word)))

    def _head(self, draft: Draft) -> bool:
        label, length = self._name()
        if label and ATTRIBUTES[label.attribute].role is not Role.ADJECTIVE:
            draft.constraints.append(label)
            draft.plural |= not self.glossary.find(self.text(self.at, self.at + length))
            self.at += length
            return True
        if generic := self.take("generic"):
            draft.plural |= generic.words[0] in WORDS["plural"]
        return generic is not None

    def _name(self, ahead: int = 0) -> tuple[Label | None, int]:
        """Find the longest taught name that comes next, and its length in tokens."""
        start, glossary = self.at + ahead, self.glossary
        for end in range(min(start + glossary.longest, len(self.texts)), start, -1):
            text = " ".join(self.texts[start:end])
            if end == start + 1 and self.tokens[start].kind not in NAME_KINDS:
                break
            senses = glossary.attributes(text)
            if not senses and lexicon.NOUN in glossary.attributes(one := lexicon.singular(text)):
                text, senses = one, (lexicon.NOUN,)
            if senses:
                # "The orange" is a fruit; "the orange one" and "one that is orange" are not.
                modifies = self._nominal_goes_on(end - self.at)
                modifies |= self.texts[start - 1 : start] in (("is",), ("are",), ("not",))
                roles = {ATTRIBUTES[name].role is Role.ADJECTIVE: name for name in senses[::-1]}
                attribute = roles.get(modifies, senses[0])
                return Label(attribute, glossary.spelling(text, attribute)), end - start
        return None, 0

    def _nominal_goes_on(self, ahead: int) -> bool:
        named = self.is_at(*NAME_KINDS, ahead=ahead) and not self.peek("predicates", ahead)
        return bool(self.peek("generic", ahead) or (named and not self.peek("link", ahead)))
