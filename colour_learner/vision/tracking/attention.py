"""Choose the object that is being shown: the one that was last put down, held up or moved."""

from collections.abc import Sequence
from math import inf

import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, edge_strength
from colour_learner.vision.samples import Mask
from colour_learner.vision.tracking.keyframe import Keyframe
from colour_learner.vision.tracking.motion import CHANGED, Motion
from colour_learner.vision.tracking.registration import register, warped
from colour_learner.vision.tracking.track import Track

_TOGETHER = 0.15
"""Seconds within which things count as shown at once."""
_PATIENCE = 1.5
"""Seconds for which one of them waits for the others to settle."""
_NEW_OUTLINE = 0.25
"""The share of an object's outline that was not there before, from which it has come or moved."""
_STRONGER_EDGE = (1.4, 0.03)
"""The factor and the step by which an edge must grow to be a new one."""
_CUT_BY_BORDER = 0.08
"""The share of its outline along the picture's border from which a thing reaches in."""
_NEW_PIXELS = 0.12
"""The share of an object that must have changed for it to have been shown."""
_OTHER_COLOUR = 2 * CHANGED
"""A change of colour that no shadow or lamp explains."""


class Attention:
    """Remembers what each place last showed, so that what is only uncovered again is not new."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._planes = motion.thumbnail.picture.planes.copy()
        self._light = motion.light
        self._view = motion.thumbnail.picture
        """The picture with which the remembered one lines up."""
        self._seen = np.zeros(self._planes.shape[:2], bool)
        self._opening = True
        """No dialogue has begun, so what was there from the start counts as shown."""
        self._shown: dict[Track, float] = {}

    def look_afresh(self) -> None:
        """Start again after the camera has moved. What that brings into view was not shown."""
        self._view = self._motion.thumbnail.picture
        self._remember(np.ones_like(self._seen))
        self._motion.moved_at[:] = -inf
        self.forget_shown()

    def remember(self, keyframe: Keyframe, bare: Mask) -> None:
        """Note what a keyframe shows where it is `bare` of objects and people."""
        self._line_up(keyframe.thumbnail.picture)
        self._relight()
        planes = keyframe.thumbnail.picture.planes + (self._light - keyframe.light)
        np.copyto(self._planes, planes, where=bare[..., None])
        self._seen |= bare

    def note_settled(self, track: Track, is_new: bool, swapped: bool) -> None:
        """Record an object that has come to rest as shown, if it has really come or moved."""
        mask = track.observation.mask
        # What reaches in from outside the picture is an arm, unless an arm holds it.
        if not mask.any() or (
            masks.border_share(mask, 1) > _CUT_BY_BORDER and not track.observation.touched
        ):
            return
        self._line_up(self._motion.thumbnail.picture)
        moved_at = self._motion.moved_at[mask]
        has_come = swapped or self._has_come(mask, is_new)
        if has_come and (moved_at > -inf).mean() > _NEW_PIXELS:
            self._shown[track] = float(np.median(moved_at[moved_at > -inf]))
        elif self._opening and is_new:
            self._shown[track] = -inf
        if has_come:
            self._remember(masks.grown(mask))

    def forget_shown(self) -> None:
        self._shown, self._opening = {}, False

    def choose(self, tracks: Sequence[Track], now: float) -> Track | None:
        """Return the object to talk about, once for each showing. `tracks` come by prominence."""
        self._shown = {t: at for t, at in self._shown.items() if t in tracks and not t.changing}
        unsettled = [t for t in tracks if t.visible and t.changing and t.sighting.up_to_date]
        if not self._shown or (
            any(now < track.steady_since + _PATIENCE for track in unsettled)
            and now < min(track.viewed_at for track in self._shown) + _PATIENCE
        ):
            return None
        latest = max(self._shown.values())
        chosen = next(t for t in tracks if self._shown.get(t, np.nan) >= latest - _TOGETHER)
        self.forget_shown()
        return chosen

    def _has_come(self, mask: Mask, is_new: bool) -> bool:
        if masks.share_in(mask, self._seen) < 0.5:
            return is_new
        thumbnail, edges = self._motion.thumbnail, edge_strength(self._planes)
        apart = thumbnail.difference(self._planes, edges)[mask]
        outline = mask & ~masks.shrunk(mask)
        gain, step = _STRONGER_EDGE
        gained = thumbnail.picture.edges[outline] > gain * edges[outline] + step
        has_moved = gained.mean() > _NEW_OUTLINE and (apart > CHANGED / 2).mean() > _NEW_PIXELS
        return bool(has_moved or (is_new and (apart > _OTHER_COLOUR).mean() > 0.5))

    def _remember(self, where: Mask) -> None:
        self._relight()
        np.copyto(self._planes, self._motion.thumbnail.picture.planes, where=where[..., None])
        self._seen |= where

    def _line_up(self, view: Picture) -> None:
        if view is not self._view:
            warp, self._view = register(self._view, view), view
            self._planes, self._seen = warped(self._planes, warp), warped(self._seen, warp)

    def _relight(self) -> None:
        self._planes += self._motion.light - self._light
        self._light = self._motion.light
