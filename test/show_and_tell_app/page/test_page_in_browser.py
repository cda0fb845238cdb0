"""A tutor at the page, in real Chromium."""

import re
import shutil
import signal
import subprocess
from contextlib import closing, contextmanager
from itertools import combinations
from threading import Event

import numpy as np
import pytest
import soundfile

from dialogue_manager.speech.audio import RATE
from show_and_tell_app.models import installing
from show_and_tell_app.models.catalogue import wanted_models
from show_and_tell_app.models.environment import ConversionEnvironment
from show_and_tell_app.table import Table
from support.app import COMMAND, ROOT, lesson_on, save_photo
from support.page import (
    CHROMIUM,
    PATIENCE,
    Served,
    Tab,
    chromium,
    make_certificate,
    teach_and_amend,
    webcam_flag,
)
from support.page_slips import overlap, try_every_slip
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
        assert all(re.match(r"(blob:)?https?://127\.0\.0\.1:", url) for url in tab.requests)


@contextmanager
def teaching(memory, port, *options):
    """The command, with no standard input. Yields the address that it printed, and it."""
    command = [*COMMAND, "teach", "--page", "--port", port, "--memory", memory, *options]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            lines = process.stderr if "--json" in options else process.stdout
            url = next(found[0] for line in lines if (found := re.search(r"https?://\S+", line)))
            yield url, process
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
            assert process.returncode == 0
        finally:
            process.kill()


def test_a_whole_lesson_outlives_a_reload_a_second_tab_and_a_restart(open_tab, tmp_path):
    memory = tmp_path / "memory.db"
    with teaching(memory, "0") as (url, _):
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


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_no_slip_teaches_the_wrong_thing_with_a_token_over_https(open_tab, data, tmp_path):
    (tmp_path / "token").write_text("sixteen or more letters")
    options = "--token-file", tmp_path / "token", "--certificate", make_certificate(tmp_path)
    with teaching(tmp_path / "memory.db", "0", *options) as (url, server):
        tabs = [open_tab(url, ignore_https_errors=True) for _ in range(2)]
        try_every_slip(*tabs, data, server)


def test_the_history_undoes_redoes_restores_and_purges(open_tab, served):
    table, path = Table(0), served.robot.learner.memory.path
    served.teach(table.next("red", "cube").image, "the colour is sako")
    served.teach(table.next("blue", "cube").image, "the colour is blue, not sako")
    served.request("api/say", {"text": "sako is a kind of warm"})
    tab = open_tab(served.url)
    tab.find(".neighbour[title='What you said about this one']").click()
    tab.expect(tab.find("#examples .opened")).to_have_count(1)
    tab.button("Close").click()
    tab.find("#search").fill("SAK")
    tab.expect_words("sako")
    tab.find("#search").fill("")
    tab.open_card("sako")
    for what, rows in (("“not” example", "#denials li"), ("link", "#links li")):
        tab.button(f"Remove this {what}").click()
        tab.button("Remove").click()
        tab.expect(tab.find(rows)).to_have_count(0)
    tab.button("Close").click()
    tab.forget("sako")
    tab.button("Restore “sako”").click()
    tab.expect_words("blue", "sako")
    tab.expect(tab.find("#undo")).to_have_attribute("title", re.compile("removing the link"))
    tab.find("#undo").click()
    tab.expect_words("blue", "sako", "warm")
    tab.button('Redo forgetting "sako"').click()
    tab.expect_words("blue")
    assert b"sako is a kind" in path.read_bytes()
    tab.button("Purge “sako”").click()
    tab.button("Purge").click()
    tab.expect(tab.button("Purge “sako”")).to_have_count(0)
    assert b"sako is a kind" not in path.read_bytes()


def test_find_shows_the_match_its_rivals_or_why_there_is_none(open_tab, served):
    table = Table(0)
    for colour in ("red", "blue") * 3:
        served.teach(table.next(colour, "cube").image, f"this is a {colour} cube")
    tab = open_tab(served.url)
    places = {(140, 260): "red", (320, 260): "blue", (500, 260): "blue"}
    tab.show(table.picture([table.thing(c, "cube", at) for at, c in places.items()]).image)
    for phrase, answer, marks in (
        ("the red cube", "Found.", {"match": 1, "rival": 0}),
        ("the blue cube", "Ambiguous.", {"match": 0, "rival": 2}),
        ("the green cube", "not been taught “green”", {"match": 0, "rival": 0}),
    ):
        tab.find("#phrase").fill(phrase)
        tab.button("Find").click()
        tab.expect(tab.find("#finding")).to_contain_text(answer)
        assert {kind: tab.find(f"#outlines .{kind}").count() for kind in marks} == marks


def test_traits_and_names_show_in_the_label_the_cards_and_the_reasons(open_tab, served):
    tab = open_tab(served.url)
    tab.show(Table(0).next("red", "cube").image)
    tab.expect(tab.find(".tag")).to_have_text("1colour? · shape?")
    tab.say("this is a shiny red cube")
    tab.say("this is my cube")
    tab.expect(tab.find(".tag")).to_have_text(re.compile("red.*shiny.*cube.*“my cube”"))
    tab.expect_words("red", "my cube", "cube", "shiny")
    tab.expect(tab.find(".guess.chosen span:first-child")).to_have_text(
        ["red", "cube", "shiny", "my cube"]
    )


def test_next_on_a_photo_goes_through_its_objects_and_then_on(open_tab, served):
    tab = open_tab(served.url)
    tab.show(Table(0).several(2).image)
    first = tab.topic()["id"]
    tab.say("next")
    tab.expect(tab.find("#outlines .topic")).not_to_have_attribute("data-object", first)
    tab.expect(tab.button("Photo")).to_have_attribute("aria-pressed", "true")
    tab.say("next")
    tab.expect(tab.button("Table")).to_have_attribute("aria-pressed", "true")


def test_the_layout_fits_each_width_with_many_colours(open_tab, served):
    table = Table(0)
    with served.robot.lock:
        lessons = [lesson_on(table.next(), colour=f"shade number {n}") for n in range(45)]
        served.robot.learner.teach_all(lessons)
    served.request("api/several", {})
    tab = open_tab(served.url)
    tab.expect(tab.find("#regions span").nth(5)).to_be_attached()
    places = tab.find("#regions span").evaluate_all(
        "tags => tags.map(tag => tag.getBoundingClientRect())"
        ".map(r => [r.left, r.top, r.right, r.bottom])"
    )
    assert not any(overlap(*pair) for pair in combinations(places, 2))
    for width, height in ((320, 568), (390, 664), (801, 700), (860, 700), (1181, 700)):
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width
        for name in ("#stage-hint", "#replies", "#view"):
            tab.expect(tab.find(name)).to_be_in_viewport(ratio=0.99)


def test_the_newest_line_and_the_topics_words_stay_in_view_through_a_resize(open_tab, served):
    served.request("api/several", {})
    tab = open_tab(served.url)
    for colour in ("red", "green", "blue", "teal", "pink", "grey"):
        tab.say(f"the colour is {colour}")
    tab.find(".tag").last.click()
    tab.expect(tab.find(".tag").last).to_have_attribute("aria-pressed", "true")
    tab.page.set_viewport_size({"width": 390, "height": 664})
    # Growing scrolls the lines back, and that event arrives only once the box has shrunk again.
    tab.find("#talk").evaluate("""async (talk) => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        await new Promise((resume) => setTimeout(resume));
        talk.style.height = "400px";
        talk.getBoundingClientRect();
        talk.style.height = "90px";
    }""")
    tab.expect(tab.find(".bubble").last).to_be_in_viewport()
    tab.expect(tab.find(".tag").last).to_be_in_viewport(ratio=0.9)


def test_the_microphone_records_while_the_recogniser_loads(open_tab, served):
    tab, loading = open_tab(served.url), []
    tab.page.route("**/api/listen?*", lambda route: loading.append(route))
    tab.button("Push to talk").click()
    tab.expect(tab.find("#hearing")).to_contain_text("Listening")
    loading[0].fulfill(status=400, body="no recogniser")
    tab.expect(tab.find("#toast")).to_contain_text("no recogniser")
    tab.expect(tab.button("Push to talk")).to_have_attribute("aria-pressed", "false")


def test_the_button_installs_the_models_and_shows_how_far_it_is(open_tab, tmp_path, monkeypatch):
    prepared = Event()
    monkeypatch.setenv("SHOW_AND_TELL_MODELS", str(tmp_path))
    monkeypatch.setattr(installing, "SPACE_NEEDED", 0)
    monkeypatch.setattr(ConversionEnvironment, "prepare", lambda _: prepared.wait(PATIENCE))
    monkeypatch.setattr(
        ConversionEnvironment, "convert", lambda _, name, draft: (draft / name).touch()
    )
    with closing(Served()) as served:
        tab = open_tab(served.url)
        tab.button("Install models").click()
        tab.expect(tab.find("#confirm")).to_contain_text("Apache-2.0")
        tab.button("Install").click()
        tab.expect(tab.find("#work")).to_contain_text("PyTorch")
        prepared.set()
        tab.expect(tab.find("#restart")).to_be_visible()
    assert wanted_models(tmp_path) == []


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
    with teaching(":memory:", "0", "--photos", tmp_path) as (url, _):
        tab = open_tab(url)
        tab.expect(tab.button("Folder")).to_have_attribute("aria-pressed", "true")
        first = tab.topic()["id"]
        tab.button("Folder").click()
        for button, cause in (("Next object", "last photo"), ("Robot's camera", "no camera")):
            tab.button(button).click()
            tab.expect(tab.find("#toast")).to_contain_text(cause)
        assert tab.topic()["id"] == first
        with tab.turn("next"):
            tab.button("Next object").click()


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
    for place in (".tutor", ".understood", ".tag", ".guess", ".neighbour", "#regions"):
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
        tab.expect(tab.find("#toast")).to_contain_text("notes.txt is not a JPEG")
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
