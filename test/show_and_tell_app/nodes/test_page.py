"""The page in real Chromium, with the robot's parts as nodes."""

import re
import shutil

import pytest
from show_and_tell import srv
from std_msgs.msg import Header

from show_and_tell_app.locations import default_key
from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.table import Table
from support.page import CHROMIUM, Tab, chromium, teach_and_amend, webcam_flag
from support.page_slips import try_every_slip
from support.ros import Camera

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


def address(page):
    return re.search(r"http://\S+", page.log.wait(lambda line: "http://" in line))[0]


def test_a_lesson_through_the_page_node(graph, tmp_path):
    memory = tmp_path / "memory.db"
    page = graph.start("page", port=0)
    nodes = graph.start_robot(memory=memory)
    film = webcam_flag(tmp_path / "webcam.mjpeg", [Table(0).next("yellow", "ball").image])
    with chromium(film) as browser:
        tab = Tab(browser, address(page))
        teach_and_amend(tab)
        with tab.page.expect_download() as export:
            tab.button("Export").click()
        assert graph.call(srv.Inspect, "inspect", question="picture", arguments="[").error

        # A new page node must not bring a forgotten word back from the topic's recent turns.
        talk = tab.find(".bubble").all_text_contents()
        assert page.stop() == nodes["concept_learner"].stop() == 0
        page = graph.start("page", port=0)
        graph.start("concept_learner", memory=memory)
        tab = Tab(browser, address(page))
        tab.expect_words("blue", "red")
        tab.expect(tab.find(".bubble").first).to_have_text(talk[0])
        tab.forget("red")
        tab.find("#import-file").set_input_files(export.value.path())
        tab.expect_words("blue", "red")
        assert "green" not in tab.find("#tell").text_content().lower()

        Camera(graph, image_to_msg(Table(0).next("red", "cube").image, Header(frame_id="head")))
        with tab.turn("camera"):
            tab.button("Robot's camera").click()
        tab.expect(tab.button("Robot's camera")).to_have_attribute("aria-pressed", "true")
        with tab.turn("webcam"):
            tab.button("Webcam").click()
        tab.expect(tab.button("Webcam")).to_have_attribute("aria-pressed", "true")
        tab.say("the colour is yellow")
        tab.expect(tab.find(".tag")).to_contain_text("yellow")
        assert (
            graph.call(srv.Find, "find", phrase="yellow", pictures_too=True).header.frame_id
            == "browser_webcam"
        )
        tab.button("Webcam").click()
        tab.expect(tab.button("Robot's camera")).to_have_attribute("aria-pressed", "true")
        assert page.stop() == 0
        assert tab.faults == []


def test_no_slip_teaches_the_wrong_thing_through_the_page_node(graph, data, tmp_path):
    page = graph.start("page", port=0, seed=1)
    graph.start_robot(memory=tmp_path / "memory.db")
    with chromium() as browser:
        try_every_slip(*(Tab(browser, address(page)) for _ in range(2)), data, page.process)


def test_a_page_without_the_key_teaches_and_says_what_it_lacks(graph, tmp_path):
    key = tmp_path / "copied.key"
    page = graph.start("page", port=0, key_file=key)
    graph.start_robot(memory=tmp_path / "memory.db")
    with chromium() as browser:
        tab = Tab(browser, address(page), status="need the robot's key")
        tab.show(Table(0).next("red", "cube").image)
        tab.say("the colour is red")
        tab.expect_words("red")
        shutil.copy(default_key(), key)
        tab.expect(tab.find("#connection")).to_have_text("Connected")
        tab.expect(tab.find("#changes li")).to_have_count(1)
        tab.expect(tab.find(".card img")).not_to_have_js_property("naturalWidth", 0)
