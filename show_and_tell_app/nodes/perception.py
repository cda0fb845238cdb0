"""The `perception` node: images and photos in, views out."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sensor_msgs.msg import CompressedImage, Image
from show_and_tell import msg

from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import Scene
from colour_learner.vision.annotate import annotate
from colour_learner.vision.features.registry import default_feature
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.messages import frame_from_message
from show_and_tell_app.components.settings import PerceptionSettings
from show_and_tell_app.components.source_selector import SourceSelector
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.camera import CameraSubscriber
from show_and_tell_app.nodes.conversions.images import (
    compressed_to_msg,
    image_to_msg,
)
from show_and_tell_app.nodes.conversions.scenes import (
    beliefs_from_msg,
    box_from_msg,
    header_to_msg,
    time_from_msg,
)
from show_and_tell_app.nodes.conversions.talk import turn_from_msg
from show_and_tell_app.nodes.external_objects import ExternalObjects
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.nodes.scene_stream import ScenePublisher


class PerceptionNode(ComponentNode):
    def __init__(self) -> None:
        super().__init__("perception")
        settings = Parameters(self, PerceptionSettings).settings
        features = [default_feature(name, models_folder()) for name in settings.attribute_names]
        self._sources = SourceSelector(settings, features)
        self._scene = Scene()
        self._interpreted = msg.Scene()
        self._scene_subscription = None
        self._has_camera = False
        self._memory: Memory | None = None
        self._views = ScenePublisher(self, "views")
        self._annotated = self.publisher_with_join_callback(
            Image, "annotated", qos.NEWEST, self._annotate
        )
        self._preview = self.publisher_with_join_callback(
            CompressedImage, "preview", qos.NEWEST, self._send_preview
        )
        self.create_subscription(msg.Photo, "photo", self._on_photo, qos.EVENTS)
        self.create_subscription(msg.Attend, "attend", self._on_attend, qos.EVENTS)
        self.create_subscription(msg.Turn, "turn", self._on_turn, qos.EVENTS)
        self.create_subscription(CompressedImage, "webcam", self._on_webcam, qos.NEWEST)
        self.create_subscription(msg.Vocabulary, "vocabulary", self._on_vocabulary, qos.LATCHED)
        CameraSubscriber(self, self._on_frame, settings.rectified)
        if settings.detector == "external":
            ExternalObjects(self, self._sources.perception.take_external)

    def close(self) -> None:
        self._sources.close()
        self._close_memory()

    def _on_frame(self, frame: Frame) -> None:
        first, self._has_camera = not self._has_camera, True
        if scene := self._sources.see(frame):
            self._publish(scene)
        elif first and self._scene.still:
            self._publish(self._scene)  # The held photo now hides a camera.

    def _on_vocabulary(self, message: msg.Vocabulary) -> None:
        """Load the things that were pointed out, from the memory file if it is on this machine.

        Stored pictures are private, so they do not come over a topic.
        """
        path = Path(message.memory)
        with suppress(Refusal, OSError):
            if not (self._memory and self._memory.path == path) and path.is_file():
                self._close_memory()
                self._memory = Memory(path)
            if self._memory:
                self._sources.recall_from(self._memory)

    def _close_memory(self) -> None:
        memory, self._memory = self._memory, None
        if memory:
            memory.close()

    def _on_webcam(self, message: CompressedImage) -> None:
        try:
            scene = self._sources.see_webcam(frame_from_message(message, time.monotonic()))
        except Refusal as error:
            self.get_logger().error(f"webcam: {error}", throttle_duration_sec=10)
            return
        if scene:
            self._publish(scene)

    def _on_photo(self, message: msg.Photo) -> None:
        if message.id and message.id == self._scene.showing:
            return
        scene = self._sources.show(bytes(message.image.data), message.id or new_id())
        header = message.image.header
        self._publish(
            replace(scene, stamp_ns=time_from_msg(header.stamp), frame_id=header.frame_id)
        )

    def _on_attend(self, message: msg.Attend) -> None:
        if not message.object_id and not any(message.box):
            self._sources.release_photo()
            return
        self._publish(self._sources.attend(message.object_id or box_from_msg(message.box)))

    def _on_turn(self, message: msg.Turn) -> None:
        if scene := self._sources.follow(turn_from_msg(message)):
            self._publish(scene)

    def _publish(self, scene: Scene) -> None:
        if scene.problem:
            self.get_logger().error(scene.problem)
        self._scene = scene
        self._views.publish(replace(scene, has_camera=self._has_camera))
        self._send_preview()
        self._annotate()

    def _send_preview(self) -> None:
        if self._sources.image is not None and self._preview.get_subscription_count():
            header = header_to_msg(self._scene.stamp_ns, self._scene.frame_id)
            self._preview.publish(compressed_to_msg(self._sources.image, header))

    def _annotate(self) -> None:
        """Publish the annotated image.

        The words come from `scene`, read only while someone watches.
        """
        if not self._annotated.get_subscription_count():
            if self._scene_subscription:
                self.destroy_subscription(self._scene_subscription)
                self._scene_subscription = None
            return
        self._scene_subscription = self._scene_subscription or self.create_subscription(
            msg.Scene, "scene", self._on_interpreted_scene, qos.NEWEST
        )
        if self._sources.image is not None:
            beliefs = {
                thing.id: beliefs_from_msg(thing.beliefs) for thing in self._interpreted.objects
            }
            objects = tuple(replace(o, beliefs=beliefs.get(o.id, {})) for o in self._scene.objects)
            picture = annotate(self._sources.image, replace(self._scene, objects=objects))
            header = header_to_msg(self._scene.stamp_ns, self._scene.frame_id)
            self._annotated.publish(image_to_msg(picture, header))

    def _on_interpreted_scene(self, message: msg.Scene) -> None:
        self._interpreted = message
        if self._scene.still:
            self._annotate()
