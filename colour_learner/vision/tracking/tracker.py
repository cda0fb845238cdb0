"""Keep each object's identity from frame to frame, and note when it stirs."""

from collections.abc import Callable, Sequence
from math import inf, log

import numpy as np
from scipy.optimize import linear_sum_assignment

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.detector import MOST_OBJECTS
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask
from colour_learner.vision.tracking.appearance import Appearance, colour_gap
from colour_learner.vision.tracking.keyframe import SAME_LOOK, SAME_LOOK_IN_HAND, Sighting
from colour_learner.vision.tracking.motion import Motion
from colour_learner.vision.tracking.track import Observation, Place, Track

GONE = 1.2
"""Seconds for which an object is remembered while its place is plainly empty."""

_HIDDEN = 30.0
"""The same while something covers its place, or the camera looks elsewhere."""
_UNSETTLED_GONE = 0.4
_ON_CAMERA = 6.0
"""Pixels of the small picture."""
_STEADY, _STEADY_IN_HAND = 0.04, 0.12
"""The share of its size that an object may move and still count as steady."""
_RELIT = 0.1
"""The drift in an object's colour from which its view is measured again."""
_MUCH_RELIT = 0.3
"""The drift from which its old view is not to be trusted meanwhile."""
_CHECK_INTERVAL = 0.2
"""Seconds between checks of an object where nothing has stirred."""
_NO_MATCH = 1e6


class Tracker:
    def __init__(self, motion: Motion, new_id: Callable[[], str]) -> None:
        self.tracks: list[Track] = []
        """The visible ones first, in order of prominence."""
        self._motion, self._new_id = motion, new_id
        self._checked_at = -inf

    def update(self, sightings: Sequence[Sighting], frame: Frame, unseen: Mask) -> None:
        """`unseen` is where a missing object may still be: under a hand, or not yet segmented."""
        motion, now = self._motion, frame.time
        self.tracks = [track for track in self.tracks if track.visible or now < track.forget_at]
        if motion.warp is not None:
            for track in self.tracks:
                track.expected = motion.warp[:, :2] @ track.expected + motion.warp[:, 2]
        known = {track.look.detection: track.look for track in self.tracks}
        looks = [
            known.get(sighting.detection)
            or Observation.of(sighting, frame.image.shape, unseen.shape)
            for sighting in sightings
        ]
        check_all = now >= self._checked_at + _CHECK_INTERVAL
        if check_all:
            self._checked_at = now
        pairs = self._pair(looks)
        visible = [
            self._follow(pairs[number], sighting, look, frame, check_all)
            if number in pairs
            else self._start(sighting, look, frame)
            for number, (sighting, look) in enumerate(zip(sightings, looks, strict=True))
        ]
        missing = [track for track in self.tracks if track not in visible]
        for track in missing:
            self._miss(track, unseen, now)
        self.tracks = visible + missing[:MOST_OBJECTS]

    def rename(self, track: Track) -> None:
        """It has turned out to be another object."""
        track.id, track.born = self._new_id(), track.steady_since
        track.view = track.settled_look = None

    def _start(self, sighting: Sighting, look: Observation, frame: Frame) -> Track:
        appearance, now = Appearance(frame.image, look.detection, self._motion.light), frame.time
        return Track(self._new_id(), sighting, look, look.centre, look, appearance, now, now, now)

    def _pair(self, looks: Sequence[Observation]) -> dict[int, Track]:
        same = {track.look: track for track in self.tracks}
        pairs = {number: same[look] for number, look in enumerate(looks) if look in same}
        numbers = [number for number in range(len(looks)) if number not in pairs]
        free = [track for track in self.tracks if track not in pairs.values()]
        if numbers and free:
            moving = self._motion.camera_moving
            costs = np.array([[_cost(track, looks[n], moving) for track in free] for n in numbers])
            for row, column in zip(*linear_sum_assignment(costs), strict=True):
                if costs[row, column] < _NO_MATCH:
                    pairs[numbers[row]] = free[column]
        return pairs

    def _follow(
        self, track: Track, sighting: Sighting, look: Observation, frame: Frame, check: bool
    ) -> Track:
        motion = self._motion
        if motion.warp is not None and track.visible:
            carried, step = (
                _apart(place, track.look.centre) for place in (track.expected, look.centre)
            )
            track.on_camera = track.on_camera + carried if step < 0.3 * carried else 0.0
        stirred = not track.visible or motion.camera_moving or _has_moved(track.resting_look, look)
        if not stirred and (
            check or track.relit or look is not track.look or (motion.stirred & look.mask).any()
        ):
            box = (look if look.touched else track.resting_look).detection.box
            change, drift = track.resting_appearance.compare(frame.image, box, motion.light)
            stirred = change >= (SAME_LOOK_IN_HAND if look.touched else SAME_LOOK)
            track.relit = drift > _RELIT
            track.changing |= drift > _MUCH_RELIT
        jumped = look is not track.look and not look.touched and not track.look.same_shape(look)
        track.unwatched |= not track.visible or look.touched or jumped
        if stirred or not sighting.up_to_date:
            for glance in track.glances:
                glance.cancel()
            track.changing, track.glances = True, []
        if stirred:
            track.steady_since, track.resting_look = frame.time, look
            track.resting_appearance = Appearance(frame.image, look.detection, motion.light)
        track.sighting, track.look, track.expected = sighting, look, look.centre
        track.visible, track.seen_at, track.forget_at = True, frame.time, inf
        return track

    def _miss(self, track: Track, unseen: Mask, now: float) -> None:
        height, width = unseen.shape
        x, y = track.expected.round().astype(int)
        out_of_view = min(x, y, width - x, height - y) < track.look.size / 2
        nearby = masks.window((x, y, x + 1, y + 1), round(track.look.size / 3))
        if track.view is None:
            track.forget_at = track.seen_at + _UNSETTLED_GONE
        elif out_of_view or self._motion.camera_moving or unseen[nearby].any():
            track.forget_at = track.seen_at + _HIDDEN
        else:
            track.forget_at = min(track.forget_at, now + GONE)
        track.visible, track.changing = False, True


def is_on_camera(track: Track) -> bool:
    """A gripper stays where it is in the picture while everything else goes by."""
    if track.on_camera <= _ON_CAMERA:
        return False
    height, width = track.look.mask.shape
    x0, y0, x1, y1 = masks.bounds(track.look.mask)
    return track.look.touched or min(x0, y0, width - x1, height - y1) < 0.3 * min(height, width)


def _has_moved(before: Observation, look: Observation) -> bool:
    allowed = _STEADY_IN_HAND if look.touched else _STEADY
    resized = abs(log(look.size / before.size)) > 2 * allowed
    return resized or _apart(look.centre, before.centre) > max(0.75, allowed * look.size)


def _cost(track: Track, look: Observation, camera_moving: bool) -> float:
    """The sum of distance, colour and size, each as a share of what it may be for one object."""
    away = _apart(look.centre, track.expected)
    if camera_moving and track.visible:
        away = min(away, _apart(look.centre, track.look.centre))
    away /= 1.3 * max(look.size, track.look.size) + (20 if camera_moving else 4)
    if away > 1:
        return _NO_MATCH
    # A change of light may or may not have reached it.
    colour = min(
        colour_gap(track.look.colour, look.colour),
        colour_gap(track.look.raw_colour, look.raw_colour),
    )
    colour /= 2 if camera_moving else 1.3 if look.touched or track.look.touched else 1
    size = abs(log(look.size / track.look.size))
    return away + colour + size + 0.2 * (not track.visible) if max(colour, size) < 1 else _NO_MATCH


def _apart(one: Place, other: Place) -> float:
    return float(np.hypot(*(one - other)))
