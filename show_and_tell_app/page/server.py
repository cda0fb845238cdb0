"""Serve the page from a thread of its own."""

import asyncio
import errno
import secrets
import socket
import ssl
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from aiohttp import web

from colour_learner.errors import Refusal
from dialogue_manager.language.understanding import LONGEST_TURN
from show_and_tell_app.components.settings import PresenterSettings
from show_and_tell_app.page.access_control import add_headers, guard
from show_and_tell_app.page.api import LIMITS, Api, explain_refusals
from show_and_tell_app.page.link import RobotLink
from show_and_tell_app.page.peers import is_own_socket
from show_and_tell_app.page.push_to_talk import CLIP_RATE, ClipTranscriber
from show_and_tell_app.page.settings import PageSettings
from show_and_tell_app.page.state import PageState

STATIC = Path(__file__).parent / "static"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class PageServer:
    """Serves the page at `url`, and is listening by the time that it is made."""

    def __init__(
        self,
        link: RobotLink,
        settings: PageSettings,
        presenter: PresenterSettings,
        transcriber: ClipTranscriber,
    ) -> None:
        token = settings.given_token()
        self._tls = _tls(settings.certificate)
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._stopping = asyncio.Event()
        try:
            self._state = PageState(link, presenter, self._runner.get_loop())
            self._socket = _listen(settings)
        except Refusal:
            self._runner.close()
            raise
        self._port: int = self._socket.getsockname()[1]
        # With no token, the page must be able to tell its own user from others.
        tells_users = settings.address.is_loopback and is_own_socket(self._port, 0)
        self._token = token or ("" if tells_users else secrets.token_urlsafe(16))
        self.url = self._url(settings)
        self._api = Api(self._state, transcriber)
        facts = {"sentence": LONGEST_TURN, "rate": CLIP_RATE, "folder": bool(presenter.photos)}
        self._state.feed.post("limits", LIMITS | facts)
        link.connect(self._state)
        self._thread = Thread(target=self._run, name="page", daemon=True)
        self._thread.start()

    def bring_object(self) -> None:
        """Show the next object from the table or the folder."""
        self._state.bring_object()

    def close(self) -> None:
        self._state.models.close()
        if self._thread.is_alive():
            self._runner.get_loop().call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def _url(self, settings: PageSettings) -> str:
        address = settings.address
        host = f"[{address}]" if address.version == 6 else str(address)
        name = socket.gethostname() if address.is_unspecified else host
        query = f"?token={quote(self._token, safe='')}" if self._token else ""
        return f"http{'s' if self._tls else ''}://{name}:{self._port}/{query}"

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._serve())

    async def _serve(self) -> None:
        code = [_static(file) for file in STATIC.iterdir() if file.suffix in _TYPES]
        check = guard(self._token, self._port, {route.path for route in code})
        app = web.Application(middlewares=[check, explain_refusals])
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(lambda _: self._state.feed.close())
        app.add_routes([web.get("/feed", self._state.feed.serve), *self._api.routes()])
        app.add_routes(code)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, self._socket, ssl_context=self._tls).start()
            async with asyncio.TaskGroup() as tasks:
                keeping_up = tasks.create_task(self._state.keep_up())
                await self._stopping.wait()
                keeping_up.cancel()
        finally:
            await runner.cleanup()
        await self._state.store_last_lines()


def _static(file: Path) -> web.RouteDef:
    async def send(_: web.Request) -> web.Response:
        kind = _TYPES[file.suffix]
        return web.Response(body=file.read_bytes(), content_type=kind, charset="utf-8")

    return web.get("/" + file.name.removesuffix("index.html"), send)


def _tls(certificate: str) -> ssl.SSLContext | None:
    if not certificate:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(Path(certificate).expanduser(), password="")
    except OSError as error:
        raise Refusal(
            f"{certificate} is not a PEM file with a key and a certificate: {error.strerror}"
        ) from error
    return context


def _listen(settings: PageSettings) -> socket.socket:
    address = settings.address
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address), settings.port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"port {settings.port} is already in use; choose another, or 0 for any free one"
            ) from error
        raise Refusal(f"the page cannot listen: {error.strerror}") from error
