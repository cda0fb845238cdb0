"""The model detector against `transformers`' automatic mask generation, on the same SAM.

    python benchmarks/mask_generation.py DATA_DIR [SCENE...]

It needs torch and transformers. Both sides get colour alone, and are timed in CPU seconds. The
peer's masks are scored as they come, and again with its larger-than-a-tenth and nested ones
removed, as a user might do to get objects.
"""

import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image
from transformers import pipeline

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from detection import detector, report

from colour_learner.vision.detection import masks
from show_and_tell_app.models.sam import SOURCE
from support.scoring import annotated_scenes, score


def outermost(found):
    kept = []
    for mask in sorted(found, key=masks.area, reverse=True):
        if mask.mean() < 0.1 and all(masks.share_in(mask, other) < 0.5 for other in kept):
            kept.append(mask)
    return kept


def main(data, *names):
    ours, theirs = detector().model, pipeline("mask-generation", SOURCE, device="cpu")
    results, seconds = {"ours": [], "peer": [], "peer, filtered": []}, np.zeros(2)
    for scene in annotated_scenes(Path(data) / "osd"):
        if scene.name in (names or ("test46", "test62")):
            frame, start = scene.frame(), time.process_time()
            found = [masks.painted(d, frame.image.shape) for d in ours.detect(frame).detections]
            middle = time.process_time()
            generated = theirs(Image.fromarray(frame.image[..., ::-1]), points_per_batch=32)
            seconds += (middle - start, time.process_time() - middle)
            peers = [np.ascontiguousarray(mask, bool) for mask in generated["masks"]]
            for side, chosen in zip(
                results.values(), (found, peers, outermost(peers)), strict=True
            ):
                side.append(score(scene, chosen))
    for title, side in results.items():
        report(title, side)
    mine, peer = seconds / len(results["ours"])
    print(f"CPU a scene: {mine:.1f} s against {peer:.0f} s, {peer / mine:.0f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
