"""The `concept_learner` node: views in, the scene out, and the services that teach and ask."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from show_and_tell import msg, srv

from colour_learner.concepts.warm_up import warm_up
from colour_learner.errors import Refusal
from colour_learner.grounding.query import Viewpoint
from colour_learner.values import WEBCAM_FRAME, Finding, FindStatus, Mode, Scene
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.knowledge.archive import Archive
from show_and_tell_app.knowledge.inspector import Inspector, dispatch
from show_and_tell_app.knowledge.search import is_fresh
from show_and_tell_app.locations import default_memory
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ERROR, OK, WARN, ComponentNode, Health
from show_and_tell_app.nodes.conversions.knowledge import (
    change_to_msg,
    edit_from_msg,
    label_from_msg,
    lesson_from_msg,
    supports_to_msg,
    words_to_msg,
)
from show_and_tell_app.nodes.conversions.scenes import beliefs_to_msg, view_from_msg
from show_and_tell_app.nodes.encryption import EncryptedServer, KeySettings, own_key
from show_and_tell_app.nodes.find_service import FindService
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.nodes.scene_outputs import SceneOutputs
from show_and_tell_app.nodes.scene_stream import ScenePublisher, subscribe_to_scenes
from show_and_tell_app.nodes.target_frames import TargetFrames

SLOW_LESSON_SECONDS = 0.5
"""A lesson that takes longer than this to store is reported in the diagnostics."""


def _is_picture(scene: Scene) -> bool:
    """Tell whether a scene is of a photo or the page's webcam, which are nowhere on the robot."""
    return scene.still or scene.frame_id == WEBCAM_FRAME


class ConceptLearnerNode(ComponentNode):
    def __init__(self) -> None:
        super().__init__("concept_learner")
        parameters = Parameters(self, LearnerSettings)
        parameters.on_change = self._on_settings
        memory = parameters.settings.memory or str(default_memory(self.get_namespace()))
        self._learner = ConceptLearner.from_settings(
            replace(parameters.settings, memory=memory),
            namespace=self.get_namespace(),
            background=True,
        )
        for learner in set(parameters.settings.learners.values()):
            warm_up(learner)
        path = self._learner.memory.path
        self._vocabulary = msg.Vocabulary(
            memory=str(path.absolute()) if path else "",
            learner=parameters.settings.learner,
            instance=new_id(),
        )
        self._announced: tuple[int, Mode, Viewpoint] | None = None
        self._lesson_seconds = 0.0
        self._has_camera = False
        self._scenes = ScenePublisher(self, "scene", with_surfaces=False)
        self._frames, self._target_frame = TargetFrames(self), parameters.settings.target_frame
        self._outputs = SceneOutputs(self, self._frames, self._target_frame)
        self._vocabularies = self.create_publisher(msg.Vocabulary, "vocabulary", qos.LATCHED)
        self._announce()
        subscribe_to_scenes(self, "views", self._on_views)
        self.create_service(srv.Teach, "teach", self._teach, qos_profile=qos.REQUESTS)
        self.create_service(srv.Believe, "believe", self._believe, qos_profile=qos.REQUESTS)
        self.create_service(srv.Edit, "edit", self._edit, qos_profile=qos.REQUESTS)
        FindService(self, self._find, self._frames, self._default_frame)
        self.create_service(srv.Support, "support", self._support, qos_profile=qos.REQUESTS)
        self._inspector = Inspector(self._learner)
        self.create_service(srv.Inspect, "inspect", self._inspect, qos_profile=qos.REQUESTS)
        self._offer_archive()
        self.diagnose("memory", self._health)
        self.diagnose("views", self._views_health)

    def close(self) -> None:
        self._learner.close()

    def _offer_archive(self) -> None:
        """Offer the encrypted `manage` service, if the owner's key can be made or read."""
        try:
            key = own_key(Parameters(self, KeySettings).settings.path)
        except Refusal as error:
            self.get_logger().error(f"{error}. The page will show no stored pictures.")
            return
        self._archive = EncryptedServer(key, partial(dispatch, Archive(self._learner).handlers))
        self.create_service(srv.Manage, "manage", self._manage, qos_profile=qos.REQUESTS)

    def _on_settings(self, settings: LearnerSettings) -> None:
        self._learner.mode = Mode(settings.mode)
        self._learner.viewpoint = Viewpoint(settings.viewpoint)
        self._announce()

    def _on_views(self, scene: Scene) -> None:
        self._has_camera |= scene.has_camera or not _is_picture(scene)
        if not _is_picture(scene):
            self._frames.note_stamp(scene.stamp_ns)
        try:
            self._publish(self._learner.interpret(scene))
        except Refusal as error:
            self.get_logger().error(str(error), throttle_duration_sec=10)

    def _publish(self, scene: Scene) -> None:
        self._scenes.publish(scene)
        self._outputs.publish(scene)

    def _teach(
        self, request: srv.Teach.Request, response: srv.Teach.Response
    ) -> srv.Teach.Response:
        started = time.monotonic()
        with self._answering(response):
            lesson = lesson_from_msg(request)
            if lesson.labels:
                response.beliefs = beliefs_to_msg(self._learner.teach(lesson))
                self._lesson_seconds = time.monotonic() - started
            elif lesson.view.id or lesson.view.samples or lesson.view.features:
                response.beliefs = beliefs_to_msg(self._learner.believe(lesson.view))
        return response

    def _believe(
        self, request: srv.Believe.Request, response: srv.Believe.Response
    ) -> srv.Believe.Response:
        with self._answering(response):
            response.beliefs = beliefs_to_msg(self._learner.believe(view_from_msg(request.view)))
        return response

    def _edit(self, request: srv.Edit.Request, response: srv.Edit.Response) -> srv.Edit.Response:
        with self._answering(response):
            if request.operation and (change := self._learner.apply_edit(edit_from_msg(request))):
                response.words, response.change = list(change.words), change_to_msg(change)
        return response

    def _find(self, request: srv.Find.Request) -> Finding:
        scene = self._learner.scene
        # A picture that has replaced the camera shows nothing that the robot could pick up.
        stands_in = scene and (scene.frame_id == WEBCAM_FRAME or (scene.still and self._has_camera))
        if stands_in and not request.pictures_too:
            return Finding(FindStatus.NO_FRESH_FRAME)
        try:
            age = request.greatest_age or None
            return self._learner.find(request.phrase, request.least_confidence, age)
        except Refusal as error:
            return Finding(FindStatus.NOT_UNDERSTOOD, reason=str(error))

    def _default_frame(self) -> str:
        scene = self._learner.scene
        return "" if scene and _is_picture(scene) else self._target_frame

    def _support(
        self, request: srv.Support.Request, response: srv.Support.Response
    ) -> srv.Support.Response:
        things = self._learner.scene.objects if self._learner.scene else ()
        try:
            label = label_from_msg(request.label)
            views = [thing.view for thing in things if thing.view]
            supports = self._learner.supports(views, label)
        except Refusal as error:
            response.error = str(error)
            return response
        return supports_to_msg({v.id: s for v, s in zip(views, supports, strict=True)})

    def _inspect(
        self, request: srv.Inspect.Request, response: srv.Inspect.Response
    ) -> srv.Inspect.Response:
        with self._answering_page(response):
            arguments = json.loads(request.arguments or "{}")
            answer = dispatch(self._inspector.handlers, request.question, arguments)
            response.answer = json.dumps(answer)
        return response

    def _manage(
        self, request: srv.Manage.Request, response: srv.Manage.Response
    ) -> srv.Manage.Response:
        with self._answering_page(response):
            response.sealed = self._archive.answer(request.sealed)
        return response

    @contextmanager
    def _answering_page(
        self, response: srv.Inspect.Response | srv.Manage.Response
    ) -> Iterator[None]:
        try:
            yield
        except Refusal as error:
            response.error = str(error)
        except Exception as error:  # Any node may call it with anything, and lessons must go on.
            response.error = f"cannot answer that: {type(error).__name__}"
        self._announce()

    @contextmanager
    def _answering(self, response: Any) -> Iterator[None]:
        """Report a refusal in the response, and add the vocabulary, whose topic
        may arrive later.
        """
        try:
            yield
        except Refusal as error:
            response.error = str(error)
            self.get_logger().warning(str(error))
        self._announce()
        response.vocabulary = self._vocabulary

    def _announce(self) -> None:
        """Publish the vocabulary, if it has changed."""
        learner, vocabulary = self._learner, self._vocabulary
        if self._announced == (learner.revision, learner.mode, learner.viewpoint):
            return
        self._announced = (learner.revision, learner.mode, learner.viewpoint)
        vocabulary.words = words_to_msg(learner.words())
        vocabulary.mode, vocabulary.viewpoint = learner.mode.value, learner.viewpoint.value
        vocabulary.edition = learner.edition
        vocabulary.revision += 1
        self._vocabularies.publish(vocabulary)
        # A camera's next frame brings the new words anyway.
        if learner.scene and learner.scene.still:
            self._publish(learner.reinterpret() or learner.scene)

    def _views_health(self) -> Health:
        """Report missing views here too, as perception's own report cannot cross a cut link."""
        if is_fresh(self._learner.scene, self._learner.scene_age):
            return Health(OK, "fine")
        return Health(ERROR, f"no views: waiting for {self.resolve_topic_name('views')}")

    def _health(self) -> Health:
        values = {"file": self._vocabulary.memory, "words": len(self._learner.words())}
        try:
            self._learner.refresh()
        except Refusal as error:
            return Health(ERROR, str(error), values)
        self._announce()
        if problem := self._learner.memory.write_problem:
            return Health(ERROR, problem, values)
        if (job := self._learner.remeasuring).busy:
            return Health(WARN, f"measuring stored pictures: {job.done} of {job.total}", values)
        if self._lesson_seconds > SLOW_LESSON_SECONDS:
            return Health(WARN, f"slow: the last lesson took {self._lesson_seconds:.1f} s", values)
        return Health(OK, "fine", values)
