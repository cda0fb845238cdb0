"""Keeps the page private: it shows a camera."""

import hmac
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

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


def guard(token: str, port: int) -> Middleware:
    """With no token, only loopback names pass, so that no other site can point its name here."""
    cookie, key = f"show_and_tell_{port}", _digest(token)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not token and not _names_loopback(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="This page answers only at localhost or 127.0.0.1.")
        if _from_another_site(request):
            raise web.HTTPForbidden(text="This page refuses requests from other sites.")
        if token and hmac.compare_digest(_digest(request.query.get("token", "")), key):
            if request.path != "/":
                return await handler(request)
            # The token leaves the address bar, where it would be seen and shared.
            response = web.Response(status=303, headers={"Location": "/"})
            response.set_cookie(cookie, key, httponly=True, samesite="Lax", secure=request.secure)
            return response
        if token and not hmac.compare_digest(
            _digest(request.cookies.get(cookie, "")), _digest(key)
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


def _names_loopback(host: str) -> bool:
    """Any port will do, since an SSH tunnel may change it."""
    name, colon, port = host.rpartition(":")
    name = name if colon and port.isdigit() else host
    with suppress(ValueError):
        return ip_address(name.strip("[]")).is_loopback
    return name.lower() == "localhost"


def _from_another_site(request: web.Request) -> bool:
    """Following a link to the page itself is harmless; nothing else is."""
    own = f"{request.scheme}://{request.headers.get('Host')}"
    if request.headers.get("Origin", own).lower() != own.lower():
        return True
    site = request.headers.get("Sec-Fetch-Site", "none")
    follows_link = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    return site not in ("none", "same-origin") and not follows_link
