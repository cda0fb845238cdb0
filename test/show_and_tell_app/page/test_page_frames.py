"""Frames to a slow browser, and frames from a browser's webcam."""

import asyncio
import json

import aiohttp

from colour_learner.vision.images.frame import Frame
from dialogue_manager.acts import Turn
from show_and_tell_app.components.settings import PerceptionSettings
from show_and_tell_app.components.source_selector import WEBCAM_FRAME, SourceSelector
from show_and_tell_app.page import feed
from show_and_tell_app.table import Table
from support.page import PATIENCE, png

RED, BLUE = (Table(0).next(colour, "cube").image for colour in ("red", "blue"))


def watch(served, viewer):
    async def run():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{served.url}feed") as ws,
        ):
            await asyncio.wait_for(viewer(ws), PATIENCE)

    asyncio.run(run())


async def next_frame(socket):
    """Its header and its picture."""
    async for message in socket:
        if isinstance(message.data, bytes):
            header, _, jpeg = message.data.partition(b"\n")
            return json.loads(header), jpeg
    raise AssertionError("the feed ended")


def test_a_browser_that_falls_behind_skips_to_the_newest_frame(served, monkeypatch):
    monkeypatch.setattr(feed, "STALE_SECONDS", PATIENCE)

    def film(numbers):
        for number in numbers:
            served.robot.see(Frame(RED.copy(), number / 15, number * 10**6))

    async def viewer(socket):
        await next_frame(socket)
        film([1])
        assert (await next_frame(socket))[0]["stamp"] == 1
        film(range(2, 12))
        await socket.send_str("drawn")
        header, jpeg = await next_frame(socket)
        assert (header["stamp"], jpeg[:2]) == (11, b"\xff\xd8")

    watch(served, viewer)


def test_the_last_frame_of_a_camera_that_stops_is_taken_down(served, monkeypatch):
    monkeypatch.setattr(feed, "STALE_SECONDS", 0)

    async def viewer(socket):
        await next_frame(socket)
        served.robot.see(Frame(RED, 0.0))
        while (await next_frame(socket))[1]:
            await socket.send_str("drawn")

    watch(served, viewer)
    served.robot.hear_typed("hello")

    async def latecomer(socket):
        assert (await next_frame(socket))[1] == b""

    watch(served, latecomer)


def test_the_marked_object_is_the_one_that_the_robot_talks_about(served):
    served.robot.show(Table(0).several(3).image)
    scene = served.robot.learner.scene
    other = next(thing.id for thing in scene.objects if thing.id != scene.topic)
    for listener in served.robot.turn_listeners:
        listener(Turn("id", text="Look at the one on the left.", object_id=other))
        listener(Turn("", text="Never mind.", object_id=scene.topic))

    async def viewer(socket):
        assert (await next_frame(socket))[0]["topic"] == other

    watch(served, viewer)


def test_the_webcam_and_the_robots_camera_never_mix():
    now = [0.0]
    sources = SourceSelector(PerceptionSettings(), [], lambda: now[0])

    def film(see, image):
        for _ in range(15):
            now[0] += 0.1
            scene = see(Frame(image, now[0], frame_id="head"))
        return scene

    own = film(sources.see, RED)
    guest = film(sources.see_webcam, RED)
    assert (own.frame_id, guest.frame_id) == ("head", WEBCAM_FRAME)
    assert guest.objects[0].id != own.objects[0].id
    assert sources.see(Frame(BLUE, now[0])) is None
    assert sources.attend(guest.objects[0].id).frame_id == WEBCAM_FRAME
    now[0] += 3
    assert film(sources.see, BLUE).frame_id == "head"
    sources.show(RED, "photo")
    assert film(sources.see_webcam, BLUE) is None


def test_only_the_tab_that_chose_last_feeds_the_robot(served):
    def start():
        return json.loads(served.request("api/webcam", {})[1])["ticket"]

    def wanted(ticket):
        return json.loads(served.request(f"api/frame?ticket={ticket}", png(RED))[1])["wanted"]

    served.request("api/next", {})
    assert not wanted("")
    first, second = start(), start()
    assert (wanted(first), wanted(second)) == (False, True)
    assert served.robot.learner.scene.frame_id == WEBCAM_FRAME
    served.request("api/photo", png(BLUE))
    assert not wanted(second)
    assert served.robot.learner.scene.still
