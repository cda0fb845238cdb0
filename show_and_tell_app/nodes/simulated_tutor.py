"""The `simulated_tutor` node: teaches a lesson, tests the robot, prints the result and exits."""

from functools import partial

from colour_learner.values import Scene
from dialogue_manager.acts import Turn
from show_and_tell_app.components.settings import TutorSettings
from show_and_tell_app.components.simulated_tutor import Exhibit, SimulatedLesson
from show_and_tell_app.components.source_selector import Photo
from show_and_tell_app.datasets.syllabus import make_syllabus
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.nodes.scene_stream import subscribe_to_scenes
from show_and_tell_app.nodes.spoken_link import SpokenLink
from show_and_tell_app.nodes.tutor_link import TutorLink


class SimulatedTutorNode(ComponentNode):
    def __init__(self) -> None:
        super().__init__("simulated_tutor")
        settings = Parameters(self, TutorSettings).settings
        self._lesson = SimulatedLesson(
            settings, make_syllabus(settings), partial(print, flush=True)
        )
        self._link = (
            SpokenLink(self, self._on_turn, settings.tutor_speaker)
            if settings.voice
            else TutorLink(self, self._on_turn)
        )
        self._photo_id = self._input_id = ""
        self._turn: Turn | None = None
        self._scene: Scene | None = None
        subscribe_to_scenes(self, "scene", self._on_scene)
        self._make_move(self._lesson.next_exhibit())

    def close(self) -> None:
        if isinstance(self._link, SpokenLink):
            self._link.close()

    def _on_turn(self, turn: Turn) -> None:
        if turn.input_id == self._input_id:
            self._turn = turn
            self._advance()

    def _on_scene(self, scene: Scene) -> None:
        if scene.showing == self._photo_id:
            self._scene = scene
            self._advance()

    def _advance(self) -> None:
        if self._turn and self._scene:
            turn, self._turn = self._turn, None
            self._make_move(self._lesson.follow(turn, self._scene))

    def _make_move(self, move: Exhibit[Photo] | str | None) -> None:
        if move is None:
            self.finished = True
        elif isinstance(move, str):
            self._input_id = self._link.say(move)
        else:
            self._scene = None
            self._photo_id = self._input_id = self._link.show(move.thing)
