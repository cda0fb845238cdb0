"""The tutor's effort, in the 2017 paper's units."""

INFORM = 5.0
"""Giving the word for one attribute."""
CONFIRM = 0.5
"""A yes or a no."""
CORRECT = 5.0
"""Correcting a false statement."""
