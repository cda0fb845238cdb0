import json
import signal
import subprocess
import sys

import cv2
import pytest

from show_and_tell_app.table import Table
from support.app import ROOT, JsonTeaching, cli, json_lines, save_photo

KINDS = [(colour, shape) for colour in ("red", "blue", "green") for shape in ("cube", "ball")]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder, table = tmp_path_factory.mktemp("photos"), Table(4)
    rows = ["file,colour,shape"]
    for number, (colour, shape) in enumerate(KINDS * 3):
        save_photo(folder / f"{number:02}.png", table.next(colour, shape).image)
        rows.append(f"{number:02}.png,{colour.title()},{shape}")
    (folder / "labels.csv").write_text("\n".join(rows))
    return folder


@pytest.fixture(scope="module")
def taught(photos, tmp_path_factory):
    memory = tmp_path_factory.mktemp("taught") / "robot.db"
    assert (
        cli("learn", photos / "labels.csv", "--memory", memory, "--tutor", "guest").returncode == 0
    )
    return memory


@pytest.fixture
def memory(tmp_path):
    return tmp_path / "robot.db"


def words(memory):
    return {
        w["word"]: w["examples"] for w in json_lines(cli("words", "--json", "--memory", memory))
    }


def test_learning_a_set_twice_doubles_nothing(photos, taught):
    again = cli("learn", photos / "labels.csv", "--memory", taught, "--tutor", "guest")
    assert "0 new" in again.stdout
    assert words(taught) == {"red": 6, "blue": 6, "green": 6, "cube": 9, "ball": 9}


def test_describe_names_a_new_photo_and_goes_on_past_a_bad_one(taught, tmp_path):
    shown = Table(9).next("blue", "ball")
    photo = save_photo(tmp_path / "new.png", shown.image)
    result = cli("describe", "--json", "--memory", taught, "missing.jpg", photo)
    bad, good = json_lines(result)
    assert (result.returncode, bad["objects"]) == (1, [])
    assert result.stderr.count("missing.jpg") == 1
    (thing,) = good["objects"]
    assert (good["file"], thing["colour"]["word"], thing["shape"]["word"]) == (
        str(photo),
        "blue",
        "ball",
    )
    assert thing["box"] == pytest.approx(shown.box, abs=8)


def test_an_empty_memory_has_no_words(photos, memory):
    (line,) = json_lines(cli("describe", "--json", "--memory", memory, photos / "00.png"))
    assert (line["objects"][0]["colour"], line["objects"][0]["shape"]) == (None, None)
    assert not memory.exists()


@pytest.mark.parametrize(
    "phrase, status, count",
    [
        ("the red cube", "found", 1),
        ("the red one", "ambiguous", 2),
        ("a green ball", "absent", 0),
        ("the sako cube", "unknown_word", 0),
    ],
)
def test_find(taught, tmp_path, phrase, status, count):
    table = Table(2)
    things = [table.thing("red", "cube", (170, 300)), table.thing("red", "ball", (470, 300))]
    photo = save_photo(tmp_path / "two.png", table.picture(things).image)
    result = cli("find", phrase, photo, "--json", "--memory", taught)
    (line,) = json_lines(result)
    assert (line["status"], len(line["matches"])) == (status, count)
    assert (result.returncode == 0) == (status == "found")


def test_export_import_and_forget(taught, memory, tmp_path):
    cli("export", tmp_path / "words.jsonl", "--memory", taught)
    cli("import", tmp_path / "words.jsonl", "--memory", memory)
    assert cli("forget", "Red", "--memory", memory).returncode == 0
    assert words(memory) == {"blue": 6, "green": 6, "cube": 9, "ball": 9}
    assert "has not learned" in cli("forget", "red", "--memory", memory).stderr
    cli("forget", "--tutor", "guest", "--memory", memory)
    assert words(memory) == {}


def test_each_bad_line_gets_one_reply_and_the_lesson_goes_on(photos, memory):
    show = json.dumps({"show": str(photos / "00.png")})
    bad = ["{oops", "", "[1]", '{"say": 3}', "x" * 300_000, '{"show": "a\\u0000b"}']
    bad.append(json.dumps({"show": str(photos / "labels.csv")}))
    lines = [show, *bad, '{"say": "the colour is blue"}', show, '{"say": "the colour is sako."}']
    result = cli("teach", "--json", "--memory", memory, text="\n".join(lines))
    replies = json_lines(result)
    assert (result.returncode, len(replies)) == (0, len(lines))
    assert all(reply["error"] and reply["text"] for reply in replies[1 : 1 + len(bad)])
    assert replies[-1]["heard"] == [{"act": "inform", "attribute": "colour", "word": "sako"}]
    assert words(memory) == {"sako": 1}


def test_ctrl_c_is_quiet_and_loses_nothing(photos, memory):
    with JsonTeaching(memory) as robot:
        robot.send(show=photos / "00.png")
        robot.send(say="this is a red cube")
        assert words(memory) == {"red": 1, "cube": 1}
        robot.process.send_signal(signal.SIGINT)
        assert (robot.process.wait(), robot.process.stderr.read()) == (0, "")
    assert words(memory) == {"red": 1, "cube": 1}


def test_a_lesson_notices_what_another_command_forgot(photos, memory):
    with JsonTeaching(memory) as robot:
        robot.send(show=photos / "00.png")
        robot.send(say="this is a red cube")
        cli("forget", "red", "--memory", memory)
        known = robot.send(say="what words do you know?")["text"]
    assert ("cube" in known, "red" in known) == (True, False)


def test_a_typed_lesson_moves_through_a_folder(photos, memory):
    text = "this is a red cube\n\nthis is a red ball\nnext\nthis is a blue cube\n"
    result = cli("teach", "--photos", photos, "--memory", memory, text=text)
    assert "02.png" in result.stdout
    assert words(memory) == {"red": 2, "blue": 1, "cube": 2, "ball": 1}


def test_a_video_is_a_camera(memory, tmp_path):
    table = Table(5)
    setting, thing = table.setting(), table.thing("green", "cone")
    video = cv2.VideoWriter(
        str(tmp_path / "a.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 15, (640, 480)
    )
    for number in range(30):
        video.write(table.picture([thing] if number > 4 else [], setting).image)
    video.release()
    cli("teach", "--video", tmp_path / "a.avi", "--memory", memory, text="this is a green cone\n")
    assert words(memory) == {"green": 1, "cone": 1}


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["teach", "--attributes", "smell"], "unknown attribute 'smell'"),
        (["teach", "--policy", "nosy"], "nosy"),
        (["words", "--memory", "package.xml"], "not a Show and Tell memory"),
        (["demo", "--objects", "0"], "objects must be from 1"),
    ],
)
def test_a_bad_value_gets_one_line(arguments, cause):
    result = cli(*arguments)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_help_imports_nothing_heavy():
    code = "import sys, show_and_tell_app.cli.main; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "click" in modules
    assert not {"numpy", "cv2", "aiohttp", "rclpy"} & set(modules)


def test_many_photos_are_described_in_order_as_a_few_are(photos, taught):
    files = [photos / "00.png", photos / "labels.csv", photos / "05.png"]
    few, many = (cli("describe", "--json", "--memory", taught, *files * n) for n in (1, 20))
    assert json_lines(many) == json_lines(few) * 20
