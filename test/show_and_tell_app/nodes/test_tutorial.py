"""Follows docs/tutorial.md as a reader would, through ./run and the real nodes."""

import os
import shlex
from pathlib import Path

import pytest
from ament_index_python.packages import get_package_prefix

from support.app import ROOT
from support.manual import TYPED, read_page, reads_as, save_files, steps
from support.ros import NodeProcess

PAGE = read_page("tutorial.md")


def follow(terminal, lines):
    """Type the reader's lines, and wait for the others in their order."""
    read = 0
    for line in lines:
        if line.startswith(TYPED):
            print(line.removeprefix(TYPED), file=terminal.process.stdin, flush=True)
        else:
            printed = terminal.output.wait(lambda text, line=line: reads_as(text, line), read)
            read = terminal.output.items.index(printed, read) + 1


def test_the_tutorial(tmp_path, monkeypatch):
    workspace = Path(os.environ.get("SHOW_AND_TELL_WORKSPACE") or ROOT / ".run")
    if not Path(get_package_prefix("show_and_tell")).resolve().is_relative_to(workspace.resolve()):
        pytest.skip("the tutorial uses the build of ./run; use ./run test")
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    save_files(PAGE)

    terminals = []
    try:
        for command, lines in steps(PAGE):
            program, *arguments = shlex.split(command)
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
