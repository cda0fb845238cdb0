"""The expected value of asking, in units of tutor cost: the later corrections that it will save."""

NEW_WORD_WORTH = 30.0
"""The value of hearing the word for an object unlike any taught so far."""
MISTAKE_WORTH = 50.0
"""The value of finding that two known words were confused, if the guessed one had no examples."""
HALVING_EXAMPLES = 4
"""One more example teaches less the more that a word has. With this many, the value is halved."""
CURIOSITY = 1.0
"""The value of checking a word that has one example: enough for a yes or no about a good guess."""
CURIOUS_DISTANCE = 0.6
"""The squared Euclidean distance from the centroid at which a check has all of that value."""


def question_worth(surprise: float, confusion: float, examples: float) -> float:
    """Value an answer, from the chances of an unfamiliar object and of another known word.

    `examples` is how many the best guess has.
    """
    return NEW_WORD_WORTH * surprise + MISTAKE_WORTH * confusion / (1 + examples / HALVING_EXAMPLES)


def curiosity(distance: float, examples: float) -> float:
    """Value a check on a word with few examples, which may hide a look-alike: apples, tomatoes."""
    return CURIOSITY * min(distance / CURIOUS_DISTANCE, 1) / examples**2
