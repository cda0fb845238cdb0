"""Scenes and findings, as the page's scripts read them."""

from typing import Any

from colour_learner.attributes import ATTRIBUTES, Role
from colour_learner.values import Belief, Finding, Scene, SceneObject

Json = dict[str, Any]


def scene_json(scene: Scene) -> Json:
    """Convert a scene. Only the topic has its whole beliefs, so that a crowded
    frame stays small.
    """
    topic = scene.object(scene.topic)
    return {
        "objects": [_object_json(thing) for thing in scene.objects],
        "topic": scene.topic,
        "beliefs": {name: _belief_json(b) for name, b in topic.beliefs.items()} if topic else {},
        "width": scene.width,
        "height": scene.height,
        "stamp": scene.stamp_ns / 1e6,
        "problem": scene.problem,
        "looking": scene.looking,
    }


def finding_json(finding: Finding) -> Json:
    return {
        "status": finding.status,
        "reason": finding.reason,
        "unknown_words": finding.unknown_words,
        "matches": [
            {"id": match.object.id, "confidence": float(match.confidence)}
            for match in finding.matches
        ],
    }


def _object_json(thing: SceneObject) -> Json:
    roles = list(Role)
    names = sorted(thing.beliefs, key=lambda name: roles.index(ATTRIBUTES[name].role))
    return {
        "id": thing.id,
        "box": thing.box,
        "outline": thing.outline,
        "view": thing.view and thing.view.id,
        "clump": thing.clump,
        "words": [
            {
                "word": f"“{word}”" if ATTRIBUTES[name].role is Role.NAME else word,
                "attribute": name,
                "sure": _is_sure(thing.beliefs[name], word),
                "confidence": round(float(confidence), 2),
            }
            for name in names
            for word, confidence in _answers(thing.beliefs[name]).items()
        ],
        "unnamed": [n for n in names if ATTRIBUTES[n].asked and not thing.beliefs[n].fits],
    }


def _belief_json(belief: Belief) -> Json:
    """Convert a belief, with the words that the robot would use before its other guesses."""
    answers = _answers(belief)
    others = {g.word: g.confidence for g in belief.guesses if g.word not in answers}
    return {
        "guesses": [
            {"word": word, "confidence": confidence, "chosen": word in answers}
            for word, confidence in (answers | others).items()
        ],
        "novelty": belief.novelty,
    }


def _is_sure(belief: Belief, word: str) -> bool:
    return bool(belief.words[word].sure if word in belief.words else belief.sure)


def _answers(belief: Belief) -> dict[str, float]:
    """List each word that the robot would use for the object, the main one first."""
    main = {belief.answer.word: belief.answer.confidence} if belief.answer else {}
    return main | {word: support.confidence for word, support in belief.words.items()}
