"""Put the natural tutor's acts into words, fluently or not."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

from dialogue_manager.acts import Act
from dialogue_manager.language.object_names import with_article
from dialogue_manager.tutor.burchak import PLACEHOLDERS, Dialogue
from dialogue_manager.tutor.ngram import Move, move_of


@cache
def _phrasings() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text(encoding="utf-8"))


def can_phrase(act: Act) -> bool:
    return ("any" if act.attribute else "general") in _phrasings().get(act.act, {})


def phrase(move: Move, truth: Mapping[str, str], asked: Sequence[str], random: Random) -> str:
    """Word a move with phrasings.toml. `asked` is what the robot has just asked about."""
    sentences, acts = [], list(move)
    while acts:
        act = acts.pop(0)
        forms = _phrasings()[act.act]
        if acts and {act, acts[0]} == {Act("inform", "colour"), Act("inform", "shape")}:
            acts.pop(0)
            choices = forms["both"]
            slots = {"a_colour": with_article(truth["colour"]), "shape": truth["shape"]}
        elif act.attribute:
            choices = [*forms["any"], *forms.get(act.attribute, [])]
            if list(asked) == [act.attribute]:
                choices += forms.get("answer", [])
            word = truth.get(act.attribute, "")
            slots = {"attribute": act.attribute, "word": word, "a_word": with_article(word)}
        else:
            choices, slots = forms["general"], {}
        sentences.append(random.choice(choices).format(**slots))
    return " ".join(sentences)


def corpus_templates(dialogues: Iterable[Dialogue]) -> dict[Move, list[str]]:
    """Collect what the corpus's tutors typed for each move, as often as they typed it."""
    templates = defaultdict(list)
    for turn in (turn for dialogue in dialogues for turn in dialogue if turn.by_tutor):
        named = {
            name for name, mark in PLACEHOLDERS.items() if re.search(rf"(?<!\w){mark}", turn.text)
        }
        told = {act.attribute for act in turn.acts if act.act in ("inform", "clarify")}
        # A turn whose words and tags differ would say more, or less, than is paid for.
        if turn.text and named == told:
            templates[move_of(turn.acts)].append(turn.text)
    return dict(templates)


def fill_template(template: str, truth: Mapping[str, str]) -> str:
    words = {mark: truth.get(name, "") for name, mark in PLACEHOLDERS.items()}
    return re.sub("|".join(words), lambda mark: words[mark[0]], template)


def stumble(
    text: str, truth: Mapping[str, str], words: Mapping[str, Sequence[str]], random: Random
) -> str:
    """Add a filler, a repeat, a broken-off word or a self-correction, keeping the meaning."""
    forms = _phrasings()["stumbles"]
    filler = random.choice(forms["fillers"])
    found = [
        (attribute, match)
        for attribute, word in truth.items()
        if (match := re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))
    ]
    if not found:
        return f"{filler}, {text}"
    attribute, match = random.choice(found)
    word = match[0]
    choices = [f"{filler} {word}", f"{word} {word}", f"{word[:2]}- {word}"]
    if slips := [other for other in words.get(attribute, ()) if other != word]:
        choices.append(random.choice(forms["repairs"]).format(slip=random.choice(slips), word=word))
    return text[: match.start()] + random.choice(choices) + text[match.end() :]
