"""Follows docs/extending.md: its detector, feature, attribute, learner and policy all work."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from support.app import COMMAND, ROOT
from support.manual import TYPED, read_page, reads_as, save_files, steps

PAGE = read_page("extending.md")


def copy_with_the_new_attribute():
    """Make the page's edit in a copy of the package, which the working folder then provides."""
    shutil.copytree(ROOT / "colour_learner", "colour_learner")
    kept, added = re.search(r"```diff\n (.*\n)\+(.*\n)```", PAGE).groups()
    table = Path("colour_learner/attributes.py")
    table.write_text(table.read_text().replace(f"\n{kept}", f"\n{kept}{added}"))


def test_the_examples_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{ROOT}")
    Path("examples").symlink_to(ROOT / "examples")
    save_files(PAGE)
    copy_with_the_new_attribute()
    from_the_tutorial = [
        (command.removeprefix("./run exec "), lines)
        for command, lines in steps(read_page("tutorial.md"))
        if "draw_photos" in command or "show-and-tell teach" in command
    ]
    shell = f'show-and-tell() {{ {shlex.join(COMMAND)} "$@"; }}\n'
    shell += f'python() {{ {shlex.quote(sys.executable)} "$@"; }}\n'
    for command, lines in [*from_the_tutorial, *steps(PAGE)]:
        if command.startswith("export"):
            shell += f"{command}\n"
            continue
        typed = "".join(f"{line[len(TYPED) :]}\n" for line in lines if line.startswith(TYPED))
        output = subprocess.check_output(["bash", "-ec", shell + command], input=typed, text=True)
        printed = iter(output.splitlines())
        for line in lines:
            assert line.startswith(TYPED) or any(reads_as(p, line) for p in printed), output
