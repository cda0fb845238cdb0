"""The main lesson in real Firefox, driven through Marionette."""

import shutil
import socket

import pytest

from show_and_tell_app.table import Table
from support.app import save_photo
from support.page import PATIENCE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs firefox on PATH")


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path / "firefox.log")
    browser = Marionette(port=port, bin=FIREFOX, headless=True, gecko_log=log, workspace=tmp_path)
    browser.start_session({"strictFileInteractability": False})
    browser.set_window_rect(width=1440, height=1000)
    yield browser
    browser.quit(in_app=False, clean=True)


def test_teach_click_correct_undo_and_reload(firefox, served, tmp_path):
    from marionette_driver import Wait
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    def expect(selector, wanted):
        script = "return [...document.querySelectorAll(arguments[0])].map((n) => n.textContent)"
        texts = Wait(firefox, PATIENCE)
        texts.until(lambda _: wanted(firefox.execute_script(script, [selector])), message=selector)

    def say(text, *words):
        find("#sentence").send_keys(text + Keys.ENTER)
        expect(".card .name", lambda names: names == list(words))

    firefox.navigate(served.url)
    expect("#connection", lambda texts: texts == ["Connected"])
    table = Table(0)
    things = [table.thing("red", "cube", (170, 260)), table.thing("blue", "ball", (470, 260))]
    photo = save_photo(tmp_path / "two.png", table.picture(things).image)
    find("#photo-file").send_keys(str(photo))
    expect(".robot", lambda lines: len(lines) == 1)
    expect("#outlines g", lambda outlines: len(outlines) == 2)
    say("the colour is sako", "sako")
    other = find("#outlines g:not(.topic)")
    firefox.actions.sequence("pointer", "mouse").click(other).perform()
    expect(".robot", lambda lines: len(lines) == 3)
    say("the colour is teal", "sako", "teal")
    say("no, the colour is navy", "navy", "sako")
    find("[data-say=undo]").click()
    expect(".card .name", lambda names: names == ["sako", "teal"])
    firefox.refresh()
    expect(".label.topic", lambda labels: labels and "teal" in labels[0])
    expect("#changes .undone", lambda changes: len(changes) == 1)
    assert served.words() == {"sako": 1, "teal": 1}
