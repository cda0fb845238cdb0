"""Parse noun phrases that pick out objects: "the second red cube from the left".

    phrase    = determiner? modifier* head? predicate*
    predicate = link* negation? (place | relation phrase | phrase)

A phrase ends at the first word that it cannot use, and its caller answers for the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from colour_learner.grounding.query import (
    REVERSED,
    Against,
    Alone,
    Between,
    Beyond,
    Contact,
    Direction,
    Excluded,
    Person,
    Query,
    Rank,
    Row,
    Towards,
)
from colour_learner.values import Extent, Label
from dialogue_manager.language import lexicon
from dialogue_manager.language.cursor import Taken
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.grammar import REFERENCES
from dialogue_manager.language.nominals import NAME_KINDS, WORDS, Form, Nominals
from dialogue_manager.language.reference import Draft, Reference
from dialogue_manager.language.tokens import Token

_DIRECTIONS = {
    word: Direction(name)
    for name, words in REFERENCES["directions"].items()
    for word in words.split()
}
_DISTANCES = (Direction.NEAR, Direction.FAR)
_EDGES = frozenset(("side", "edge", "end"))
_DEEPEST = 8
"""How deeply phrases may nest. Nobody can follow more, and it bounds the recursion."""


class NounPhrases(Nominals):
    """A recursive-descent parser. Its methods move the cursor, and return whether they read."""

    def __init__(self, tokens: Sequence[Token], glossary: Glossary) -> None:
        super().__init__(tokens, glossary)
        self._memo: dict[tuple[int, Form, int], tuple[Reference | None, int]] = {}
        self._depth, self._too_deep = 0, False

    def phrase(self, form: Form = Form.PHRASE) -> Reference | None:
        """Read the phrase that comes next and move past it, if there is one.

        Results are memoised.
        """
        key = start, _, _ = self.at, form, self._depth
        if key not in self._memo:
            self._depth += 1
            self._too_deep = self._depth > _DEEPEST or (self._too_deep and self._depth > 1)
            reference = None if self._too_deep else self._phrase(form)
            reference = None if self._too_deep else reference
            self._depth -= 1
            self._memo[key] = reference, self.at if reference else start
        reference, self.at = self._memo[key]
        return reference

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
        """Read the first half of "of the two cubes, the bigger one"."""
        start = self.at
        self.at += 1
        group = self.phrase(Form.INNER)
        if not (group and group.query.plural):
            self.at = start
            return False
        draft.among = draft.absorb(group)
        self.at += self.word == ","
        return True

    def _predicates(self, draft: Draft, form: Form) -> None:
        """Read all that follows the head, with its links, negations and joiners."""
        outer, stated = form not in (Form.INNER, Form.LISTED), False
        while True:
            start, joined, negated = self.at, False, False
            if draft.open_rank and self._complement(draft):
                continue
            if not outer and draft.plural and self.peek("of_one"):
                return  # In "one of the cubes that is red", the rest is not about the cubes.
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
        """Read a place or a relation, or else another phrase about the same object."""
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
        if rank := self.peek("predicates"):  # But "and the closest to you" has no noun of its own.
            second &= not (rank.key == "rank" and self.peek("from_person", len(rank.words)))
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
        """Add a negated predicate to the draft."""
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
        """Read what a "closest" or a "furthest" is measured from, which may come after the noun."""
        start, rank = self.at, draft.open_rank
        assert rank
        straight_on = self.word == "the" and self.texts[start - 1] in ("nearest", "nearer")
        if taken := self.take("from_person"):
            draft.complete_rank(replace(rank, whose=_person(taken.words)))
        elif taken := self.take("from_side"):
            whose = self._owner(draft, taken.words)
            sides = [Rank(each, whose, rank.place) for each in _directions(taken.words)]
            # "The closest one on your left" is on the left; "the furthest" is the leftmost.
            regions = (Towards(side.direction, whose) for side in sides)
            to_edge = "to" in taken.words and not _EDGES.isdisjoint(taken.words)
            within = rank.direction is Direction.NEAR and not to_edge
            draft.complete_rank(*((rank, *regions) if within else sides))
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
        elif key == "before":
            draft.counted_from = _person(words)
            return words[0] != "from" or draft.ordinal is not None
        elif key == "all_round":
            return "surrounded" in self.texts[: self.at]
        elif key == "together":
            draft.together = True
            return draft.plural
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
        """Add the constraints of a phrase of place, rank or size."""
        key, words = taken
        directions, whose = _directions(words), self._owner(draft, words)
        if key == "ahead":
            draft.add_rank(Rank(Direction.NEAR, whose or Person.ROBOT))
        elif key == "row":
            place = WORDS["ordinals"].index(words[2]) + 1 if words[2] in WORDS["ordinals"] else 1
            draft.constraints.append(Row((directions or [Direction.NEAR])[0], whose, place))
        elif key in ("region", "by_person"):
            draft.constraints += (Towards(direction, whose) for direction in directions)
            start = self.at
            if directions == [Direction.MIDDLE] and self.word == "of":
                self.at += 1
                if not self._between(draft):
                    self.at = start
                elif isinstance(draft.constraints[-1], Between):
                    draft.constraints.remove(Towards(Direction.MIDDLE, whose))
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
            draft.constraints += (Towards(direction, whose) for direction in directions[:-1])
            draft.add_rank(Rank(directions[-1], whose), reverse_last=key == "counted")
        return True

    def _compared(self, draft: Draft) -> bool:
        """Read the rest of "closer to you than the ball", if it is there."""
        person, rank = self.peek("from_person"), draft.open_rank
        if not (rank and person and self.peek("than", len(person.words))):
            return True
        self.at += len(person.words) + 1
        if landmark := self._landmark(draft):
            draft.complete_rank(Beyond(rank.direction, landmark, _person(person.words)))
        return landmark is not None

    def _relative(self, draft: Draft, taken: Taken) -> bool:
        """Read a landmark, and add the relation to it: "next to", "behind", "among"."""
        key, words = taken
        if key == "among" and len(words) > 2 and self.is_at_count():
            self.at -= len(words) - 1  # Back to "the group of", which says that they are together.
        landmark = self._shared_landmark(draft) or self._landmark(draft)
        if landmark is None or (key == "among" and not landmark.plural):
            return False
        if key == "among" and words[0].startswith("among") and _is_other_kind(draft, landmark):
            draft.constraints.append(Against(Contact.SURROUNDED, landmark))
        elif key == "among":
            draft.among = landmark
        elif key == "apart":
            draft.constraints.append(Alone(landmark))
        elif key == "beyond":
            # The last direction, since "right" also means "directly".
            *adverb, direction = _directions(words)
            directly = bool(adverb) or words[0] in WORDS["directly"]
            whose = self._owner(draft, words)
            draft.constraints.append(Beyond(direction, landmark, whose, directly))
        else:
            contact = Contact(key)
            one_of_them = Contact.NEXT_TO if contact is Contact.SURROUNDED else contact
            for each in (landmark, *self._further_landmarks(draft, contact)):
                draft.constraints.append(Against(contact if each.plural else one_of_them, each))
        return True

    def _shared_landmark(self, draft: Draft) -> Query | None:
        """Read the rest of "behind and to the left of the ball", and return its landmark."""
        if self.word != "and":
            return None
        start = self.at
        self.at += 1
        self.take("link")
        second = self.take("predicates")
        if (
            second
            and second.key == "beyond"
            and self.word != "and"
            and self._relative(draft, second)
        ):
            relation = draft.constraints[-1]
            assert isinstance(relation, Beyond)
            return relation.landmark
        self.at = start
        return None

    def _further_landmarks(self, draft: Draft, contact: Contact) -> Iterator[Query]:
        """Read landmarks joined by "and", as in "next to the ball and a cone"."""
        while self.word == "and" and contact not in (Contact.ON, Contact.IN):
            start = self.at
            self.at += 1
            counted = self.peek("determiner") or self.word in ("one", *WORDS["numbers"])
            if not (counted and (landmark := self._landmark(draft))):
                self.at = start
                return
            yield landmark

    def _between(self, draft: Draft) -> bool:
        start = self.at
        first = self._landmark(draft, Form.LISTED)
        end = self.at
        if first and self.take("and") and (second := self._landmark(draft)):
            draft.constraints.append(Between(first, second))
        elif first and first.plural:
            self.at = end
            middle = self.texts[start - 1] == "of" and first.count != 2
            if middle and not _is_other_kind(
                draft, first
            ):  # "The cube in the middle of the cubes."
                draft.among = first
            else:
                draft.constraints.append(Between(first, first))
        else:
            return False
        return True

    def _feature(self, draft: Draft, key: str) -> bool:
        """Read "with a blue lid", "with stripes" or "made of wood"."""
        if key == "with" and self._neighbour(draft):
            return True
        self.at += self.word in ("a", "an", "the", "some")
        label, length = self._name()
        if key == "with" and label and label.attribute == lexicon.COLOUR:
            self.at += length + self.is_at(*NAME_KINDS, ahead=length)
            draft.constraints.append(replace(label, extent=Extent.LESSER))
            return True
        if not self.is_at(*NAME_KINDS) or (key == "with" and not lexicon.is_marking(self.word)):
            return False
        known = self.glossary.find(lexicon.trait_of(self.word), lexicon.TRAIT)
        draft.constraints += [Label(known.attribute, known.word)] if known else []
        draft.unknown += [] if known else [self.word]
        self.at += 1
        return True

    def _neighbour(self, draft: Draft) -> bool:
        """Read "with a ball behind it", which gives the relation from the landmark's side."""
        start, other = self.at, self.phrase(Form.WORDS)
        taken = self.take("beside_it")
        if not (other and taken):
            self.at = start
            return False
        landmark, last = draft.absorb(other), taken.words[-2]
        direction = (_directions(taken.words) or [Direction.NEAR])[-1]
        if last == "on":
            draft.constraints.append(Beyond(Direction.BOTTOM, landmark, directly=True))
        elif last in ("around", "surrounding") and landmark.plural:
            draft.constraints.append(Against(Contact.SURROUNDED, landmark))
        elif direction is Direction.NEAR or "next" in taken.words:
            contact = Contact.TOUCHING if last == "touching" else Contact.NEXT_TO
            draft.constraints.append(Against(contact, landmark))
        else:
            draft.constraints.append(Beyond(REVERSED[direction], landmark, directly=True))
        return True

    def _landmark(self, draft: Draft, form: Form = Form.INNER) -> Query | None:
        """Read a landmark's phrase. "Another" is dropped, since no object is its own landmark."""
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


def _is_other_kind(draft: Draft, group: Query) -> bool:
    """Tell whether a group's words rule the object out as one of its members."""
    return not Query(tuple(draft.constraints)).agrees_with(group)


def _person(words: tuple[str, ...]) -> Person | None:
    return next((person for word in words for person in Person if word in WORDS[person]), None)


def _directions(words: tuple[str, ...]) -> list[Direction]:
    """List the directions in a phrase, leaving out "far" in "the far left" and "right" in "right in
    the middle".
    """
    found = [_DIRECTIONS[word] for word in words if word in _DIRECTIONS]
    if Direction.MIDDLE in found:
        return [Direction.MIDDLE]
    return [each for each in found if each not in _DISTANCES] or found[:1]
