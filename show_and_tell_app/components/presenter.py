"""Bring the next object when a human tutor asks for it."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.vision.images.photos import list_photos
from colour_learner.vision.samples import Image
from dialogue_manager.acts import Turn
from show_and_tell_app.components.settings import PresenterSettings
from show_and_tell_app.table import Table


def wants_next(turn: Turn) -> bool:
    return any(act.act in ("next", "skip") for act in turn.heard)


class Presenter:
    """Shows a folder's photos in order or, with no folder, the built-in table."""

    def __init__(self, settings: PresenterSettings, show: Callable[[Image | Path], object]) -> None:
        self.finished = False
        self._show = show
        self._photos: Iterator[Image | Path]
        if not settings.photos:
            table = Table(settings.seed)
            self._photos = (table.next().image for _ in count())
        elif photos := list_photos(Path(settings.photos).expanduser()):
            self._photos = iter(photos)
        else:
            raise Refusal(f"there are no photos in {settings.photos}")

    def next(self) -> None:
        photo = next(self._photos, None)
        if photo is None:
            self.finished = True
        else:
            self._show(photo)

    def follow(self, turn: Turn) -> None:
        if wants_next(turn):
            self.next()
