"""How alike two spellings sound, by the phonemes that eSpeak NG gives them."""

import shutil
import subprocess
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

# Each sound is written as its features, one character each, so that plain edit distance charges
# a third as much for a near sound as for a missing one.
# Consonants: manner, place, voice. Vowels: V, front to back, close to open. Faint sounds: one.
_FEATURES = {
    "p": "Pl-", "b": "Pl+", "t": "Pa-", "d": "Pa+", "ɾ": "Pa+", "k": "Pv-", "\u0261": "Pv+",
    "f": "Fl-", "v": "Fl+", "θ": "Fd-", "ð": "Fd+", "s": "Fa-", "z": "Fa+", "ʃ": "Fp-",
    "ʒ": "Fp+", "x": "Fv-", "m": "Nl+", "n": "Na+", "ŋ": "Nv+", "l": "La+", "ɬ": "La-",
    "w": "Ll+", "ɹ": "Lr+", "r": "Lr+", "h": "h", "j": "j", "\u0294": "P",
    "i": "Vf1", "\u026a": "Vf1", "ᵻ": "Vf1", "e": "Vf2", "ɛ": "Vf2", "æ": "Vf3", "a": "Vc3",
    "ɐ": "Vc3", "\u0251": "Vc3", "ʌ": "Vc2", "ə": "Vc2", "ɚ": "Vc2r", "ɜ": "Vc2r",
    "o": "Vb2", "ɔ": "Vb3", "u": "Vb1", "ʊ": "Vb1",
}  # fmt: skip
_GLIDES = {"a\u026a": "aj", "e\u026a": "ej", "ɔ\u026a": "ɔj", "oʊ": "o", "aʊ": "ao"}
_MARKS = "\u02c8ˌ\u02d0\u0329\u0303ʲ \n"
_TABLE = str.maketrans({**_FEATURES, **dict.fromkeys(_MARKS, "")})
MOST_REMEMBERED = 20_000
LONGEST_WORD = 60


class Phonemiser:
    """Converts words to strings of phonetic features. Without eSpeak NG it uses their spelling."""

    def __init__(self) -> None:
        self._espeak = shutil.which("espeak-ng")
        self._known: dict[str, str] = {}

    def of(self, words: Iterable[str]) -> dict[str, str]:
        """Look up each word's sound. Ask for many at once, since new ones cost a process."""
        known = self._known if len(self._known) < MOST_REMEMBERED else {}
        words = list(dict.fromkeys(words))
        if new := [word for word in words if word not in known]:
            known.update(zip(new, map(_features, self._phonemes(new)), strict=True))
        self._known = known
        return {word: known[word] for word in words}

    def _phonemes(self, words: list[str]) -> list[str]:
        # Letters alone: anything else could be markup, or end a line of the answer early.
        plain = ["".join(c if c.isalpha() else " " for c in word[:LONGEST_WORD]) for word in words]
        if self._espeak is None:
            return plain
        lines = subprocess.run(
            [self._espeak, "-q", "--ipa", "-v", "en-us"],
            input="".join(f"{word} \n" for word in plain),
            capture_output=True,
            encoding="utf-8",
            check=False,
        ).stdout.splitlines()
        return lines if len(lines) == len(words) else plain


def distance(sound: str, other: str) -> float:
    """Measure how unlike two sounds are, from 0 for the same to 1."""
    return Levenshtein.normalized_distance(sound, other)


def _features(phonemes: str) -> str:
    for vowels, glide in _GLIDES.items():
        phonemes = phonemes.replace(vowels, glide)
    return phonemes.translate(_TABLE)
