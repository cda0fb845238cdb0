"""The learners by name, and the feature that each one reads."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from colour_learner.attributes import attribute_named
from colour_learner.concepts.learner import Learner
from colour_learner.errors import Refusal

if TYPE_CHECKING:
    from colour_learner.vision.features.registry import Feature

LEARNERS = {
    "default": ("default", "DefaultLearner"),
    "sgd": ("sgd", "SgdLearner"),
    "prototypes": ("prototypes", "PrototypeLearner"),
}
"""Each learner's module in this package, imported only when it is chosen, and its class."""


def make_learner(name: str) -> Learner:
    _check(name)
    module, learner = LEARNERS[name]
    return getattr(import_module(f"{__package__}.{module}"), learner)()


def feature_for(learner_name: str, attribute: str, models: Path) -> Feature:
    # The language games make learners but see no pixels, so they need not load OpenCV.
    from colour_learner.vision.features.registry import default_feature, load_feature

    _check(learner_name)
    entry = attribute_named(attribute)
    if learner_name == "sgd" and entry.paper_feature:
        return load_feature(entry.paper_feature, models)
    if learner_name == "prototypes":
        if not entry.needs_colour:
            raise Refusal(f"the prototypes learner learns colours, not {attribute} words")
        return load_feature("lab", models)
    return default_feature(attribute, models)


def _check(name: str) -> None:
    if name not in LEARNERS:
        raise Refusal(f"unknown learner {name!r}; choose from {', '.join(LEARNERS)}")
