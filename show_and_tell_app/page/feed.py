"""Send each browser the newest frame and state, no faster than it takes them."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cv2
from aiohttp import WSCloseCode, web

from colour_learner.values import Scene
from show_and_tell_app.page.link import Picture
from show_and_tell_app.page.scene_json import scene_json

FRAMES_IN_FLIGHT = 2
"""Frames sent but not yet drawn. More would only add delay on a slow link."""
WIDEST_PICTURE = 1280
"""Larger pictures are scaled down to this many pixels before they are sent."""
STALE_SECONDS = 3.0
"""A camera's last frame is taken down after this long, so that it cannot pass for live."""
FLASH_SECONDS = 6.0
BEAT_SECONDS = 1.0
"""A browser is sent the time this often, so it can tell a frozen server from a quiet one."""
_QUALITY = 85


class _Frame:
    """A picture with its scene. It is encoded at most once, and only if a browser is ready."""

    def __init__(self, picture: Picture | None, scene: Scene, source: str) -> None:
        self._picture, self._scene, self._source = picture, scene, source
        self._packet: asyncio.Future[bytes] | None = None

    async def packet(self) -> bytes:
        """Encode a line of JSON, and then a JPEG if there is a picture."""
        self._packet = self._packet or asyncio.ensure_future(asyncio.to_thread(self._encode))
        return await asyncio.shield(self._packet)

    def _encode(self) -> bytes:
        header = json.dumps(scene_json(self._scene) | {"source": self._source}, default=_plain)
        return header.encode() + b"\n" + _jpeg(self._picture)


class _Browser:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.news = asyncio.Event()
        self.undrawn = 0
        self.frame: _Frame | None = None
        self.state: dict[str, Any] = {}


class Feed:
    """The WebSocket that pushes the newest frame and state to every browser."""

    def __init__(self, on_audience: Callable[[bool], None]) -> None:
        self._on_audience = on_audience
        self._browsers: set[_Browser] = set()
        self._state: dict[str, Any] = {}
        self._frame = _Frame(None, Scene(), "")
        self._picture: Picture | None = None
        self._stale = False
        self._expiry: asyncio.TimerHandle | None = None

    @property
    def watched(self) -> bool:
        return bool(self._browsers)

    def post(self, key: str, value: Any) -> None:
        """Set one item of the state that every browser is sent."""
        if key not in self._state or self._state[key] != value:
            self._state[key] = value
            self._wake()

    def flash(self, key: str, text: str) -> None:
        """Post a text for a moment only."""

        def take_down() -> None:
            if self._state[key] == text:
                self.post(key, "")

        self.post(key, text)
        asyncio.get_running_loop().call_later(FLASH_SECONDS, take_down)

    def show(self, picture: Picture | None, scene: Scene, source: str) -> None:
        """Set the frame. The same picture with new words does not count as a fresh one."""
        if picture is not self._picture or picture is None:
            self._picture, self._stale = picture, False
            if self._expiry:
                self._expiry.cancel()
            if not scene.still:
                self._expiry = asyncio.get_running_loop().call_later(STALE_SECONDS, self._expire)
        if not self._stale:
            self._frame = _Frame(picture, scene, source)
            self._wake()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """Handle one browser's WebSocket. Its only message says that it has drawn a frame."""
        socket = web.WebSocketResponse(heartbeat=20, compress=False, max_msg_size=64, timeout=1)
        await socket.prepare(request)
        browser = _Browser(socket)
        self._browsers.add(browser)
        self._on_audience(True)
        sender = asyncio.create_task(self._send(browser))
        try:
            async for _ in socket:
                browser.undrawn = max(0, browser.undrawn - 1)
                browser.news.set()
        finally:
            sender.cancel()
            self._browsers.remove(browser)
            self._on_audience(self.watched)
        return socket

    async def close(self) -> None:
        closing = [browser.socket.close(code=WSCloseCode.GOING_AWAY) for browser in self._browsers]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*closing), 1)

    def _expire(self) -> None:
        self._frame, self._stale = _Frame(None, Scene(), ""), True
        self._wake()

    def _wake(self) -> None:
        for browser in self._browsers:
            browser.news.set()

    async def _send(self, browser: _Browser) -> None:
        """Keep one browser up to date, until it goes."""
        next_beat = 0.0
        with suppress(ConnectionError):
            while True:
                browser.news.clear()
                changes = {
                    key: value
                    for key, value in self._state.items()
                    if key not in browser.state or browser.state[key] is not value
                }
                if changes or time.monotonic() >= next_beat:
                    browser.state |= changes
                    next_beat = time.monotonic() + BEAT_SECONDS
                    await browser.socket.send_json(changes | {"clock": time.monotonic()})
                if browser.frame is not self._frame and browser.undrawn < FRAMES_IN_FLIGHT:
                    browser.frame, browser.undrawn = self._frame, browser.undrawn + 1
                    await browser.socket.send_bytes(await self._frame.packet())
                with suppress(TimeoutError):
                    async with asyncio.timeout(max(0, next_beat - time.monotonic())):
                        await browser.news.wait()


def _plain(number: Any) -> Any:
    return number.item()


def _jpeg(picture: Picture | None) -> bytes:
    if picture is None or isinstance(picture, bytes):
        return picture or b""
    height, width = picture.shape[:2]
    if (scale := WIDEST_PICTURE / max(height, width)) < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
