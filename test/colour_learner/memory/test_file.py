import os
import random
import resource
import signal
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import Operation
from support.app import JsonTeaching, counts, edit, lesson_on, open_learner, save_photo
from support.kills import lessons_lost


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


def test_reading_a_missing_memory_creates_nothing(path):
    assert counts(open_learner(path)) == {}
    assert not path.exists()


def test_only_its_owner_can_read_a_new_memory(learner, path):
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def overwrite_pages(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2 : len(content) // 2 + 20_000] = random.Random(0).randbytes(20_000)
    path.write_bytes(content)


def other_database(path):
    path.unlink()
    run_sql(path, "CREATE TABLE lessons (id)")


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (overwrite_pages, "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 1000), "damaged"),
        (lambda path: path.write_text("shopping list\n" * 100), "not a Show and Tell memory"),
        (lambda path: path.write_text("x"), "not a Show and Tell memory"),
        (other_database, "another program's"),
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "newer release"),
    ],
)
def test_an_unusable_file_is_refused_by_name_and_left_untouched(learner, path, spoil, cause):
    spoil(path)
    content = path.read_bytes()
    with pytest.raises(Refusal, match=cause) as refusal:
        Memory(path)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == content


def test_a_read_only_memory_answers_but_does_not_claim_to_learn(learner, table):
    known = counts(learner)
    # File modes do not stop root, but this fails in the same way.
    with learner.memory.reading() as connection:
        connection.execute("PRAGMA query_only = ON")
    with pytest.raises(Refusal, match="read-only"):
        learner.teach(lesson_on(table.next("green")))
    assert counts(learner) == known
    assert "read-only" in learner.memory.write_problem


def test_on_a_full_disk_the_robot_says_so_and_keeps_what_it_knew(learner, path, table, tmp_path):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size,) * 2)

    photo = save_photo(tmp_path / "green.png", table.next("green").image)
    with JsonTeaching(path, preexec_fn=fill_disk) as robot:
        robot.send(show=photo)
        reply = robot.send(say="the colour is green")
    assert "disk" in reply["error"]
    assert "ack" not in [act["act"] for act in reply["acts"]]
    assert counts(open_learner(path)) == counts(learner)


def test_two_writers_lose_nothing_and_see_each_other(path, table):
    lessons = [lesson_on(table.next("red"), colour=f"word {n % 2}") for n in range(20)]
    learners = [open_learner(path), open_learner(path)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda n: [learners[n].teach(each) for each in lessons[n::2]], (0, 1)))
    edit(learners[0], Operation.RENAME, "word 1", "other")
    learners[1].refresh()
    assert counts(learners[1]) == {"word 0": 10, "other": 10}


def test_what_was_acknowledged_survives_being_killed(tmp_path):
    acknowledged, lost = lessons_lost(tmp_path, kills=4, seed=0)
    assert acknowledged >= 4
    assert lost == 0
