"""Frames and photos in, scenes out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.values import Box, Scene, SceneObject, View
from colour_learner.vision.colourless import is_colourless
from colour_learner.vision.features import Feature
from colour_learner.vision.finding import find_objects
from colour_learner.vision.frame import Frame
from colour_learner.vision.samples import Image, cut_sample


class Perception:
    def __init__(
        self,
        features: Sequence[Feature],
        models: Path,
        new_id: Callable[[], str],
        ignore_mask: Path | None = None,
    ) -> None:
        self._features = features
        self._new_id = new_id
        self._scene = Scene()

    def see(self, frame: Frame) -> Scene:
        boxes = [region.box for region in find_objects(frame.image)]
        if boxes != [thing.box for thing in self._scene.objects]:
            self.photo(frame.image, self._new_id() if boxes else self._scene.showing)
        self._scene = replace(
            self._scene, still=False, stamp_ns=frame.stamp_ns, frame_id=frame.frame_id
        )
        return self._scene

    def photo(self, image: Image, photo_id: str, only_topic: bool = False) -> Scene:
        objects = []
        for region in find_objects(image)[: 1 if only_topic else None]:
            samples = (cut_sample(image, region),)
            features = {feature.key: feature.extract(samples) for feature in self._features}
            view = View(self._new_id(), samples, features, is_colourless(image))
            objects.append(SceneObject(self._new_id(), region.box, view=view))
        topic = objects[0].id if objects else None
        self._scene = Scene(tuple(objects), topic, photo_id, True, image.shape[1], image.shape[0])
        return self._scene

    def attend(self, target: str | Box) -> Scene:
        for thing in self._scene.objects:
            if target in (thing.id, thing.box):
                self._scene = replace(self._scene, topic=thing.id, showing=self._new_id())
                return self._scene
        raise Refusal(f"there is no object {target} in view")

    def close(self) -> None:
        self._scene = Scene()
