"""Chooses what the robot is looking at. The last choice, from whichever tab, wins."""

from asyncio import Lock, to_thread
from dataclasses import replace
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.values import WEBCAM_FRAME, Scene
from colour_learner.vision.images.photos import decode_photo, read_photo
from dialogue_manager.acts import Turn
from show_and_tell_app.components.presenter import Presenter, wants_next
from show_and_tell_app.components.settings import PresenterSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.page.feed import Feed
from show_and_tell_app.page.link import Picture, RobotLink
from show_and_tell_app.table import Table

SEVERAL = 4


class Stage:
    def __init__(self, link: RobotLink, feed: Feed, settings: PresenterSettings) -> None:
        self._link, self._feed = link, feed
        self._presenter = Presenter(
            settings,
            lambda photo: link.show(read_photo(photo) if isinstance(photo, Path) else photo),
        )
        self._table = Table(settings.seed + 1)
        self._choosing = Lock()
        self._stills = "photo"
        """What a still scene is of."""
        self._source = ""
        self._sight: tuple[Picture | None, Scene] = None, Scene()
        self._meant = ""
        self._webcam = ""
        """The ticket of the one tab whose webcam is in use."""

    def saw(self, picture: Picture | None, scene: Scene) -> None:
        live = "webcam" if scene.frame_id == WEBCAM_FRAME else "camera"
        self._source = self._stills if scene.still else live
        self._sight = picture, scene
        meant = replace(scene, topic=self._meant) if scene.object(self._meant) else scene
        self._feed.show(picture, meant, self._source)

    def follow_attention(self, turn: Turn) -> None:
        """The robot may turn to another object of its own accord, which perception cannot know."""
        if turn.object_id != self._meant and (turn.object_id or not turn.tutor_text):
            self._meant = turn.object_id
            self.saw(*self._sight)

    def owes_object(self, turn: Turn) -> bool:
        return self._source == "table" and wants_next(turn)

    async def next_object(self) -> None:
        async with self._choosing:
            self._stills, self._webcam = "table", ""
            await to_thread(self._presenter.next)
        if self._presenter.finished:
            raise Refusal("that was the last photo in the folder")

    async def several_objects(self) -> None:
        async with self._choosing:
            self._stills, self._webcam = "table", ""
            await to_thread(lambda: self._link.show(self._table.several(SEVERAL).image))

    async def photo(self, content: bytes, name: str) -> None:
        # Shown unread, a bad file would end the dialogue that is under way.
        await to_thread(decode_photo, content, name)
        async with self._choosing:
            self._stills, self._webcam = "photo", ""
            await to_thread(self._link.show, content)

    async def camera(self) -> None:
        async with self._choosing:
            await to_thread(self._link.release_photo, True)
            self._webcam = ""

    async def start_webcam(self) -> str:
        async with self._choosing:
            await to_thread(self._link.release_photo, False)
            self._webcam = new_id()
            return self._webcam

    async def webcam_frame(self, ticket: str, jpeg: bytes) -> bool:
        """False once something else has been chosen."""
        async with self._choosing:
            if not ticket or ticket != self._webcam:
                return False
            await to_thread(self._link.see_webcam, jpeg)
            return True
