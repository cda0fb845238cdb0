import csv
import json
import shutil

import pytest
from click.testing import CliRunner

from colour_learner.errors import Refusal
from show_and_tell_app.cli.main import main
from show_and_tell_app.studies.turn_log import TurnLog
from support.app import cli
from support.studies import write_photos


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Two participants share a memory. The second teaches every word wrongly."""
    folder = tmp_path_factory.mktemp("study")
    write_photos(folder, 4)
    for tutor, policy, sayings in [
        ("p1", "constant", {0: "red cube"}),
        ("=p2", "default", {1: "green cone"}),
        ("p1", "constant", {3: "blue ball"}),
    ]:
        lines = [
            json.dumps(request)
            for number, words in sayings.items()
            for request in (
                {"show": str(folder / f"{number}.jpg")},
                {"say": "the colour is {}. the shape is {}.".format(*words.split())},
            )
        ]
        options = ["--memory", folder / "memory.db", "--log", folder / "logs", "--seed", 3]
        result = cli(
            "teach", "--json", "--tutor", tutor, "--policy", policy, *options, text="\n".join(lines)
        )
        assert result.returncode == 0, result.stderr
    (folder / "test.csv").write_text("file,colour,shape\n0.jpg,red,cube\n3.jpg,blue,ball")
    return folder


@pytest.fixture
def logs(recorded, tmp_path):
    return shutil.copytree(recorded / "logs", tmp_path / "moved")


def scores(recorded, logs):
    result = run("study", "logs", logs, "--test", recorded / "test.csv", "--out", logs)
    assert result.exit_code == 0, result.output
    rows = csv.DictReader((logs / "participants.csv").read_text().splitlines())
    return [(r["participant"], r["policy"], r["sessions"], r["accuracy"], r["cost"]) for r in rows]


EXPECTED = [("'=p2", "default", "1", "0.000", "10.0"), ("p1", "constant", "2", "1.000", "20.0")]


def test_a_log_holds_what_a_study_needs(logs):
    header, shown, told = map(json.loads, min(logs.glob("*.turns.jsonl")).read_text().splitlines())
    assert header["seed"] == 3
    assert {"python", "show_and_tell", "numpy"} <= header["versions"].keys()
    assert header["time"] <= shown["time"] <= told["time"]
    assert [act["act"] for act in told["heard"]] == ["inform", "inform"]
    assert told["cost"] == 10
    assert set(told["confidences"]) == {"colour", "shape"}


def test_only_the_owner_can_read_a_log(recorded):
    assert [file.stat().st_mode & 0o777 for file in (recorded / "logs").iterdir()] == [0o600] * 6


def test_each_participant_is_scored_on_their_own_lessons_without_the_memory(recorded, logs):
    for log in logs.glob("*.turns.jsonl"):
        log.write_text(log.read_text().replace("memory.db", "gone.db"))
    assert scores(recorded, logs) == EXPECTED


def test_a_killed_session_is_scored_from_its_memory(recorded, logs):
    for copy in logs.glob("*.lessons.jsonl"):
        copy.unlink()
    for log in logs.glob("*.turns.jsonl"):
        log.write_text(log.read_text() + '{"time": 1, "heard": [{"act": "ack"}')
    assert scores(recorded, logs) == EXPECTED


def test_lost_lessons_give_no_accuracy_rather_than_zero(recorded, logs):
    for copy in logs.glob("*.lessons.jsonl"):
        copy.unlink()
    for log in logs.glob("*.turns.jsonl"):
        log.write_text(log.read_text().replace("memory.db", "gone.db"))
    assert [row[3:] for row in scores(recorded, logs)] == [("", "10.0"), ("", "20.0")]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "damaged"), ("[1]\n", "damaged"), ('{"format": 2}\n', "newer release")]
)
def test_a_damaged_log_is_refused_by_name(recorded, logs, text, cause):
    (logs / "odd.turns.jsonl").write_text(text)
    output = run("study", "logs", logs, "--test", recorded / "test.csv").output
    assert "odd.turns.jsonl" in output
    assert cause in output


def test_a_folder_that_cannot_be_written_is_refused_before_the_lesson(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="cannot log to"):
        TurnLog(tmp_path / "file", "p1", "default", 0, None, {"colour": "default"})
