"""From a `labels.csv` with boxes and every kind of word to what `describe` prints."""

from dataclasses import replace

from show_and_tell_app.table import Table
from show_and_tell_app.table.table import PAINTS
from support.app import cli, json_lines, save_photo

EVERY_ATTRIBUTE = ("--attributes", "colour,shape,trait,individual")


def test_each_box_teaches_its_own_object(tmp_path):
    table, memory = Table(0), ("--memory", tmp_path / "memory.db", *EVERY_ATTRIBUTE)
    ball = table.thing("red", "ball", (470, 300))
    things = [
        table.thing("red", "cone", (130, 300)),
        replace(ball, pattern="halved", second_paint=PAINTS["blue"], turn=0),
    ]
    picture = table.picture(things)
    photo = save_photo(tmp_path / "a.png", picture.image)
    boxes = [",".join(map(str, shown.box)) for shown in picture.objects]
    (tmp_path / "labels.csv").write_text(
        "file,colour,shape,trait,individual,x0,y0,x1,y1\n"
        f"a.png,red,cone,,,{boxes[0]}\n"
        f"a.png,blue;red,ball,heavy;old,sako,{boxes[1]}\n"
    )
    assert "(2 new" in cli("learn", tmp_path / "labels.csv", *memory).stdout
    assert "(0 new" in cli("learn", tmp_path / "labels.csv", *memory).stdout

    (described,) = json_lines(cli("describe", photo, "--json", *memory))
    cone, ball = sorted(described["objects"], key=lambda thing: thing["box"])
    assert (cone["colours"], cone["traits"], cone["individual"]) == ([cone["colour"]], [], None)
    assert (cone["colour"]["word"], cone["shape"]["word"]) == ("red", "cone")
    assert {colour["word"] for colour in ball["colours"]} == {"red", "blue"}
    assert {trait["word"] for trait in ball["traits"]} == {"heavy", "old"}
    assert (ball["individual"]["word"], ball["shape"]["word"]) == ("sako", "ball")
    assert all(word["sure"] for word in (*ball["colours"], ball["shape"], ball["individual"]))
