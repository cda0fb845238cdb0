"""Detectors by name."""

from typing import TYPE_CHECKING

from colour_learner.registry import Registry

if TYPE_CHECKING:  # The launch files list these names on a Python that has no OpenCV.
    from colour_learner.vision.detection.detector import Detector


DETECTORS: "Registry[Detector]" = Registry(
    "detector",
    {"model": "colour_learner.vision.detection.model.detector:ModelDetector"},
    "colour_learner.vision.detection.detector:Detector",
    reserved=("auto", "contrast", "depth", "external"),
)
"""A detector is created once, with the models folder and the reach in metres.

It segments every photo and, on a worker thread, each camera frame in which the scene has changed
and come to rest. The reserved names are combinations that `DetectorSet` puts together.
"""
