from click.testing import CliRunner

from show_and_tell_app.cli.main import main
from show_and_tell_app.models import dinov2, whisper


def test_a_failed_download_leaves_nothing_and_does_not_stop_the_others(monkeypatch, tmp_path):
    def fail_halfway(folder):
        (folder / "half").touch()
        raise ConnectionError("the network went away")

    monkeypatch.setenv("SHOW_AND_TELL_MODELS", str(tmp_path))
    monkeypatch.setattr(dinov2, "install", fail_halfway)
    monkeypatch.setattr(whisper, "install", lambda folder: (folder / "model").touch())
    result = CliRunner().invoke(main, ["models", "install", "dinov2", "whisper"])
    assert result.exit_code == 1
    assert "dinov2: failed: the network went away" in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["whisper"]
