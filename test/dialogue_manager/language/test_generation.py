"""The robot's sentences are grammatical, and mean what it meant."""

import pytest

from dialogue_manager.language.generation import RobotLine, SentenceGenerator
from dialogue_manager.language.object_names import name_thing
from dialogue_manager.language.read_back import PHRASES, read_back


@pytest.mark.parametrize("phrase", sorted(PHRASES.keys() - {"needs_models"}))
@pytest.mark.parametrize(
    ("attribute", "word"),
    [
        ("colour", "light blue"),
        ("colour", "a b"),
        ("shape", "green pepper"),
        ("shape", "noodles"),
        ("shape", 'no. 2 "pencil"?'),
    ],
)
def test_every_phrasing_reads_back(phrase, attribute, word):
    slots = " ".join(PHRASES[phrase]["say"])
    line = RobotLine(
        phrase,
        attribute if "{attribute}" in slots or "{thing}" in slots else None,
        word if "{word}" in slots or "{thing}" in slots else None,
        "the one on the left" if "{place}" in slots or "{other}" in slots else None,
        "it is full. Is it red?" if "{detail}" in slots else "",
    )
    speaker = SentenceGenerator(0)
    for _ in range(6):
        assert read_back(speaker.say([line, line])) == (line.act, line.act)


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ({"shape": "apple"}, "an apple"),
        ({"shape": "unicorn"}, "a unicorn"),
        ({"shape": "ball", "colour": "orange"}, "an orange ball"),
        ({"shape": "scissors", "colour": "red"}, "a pair of red scissors"),
        ({"shape": "lettuce"}, "lettuce"),
        ({"shape": "bottle of shampoo"}, "a bottle of shampoo"),
        ({"shape": "round", "colour": "red"}, "red and round"),
    ],
)
def test_articles(words, text):
    assert name_thing(words) == text
