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
"""Early enough for the last glance to be taken as the object settles."""
_BETWEEN_RELIGHTINGS = 0.5
"""Seconds. Under a flickering light, views would be measured all the time."""
_WIDEST_EDGE = 7.0
"""Pixels at 640 across. An object with wider edges is blurred."""
_SHARPNESS_FADE = 1.1
"""The memory of a sharper look fades by this factor a glance, in case the focus has changed."""
_BLURRED = 1.5
"""An edge this much wider than the object's sharpest is blurred by motion."""


def wants_glance(track: Track, now: float) -> bool:
    """Whether an object is due to be measured in one more frame."""
    if not (track.visible and track.sighting.up_to_date) or len(track.glances) >= _GLANCES:
        return False
    relight = track.relit and now >= track.viewed_at + _BETWEEN_RELIGHTINGS
    ready_at = max(track.steady_since + _FIRST_GLANCE, track.glanced_at + _BETWEEN_GLANCES)
    return (track.changing or relight or bool(track.glances)) and now >= ready_at


def glance(track: Track, frame: Frame, motion: Motion, describer: Describer) -> None:
    """Start to measure the object in this frame, unless it is blurred."""
    detection, track.glanced_at = track.observation.detection, frame.time
    width = edge_width(frame.image, detection.box)
    track.sharpest = min(width, _SHARPNESS_FADE * track.sharpest)
    if width <= min(_WIDEST_EDGE, _BLURRED * track.sharpest + 1):
        if not track.glances:
            track.resting_observation = track.observation
            track.resting_appearance = Appearance(frame.image, detection, motion.light)
        track.glances.append(describer.start_glance(frame, detection))


def is_measured(track: Track, longest_wait: float) -> bool:
    """Whether its glances are in. A recording waits for them, so they need only have begun."""
    if len(track.glances) < _GLANCES or not track.visible:
        return False
    return longest_wait < inf or all(glance.done() for glance in track.glances)


def was_swapped(track: Track, others: Mask) -> bool:
    """Whether another outline has taken its place unseen. Another colour starts a new track."""
    before, observation = track.settled_observation, track.observation
    crowded = observation.touched or (masks.grown(observation.mask) & others).any()
    return bool(before and not crowded and track.unwatched and not before.same_shape(observation))


def settle(track: Track, others: Mask, now: float, describer: Describer) -> None:
    """Make its glances its view. `others` is where the other objects are."""
    track.view = describer.view([glance.result() for glance in track.glances])
    track.glances, track.viewed_at, track.changing, track.relit = [], now, False, False
    if not (track.observation.touched or (masks.grown(track.observation.mask) & others).any()):
        track.settled_observation, track.unwatched = track.observation, False
