"""Phrases that pick out an object."""

import pytest

from colour_learner.errors import Refusal
from dialogue_manager.language.phrase import parse_phrase
from dialogue_manager.language.spelling import normalise_word
from support.talking import context

KNOWN = context(
    "colour=red colour=blue colour=light_blue colour=grey colour=orange "
    "shape=cube shape=orange shape=coffee_mug"
).glossary.words


@pytest.mark.parametrize(
    ("text", "labels", "unknown"),
    [
        ("The RED cube!", "colour red, shape cube", ()),
        ("find me a light-blue coffee mug, please", "colour light blue, shape coffee mug", ()),
        ("gray cubes", "colour grey, shape cube", ()),
        ("the orange", "shape orange", ()),
        ("the orange one", "colour orange", ()),
        ("an orange cube", "colour orange, shape cube", ()),
        ("the cube that isn't red", "shape cube, not colour red", ()),
        ("the small teal cube", "shape cube", ("small", "teal")),
        ("the dark blue cube", "colour blue, shape cube", ("dark",)),
        ("", "", ()),
    ],
)
def test_phrases(text, labels, unknown):
    found, missing = parse_phrase(text, KNOWN)
    said = (f"{'' if each.applies else 'not '}{each.attribute} {each.word}" for each in found)
    assert (", ".join(said), missing) == (labels, unknown)


def test_a_phrase_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="at most 200 characters"):
        parse_phrase("red " * 100, KNOWN)


def test_a_word_has_one_stored_form():
    assert normalise_word(" Marro\u0301n\u00a0 D\u2019Or\n") == "marr\u00f3n d'or"
