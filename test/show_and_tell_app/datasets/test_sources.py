import cv2
import pytest

from colour_learner.errors import Refusal
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.datasets.sources import camera_frames, video_frames
from support.filming import RED, Thing, counting_ids, draw


def test_a_video_is_timed_by_its_own_clock_and_shows_its_object(tmp_path):
    perception = Perception([], tmp_path, counting_ids())
    path = tmp_path / "a lesson é.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 10, (640, 480))
    for _ in range(8):
        writer.write(draw([Thing(RED, 300, 200)]))
    writer.release()
    frames = list(video_frames(path))
    assert [frame.time for frame in frames] == pytest.approx([k / 10 for k in range(8)])
    scenes = [perception.see(frame) for frame in frames]
    assert scenes[0].topic is None and scenes[-1].topic


def test_missing_sources_are_refused_at_once(tmp_path):
    (tmp_path / "text.mp4").write_text("not a video")
    with pytest.raises(Refusal, match="no such file"):
        video_frames(tmp_path / "gone.mp4")
    with pytest.raises(Refusal, match="not a video"):
        video_frames(tmp_path / "text.mp4")
    with pytest.raises(Refusal, match="camera 97"):
        camera_frames(97)
