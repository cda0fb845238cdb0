"""Find the objects in one picture by their contrast with the background."""

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture
from colour_learner.vision.detection.contrast.barrier_distance import standing_out
from colour_learner.vision.detection.contrast.blobs import Blob, cut_blobs
from colour_learner.vision.detection.contrast.border_objects import at_the_sides, close_up
from colour_learner.vision.detection.contrast.layout import BlobLayout
from colour_learner.vision.detection.contrast.mats import things_on
from colour_learner.vision.detection.contrast.ranking import rank
from colour_learner.vision.detection.contrast.segmenter_fallback import segmentation_of
from colour_learner.vision.detection.contrast.touching import part_touching
from colour_learner.vision.detection.detector import Segmentation
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask


class ContrastDetector:
    """For photos. `ignore`, of any resolution, is where not to look."""

    def __init__(self, ignore: Mask | None = None) -> None:
        self._ignore = ignore

    def detect(self, frame: Frame) -> Segmentation:
        picture = Picture(frame.image)
        if picture.is_tiny:
            return Segmentation()
        ignored = masks.fitted(self._ignore, picture.shape)
        blobs = find_blobs(picture, ignored) or close_up(picture, ignored)
        blobs += at_the_sides(picture, BlobLayout(picture, blobs).taken | ignored)
        return segmentation_of(BlobLayout(picture, blobs), ignored)


def find_blobs(picture: Picture, ignored: Mask) -> list[Blob]:
    """The objects that the background surrounds."""
    difference = standing_out(picture, picture.border)
    difference[ignored] = 0
    return rank(picture, separate(picture, cut_blobs(picture, difference)))


def separate(picture: Picture, blobs: list[Blob]) -> list[Blob]:
    """Take things off their mats, and part those that touch."""
    things = [thing for blob in blobs for thing in things_on(picture, blob) or [blob]]
    return [part for thing in things for part in part_touching(picture, thing)]
