"""The `gazebo_tutor` node: puts objects on the Gazebo table, and can teach them itself."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from show_and_tell import msg

from colour_learner.values import Scene
from dialogue_manager.acts import Turn
from show_and_tell_app.components.presenter import wants_next
from show_and_tell_app.components.settings import GazeboSettings
from show_and_tell_app.components.simulated_tutor import Exhibit, SimulatedLesson
from show_and_tell_app.gazebo.props import Prop, deal_props, prop_syllabus
from show_and_tell_app.gazebo.world import World
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.talk import turn_from_msg
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.nodes.scene_stream import subscribe_to_scenes
from show_and_tell_app.nodes.tutor_link import TutorLink

T = TypeVar("T")
Script = Generator[None, None, T]
"""Yields whenever it has to wait, and is resumed at each frame and each turn."""

# Waits are counted in frames, as slow rendering stretches time.
STALE_FRAMES = 3
"""Frames that may still show the table as it was before a change."""
PATIENCE_FRAMES = 50
"""Frames after which the tutor stops waiting for the robot to notice a change."""


class GazeboTutorNode(ComponentNode):
    def __init__(self) -> None:
        super().__init__("gazebo_tutor")
        settings = Parameters(self, GazeboSettings).settings
        self._world = World()
        self._workers = ThreadPoolExecutor(2)
        self._scene = Scene()
        self._frames = 0
        self._turns: deque[Turn] = deque(maxlen=20)
        self._script = self._teach(settings) if settings.simulated else self._serve(settings.seed)
        subscribe_to_scenes(self, "scene", self._on_scene)

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)

    def _on_scene(self, scene: Scene) -> None:
        self._scene = scene
        self._frames += 1
        self._resume()

    def _on_turn(self, turn: Turn) -> None:
        self._turns.append(turn)
        self._resume()

    def _resume(self) -> None:
        try:
            next(self._script)
        except StopIteration:
            self.finished = True

    def _serve(self, seed: int) -> Script[None]:
        """Put a new object on the table each time that a human tutor asks for the next."""
        self.create_subscription(
            msg.Turn, "turn", lambda turn: self._on_turn(turn_from_msg(turn)), qos.EVENTS
        )
        for exhibit in deal_props(seed):
            yield from self._swap(exhibit.thing)
            self._turns.clear()
            while not any(map(wants_next, self._turns)):
                yield

    def _teach(self, settings: GazeboSettings) -> Script[None]:
        link = TutorLink(self, self._on_turn)
        lesson = SimulatedLesson(settings, prop_syllabus(settings.seed), partial(print, flush=True))
        move: Exhibit[Prop] | str | None = lesson.next_exhibit()
        while move is not None:
            if isinstance(move, str):
                turn = yield from self._answer_to(link.say(move))
            else:
                turn = yield from self._present(move.thing)
            move = lesson.follow(turn, self._scene)

    def _present(self, prop: Prop) -> Script[Turn]:
        """Put an object down, and return the robot's turn, or an empty one if
        it does not notice.
        """
        before = yield from self._swap(prop)
        deadline = self._frames + PATIENCE_FRAMES
        while self._scene.showing == before or not self._scene.topic:
            if self._frames > deadline:
                return Turn("")
            yield
        return (yield from self._answer_to(self._scene.showing))

    def _swap(self, prop: Prop) -> Script[str]:
        """Replace the object on the table, and return the `showing` of the
        empty table in between.
        """
        submit = self._workers.submit
        yield from _done(submit(self._world.clear), submit(self._world.light, prop.lamp))
        earliest, deadline = self._frames + STALE_FRAMES, self._frames + PATIENCE_FRAMES
        while self._frames < earliest or (self._scene.objects and self._frames < deadline):
            yield
        empty = self._scene.showing
        yield from _done(submit(self._world.place, prop))
        return empty

    def _answer_to(self, input_id: str) -> Script[Turn]:
        while not (answers := [turn for turn in self._turns if turn.input_id == input_id]):
            yield
        return answers[0]


def _done(*jobs: Future[None]) -> Script[None]:
    for job in jobs:
        while not job.done():
            yield
        job.result()
