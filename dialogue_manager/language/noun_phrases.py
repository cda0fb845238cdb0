"""Reads noun phrases that pick out objects: "the second red cube from the left".

    phrase    = determiner? modifier* head? predicate*
    predicate = link* negation? (place | relation phrase | phrase)

A phrase ends at the first word that it cannot use, and its caller answers for the rest.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from colour_learner.attributes import ATTRIBUTES, Role
from colour_learner.grounding.query import (
    REVERSED,
    Against,
    Alone,
    Between,
    Beyond,
    Contact,
    Direction,
    Either,
    Excluded,
    Person,
    Query,
    Rank,
    Region,
)
from colour_learner.values import Extent, Label
from dialogue_manager.language import lexicon
from dialogue_manager.language.cursor import Cursor, Taken
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.grammar import REFERENCES
from dialogue_manager.language.reference import LAST, Draft, Reference
from dialogue_manager.language.tokens import Kind, Token

WORDS: dict[str, list[str]] = {name: text.split() for name, text in REFERENCES["words"].items()}
_DIRECTIONS = {
    word: Direction(name)
    for name, words in REFERENCES["directions"].items()
    for word in words.split()
}
_DISTANCES = (Direction.NEAR, Direction.FAR)
_NUMERAL = re.compile(r"([1-9][0-9]?)(st|nd|rd|th)?")
_NAME_KINDS = (Kind.WORD, Kind.QUOTED, Kind.SPELLED)
_DEEPEST = 8
"""Phrases within phrases. Nobody can follow more."""


class Form(Enum):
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


class NounPhrases(Cursor):
    def __init__(self, tokens: Sequence[Token], glossary: Glossary) -> None:
        super().__init__(tokens)
        self.glossary = glossary
        self._read: dict[tuple[int, Form, int], tuple[Reference | None, int]] = {}
        self._depth, self._too_deep = 0, False

    def phrase(self, form: Form = Form.PHRASE) -> Reference | None:
        """Moves past the phrase that comes next, if there is one."""
        key = start, _, _ = self.at, form, self._depth
        if key not in self._read:
            self._depth += 1
            self._too_deep = self._depth > _DEEPEST or (self._too_deep and self._depth > 1)
            reference = None if self._too_deep else self._phrase(form)
            reference = None if self._too_deep else reference
            self._depth -= 1
            self._read[key] = reference, self.at if reference else start
        reference, self.at = self._read[key]
        return reference

    def name_length(self) -> int:
        """In tokens, of the taught name that comes next."""
        return self._name()[1]

    def _phrase(self, form: Form) -> Reference | None:
        start, draft = self.at, Draft()
        if form is Form.PLACE and self.word in ("which", "that"):
            return None
        if form in (Form.PHRASE, Form.CLAUSE) and self.word == "of" and self._fronted_group(draft):
            start = self.at
        if form is not Form.PLACE and not self._nominal(draft, form):
            # "Which is red" and "not the red one" have only predicates.
            if form is not Form.CLAUSE:
                return None
            self.at, draft = start, Draft()
        if form is not Form.WORDS:
            self._predicates(draft, form)
        return draft.finished(self.text(start, self.at)) if self.at > start else None

    def _fronted_group(self, draft: Draft) -> bool:
        """As in "of the two cubes, the bigger one"."""
        start = self.at
        self.at += 1
        group = self.phrase(Form.INNER)
        if not (group and group.query.plural):
            self.at = start
            return False
        draft.among = draft.absorb(group)
        self.at += self.word == ","
        return True

    def _nominal(self, draft: Draft, form: Form) -> bool:
        """The determiner, the modifiers and the head."""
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
        """As in "my red mug" and "the lab's drill", which are the names of individuals."""
        start = self.at
        length = lexicon.owner_length(self.texts[start:])
        if not length or any(self.peek("predicates", ahead) for ahead in range(length)):
            return False
        self.at += length
        owner = self.text(start, self.at)
        while self.is_at(*_NAME_KINDS) and not self.peek("predicates"):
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
        label, length = self._name()
        closed, predicate = self.peek("modifiers"), self.peek("predicates")
        span = len(closed.words) if closed else 0
        if not first and predicate and len(predicate.words) > max(span, length):
            return False
        if label and length >= span:
            if ATTRIBUTES[label.attribute].role is Role.ADJECTIVE:
                self.at += length
                self._add_word(draft, label, form)
                return True
            if length > span or not self._nominal_goes_on(
                span
            ):  # "The top cube", if tops are known.
                return False
        if closed:
            self.at += span
            self._closed_modifier(draft, closed)
            return True
        if self.peek("non") and (negated := self._name(ahead=1))[0]:
            draft.constraints.append(replace(negated[0], applies=False))
            self.at += 1 + negated[1]
            return True
        return self._number(draft) or self._unknown_word(draft, predicate)

    def _add_word(self, draft: Draft, label: Label, form: Form) -> None:
        """With any that are joined to it: "red or blue", "red and white"."""
        labels = [label]
        while (joiner := self.peek("or")) and (other := self._name(len(joiner.words)))[0]:
            labels.append(other[0])
            self.at += len(joiner.words) + other[1]
        either = Either(tuple(Query((each,)) for each in labels))
        draft.constraints.append(either if len(labels) > 1 else label)
        if self.word in ("and", ",") and form not in (Form.LISTED, Form.WORDS):
            following = self._name(ahead=1)[0]
            self.at += bool(following and ATTRIBUTES[following.attribute].role is Role.ADJECTIVE)

    def _closed_modifier(self, draft: Draft, taken: Taken) -> None:
        if taken.key == "other":
            draft.topic = False
        elif taken.key == "alone":
            draft.constraints.append(Alone())
        elif taken.key == "idle":
            draft.plural |= taken.words[-1] == "of"
        else:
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
        elif word != "one" or not self._name(ahead=1)[0] or self.is_at(Kind.BREAK, ahead=2):
            return False  # Only in "the one red cube" is it no head.
        self.at += 1
        return True

    def _unknown_word(self, draft: Draft, predicate: Taken | None) -> bool:
        closed = predicate or any(map(self.peek, ("generic", "link", "courtesy", "particle")))
        if closed or not self.is_at(*_NAME_KINDS):
            return False
        draft.unknown.append(self.word)
        self.at += 1
        # In "is the harmonica red", the harmonica is the head.
        label, length = self._name()
        adjective = ATTRIBUTES[label.attribute].role is Role.ADJECTIVE if label else False
        last = self.is_at(Kind.BREAK, ahead=length or 1)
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
        """The longest taught name that comes next, and its length in tokens."""
        start, glossary = self.at + ahead, self.glossary
        for end in range(min(start + glossary.longest, len(self.texts)), start, -1):
            text = " ".join(self.texts[start:end])
            if end == start + 1 and self.tokens[start].kind not in _NAME_KINDS:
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
        named = self.is_at(*_NAME_KINDS, ahead=ahead) and not self.peek("predicates", ahead)
        return bool(self.peek("generic", ahead) or (named and not self.peek("link", ahead)))

    def _predicates(self, draft: Draft, form: Form) -> None:
        outer, stated = form not in (Form.INNER, Form.LISTED), False
        while True:
            start, joined, negated = self.at, False, False
            if draft.open_rank and self._complement(draft):
                continue
            while not self.peek("predicates") or self.peek("link"):
                link, predicate = self.peek("link"), self.peek("predicates")
                if link and len(link.words) >= len(predicate.words if predicate else ()):
                    self.at += len(link.words)
                    stated |= link.words[-1] in ("is", "are")
                elif predicate:
                    break
                elif not negated and self.take("negation"):
                    negated = True
                elif (form is Form.CLAUSE or stated or joined) and self.take("copula"):
                    stated = True
                elif outer and not negated and self.take("joiner"):
                    joined = True
                else:
                    break
            part = Draft() if negated else draft
            if not self._predicate(part, stated and self.at > start, joined, negated):
                # "The red coloured" and "the cube standing" end in words that say nothing more.
                self.at = start + (self.texts[start : start + 1] in (("coloured",), ("shaped",)))
                return
            if negated and not self._exclude(draft, part):
                self.at = start
                return

    def _predicate(self, draft: Draft, stated: bool, joined: bool, negated: bool) -> bool:
        """A place or a relation, or else another phrase about the same object."""
        start = self.at
        article = self.word in ("the", "a", "an")
        counts = self.word in WORDS["ordinals"] or self.word[:1].isdigit()
        stated |= counts and self.peek("predicates", 1) is not None  # "The cube 2nd from the left."
        if not (article and (stated or negated)) and (taken := self.take("predicates")):
            if self._relation(draft, taken):
                return True
            self.at = start
        apposed = joined and self.texts[start - 1 : start + 2] == (",", "the", "one")
        # After "and", "the ball" is another object, and "is the ball" this one.
        second = article and joined and self.texts[start - 1] not in ("is", "are", "not")
        if not apposed and (second or not (stated or negated)):
            return False
        same = self.phrase(Form.WORDS if negated and not article else Form.INNER)
        if same is None or same.query.topic or same.query.count:  # "Two blocks behind it."
            self.at = start
            return False
        query = draft.absorb(same)
        draft.constraints += query.constraints
        draft.among = draft.among or query.among
        draft.topic = draft.topic if query.topic is None else query.topic
        return True

    @staticmethod
    def _exclude(draft: Draft, part: Draft) -> bool:
        excluded = part.finished("")
        if excluded is None or not (excluded.query.constraints or excluded.unknown):
            return False
        query = draft.absorb(excluded)
        if len(query.constraints) == 1 and isinstance(label := query.constraints[0], Label):
            draft.constraints.append(replace(label, applies=not label.applies))
        else:
            ranked = any(isinstance(each, Rank) for each in query.constraints)
            draft.constraints.append(Excluded(replace(query, plural=not ranked)))
        return True

    def _complement(self, draft: Draft) -> bool:
        """What a "closest" or a "furthest" is measured from, which may come after the noun."""
        start, rank = self.at, draft.open_rank
        assert rank
        straight_on = self.word == "the" and self.texts[start - 1] in ("nearest", "nearer")
        if taken := self.take("from_person"):
            draft.complete_rank(replace(rank, whose=_person(taken.words)))
        elif taken := self.take("from_side"):
            whose = self._owner(draft, taken.words)
            sides = [Rank(each, whose, rank.place) for each in _directions(taken.words)]
            # "The closest one on your left" is on the left; "the furthest" is the leftmost.
            regions = (Region(side.direction, whose) for side in sides)
            draft.complete_rank(*((rank, *regions) if rank.direction is Direction.NEAR else sides))
        elif (self.take("from_thing") or straight_on) and (landmark := self._landmark(draft)):
            draft.complete_rank(replace(rank, landmark=landmark))
        else:
            self.at = start
        return self.at > start

    def _relation(self, draft: Draft, taken: Taken) -> bool:
        key, words = taken
        if key in ("scenery", "seen_by", "shown"):
            draft.owners.update(filter(None, [_person(words)] if key == "seen_by" else []))
            draft.topic = True if key == "shown" else draft.topic
        elif key == "alone":
            draft.constraints.append(Alone())
        elif key in ("with", "made_of"):
            return self._feature(draft, key)
        elif key == "between":
            return self._between(draft)
        elif key in ("among", "apart", "beyond", *Contact):
            return self._relative(draft, taken)
        else:
            return self._place(draft, taken)
        return True

    def _place(self, draft: Draft, taken: Taken) -> bool:
        key, words = taken
        directions, whose = _directions(words), self._owner(draft, words)
        if key == "ahead":
            draft.add_rank(Rank(Direction.NEAR, whose or Person.ROBOT))
        elif key in ("region", "by_person"):
            draft.constraints += (Region(direction, whose) for direction in directions)
            start = self.at
            if directions == [Direction.MIDDLE] and self.word == "of":
                self.at += 1
                if not self._between(draft):
                    self.at = start
        elif key == "rank" and self.word != "than":
            rank = draft.add_rank(Rank(directions[0]))
            draft.open_rank = rank if rank.direction in _DISTANCES else None
            return self._compared(draft)
        elif key == "rank":
            self.at += 1
            landmark = self._landmark(draft)
            draft.constraints += [Beyond(directions[0], landmark)] if landmark else []
            return landmark is not None
        else:  # In a corner, the first word says which half.
            draft.constraints += (Region(direction, whose) for direction in directions[:-1])
            draft.add_rank(Rank(directions[-1], whose), reverse_last=key == "counted")
        return True

    def _compared(self, draft: Draft) -> bool:
        """As in "closer to you than the ball"."""
        person, rank = self.peek("from_person"), draft.open_rank
        if not (rank and person and self.peek("than", len(person.words))):
            return True
        self.at += len(person.words) + 1
        if landmark := self._landmark(draft):
            draft.complete_rank(Beyond(rank.direction, landmark, _person(person.words)))
        return landmark is not None

    def _relative(self, draft: Draft, taken: Taken) -> bool:
        key, words = taken
        landmark = self._landmark(draft)
        if landmark is None or (key == "among" and not landmark.plural):
            return False
        if key == "among":
            draft.among = landmark
        elif key == "apart":
            near = Query((Against(Contact.NEXT_TO, landmark),), plural=True)
            draft.constraints.append(Excluded(near))
        elif key == "beyond":
            # The last direction, since "right" also means "directly".
            *adverb, direction = _directions(words)
            directly = bool(adverb) or words[0] in WORDS["directly"]
            whose = self._owner(draft, words)
            draft.constraints.append(Beyond(direction, landmark, whose, directly))
        else:
            draft.constraints.append(Against(Contact(key), landmark))
        return True

    def _between(self, draft: Draft) -> bool:
        start = self.at
        first = self._landmark(draft, Form.LISTED)
        end = self.at
        if first and self.take("and") and (second := self._landmark(draft)):
            draft.constraints.append(Between(first, second))
        elif first and first.plural:
            self.at = end
            if self.texts[start - 1] == "of" and first.count != 2:  # "In the middle of the cubes."
                draft.among = first
            else:
                draft.constraints.append(Between(first, first))
        else:
            return False
        return True

    def _feature(self, draft: Draft, key: str) -> bool:
        """As in "with a blue lid", "with stripes" and "made of wood"."""
        if key == "with" and self._neighbour(draft):
            return True
        self.at += self.word in ("a", "an", "the", "some")
        label, length = self._name()
        if key == "with" and label and label.attribute == lexicon.COLOUR:
            self.at += length + self.is_at(*_NAME_KINDS, ahead=length)
            draft.constraints.append(replace(label, extent=Extent.LESSER))
            return True
        if not self.is_at(*_NAME_KINDS) or (key == "with" and not lexicon.is_marking(self.word)):
            return False
        known = self.glossary.find(lexicon.trait_of(self.word), lexicon.TRAIT)
        draft.constraints += [Label(known.attribute, known.word)] if known else []
        draft.unknown += [] if known else [self.word]
        self.at += 1
        return True

    def _neighbour(self, draft: Draft) -> bool:
        """As in "with a ball behind it", which is said from the landmark's side."""
        start, other = self.at, self.phrase(Form.WORDS)
        taken = self.take("beside_it")
        if not (other and taken):
            self.at = start
            return False
        landmark, last = draft.absorb(other), taken.words[-2]
        if last == "on":
            draft.constraints.append(Beyond(Direction.BOTTOM, landmark, directly=True))
        elif (direction := _directions(taken.words) or [Direction.NEAR])[
            -1
        ] is Direction.NEAR or "next" in taken.words:
            contact = Contact.TOUCHING if last == "touching" else Contact.NEXT_TO
            draft.constraints.append(Against(contact, landmark))
        else:
            draft.constraints.append(Beyond(REVERSED[direction[-1]], landmark, directly=True))
        return True

    def _landmark(self, draft: Draft, form: Form = Form.INNER) -> Query | None:
        """An object is never its own landmark, so "another" adds nothing here."""
        landmark = self.phrase(form)
        if landmark is None:
            return None
        query = draft.absorb(landmark)
        return replace(query, topic=None) if query.topic is False and query.labels else query

    @staticmethod
    def _owner(draft: Draft, words: tuple[str, ...]) -> Person | None:
        person = _person(words)
        if person and not {"left", "right"}.isdisjoint(words[1:] or words):
            draft.owners.add(person)
        return person


def _person(words: tuple[str, ...]) -> Person | None:
    return next((person for word in words for person in Person if word in WORDS[person]), None)


def _directions(words: tuple[str, ...]) -> list[Direction]:
    """In "the far left side", only "left" gives one. In "right in the middle", only "middle"."""
    found = [_DIRECTIONS[word] for word in words if word in _DIRECTIONS]
    if Direction.MIDDLE in found:
        return [Direction.MIDDLE]
    return [each for each in found if each not in _DISTANCES] or found[-1:]
