"""The manual's commands run, its links lead somewhere, and it names every setting."""

import os
import re
import shlex
import subprocess
from dataclasses import fields

import click
import pytest

from show_and_tell_app.cli.main import main
from show_and_tell_app.settings import Settings
from show_and_tell_app.table import Table
from show_and_tell_app.version import version
from support.app import COMMAND, ROOT, save_photo

PAGES = {page: page.read_text() for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())


def test_the_documented_session_runs(tmp_path):
    page, table = PAGES[ROOT / "docs" / "interfaces.md"], Table(1)
    (tmp_path / "labels.csv").write_text(re.search(r"```csv\n(.*?)```", page, re.S)[1])
    save_photo(tmp_path / "a.jpg", table.next("red", "cube").image)
    save_photo(tmp_path / "b.jpg", table.next("blue", "ball").image)
    script = f'show-and-tell() {{ {shlex.join(COMMAND)} "$@"; }}\n'
    script += re.search(r"```sh\n(.*?)```", page, re.S)[1]
    output = subprocess.check_output(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": ROOT}, text=True
    )
    assert "a.jpg: red" in output
    assert "light blue" in output.splitlines()[-3]


@pytest.mark.parametrize("line", sorted(set(re.findall(r"show-and-tell ([a-z][^`#|\n]*)", MANUAL))))
def test_a_documented_command_and_its_options_exist(line):
    command, words = main, line.split()
    while isinstance(command, click.Group):
        command = command.commands[words.pop(0)]
    options = {name for option in command.params for name in option.opts + option.secondary_opts}
    assert set(re.findall(r"--[a-z-]+", line)) <= options | {"--help"}


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name} links to {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[target].lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
                assert anchor in anchors, f"{page.name} links to {file}#{anchor}"


def test_every_setting_is_in_the_manual():
    def descendants(kind):
        return [d for child in kind.__subclasses__() for d in (child, *descendants(child))]

    names = {spec.name for kind in descendants(Settings) for spec in fields(kind)}
    assert {"memory", "port", "microphone"} <= names
    assert {
        name for name in names if not re.search(f"`(--)?{name.replace('_', '[_-]')}[` ]", MANUAL)
    } == set()


def test_the_source_paths_that_it_names_exist():
    roots = "colour_learner|dialogue_manager|show_and_tell_app|benchmarks|config|examples|test"
    paths = set(re.findall(rf"(?<![\w/])(?:{roots})/[\w/.*]*[\w/]", MANUAL))
    assert "colour_learner/attributes.py" in paths
    assert {path for path in paths if not any(ROOT.glob(path))} == set()


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (.*)", PAGES[ROOT / "CHANGELOG.md"], re.M)[1] == version()
