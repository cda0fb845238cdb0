"""Stored pictures are measured again in the background, in saved steps."""

from threading import Event, Semaphore

from colour_learner.memory.store import Memory
from colour_learner.values import Label
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.knowledge import lesson_keeper, remeasuring
from show_and_tell_app.locations import models_folder
from show_and_tell_app.table import Table
from support.app import lesson_on, open_learner, view_of


class SlowMemory(Memory):
    """Hands out a picture only when it is allowed to."""

    def __init__(self, path):
        super().__init__(path)
        self.allowed, self.stalled = Semaphore(0), Event()

    def view(self, view_id):
        if not self.allowed.acquire(blocking=False):
            self.stalled.set()
            self.allowed.acquire(timeout=60)
        return super().view(view_id)


def test_the_robot_answers_at_once_is_unsure_meanwhile_and_saves_as_it_goes(
    tmp_path, monkeypatch, caplog
):
    path, table = tmp_path / "robot.db", Table(2)
    taught = open_learner(path)
    for colour in ("red", "blue") * 4:
        taught.teach(lesson_on(table.next(colour), colour=colour))
    probe = taught.measurer.measured(view_of(table.next("red")))
    expected = taught.believe(probe)["colour"]
    with taught.memory.writing() as connection:
        connection.execute("DELETE FROM features")
    monkeypatch.setattr(lesson_keeper, "MEASURING_WAIT_SECONDS", 0)
    monkeypatch.setattr(remeasuring, "SAVE_SECONDS", 0)

    memory = SlowMemory(path)
    memory.allowed.release(4)
    learner = ConceptLearner(memory, models_folder(), {"colour": "default"}, background=True)
    assert memory.stalled.wait(60)
    learner.refresh()
    assert len(Memory(path).features(learner.features["colour"].key)) == 4
    assert "of 8" in caplog.text
    assert {guess.word for guess in learner.believe(probe)["colour"].guesses} == {"red", "blue"}
    assert not learner.believe(probe)["colour"].sure
    assert not learner.support(probe, Label("colour", "red")).sure

    memory.allowed.release(100)
    learner.remeasuring.wait(60)
    learner.refresh()
    assert learner.believe(probe)["colour"] == expected
    assert expected.sure
