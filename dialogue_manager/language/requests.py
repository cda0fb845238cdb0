"""Parse searches and commands, which may run over several sentences.

"There are two cubes on your left. Please pick up the closer one." Every word is either used or
reported as unread.
"""

from dataclasses import dataclass, replace

from colour_learner.grounding.query import Against, Beyond, Either, Person, Query, Rank
from colour_learner.values import Label
from dialogue_manager.acts import SEARCHES, Verb
from dialogue_manager.language.disfluency import fluent_tokens
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.nominals import Form
from dialogue_manager.language.noun_phrases import NounPhrases
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.language.tokens import TokenKind, check_length, tokenise

_MOST_CUTS = 6
"""Places tried for the start of a destination, which bounds the work on a very long command."""


@dataclass(frozen=True)
class Request:
    """A search or a command: what to do, to which object, and where to."""

    verb: Verb = Verb.SEARCH
    target: Reference | None = None
    destination: str = ""
    """As it was said: "into the bowl", "to me"."""
    landmark: Reference | None = None
    """The object that the destination names, if any."""
    negated: bool = False
    unread: str = ""
    """The text from the first word that could not be used. If there is any, nothing is done."""


def read_phrase(text: str, glossary: Glossary) -> Request:
    """Parse the argument of `find`, which is a bare phrase or a whole request."""
    check_length(text, "phrase")
    if len(senses := glossary.attributes(whole := normalise_word(text))) == 1:
        label = Label(senses[0], glossary.spelling(whole))  # A name, whatever it looks like.
        return Request(target=Reference(Query((label,)), whole))
    tokens = fluent_tokens(tokenise(text), glossary.unusual_names)
    return read_request(NounPhrases(tokens, glossary))


def read_choice(text: str, glossary: Glossary) -> Reference | None:
    """Parse an answer to "which one?", such as "no, the left one" or "mine", or return None."""
    phrases = NounPhrases(fluent_tokens(tokenise(text), glossary.unusual_names), glossary)
    phrases.take("answer")
    if phrases.word in ("mine", "yours") and phrases.is_at(TokenKind.BREAK, ahead=1):
        return Reference(Query(seen_by=Person.TUTOR if phrases.word == "mine" else Person.ROBOT))
    chosen = phrases.phrase() or phrases.phrase(Form.PLACE)
    whole = phrases.text(phrases.at) in ("", "please", "thanks")
    return chosen if chosen and whole and not chosen.unknown else None


def read_request(phrases: NounPhrases) -> Request:
    """Parse a request from the cursor to the end of the turn."""
    return _RequestReader(phrases).read()


class _RequestReader:
    """Builds one `Request` from the rest of a turn, sentence by sentence."""

    def __init__(self, phrases: NounPhrases) -> None:
        self._phrases = phrases
        self._request = Request()
        self._place: Reference | None = None
        """A place that was given before its object: "on the left, take the cube"."""

    def read(self) -> Request:
        phrases = self._phrases
        while phrases.word:
            start = phrases.at
            if phrases.is_at(TokenKind.BREAK):
                phrases.at += 1
            elif not self._step():
                return replace(self._request, unread=phrases.text(start))
        if self._place and not self._mention(replace(self._place, text="")):
            return replace(self._request, unread=self._place.text)
        request = self._request
        if request.target and request.landmark and not request.landmark.unknown:
            target, landmark = request.target, request.landmark
            return replace(
                request,
                target=replace(target, query=replace(target.query, besides=landmark.query)),
                landmark=replace(landmark, query=replace(landmark.query, besides=target.query)),
            )
        return request

    def _step(self) -> bool:
        """Read one piece of the request, and return whether it could be used."""
        phrases, target = self._phrases, self._request.target
        if phrases.name_length() > 1:  # "Hand cream" is no order.
            return self._statement()
        courtesy, verb = phrases.peek("courtesy"), phrases.peek("verbs")
        if verb and len(verb.words) > len(courtesy.words if courtesy else ()):
            start = phrases.at
            if self._order():
                return True
            phrases.at = start
        if phrases.take("courtesy") or (target and phrases.take("particle")):
            return True
        if phrases.take("refrain"):
            self._request = replace(self._request, negated=True)
            return True
        if target and phrases.take("instead"):
            return self._correction()
        if target is None and self._is_at_another_verb():
            phrases.at += 1
            said = self._with_destination(Verb.PICK, to_tutor=False)
            return said is not None and self._mention(said)
        return self._statement()

    def _is_at_another_verb(self) -> bool:
        """Recognise an unknown verb, as in "polish the cube".

        It is not sent, but the cube is found.
        """
        phrases = self._phrases
        closed = phrases.name_length() or any(
            map(phrases.peek, ("predicates", "there_is", "determiner"))
        )
        following = phrases.texts[phrases.at + 1 : phrases.at + 2]
        return phrases.is_at(TokenKind.WORD) and not closed and following == ("the",)

    def _order(self) -> bool:
        """Read a verb with its object and destination."""
        phrases = self._phrases
        taken = phrases.take("verbs")
        assert taken
        verb = Verb(taken.key)
        to_tutor = taken.words[-1] in ("me", "us") or phrases.take("recipient") is not None
        phrases.take("particle")
        # "Pick up the cube and put it in the bowl" is one command. Any other two are not.
        again = self._request.verb not in SEARCHES
        same = phrases.word in ("it", "them") or verb is self._request.verb
        if again and (self._request.destination or not same):
            return False
        target = self._with_destination(verb, to_tutor)
        if target is None or not self._mention(target):
            return False
        if to_tutor and verb not in SEARCHES:
            verb, self._request = Verb.BRING, replace(self._request, destination="to me")
        if not (again and verb in SEARCHES):
            self._request = replace(self._request, verb=verb)
        return True

    def _with_destination(self, verb: Verb, to_tutor: bool) -> Reference | None:
        """Read the verb's object, and split off the destination.

        In "put the cube on the plate", the plate is not where the cube is now.
        """
        phrases = self._phrases
        start, whole = phrases.at, phrases.phrase(Form.CLAUSE)
        if whole is None or verb in SEARCHES or to_tutor:
            return whole
        end = phrases.at
        # Picking and touching need no destination, so their phrase is read as far as it goes.
        first = end if verb in (Verb.PICK, Verb.TOUCH) else start + 1
        openings = ["goal", "spot"] + ["predicates"] * (verb in (Verb.PUT, Verb.MOVE))
        cuts: list[tuple[int, int, Reference, Reference | None, int]] = []
        for cut in range(first, end + 1):
            phrases.at = cut
            opens = any(map(phrases.peek, openings))
            if opens and len(cuts) < _MOST_CUTS and (read := self._destination()):
                landmark, rank = read
                before = NounPhrases(phrases.tokens[start:cut], phrases.glossary)
                if phrases.at >= end and (target := before.phrase()) and not before.word:
                    cuts.append((rank, cut if rank < 2 else -cut, target, landmark, phrases.at))
        if not cuts:
            phrases.at = end
            return whole
        _, cut, target, landmark, end = min(cuts, key=lambda each: each[:2])
        phrases.at = end
        destination = phrases.text(abs(cut), phrases.at)
        self._request = replace(self._request, destination=destination, landmark=landmark)
        return target

    def _destination(self) -> tuple[Reference | None, int] | None:
        """Read a destination, and return its object, if any, with its rank.

        A lower rank is more surely a destination: 0 for "to X", 1 for "on X", 2 for "on the left".
        """
        phrases = self._phrases
        start = phrases.at
        if phrases.take("spot"):
            return None, 2
        if place := phrases.peek("predicates"):
            phrases.at += len(place.words)
            if place.key in ("region", "extreme", "scenery", "by_person"):
                return None, 2
            if place.key in ("beyond", "next_to", "touching", "on", "in"):
                landmark = phrases.phrase()
                return (landmark, 1) if landmark else None
        phrases.at = start
        if phrases.take("goal"):
            landmark = phrases.phrase()
            return (landmark, 0) if landmark else None
        return (
            (None, 2) if place and place.key == "between" and phrases.phrase(Form.PLACE) else None
        )

    def _correction(self) -> bool:
        """Read the replacement in "the red cube, no, the blue one"."""
        phrases = self._phrases
        phrases.at += phrases.word == ","
        target = None if self._request.destination else phrases.phrase()
        self._request = replace(self._request, target=target or self._request.target)
        return target is not None

    def _statement(self) -> bool:
        """Read a sentence with no order in it, which sets the scene or says more of the object."""
        phrases, target = self._phrases, self._request.target
        start = phrases.at
        choosing = phrases.texts[start : start + 3] == ("between", "the", "two") and not target
        if choosing or (phrases.word == "of" and not phrases.phrase()):  # "Of the two, take ..."
            phrases.at += 1
            group = phrases.phrase(Form.INNER)
            return group is not None and group.query.plural and self._mention(group)
        phrases.at = start
        if not phrases.peek("determiner") and (place := phrases.phrase(Form.PLACE)):
            self._place = self._place.merged(place) if self._place else place
            return True
        introduced = phrases.take("there_is")
        said = phrases.phrase(Form.CLAUSE)
        if said is None:
            return False
        if target and phrases.word == "or":  # "Which is bigger, the cube or the ball?"
            phrases.at += 1
            if (other := phrases.phrase()) is None:
                return False
            both = Query((Either((said.query, other.query)),), plural=True)
            said = Reference(Query(among=both), unknown=(*said.unknown, *other.unknown))
        # "The cube, red", and "Take the left cube. The one by the ball."
        again = target and not target.query.plural and said.text.startswith("the one ")
        if target and not introduced and (again or not said.determiner):
            said = replace(said, query=replace(said.query, topic=True))
        return self._mention(said)

    def _mention(self, new: Reference) -> bool:
        """Merge a phrase into the request's target, and return False if it is
        about something else.
        """
        old = self._request.target
        if self._place:
            place, self._place = self._place, None
            new = new.merged(place) if new.text else replace(place, query=_about_it(place.query))
            old = old or (None if new.text != place.text else Reference(text=place.text))
        if old is None:
            target = new
        elif new.query.topic or new.determiner == "them":
            target = old.merged(new)
        elif self._request.verb in SEARCHES and (anchored := _anchored(new.query, old.query)):
            target = replace(new, query=anchored, unknown=(*old.unknown, *new.unknown))
        elif _narrows(new.query, old):
            query = replace(
                new.query, among=old.query, seen_by=new.query.seen_by or old.query.seen_by
            )
            query = query.adding(*(new.query.among.constraints if new.query.among else ()))
            target = replace(new, query=query, unknown=(*old.unknown, *new.unknown))
        else:
            return False
        self._request = replace(self._request, target=target)
        return True


def _about_it(query: Query) -> Query:
    return replace(query, topic=True)


def _narrows(new: Query, old: Reference) -> bool:
    """Tell whether a phrase picks from an earlier one, as "the left one" does from "two cubes"."""
    same_kind = old.query.agrees_with(new)
    open_ended = old.query.plural or old.determiner in ("a", "an") or not old.located
    return same_kind and (open_ended or set(new.constraints) <= set(old.query.constraints))


def _anchored(new: Query, old: Query) -> Query | None:
    """Make the earlier phrase the landmark "it", as in "find the ball; take the cube behind it".

    "The ball" may stand for "it", if the new phrase is about another kind of thing.
    """

    def is_old(landmark: Query) -> bool:
        repeated = landmark.words_only and landmark.labels and old.agrees_with(landmark)
        return bool(landmark.topic or (repeated and old.labels and not old.agrees_with(new)))

    constraints = tuple(
        replace(each, landmark=old)
        if isinstance(each, Against | Beyond | Rank) and each.landmark and is_old(each.landmark)
        else each
        for each in new.constraints
    )
    if all(a is b for a, b in zip(constraints, new.constraints, strict=True)):
        return None
    return replace(new, constraints=constraints, seen_by=new.seen_by or old.seen_by)
