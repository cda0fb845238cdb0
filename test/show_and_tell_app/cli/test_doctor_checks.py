import pytest

from colour_learner.errors import Refusal
from show_and_tell_app.cli.doctor_checks import check_model, check_ros
from show_and_tell_app.models.catalogue import MODELS
from support.app import cli


def verdicts(result):
    return {line.split()[1]: line for line in result.stdout.splitlines()}


def test_doctor_checks_everything_and_says_how_to_mend_it(room, tmp_path):
    memory = tmp_path / "memory.db"
    result = cli("doctor", "--memory", memory, "--camera", 99, "--recogniser", "whisper")
    lines = verdicts(result)
    assert set(lines) == {"memory", "camera", "microphone", "speaker", "recogniser", "ROS", *MODELS}
    assert lines["memory"].startswith("ok")
    assert lines["speaker"].startswith("ok")
    for name, advice in [("camera", "Plug"), ("microphone", "Unmute"), ("whisper", "install")]:
        assert lines[name].startswith("MEND")
        assert advice in lines[name]
    assert result.returncode == 0
    assert not memory.exists()


def test_doctor_fails_on_a_damaged_memory_and_leaves_it_alone(room, tmp_path):
    memory = tmp_path / "memory.db"
    memory.write_text("not a memory")
    result = cli("doctor", "--memory", memory, "--camera", 99, "--recogniser", "whisper")
    assert verdicts(result)["memory"].startswith("MEND")
    assert result.returncode == 1
    assert memory.read_text() == "not a memory"


@pytest.mark.parametrize("name", MODELS)
def test_a_damaged_model_is_found_out(tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / name / "model.onnx").write_text("damaged")
    (tmp_path / name / "revision").write_text(str(MODELS[name].revision))
    with pytest.raises(Refusal, match="Delete"):
        check_model(name, tmp_path)


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.models(n)) for n in MODELS])
def test_an_installed_model_loads(models, name):
    assert check_model(name, models) == str(models / name)


def test_ros_is_told_from_a_missing_build(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", [str(tmp_path / "nothing")])
    with pytest.raises(Refusal, match="rclpy"):
        check_ros()
    (tmp_path / "rclpy.py").touch()
    monkeypatch.setattr("sys.path", [str(tmp_path)])
    with pytest.raises(Refusal, match="colcon build"):
        check_ros()
