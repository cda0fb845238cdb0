"""Gives each clause its meaning, in the light of what is known and what was asked."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Indel

from colour_learner.values import Label
from dialogue_manager.acts import Act
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import NOISE, Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, SHAPE
from dialogue_manager.language.meaning import Context, Understanding
from dialogue_manager.language.naming import Name, Namer
from dialogue_manager.language.repairs import REPAIR, RETRACT, Said

_MARKS = {"repair": REPAIR, "retract": RETRACT}
_EDITS = ("forget", "rename", "merge", "kind_of", "same_as")
_ASIDES = (NOISE, "chat", "wait", "goodbye")
_ABOUT = {"describe_about": "describe", "deny_about": "deny", "query_about": "query"}
_TEACHING_OPENINGS = (("this", "is"), ("the", COLOUR), ("the", SHAPE))
_BOTH = frozenset(("both", "neither", "and"))
_POINTING = ("this", "these", "here")
_LEAST_LIKENESS = 0.3
"""Of a spelling to the word that was heard: "sako" and "psycho" have 0.4."""


class Reading:
    """`parts` holds what was said about the topic, and then about each place that was named."""

    def __init__(self, clauses: Sequence[Clause], context: Context) -> None:
        self.parts: list[list[Said]] = [[]]
        self.understanding = Understanding(())
        self._context = context
        self._clauses = clauses
        self._after_a_verb = False
        """As at "the red cube" in "pick up the red cube"."""
        self._namer = Namer(context.glossary, context.asked, context.unsettled)
        for clause in clauses:
            if clause.kind in ("gloss", "define") and clause.name and clause.attribute:
                last = clause.name.words[-1]
                if not (lexicon.is_description(last) or lexicon.is_talk(last)):
                    self._namer.hints[clause.name.text] = clause.attribute
        weak = []
        for self._index, self._clause in enumerate(clauses):
            if self._clause.kind in ("praise", "okay"):
                weak.append(self._clause.kind)
            else:
                self._read(self._clause)
        self._add_weak_yes(weak)
        if clauses and all(clause.kind in ("link", "detail") for clause in clauses):
            self._note(lost=any(clause.kind == "detail" for clause in clauses))
        kinds = {clause.kind for clause in clauses}
        if not self.understanding.pointed and kinds & {"detail", "mention"}:
            # "There's a red car in the street."
            self._note(framed=False, clean=self.understanding.clean and "detail" not in kinds)
        opening = tuple(word for clause in clauses[:2] for word in clause.words)[:2]
        self._note(attempted=opening in _TEACHING_OPENINGS)

    def _note(self, **facts: object) -> None:
        self.understanding = replace(self.understanding, **facts)  # type: ignore[arg-type]

    def _say(self, act: Act, loose: bool = False) -> None:
        self.parts[-1].append(Said(act, self._clause.sentence, loose, self._index))

    def _read(self, clause: Clause) -> None:
        if clause.place:
            self.parts.append([])
            self._namer = replace(self._namer, asked=(), unsettled=())
            self._say(Act("focus", other=clause.place))
        kind = _ABOUT.get(clause.kind, clause.kind)
        if kind == "unsure" and clause.name and "of" in clause.name.words:
            container = clause.name.words[
                : clause.name.words.index("of")
            ]  # "A jar of jam or honey."
            self._statement("describe", clause, replace(clause.name, words=container))
        elif kind in _ASIDES or kind == "unsure":
            self._aside(kind)
        elif kind in _MARKS:
            self._say(_MARKS[kind])
        elif kind in ("undo", "cancel") and any(s.act.act == "inform" for s in self.parts[-1]):
            self._say(RETRACT)
        elif kind in ("yes", "no"):
            self._verdict("ack" if kind == "yes" else "reject", clause)
        elif kind in ("it_is", "unfinished"):
            self._unfinished(clause)
        elif kind == "attribute":
            self._attribute(clause)
        elif kind in ("ask", "ask_about"):
            self._ask(clause)
        elif clause.name:
            self._named(kind, clause, clause.name)
        elif kind not in ("link", "detail", "turn_to"):
            self._say(Act(kind, clause.attribute))

    def _aside(self, kind: str) -> None:
        self._note(clean=False, lost=self.understanding.lost or kind in (NOISE, "unsure"))
        if kind == "wait" and self.parts[-1]:
            self._say(RETRACT)
        elif kind in ("wait", "goodbye"):
            self._say(Act(kind))

    def _named(self, kind: str, clause: Clause, phrase: Phrase) -> None:
        if kind in _EDITS:
            self._edit(kind, clause, phrase)
        elif kind == "find" and clause.words[:2] == ("which", "is") and self.parts[-1]:
            if not phrase.lead:  # "A cube which is red", but not "a pear, which is a fruit".
                self._statement("describe", clause, phrase)
        elif kind == "find":
            names = self._namer.names(phrase, COLOUR if clause.words[-1] == "one" else None)
            self._say(Act("find", names[0].attribute if len(names) == 1 else None, phrase.text))
        elif kind == "gloss":
            self._gloss(clause, phrase)
        elif (kind == "spell" or phrase.spelled) and self._respelled(kind, phrase):
            pass
        elif kind in ("subject", "identify") and clause.other:
            self._subject(kind, clause.other, phrase)
        else:
            self._statement(kind, clause, phrase)

    def _names(self, kind: str, clause: Clause, phrase: Phrase) -> list[Name]:
        if clause.attribute and kind != "lean":
            return self._namer.defined(phrase, clause.attribute)
        phrase = self._one_of(phrase, plural="are" in clause.words)
        if clause.words[0] == "in" and not lexicon.is_colour(phrase.text):
            known = self._namer.glossary.find(phrase.text, COLOUR)
            return [Name(COLOUR, known.word)] if known else []
        leaning = COLOUR if kind == "qualify" else clause.attribute
        if "shade" in phrase.lead or not self._namer.glossary.find(phrase.text, leaning):
            return self._namer.names(phrase, leaning, framed=kind != "fragment")
        return self._namer.names(phrase, leaning)

    def _one_of(self, phrase: Phrase, plural: bool) -> Phrase:
        """In "these are cubes", the word is "cube"."""
        one = lexicon.singular(phrase.words[-1])
        if one == phrase.words[-1] or self._namer.glossary.find(phrase.words[-1]):
            return phrase
        if SHAPE in self._namer.senses(one) and "of" not in phrase.words and not phrase.verbatim:
            return replace(phrase, words=(*phrase.words[:-1], one), lead=(*phrase.lead, "some"))
        return replace(phrase, lead=(*phrase.lead, "some")) if plural else phrase

    def _statement(self, kind: str, clause: Clause, phrase: Phrase) -> None:
        last = self._index == len(self._clauses) - 1
        if (
            last
            and lexicon.SHADES.issuperset(phrase.words)
            and self._trails_off(kind, clause, phrase)
        ):
            self._unfinished(clause)
            return
        names = self._names(kind, clause, phrase)
        runs_on = not last and not clause.ending
        unsure = any(name.doubtful or not name.attribute for name in names)
        verb = runs_on and unsure and len(phrase.words) == 1 and lexicon.is_common(phrase.text)
        exclaims = phrase.words[0] in lexicon.OPINIONS and not phrase.lead  # "Nice mug!"
        exclaims &= [name.attribute for name in names] == [SHAPE]
        if kind in ("fragment", "qualify") and (self._after_a_verb or verb or exclaims):
            names = []
        self._after_a_verb = kind == "fragment" and not names and runs_on
        if kind == "deny" and clause.other:
            names += self._names(kind, clause, clause.other)
        cut_short = runs_on and self._clauses[self._index + 1].kind == NOISE
        if (
            cut_short and not phrase.lead and lexicon.is_english(phrase.words[-1])
        ):  # "The colour is hard to see."
            names = [name for name in names if self._namer.senses(name.word.split()[-1])]
        if not names or not lexicon.OPINIONS.isdisjoint(phrase.words) or "my" in phrase.lead:
            remark = any(lexicon.is_talk(w) or w in lexicon.OPINIONS for w in phrase.words)
            self._aside("chat" if names or remark or kind != "fragment" else NOISE)
        if kind == "deny":
            # "Not a red cube" does not say which of the two it is not.
            unclear = len({name.attribute for name in names}) > 1 and not clause.other
            self._add("reject", [name._replace(doubtful=unclear) for name in names])
        elif kind == "query" or (clause.ending == "?" and not self._answers(kind)):
            self._add("polar", [name._replace(doubtful=False) for name in names])
        else:
            if phrase.spelled and self.parts[-1]:
                self._say(REPAIR)
            self._add("inform", names)
            if names and kind == "define":
                self._note(defined=True)
            if names and kind != "fragment":
                self._framed(kind == "define" or bool(clause.place))

    def _framed(self, pointed: bool) -> None:
        pointed = pointed or any(word in _POINTING for word in self._clause.words)
        self._note(framed=True, pointed=self.understanding.pointed or pointed)

    def _trails_off(self, kind: str, clause: Clause, phrase: Phrase) -> bool:
        whole = kind == "define" or (self._namer.senses(phrase.text) and phrase.lead)
        if kind == "fragment" and self.parts[-1] and clause.ending != "...":
            return False
        return clause.ending == "..." or not (whole or self._namer.glossary.find(phrase.text))

    def _answers(self, kind: str) -> bool:
        """A recogniser's question mark on an answer means nothing."""
        return self._context.spoken and bool(self._context.asked or kind != "fragment")

    def _add(self, act: str, names: Sequence[Name]) -> None:
        for attribute, said, doubtful in names:
            word = self._namer.glossary.spelling(said, attribute)
            loose = self._clause.kind != "define" and not self._namer.senses(word.split()[-1])
            self._say(Act(act, attribute, word), loose)
            if doubtful:
                self._note(doubtful=self.understanding.doubtful | {word})
            elif attribute and loose:
                self._namer.hints.setdefault(word, attribute)

    def _subject(self, kind: str, subject: Phrase, predicate: Phrase) -> None:
        """ "The cube is red" gives both words; "the sky is blue" and "the lid is red" give none."""
        namer, clause = self._namer, self._clause
        if kind == "identify":
            known, names = namer.names(subject, COLOUR), namer.names(predicate)
        else:
            as_noun = replace(subject, lead=("a",))
            known = replace(namer, asked=()).names(as_noun)
            names = namer.names(predicate, None if predicate.lead else COLOUR)
            last = subject.words[-1]
            scenery = last in lexicon.BORROWED_COLOURS and not lexicon.is_noun(last)
            part = (scenery or last in lexicon.PARTS) and not namer.glossary.find(subject.text)
            shapes = [name for name in known if name.attribute == SHAPE]
            names = [name for name in names if name.attribute == COLOUR and not name.doubtful]
            known = known if shapes and not part else []
        if not known or not names:
            self._note(clean=False)
            return
        if known[-1].attribute:
            self._note(referent=Label(known[-1].attribute, known[-1].word))
        if "not" in clause.words:
            self._add("reject", names)
        else:
            self._add("polar" if clause.ending == "?" else "inform", [*known, *names])
        if clause.words[0] != "the" or namer.glossary.find(known[-1].word):
            self._framed(pointed=False)

    def _verdict(self, act: str, clause: Clause) -> None:
        names = self._namer.names(clause.name, framed=False) if clause.name else []
        if clause.name and not any(name.attribute and not name.doubtful for name in names):
            self._note(clean=False)
            return
        self._note(firm=True)
        both = not _BOTH.isdisjoint(clause.words) and not names and not clause.attribute
        for attribute in (both and self._context.proposed) or [clause.attribute] * (not names):
            self._say(Act(act, attribute))
        for name in names:
            news = act == "ack" and name.word not in self._mentioned()
            self._add("inform" if news else act, [name])

    def _add_weak_yes(self, kinds: Sequence[str]) -> None:
        said = self.parts[0]
        if not kinds or any(item.act.act in ("ack", "reject") for item in said):
            return
        others = {item.act.act for item in said} - {"thank"}
        beside_teaching = "praise" in kinds and others <= {"inform", "ask", "clarify", "next"}
        if self.understanding.clean and (
            not others or beside_teaching or not self._context.proposed
        ):
            said.insert(0, Said(Act("ack"), clause=-1))

    def _mentioned(self) -> set[str | None]:
        context = self._context
        here = (item.act.word for item in self.parts[-1] if item.act.attribute)
        return {*context.proposed.values(), *context.told.values(), *context.unplaced, *here}

    def _gloss(self, clause: Clause, phrase: Phrase) -> None:
        names = self._namer.defined(phrase, clause.attribute or "")
        if not names or (lexicon.is_talk(phrase.words[-1]) and len(phrase.words) > 1):
            self._note(clean=False)
            return
        word = self._namer.glossary.spelling(names[0].word, clause.attribute)
        if word in self._mentioned():
            self._add("clarify", names)
        elif "a" in clause.words[len(phrase.lead) :]:  # "Teal is a colour", perhaps not this one's.
            self._add("clarify", [names[0]._replace(doubtful=True)])
        else:
            self._add("inform", names)
            self._framed(pointed=True)

    def _attribute(self, clause: Clause) -> None:
        """ "The colour", "it's a shape": about a word in doubt, if there is one."""
        said = self.parts[-1]
        if said and said[-1].act.act == "inform" and not said[-1].act.attribute:
            said[-1] = said[-1]._replace(act=replace(said[-1].act, attribute=clause.attribute))
        elif self._context.unplaced:
            self._say(Act("clarify", clause.attribute, self._context.unplaced[0]))
        else:
            self._say(Act("clarify" if "is" in clause.words else "focus", clause.attribute))

    def _ask(self, clause: Clause) -> None:
        attribute = clause.attribute
        if self._context.unplaced and attribute and self._context.spoken and len(clause.words) < 3:
            self._attribute(clause)
            return
        names = self._namer.names(clause.other, framed=False) if clause.other else []
        if clause.name:  # "Is it red or blue?"
            attribute = names[0].attribute if names else None
        elif names and names[-1].attribute:
            self._note(referent=Label(names[-1].attribute, names[-1].word))
        elif clause.other:  # "What colour is the sky?"
            self._aside(NOISE)
            return
        self._say(Act("ask", attribute))

    def _unfinished(self, clause: Clause) -> None:
        if clause.kind == "it_is" and self._context.proposed:
            self._verdict("ack", clause)
        elif self._index == len(self._clauses) - 1:
            self._note(unfinished=" ".join(clause.words))
            self._say(Act("focus", clause.attribute))

    def _respelled(self, kind: str, phrase: Phrase) -> bool:
        heard = self._context.new_word
        if heard is None or any(item.act.act == "inform" for item in self.parts[-1]):
            return False
        senses = self._namer.senses(phrase.text)
        alike = Indel.normalized_similarity(phrase.text, heard.word) >= _LEAST_LIKENESS
        if kind != "spell" and not (alike and (not senses or heard.attribute in senses)):
            return False
        self.parts[-1] = [item for item in self.parts[-1] if item.act != Act("reject")]
        self._say(Act("rename", heard.attribute, heard.word, phrase.text))
        return True

    def _edit(self, kind: str, clause: Clause, phrase: Phrase) -> None:
        glossary, attribute = self._namer.glossary, clause.attribute
        word = glossary.spelling(phrase.text, attribute)
        other = clause.other.text if clause.other else None
        if other and kind != "rename":
            other = glossary.spelling(other)
        if other and kind in ("kind_of", "same_as"):
            taught = glossary.attributes(other) or glossary.attributes(word)
            senses = taught or [s for s in self._namer.senses(other) if not lexicon.is_talk(word)]
            if not senses:  # "Life is a kind of game."
                self._aside(NOISE)
                return
            shared = [sense for sense in senses if sense in self._namer.senses(word)]
            attribute = (shared or senses)[0]
        elif known := glossary.attributes(word):
            attribute = attribute or (known[0] if len(known) == 1 else None)
        self._say(Act(kind, attribute, word, other))
