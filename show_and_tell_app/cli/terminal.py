"""A lesson in a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import click
import cv2

from colour_learner.errors import Refusal
from colour_learner.vision.images.photos import read_photo
from colour_learner.vision.samples import Image
from dialogue_manager.acts import Turn

LONGEST_LINE = 100_000
"""The most characters read of one line, which bounds memory."""
_PICTURE_COLUMNS = 56


def greet(brings_objects: bool) -> None:
    following = "Enter brings the next object. " if brings_objects else ""
    click.echo(
        f'Answer the robot, or tell it something: "this is a red cube". {following}'
        '"help" says more; Ctrl-C ends.'
    )


def typed_lines(stream: TextIO) -> Iterator[str]:
    """Generate input lines. One past the limit is cut short, and is still too
    long to be accepted.
    """
    # A reader of its own: a thread that is still inside sys.stdin at exit aborts Python.
    with os.fdopen(os.dup(stream.fileno()), encoding="utf-8-sig", errors="replace") as reader:
        while line := reader.readline(LONGEST_LINE):
            rest = line
            while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
                rest = reader.readline(LONGEST_LINE)
            yield line.strip()


def print_turn(turn: Turn) -> None:
    if turn.text:
        click.echo(f"Robot: {turn.text}")


def draw(photo: Image | Path | bytes) -> None:
    """Draw a photo in coloured half blocks, so that the tutor sees it with no
    window, over SSH too.
    """
    click.echo(f"[{click.format_filename(photo)}]" if isinstance(photo, Path) else "[a new object]")
    if isinstance(photo, bytes) or not sys.stdout.isatty():
        return
    with suppress(Refusal):  # The robot says what is wrong with it.
        image = read_photo(photo) if isinstance(photo, Path) else photo
        scale = _PICTURE_COLUMNS / max(image.shape[:2])
        size = max(1, round(image.shape[1] * scale)), 2 * max(1, round(image.shape[0] * scale / 2))
        rows = cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., ::-1].tolist()
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            cells = zip(upper, lower, strict=True)
            click.echo("".join(click.style("▀", fg=tuple(a), bg=tuple(b)) for a, b in cells))
