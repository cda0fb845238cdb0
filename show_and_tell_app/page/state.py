"""The state that every tab shares, kept in step with the robot and posted to the feed."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from dialogue_manager.acts import Turn, Utterance
from show_and_tell_app.components.settings import PresenterSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.knowledge.colour_map import ROWS
from show_and_tell_app.locations import models_folder
from show_and_tell_app.page.feed import Feed
from show_and_tell_app.page.image_source import ImageSourceSwitch
from show_and_tell_app.page.link import Picture, RobotLink
from show_and_tell_app.page.model_install import ModelInstall
from show_and_tell_app.page.transcript import PageTranscript

_POLL_SECONDS = 1.0
"""Seconds between looks for what changed unannounced, such as a `forget` in another process."""


class PageState:
    """The robot's `Watcher`. All but that protocol's methods run on the event loop."""

    def __init__(
        self, link: RobotLink, presenter: PresenterSettings, loop: asyncio.AbstractEventLoop
    ) -> None:
        self.link = link
        self.feed = Feed(link.want_pictures)
        self.image_source = ImageSourceSwitch(link, self.feed, presenter)
        self.transcript_copy = PageTranscript(link)
        self.words: list[str] = []
        self._loop = loop
        self._news = asyncio.Event()
        self._next_object_due = False
        self._vocabulary: dict[str, Any] = {}
        self._colour_map: tuple[dict[str, Any], list[Any]] = ({}, [])
        self._mapping = asyncio.Lock()
        self.models = ModelInstall(models_folder(), partial(self._soon, self.feed.post, "models"))

    @property
    def mode(self) -> str:
        return self._vocabulary.get("mode", "")

    def saw(self, picture: Picture | None, scene: Scene) -> None:
        self._soon(self.image_source.saw, picture, scene)

    def heard(self, utterance: Utterance) -> None:
        self._soon(self.transcript_copy.heard, utterance)

    def answered(self, turn: Turn) -> None:
        self._soon(self._note, turn)

    def learned(self) -> None:
        self._soon(self._news.set)

    def report_import(self, done: int, total: int) -> None:
        self._soon(self.feed.post, "importing", [done, total])

    def bring_object(self) -> None:
        self._next_object_due = True
        self._soon(self._news.set)

    async def say(self, utterance: Utterance) -> None:
        self.image_source.refuse_after_failed_click()
        self.transcript_copy.heard(utterance)  # Over ROS, its turn may come back before it does.
        await asyncio.to_thread(self.link.hear, utterance)

    async def ask(self, question: str, **arguments: Any) -> Any:
        return await asyncio.to_thread(self.link.inspect, question, **arguments)

    async def manage(self, request: str, **arguments: Any) -> Any:
        return await asyncio.to_thread(self.link.manage, request, **arguments)

    async def colour_map(self) -> list[Any]:
        async with self._mapping:
            if self._colour_map[0] is not (vocabulary := self._vocabulary) or not vocabulary:
                rows = [await self.ask("colour_row", row=row) for row in range(ROWS)]
                self._colour_map = vocabulary, rows
            return self._colour_map[1]

    async def keep_up(self) -> None:
        """Follow the robot for as long as the page is served."""
        self._news.set()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._news.wait()
            if self._news.is_set() or self.feed.watched:
                self._news.clear()
                try:
                    await self._bring_due_object()
                    await self.catch_up()
                except Exception:  # One fault must not leave every tab frozen for good.
                    logging.getLogger(__name__).exception("The page could not follow the robot")

    async def catch_up(self) -> None:
        """Fetch the transcript and the vocabulary, and post whatever has changed."""
        problem = ""
        try:
            await self.transcript_copy.catch_up()
            self._post_transcript()
        except Refusal as error:  # Without the key, the words can still be shown.
            problem = str(error)
        try:
            vocabulary = await self.ask("vocabulary")
        except Refusal as error:
            self.feed.post("problem", str(error))
            return
        self.feed.post("problem", problem)
        if vocabulary != self._vocabulary:
            self._vocabulary = vocabulary
            self.words = [known["word"] for known in vocabulary["words"]]
            self.feed.post("vocabulary", vocabulary)

    async def store_last_lines(self) -> None:
        if self.transcript_copy.has_unstored_lines:
            await self.catch_up()

    async def _bring_due_object(self) -> None:
        owed, self._next_object_due = self._next_object_due, False
        try:
            if owed:
                await self.image_source.move_on()
        except Refusal as error:
            self._note(Turn(new_id(), error=str(error)))

    def _note(self, turn: Turn) -> None:
        overheard = self.transcript_copy.is_overheard(turn)
        self.feed.flash("overheard", turn.tutor_text if overheard else "")
        if overheard:
            return
        self.transcript_copy.add(turn)
        self._post_transcript()
        utterance = self.transcript_copy.utterance_of(turn)
        self.image_source.follow_attention(turn, utterance.onset if utterance else None)
        self._next_object_due |= self.image_source.wants_next_object(turn)
        self._news.set()

    def _post_transcript(self) -> None:
        self.feed.post("transcript", self.transcript_copy.on_screen())
        self.feed.post("progress", self.transcript_copy.progress())

    def _soon(self, callback: Callable[..., None], *arguments: Any) -> None:
        with suppress(RuntimeError):  # The robot may outlive the page.
            self._loop.call_soon_threadsafe(callback, *arguments)
