import pytest

from colour_learner.errors import Refusal
from colour_learner.memory.purging import purge
from colour_learner.values import Edit, Mode, Operation
from support.app import counts, edit, lesson_on, open_learner, view_of

KNOWN = {"red": 2, "blue": 2, "cube": 2, "ball": 2}


def test_a_restart_knows_what_was_known(learner, path, table):
    probe = view_of(table.next("red", "cube"))
    restarted = open_learner(path)
    assert counts(restarted) == KNOWN
    assert restarted.believe(probe) == learner.believe(probe)
    assert restarted.believe(probe)["colour"].answer.word == "red"


def test_a_repeated_lesson_changes_nothing_even_after_undo(learner, table):
    lesson = lesson_on(table.next("green", "cube"))
    assert learner.teach(lesson) == learner.teach(lesson)
    assert counts(learner) == KNOWN | {"green": 1, "cube": 3}
    edit(learner, Operation.UNDO)
    learner.teach(lesson)
    assert counts(learner) == KNOWN


def test_a_repeated_undo_takes_back_one_lesson(learner):
    for _ in range(2):
        learner.apply_edit(Edit("same id", Operation.UNDO, tutor="owner"))
    assert counts(learner) == KNOWN | {"blue": 1, "ball": 1}


@pytest.mark.parametrize(
    "operation, word, other",
    [
        (Operation.UNDO, "", ""),
        (Operation.FORGET, " Sako", ""),
        (Operation.FORGET_TUTOR, "", "guest"),
    ],
)
def test_it_is_as_if_the_lesson_had_never_been_given(learner, path, table, operation, word, other):
    probes = [view_of(table.next()) for _ in range(5)]
    before = [learner.believe(probe) for probe in probes]
    lesson = lesson_on(table.next("green"), tutor="guest", colour="sako")
    learner.teach(lesson)
    png = lesson.view.samples[0].png
    pieces = [png[start : start + 48] for start in range(200, len(png) - 100, 500)]
    assert sum(piece in path.read_bytes() for piece in pieces) > len(pieces) / 2

    speaker = "guest" if operation is Operation.UNDO else ""
    assert edit(learner, operation, word, other, speaker) == ["sako"]

    assert [learner.believe(probe) for probe in probes] == before
    purge(learner.memory)
    assert list(path.parent.iterdir()) == [path]
    assert not any(piece in path.read_bytes() for piece in [*pieces, b"sako", b"guest"])


def test_forgetting_a_word_keeps_the_other_word_of_its_pictures(learner, path):
    edit(learner, Operation.FORGET, "red")
    assert counts(open_learner(path)) == {"blue": 2, "cube": 2, "ball": 2}


def test_an_edit_keeps_to_its_attribute(learner):
    with pytest.raises(Refusal, match="unknown attribute"):
        learner.apply_edit(Edit("1", Operation.KIND_OF, "navy", "blue", attribute="color"))
    learner.apply_edit(Edit("2", Operation.FORGET_TUTOR, other="owner", attribute="colour"))
    assert counts(learner) == {"cube": 2, "ball": 2}


def test_one_example_can_be_removed(learner):
    first, second = learner.examples("colour", "red")
    edit(learner, Operation.FORGET_EXAMPLE, "red", first)
    assert learner.examples("colour", "red") == [second]
    assert counts(learner) == KNOWN | {"red": 1}


def test_rename_and_merge(learner):
    edit(learner, Operation.RENAME, "red", "Sako")
    with pytest.raises(Refusal, match="already a word"):
        edit(learner, Operation.RENAME, "sako", "blue")
    with pytest.raises(Refusal, match="same attribute"):
        edit(learner, Operation.MERGE, "sako", "cube")
    edit(learner, Operation.MERGE, "sako", "blue")
    assert counts(learner) == {"blue": 4, "cube": 2, "ball": 2}


def test_a_relation_is_stored_undone_and_never_circular(learner, path):
    edit(learner, Operation.KIND_OF, "red", "warm")
    assert counts(open_learner(path)) == KNOWN | {"warm": 0}
    with pytest.raises(Refusal, match="already a kind of"):
        edit(learner, Operation.KIND_OF, "warm", "red")
    edit(learner, Operation.UNDO)
    assert counts(learner) == KNOWN


def test_a_visitor_changes_only_their_own_teaching(learner, table):
    learner.mode = Mode.VISITOR
    for operation in (Operation.FORGET, Operation.FORGET_ALL, Operation.RENAME):
        with pytest.raises(Refusal, match="visitor"):
            edit(learner, operation, "red", "pink")
    with pytest.raises(Refusal, match="visitor"):
        edit(learner, Operation.SAME_AS, "red", "blue")
    with pytest.raises(Refusal, match="visitor"):
        edit(learner, Operation.UNDO, other="1")
    assert edit(learner, Operation.UNDO) == []
    learner.teach(lesson_on(table.next("green"), colour="green"))
    assert counts(learner) == KNOWN | {"green": 1}
    edit(learner, Operation.UNDO)
    assert counts(learner) == KNOWN


@pytest.mark.parametrize("mode", [Mode.ANSWER_ONLY, Mode.PAUSED])
def test_some_modes_change_nothing(learner, table, mode):
    learner.mode = mode
    with pytest.raises(Refusal, match=mode):
        learner.teach(lesson_on(table.next()))
    with pytest.raises(Refusal, match=mode):
        edit(learner, Operation.FORGET_ALL)
    assert counts(learner) == KNOWN


def test_a_word_is_text_in_a_query(learner, path, table):
    word = "x'); drop table labels; --"
    learner.teach(lesson_on(table.next(), colour=word))
    (stored,) = counts(open_learner(path)).keys() - KNOWN
    assert "drop table" in stored
    edit(learner, Operation.FORGET, word)
    assert counts(learner) == KNOWN


def test_another_learner_measures_the_stored_pictures_again(learner, path, table):
    with learner.memory.writing() as connection:
        connection.execute("DELETE FROM features")
    probe = view_of(table.next())
    assert open_learner(path).believe(probe) == learner.believe(probe)
