"""The default learner, one for colour and shape. docs/learning.md explains how it works."""

from colour_learner.concepts.default.learner import DefaultLearner

__all__ = ["DefaultLearner"]
