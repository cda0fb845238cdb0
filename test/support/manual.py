"""Reads a page of the manual as steps that a test can follow."""

import re
from pathlib import Path

import pytest

from support.app import ROOT

TYPED = "You: "
NUMBER = r"\d+(?:\.\d+)?"
TOLERANCE = 0.05
"""Boxes and confidences differ a little between versions of OpenCV."""


def read_page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def steps(page):
    """Each `$ command` of the page's console blocks, with the lines that follow it."""
    for block in re.findall(r"```console\n(.*?)```", page, re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *lines = step.splitlines()
            yield command, lines


def save_files(page):
    """Write the files that the reader is told to save, under the working folder."""
    for name, source in re.findall(r"Save this as\s`(\S+)`:\n\n```python\n(.*?)```", page, re.S):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source)


def reads_as(printed, documented):
    """Whether two lines have the same words, and nearly the same numbers."""

    def numbers(line):
        return [float(number) for number in re.findall(NUMBER, line)]

    same_words = re.sub(NUMBER, "", printed).split() == re.sub(NUMBER, "", documented).split()
    return same_words and numbers(printed) == pytest.approx(numbers(documented), rel=TOLERANCE)
