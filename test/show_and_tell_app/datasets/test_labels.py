from pathlib import Path

import pytest

from colour_learner.errors import Refusal
from show_and_tell_app.datasets import spreadsheets
from show_and_tell_app.datasets.labels import LabelledPhoto, attributes_of, read_labels, split


@pytest.fixture
def read(tmp_path):
    (tmp_path / "p").mkdir()
    for name in "abc":
        (tmp_path / "p" / f"{name}.jpg").touch()

    def read(content):
        path = tmp_path / "labels.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return {
            photo.file.relative_to(tmp_path).as_posix(): photo.truth for photo in read_labels(path)
        }

    return read


@pytest.mark.parametrize(
    "content",
    [
        "file,colour,shape\np/a.jpg,light blue,cube\np/b.jpg,red,\n",
        "\ufefffile,colour,shape\r\np/a.jpg,light blue,cube\r\np/b.jpg,red,\r\n",
        "sep=;\nfile;colour;shape\np/a.jpg;light blue;cube\n;;\np/b.jpg;red\n",
        "My photos, May\n\nShape\tColor\tFile\ncube\tLight  Blue\tp\\a.jpg\n\tRED\tp\\b.jpg",
        ' file , colour , shape ,\n p/a.jpg , "light blue", cube ,\n\np/b.jpg,red,,\np/c.jpg,,,\n',
        'file,note,colour,shape\rp/a.jpg,"two\nlines",light blue,cube\rp/b.jpg,,red,\r',
        "file,colour,shape\np/a.jpg,light blue,\nfile,colour,shape\np/b.jpg,red.\n./p/a.jpg,,cube",
    ],
)
def test_spreadsheet_habits_change_nothing(read, content):
    assert read(content) == {
        "p/a.jpg": {"colour": "light blue", "shape": "cube"},
        "p/b.jpg": {"colour": "red"},
    }


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_each_of_excels_encodings_reads_the_same(read, encoding):
    content = "file\tcolour\tshape\r\np/a.jpg\tcafé\tœuf\r\n".encode(encoding)
    assert read(content) == {"p/a.jpg": {"colour": "café", "shape": "œuf"}}


@pytest.mark.parametrize("blank", ["N/A", "#N/A", " - ", "?", "n/a"])
def test_a_mark_for_no_value_is_an_empty_cell(read, blank):
    assert read(f"file,colour,shape\np/a.jpg,red,{blank}") == {"p/a.jpg": {"colour": "red"}}


def test_rows_that_disagree_keep_only_what_they_share(read, caplog):
    rows = "p/a.jpg,red,ball\np/a.jpg,blue,ball\np/b.jpg,red,ball\np/b.jpg,blue,cube\n"
    assert read("file,colour,shape\n" + rows + "p/c.jpg,red,cube\np/c.jpg,Red,cube") == {
        "p/a.jpg": {"shape": "ball"},
        "p/c.jpg": {"colour": "red", "shape": "cube"},
    }
    assert "2 photo(s), the first a.jpg" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        ("p/a.jpg,red\n", "no header row"),
        ("file,size\np/a.jpg,big\n", "colour or shape or trait or individual column"),
        ("file,colour,Color\np/a.jpg,red,blue\n", "more than one 'colour'"),
        ("file,colour\np/a.jpg,red\np/z.jpg,red\n", "line 3: there is no photo"),
        ("file,colour\n,red\n", "line 2: there is a label but no file"),
        ("file,colour\np/a.jpg,red,dark\n", "line 2: too many cells"),
        ('file,colour\np/a.jpg,"red\np/b.jpg,blue\n', "quote left open"),
        ("file,colour\np/a\0.jpg,red\n", "line 2"),
        (f"file,colour\n{'a' * 5000},red\n", "line 2"),
        (f"file,colour\np/a.jpg,{'r' * 500}\n", "line 2"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_cause(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_BYTES", 20)
    with pytest.raises(Refusal, match="over the limit"):
        read("file,colour\np/a.jpg,red\n")


def photos(groups):
    """From (group, word, count)."""
    return [
        LabelledPhoto(Path(f"{group}{word}{n}"), {"shape": word}, group)
        for group, word, count in groups
        for n in range(count)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_split_keeps_groups_whole_and_every_word_on_both_sides(seed):
    everything = photos((f"{word}{n}", word, 3) for word in ("cow", "cup", "car") for n in range(4))
    lesson, test = split(everything, seed)
    assert sorted(photo.file for photo in lesson + test) == sorted(p.file for p in everything)
    assert not {photo.group for photo in lesson} & {photo.group for photo in test}
    for side in (lesson, test):
        assert {photo.truth["shape"] for photo in side} == {"cow", "cup", "car"}
    assert (lesson, test) == split(everything, seed) != split(everything, seed + 1)


@pytest.mark.parametrize("seed", range(4))
def test_the_larger_of_two_groups_is_taught(seed):
    lesson, test = split(photos([("b", "cup", 4), ("a", "cup", 6)]), seed)
    assert ({p.group for p in lesson}, {p.group for p in test}) == ({"a"}, {"b"})


def test_without_groups_three_tenths_of_each_word_are_tested():
    lesson, test = split(photos([("", "cup", 10), ("", "cow", 20), ("", "car", 1)]), 0)
    assert sorted(photo.truth["shape"] for photo in test) == ["cow"] * 6 + ["cup"] * 3
    assert attributes_of(lesson) == ["shape"]


def test_a_set_with_nothing_to_test_on_is_refused():
    with pytest.raises(Refusal, match="at least two groups"):
        split(photos([("a", "cup", 5), ("b", "cow", 5)]), 0)


def test_a_cell_may_hold_several_colours_or_traits_and_rows_add_traits(read):
    content = (
        "file,colour,shape,trait,individual\n"
        "p/a.jpg,Red AND white,salt and pepper pot,striped; shiny,Ana's pot\n"
        "p/a.jpg,white;red,,old;striped;,\n"
    )
    assert read(content) == {
        "p/a.jpg": {
            "colour": "red and white",
            "shape": "salt and pepper pot",
            "trait": "striped and shiny and old",
            "individual": "ana's pot",
        }
    }


def test_rows_agree_or_disagree_by_photo_and_box(read, tmp_path):
    rows = ["mug,0,0,10,20", "bowl,10.2,0,30,20", "mug,0,0,10,20", "tin,,,,", "pot,,,,"]
    read("file,shape,x0,y0,x1,y1\n" + "".join(f"p/a.jpg,{row}\n" for row in rows))
    assert [(p.truth["shape"], p.box) for p in read_labels(tmp_path / "labels.csv")] == [
        ("mug", (0, 0, 10, 20)),
        ("bowl", (10, 0, 30, 20)),
    ]


@pytest.mark.parametrize("box", ["1,2,3,", "5,5,5,9", "a,b,c,d", "0,0,inf,4", "0,0,nan,4"])
def test_a_bad_box_is_refused_with_its_line(read, box):
    with pytest.raises(Refusal, match="line 2: a box is four numbers"):
        read(f"file,shape,x0,y0,x1,y1\np/a.jpg,mug,{box}\n")
