"""Teachers made from human naming data."""

import numpy as np
import pytest

from colour_learner.errors import Refusal
from colour_learner.games.teachers import lab_of
from show_and_tell_app.studies.games_teachers import d50_to_d65, load_teachers

WCS = {
    "mun_2_lab.csv": "chip_nr,L_star,a_star,b_star\n1,90,0,0\n2,20,0,0\n3,50,60,40\n",
    "lang.csv": "lang_nr,lang_name\n1,First\n2,Second\n3,Unsurveyed\n",
    "term.csv": "lang_nr,speaker_nr,chip_nr,term_abb\n"
    "1,1,1,NA\n1,2,1,Na\n1,3,1,K\n1,1,2,K\n1,2,2,\n1,3,2,\n1,1,3,\n2,1,3,R\n",
}
HEADER = "term,L,a,b,count\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def chances(teacher, point):
    shares = np.diff(teacher.naming.thresholds[point], prepend=0)
    return dict(zip(teacher.words, shares, strict=True))


def test_a_survey_language_answers_as_its_speakers_did(tmp_path):
    first, second = load_teachers("wcs", write(tmp_path, WCS), None)
    assert (first.name, second.name) == ("First", "Second")
    assert first.stimuli.tolist() == [[20, 0, 0], [90, 0, 0]]
    assert chances(first, 0) == {"k": 1, "na": 0}
    assert chances(first, 1) == pytest.approx({"k": 1 / 3, "na": 2 / 3})
    assert [first.words[word] for word in first.right_answers(first.stimuli)] == ["k", "na"]


@pytest.mark.parametrize("language", ["second", "2"])
def test_one_language_is_chosen_by_name_or_number(tmp_path, language):
    (teacher,) = load_teachers("wcs", write(tmp_path, WCS), language)
    assert teacher.name == "Second"


def test_english_keeps_the_basic_terms_and_both_spellings_of_grey(tmp_path):
    rows = "gray,55,5,5,2\nGrey,55,5,5,1\nbrown,55,5,5,1\ntaupe,55,5,5,9\nred,5,5,5,0\n"
    write(tmp_path, {"lab_bin_counts.csv": HEADER + rows})
    (teacher,) = load_teachers("english_colour_names", tmp_path, None)
    assert chances(teacher, 0) == {"brown": 0.25, "grey": 0.75}


def test_d50_colours_are_brought_to_the_white_of_srgb():
    red_blue_white_black = [[54.29, 80.81, 69.89], [29.57, 68.3, -112.03], [100, 0, 0], [0, 0, 0]]
    expected = lab_of(np.array([[1, 0, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]))
    assert d50_to_d65(np.array(red_blue_white_black)) == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("red,55,five,5,1\n", "line 2: a is 'five'"),
        ("red,55,5,nan,1\n", "line 2: b is 'nan'"),
        ("red,55,5,5,-1\n", "line 2: count is '-1'"),
        ("taupe,55,5,5,1\n", "no answer that is one of the 11"),
    ],
)
def test_bad_english_data_is_refused(tmp_path, rows, message):
    write(tmp_path, {"lab_bin_counts.csv": HEADER + rows})
    with pytest.raises(Refusal, match=message):
        load_teachers("english_colour_names", tmp_path, None)


@pytest.mark.parametrize(
    ("extra", "language", "message"),
    [
        ("1,1,4,K\n", None, "line 10: chip_nr '4'"),
        ("9,1,1,K\n", None, "lang_nr '9' is not in lang.csv"),
        ("", "Unsurveyed", "no answers in 'Unsurveyed'; it has First, Second"),
    ],
)
def test_bad_survey_data_is_refused(tmp_path, extra, language, message):
    write(tmp_path, WCS | {"term.csv": WCS["term.csv"] + extra})
    with pytest.raises(Refusal, match=message):
        load_teachers("wcs", tmp_path, language)


def test_the_real_english_speakers_name_the_primaries(data):
    (teacher,) = load_teachers("english_colour_names", data, None)
    answers = teacher.right_answers(lab_of(np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0]])))
    assert [teacher.words[word] for word in answers] == ["red", "green", "blue", "yellow"]


def test_every_real_survey_language_names_every_chip(data):
    teachers = load_teachers("wcs", data / "wcs", None)
    assert [len(teacher.stimuli) for teacher in teachers] == [330] * 46
