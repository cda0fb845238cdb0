"""Features by name.

A feature is a module of this package with a `VERSION` and `load(models)`, which returns a function
from a patch to a vector, and any `OPTIONS` for its `Feature`.
Naming it in `attributes.py` is all that it takes to register it.
The three colour features are the exception: they share `colour.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import numpy as np

from colour_learner.attributes import ATTRIBUTES, attribute_named
from colour_learner.errors import Refusal
from colour_learner.values import Sample, Vector
from colour_learner.vision.samples import Patch, open_sample

Measure = Callable[[Patch], Vector]

_IN_COLOUR_MODULE = {"hsv": "hsv_histogram", "lab": "median_lab", "colour": "colour_feature"}


@dataclass(frozen=True)
class Feature:
    key: str
    """Name and version. Vectors cached under another key are measured again from the samples."""
    measure: Measure
    pooled: bool = True
    """Whether the vectors of several samples can be averaged."""
    sees_turn: bool = False
    """Whether it changes when the picture is turned."""
    bulky: bool = False
    """Too large to be worth storing."""

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[0]

    def extract(self, samples: Sequence[Sample]) -> Vector:
        """The mean over the samples or, where there can be none, the last sample's."""
        if not samples:
            raise Refusal(f"the view has no picture to measure {self.key} from")
        samples = samples if self.pooled else samples[-1:]
        vectors = [self.measure(open_sample(sample)) for sample in samples]
        return np.mean(vectors, axis=0).astype(np.float32)


def load_feature(name: str, models: Path) -> Feature:
    if name in _IN_COLOUR_MODULE:
        colour = import_module("colour_learner.vision.features.colour")
        return Feature(f"{name}.{colour.VERSION}", getattr(colour, _IN_COLOUR_MODULE[name]))
    if name not in _names():
        raise Refusal(f"unknown feature {name!r}; choose from {', '.join(_names())}")
    module = import_module(f"colour_learner.vision.features.{name}")
    return Feature(
        f"{name}.{module.VERSION}", module.load(models), **getattr(module, "OPTIONS", {})
    )


def default_feature(attribute: str, models: Path) -> Feature:
    """What the default learner reads: the pretrained model's feature, if that is installed."""
    entry = attribute_named(attribute)
    if entry.model_feature and (models / entry.model).is_dir():
        return load_feature(entry.model_feature, models)
    return load_feature(entry.feature, models)


def _names() -> list[str]:
    named = {
        name
        for entry in ATTRIBUTES.values()
        for name in (entry.feature, entry.paper_feature, entry.model_feature, *entry.cues)
        if name
    }
    return sorted(named | set(_IN_COLOUR_MODULE))
