"""Measure an object once it has come to rest."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

import numpy as np

from colour_learner.vision.describing import Describer
from colour_learner.vision.detection import masks
from colour_learner.vision.samples import Image, Region
from colour_learner.vision.tracking.sharpness import edge_width
from colour_learner.vision.tracking.track import Look, Track, same_shape
from colour_learner.vision.tracking.watcher import Sighting

SETTLE = 0.4
"""Seconds for which an object must be steady."""
_LATEST = 0.9
"""Seconds after which frames wait for slow features. A video file would outrun them."""
_FIRST_GLANCE = 0.19
_BETWEEN_GLANCES = 0.09
_MOST_GLANCES = 3
_WIDEST_EDGE = 7.0


def wants_glance(track: Track, now: float) -> bool:
    if not track.visible or track.up_to_date:
        return False
    rested = now >= track.steady_since + (SETTLE if track.settled else _FIRST_GLANCE)
    return rested and now >= track.glanced_at + _BETWEEN_GLANCES


def glance(
    track: Track,
    image: Image,
    region: Region,
    sighting: Sighting,
    now: float,
    describer: Describer,
    restart: Callable[[Track], None],
) -> None:
    """One step towards settling. Each is short, so that no frame has to wait for all of them."""
    track.glanced_at = now
    width = edge_width(image, region.box)
    # The memory of a sharper look fades, in case the focus has changed for good.
    track.sharpest = min(width, 1.1 * track.sharpest)
    if width > min(_WIDEST_EDGE, 1.5 * track.sharpest + 1):
        return
    look = replace(track.look, touched=track.look.touched or _is_crowded(track.look, sighting))
    if track.settled and _was_swapped(track, look):
        restart(track)
        return

    if track.settled:
        view = track.settled.view
        if track.settled_look and _was_moved(track.settled_look, look):
            track.shown_at = track.steady_since
    else:
        due = now >= track.steady_since + SETTLE - 0.03
        if len(track.glances) < (2 if due else _MOST_GLANCES):
            track.glances.append(describer.start_glance(image, region))
        measuring = not all(glance.done() for glance in track.glances)
        if not due or len(track.glances) < 2 or (measuring and now < track.steady_since + _LATEST):
            return
        view = describer.view([glance.result() for glance in track.glances])
    track.settled = describer.outlined(track.id, region, view)
    track.glances, track.glanced_at, track.up_to_date = [], -inf, True
    if not look.touched or not track.settled_look or track.settled_look.touched:
        track.settled_look, track.handled, track.vanished = look, False, False


def _is_crowded(look: Look, sighting: Sighting) -> bool:
    return bool((masks.grown(look.blob.whole) & sighting.layout.taken & ~look.blob.whole).any())


def _was_swapped(track: Track, look: Look) -> bool:
    """Another colour never gets this far. Another shape counts if the change was not watched."""
    before = track.settled_look
    if before is None or before.touched != look.touched:
        return False
    unwatched = track.vanished or (track.handled and not look.touched)
    return unwatched and not same_shape(before.blob, look.blob)


def _was_moved(before: Look, look: Look) -> bool:
    # A hand that covers part of an object shifts its centre too.
    least = max(1.5, (0.5 if look.touched else 0.1) * before.size)
    return bool(np.hypot(*(look.centre - before.centre)) > least)
