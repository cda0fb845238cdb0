"""The attributes that words can name, and the features that each learner reads for them.

`vision/features/registry.py` says how a feature is found from its name.
"""

from dataclasses import dataclass

from colour_learner.errors import Refusal


@dataclass(frozen=True)
class Attribute:
    feature: str
    """What the default learner reads."""
    paper_feature: str
    """What the 2017 paper's classifiers read."""
    model_feature: str | None = None
    """Replaces `feature` once `model` is installed."""
    model: str = ""
    """The pretrained model's folder."""
    needs_colour: bool = False


ATTRIBUTES = {
    "colour": Attribute(feature="colour", paper_feature="hsv", needs_colour=True),
    "shape": Attribute(
        feature="shape", paper_feature="phow", model_feature="embedding", model="dinov2"
    ),
}


def attribute_named(name: str) -> Attribute:
    if name not in ATTRIBUTES:
        raise Refusal(f"unknown attribute {name!r}; choose from {', '.join(ATTRIBUTES)}")
    return ATTRIBUTES[name]
