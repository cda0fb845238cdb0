"""What `describe` prints about one object."""

from collections.abc import Sequence
from typing import Any

from colour_learner.attributes import ATTRIBUTES, Count
from colour_learner.values import Belief, SceneObject


def words_json(thing: SceneObject, attributes: Sequence[str]) -> dict[str, Any]:
    """Give each attribute's word or null, and a list under its plural if there can be several."""

    def word(name: str, confidence: float, sure: bool) -> dict[str, Any]:
        return {"word": name, "confidence": round(confidence, 4), "sure": sure and not thing.clump}

    entry: dict[str, Any] = {}
    for name in attributes:
        belief, count = thing.beliefs.get(name, Belief()), ATTRIBUTES[name].count
        if count is not Count.ANY:
            answer = belief.answer
            entry[name] = answer and word(answer.word, answer.confidence, belief.sure)
        if count in (Count.PER_AREA, Count.ANY):
            entry[f"{name}s"] = [word(w, s.confidence, s.sure) for w, s in belief.words.items()]
    return entry


def object_text(thing: SceneObject) -> str:
    """Describe an object as "red (0.99) and white (0.95), can? (0.71) at [...]".

    "?" marks doubt.
    """
    phrases = []
    for name, belief in thing.beliefs.items():
        words = [(word, s.confidence, s.sure) for word, s in belief.words.items()]
        if belief.answer and not words:
            words = [(belief.answer.word, belief.confidence, belief.sure)]
        said = (f"{w}{'' if sure and not thing.clump else '?'} ({c:.2f})" for w, c, sure in words)
        if words or ATTRIBUTES[name].asked:
            phrases.append(" and ".join(said) or f"no {name} word")
    return f"{', '.join(phrases) or 'an object'} at {list(thing.box)}"
