"""Undo, redo and purge, and random histories against a model."""

import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from colour_learner.errors import Refusal
from colour_learner.memory import database, export_format
from colour_learner.memory.edits import apply_edit
from colour_learner.memory.purging import KEPT_DAYS, expire, purge
from colour_learner.memory.records import Record
from colour_learner.memory.store import Memory
from colour_learner.values import Label, Lesson, Operation
from support.app import cli, counts, edit, json_lines, lesson_on, open_learner, view_of
from support.histories import assert_answers_as_taught, run_history

FORMAT_1 = Path(__file__).parent / "format_1"
KNOWN = {"red": 2, "blue": 2, "cube": 2, "ball": 2}


def killed_at_statement(number, work):
    """Do the work in a child that is killed as that SQL statement begins. Whether it was."""
    if child := os.fork():
        return os.WIFSIGNALED(os.waitpid(child, 0)[1])
    connect, statements = database._connect, count()

    def doomed(name):
        connection = connect(name)
        if name != ":memory:":
            connection.execute("PRAGMA cache_size = 1")  # Changes reach the file before a commit.
            connection.set_trace_callback(
                lambda _: next(statements) == number and os.kill(os.getpid(), signal.SIGKILL)
            )
        return connection

    try:
        database._connect = doomed
        work()
    finally:
        os._exit(0)


class LocalRobot:
    def __init__(self, path, seed):
        self.path, self.chance = path, random.Random(seed)
        self.knowledge = open_learner(path)

    def restart(self):
        self.knowledge.close()
        self.knowledge = open_learner(self.path)

    def kill_during(self, action):
        def work():
            if isinstance(action, Lesson):
                Memory(self.path).add(Record.of(action, time.time()))
            else:
                apply_edit(Memory(self.path), action, time.time())

        self.knowledge.close()
        killed_at_statement(self.chance.randrange(10, 36), work)
        self.knowledge = open_learner(self.path)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORY_SEEDS", 2))))
def test_the_robot_answers_as_one_taught_only_what_stands(path, seed):
    robot = LocalRobot(path, seed)
    model = run_history(robot, seed, steps=40, upsets=10)
    purge(robot.knowledge.memory)
    robot.restart()
    assert_answers_as_taught(robot.knowledge, model.lessons())
    with closing(sqlite3.connect(path)) as connection:
        stored = {view for (view,) in connection.execute("SELECT id FROM views")}
    assert stored == {lesson.view.id for lesson in model.lessons()}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_point_of_the_migration_loses_nothing(path):
    with (FORMAT_1 / "export.jsonl").open("rb") as file:
        lessons = export_format.read_export(file, "the export")
    for statement in count():
        shutil.copy(FORMAT_1 / "memory.db", path)
        killed = killed_at_statement(statement, lambda: Memory(path))
        with closing(Memory(path)) as memory:
            assert list(memory.records()) == lessons
        if not killed:
            break
    assert statement > 20


def test_a_read_only_memory_of_format_1_answers_and_is_left_as_it_is(path, table, monkeypatch):
    def read_only(name, connect=database._connect):
        connection = connect(name)
        connection.execute(f"PRAGMA query_only = {name != ':memory:'}")
        return connection

    monkeypatch.setattr(database, "_connect", read_only)
    learner = open_learner(Path(shutil.copy(FORMAT_1 / "memory.db", path)))
    assert learner.believe(view_of(table.next("red")))["colour"].guesses[0].word == "red"
    with pytest.raises(Refusal, match="read-only"):
        learner.teach(lesson_on(table.next()))
    assert path.read_bytes() == (FORMAT_1 / "memory.db").read_bytes()


def test_undo_takes_back_the_speakers_own_change_and_not_another_robots(learner, path, table):
    arm = open_learner(path)
    arm.namespace = "/arm"
    edit(learner, Operation.FORGET, "red", tutor="owner")
    arm.teach(lesson_on(table.next("green"), tutor="owner", colour="green"))
    learner.teach(lesson_on(table.next("pink"), tutor="guest", colour="pink"))
    assert edit(open_learner(path), Operation.UNDO, tutor="owner") == ["red"]
    assert counts(open_learner(path)) == KNOWN | {"green": 1, "pink": 1}


def test_a_merge_loses_no_example_to_a_denial_of_the_other_word(learner, table):
    view = view_of(table.next("red"))
    learner.teach(Lesson("a", view, (Label("colour", "crimson"),)))
    learner.teach(Lesson("b", view, (Label("colour", "red", applies=False),)))
    edit(learner, Operation.MERGE, "crimson", "red")
    assert counts(learner)["red"] == 3
    assert all(row.applies for row in learner.memory.labels())
    edit(learner, Operation.UNDO)
    assert learner.word_index.denials("colour", "red") == [view.id]


def test_removing_an_example_takes_its_correction(learner, table):
    before, view = learner.memory.labels(), view_of(table.next("green"))
    learner.teach(Lesson("a", view, (Label("colour", "blue"),)))
    learner.teach(Lesson("b", view, (Label("colour", "blue", False), Label("colour", "green"))))
    edit(learner, Operation.FORGET_EXAMPLE, "green", view.id)
    assert learner.memory.labels() == before


def test_what_is_forgotten_is_kept_for_30_days_and_an_undo_then_says_so(learner, path):
    edit(learner, Operation.FORGET, "blue", tutor="owner")
    assert not expire(learner.memory, time.time() + (KEPT_DAYS - 1) * 86400)
    assert b"blue" in path.read_bytes()
    assert expire(learner.memory, time.time() + (KEPT_DAYS + 1) * 86400)
    assert b"blue" not in path.read_bytes()
    with pytest.raises(Refusal, match="purged"):
        edit(learner, Operation.UNDO, tutor="owner")
    assert edit(learner, Operation.UNDO, tutor="owner") == ["ball"]


def test_a_purge_reaches_old_names_and_copies_and_spares_other_changes(learner, path):
    backup = list(learner.memory.records())
    edit(learner, Operation.FORGET, "blue")
    learner.memory.merge(backup)
    edit(learner, Operation.UNDO, other="5")
    edit(learner, Operation.RENAME, "blue", "sako")
    edit(learner, Operation.FORGET, "cube")
    edit(learner, Operation.FORGET, "sako")
    purge(learner.memory, "9")
    assert not any(word in path.read_bytes() for word in (b"sako", b"blue"))
    edit(learner, Operation.UNDO, other="8")
    assert counts(learner) == {"red": 2, "cube": 2, "ball": 2}


def test_the_latest_label_of_a_photo_wins(learner, table):
    view, new = view_of(table.next("red")), []
    for word in ("sako", "green", "sako", "sako"):
        new.append(learner.teach_all([Lesson(word, view, (Label("colour", word),))]))
        assert counts(learner) == KNOWN | {word: 1}
        assert learner.believe(view)["colour"].guesses[0].word == word
    assert new == [1, 1, 1, 0]


def test_the_commands_walk_the_history(learner, path, tmp_path):
    def run(*arguments):
        result = cli(*arguments, "--memory", path)
        return result.stdout + result.stderr

    run("export", tmp_path / "backup.jsonl")
    run("forget", "Red")
    assert run("undo") == 'Undid forgetting "red" (change 5).\n'
    assert "has nothing to undo" in run("undo")
    assert run("redo") == 'Redid forgetting "red" (change 5).\n'
    assert run("undo", "--tutor", "owner") == 'Undid the lesson "blue, ball" (change 4).\n'
    assert "Restored 4 lessons" in run("restore", tmp_path / "backup.jsonl")
    history = json_lines(cli("history", "--json", "--last", 3, "--memory", path))
    assert [(entry["operation"], entry["undone"]) for entry in history] == [
        ("teach", True),
        ("forget", False),
        ("restore", False),
    ]
    assert "3 changes" in run("purge")
    assert counts(open_learner(path)) == KNOWN
