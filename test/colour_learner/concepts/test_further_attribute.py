"""A further attribute takes one feature module and one table entry."""

import json
import subprocess
import sys
from dataclasses import replace

from show_and_tell_app.table import Table
from support.app import ROOT, save_photo

FEATURE = """
import numpy as np

VERSION = 1


def load(models):
    return lambda patch: np.array([4 * np.log(patch.mask.shape[0] / patch.mask.shape[1])])
"""
# The grammar is built from the table as it is imported, so this needs a process of its own.
PROGRAM = """
import sys

from colour_learner.attributes import ATTRIBUTES, Attribute
from colour_learner.vision import features

features.__path__.append(sys.argv.pop(1))
ATTRIBUTES["build"] = Attribute("slenderness")

from show_and_tell_app.cli.main import main

main()
"""


def test_it_is_taught_asked_about_and_found_in_ordinary_sentences(tmp_path):
    (tmp_path / "slenderness.py").write_text(FEATURE)
    table = Table(0)

    def show(colour, shape):
        thing = replace(table.thing(colour, shape), turn=0)
        return {"show": str(save_photo(tmp_path / f"{colour}.png", table.picture([thing]).image))}

    requests = [
        show("red", "cylinder"),
        {"say": "it's a red cylinder"},
        {"say": "the build is lanky"},
        show("green", "star"),
        {"say": "it's a green star"},
        {"say": "its build is squat"},
        show("blue", "cylinder"),
        {"say": "what build is it?"},
        {"say": "where is the lanky cylinder?"},
    ]
    options = ["--memory", tmp_path / "memory.db", "--attributes", "colour,shape,build"]
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM, tmp_path, "teach", "--json", *options],
        input="".join(f"{json.dumps(request)}\n" for request in requests),
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    assert result.returncode == 0, result.stderr
    turns = [json.loads(line) for line in result.stdout.splitlines()]
    heard = [{(act["act"], act["attribute"], act["word"]) for act in t["heard"]} for t in turns]
    assert ("inform", "build", "lanky") in heard[2]
    assert ("inform", "build", "squat") in heard[5]
    assert "lanky" in turns[7]["text"]
    assert [act["act"] for act in turns[8]["acts"]] == ["point"]
