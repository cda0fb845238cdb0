"""Features by name.

A feature's factory takes the models folder and returns a function from a `Patch` to a vector. Its
module has a `VERSION`, and may have `OPTIONS` for its `Feature`. A module of this package whose
factory is called `load` is registered by naming it in `attributes.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from colour_learner.attributes import ATTRIBUTES, attribute_named
from colour_learner.errors import Refusal
from colour_learner.registry import Registry
from colour_learner.values import Sample, Vector
from colour_learner.vision.samples import Patch, open_sample

Measure = Callable[[Patch], Vector]

_COLOUR_FEATURES = {
    "hsv": f"{__package__}.colour:load_hsv",
    "lab": f"{__package__}.colour:load_lab",
}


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
    """Load a feature by its name, or as `module:factory`."""
    features = _registry()
    module = features.module(name)
    if not hasattr(module, "VERSION"):
        raise Refusal(f"cannot load the feature {name}: its module has no VERSION")
    measure = features.make(name, models)
    return Feature(f"{name}.{module.VERSION}", measure, **getattr(module, "OPTIONS", {}))


def default_feature(attribute: str, models: Path) -> Feature:
    """What the default learner reads: the pretrained model's feature, if that is installed."""
    entry = attribute_named(attribute)
    if entry.model_feature and (models / entry.model).is_dir():
        return load_feature(entry.model_feature, models)
    return load_feature(entry.feature, models)


def _registry() -> Registry[Measure]:
    """The colour features, and every module of this package that an attribute names."""
    named = {
        name: f"{__package__}.{name}:load"
        for entry in ATTRIBUTES.values()
        for name in (entry.feature, entry.paper_feature, entry.model_feature, *entry.cues)
        if name and ":" not in name
    }
    return Registry("feature", named | _COLOUR_FEATURES, "collections.abc:Callable")
