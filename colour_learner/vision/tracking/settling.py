"""Measure an object's view once it is steady, and again whenever it has changed."""

from math import inf

from colour_learner.vision.describing import Describer
from colour_learner.vision.detection import masks
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask
from colour_learner.vision.tracking.appearance import Appearance
from colour_learner.vision.tracking.motion import Motion
from colour_learner.vision.tracking.sharpness import edge_width
from colour_learner.vision.tracking.track import Track

SETTLE = 0.4
"""Seconds for which an object must be steady."""
ALL_SETTLED = 2.0
"""Seconds after the last change within which all that will settle has done so."""

_GLANCES = 2
"""Frames that make one view. Their mean has less of the sensor's noise."""
_BETWEEN_GLANCES = 0.09
_FIRST_GLANCE = SETTLE - 0.12
_BETWEEN_RELIGHTINGS = 0.5
"""Seconds. Under a flickering light, views would be measured all the time."""
_WIDEST_EDGE = 7.0
"""Pixels at 640 across. An object with wider edges is blurred."""


def wants_glance(track: Track, now: float) -> bool:
    if not (track.visible and track.sighting.up_to_date) or len(track.glances) >= _GLANCES:
        return False
    relight = track.relit and now >= track.viewed_at + _BETWEEN_RELIGHTINGS
    ready_at = max(track.steady_since + _FIRST_GLANCE, track.glanced_at + _BETWEEN_GLANCES)
    return (track.changing or relight or bool(track.glances)) and now >= ready_at


def glance(track: Track, frame: Frame, motion: Motion, describer: Describer) -> None:
    """Start to measure the object in this frame, unless it is blurred."""
    detection, track.glanced_at = track.look.detection, frame.time
    width = edge_width(frame.image, detection.box)
    # The memory of a sharper look fades, in case the focus has changed for good.
    track.sharpest = min(width, 1.1 * track.sharpest)
    if width <= min(_WIDEST_EDGE, 1.5 * track.sharpest + 1):
        if not track.glances:
            track.resting_look = track.look
            track.resting_appearance = Appearance(frame.image, detection, motion.light)
        track.glances.append(describer.start_glance(frame.image, detection))


def is_measured(track: Track, longest_wait: float) -> bool:
    if len(track.glances) < _GLANCES or not track.visible:
        return False
    return longest_wait < inf or all(glance.done() for glance in track.glances)


def was_swapped(track: Track, others: Mask) -> bool:
    """Whether another outline has taken its place unseen. Another colour starts a new track."""
    before, look = track.settled_look, track.look
    crowded = look.touched or (masks.grown(look.mask) & others).any()
    return bool(before and not crowded and track.unwatched and not before.same_shape(look))


def settle(track: Track, others: Mask, now: float, describer: Describer) -> None:
    """Make its glances its view. `others` is where the other objects are."""
    track.view = describer.view([glance.result() for glance in track.glances])
    track.glances, track.viewed_at, track.changing, track.relit = [], now, False, False
    if not (track.look.touched or (masks.grown(track.look.mask) & others).any()):
        track.settled_look, track.unwatched = track.look, False
