import pytest

from dialogue_manager.speech.matching import Lexicon, after_phrase
from dialogue_manager.speech.phonemes import Phonemiser, distance
from dialogue_manager.speech.rescoring import choose
from support.sound import needs_espeak


@needs_espeak
def test_spellings_are_as_far_apart_as_their_sounds():
    sound = Phonemiser().of(["blue", "blew", "glue", "yellow"])
    apart = [distance(sound["blue"], sound[word]) for word in ("blew", "glue", "yellow")]
    assert 0 == apart[0] < apart[1] < 0.2 < apart[2]


@needs_espeak
def test_odd_words_do_not_put_the_others_out_of_step():
    odd = ["--help", "a. b! c", "", "42", "x" * 5000, "[[h@loU]]", "<b>", "빨강", "line\nbreak"]
    assert Phonemiser().of([*odd, "blew"])["blew"] == Phonemiser().of(["blue"])["blue"]


def test_without_espeak_words_still_match_by_their_letters(monkeypatch):
    monkeypatch.setenv("PATH", "")
    sound = Phonemiser().of(["sako", "saco", "yellow"])
    assert distance(sound["sako"], sound["saco"]) < 0.3 < distance(sound["sako"], sound["yellow"])


@needs_espeak
@pytest.mark.parametrize(
    ("written", "meant"),
    [("This is Sacco.", "This is sako."), ("A red bird check.", "A red burchak.")],
)
def test_a_taught_word_is_found_in_another_spelling_or_in_pieces(written, meant):
    closest = Lexicon(["sako", "burchak", "red"]).sound_matches(written)[0]
    assert closest.apply(written) == meant


@needs_espeak
def test_a_new_word_is_flagged_only_if_it_sounds_like_a_taught_one():
    lexicon = Lexicon(["sako", "cup"])
    assert lexicon.sounds_like("It's a Taco.") == {"taco": "sako"}
    assert lexicon.sounds_like("It's a wrench, not a cup.") == {}


def test_taught_words_keep_their_spelling_but_spelling_out_stays():
    lexicon = Lexicon(["light blue", "teacup", "red"])
    assert lexicon.respell("A Light-Blue tea cup.") == "A light blue teacup."
    assert lexicon.respell("It's spelled R-E-D.") == "It's spelled R-E-D."


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Hey, robot. It's red.", "It's red."),
        ("hey robot", ""),
        ("They wrote it.", None),
        ("", None),
    ],
)
def test_the_wake_phrase_must_come_first(text, rest):
    assert after_phrase(text, "Hey robot") == rest


def test_only_rivals_that_would_teach_something_else_lower_the_confidence():
    lexicon = Lexicon([])
    assert choose({"It is red.": 0, "It's red.": -0.1}, lexicon) == ("It is red.", 1)
    for rival in ("It is pink.", "It is not red."):
        assert choose({"It is red.": 0, rival: 0}, lexicon)[1] == pytest.approx(0.5)
