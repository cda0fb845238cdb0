"""Labelled photos of the built-in table, for the studies' tests."""

from functools import cache
from pathlib import Path

import cv2

from show_and_tell_app.studies.sarsa_training import render_specimens
from show_and_tell_app.table import Table

NO_MODELS = Path("no models")


@cache
def table_specimens():
    """With the 2017 paper's features."""
    return render_specimens(70, 0, NO_MODELS)


def write_photos(folder, count, seed=0):
    """Red and blue cubes and balls in turn. Returns the labels file."""
    table, rows = Table(seed), ["file,colour,shape"]
    for number in range(count):
        colour, shape = ("red", "blue")[number % 2], ("cube", "ball")[number // 2 % 2]
        cv2.imwrite(str(folder / f"{number}.jpg"), table.next(colour, shape).image)
        rows.append(f"{number}.jpg,{colour},{shape}")
    (folder / "labels.csv").write_text("\n".join(rows))
    return folder / "labels.csv"
