"""Dense SIFT, its visual words and their codebooks."""

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from scipy import ndimage

from colour_learner.vision.features import phow, turning_phow
from colour_learner.vision.features.canvas import relief
from colour_learner.vision.features.dense_sift import SIZES, dense_sift
from colour_learner.vision.samples import cut_sample, open_sample
from show_and_tell_app.table import Table, codebook


def texture(height, width):
    noise = np.random.default_rng(0).random((height, width), np.float32)
    return cv2.GaussianBlur(noise, (0, 0), 1.5)


def slow_sift(grey, size, x, y):
    """One descriptor, straight from the definition."""
    dy, dx = np.gradient(ndimage.gaussian_filter(grey.astype(float), size / 6))
    direction, descriptor = np.arctan2(dy, dx) * 4 / np.pi, np.zeros((4, 4, 8))
    for row, column, orientation in np.ndindex(descriptor.shape):
        weights = []
        for length, centre, cell in zip(grey.shape, (y, x), (row, column), strict=True):
            offset = (np.arange(length) - centre) / size
            triangle = np.maximum(1 - abs(offset - cell + 1.5), 0)
            weights.append(triangle * np.exp(-0.5 * (offset[triangle > 0] / 1.5) ** 2).mean())
        share = np.maximum(1 - abs((direction - orientation + 4) % 8 - 4), 0)
        descriptor[row, column, orientation] = weights[0] @ (np.hypot(dx, dy) * share) @ weights[1]
    clamped = np.minimum(descriptor.ravel() / np.linalg.norm(descriptor), 0.2)
    return clamped / np.linalg.norm(clamped)


@pytest.mark.parametrize("scale", range(len(SIZES)))
@pytest.mark.parametrize("shape", [(80, 96), (81, 77)])
def test_descriptors_follow_the_definition(scale, shape):
    grey = texture(*shape)
    found = dense_sift(grey)
    expected = slow_sift(grey, SIZES[scale], found.x[14], found.y[11])
    assert found.vectors[scale, :, 11, 14] == pytest.approx(expected, abs=1e-3)


def test_a_flat_picture_has_no_contrast_and_no_direction():
    found = dense_sift(np.zeros((40, 40), np.float32))
    assert not found.contrast.any()
    assert not found.vectors.any()


def test_the_poses_are_those_of_the_turned_and_mirrored_picture():
    def middle(grey):
        return dense_sift(np.ascontiguousarray(grey), [4], 2).vectors[0, :, 7, 7]

    grey = texture(41, 41)
    posed = middle(grey)[turning_phow.poses()]
    for picture in (np.rot90(side, n) for side in (grey, grey[::-1]) for n in range(4)):
        assert np.abs(posed - middle(picture)).max(axis=1).min() < 1e-3


def test_phow_is_nearer_within_a_shape_than_between_shapes():
    table = Table(0)
    shown = [table.next(shape=shape) for shape in ("cone", "cone", "ball")]
    cone, other, ball = (phow.phow(open_sample(cut_sample(s.image, s.region))) for s in shown)
    assert np.linalg.norm(cone) == pytest.approx(1, abs=1e-5)
    assert np.linalg.norm(cone - other) < 0.7 * np.linalg.norm(cone - ball)


def test_the_command_rebuilds_codebooks_that_fit_as_the_shipped_ones_do(tmp_path, monkeypatch):
    monkeypatch.setattr(codebook, "PICTURES", 40)
    assert CliRunner().invoke(codebook.main, [str(tmp_path)]).exit_code == 0
    layers = [
        relief(open_sample(cut_sample(s.image, s.region))) for s in Table(9).several(6).objects
    ]

    def error(module, path):
        vectors = np.vstack([module.descriptors(one)[::7] for one in layers])
        closeness = turning_phow.closeness(vectors, np.load(path).astype(np.float32))
        return np.mean((vectors**2).sum(axis=1) - 2 * closeness.max(axis=(0, 1)))

    for module in (phow, turning_phow):
        shipped = error(module, module.CODEBOOK)
        assert error(module, tmp_path / module.CODEBOOK.name) == pytest.approx(shipped, rel=0.2)
