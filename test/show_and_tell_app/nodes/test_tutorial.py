"""Follows docs/tutorial.md as a reader would, through ./run and the real nodes."""

import os
import re
import shlex
from pathlib import Path

import pytest
from ament_index_python.packages import get_package_prefix

from support.app import ROOT
from support.ros import NodeProcess

PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
NUMBER = r"\d+(?:\.\d+)?"
TOLERANCE = 0.05
"""Boxes and confidences differ a little between versions of OpenCV."""


def steps():
    """Each command, with the lines that follow it."""
    for block in re.findall(r"```console\n(.*?)```", PAGE, re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *lines = step.splitlines()
            yield shlex.split(command), lines


def reads_as(printed, documented):
    def numbers(line):
        return [float(number) for number in re.findall(NUMBER, line)]

    same_words = re.sub(NUMBER, "", printed).split() == re.sub(NUMBER, "", documented).split()
    return same_words and numbers(printed) == pytest.approx(numbers(documented), rel=TOLERANCE)


def follow(terminal, lines):
    """Type the reader's lines, and wait for the others in their order."""
    read = 0
    for line in lines:
        if line.startswith("You: "):
            print(line.removeprefix("You: "), file=terminal.process.stdin, flush=True)
        else:
            printed = terminal.output.wait(lambda text, line=line: reads_as(text, line), read)
            read = terminal.output.items.index(printed, read) + 1


def test_the_tutorial(tmp_path, monkeypatch):
    workspace = Path(os.environ.get("SHOW_AND_TELL_WORKSPACE") or ROOT / ".run")
    if not Path(get_package_prefix("show_and_tell")).resolve().is_relative_to(workspace.resolve()):
        pytest.skip("the tutorial uses the build of ./run; use ./run test")
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    file, source = re.search(r"Save this as `(.*?)`:\n\n```python\n(.*?)```", PAGE, re.S).groups()
    Path(file).parent.mkdir()
    Path(file).write_text(source)

    terminals = []
    try:
        for (program, *arguments), lines in steps():
            if program == "export":
                monkeypatch.setenv(*arguments[0].split("="))
                continue
            terminals.append(terminal := NodeProcess([ROOT / program, *arguments]))
            follow(terminal, lines)
            if arguments[0] == "teach":
                nodes = terminal  # The reader leaves these running.
            else:
                refused = "find" in arguments and lines[0] != "found"
                assert terminal.wait() == int(refused), terminal.log.items
        assert nodes.stop() == 0
    finally:
        for terminal in terminals:
            terminal.process.terminate()
            terminal.wait()
            print(*terminal.output.items, *terminal.log.items, sep="", end="")
