"""Put the robot's own queries into words: "the red cube on the left"."""

from colour_learner.attributes import ATTRIBUTES, Role
from colour_learner.grounding.query import SIZES, Direction, Query, Rank, Row, Towards
from colour_learner.values import Label
from dialogue_manager.language.nominals import WORDS
from dialogue_manager.language.object_names import with_article

_SIDEWAYS = (Direction.LEFT, Direction.RIGHT)
_DISTANCES = {Direction.NEAR: "closest to you", Direction.FAR: "furthest from you"}
_REGIONS = {
    Direction.NEAR: "near you",
    Direction.FAR: "far from you",
    Direction.MIDDLE: "in the middle",
}


def describe(query: Query) -> str:
    """Word a query from `grounding.discrimination`. A side that has an owner is the tutor's."""
    before, head, after, row = [], "one", [], ""
    for each in query.constraints:
        if isinstance(each, Label) and ATTRIBUTES[each.attribute].role is Role.ADJECTIVE:
            before.append(each.word)
        elif isinstance(each, Label):
            head = each.word
        elif isinstance(each, Towards) and each.direction in SIZES:
            before.insert(0, each.direction)
        elif isinstance(each, Towards):
            preposition = "on" if each.direction in _SIDEWAYS else "at"
            after.append(_REGIONS.get(each.direction) or f"{preposition} {_side(each)}")
        elif isinstance(each, Row):
            row = _row(each)
        elif isinstance(each, Rank):
            ordinal = _ordinal(each.place) if each.place > 1 else ""
            if each.direction in _DISTANCES:
                after.append(f"{ordinal} {_DISTANCES[each.direction]}".strip())
            elif not ordinal:
                after.append(f"furthest to {_side(each)}")
            elif after:
                after.append(f"{ordinal} from {_side(each)}")
            else:
                before.insert(0, ordinal)
                after.append(f"from {_side(each)}")
    text = " ".join((*before, head, " and ".join(after), row)).strip()
    return with_article(text) if query.plural else f"the {text}"


def _row(row: Row) -> str:
    if row.direction in _DISTANCES and row.place == 1:
        return f"in the row {_DISTANCES[row.direction]}"
    if row.direction in _DISTANCES:
        return f"in the {_ordinal(row.place)} row {_DISTANCES[row.direction]}"
    if row.place == 1:
        return f"in the {row.direction} row"
    return f"in the {_ordinal(row.place)} row from {_side(row)}"


def _side(place: Towards | Rank | Row) -> str:
    return f"{'your' if place.whose else 'the'} {place.direction}"


def _ordinal(place: int) -> str:
    if place <= len(WORDS["ordinals"]):
        return WORDS["ordinals"][place - 1]
    return (
        f"{place}{'th' if place % 100 < 20 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
    )
