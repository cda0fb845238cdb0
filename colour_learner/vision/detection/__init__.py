"""Find the objects in one picture."""

from colour_learner.vision.detection.finder import find_objects

__all__ = ["find_objects"]
