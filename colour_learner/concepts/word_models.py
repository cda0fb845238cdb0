"""Choose the model for an attribute's words, by how many of them an object has."""

from functools import partial

from colour_learner.attributes import Count, attribute_named
from colour_learner.concepts.colours import ColourModel
from colour_learner.concepts.default import DefaultLearner
from colour_learner.concepts.individuals import IndividualModel
from colour_learner.concepts.learners import make_learner
from colour_learner.concepts.nouns import OneWordModel
from colour_learner.concepts.traits import TraitModel
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.concepts.word_model import Stored, WordModel
from colour_learner.vision.features.colour import white_balanced


def make_word_model(attribute: str, learner: str, feature: str, stored: Stored) -> WordModel:
    """Make an attribute's model. The papers' learners get no feature but the one named."""
    entry = attribute_named(attribute)
    if entry.count is Count.ANY:
        return TraitModel(feature, stored, entry.cues)
    if entry.count is Count.AT_MOST_ONE:
        return IndividualModel(feature, stored)
    if (learner, feature) == ("default", "colour"):
        # Its own examples tell it whether a tint comes from the lamp or from the table.
        vocabulary = Vocabulary(partial(DefaultLearner, alternative=white_balanced))
    else:
        vocabulary = Vocabulary(partial(make_learner, learner))
    if entry.count is Count.PER_AREA:
        return ColourModel(feature, stored, vocabulary, by_area=feature == "colour")
    by_print = learner == "default" and "keypoints" in entry.cues
    return OneWordModel(feature, stored, vocabulary, by_print)
