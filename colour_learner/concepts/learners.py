"""The learners by name, and the feature that each one reads."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from colour_learner.attributes import attribute_named
from colour_learner.concepts.learner import Learner
from colour_learner.errors import Refusal
from colour_learner.registry import Registry

if TYPE_CHECKING:
    from colour_learner.vision.features.registry import Feature

LEARNERS = Registry[Learner](
    "learner",
    {
        "default": "colour_learner.concepts.default:DefaultLearner",
        "sgd": "colour_learner.concepts.sgd:SgdLearner",
        "prototypes": "colour_learner.concepts.prototypes:PrototypeLearner",
    },
    "colour_learner.concepts.learner:Learner",
)
"""A learner is created with no arguments."""


def make_learner(name: str) -> Learner:
    return LEARNERS.make(name)


def feature_for(learner_name: str, attribute: str, models: Path) -> Feature:
    # The language games make learners but see no pixels, so they need not load OpenCV.
    from colour_learner.vision.features.registry import default_feature, load_feature

    LEARNERS.check(learner_name)
    entry = attribute_named(attribute)
    if learner_name == "sgd" and entry.paper_feature:
        return load_feature(entry.paper_feature, models)
    if learner_name == "prototypes":
        if not entry.needs_colour:
            raise Refusal(f"the prototypes learner learns colours, not {attribute} words")
        return load_feature("lab", models)
    return default_feature(attribute, models)
