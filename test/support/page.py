"""A served page, and a real Chromium with a tutor's hands on it."""

import base64
import json
import re
import shutil
import subprocess
import urllib.error
import urllib.request
from collections import Counter
from contextlib import ExitStack, closing, contextmanager

import cv2

from show_and_tell_app.components.robot import Robot
from show_and_tell_app.components.settings import (
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
    PresenterSettings,
)
from show_and_tell_app.components.speech_settings import RecogniserSettings
from show_and_tell_app.page.local import LocalLink
from show_and_tell_app.page.push_to_talk import ClipTranscriber
from show_and_tell_app.page.server import PageServer
from show_and_tell_app.page.settings import PageSettings
from show_and_tell_app.table import Table

PATIENCE = 60
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
    " --use-fake-ui-for-media-stream --use-fake-device-for-media-stream"
)
_DROP = """([name, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name));
    document.getElementById("stage")
        .dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
_EXPORT = """async () => {
    const {address} = await import("./address.js");
    return (await fetch(address("api/export"))).text();
}"""


def png(image):
    return cv2.imencode(".png", image)[1].tobytes()


def webcam_flag(path, images):
    """Writes a film for Chromium to play as its webcam."""
    path.write_bytes(b"".join(cv2.imencode(".jpg", image)[1].tobytes() for image in images))
    return f"--use-file-for-fake-video-capture={path}"


class Served:
    """A robot in this process, with its page."""

    def __init__(self, memory=":memory:", **settings):
        with ExitStack() as stack:
            learner = LearnerSettings(memory=str(memory))
            self.robot = stack.enter_context(
                Robot(PerceptionSettings(), learner, DialogueSettings())
            )
            server = PageServer(
                LocalLink(self.robot, has_camera=True),
                PageSettings(**{"port": 0} | settings),
                PresenterSettings(seed=1),
                ClipTranscriber(RecogniserSettings()),
            )
            self.url = stack.enter_context(closing(server)).url
            self.port = int(self.url.split(":")[-1].split("/")[0])
            self.close = stack.pop_all().close

    def request(self, path, body=None, headers=()):
        """The status and the body. With a body it is a POST."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        url = f"http://127.0.0.1:{self.port}/{path}"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(urllib.request.Request(url, data, dict(headers)), None, PATIENCE) as r:
                return r.status, r.read()
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, refusal.read()

    def teach(self, image, sentence):
        assert self.request("api/photo", png(image))[0] == 200
        assert self.request("api/say", {"text": sentence})[0] == 200

    def words(self):
        with self.robot.lock:
            return {known.word: known.examples for known in self.robot.learner.words()}


@contextmanager
def chromium(*flags):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*_FLAGS.split(), *flags]
        )
        with closing(browser):
            yield browser


def make_certificate(folder):
    """A PEM file with a key and a certificate for 127.0.0.1."""
    key, certificate, both = (folder / name for name in ("key", "certificate", "page.pem"))
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=robot"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    both.write_text(key.read_text() + certificate.read_text())
    return both


class Tab:
    """Each move returns once the page shows that the robot has taken it."""

    def __init__(self, browser, url, width=1440, height=900, status="Connected", **options):
        from playwright.sync_api import expect

        self.expect = expect
        self.page = browser.new_page(viewport={"width": width, "height": height}, **options)
        self.page.set_default_timeout(1000 * PATIENCE)
        self.faults, self.requests = [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.find = self.page.locator
        self.page.goto(url)
        expect(self.find("#connection")).to_contain_text(status)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @contextmanager
    def turn(self, request):
        before = self.find("#lines .line").count()
        with self.page.expect_response(f"**/api/{request}?*") as answer:
            yield
        assert answer.value.ok, answer.value.text()
        self.expect(self.find("#lines .line").nth(before)).to_be_attached()

    def drop(self, content, name="photo.png"):
        self.page.evaluate(_DROP, [name, base64.b64encode(content).decode()])

    def show(self, image):
        before = (self.state("frame") or {}).get("topic") or ""
        with self.turn("photo"):
            self.drop(image if isinstance(image, bytes) else png(image))
        self.expect(self.find("#looking")).to_be_hidden()
        self.expect(self.find("#outlines .topic")).not_to_have_attribute("data-object", before)

    def say(self, text):
        with self.turn("say"):
            self.find("#sentence").fill(text)
            self.page.keyboard.press("Enter")

    def tap(self, name):
        with self.turn("say"):
            self.button(name).click()

    def open_card(self, word):
        self.find(".card").filter(has=self.page.get_by_text(word, exact=True)).click()

    def forget(self, word):
        self.open_card(word)
        self.button("Forget this word").click()
        self.button("Forget").click()
        self.expect(self.find("#word")).to_be_hidden()

    def rename(self, word, name):
        self.open_card(word)
        self.find("#new-name").fill(name)
        self.button("Rename").click()
        self.expect(self.find("#word")).to_be_hidden()

    def state(self, key):
        return self.page.evaluate("async (key) => (await import('./robot.js')).state[key]", key)

    def topic(self):
        self.expect(self.find("#outlines .topic")).to_have_count(1)
        frame = self.state("frame")
        return next(thing for thing in frame["objects"] if thing["id"] == frame["topic"])

    def words_now(self):
        """As the robot has them, whatever the page has been told so far."""
        export = self.page.evaluate(_EXPORT)
        lessons = (json.loads(line).get("labels", ()) for line in export.splitlines())
        return Counter(label["word"] for labels in lessons for label in labels if label["applies"])

    def expect_example(self, word, view):
        picture = self.page.get_by_label(f"Edit {word},").locator("img")
        self.expect(picture).to_have_attribute("src", re.compile(view))

    def expect_words(self, *words):
        self.expect(self.find(".card .name")).to_have_text(list(words))

    def on_screen(self, x, y):
        """Where a pixel of the picture is."""
        box = self.find("#view").bounding_box()
        scale = box["width"] / float(self.find("#outlines").get_attribute("viewBox").split()[2])
        return box["x"] + x * scale, box["y"] + y * scale


def teach_and_amend(tab):
    """Teach three words from dropped photos, correct one, undo, reload, and forget one."""
    table = Table(1)
    for colour in ("red", "green", "blue"):
        tab.show(table.next(colour, "cube").image)
        tab.say(f"the colour is {colour}")
    tab.expect_words("blue", "green", "red")
    tab.expect(tab.find("#regions span")).to_have_count(3)
    tab.say("no, the colour is navy")
    tab.expect(tab.find(".card .name", has_text="navy")).to_be_visible()
    tab.tap("Undo")
    tab.expect_words("blue", "green", "red")
    talk = tab.find(".bubble").all_text_contents()
    tab.page.reload()
    tab.expect_words("blue", "green", "red")
    tab.expect(tab.find(".bubble")).to_have_text(talk)
    tab.expect(tab.find(".tag[aria-pressed=true]")).to_contain_text("blue")
    tab.expect(tab.find(".neighbour", has_text="green").first).to_be_visible()
    tab.forget("green")
    tab.expect_words("blue", "red")
    for panel in ("#show", "#tell", "#words", "#nearest", "#map"):
        tab.expect(tab.find(panel)).not_to_contain_text("green", ignore_case=True)
