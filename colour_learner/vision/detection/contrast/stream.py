"""Find the objects before a still camera, using what its earlier frames showed."""

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, distance
from colour_learner.vision.detection.contrast.background import Background
from colour_learner.vision.detection.contrast.blobs import Blob
from colour_learner.vision.detection.contrast.layout import BlobLayout
from colour_learner.vision.detection.contrast.limbs import guess_limbs, held_things, is_body
from colour_learner.vision.detection.contrast.ranking import rank
from colour_learner.vision.detection.contrast.segmenter_fallback import segmentation_of
from colour_learner.vision.detection.contrast.still import find_blobs, separate
from colour_learner.vision.detection.detector import Segmentation
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask

_STIRRED = 0.1
"""The change of colour from which a pixel of a held thing has moved."""
_STIRRED_SHARE = 0.03
"""The share of such pixels from which the thing is outlined again."""
_DEEPEST_STRAY_SHADOW = 0.4
"""A darker blob beside an object is a thing of its own."""


class BackgroundDetector:
    """The contrast detector with background subtraction. Make a new one when the camera moves."""

    def __init__(self, ignore: Mask | None = None) -> None:
        self._ignore = ignore
        self._background: Background | None = None
        self._taken: Mask | None = None
        self._held: tuple[list[Blob], Picture] | None = None

    def detect(self, frame: Frame) -> Segmentation:
        picture = Picture(frame.image)
        if picture.is_tiny:
            return Segmentation()
        ignored = masks.fitted(self._ignore, picture.shape)
        layout, limbs = self._by_change(picture, ignored) or self._afresh(picture, ignored)
        self._taken = layout.taken
        return segmentation_of(layout, ignored, limbs)

    def _afresh(self, picture: Picture, ignored: Mask) -> tuple[BlobLayout, Mask]:
        limbs = guess_limbs(picture) & ~ignored
        blobs = [blob for blob in find_blobs(picture, ignored) if not is_body(picture, blob, limbs)]
        self._background = Background(picture, blobs, limbs)
        return BlobLayout(picture, blobs), limbs

    def _by_change(self, picture: Picture, ignored: Mask) -> tuple[BlobLayout, Mask] | None:
        background = self._background
        change = background.compare(picture, ignored) if background else None
        if not (background and change) or self._taken is None:
            return None
        if change.stale.any():
            new = [
                b.whole for b in find_blobs(picture, ignored) if not background.shows(picture, b)
            ]
            in_front = masks.union([*new, self._taken, change.limbs], picture.shape)
            background.relearn(picture, change.stale, in_front)
            change = background.compare(picture, ignored) or change

        near_limbs = masks.grown(change.limbs, 2)
        free = [blob for blob in change.blobs if not (blob.mask & near_limbs).any()]
        touched = [blob.whole for blob in change.blobs if blob not in free]
        limbs = masks.union([change.limbs, *touched], picture.shape)
        limbs = masks.shrunk(masks.grown(limbs, 2), 2)
        free = [blob for blob in free if not _is_stray_shadow(blob, free + background.things)]
        blobs = separate(picture, free) + self._in_hand(picture, limbs) + background.things
        layout = BlobLayout(picture, rank(picture, blobs, trusted=True), background.bare)
        return layout, masks.union([limbs, *background.limbs], picture.shape)

    def _in_hand(self, picture: Picture, limbs: Mask) -> list[Blob]:
        """Find held things. The last outline is kept until it moves, so that it cannot flicker."""
        if self._held and limbs.any():
            blobs, then = self._held
            moved = distance(picture.planes - then.planes) - picture.noise > _STIRRED
            if blobs and all(
                (blob.mask & limbs).any()
                and moved[masks.grown(blob.mask, 2)].mean() < _STIRRED_SHARE
                for blob in blobs
            ):
                return blobs
        self._held = (held_things(picture, limbs), picture)
        return self._held[0]


def _is_stray_shadow(blob: Blob, blobs: list[Blob]) -> bool:
    """Whether a blob is the part of an object's shadow that an earlier shadow did not cover."""
    if not blob.dark or blob.strength > _DEEPEST_STRAY_SHADOW:
        return False
    near = masks.grown(blob.mask, 5)
    return any(other.area > 2 * blob.area and (other.mask & near).any() for other in blobs)
