"""Ways in which a tutor at the page could teach the wrong thing. Each runs with and without ROS."""

import re
import signal
from itertools import combinations

from show_and_tell_app.table import Table

_RECTANGLES = """(selector) => [...document.querySelectorAll(selector)].flatMap((node) => {
    const {left, top, right, bottom, width} = node.getBoundingClientRect();
    return width ? [[node.dataset.object, [left, top, right, bottom]]] : [];
})"""
_TIE_ENDS = """() => {
    const {left, top} = document.getElementById("ties").getBoundingClientRect();
    const path = document.querySelector("#ties .edge").getAttribute("d");
    return [...path.matchAll(/L(\\S+) (\\S+?)m/g)].map(([, x, y]) => [left + +x, top + +y]);
}"""
RED_CUBE = (242, 477)
"""Its centre in `blocks/images/148.jpg`."""


def overlap(first, second):
    across, down = (min(first[a + 2], second[a + 2]) - max(first[a], second[a]) for a in (0, 1))
    return across > 2 and down > 2


def assert_labels_hide_nothing(tab):
    labels = tab.page.evaluate(_RECTANGLES, ".label")
    frame = tab.state("frame")
    assert 2 * len(labels) >= len(frame["objects"]) > 1
    for thing in frame["objects"]:
        box = (*tab.on_screen(*thing["box"][:2]), *tab.on_screen(*thing["box"][2:]))
        assert not [name for name, place in labels if name != thing["id"] and overlap(place, box)]
    assert not any(overlap(one[1], other[1]) for one, other in combinations(labels, 2))


def assert_each_line_ends_on_one_thing(tab):
    things = tab.state("frame")["objects"]
    boxes = [(*tab.on_screen(*t["box"][:2]), *tab.on_screen(*t["box"][2:])) for t in things]
    ends = tab.page.evaluate(_TIE_ENDS)
    assert ends
    for x, y in ends:
        assert sum(x0 < x < x1 and y0 < y < y1 for x0, y0, x1, y1 in boxes) == 1


def a_click_teaches_the_thing_under_it(tab, data):
    tab.show((data / "blocks" / "images" / "148.jpg").read_bytes())
    tab.say("this is a green cube")
    assert_labels_hide_nothing(tab)
    assert_each_line_ends_on_one_thing(tab)
    green = tab.topic()["id"]
    with tab.turn("attend"):
        tab.page.mouse.click(*tab.on_screen(*RED_CUBE))
    tab.expect(tab.find("#outlines .topic")).not_to_have_attribute("data-object", green)
    thing = tab.topic()
    x0, y0, x1, y1 = thing["box"]
    assert x0 < RED_CUBE[0] < x1 and y0 < RED_CUBE[1] < y1
    with tab.turn("say"):
        tab.page.keyboard.type("this is a red cube\n")
    tab.expect_example("red", thing["view"])


def labels_keep_clear_on_a_crowded_table(tab, data):
    for photo in sorted((data / "set_cards" / "scenes").glob("*.jpg"))[:2]:
        tab.show(photo.read_bytes())
        assert_labels_hide_nothing(tab)


def a_click_on_nothing_is_told_and_teaches_nothing(tab):
    tab.show(Table(0).next("red", "cube").image)
    tab.page.mouse.click(*tab.on_screen(630, 470))
    tab.expect(tab.find("#toast .error")).to_be_visible()
    tab.expect(tab.find("#outlines .topic")).to_have_count(0)
    with tab.page.expect_response("**/api/say?*"):
        tab.page.keyboard.type("the colour is mauve\n")
    assert "mauve" not in tab.words_now()
    tab.find("#sentence").fill("")


def a_sentence_is_about_what_was_shown_when_it_began(tab, other_tab, data):
    tab.show(min((data / "set_cards" / "scenes").glob("*.jpg")).read_bytes())
    meant = tab.topic()
    tab.page.keyboard.type("the colour ")
    with other_tab.turn("next"):
        other_tab.button("Next object").click()
    tab.expect(tab.button("Table")).to_have_attribute("aria-pressed", "true")
    with tab.turn("say"):
        tab.page.keyboard.type("is teal\n")
    tab.expect_example("teal", meant["view"])


def a_late_sentence_leaves_the_mark_on_the_topic(tab, other_tab):
    tab.show(Table(0).several(2).image)
    first = tab.topic()
    tab.page.keyboard.type("the colour ")
    with other_tab.turn("attend"):
        other_tab.find(".tag[aria-pressed=false]").click()
    with tab.turn("say"):
        tab.page.keyboard.type("is ochre\n")
    tab.expect_example("ochre", first["view"])
    marked = tab.topic()
    tab.say("the colour is umber")
    tab.expect_example("umber", marked["view"])


def a_double_click_acts_once(tab):
    table = Table(2)
    for _ in range(4):
        tab.show(table.next("orange").image)
        tab.say("the colour is amber")
    with tab.turn("say"):
        tab.button("Undo").dblclick(delay=100)
    tab.say("hello")
    assert tab.words_now()["amber"] == 3
    tab.open_card("amber")
    tab.button("Remove this example").first.dblclick(delay=100)
    tab.expect(tab.find("#confirm img")).to_be_visible()
    tab.button("Remove").dblclick(delay=100)
    tab.expect(tab.find("#examples li")).to_have_count(2)
    tab.expect(tab.find("#confirm")).to_be_hidden()
    tab.button("Close").click()


def an_open_question_follows_an_edit(tab):
    table = Table(5)
    tab.show(table.next("turquoise", "ball").image)
    tab.say("the colour is aqua")
    tab.show(table.next("turquoise", "ball").image)
    tab.say("what colour is it?")
    tab.expect(tab.find(".robot").last).to_contain_text("aqua")
    tab.forget("aqua")
    tab.tap("Yes")
    tab.say("what colour is it?")
    tab.expect(tab.find(".robot").last).not_to_contain_text(re.compile("aqua|forgotten"))
    assert "aqua" not in tab.words_now()


def progress_counts_the_misses(tab):
    """Yes, undo and a correction are one miss, and a bare no is another."""
    table = Table(6)
    tab.show(table.next("yellow", "ball").image)
    tab.say("the colour is lemon")
    before = tab.state("progress")
    for replies in (["yes", "undo", "the colour is gold"], ["no"]):
        tab.show(table.next("yellow", "ball").image)
        for sentence in ("what colour is it?", *replies):
            tab.say(sentence)
    tab.expect(tab.find("#score")).to_contain_text(f"{before['right']} of {before['guesses'] + 2} ")


def forgetting_a_word_that_was_just_renamed_is_an_error(tab, other_tab):
    tab.show(Table(3).next("pink").image)
    tab.say("the colour is rose")
    tab.open_card("rose")
    tab.button("Forget this word").click()
    other_tab.rename("rose", "blush")
    tab.expect(tab.find("#word")).to_be_hidden()
    tab.button("Forget").click()
    tab.expect(tab.find("#toast .error")).to_contain_text('does not know "rose"')
    assert "blush" in tab.words_now()


def sentences_to_a_suspended_server_are_kept(tab, server):
    tab.show(Table(4).next("purple").image)
    server.send_signal(signal.SIGSTOP)
    try:
        tab.page.keyboard.type("the colour is jet\nthe shape is spike\n")
        tab.expect(tab.find("#connection")).to_have_text("The robot is not answering")
        tab.expect(tab.find(".late .unsent")).to_have_text(
            ["the colour is jet", "the shape is spike"]
        )
    finally:
        server.send_signal(signal.SIGCONT)
    tab.expect(tab.find(".unsent")).to_have_count(0)
    tab.expect(tab.find("#connection")).to_have_text("Connected")
    assert {"jet", "spike"} <= tab.words_now().keys()


def try_every_slip(tab, other_tab, data, server):
    """`server` is the process that serves the page."""
    a_click_teaches_the_thing_under_it(tab, data)
    labels_keep_clear_on_a_crowded_table(tab, data)
    a_click_on_nothing_is_told_and_teaches_nothing(tab)
    a_sentence_is_about_what_was_shown_when_it_began(tab, other_tab, data)
    a_late_sentence_leaves_the_mark_on_the_topic(tab, other_tab)
    an_open_question_follows_an_edit(tab)
    progress_counts_the_misses(tab)
    a_double_click_acts_once(tab)
    forgetting_a_word_that_was_just_renamed_is_an_error(tab, other_tab)
    sentences_to_a_suspended_server_are_kept(tab, server)
    assert tab.faults == other_tab.faults == []
