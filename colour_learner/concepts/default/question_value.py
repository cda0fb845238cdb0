"""What an answer is expected to gain, in units of tutor cost: the corrections that it will save."""

NEW_WORD_WORTH = 30.0
MISTAKE_WORTH = 50.0
HALVING_EXAMPLES = 4
"""Learning of a mistake is worth less the more examples its word has: half as much at this many."""
CURIOSITY = 1.0
CURIOUS_DISTANCE = 0.6
"""The plain squared distance from a word's middle at which curiosity is full."""


def question_worth(surprise: float, confusion: float, examples: float) -> float:
    """`confusion` is the chance of another known word, and `examples` are the best guess's."""
    return NEW_WORD_WORTH * surprise + MISTAKE_WORTH * confusion / (1 + examples / HALVING_EXAMPLES)


def curiosity(distance: float, examples: float) -> float:
    """The worth of checking a young word, which may hide a close neighbour: apples, tomatoes."""
    return CURIOSITY * min(distance / CURIOUS_DISTANCE, 1) / examples**2
