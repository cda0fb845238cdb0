"""The transcript lasts, is safe in a spreadsheet, and forgets what the robot forgets."""

import csv
import io
from contextlib import closing

import pytest

from colour_learner.memory import transcript
from colour_learner.memory.purging import purge
from colour_learner.memory.store import Memory
from colour_learner.memory.transcript import TranscriptLine, append_lines, read_lines
from colour_learner.values import Edit, Mode, Operation
from dialogue_manager.acts import Utterance
from show_and_tell_app.table import Table
from support.app import cli, edit, lesson_on, open_learner
from support.page import Served


def rows(served, delimiter=","):
    text = served.request("api/transcript")[1].decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def said(served):
    header, *lines = rows(served)
    return [text for line in lines if (text := line[header.index("tutor")])]


@pytest.fixture
def taught(served):
    table = Table(0)
    served.teach(table.next("red", "cube").image, "the colour is Vermilion")
    served.teach(table.next("blue", "ball").image, "the colour is blue")
    assert said(served) == ["the colour is Vermilion", "the colour is blue"]
    return served


def test_no_text_becomes_a_formula(served):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", 'café, "so" 赤', "a;=1+1", "a\n=1+1"]
    for text in texts:
        served.request("api/say", {"text": text})
    assert said(served)[:5] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", 'café, "so" 赤']
    for delimiter in ",;":
        cells = [cell.strip() for row in rows(served, delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_it_outlives_a_restart_and_an_undo(taught):
    taught.request("api/say", {"text": "undo"})
    before = rows(taught)
    taught.close()
    with closing(Served(taught.robot.learner.memory.path)) as again:
        assert rows(again) == before
        assert said(again)[1:] == ["the colour is blue", "undo"]


@pytest.mark.parametrize("how", ["card", "sentence", "command"])
def test_a_forgotten_word_leaves_the_transcript_and_the_file(taught, how):
    path = taught.robot.learner.memory.path
    assert b"Vermilion" in path.read_bytes()
    if how == "card":
        taught.request("api/edit", {"operation": "forget", "word": "vermilion"})
    elif how == "sentence":
        taught.request("api/say", {"text": "forget vermilion"})
    else:
        assert cli("forget", "vermilion", "--memory", path).returncode == 0
    assert said(taught)[:2] == ["the colour is [forgotten]", "the colour is blue"]
    assert "vermilion" not in str(rows(taught)).lower()
    assert cli("purge", "--memory", path).returncode == 0
    assert b"vermilion" not in path.read_bytes().lower()


def test_forgetting_everything_clears_it(taught):
    with taught.robot.lock:
        taught.robot.learner.apply_edit(Edit("wipe", Operation.FORGET_ALL))
    assert said(taught) == []


def test_clearing_it_keeps_the_words(taught):
    assert taught.request("api/clear_transcript", {})[0] == 200
    taught.request("api/say", {"text": "hello"})
    assert said(taught) == ["hello"]
    assert taught.words() == {"vermilion": 1, "blue": 1}


def test_a_robot_that_only_answers_shows_the_talk_but_leaves_its_memory_alone(taught):
    learner = taught.robot.learner
    learner.mode, before = Mode.ANSWER_ONLY, learner.memory.path.read_bytes()
    taught.request("api/say", {"text": "what colour is it?"})
    assert said(taught)[-1] == "what colour is it?"
    assert taught.request("api/clear_transcript", {})[0] == 400
    assert taught.request("api/edit", {"operation": "forget", "word": "blue"})[0] == 400
    assert learner.memory.path.read_bytes() == before


def test_talk_that_was_not_meant_for_the_robot_is_not_kept(taught):
    aside = Utterance("aside", "did you book the dentist for Tuesday", spoken=True, addressed=False)
    assert not taught.robot.hear(aside).text
    taught.request("api/say", {"text": "hello"})
    assert said(taught)[2:] == ["hello"]
    assert b"dentist" not in taught.robot.learner.memory.path.read_bytes()


def test_only_whole_words_are_blanked_and_an_undo_or_a_purge_settles_it():
    learner, text = open_learner(), "Red? Reds, bored, light-blue, blue c++"
    for word in ("red", "blue", "light blue", "c++", "forgotten"):
        learner.teach(lesson_on(Table(0).next(), colour=word))
    append_lines(learner.memory, [TranscriptLine("a", 0, "typed", text)], [])

    def shown():
        return [line.tutor for line in read_lines(learner.memory, "", 0)[1]]

    edit(learner, Operation.FORGET_ALL)
    assert shown() == []
    edit(learner, Operation.UNDO)
    assert shown() == [text]
    for word in ("red", "blue", "c++", "forgotten"):
        edit(learner, Operation.FORGET, word)
    blanked = ["[forgotten]? [forgotten], bored, light-blue, [forgotten] [forgotten]"]
    assert shown() == blanked
    purge(learner.memory)
    assert shown() == blanked


def test_past_the_limit_the_oldest_lines_go_and_a_reader_starts_again(monkeypatch):
    monkeypatch.setattr(transcript, "MOST_LINES", 10)
    memory, lines = Memory(None), [TranscriptLine(str(number), 0, "seen") for number in range(11)]
    append_lines(memory, lines[:9], ())
    edition, _ = read_lines(memory, "", 0)
    append_lines(memory, lines[8:10], ())
    assert read_lines(memory, edition, 9) == (edition, [lines[9]])
    append_lines(memory, lines[10:], ())
    assert read_lines(memory, edition, 10)[1] == lines[2:]
