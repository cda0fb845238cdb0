"""The attributes that words can name, and the features that each learner reads for them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attribute:
    feature: str
    """What the default learner reads."""
    paper_feature: str
    """What the 2017 paper's classifiers read."""
    model_feature: str | None = None
    """Replaces `feature` once its pretrained model is installed."""
    needs_colour: bool = False


ATTRIBUTES = {
    "colour": Attribute(feature="colour", paper_feature="hsv", needs_colour=True),
    "shape": Attribute(feature="shape", paper_feature="phow", model_feature="embedding"),
}
