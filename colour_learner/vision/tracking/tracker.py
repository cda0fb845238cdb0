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
"""The same for one that never settled."""
_ON_CAMERA = 6.0
"""Pixels of the small picture that the view must move without a thing for it to be the robot's."""
_LEFT_BEHIND = 0.3
"""A thing that moves by less than this share of the view's motion has not moved with it."""
_GRIPPER_BAND = 0.3
"""The share of the picture, from its border, within which a gripper begins."""
_JITTER = 0.75
"""Pixels by which a still object's centre may move."""
_STEADY, _STEADY_IN_HAND = 0.04, 0.12
"""The share of its size that an object may move and still count as steady."""
_RELIT = 0.1
"""The drift in an object's colour from which its view is measured again."""
_MUCH_RELIT = 0.3
"""The drift from which its old view is not to be trusted meanwhile."""
_CHECK_INTERVAL = 0.2
"""Seconds between checks of an object where nothing has stirred."""
_REACH, _SLACK, _SLACK_IF_MOVING = 1.3, 4, 20
"""How far an object may go between frames: in its own sizes, plus pixels."""
_COLOUR_IF_TOUCHED, _COLOUR_IF_MOVING = 1.3, 2
"""How much more its colour may vary in a hand, and while the camera moves."""
_MISSING_COST = 0.2
"""Of two tracks that fit alike, the visible one is preferred."""
_NO_MATCH = 1e6


class Tracker:
    def __init__(self, motion: Motion, new_id: Callable[[], str]) -> None:
        self.tracks: list[Track] = []
        """The visible ones first, in order of prominence."""
        self._motion, self._new_id = motion, new_id
        self._checked_at = -inf

    def update(self, sightings: Sequence[Sighting], frame: Frame, unseen: Mask) -> None:
        """Match sightings to tracks. A missing object may still be where it is `unseen`."""
        motion, now = self._motion, frame.time
        self.tracks = [track for track in self.tracks if track.visible or now < track.forget_at]
        if motion.warp is not None:
            for track in self.tracks:
                track.expected = motion.warp[:, :2] @ track.expected + motion.warp[:, 2]
        known = {track.observation.detection: track.observation for track in self.tracks}
        observations = [
            known.get(sighting.detection)
            or Observation.of(sighting, frame.image.shape, unseen.shape)
            for sighting in sightings
        ]
        check_all = now >= self._checked_at + _CHECK_INTERVAL
        if check_all:
            self._checked_at = now
        pairs = self._pair(observations)
        visible = [
            self._follow(pairs[number], sighting, observation, frame, check_all)
            if number in pairs
            else self._start(sighting, observation, frame)
            for number, (sighting, observation) in enumerate(
                zip(sightings, observations, strict=True)
            )
        ]
        missing = [track for track in self.tracks if track not in visible]
        for track in missing:
            self._miss(track, unseen, now)
        self.tracks = visible + missing[:MOST_OBJECTS]

    def rename(self, track: Track) -> None:
        """Give a track a new id, as it has turned out to be another object."""
        track.id, track.born = self._new_id(), track.steady_since
        track.view = track.settled_observation = None

    def _start(self, sighting: Sighting, observation: Observation, frame: Frame) -> Track:
        appearance, now = (
            Appearance(frame.image, observation.detection, self._motion.light),
            frame.time,
        )
        return Track(
            self._new_id(),
            sighting,
            observation,
            observation.centre,
            observation,
            appearance,
            now,
            now,
            now,
        )

    def _pair(self, observations: Sequence[Observation]) -> dict[int, Track]:
        """Assign tracks to observations, by the Hungarian method where they are not the same."""
        same = {track.observation: track for track in self.tracks}
        pairs = {
            number: same[observation]
            for number, observation in enumerate(observations)
            if observation in same
        }
        numbers = [number for number in range(len(observations)) if number not in pairs]
        free = [track for track in self.tracks if track not in pairs.values()]
        if numbers and free:
            moving = self._motion.camera_moving
            costs = np.array(
                [[_cost(track, observations[n], moving) for track in free] for n in numbers]
            )
            for row, column in zip(*linear_sum_assignment(costs), strict=True):
                if costs[row, column] < _NO_MATCH:
                    pairs[numbers[row]] = free[column]
        return pairs

    def _follow(
        self, track: Track, sighting: Sighting, observation: Observation, frame: Frame, check: bool
    ) -> Track:
        motion = self._motion
        if motion.warp is not None and track.visible:
            carried, step = (
                _apart(place, track.observation.centre)
                for place in (track.expected, observation.centre)
            )
            track.on_camera = track.on_camera + carried if step < _LEFT_BEHIND * carried else 0.0
        stirred = (
            not track.visible
            or motion.camera_moving
            or _has_moved(track.resting_observation, observation)
        )
        if not stirred and (
            check
            or track.relit
            or observation is not track.observation
            or (motion.stirred & observation.mask).any()
        ):
            box = (observation if observation.touched else track.resting_observation).detection.box
            change, drift = track.resting_appearance.compare(frame.image, box, motion.light)
            stirred = change >= (SAME_LOOK_IN_HAND if observation.touched else SAME_LOOK)
            track.relit = drift > _RELIT
            track.changing |= drift > _MUCH_RELIT
        jumped = (
            observation is not track.observation
            and not observation.touched
            and not track.observation.same_shape(observation)
        )
        track.unwatched |= not track.visible or observation.touched or jumped
        if stirred or not sighting.up_to_date:
            for glance in track.glances:
                glance.cancel()
            track.changing, track.glances = True, []
        if stirred:
            track.steady_since, track.resting_observation = frame.time, observation
            track.resting_appearance = Appearance(frame.image, observation.detection, motion.light)
        track.sighting, track.observation, track.expected = (
            sighting,
            observation,
            observation.centre,
        )
        track.visible, track.seen_at, track.forget_at = True, frame.time, inf
        return track

    def _miss(self, track: Track, unseen: Mask, now: float) -> None:
        height, width = unseen.shape
        x, y = track.expected.round().astype(int)
        out_of_view = min(x, y, width - x, height - y) < track.observation.size / 2
        nearby = masks.window((x, y, x + 1, y + 1), round(track.observation.size / 3))
        if track.view is None:
            track.forget_at = track.seen_at + _UNSETTLED_GONE
        elif out_of_view or self._motion.camera_moving or unseen[nearby].any():
            track.forget_at = track.seen_at + _HIDDEN
        else:
            track.forget_at = min(track.forget_at, now + GONE)
        track.visible, track.changing = False, True


def is_on_camera(track: Track) -> bool:
    """Whether it is part of the robot: a gripper stays in the picture while all else goes by."""
    if track.on_camera <= _ON_CAMERA:
        return False
    height, width = track.observation.mask.shape
    x0, y0, x1, y1 = masks.bounds(track.observation.mask)
    to_border = min(x0, y0, width - x1, height - y1)
    return track.observation.touched or to_border < _GRIPPER_BAND * min(height, width)


def _has_moved(before: Observation, observation: Observation) -> bool:
    allowed = _STEADY_IN_HAND if observation.touched else _STEADY
    resized = abs(log(observation.size / before.size)) > 2 * allowed
    return resized or _apart(observation.centre, before.centre) > max(
        _JITTER, allowed * observation.size
    )


def _cost(track: Track, observation: Observation, camera_moving: bool) -> float:
    """The sum of distance, colour and size, each as a share of what it may be for one object."""
    away = _apart(observation.centre, track.expected)
    if camera_moving and track.visible:
        away = min(away, _apart(observation.centre, track.observation.centre))
    away /= _REACH * max(observation.size, track.observation.size) + (
        _SLACK_IF_MOVING if camera_moving else _SLACK
    )
    if away > 1:
        return _NO_MATCH
    # A change of light may or may not have reached it.
    colour = min(
        colour_gap(track.observation.colour, observation.colour),
        colour_gap(track.observation.raw_colour, observation.raw_colour),
    )
    if camera_moving:
        colour /= _COLOUR_IF_MOVING
    elif observation.touched or track.observation.touched:
        colour /= _COLOUR_IF_TOUCHED
    size = abs(log(observation.size / track.observation.size))
    if max(colour, size) >= 1:
        return _NO_MATCH
    return away + colour + size + _MISSING_COST * (not track.visible)


def _apart(one: Place, other: Place) -> float:
    return float(np.hypot(*(one - other)))
