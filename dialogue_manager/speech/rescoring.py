"""Pick what was said from a recogniser's scored candidates."""

import math
from collections.abc import Hashable, Mapping

from dialogue_manager.speech.matching import Lexicon, words_of

DOUBTFUL = 0.5
"""A confidence that is low enough to make the robot check what it heard."""
_POLAR = {"yes": True, "yeah": True, "no": False, "not": False, "wrong": False}


def choose(scores: Mapping[str, float], lexicon: Lexicon) -> tuple[str, float]:
    """Return the best-scoring text, and the probability of all texts that teach the same."""
    best = max(scores, key=scores.__getitem__)
    weights = {text: math.exp(score - scores[best]) for text, score in scores.items()}
    gist = _gist(best, lexicon)
    agreeing = sum(weight for text, weight in weights.items() if _gist(text, lexicon) == gist)
    return best, agreeing / sum(weights.values())


def _gist(text: str, lexicon: Lexicon) -> Hashable:
    tally = lexicon.tally(text)
    polarity = [_POLAR[word] for word in words_of(text) if word in _POLAR]
    return tally.taught, tally.common, bool(tally.strange), tuple(polarity)
