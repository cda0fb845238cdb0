"""How well people's sentences are understood, and how long a turn takes.

python benchmarks/understanding.py DATA_DIR [--development] [--misses]

By default it scores the third of each corpus that was set aside before the grammar was written.
The figure for adjectives needs `pip install lemminflect`.
"""

import argparse
import csv
import re
import statistics
import sys
import time
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from colour_learner.values import Extent, Word
from dialogue_manager.acts import Utterance
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.lexicon import COLOURS, FIGURES, OUTLINES, SHADES
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.understanding import LONGEST_TURN, understand
from dialogue_manager.tutor.burchak import PLACEHOLDERS, read_corpus, set_aside
from support.talking import ATTRIBUTES, Desk, brief, thing

MADE_UP = {"colour": ("sako", "suzuli", "kizil"), "shape": ("burchak", "aylana", "wakaki")}
ENGLISH = {"colour": ("red", "green", "light blue"), "shape": ("square", "circle", "triangle")}
COLOUR_TERMS = (
    "black|white|red|green|yellow|blue|brown|orange|pink|purple|gr[ae]y|"
    "silver|golden|gold|teal|violet|tan|beige|maroon|turquoise"
)
SHORT = 8
"""Words in a short sentence."""


def tutor_turns(dialogue, words, taught, random):
    """Each of the tutor's turns, with the corpus's placeholders filled in, and its context.

    The corpus does not say which word a learner guessed, so a guess is the true word unless the
    tutor rejects it.
    """
    truth = {name: random.choice(words[name]) for name in ATTRIBUTES}
    known = {(word, name) for name in ATTRIBUTES for word in words[name]} if taught else set()
    settled, before = set(), ()
    for turn in dialogue:
        if not turn.by_tutor:
            before = turn.acts
            continue
        rejected = {act.attribute for act in turn.acts if act.act == "reject"}
        proposed = {
            act.attribute: next(
                word
                for word in words[act.attribute]
                if (word == truth[act.attribute]) == rejected.isdisjoint((act.attribute, None))
            )
            for act in before
            if act.act in ("polar", "inform") and act.attribute
        }
        known |= {(word, name) for name, word in proposed.items()}
        asked = [a.attribute for a in before if a.act in ("ask", "do_not_know") and a.attribute]
        context = Context(
            Glossary([Word(word, name, 1) for word, name in sorted(known)]),
            tuple(name for name in ATTRIBUTES if name not in settled),
            (*asked, *proposed),
            proposed,
        )
        text = turn.text
        for name, placeholder in PLACEHOLDERS.items():
            text = text.replace(placeholder, truth[name])
        told = {
            (a.attribute, truth[a.attribute])
            for a in turn.acts
            if a.act == "inform" and a.attribute
        }
        if text:
            yield text, context, told, {act.act for act in turn.acts}
        known |= {(word, name) for name, word in told}
        settled |= {name for name, _ in told}
        before = ()


def burchak(dialogues, words, taught, may_ask=False):
    """A turn is right with exactly the tagged words, and the tagged ack, reject and ask acts.

    With `may_ask`, the robot may first ask once which attribute a word names, and is answered.
    """
    random, scored = Random(0), {"ack", "reject", "ask"}
    for dialogue in dialogues:
        for text, context, told, tagged in tutor_turns(dialogue, words, taught, random):
            acts = understand(text, context).acts
            given = {(act.attribute, act.word) for act in acts if act.act == "inform"}
            unplaced = tuple(act.word for act in acts if act.act == "inform" and not act.attribute)
            truth = {word: name for name, word in told}
            if may_ask and unplaced and unplaced[0] in truth:
                asking = replace(
                    context, asked=(), proposed={}, unplaced=unplaced, placing="colour"
                )
                answer = understand(f"{unplaced[0]} is the {truth[unplaced[0]]}.", asking).acts
                placed = {(act.attribute, act.word) for act in answer if act.act == "clarify"}
                settled = {word for _, word in placed}
                given = {pair for pair in given if pair[0] or pair[1] not in settled} | placed
            right = given == told and {act.act for act in acts} & scored == tagged & scored
            yield right, f"{text!r} gave [{brief(acts)}], not {sorted(tagged)} {sorted(told)}"


def short_descriptions(file, development):
    """Short sentences that use their category's noun, with the colour word that goes with it.

    The set has no labels for sentences. The colour is the first colour term before the noun, or
    else one after a later "is"; that rule cannot score oranges and greens, so they are left out.
    Every third category is set aside, so its nouns are unseen too.
    """
    with file.open(newline="", encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    categories = sorted({row["category"] for row in rows})
    sentences = {
        (sentence.strip(), row["category"].split("_")[-1].removesuffix("s"))
        for row in rows
        if (categories.index(row["category"]) % 3 != 2) == development
        for sentence in re.split(r"(?<=[.!?])\s+", row["text"])
        if len(sentence.split()) <= SHORT
    }
    for sentence, noun in sorted(sentences):
        found = re.fullmatch(rf"(.*)\b{noun}(?:e?s)?\b(.*)", sentence.lower())
        if found and not re.fullmatch(COLOUR_TERMS, noun):
            colour = re.search(rf"\b({COLOUR_TERMS})\b", found[1])
            colour = colour or re.search(
                rf"(?: is| are|'s) (?:mostly )?({COLOUR_TERMS})\b", found[2]
            )
            yield sentence, colour and colour[1], noun


def descriptions(sentences):
    """Nothing has been taught, and a word that would need a question back counts as wrong."""
    for sentence, colour, noun in sentences:
        meaning = understand(sentence, Context(Glossary(()), ATTRIBUTES))
        given = [act for act in meaning.acts if act.act == "inform"]
        words = {act.attribute: act.word for act in given}
        # A lesser colour, as of a lid, is not the colour that the rule picks.
        colours = [
            act.word
            for act in given
            if act.attribute == "colour" and meaning.extents.get(act.word) is not Extent.LESSER
        ]
        right = noun in words.get("shape", "") and None not in words and not meaning.doubtful
        right &= colour in " ".join(colours) if colour else not colours
        yield right, f"{sentence!r} gave [{brief(meaning.acts)}], not {colour} {noun}"


def misplaced_adjectives(file, development):
    """For each sentence with an adjective or "made of": whether no noun or colour heard has one.

    An adjective is a word that LemmInflect's dictionary has as nothing else, so the robot's own
    lists do not decide it. Colour terms, their shades, and outlines such as "oval" are names.
    """
    from lemminflect import getAllLemmas

    def misplaced(text):
        words = set(re.findall(r"[a-z]+", text.lower())) - COLOURS - OUTLINES - FIGURES
        return "made of" in text or any(getAllLemmas(word).keys() == {"ADJ"} for word in words)

    with file.open(newline="", encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    categories = sorted({row["category"] for row in rows})
    sentences = {
        sentence.strip()
        for row in rows
        if (categories.index(row["category"]) % 3 != 2) == development
        for sentence in re.split(r"(?<=[.!?])\s+", row["text"])
    }
    for sentence in sorted(sentences):
        acts = understand(sentence[:LONGEST_TURN], Context(Glossary(()), ATTRIBUTES)).acts
        names = [
            act.word if act.attribute == "shape" else " ".join(set(act.word.split()) - SHADES)
            for act in acts
            if act.act == "inform" and act.attribute in ATTRIBUTES
        ]
        if misplaced(sentence):
            yield not any(map(misplaced, names)), f"{sentence!r} gave [{brief(acts)}]"


def report(title, results, misses):
    results = list(results)
    right = sum(right for right, _ in results)
    print(f"{title}: {right} of {len(results)}, {right / len(results):.1%}")
    if misses:
        print("".join(f"    {note}\n" for right, note in results if not right), end="")


def time_turns(known_words, turns=400):
    """CPU time in `hear`, less the learner's own, for sentences that were never heard before."""
    random, desk = Random(0), Desk()
    syllables = [consonant + vowel for consonant in "bdgklmnprstvz" for vowel in "aeiou"]
    words = ["".join(random.sample(syllables, 4)) for _ in range(known_words)]
    colours, shapes = words[::2], words[1::2]
    for colour, shape in zip(colours, shapes, strict=True):
        desk.knows("red cube", colour=colour, shape=shape)
    in_learner = []

    def timed(method, *arguments):
        start = time.process_time()
        result = method(*arguments)
        in_learner.append(time.process_time() - start)
        return result

    for name in ("teach", "words"):
        setattr(desk.learner, name, partial(timed, getattr(desk.learner, name)))
    forms = (
        "the colour is wrong. the colour is {}. the shape is wrong. the shape is {}.",
        "um, no, it's a {} {}",
        "no the colour is {} and uh it's a ball, sorry, a {}",
    )
    times = []
    for turn in range(turns):
        desk.show(thing("blue ball"))
        text = random.choice(forms).format(random.choice(colours), random.choice(shapes))
        in_learner.clear()
        start = time.process_time()
        desk.talk.hear(Utterance(str(turn), text + " " * turn), desk.now)
        times.append(1000 * (time.process_time() - start - sum(in_learner)))
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"A turn with {known_words} known words: median {median:.2f} ms, 99% under {slow:.2f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--development", action="store_true", help="score the other two thirds")
    parser.add_argument("--misses", action="store_true", help="list what was misunderstood")
    options = parser.parse_args()
    dialogues = set_aside(read_corpus(options.data / "burchak"))[not options.development]
    for title, words, taught in (
        ("made-up words, taught before", MADE_UP, True),
        ("English words, new", ENGLISH, False),
        ("made-up words, new", MADE_UP, False),
    ):
        report(f"BURCHAK turns, {title}", burchak(dialogues, words, taught), options.misses)
    asking = burchak(dialogues, MADE_UP, taught=False, may_ask=True)
    report("The same, with one question allowed", asking, options.misses)
    file = options.data / "object_descriptions" / "uw_rgbd_en.csv"
    sentences = list(short_descriptions(file, options.development))
    report("Distinct short descriptions", descriptions(sentences), options.misses)
    coloured = [sentence for sentence in sentences if sentence[1]]
    report("Of those, with a colour", descriptions(coloured), misses=False)
    if find_spec("lemminflect"):
        adjectives = misplaced_adjectives(file, options.development)
        report("Sentences whose adjectives stay out of the names", adjectives, options.misses)
    for known_words in (10, 200):
        time_turns(known_words)


if __name__ == "__main__":
    main()
