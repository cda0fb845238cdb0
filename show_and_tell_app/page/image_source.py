"""Choose what the robot is looking at. The last choice, from whichever tab, wins."""

import asyncio
import secrets
import time
from asyncio import Lock, to_thread
from dataclasses import replace
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.values import WEBCAM_FRAME, Box, Scene
from colour_learner.vision.images.photos import decode_frame, read_photo
from colour_learner.vision.samples import Image
from dialogue_manager.acts import QUESTIONS, Turn
from show_and_tell_app.components.presenter import Presenter, wants_next
from show_and_tell_app.components.settings import PresenterSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.page.feed import Feed
from show_and_tell_app.page.link import Picture, RobotLink
from show_and_tell_app.table import Table

SEVERAL = 4
"""How many objects the "several objects" button puts on the table."""
PICK_SECONDS = 15.0
"""How long a click may take, since it may have to wait for the segmentation model."""


class ImageSourceSwitch:
    def __init__(self, link: RobotLink, feed: Feed, settings: PresenterSettings) -> None:
        self._link, self._feed = link, feed
        self._settings = replace(settings, seed=settings.seed or secrets.randbelow(2**30))
        self._presenter = Presenter(self._settings, self._present)
        self._table = Table(self._settings.seed + 1)
        self._choosing = Lock()
        self._stills = "photo"
        """What a still scene is of."""
        self._source = ""
        self._in_view: tuple[Picture | None, Scene] = None, Scene()
        self._dialogue_topic = ""
        self._turned_at = 0.0
        self._discussed: set[str] = set()
        """The objects in view that have been the topic."""
        self._picking: asyncio.Future[str] | None = None
        """Why the click that is under way failed; empty if it did not."""
        self._click_failed = False
        """The last click never reached perception, so the earlier topic still stands."""
        self._webcam = ""
        """The ticket of the one tab whose webcam is in use."""

    def saw(self, picture: Picture | None, scene: Scene) -> None:
        before, self._in_view = self._in_view[1], (picture, scene)
        live = "webcam" if scene.frame_id == WEBCAM_FRAME else "camera"
        self._source = self._stills if scene.still else live
        if scene.showing != before.showing:
            self._click_failed = False
        if scene.problem and (scene.showing, scene.problem) != (before.showing, before.problem):
            self._end_pick(scene.problem)
        topic = self._dialogue_topic if scene.object(self._dialogue_topic) else scene.topic
        self._feed.show(
            picture, replace(scene, topic=None if self._click_failed else topic), self._source
        )

    def follow_attention(self, turn: Turn, onset: float | None) -> None:
        """Mark the object that the dialogue has turned to, which perception may not know of."""
        # A lapsed question, or a sentence begun before the topic changed, is about an earlier one.
        if not turn.input_id or (onset is not None and onset < self._turned_at):
            return
        if not turn.tutor_text and turn.object_id:
            self._click_failed = False
            self._end_pick("")
        if turn.object_id or not turn.tutor_text:
            if turn.object_id != self._dialogue_topic and not turn.tutor_text:
                self._turned_at = time.monotonic()
            self._dialogue_topic = turn.object_id
            in_view = {thing.id for thing in self._in_view[1].objects}
            self._discussed = self._discussed & in_view | {turn.object_id}
            self.saw(*self._in_view)

    async def pick(self, target: str | Box) -> None:
        """Make something the topic, and return once the dialogue has turned to it."""
        async with self._choosing:
            self._picking = asyncio.get_running_loop().create_future()
            try:
                await to_thread(self._link.attend, target)
                await asyncio.wait([self._picking], timeout=PICK_SECONDS)
                self._end_pick("the robot could not pick that out")
                if problem := self._picking.result():
                    raise Refusal(problem)
            except Refusal:
                self._click_failed = self._in_view[1].topic is not None
                self.saw(*self._in_view)
                raise

    def refuse_after_failed_click(self) -> None:
        """Refuse the sentence after a failed click, which was meant for the thing clicked."""
        if self._click_failed:
            self._click_failed = False
            self.saw(*self._in_view)
            raise Refusal(
                "not sent, as your click chose nothing. "
                "Click again, or send it again if you mean the marked object"
            )

    def wants_next_object(self, turn: Turn) -> bool:
        """Tell whether the tutor asked for the next object, and the robot has
        not found one itself.
        """
        moved_on = self._source == "photo" and any(act.act in QUESTIONS for act in turn.acts)
        return self._source in ("table", "photo") and wants_next(turn) and not moved_on

    async def move_on(self) -> None:
        """Go to another object of the tutor's photo, or else to the table's next."""
        things = self._in_view[1].objects if self._source == "photo" else ()
        fresh = next((t.id for t in things if t.view and t.id not in self._discussed), None)
        await (self.pick(fresh) if fresh else self.next_object())

    async def next_object(self) -> None:
        async with self._choosing:
            before, self._stills, self._webcam = self._stills, "table", ""
            await to_thread(self._presenter.next)
            if self._presenter.finished:
                self._stills, self._presenter = before, Presenter(self._settings, self._present)
                raise Refusal("that was the last photo in the folder; Next object starts it again")

    async def several_objects(self) -> None:
        async with self._choosing:
            self._stills, self._webcam = "table", ""
            await to_thread(lambda: self._link.show(self._table.several(SEVERAL).image))

    async def photo(self, content: bytes, name: str) -> None:
        # Shown unread, a bad file would end the dialogue that is under way.
        await to_thread(decode_frame, content, name)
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
        """Pass on a webcam's frame, or return False once another source has been chosen."""
        async with self._choosing:
            if not ticket or ticket != self._webcam:
                return False
            await to_thread(self._link.see_webcam, jpeg)
            return True

    def _present(self, photo: Image | Path) -> None:
        if isinstance(photo, Path):
            read_photo(photo)  # Refuses a damaged file here, where the browser is told.
        self._link.show(photo.read_bytes() if isinstance(photo, Path) else photo)

    def _end_pick(self, problem: str) -> None:
        if self._picking and not self._picking.done():
            self._picking.set_result(problem)
