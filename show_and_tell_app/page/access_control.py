"""Restrict who can reach the page, since it shows a camera."""

import hmac
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import quote
from weakref import WeakSet

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from show_and_tell_app.page.peers import is_own_socket

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # A forgotten picture must not live on in the browser's cache.
    "Cache-Control": "no-store",
}


def guard(token: str, port: int, code_paths: Collection[str]) -> Middleware:
    """Make middleware that refuses other sites, and anyone without the token or else another user.

    A browser sends a cookie to every port of a host. So the cookie opens only `code_paths`, which
    hold no data, and the page's script keeps the token where no other port can read it.
    """
    cookie, pass_for_code = f"show_and_tell_{port}", _digest(f"code {token}")
    own_connections: WeakSet[object] = WeakSet()

    def check_local(request: web.Request) -> None:
        # Only loopback names pass, so that no other site can point its name here.
        if not _names_loopback(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="This page answers only at localhost or 127.0.0.1.")
        if request.transport not in own_connections:
            peer = request.get_extra_info("peername")
            if not peer or not is_own_socket(peer[1], port):
                raise web.HTTPForbidden(
                    text="This page belongs to another user. To share it, start it with a token."
                )
            own_connections.add(request.transport)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if _from_another_site(request):
            raise web.HTTPForbidden(text="This page refuses requests from other sites.")
        if not token:
            check_local(request)
        elif _same(request.query.get("token", ""), token):
            if request.path == "/":
                # The script takes it out of the address bar, where it would be seen and shared.
                location = {"Location": f"/#token={quote(token, safe='')}"}
                response = web.Response(status=303, headers=location)
                response.set_cookie(
                    cookie, pass_for_code, httponly=True, samesite="Lax", secure=request.secure
                )
                return response
        elif not (
            request.path in code_paths and _same(request.cookies.get(cookie, ""), pass_for_code)
        ):
            raise web.HTTPForbidden(
                text="This page needs its token. Open the whole address that the robot printed."
            )
        return await handler(request)

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(_digest(given), _digest(secret))


def _names_loopback(host: str) -> bool:
    """Tell whether a Host header names loopback, on any port, as an SSH tunnel may change it."""
    name, colon, port = host.rpartition(":")
    name = name if colon and port.isdigit() else host
    with suppress(ValueError):
        return ip_address(name.strip("[]")).is_loopback
    return name.lower() == "localhost"


def _from_another_site(request: web.Request) -> bool:
    """Tell whether another site made the request, other than by a link to the page itself."""
    own = f"{request.scheme}://{request.headers.get('Host')}"
    if request.headers.get("Origin", own).lower() != own.lower():
        return True
    site = request.headers.get("Sec-Fetch-Site", "none")
    follows_link = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    return site not in ("none", "same-origin") and not follows_link
