"""A tutor at the page, in real Chromium."""

import re
import shutil
import signal
import subprocess
from contextlib import closing, contextmanager

import numpy as np
import pytest
import soundfile

from dialogue_manager.speech.audio import RATE
from show_and_tell_app.table import Table
from support.app import COMMAND, ROOT, save_photo
from support.page import CHROMIUM, PATIENCE, Served, Tab, chromium, teach_and_amend, webcam_flag
from support.sound import needs_espeak, silence, spoken

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

KEEP_MICROPHONE = """() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        const stream = await open(wanted);
        [window.microphone] = stream.getAudioTracks();
        return stream;
    };
}"""
"""Lets a test ask how many milliseconds of sound the fake microphone has given."""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    folder = tmp_path_factory.mktemp("devices")
    flags = [webcam_flag(folder / "webcam.mjpeg", [Table(0).next("green", "ball").image])]
    if shutil.which("espeak-ng"):
        speech = folder / "speech.wav"
        soundfile.write(speech, np.concatenate([silence(1), spoken("it is green")]), RATE)
        flags.append(f"--use-file-for-fake-audio-capture={speech}%noloop")
    with chromium(*flags) as browser:
        yield browser


@pytest.fixture
def open_tab(browser):
    """Every tab must run with no script error, and load nothing from elsewhere."""
    tabs = []

    def open_tab(url, **options):
        tabs.append(Tab(browser, url, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.close()
        assert tab.faults == []
        assert all(re.match(r"(blob:)?http://127\.0\.0\.1:", url) for url in tab.requests)


@contextmanager
def teaching(memory, port, *options):
    """The command, with no standard input. Yields the address that it printed."""
    command = [*COMMAND, "teach", "--page", "--port", port, "--memory", memory, *options]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            lines = process.stderr if "--json" in options else process.stdout
            yield next(found[0] for line in lines if (found := re.search(r"http://\S+", line)))
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
            assert process.returncode == 0
        finally:
            process.kill()


def test_a_whole_lesson_outlives_a_reload_a_second_tab_and_a_restart(open_tab, tmp_path):
    memory = tmp_path / "memory.db"
    with teaching(memory, "0") as url:
        tab = open_tab(url)
        tab.expect(tab.find("#welcome")).to_be_visible()
        tab.expect(tab.find(".robot")).to_have_count(1)
        teach_and_amend(tab)
        talk, score = tab.find(".bubble").all_text_contents(), tab.find("#score").text_content()
        assert re.match(r"\d+ of \d+ right", score)
    tab.expect(tab.find("#connection")).to_have_text("Reconnecting…")
    with teaching(memory, url.split(":")[2].strip("/"), "--json"):
        tab.expect(tab.find("#connection")).to_have_text("Connected")
        second = open_tab(url)
        second.expect_words("blue", "red")
        second.expect(second.find(".bubble")).to_have_text(talk)
        second.expect(second.find("#score")).to_have_text(score)
        second.show(Table(4).next("yellow", "cube").image)
        second.say("the colour is yellow")
        tab.expect_words("blue", "red", "yellow")


def test_one_tap_says_yes_or_no(open_tab, served):
    served.teach(Table(0).next("red", "cube").image, "this is a red cube")
    tab = open_tab(served.url)
    for button, words in (("No", {"red", "cube"}), ("Yes", set())):
        tab.say("forget everything")
        with tab.page.expect_response("**/api/say?*"):
            tab.button(button).click()
        assert served.words().keys() == words


def test_a_folder_of_photos_stands_in_for_the_table(open_tab, tmp_path):
    save_photo(tmp_path / "only.png", Table(0).next().image)
    with teaching(":memory:", "0", "--photos", tmp_path) as url:
        tab = open_tab(url)
        tab.expect(tab.button("Folder")).to_have_attribute("aria-pressed", "true")
        for button, cause in (("Next object", "last photo"), ("Robot's camera", "no camera")):
            tab.button(button).click()
            tab.expect(tab.find("#toast")).to_contain_text(cause)


def test_the_webcam_teaches_until_the_table_takes_over(open_tab, served):
    tab = open_tab(served.url)
    tab.expect(tab.find("#nothing")).to_be_visible()
    tab.button("Webcam").click()
    tab.expect(tab.find(".robot").first).to_be_visible()
    tab.expect(tab.button("Webcam")).to_have_attribute("aria-pressed", "true")
    tab.say("this is a green ball")
    tab.expect_words("green", "ball")
    tab.button("Next object").click()
    tab.expect(tab.button("Table")).to_have_attribute("aria-pressed", "true")
    tab.expect(tab.button("Webcam")).to_have_attribute("title", "")


def test_a_click_or_a_dragged_box_picks_the_topic(open_tab, served):
    table = Table(0)
    things = [table.thing("red", "cube", (170, 260)), table.thing("blue", "ball", (470, 260))]
    picture = table.picture(things)
    tab = open_tab(served.url)
    tab.show(picture.image)

    def topic_is_at(x):
        scene = served.robot.learner.scene
        x0, _, x1, _ = scene.object(scene.topic).box
        marked = tab.find("#outlines .topic")
        tab.expect(marked).to_have_attribute("data-object", scene.topic)
        return x0 < x < x1

    for shown in picture.objects:
        x0, y0, x1, y1 = shown.box
        with tab.page.expect_response("**/api/attend?*"):
            tab.page.mouse.click(*tab.on_screen((x0 + x1) / 2, (y0 + y1) / 2))
        assert topic_is_at((x0 + x1) / 2)
    x0, y0, x1, y1 = picture.objects[0].box
    tab.page.mouse.move(*tab.on_screen(x1 + 8, y1 + 8))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.on_screen(x0 - 8, y0 - 8), steps=3)
    with tab.page.expect_response("**/api/attend?*") as answer:
        tab.page.mouse.up()
    sent = answer.value.request.post_data_json["box"]
    assert sent == pytest.approx([x0 - 8, y0 - 8, x1 + 8, y1 + 8], abs=2)
    assert answer.value.ok
    assert topic_is_at((x0 + x1) / 2)


def test_cards_rename_merge_remove_export_and_import_and_markup_stays_text(open_tab, served):
    table, markup = Table(0), "<b>x</b>"
    for word in ("red", "red", "scarlet"):
        served.teach(table.next("red", "cube").image, f"the colour is {word}")
    tab = open_tab(served.url)
    tab.open_card("scarlet")
    tab.button("Merge").click()
    tab.find("#confirm-yes").click()
    tab.expect_words("red")
    tab.open_card("red")
    tab.expect(tab.find("#examples li")).to_have_count(3)
    tab.button("Remove this example").last.click()
    tab.button("Remove").click()
    tab.expect(tab.find("#examples li")).to_have_count(2)
    tab.find("#new-name").fill(markup)
    tab.button("Rename").click()
    tab.expect_words(markup)
    assert served.words() == {markup: 2}

    tab.say(f"the colour is {markup}")
    for place in (".tutor", ".understood", ".tag", ".guess", "figcaption", "#regions"):
        tab.expect(tab.find(place).filter(has_text=markup).first).to_be_visible()
    assert tab.find("b", has_text=re.compile("^x$")).count() == 0
    tab.expect(tab.find(".card img").first).not_to_have_js_property("naturalWidth", 0)

    with tab.page.expect_download() as transcript:
        tab.button("Download the transcript").click()
    assert f"the colour is {markup}" in transcript.value.path().read_text(encoding="utf-8")
    with tab.page.expect_download() as export:
        tab.button("Export").click()
    tab.forget(markup)
    tab.expect_words()
    tab.find("#import-file").set_input_files(export.value.path())
    tab.expect_words(markup)


def test_it_works_by_keyboard_alone(open_tab, served):
    tab = open_tab(served.url)
    keyboard = tab.page.keyboard

    def press(selector):
        for _ in range(60):
            if tab.find(f"{selector}:focus").count():
                return keyboard.press("Enter")
            keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    served.request("api/next", {})
    tab.expect(tab.find(".robot")).to_have_count(1)
    keyboard.type("the colour is teal\n")
    tab.expect_words("teal")
    with tab.page.expect_response("**/api/attend?*"):
        press(".tag")
    press("[data-say=undo]")
    tab.expect_words()
    first = tab.find("#outlines g").first.get_attribute("data-object")
    press("#sentence")
    tab.expect(tab.find("#outlines g").first).not_to_have_attribute("data-object", first)


@pytest.mark.usefixtures("no_vosk_models")
def test_a_phone_with_the_token_fits_the_page_and_is_told_what_went_wrong(open_tab):
    with closing(Served(token="sixteen or more letters")) as served:
        tab = open_tab(served.url, width=360, height=740, has_touch=True, color_scheme="dark")
        assert "token" not in tab.page.url
        tab.show(Table(0).next("red", "cube").image)
        tab.say("the colour is red")
        tab.open_card("red")
        tab.find("#new-name").fill("w" * 100)
        tab.button("Rename").click()
        tab.expect_words("w" * 100)
        tab.say("x" * 200)
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
        tab.drop(b"words", "notes.txt")
        tab.expect(tab.find("#toast")).to_contain_text("is not a JPEG")
        tab.button("Push to talk").tap()
        tab.expect(tab.find("#toast")).to_contain_text("show-and-tell models install")


@pytest.mark.models("whisper")
@needs_espeak
def test_push_to_talk_teaches_and_shows_what_was_heard(models, open_tab, served):
    tab = open_tab(served.url)
    tab.show(Table(0).next("green", "ball").image)
    tab.page.evaluate(KEEP_MICROPHONE)
    tab.button("Push to talk").focus()
    tab.page.keyboard.down("Space")
    tab.expect(tab.find("#hearing")).to_contain_text("Listening")
    tab.page.wait_for_function("() => microphone.stats.deliveredFramesDuration > 3500")
    tab.page.keyboard.up("Space")
    tab.expect(tab.find(".spoken .tutor")).to_contain_text("green", ignore_case=True)
    tab.expect_words("green")
