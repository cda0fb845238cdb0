"""Rebuild the two PHOW codebooks from the table's renders.

Usage: python -m show_and_tell_app.table.codebook [FOLDER]
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import cv2
import numpy as np
from sklearn.cluster import KMeans

from colour_learner.vision.detection import masks
from colour_learner.vision.features import phow, turning_phow
from colour_learner.vision.features.canvas import relief
from colour_learner.vision.features.dense_sift import Floats
from colour_learner.vision.samples import cut_sample, open_sample
from show_and_tell_app.table.solids import SOLIDS
from show_and_tell_app.table.table import Table

WORDS = 300
TURNING_WORDS = 48
PICTURES = 120
_DESCRIPTORS_PER_PICTURE = 150
_ROUNDS = 15


def build_codebooks(folder: Path) -> None:
    random = np.random.default_rng(0)
    reliefs = list(_reliefs(random))
    upright, turning = (
        np.vstack([random.permutation(describe(r))[:_DESCRIPTORS_PER_PICTURE] for r in reliefs])
        for describe in (phow.descriptors, turning_phow.descriptors)
    )
    words = KMeans(WORDS, n_init=1, max_iter=_ROUNDS, random_state=0).fit(upright).cluster_centers_
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / phow.CODEBOOK.name, words.astype(np.float16))
    words = _cluster_over_poses(random.permutation(turning))
    np.save(folder / turning_phow.CODEBOOK.name, words.astype(np.float16))


def _reliefs(random: np.random.Generator) -> Iterator[Floats]:
    """Render single solids and heaps, plain and mottled, so that the words suit real things too."""
    table = Table(0)
    for index in range(PICTURES):
        heap = (1, 1, 3, 7)[index % 4]
        things = (
            table.thing(shape=random.choice(list(SOLIDS)), place=(x, y))
            for x, y in random.normal((320, 280), 30, (heap, 2))
        )
        picture = table.picture([replace(thing, size=thing.size / heap**0.3) for thing in things])
        mask = np.logical_or.reduce([shown.mask for shown in picture.objects])
        layers = relief(open_sample(cut_sample(picture.image, masks.region(mask))))
        if index % 3:
            spots = random.normal(0, random.uniform(0.03, 0.3), [random.integers(5, 40)] * 2)
            mottle = cv2.resize(spots, layers.shape[1::-1], interpolation=cv2.INTER_CUBIC)
            layers[..., 0] *= np.exp(mottle)
        yield layers


def _cluster_over_poses(vectors: Floats) -> Floats:
    """Run k-means in which each vector is first turned to the pose that best fits its word."""
    words, undo = vectors[:TURNING_WORDS].copy(), np.argsort(turning_phow.poses())
    for _ in range(_ROUNDS):
        best = turning_phow.closeness(vectors, words).reshape(-1, len(vectors)).argmax(axis=0)
        pose, nearest = np.divmod(best, TURNING_WORDS)
        aligned = np.take_along_axis(vectors, undo[pose], axis=1)
        for word in np.unique(nearest):
            words[word] = aligned[nearest == word].mean(axis=0)
    return words


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=phow.DATA)
def main(folder: Path) -> None:
    """Write the codebooks into FOLDER, or over the shipped ones."""
    build_codebooks(folder)
    click.echo(f"Wrote the codebooks to {folder}")


if __name__ == "__main__":
    main()
