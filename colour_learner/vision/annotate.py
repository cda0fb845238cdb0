"""Draw what the robot makes of a frame."""

import unicodedata

import cv2
import numpy as np

from colour_learner.values import Scene, SceneObject
from colour_learner.vision.samples import Image

_TOPIC, _SETTLED, _MOVING = (60, 220, 60), (255, 255, 255), (150, 150, 150)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(image: Image, scene: Scene) -> Image:
    """A copy with each object outlined and named: the topic in green, moving things in grey."""
    canvas = np.array(image, order="C")
    scale = max(1.0, max(image.shape[:2]) / 640)
    for thing in reversed(scene.objects):
        is_topic = thing.id == scene.topic
        colour = _TOPIC if is_topic else _SETTLED if thing.view else _MOVING
        x0, y0, x1, y1 = thing.box
        outline = np.array(thing.outline or ((x0, y0), (x1, y0), (x1, y1), (x0, y1)), np.int32)
        cv2.polylines(canvas, [outline], True, colour, round((1 + is_topic) * scale), cv2.LINE_AA)
        if caption := _caption(thing):
            _write(canvas, caption, x0, y0, colour, scale)
    return canvas


def _caption(thing: SceneObject) -> str:
    answers = [belief.answer for belief in thing.beliefs.values()]
    text = ", ".join(f"{word.word} {word.confidence:.0%}" if word else "?" for word in answers)
    # OpenCV 4 draws only ASCII, so letters shed their accents.
    letters = [c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)]
    return "".join(letters).encode("ascii", "replace").decode()


def _write(
    canvas: Image, text: str, x: int, y: int, colour: tuple[int, int, int], scale: float
) -> None:
    size, weight = 0.5 * scale, round(scale)
    (width, height), below = cv2.getTextSize(text, _FONT, size, weight)
    x = max(0, min(x, canvas.shape[1] - width))
    y = max(height + 2, y - below - 2)
    cv2.rectangle(canvas, (x, y - height - 2), (x + width, y + below), (0, 0, 0), cv2.FILLED)
    cv2.putText(canvas, text, (x, y), _FONT, size, colour, weight, cv2.LINE_AA)
