"""The objects in a picture, before any is outlined in full."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, Planes, paint_out
from colour_learner.vision.detection.contrast.blobs import Blob
from colour_learner.vision.detection.contrast.outline import trace
from colour_learner.vision.samples import Mask, Region


@dataclass
class BlobLayout:
    picture: Picture
    blobs: list[Blob]
    """The most prominent first."""
    background: Callable[[], Planes] | None = None
    """Gives what is behind them, if that has been seen."""

    @cached_property
    def taken(self) -> Mask:
        return masks.union([blob.whole for blob in self.blobs], self.picture.shape)

    @cached_property
    def _behind(self) -> Planes:
        if self.background:
            return self.background()
        return paint_out(self.picture.planes, masks.grown(self.taken))

    def region(self, blob: Blob) -> Region:
        return trace(self.picture, blob, self._behind, self.taken)
