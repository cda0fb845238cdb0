"""Find the names in a phrase such as "a ripe yellow banana", and the attribute of each."""

import re
from dataclasses import replace

from dialogue_manager.language import lexicon, qualities
from dialogue_manager.language.clauses import Phrase
from dialogue_manager.language.lexicon import COLOUR, INDIVIDUAL, LONGEST_NAME, NOUN, TRAIT
from dialogue_manager.language.new_words import novel_names, unlisted_names
from dialogue_manager.language.senses import Name, PhraseContext, Senses, Words

_INDEFINITE = frozenset(("a", "an", "another", "some", "one", "of"))
_DEFINITE = frozenset(("the", "my", "our", "your"))
_DEPICTIONS = frozenset(("picture", "photo", "photograph", "image", "drawing", "shade"))
_ARTICLES = [(word,) for word in _INDEFINITE | _DEFINITE]
_CHARACTERS = ("letter", "number", "digit")
_INITIALS = re.compile(r"..|[^aeiouy]+|.*\d.*|usb")


def _is_initials(word: str) -> bool:
    """Recognise an abbreviation, as in "an AA battery", "an LCD screen" and "a 9-volt battery"."""
    return word.isascii() and _INITIALS.fullmatch(word) is not None


class Namer(Senses):
    """Splits a phrase into colours, traits, a noun and an owner."""

    def defined(self, phrase: Phrase, attribute: str) -> list[Name]:
        """Read the X of "the colour is X", which is taken whole unless it is plainly a remark."""
        if attribute == INDIVIDUAL and not phrase.verbatim:
            owner, words = qualities.owner_of(phrase.lead, phrase.words)
            return qualities.individual(self, owner, " ".join(words)) or [
                Name(attribute, phrase.text)
            ]
        names = self._defined(phrase, attribute)
        return names if phrase.verbatim else list(qualities.each_word(self, names))

    def _defined(self, phrase: Phrase, attribute: str) -> list[Name]:
        """Take the phrase as one word of the attribute, less any opinion or remark around it."""
        words = phrase.words
        if phrase.lead == ("very",) and words[0] in lexicon.SHADES:
            words = ("very", *words)
        text = " ".join(words)
        if phrase.verbatim or self.glossary.find(text, attribute):
            return [Name(attribute, text)]
        if not _INDEFINITE.isdisjoint(phrase.lead) and len(words) > 1 and attribute == NOUN:
            return self.names(phrase, NOUN)
        if not self.senses(text):
            remark = lexicon.is_abstract(words[-1]) and (phrase.lead or len(words) > 1)
            if len(words) > 1 and self.senses(rest := " ".join(words[:-1])) and remark:
                return [Name(attribute, rest)]
            if words[-1] in lexicon.OPINIONS or (remark and phrase.lead):
                return []
            while words[0] in lexicon.OPINIONS:
                words = words[1:]
        return [Name(attribute, " ".join(words))] if len(words) <= LONGEST_NAME else []

    def names(
        self, phrase: Phrase, likely_attribute: str | None = None, framed: bool = True
    ) -> list[Name]:
        """Find the names in a phrase.

        `likely_attribute` is the one that the sentence suggests. `framed` is False for a phrase
        that stood alone, with no "it is".
        """
        if phrase.verbatim:
            return self._colour_and_noun(phrase, likely_attribute, framed)
        owner, words = qualities.owner_of(phrase.lead, phrase.words)
        if not words:  # "It's Ana's."
            return qualities.individual(self, owner, self.noun)
        phrase = replace(
            phrase,
            words=words,
            lead=(*phrase.lead, "a") if owner and words != phrase.words else phrase.lead,
        )
        names = []
        if phrase.lead[-1:] in _ARTICLES or not self._only_traits(words, likely_attribute):
            names = list(
                qualities.each_word(self, self._colour_and_noun(phrase, likely_attribute, framed))
            )
        names += qualities.adjectives(self, phrase.lead, words, names)
        return names + qualities.individual(self, owner, qualities.noun_in(names))

    def _only_traits(self, words: Words, likely_attribute: str | None) -> bool:
        """Tell whether the words are only traits: "it's light" names no lamp, unless a noun is
        awaited.
        """
        if TRAIT not in self.attributes or not all(self.adjective(w) or w == "and" for w in words):
            return False
        text, awaited = " ".join(words), self.only(self.asked) == NOUN or likely_attribute == NOUN
        taught = self.glossary.attributes(text)
        return (
            not (awaited and self.senses(text))
            and (not taught or TRAIT in taught)
            and not lexicon.is_colour(text)
        )

    def _colour_and_noun(
        self, phrase: Phrase, likely_attribute: str | None, framed: bool
    ) -> list[Name]:
        """Work out the phrase's context from its lead, and read its colour and noun."""
        if "shade" in phrase.lead:
            likely_attribute = COLOUR
        definite = bool(phrase.lead) and phrase.lead[-1] in _DEFINITE
        hedge = phrase.lead[-2:] in (("kind", "of"), ("sort", "of"), ("bit", "of"))
        noun = definite or not (hedge or _INDEFINITE.isdisjoint(phrase.lead))
        context = PhraseContext(
            noun and likely_attribute != COLOUR, definite, likely_attribute, framed
        )
        if phrase.verbatim:
            return self._whole(phrase.text, context) or novel_names(self, phrase.words, context)
        words = tuple(word for word in phrase.words if any(map(str.isalnum, word)))
        if (
            len(words) == 2
            and words[0] in _CHARACTERS
            and (len(words[1]) == 1 or words[1].isdigit())
        ):
            return [Name(NOUN, " ".join(words))] if noun else []
        doing = len(words) > 1 and words[-1].endswith("ing") and not lexicon.is_noun(words[-1])
        if doing and "my" in phrase.lead:  # "That's my phone ringing."
            return []
        if not _DEPICTIONS.intersection(phrase.lead):  # "A red pair of scissors."
            start, end = self.colour_span(phrase.lead)
            words = (*phrase.lead[start:end], *words)
        found = self._read(words, context)
        return [name for name in found if len(name.word.split()) <= LONGEST_NAME]

    def _read(self, words: Words, context: PhraseContext) -> list[Name]:
        """Split words into a colour and a noun, recursing on "and", "of" and "coloured"."""
        if not words:
            return []
        text = " ".join(words)
        # "A green olive" is a fruit, though "green olive" alone could be a colour.
        modified = context.noun and len(words) > 1 and self._is_head(words, len(words) - 1, context)
        split = modified and lexicon.is_colour(text) and not self.glossary.find(text)
        if not split and (whole := self._whole(text, context)):
            return whole
        if "coloured" in words:
            cut = words.index("coloured")
            if "of" in words[:cut]:  # "A jar of red coloured jam."
                return self._read(words[: words.index("of")], context)
            colours = self._read(words[:cut], context._replace(noun=False, likely_attribute=COLOUR))
            return colours + self._read(words[cut + 1 :], context._replace(noun=True))
        if "of" in words:
            return self._with_contents(words, context)
        if "and" in words and not self._joins_colours(words):
            cut = words.index("and")
            second = self._read(words[cut + 1 :], context._replace(noun=False))
            return self._read(words[:cut], context) + second
        if len(words) > 1 and self._is_afterthought(words, context):
            return self._read(words[:-1], context)
        head = next((i for i in range(len(words)) if self._is_head(words, i, context)), len(words))
        start, end = self.colour_span(words[:head])
        if start < end:
            return self._around_colour(words, start, end, context)
        if head < len(words):
            return self._before_noun(words[:head], " ".join(words[head:]))
        return unlisted_names(self, words, context)

    def _whole(self, text: str, context: PhraseContext) -> list[Name]:
        """Take the text as one known name, choosing among its senses by the context."""
        senses = self.senses(text)
        taught = self.glossary.attributes(text)
        if senses == (COLOUR,) and text in lexicon.BORROWED_COLOURS and not taught:
            # "It's clear" and "the sky" are colours only in answer to a question about colour.
            wanted = COLOUR in (context.likely_attribute, *self.asked) and not context.noun
            return [Name(COLOUR, text)] if wanted else []
        if (
            senses == (NOUN,)
            and not taught
            and not context.noun
            and context.likely_attribute == COLOUR
        ):
            figure = text in lexicon.FIGURES or text in lexicon.OUTLINES
            return [Name(NOUN, text) if figure else Name(COLOUR, text, doubtful=True)]
        if len(senses) < 2:
            return [Name(attribute, text) for attribute in senses]
        usual = COLOUR if text in lexicon.COLOURS or text not in lexicon.SUBSTANCES else NOUN
        choices = (
            context.likely_attribute,
            NOUN if context.noun else None,
            self.only(self.asked),
            COLOUR if text in lexicon.COLOURS else self.only(taught),
            usual,
        )
        return [Name(next((c for c in choices if c in senses), senses[0]), text)]

    def _with_contents(self, words: Words, context: PhraseContext) -> list[Name]:
        """Read "cup of tea": a cup once cups are known, and until then a name in itself."""
        cut = words.index("of")
        found = self._read(words[:cut], context._replace(noun=True))
        contents = ("of", *self.bare(words[cut + 1 : -1], keep_last=False), *words[cut + 1 :][-1:])
        if not found or found[-1].attribute != NOUN or lexicon.is_abstract(contents[-1]):
            return []
        full = " ".join((found[-1].word, *contents))
        if self.glossary.find(full, NOUN) or not self.glossary.find(found[-1].word, NOUN):
            found[-1] = found[-1]._replace(word=full)
        return found

    def _joins_colours(self, words: Words) -> bool:
        start, end = self.colour_span(words)
        return "and" in words[start:end]

    def _is_afterthought(self, words: Words, context: PhraseContext) -> bool:
        """Tell whether the last word is no part of the name, as in "a cup
        sitting" or "red today".
        """
        last = words[-1]
        if self.senses(last) or not (lexicon.is_description(last) or lexicon.is_abstract(last)):
            return False
        if last.endswith("ed") and context.noun and not lexicon.is_description(words[-2]):
            return True
        return any(self.senses(word) for word in words[:-1]) and (
            last in lexicon.OPINIONS
            or last.endswith(("ing", "ed", "ly"))
            or last in ("today", "job")
        )

    def _is_head(self, words: Words, start: int, context: PhraseContext) -> bool:
        """Tell whether the words from `start` on are the phrase's head noun."""
        text = " ".join(words[start:])
        senses = self.senses(text)
        if NOUN not in senses:
            return False
        if COLOUR not in senses:
            return True
        # "A yellow lemon" and "a small orange", but not "a dark orange" or "it's reddish orange".
        return (
            start > 0
            and words[start - 1] not in lexicon.SHADES
            and (context.noun or text not in lexicon.COLOURS)
        )

    def _around_colour(
        self, words: Words, start: int, end: int, context: PhraseContext
    ) -> list[Name]:
        """Read a phrase whose words from `start` to `end` are a colour."""
        colour = Name(COLOUR, " ".join(words[start:end]))
        before, after = self.bare(words[:start]), words[end:]
        if not self.senses(" ".join(after)):
            after = self.bare(after)
        if any(map(lexicon.is_abstract, before)) and not context.noun:
            return []
        if after:
            noun = " ".join(after)
            telling = after[-1:] if context.noun else after
            if any(map(lexicon.is_abstract, telling)) and not self.senses(after[-1]):
                return []
            sure = context.noun or self.senses(after[-1]) or not lexicon.is_english(after[-1])
            sure = sure or (context.framed and self.only(self.asked) != COLOUR)
            if sure:
                return [colour, Name(NOUN, noun)]
            whole = Name(COLOUR, " ".join(words[start:]), doubtful=True)
            return [whole] if self.only(self.asked) == COLOUR else [colour, Name(NOUN, noun, True)]
        if not before:
            return [colour]
        rest = " ".join(before)
        if self.senses(rest) == (NOUN,) or (context.noun and not lexicon.is_english(rest)):
            return [Name(NOUN, rest), colour]
        if any(map(lexicon.is_abstract, before)):
            return []
        if lexicon.is_english(rest) or self.only(self.asked) == COLOUR:
            unsure = not context.framed and lexicon.is_english(rest)
            return [Name(COLOUR, f"{rest} {colour.word}", unsure)]
        return [Name(NOUN, rest), colour]

    def _before_noun(self, modifiers: Words, noun: str) -> list[Name]:
        """Read the modifiers of a known noun as a new colour, or as part of a compound noun."""
        kept = self.bare(modifiers, keep_last=False, before_noun=True)
        if not kept:
            return [Name(NOUN, noun)]
        if any(word in lexicon.UNASSERTED or word in lexicon.VERBS for word in kept):
            return []
        shaded = [word for word in modifiers if word in lexicon.SHADES]
        if len(kept) == 1 and kept[0] in lexicon.BORROWED_COLOURS and noun in lexicon.FIGURES:
            return [Name(COLOUR, " ".join((*shaded, *kept))), Name(NOUN, noun)]
        if len(kept) == 1 and lexicon.colour_like(kept[0]) and not self.senses(kept[0]):
            return [Name(COLOUR, " ".join((*shaded, *kept)), doubtful=True), Name(NOUN, noun)]
        if not (
            lexicon.is_english(kept[0])
            or self.senses(kept[0])
            or _is_initials(kept[0])
            or lexicon.is_owner(kept[0])
        ):
            noun = " ".join((*kept[1:], noun))
            named = noun in self.hints or self.glossary.find(noun, NOUN) is not None
            sure = named or noun in lexicon.FIGURES or self.only(self.asked) == COLOUR
            return [Name(COLOUR, " ".join((*shaded, kept[0])), not sure), Name(NOUN, noun)]
        return [Name(NOUN, " ".join((*kept, noun)))]
