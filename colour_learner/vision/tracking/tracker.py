"""Keep each object's identity from sighting to sighting, and note when it stirs."""

from collections.abc import Callable
from math import inf, log

import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.ranking import MOST_OBJECTS
from colour_learner.vision.tracking.camera_motion import Warp
from colour_learner.vision.tracking.track import Look, Place, Track, colour_gap, same_shape
from colour_learner.vision.tracking.watcher import Sighting

GONE = 1.2
"""Seconds for which an object is remembered while its place is plainly empty."""
_HIDDEN = 30.0
"""The same while a limb covers its place, or the camera looks elsewhere."""
_JUST_BORN = 0.4
_ON_CAMERA = 6.0
"""Pixels of the small picture."""


class Tracker:
    def __init__(self, new_id: Callable[[], str]) -> None:
        self.tracks: list[Track] = []
        """The visible ones first, in order of prominence."""
        self._new_id = new_id

    def update(self, sighting: Sighting, now: float) -> None:
        picture, near_limbs = sighting.layout.picture, masks.grown(sighting.limbs, 2)
        looks = [Look.at(picture, blob, near_limbs) for blob in sighting.layout.blobs]
        for track in self.tracks:
            track.light = track.light + sighting.light
            if sighting.warp is not None:
                track.expected = _warped(track.expected, sighting.warp)
                track.rest = _warped(track.rest, sighting.warp)
            if sighting.camera_moving and now < track.born + _JUST_BORN:
                track.shown_at = -inf  # The move brought it into view.

        self.tracks = [t for t in self.tracks if t.visible or now < t.forget_at]
        pairs = self._pair(looks, sighting.camera_moving)
        visible = [
            self._follow(pairs[number], look, sighting, now)
            if number in pairs
            else self._start(look, now, shown=not sighting.camera_moving)
            for number, look in enumerate(looks)
        ]
        missing = [track for track in self.tracks if track not in visible]
        for track in missing:
            _miss(track, sighting, now)
        self.tracks = visible + missing[:MOST_OBJECTS]

    def hold(self, now: float) -> None:
        """The last sighting still holds."""
        for track in self.tracks:
            if track.visible:
                track.seen_at = now

    def restart(self, track: Track) -> None:
        """It has turned out to be another object, just shown."""
        fresh = self._start(track.look, track.steady_since, shown=True)
        self.tracks[self.tracks.index(track)] = fresh

    def _start(self, look: Look, now: float, shown: bool) -> Track:
        track = Track(self._new_id(), look, look.centre, look.centre, look.size, now, now, now)
        track.shown_at = now if shown else -inf
        return track

    def _pair(self, looks: list[Look], camera_moving: bool) -> dict[int, Track]:
        costs = [
            (cost, number, order)
            for number, look in enumerate(looks)
            for order, track in enumerate(self.tracks)
            if (cost := _cost(track, look, camera_moving)) < inf
        ]
        pairs: dict[int, Track] = {}
        for _, number, order in sorted(costs):
            if number not in pairs and self.tracks[order] not in pairs.values():
                pairs[number] = self.tracks[order]
        return pairs

    def _follow(self, track: Track, look: Look, sighting: Sighting, now: float) -> Track:
        step = _apart(look.centre, track.look.centre)
        if sighting.warp is not None and track.visible:
            carried = _apart(track.expected, track.look.centre)
            track.on_camera = track.on_camera + carried if step < 0.3 * carried else 0.0
        shifted = _apart(look.centre, track.rest)
        resized = abs(log(look.size / track.rest_size)) > (0.12 if look.touched else 0.06)
        before = track.look.blob
        redrawn = masks.area(before.whole ^ look.blob.whole) > 0.08 * look.blob.area
        # A hand trembles, and may.
        stirred = shifted > max(1.0, (0.12 if look.touched else 0.04) * look.size) or resized
        jumped = not track.visible or (
            redrawn and not look.touched and not same_shape(before, look.blob)
        )
        if stirred or jumped or sighting.camera_moving:
            for glance in track.glances:
                glance.cancel()
            track.steady_since, track.up_to_date, track.glances = now, False, []
            track.rest, track.rest_size = look.centre, look.size
        if sighting.camera_moving:
            track.settled_look = None  # From elsewhere it has another outline.
        track.vanished |= jumped
        track.handled |= look.touched
        track.look, track.expected, track.light = look, look.centre, track.light * 0
        track.visible, track.seen_at, track.forget_at = True, now, inf
        return track


def _miss(track: Track, sighting: Sighting, now: float) -> None:
    height, width = sighting.limbs.shape
    x, y = track.expected.round().astype(int)
    reach = track.look.size
    out_of_view = min(x, y, width - x, height - y) < reach and track.settled_look is None
    nearby = masks.window((x, y, x + 1, y + 1), round(reach / 3))
    hidden = out_of_view or sighting.camera_moving or sighting.limbs[nearby].any()
    if track.settled is None:
        track.forget_at = track.seen_at + _JUST_BORN
    elif hidden:
        track.forget_at = track.seen_at + _HIDDEN
    else:
        track.forget_at = min(track.forget_at, now + GONE)
    track.visible = False


def is_on_camera(track: Track) -> bool:
    """A gripper stays where it is in the picture while everything else goes by."""
    height, width = track.look.blob.mask.shape
    x0, y0, x1, y1 = track.look.blob.box
    at_side = min(x0, y0, width - x1, height - y1) < 0.3 * min(height, width)
    return track.on_camera > _ON_CAMERA and (at_side or track.look.touched)


def _cost(track: Track, look: Look, camera_moving: bool) -> float:
    away = _apart(look.centre, track.expected)
    if camera_moving and track.visible:
        away = min(away, _apart(look.centre, track.look.centre))
    away /= 1.3 * max(look.size, track.look.size) + (20 if camera_moving else 4)
    if away > 1:
        return inf
    colour = colour_gap(track, look) / (
        2 if camera_moving else 1.3 if look.touched or track.look.touched else 1
    )
    size = abs(log(look.size / track.look.size))
    return away + colour + size + 0.2 * (not track.visible) if colour < 1 and size < 0.9 else inf


def _warped(place: Place, warp: Warp) -> Place:
    return warp[:, :2] @ place + warp[:, 2]


def _apart(one: Place, other: Place) -> float:
    return float(np.hypot(*(one - other)))
