import base64
import io
import json
import shutil
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from colour_learner.errors import Refusal
from colour_learner.memory import export_format
from colour_learner.memory.events import Author, Intake
from colour_learner.values import Label, Lesson, Operation
from show_and_tell_app.knowledge.importing import import_records
from show_and_tell_app.table import Table
from support.app import counts, edit, lesson_on, open_learner, view_of

FIXTURES = Path(__file__).parent / "format_1"


def exported(learner):
    file = io.BytesIO()
    export_format.write_export(learner.memory.records(), file)
    return file.getvalue()


def take(learner, content, intake=Intake.IMPORT):
    records = export_format.stream_export(io.BytesIO(content), "Words.jsonl")
    added = import_records(learner.memory, records, "Words.jsonl", intake, Author())
    learner.reload()
    return added


def test_a_robot_teaches_a_robot_twice_without_doubling(learner, table):
    edit(learner, Operation.KIND_OF, "red", "warm")
    pupil = open_learner()
    assert [take(pupil, exported(learner)) for _ in range(2)] == [5, 0]
    probe = view_of(table.next())
    assert pupil.believe(probe) == learner.believe(probe)
    pupil.teach(lesson_on(table.next("green"), colour="green"))
    assert take(learner, exported(pupil)) == 1
    assert counts(learner) == counts(pupil)


def test_a_backup_restores_a_forgotten_word_and_respects_a_rename(learner):
    backup = exported(learner)
    edit(learner, Operation.FORGET, "red")
    edit(learner, Operation.RENAME, "cube", "block")
    take(learner, backup)
    assert counts(learner) == {"red": 2, "blue": 2, "block": 2, "ball": 2}


def test_a_restored_backup_does_not_reverse_a_correction(learner, table):
    mistake = lesson_on(table.next("green"), colour="sako")
    learner.teach(mistake)
    learner.teach(Lesson("later", mistake.view, (Label("colour", "green"),)))
    backup = exported(learner)
    edit(learner, Operation.FORGET, "sako")
    take(learner, backup)
    assert learner.believe(mistake.view)["colour"].answer.word == "green"


def with_last_picture(content, **changes):
    *lines, last, end = content.splitlines()
    entry = json.loads(last)
    entry["view"]["samples"][0].update(changes)
    return b"\n".join([*lines, json.dumps(entry).encode(), end])


def png(height, width, alpha=255):
    image = np.full((height, width, 4), alpha, np.uint8)
    return base64.b64encode(cv2.imencode(".png", image)[1]).decode()


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda c: b"", "not a Show and Tell export"),
        (lambda c: b"[" * 100_000, "not a Show and Tell export"),
        (lambda c: c[: len(c) // 2], "^Words.jsonl is cut off, [a-z ;]*$"),
        (lambda c: c.replace(b"labels", b'"', 1), "damaged at line 2: it is not JSON"),
        (lambda c: b"\n".join(c.splitlines()[:-2]), "incomplete"),
        (lambda c: c.replace(b'"version": 2', b'"version": 3'), "newer release"),
        (lambda c: c.replace(b'"blue"', b'"\\u001b[2J"'), "control characters"),
        (lambda c: c.replace(b'"shape"', b'"smell"'), "smell"),
        (lambda c: with_last_picture(c, png="AAAA"), "PNG"),
        (lambda c: with_last_picture(c, png=""), "PNG"),
        (lambda c: with_last_picture(c, png=png(3000, 3000)), "damaged"),
        (lambda c: with_last_picture(c, png=png(9, 9, alpha=0)), "damaged"),
        (lambda c: with_last_picture(c, surroundings=[1.0]), "damaged"),
    ],
)
def test_a_bad_import_applies_nothing(learner, spoil, cause):
    pupil = open_learner()
    with pytest.raises(Refusal, match=cause):
        take(pupil, spoil(exported(learner)))
    assert list(pupil.memory.records()) == []


def test_an_imported_word_is_stored_in_lower_case(learner):
    pupil = open_learner()
    take(pupil, exported(learner).replace(b'"red"', b'" Red"', 1))
    assert counts(pupil) == counts(learner)


def test_a_restore_brings_back_exactly_the_export_and_can_be_undone(learner, table):
    backup = exported(learner)
    edit(learner, Operation.MERGE, "red", "blue")
    learner.teach(lesson_on(table.next("green")))
    edited = exported(learner)
    assert take(learner, backup, Intake.RESTORE) == 4
    assert exported(learner) == backup
    edit(learner, Operation.UNDO)
    assert exported(learner) == edited


@pytest.mark.parametrize(
    "change, cause",
    [((Operation.FORGET, "red"), "2 lessons"), ((Operation.MERGE, "red", "blue"), "merged")],
)
def test_an_export_replaces_a_fuller_one_only_when_forced(learner, tmp_path, change, cause):
    backup = tmp_path / "backup.jsonl"
    export_format.save_export(learner.memory.records(), backup)
    edit(learner, Operation.RENAME, "cube", "block")
    export_format.save_export(learner.memory.records(), backup)
    content = backup.read_bytes()
    edit(learner, *change)
    with pytest.raises(Refusal, match=cause):
        export_format.save_export(learner.memory.records(), backup)
    assert backup.read_bytes() == content
    export_format.save_export(learner.memory.records(), backup, force=True)
    assert b'"red"' not in backup.read_bytes()


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=HealthCheck)
@given(st.data(), JUNK)
def test_any_value_anywhere_is_imported_or_refused(learner, data, junk):
    header, line, *_ = exported(learner).splitlines()
    entry = holder = json.loads(line)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else [0]))
        if not isinstance(holder[key], dict | list) or data.draw(st.integers(0, 4)) == 0:
            break
        holder = holder[key]
    holder[key] = junk
    pupil, added = open_learner(), 0
    with suppress(Refusal):
        added = take(pupil, b"\n".join([header, json.dumps(entry).encode(), b'{"lessons": 1}']))
    assert len(list(pupil.memory.records())) == added


def test_an_export_never_replaces_another_kind_of_file(learner, path, tmp_path):
    content = path.read_bytes()
    with pytest.raises(Refusal, match="not an export"):
        export_format.save_export(learner.memory.records(), path)
    assert path.read_bytes() == content
    backup = tmp_path / "backup.jsonl"
    assert [export_format.save_export(learner.memory.records(), backup) for _ in range(2)] == [4, 4]
    with pytest.raises(Refusal, match="4 lessons that this memory lacks"):
        export_format.save_export([], backup)
    assert backup.read_bytes() == exported(learner)


@pytest.mark.parametrize("name", ["memory.db", "export.jsonl"])
def test_format_1_opens_whole(name, tmp_path):
    """These two files are a promise to users. Never rewrite them."""
    if name == "memory.db":
        learner = open_learner(Path(shutil.copy(FIXTURES / name, tmp_path)))
    else:
        learner = open_learner()
        take(learner, (FIXTURES / name).read_bytes())
    assert counts(learner) == {"red": 2, "light blue": 2, "cube": 2, "ball": 2, "toy": 0}
    written = export_format.read_export(io.BytesIO((FIXTURES / "export.jsonl").read_bytes()), name)
    assert list(learner.memory.records()) == written
    beliefs = learner.believe(view_of(Table(1).next("red", "ball")))
    assert [belief.guesses[0].word for belief in beliefs.values()] == ["red", "ball"]


def test_format_2_opens_whole(tmp_path):
    """Never rewrite these either. The events lie far in the future, so that none expires."""
    folder = FIXTURES.with_name("format_2")
    learner, pupil = open_learner(Path(shutil.copy(folder / "memory.db", tmp_path))), open_learner()
    take(pupil, (folder / "export.jsonl").read_bytes())
    assert list(learner.memory.records()) == list(pupil.memory.records())
    assert counts(pupil) == {"red": 2, "white": 1, "light blue": 1, "ball": 1, "toy": 0}
    assert [row.word for row in pupil.memory.labels() if row.extent == "lesser"] == ["white"]
    assert [view.pointed_size for view in pupil.memory.pointed_views(5)] == [0.25]
    assert edit(learner, Operation.UNDO) == ["cube"]
