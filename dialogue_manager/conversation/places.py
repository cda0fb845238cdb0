"""Objects by where they are in the picture: "the one on the left"."""

from collections.abc import Sequence

from colour_learner.values import SceneObject
from dialogue_manager.language.lexicon import read_data

_PLACES = read_data("grammar")["places"]
_ORDINALS: list[str] = _PLACES["ordinals"].split()
_SIDES: dict[str, list[str]] = {side: words.split() for side, words in _PLACES["sides"].items()}


def _across(thing: SceneObject) -> float:
    return (thing.box[0] + thing.box[2]) / 2


def _down(thing: SceneObject) -> float:
    return (thing.box[1] + thing.box[3]) / 2


def _area(thing: SceneObject) -> float:
    return (thing.box[2] - thing.box[0]) * (thing.box[3] - thing.box[1])


def _in_a_column(things: Sequence[SceneObject]) -> bool:
    width, height = (max(map(axis, things)) - min(map(axis, things)) for axis in (_across, _down))
    return height > 2 * width


def place_of(thing: SceneObject, things: Sequence[SceneObject]) -> str | None:
    """None where there are too many to count along."""
    column = _in_a_column(things)
    order = [each.id for each in sorted(things, key=_down if column else _across)]
    index = order.index(thing.id)
    first, last = ("at the top", "at the bottom") if column else ("on the left", "on the right")
    if index in (0, len(order) - 1):
        return f"the one {last if index else first}"
    if len(order) == 3:
        return "the one in the middle"
    if index >= len(_ORDINALS):
        return None
    return f"the {_ORDINALS[index]} one from the {first.split()[-1]}"


def object_at(place: str, things: Sequence[SceneObject], topic: str | None) -> SceneObject | None:
    words = place.split()
    side = next((side for w in reversed(words) for side in _SIDES if w in _SIDES[side]), None)
    if not things or side is None:
        return None
    if side == "other":
        others = [thing for thing in things if thing.id != topic]
        return others[0] if len(others) == 1 else None
    if side == "middle":
        order = sorted(things, key=_down if _in_a_column(things) else _across)
        return order[len(order) // 2] if len(order) % 2 else None
    axis = {"left": _across, "right": _across, "top": _down, "bottom": _down}.get(side, _area)
    order = sorted(things, key=axis, reverse=side in ("right", "bottom", "biggest"))
    index = next((_ORDINALS.index(word) for word in words if word in _ORDINALS), 0)
    return order[index] if index < len(order) else None
