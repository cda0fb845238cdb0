"""Who may see the page, and what it refuses."""

import asyncio
import http.client
import os
import shutil
import socket
import ssl
import subprocess
import urllib.request
from contextlib import closing

import aiohttp
import pytest

from colour_learner.errors import Refusal
from show_and_tell_app.page import image_source
from show_and_tell_app.page.api import LIMITS
from show_and_tell_app.table import Table
from support.app import cli
from support.page import Served, make_certificate, png

READS = ("", "main.js", "api/export", "api/transcript", "api/colour_map")
TOKEN = "a token of my own/&?"


def socket_status(served, headers=None, query=""):
    async def connect():
        url = f"http://127.0.0.1:{served.port}/feed{query}"
        try:
            async with aiohttp.ClientSession() as session, session.ws_connect(url, headers=headers):
                return 101
        except aiohttp.WSServerHandshakeError as refusal:
            return refusal.status

    return asyncio.run(connect())


def test_by_default_it_listens_on_loopback_with_no_token(served):
    assert served.url == f"http://127.0.0.1:{served.port}/"
    for host in (f"127.0.0.1:{served.port}", "localhost:9000", "[::1]:9000", "localhost"):
        own = {"Host": host, "Origin": f"http://{host}"}
        assert served.request("", headers=own)[0] == 200
        assert socket_status(served, own) == 101


def test_other_sites_are_refused_and_change_nothing(served):
    served.teach(Table(0).next("red", "cube").image, "this is a red cube")
    renamed = f"other.example:{served.port}"
    for headers in (
        {"Host": renamed},
        {"Host": renamed, "Origin": f"http://{renamed}"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{served.port + 1}"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ):
        assert {served.request(path, headers=headers)[0] for path in READS} == {403}, headers
        assert served.request("api/edit", {"operation": "forget", "word": "red"}, headers)[0] == 403
        assert socket_status(served, headers) == 403
    assert served.words() == {"red": 1, "cube": 1}


def test_a_link_from_another_site_opens_the_page_but_downloads_nothing(served):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert served.request("", headers=link)[0] == 200
    assert served.request("api/export", headers=link)[0] == 403


@pytest.mark.parametrize("settings", [{"host": "0.0.0.0"}, {"token": TOKEN}])
def test_off_loopback_or_when_one_is_given_everything_needs_the_token(settings):
    with closing(Served(**settings)) as served:
        query = served.url[served.url.index("?token=") :]
        assert len(query) >= len("?token=") + 16
        for wrong in ("", "?token=", "?token=%C3%A9", query[:-1]):
            assert {served.request(path + wrong)[0] for path in READS} == {403}
            assert served.request("api/next" + wrong, {})[0] == 403
            assert socket_status(served, query=wrong) == 403
        assert served.request("api/export" + query)[0] == 200
        assert socket_status(served, query=query) == 101
        assert socket_status(served, {"Origin": "http://other.example"}, query) == 403


def test_the_cookie_opens_no_data():
    with closing(Served(token=TOKEN)) as served:
        with closing(http.client.HTTPConnection("127.0.0.1", served.port)) as connection:
            connection.request("GET", served.url[served.url.index("/?") :])
            cookie = {"Cookie": connection.getresponse().headers["Set-Cookie"].split(";")[0]}
        assert served.request("", headers=cookie)[0] == 200
        value = cookie["Cookie"].split("=")[1]
        for path in ("api/export", "api/transcript", "api/picture", f"api/export?token={value}"):
            assert served.request(path, headers=cookie)[0] == 403
        assert served.request("api/next", {}, cookie)[0] == socket_status(served, cookie) == 403


def test_the_token_can_come_from_a_file_or_the_environment(tmp_path, monkeypatch):
    (tmp_path / "token").write_text("a-token-from-a-file\r\n")
    monkeypatch.setenv("SHOW_AND_TELL_TOKEN", "a-token-from-the-environment")
    for settings, source in (
        ({"token_file": str(tmp_path / "token")}, "a-file"),
        ({}, "the-environment"),
    ):
        with closing(Served(**settings)) as served:
            assert served.request("api/export")[0] == 403
            assert served.request(f"api/export?token=a-token-from-{source}")[0] == 200


@pytest.mark.skipif(os.getuid() or not shutil.which("curl"), reason="needs root and curl")
def test_another_user_of_the_machine_is_refused(served):
    fetch = ["curl", "-qs", "--noproxy", "*", f"{served.url}api/export"]
    assert b"show_and_tell export" in subprocess.check_output(fetch)
    assert b"belongs to another user" in subprocess.check_output(fetch, user="nobody", cwd="/")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_with_a_certificate_it_serves_https(tmp_path):
    both = make_certificate(tmp_path)
    trusting = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=both))
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), trusting)
    with closing(Served(certificate=str(both))) as served:
        request = urllib.request.Request(served.url, headers={"Origin": served.url.rstrip("/")})
        with opener.open(request) as response:
            assert response.url.startswith("https://")
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]
            assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"token": "short"}, "at least 16 characters"),
        ({"token_file": "/no/such/file"}, "cannot read the token"),
        ({"token_file": os.devnull}, "at least 16 characters"),
        ({"host": ""}, "must be an IP address"),
        ({"certificate": __file__}, "not a PEM file"),
    ],
)
def test_unsafe_settings_are_refused(settings, cause):
    with pytest.raises(Refusal, match=cause):
        Served(**settings)


def test_a_busy_port_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("teach", "--page", "--port", port, "--memory", ":memory:")
    assert result.returncode == 1
    assert f"port {port} is already in use" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("path", "kind"),
    [("photo", "photo"), ("import_lessons", "import"), ("clip", "clip"), ("frame", "frame")],
)
def test_an_upload_past_its_limit_is_refused_unread(served, path, kind):
    status, reason = served.request(f"api/{path}", b"x", {"Content-Length": str(LIMITS[kind] + 1)})
    assert status == 413
    assert f"over the limit of {LIMITS[kind] // 10**6} MB" in reason.decode()


def test_an_upload_that_does_not_state_its_size_is_limited_too(served):
    assert served.request("api/frame", iter([bytes(LIMITS["frame"]), b"x"]))[0] == 413


@pytest.mark.usefixtures("no_vosk_models")
def test_bad_requests_get_a_reason_and_leave_the_dialogue_alone(served):
    photo = png(Table(0).next("red", "cube").image)
    served.request("api/photo", photo)
    for path, body, cause in [
        ("photo?name=notes.txt", b"words", "notes.txt is not a JPEG"),
        ("photo", photo[:2000], "damaged"),
        ("photo", b"", "not a JPEG"),
        ("say", b"\xff{", "not valid JSON"),
        ("say", b"[" * 9000, "not valid JSON"),
        ("say", b"[]", "JSON object"),
        ("say", {"text": 7}, "expected text"),
        ("say", {"text": "x" * 1001}, "1000 characters"),
        ("attend", {"box": [9, 9, 1, 1]}, "a box"),
        ("find", {"phrase": ""}, "1000 characters"),
        ("purge", {"number": "7"}, "nothing to purge"),
        ("edit", {"operation": ["forget"]}, "must be one of"),
        ("edit", {"operation": "forget", "word": "\ud800"}, "does not know"),
        ("import_lessons?name=a.png", photo, "a.png is not a Show and Tell export"),
        ("listen", {}, "models install"),
        ("picture?view=gone", None, "no longer has"),
    ]:
        status, reason = served.request(f"api/{path}", body)
        assert (status, cause in reason.decode()) == (400, True), (path, reason)
    served.request("api/say", {"text": "this is a red cube"})
    assert served.words() == {"red": 1, "cube": 1}


def test_after_a_click_that_never_arrives_one_sentence_is_held_back(served, monkeypatch):
    monkeypatch.setattr(image_source, "PICK_SECONDS", 0)
    monkeypatch.setattr(served.robot, "attend", lambda _: None)
    served.request("api/photo", png(Table(0).next("red", "cube").image))
    assert served.request("api/attend", {"box": [1, 1, 2, 2]})[0] == 400
    status, reason = served.request("api/say", {"text": "the colour is blue"})
    assert (status, served.words()) == (400, {})
    assert b"your click chose nothing" in reason
    served.request("api/say", {"text": "the colour is red"})
    assert served.words() == {"red": 1}
