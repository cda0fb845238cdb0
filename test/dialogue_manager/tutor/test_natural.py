from random import Random

import pytest

from colour_learner.errors import Refusal
from dialogue_manager.acts import Act
from dialogue_manager.tutor.burchak import read_corpus, set_aside
from dialogue_manager.tutor.natural import Demands, NaturalTutor
from dialogue_manager.tutor.ngram import STATISTICS_FILE, ActModel, DialogueHistory, tutor_moves

TRUTH = {"colour": "sako", "shape": "burchak"}
CORPUS = """\
sys:  what hue? <rt> -- ask(color)
usr:  Behold, %colorvalue! <rt> -- Info(color=%colorvalue)

sys:  %colorvalue %shapevalue? <rt> -- polar(color&shape)
usr:  splendid <rt> -- ACK()
sys:  ok <rt> -- ack()
usr:  <none> <rt> -- listen()
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "dialogues.txt").write_bytes(("\ufeff" + CORPUS).replace("\n", "\r\n").encode())
    return tmp_path


def replies(acts, truth=TRUTH, corpus=None):
    tutor = NaturalTutor(Random(0), corpus)
    for _ in range(60):
        tutor.begin()
        yield tutor.answer("", acts, truth)


def test_the_corpus_is_read_into_our_acts(corpus):
    first, second = read_corpus(corpus)
    assert first[1].by_tutor
    assert first[1].acts == (Act("inform", "colour", "%colorvalue"),)
    assert second[0].acts == (Act("polar", "colour"), Act("polar", "shape"))
    assert [(turn.text, turn.acts) for turn in second[1::2]] == [
        ("splendid", (Act("ack"),)),
        ("", (Act("listen"),)),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no tutor's turns"), (CORPUS + "hello\n", "line 8"), ("usr: hi <rt> --", "line 1")],
)
def test_a_bad_corpus_is_refused(tmp_path, text, cause):
    (tmp_path / "dialogues.txt").write_text(text)
    with pytest.raises(Refusal, match=cause):
        read_corpus(tmp_path)


def test_recent_words_alone_change_the_prediction(corpus):
    model = ActModel.train(read_corpus(corpus), conditioned=False)
    for text, move in [("which hue?", Act("inform", "colour")), ("ok", Act("listen"))]:
        history = DialogueHistory()
        history.add(False, text, [])
        chances = model.predict(history)
        assert max(chances, key=chances.get) == (move,)
        assert sum(chances.values()) == pytest.approx(1)


def test_a_given_corpus_lends_its_phrasings(corpus):
    assert set(replies([Act("ask", "colour")], corpus=corpus)) == {("behold, sako!", 5)}


def test_the_shipped_statistics_are_those_of_the_corpus(data):
    assert ActModel.train(read_corpus(data / "burchak")).to_json() == STATISTICS_FILE.read_text()


def test_the_model_beats_the_most_frequent_act_on_unseen_dialogues(data):
    development, test = set_aside(read_corpus(data / "burchak"))
    model = ActModel.train(development)
    right = baseline = 0
    for history, move in tutor_moves(test):
        chances = model.predict(history)
        right += max(chances, key=chances.get) == move
        baseline += move == (Act("ack"),)
    assert right > 1.4 * baseline > 0


def test_a_question_is_always_answered_and_in_many_ways():
    said = list(replies([Act("ask", "shape")]))
    assert all("burchak" in text and cost >= 5 for text, cost in said)
    assert len({text for text, _ in said}) > 5


def test_a_wrong_guess_is_never_agreed_to():
    said = list(replies([Act("polar", "colour", "suzili")]))
    assert all(text.startswith("no") for text, _ in said)
    assert {0.5, 5.5} <= {cost for _, cost in said}


def test_it_keeps_to_the_attributes_that_it_knows():
    for acts in ([], [Act("polar", "shape", "cup")], [Act("ask", "shape")]):
        assert not any("colour" in text for text, _ in replies(acts, {"shape": "cow"}))
    assert all("huge" in text for text, _ in replies([Act("ask", "size")], {"size": "huge"}))


def test_it_takes_the_lead_when_the_robot_listens():
    said = [text for text, _ in replies([])]
    assert any(text.endswith("?") for text in said)
    assert any("sako" in text for text in said)


@pytest.mark.parametrize(
    ("robot", "move", "cost"),
    [
        (Act("polar", "colour", "sako"), [Act("ack")], 0.5),
        (Act("polar", "colour", "red"), [Act("reject")], 0.5),
        (Act("polar", "colour", "red"), [Act("reject"), Act("inform", "colour")], 5.5),
        (Act("inform", "colour", "red"), [Act("reject")], 0.5),
        (Act("inform", "colour", "red"), [Act("reject"), Act("inform", "colour")], 5),
        (Act("describe", "colour", "red"), [Act("reject"), Act("inform", "colour")], 5),
        (Act("describe", "colour", "sako"), [Act("ack")], 0.5),
        (Act("ask"), [Act("inform", "colour"), Act("inform", "shape"), Act("check")], 10),
    ],
)
def test_the_papers_prices(robot, move, cost):
    assert Demands.of([robot], TRUTH).price(tuple(move)) == cost
