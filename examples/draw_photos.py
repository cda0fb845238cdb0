"""Draw the tutorial's photos: python examples/draw_photos.py FOLDER"""

import sys
from dataclasses import replace
from pathlib import Path

import cv2

from show_and_tell_app.table import Table

LESSON = ["red cube", "blue ball", "green cube", "red ball", "yellow cube"]
SCENE = {"blue cube": (130, 300), "red cube": (320, 300), "green ball": (510, 300)}
"""Each thing's place, in pixels."""

folder, table = Path(sys.argv[1]), Table(seed=1)
setting = table.setting()  # One table and one lamp for all the photos.
for part in ("lesson", "scene"):
    (folder / part).mkdir(parents=True, exist_ok=True)

for number, name in enumerate(LESSON, 1):
    picture = table.picture([table.thing(*name.split())], setting)
    cv2.imwrite(str(folder / "lesson" / f"{number}_{name.replace(' ', '_')}.png"), picture.image)

things = [replace(table.thing(*name.split(), place), size=0.8) for name, place in SCENE.items()]
cv2.imwrite(str(folder / "scene" / "table.png"), table.picture(things, setting).image)
