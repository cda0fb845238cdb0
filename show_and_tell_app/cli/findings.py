"""Places, search results and commands as JSON."""

from typing import Any

from colour_learner.values import Finding, Match, SceneObject
from dialogue_manager.acts import Command


def place_json(thing: SceneObject) -> dict[str, Any]:
    """Give an object's place in metres, or nothing without depth."""
    if not (thing.position and thing.size):
        return {}
    entry: dict[str, Any] = {"position": _rounded(thing.position), "size": _rounded(thing.size)}
    if box := thing.oriented_box:
        entry["oriented_box"] = {
            "centre": _rounded(box.centre),
            "orientation": _rounded(box.orientation),
            "size": _rounded(box.size),
            "yaw": round(box.yaw, 4),
        }
    return entry


def match_json(match: Match) -> dict[str, Any]:
    thing = match.object
    entry = {"id": thing.id, "box": thing.box, "outline": thing.outline}
    return entry | {"confidence": round(match.confidence, 4), **place_json(thing)}


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "status": finding.status,
        "matches": list(map(match_json, finding.matches)),
        "unknown_words": finding.unknown_words,
        **({"reason": finding.reason} if finding.reason else {}),
    }


def command_json(command: Command) -> dict[str, Any]:
    return {
        "verb": command.verb,
        "match": command.match and match_json(command.match),
        "destination": command.destination,
        "landmark": command.landmark and match_json(command.landmark),
    }


def _rounded(numbers: tuple[float, ...]) -> list[float]:
    return [round(float(number), 4) for number in numbers]
