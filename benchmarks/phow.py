"""PHOW descriptors beside VLFeat's fast dense SIFT: same photos, same settings, one thread.

Usage: python benchmarks/phow.py DATA_DIR    (needs libvlfeat-dev)
"""

import ctypes
import ctypes.util
import sys
import time
import timeit
from ctypes import POINTER, c_double, c_float, c_int, c_size_t, c_void_p
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[1]))

from colour_learner.vision.features.dense_sift import (
    LENGTH,
    MAGNIFICATION,
    SIZES,
    STEP,
    WINDOW,
    dense_sift,
)

SIDES = (96, 128, 192, 256)
PHOTO_SETS = ("eth80", "set_cards", "blocks", "umd_tabletop")
PHOTOS_PER_SET = 3
REPEATS = 15


class Filter(ctypes.Structure):
    """VlDsiftFilter. Its getters and setters are inline, so the library does not export them."""

    _fields_ = (
        ("size", c_int * 2),
        ("step", c_int * 2),
        ("bounds", c_int * 4),
        ("geometry", c_int * 5),
        ("flat_window", c_int),
        ("window_size", c_double),
        ("frame_count", c_int),
        ("descriptor_size", c_int),
        ("frames", c_void_p),
        ("descriptors", POINTER(c_float)),
    )


class VLFeat:
    """What vl_phow does, but with its filters made once, and their results read in place."""

    def __init__(self, side):
        name = ctypes.util.find_library("vl") or sys.exit(
            "install libvlfeat-dev to compare with it"
        )
        self.library = library = ctypes.CDLL(name)
        library.vl_dsift_new_basic.restype = POINTER(Filter)
        library.vl_imsmooth_f.argtypes = [c_void_p, c_size_t] * 2 + [c_size_t] * 2 + [c_double] * 2
        self.filters = [library.vl_dsift_new_basic(side, side, STEP, size) for size in SIZES]
        for size, pointer in zip(SIZES, self.filters, strict=True):
            inset = 3 * (max(SIZES) - size) // 2
            pointer.contents.bounds[:] = [inset, inset, side - 1 - inset, side - 1 - inset]
            pointer.contents.flat_window = 1
            pointer.contents.window_size = WINDOW
            library._vl_dsift_update_buffers(pointer)

    def __call__(self, grey):
        side, smooth, scales = len(grey), np.empty_like(grey), []
        for size, pointer in zip(SIZES, self.filters, strict=True):
            sigma = size / MAGNIFICATION
            self.library.vl_imsmooth_f(
                smooth.ctypes.data, side, grey.ctypes.data, side, side, side, sigma, sigma
            )
            self.library.vl_dsift_process(pointer, c_void_p(smooth.ctypes.data))
            done = pointer.contents
            scales.append(np.ctypeslib.as_array(done.descriptors, (done.frame_count, LENGTH)))
        return scales


def cpu_time(function, grey):
    """The best of several runs, which is the one that other programs disturbed least."""
    runs = timeit.repeat(lambda: function(grey), timer=time.process_time, number=1, repeat=REPEATS)
    return min(runs)


def compare(photos, side):
    peer, cosines, seconds = VLFeat(side), [], []
    for photo in photos:
        grey = cv2.resize(photo, (side, side), interpolation=cv2.INTER_AREA) / np.float32(255)
        ours = dense_sift(grey).vectors.reshape(len(SIZES), LENGTH, -1)
        cosines.append(np.einsum("sdn,snd->sn", ours, np.stack(peer(grey))))
        seconds.append((cpu_time(dense_sift, grey), cpu_time(peer, grey)))
    ours_ms, peer_ms = 1000 * np.mean(seconds, axis=0)
    print(
        f"{side:4} {cosines[0].size:12,} {ours_ms:8.2f} {peer_ms:10.2f}"
        f" {peer_ms / ours_ms:8.1f}x {np.mean(cosines):12.4f}"
    )


def main(data):
    photos = []
    for name in PHOTO_SETS:
        files = sorted((data / name).rglob("*.jpg"))
        chosen = files[:: len(files) // PHOTOS_PER_SET][:PHOTOS_PER_SET]
        photos += [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in chosen]
    print("side  descriptors  ours ms  VLFeat ms  speed-up  mean cosine")
    for side in SIDES:
        compare(photos, side)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
