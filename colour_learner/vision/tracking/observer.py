"""Frames in, scenes out: which objects there are, and which one is being shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from colour_learner.values import Scene, SceneObject
from colour_learner.vision.describing import Describer, outlined
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.detector import Detection, Segmentation
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask
from colour_learner.vision.tracking import settling
from colour_learner.vision.tracking.attention import Attention
from colour_learner.vision.tracking.corrections import Corrections
from colour_learner.vision.tracking.external_feed import ExternalFeed
from colour_learner.vision.tracking.keyframe import Keyframe, Sighting
from colour_learner.vision.tracking.keyframe_scheduler import (
    NOTHING_YET,
    Detectors,
    KeyframeScheduler,
)
from colour_learner.vision.tracking.motion import REST, Motion
from colour_learner.vision.tracking.track import Track
from colour_learner.vision.tracking.tracker import GONE, Tracker, is_on_camera

_FRAME_TIME = 1 / 30
"""One glance is taken for each of these, so that no frame waits for many."""
_IN_ITS_PLACE = 0.1
"""The IoU from which a visible object may be a missing one, outlined in another way."""
_PLACING_INTERVAL = 1.0
"""Seconds after which a still object's position is measured again."""


class Observer:
    """Runs motion, segmentation, tracking, settling and attention on one camera's frames."""

    def __init__(
        self,
        first: Frame,
        detectors: Detectors,
        describer: Describer,
        corrections: Corrections,
        recall: Callable[[Image, Sequence[Detection]], list[Detection]],
        showing: str,
    ) -> None:
        self.frame = first
        self.motion = Motion(first)
        self.scheduler = KeyframeScheduler(first, self.motion, detectors)
        self._describer, self._corrections = describer, corrections
        self.external = None if detectors.new_fast else ExternalFeed()
        self._recall, self._recalled_at = recall, -inf
        self._longest_wait = detectors.longest_wait
        self._tracker = Tracker(self.motion, describer.new_id)
        self._attention = Attention(self.motion)
        self._topic: str | None = None
        self._showing = showing
        self._attended: Track | None = None
        self._described: dict[Track, tuple[Detection, float, SceneObject]] = {}
        self._remembered: Keyframe | None = None

    @property
    def found(self) -> Segmentation:
        return self.scheduler.keyframe.found

    @property
    def settled(self) -> bool:
        """Whether more frames like the last would change nothing."""
        now, tracks = self.frame.time, self._tracker.tracks
        busy = self.scheduler.looking or any(track.glances for track in tracks)
        active_at = max(self.motion.moved_at.max(), self.scheduler.active_at)
        return not busy and now > active_at + settling.ALL_SETTLED

    def see(self, frame: Frame) -> Scene:
        """Take in the next frame."""
        motion, interval = self.motion, frame.time - self.frame.time
        was_turning, self.frame = motion.view_changing, frame
        motion.update(frame)
        self.scheduler.update(frame)
        if self.external:
            self.external.update(frame, motion, self.scheduler)
        self._corrections.follow(frame.image, motion)
        self._search_for_pointed_things()
        if motion.view_changing or was_turning:
            self._attention.look_afresh()
        self._track()

        due = [track for track in self._tracks() if settling.wants_glance(track, frame.time)]
        due.sort(key=lambda track: (-len(track.glances), track.glanced_at))
        for track in due[: max(1, round(min(interval, 1) / _FRAME_TIME))]:
            settling.glance(track, frame, motion, self._describer)
        for track in self._tracks():
            if settling.is_measured(track, self._longest_wait):
                self._settle(track)
        self._remember_the_background()

        chosen = self._attention.choose(self._tracks(), frame.time)
        if self._attended and not self._attended.changing:
            self._show(self._attended)
        elif chosen and chosen.id != self._topic:
            self._show(chosen)
        return self.scene()

    def sightings(self) -> dict[str, Sighting]:
        """Each object's sighting, by its id."""
        return {track.id: track.sighting for track in self._tracks()}

    def detections(self) -> list[Detection]:
        return [track.sighting.detection for track in self._tracks() if track.visible]

    def attend(self, detection: Detection | None) -> Scene:
        """Start a dialogue about an object, or about none. A moving one must settle first."""
        self._attention.forget_shown()
        self._attended = next(
            (t for t in self._tracks() if t.sighting.detection is detection), None
        )
        if self._attended and self._attended.view:
            self._show(self._attended)
        else:
            self._topic, self._showing = None, self._describer.new_id()
        return self.scene()

    def pin(self, detections: Sequence[Detection]) -> Scene:
        """Make these objects at once, and the first the topic."""
        image = self.frame.image
        self._corrections.pin(
            [Sighting.of(found, image, self.motion.light) for found in detections]
        )
        self._track()
        for track in self._tracker.tracks:
            if track.visible and track.sighting.detection in detections:
                self._tracker.rename(track)
                track.glances = [self._describer.start_glance(self.frame, track.sighting.detection)]
                self._settle(track)
        return self.attend(detections[0])

    def drop(self, sighting: Sighting) -> Scene:
        self._corrections.drop(sighting)
        self._tracker.tracks = [t for t in self._tracker.tracks if t.sighting is not sighting]
        return self.scene()

    def scene(self) -> Scene:
        frame, tracks, plane = self.frame, self._tracks(), self.scheduler.keyframe.found.plane
        visible = [self._describe(track) for track in tracks if track.visible]
        # A missing object is kept for a moment, unless something else may have taken its place.
        newest = max((track.born for track in tracks if track.visible), default=-inf)
        missing = [
            replace(self._described[track][2], hidden=True)
            for track in tracks
            if track.view
            and track in self._described
            and not track.visible
            and not self.motion.camera_moving
            and newest <= track.seen_at
            and frame.time < track.seen_at + GONE
            and not any(
                masks.overlap(track.observation.detection.box, seen.box) > _IN_ITS_PLACE
                for seen in visible
            )
        ]
        self._described = {t: entry for t, entry in self._described.items() if t in tracks}
        objects = (*visible, *missing)
        height, width = frame.image.shape[:2]
        return Scene(
            objects,
            next((thing.id for thing in objects if thing.id == self._topic), None),
            self._showing,
            width=width,
            height=height,
            stamp_ns=frame.stamp_ns,
            frame_id=frame.frame_id,
            needs_models=self.scheduler.cluttered,
            plane=plane.coefficients if plane and not self.motion.camera_moving else None,
            looking=self.scheduler.looking,
        )

    def _track(self) -> None:
        keyframe, tracker, motion = self.scheduler.keyframe, self._tracker, self.motion
        count = sum(track.visible for track in tracker.tracks)
        # What has changed since the keyframe may hide an object, until it is segmented.
        since = (
            keyframe.frame.time
            if self.scheduler.looking
            else max(keyframe.frame.time, self.frame.time - GONE)
        )
        unseen = keyframe.people | (motion.moved_at > since)
        tracker.update(
            self._corrections.applied(keyframe.sightings, self.frame.image, motion.light),
            self.frame,
            unseen,
        )
        objects = [track.observation.mask for track in tracker.tracks if track.visible]
        motion.choose_landmarks(
            objects, keyframe.people, self.frame.time, anew=len(objects) != count or motion.is_cut
        )

    def _search_for_pointed_things(self) -> None:
        """Look for things that were taught by pointing, each time that the scene comes to rest."""
        image, now, motion = self.frame.image, self.frame.time, self.motion
        moved_at = max(float(motion.moved_at.max()), self.scheduler.keyframe.frame.time)
        if self._recalled_at <= moved_at < now - REST and not self.scheduler.looking:
            self._recalled_at = now
            found = self._recall(image, self.detections())
            self._corrections.pin(
                [Sighting.of(d, image, motion.light) for d in found], replace_dropped=False
            )

    def _tracks(self) -> list[Track]:
        return [track for track in self._tracker.tracks if not is_on_camera(track)]

    def _settle(self, track: Track) -> None:
        others = self._covered([t for t in self._tracker.tracks if t is not track])
        swapped = settling.was_swapped(track, others)
        if swapped:
            self._tracker.rename(track)
        is_new, has_changed = track.view is None, track.changing
        settling.settle(track, others, self.frame.time, self._describer)
        if has_changed:
            self._attention.note_settled(track, is_new, swapped)

    def _remember_the_background(self) -> None:
        keyframe = self.scheduler.keyframe
        if keyframe is not self._remembered and keyframe.found is not NOTHING_YET:
            self._remembered = keyframe
            objects = masks.union(keyframe.small_masks(), keyframe.people.shape)
            self._attention.remember(keyframe, ~masks.grown(objects | keyframe.people, 2))
            self._corrections.forget_changed(keyframe.people, keyframe.frame.image.shape)

    def _covered(self, tracks: Sequence[Track]) -> Mask:
        return masks.union(
            [t.observation.mask for t in tracks if t.visible], self.motion.stirred.shape
        )

    def _show(self, track: Track) -> None:
        self._topic, self._showing, self._attended = track.id, self._describer.new_id(), None

    def _describe(self, track: Track) -> SceneObject:
        """Make a track's scene object. Its outline and position are reused while they hold."""
        detection, now = track.observation.detection, self.frame.time
        described, placed_at, thing = self._described.get(track, (None, -inf, None))
        if (
            thing is None
            or described is not detection
            or not track.viewed_at <= placed_at > now - _PLACING_INTERVAL
        ):
            plane = self.scheduler.keyframe.found.plane
            thing, placed_at = outlined(track.id, detection, self.frame, plane), now
        if (thing.id, thing.changing) != (track.id, track.changing) or thing.view is not track.view:
            thing = replace(thing, id=track.id, view=track.view, changing=track.changing)
        self._described[track] = (detection, placed_at, thing)
        return thing
