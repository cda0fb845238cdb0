"""Frames in, scenes out: which objects there are, and which one is being shown."""

from dataclasses import replace
from math import inf

import numpy as np

from colour_learner.values import Box, Scene, SceneObject
from colour_learner.vision.describing import Describer, polygon
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.outline import enlarge
from colour_learner.vision.detection.planes import distance
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask, Region
from colour_learner.vision.tracking.grip import Grip, Question
from colour_learner.vision.tracking.settling import glance, wants_glance
from colour_learner.vision.tracking.track import Track
from colour_learner.vision.tracking.tracker import GONE, Tracker, is_on_camera
from colour_learner.vision.tracking.watcher import Sighting, Watcher

_FRAME_TIME = 1 / 30
_TOGETHER = 0.25
"""Seconds within which things count as shown at once."""
_PATIENCE = 1.5
"""Seconds for which one of them waits for the others to settle."""


class Observer:
    """For frames of one size from one camera."""

    def __init__(
        self, first: Frame, describer: Describer, ignore: Mask | None, refines: bool, showing: str
    ) -> None:
        self.question: Question | None = None
        """For the segmentation model, if the latest frame raised one. See `answer`."""
        self._describer = describer
        self._grip = Grip() if refines else None
        self._watcher = Watcher(ignore, self._grip)
        self._tracker = Tracker(describer.new_id)
        self._frame = first
        self._sighting = self._watcher.look(first)
        self._tracker.update(self._sighting, first.time)
        self._topic: str | None = None
        self._showing = showing
        self._attended: Track | None = None
        self._pointed: tuple[SceneObject, Sighting] | None = None
        self._described: dict[Track, SceneObject] = {}

    def see(self, frame: Frame) -> Scene:
        now, interval, self._frame = frame.time, frame.time - self._frame.time, frame
        sighting = self._watcher.look(frame)
        if sighting is self._sighting:
            self._tracker.hold(now)
        else:
            self._sighting, self._described = sighting, {}
            self._tracker.update(sighting, now)
            self._check_pointed()
        if self._grip:
            picture, matters = sighting.layout.picture, not sighting.camera_moving
            self.question = self._grip.question(picture, sighting.limbs, now, matters)

        due = [track for track in self._tracks() if wants_glance(track, now)]
        if self._grip and self._grip.undecided:
            due = [track for track in due if track.settled or not track.look.touched]
        due.sort(key=lambda track: track.glanced_at)
        for track in due[: max(1, round(min(interval, 1) / _FRAME_TIME))]:
            self._glance(track)
        self._choose_topic(now)
        return self.scene()

    def answer(self, question: Question, region: Region | None) -> None:
        if self._grip:
            self._grip.answer(question, region)
            self._watcher.look_again()

    def attend(self, target: SceneObject | Region) -> Scene:
        """An object that is still moving becomes the topic when it settles."""
        if isinstance(target, Region):
            target = self._describer.still(self._frame.image, target)
            self._pointed = (target, self._sighting)
        for track in self._tracker.tracks:
            track.shown_at = -inf
        self._attended = next((t for t in self._tracks() if t.id == target.id), None)
        if target.view:
            self._show(target.id)
        return self.scene()

    def scene(self) -> Scene:
        frame, tracks = self._frame, self._tracks()
        # A missing object is kept for a moment, unless something else may have taken its place.
        newest = max((track.born for track in tracks if track.visible), default=-inf)
        visible = [self._describe(track) for track in tracks if track.visible]
        missing = [
            replace(track.settled, hidden=True)
            for track in tracks
            if track.settled
            and not track.visible
            and not self._sighting.camera_moving
            and newest <= track.seen_at
            and frame.time < track.seen_at + GONE
            and not any(masks.overlap(track.settled.box, thing.box) > 0.1 for thing in visible)
        ]
        objects = (*visible, *missing, *([self._pointed[0]] if self._pointed else []))
        topic = next((thing.id for thing in objects if thing.id == self._topic), None)
        height, width = frame.image.shape[:2]
        return Scene(
            objects, topic, self._showing, False, width, height, frame.stamp_ns, frame.frame_id
        )

    def _tracks(self) -> list[Track]:
        return [track for track in self._tracker.tracks if not is_on_camera(track)]

    def _glance(self, track: Track) -> None:
        blob, grip = track.look.blob, self._grip
        if grip and grip.held and blob is grip.blob and not track.settled:
            image, region = grip.held.image, grip.held.region
        else:
            image, region = self._frame.image, self._sighting.layout.region(blob)
        self._described.pop(track, None)
        now = self._frame.time
        glance(track, image, region, self._sighting, now, self._describer, self._tracker.restart)

    def _choose_topic(self, now: float) -> None:
        if self._attended and self._attended.settled:
            self._attended.shown_at = -inf
            self._show(self._attended.id)
        shown = [track for track in self._tracks() if track.visible and track.shown_at > -inf]
        ready = [track for track in shown if track.up_to_date]
        if not ready or (len(ready) < len(shown) and now < ready[0].steady_since + _PATIENCE):
            return
        latest = max(track.shown_at for track in ready)
        chosen = next(track for track in ready if track.shown_at >= latest - _TOGETHER)
        for track in shown:
            if track.shown_at <= latest + _TOGETHER:
                track.shown_at = -inf
        if chosen.id != self._topic:
            self._show(chosen.id)

    def _show(self, object_id: str) -> None:
        self._topic, self._showing, self._attended = object_id, self._describer.new_id(), None
        if self._pointed and self._pointed[0].id != object_id:
            self._pointed = None

    def _describe(self, track: Track) -> SceneObject:
        if track not in self._described:
            picture, blob = self._sighting.layout.picture, track.look.blob
            if track.settled and track.up_to_date:
                thing = track.settled
            else:
                outline = polygon(blob.mask, scale=picture.image.shape[1] / picture.shape[1])
                view = track.settled.view if track.settled else None
                thing = SceneObject(track.id, enlarge(picture, blob.box), outline, view)
            self._described[track] = self._located(thing, blob.mask)
        return self._described[track]

    def _located(self, thing: SceneObject, mask: Mask) -> SceneObject:
        cloud = self._sighting.cloud
        position, size = cloud.locate(mask) if cloud else (None, None)
        return replace(thing, position=position, size=size)

    def _check_pointed(self) -> None:
        """What was only pointed at cannot be tracked. It lasts while it looks the same."""
        if not self._pointed:
            return
        thing, then = self._pointed
        before, picture = then.layout.picture, self._sighting.layout.picture
        scale = picture.shape[1] / picture.image.shape[1]
        x0, y0, x1, y1 = (int(edge * scale) for edge in thing.box)
        box: Box = (x0, y0, x1, y1)
        place = masks.window(box, 1)
        if np.mean(distance(picture.planes[place] - before.planes[place]) > 0.15) > 0.4:
            self._pointed = None
