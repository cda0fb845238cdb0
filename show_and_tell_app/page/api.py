"""What a browser can ask for. A refusal comes back as a sentence in plain text."""

import json
import time
from asyncio import to_thread
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from colour_learner.errors import Refusal
from colour_learner.values import Edit, Mode, Operation
from dialogue_manager.acts import Utterance
from dialogue_manager.language.understanding import LONGEST_TURN
from show_and_tell_app.ids import new_id
from show_and_tell_app.page.push_to_talk import ClipTranscriber
from show_and_tell_app.page.scene_json import finding_json
from show_and_tell_app.page.state import PageState
from show_and_tell_app.page.transfer import export_lessons, import_lessons

LIMITS = {"photo": 60_000_000, "import": 100_000_000, "clip": 2_000_000, "frame": 2_000_000}
"""The largest upload of each kind, in bytes. The clip's is about a minute."""
_LARGEST_JSON = 20_000
_EDITS = (
    *(Operation.FORGET, Operation.FORGET_EXAMPLE, Operation.FORGET_RELATION),
    *(Operation.RENAME, Operation.MERGE, Operation.UNDO, Operation.REDO),
)


@web.middleware
async def explain_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as error:
        raise web.HTTPBadRequest(text=str(error)) from error


class Api:
    """The handlers under /api, each routed by its own name."""

    def __init__(self, state: PageState, transcriber: ClipTranscriber) -> None:
        self._state, self._transcriber = state, transcriber

    def routes(self) -> list[web.RouteDef]:
        reads = (
            self.ping,
            self.picture,
            self.examples,
            self.nearest,
            self.colour_map,
            self.history,
        )
        downloads = (self.export, self.transcript)
        shows = (self.next, self.several, self.photo, self.camera, self.webcam, self.frame)
        talks = (self.attend, self.say, self.find, self.listen, self.clip)
        changes = (
            self.edit,
            self.purge,
            self.import_lessons,
            self.clear_transcript,
            self.install_models,
        )
        return [web.get(f"/api/{read.__name__}", read) for read in reads + downloads] + [
            web.post(f"/api/{act.__name__}", act) for act in shows + talks + changes
        ]

    async def ping(self, _: web.Request) -> web.Response:
        return _done()

    async def picture(self, request: web.Request) -> web.Response:
        png = await self._state.manage("picture", view_id=request.query.get("view", ""))
        return web.Response(body=b64decode(png), content_type="image/png")

    async def examples(self, request: web.Request) -> web.Response:
        names = {name: request.query.get(name, "") for name in ("attribute", "word")}
        return web.json_response(
            await self._state.ask("examples", **names, denied="denied" in request.query)
        )

    async def nearest(self, request: web.Request) -> web.Response:
        view_id = request.query.get("view", "")
        return web.json_response(await self._state.ask("nearest", view_id=view_id))

    async def colour_map(self, _: web.Request) -> web.Response:
        return web.json_response(await self._state.colour_map())

    async def history(self, _: web.Request) -> web.Response:
        return web.json_response(await self._state.manage("history", tutor=self._state.link.tutor))

    async def export(self, _: web.Request) -> web.Response:
        content = await to_thread(export_lessons, self._state.link)
        return _download(content, "lessons.jsonl", "application/jsonl")

    async def transcript(self, _: web.Request) -> web.Response:
        await self._state.catch_up()
        return _download(self._state.transcript_copy.as_csv(), "transcript.csv", "text/csv")

    async def next(self, _: web.Request) -> web.Response:
        await self._state.image_source.next_object()
        return _done()

    async def several(self, _: web.Request) -> web.Response:
        await self._state.image_source.several_objects()
        return _done()

    async def photo(self, request: web.Request) -> web.Response:
        name = request.query.get("name", "the photo")
        await self._state.image_source.photo(await _body(request, name, LIMITS["photo"]), name)
        return _done()

    async def camera(self, _: web.Request) -> web.Response:
        await self._state.image_source.camera()
        return _done()

    async def webcam(self, _: web.Request) -> web.Response:
        return _done(ticket=await self._state.image_source.start_webcam())

    async def frame(self, request: web.Request) -> web.Response:
        jpeg = await _body(request, "the webcam's frame", LIMITS["frame"])
        ticket = request.query.get("ticket", "")
        return _done(wanted=await self._state.image_source.webcam_frame(ticket, jpeg))

    async def attend(self, request: web.Request) -> web.Response:
        match await _json(request):
            case {"object": str(name)} if name:
                await self._state.image_source.pick(_text(name))
            case {"box": [int(x0), int(y0), int(x1), int(y1)]} if (
                0 <= x0 < x1 < 2**31 and 0 <= y0 < y1 < 2**31
            ):
                await self._state.image_source.pick((x0, y0, x1, y1))
            case _:
                raise Refusal("expected an object's id, or a box as x0, y0, x1, y1")
        return _done()

    async def say(self, request: web.Request) -> web.Response:
        text = _sentence((await _json(request)).get("text"))
        await self._state.say(Utterance(new_id(), text, _onset(request)))
        return _done()

    async def find(self, request: web.Request) -> web.Response:
        phrase = _sentence((await _json(request)).get("phrase"))
        return web.json_response(finding_json(await to_thread(self._state.link.find, phrase)))

    async def listen(self, _: web.Request) -> web.Response:
        await to_thread(self._transcriber.ready)
        return _done()

    async def clip(self, request: web.Request) -> web.Response:
        pcm = await _body(request, "the recording", LIMITS["clip"])
        utterance = await to_thread(self._transcriber.hear, pcm, self._state.words)
        if utterance:
            await self._state.say(replace(utterance, onset=_onset(request) or utterance.onset))
        return _done(heard=utterance.text if utterance else "")

    async def edit(self, request: web.Request) -> web.Response:
        asked = await _json(request)
        if asked.get("operation") not in _EDITS:
            raise Refusal(f"the operation must be one of {', '.join(_EDITS)}")
        texts = (_text(asked.get(name, "")) for name in ("word", "other", "attribute"))
        edit = Edit(new_id(), Operation(asked["operation"]), *texts)
        await self._state.catch_up()  # Lines that are still waiting would escape a forget.
        change = await to_thread(self._state.link.edit, edit)
        if change is None:
            lacking = f'"{edit.word}" (any more)' if edit.word else "of any such change"
            raise Refusal(f"the robot does not know {lacking}, so nothing was changed")
        await self._state.catch_up()
        return _done(summary=change.summary)

    async def purge(self, request: web.Request) -> web.Response:
        number = _text((await _json(request)).get("number", ""))
        await self._state.catch_up()
        await self._state.manage("purge", number=number)
        await self._state.catch_up()
        return _done()

    async def import_lessons(self, request: web.Request) -> web.Response:
        name = request.query.get("name", "the file")
        content = await _body(request, name, LIMITS["import"])
        try:
            report = self._state.report_import
            added = await to_thread(import_lessons, self._state.link, content, name, report)
        finally:
            self._state.feed.post("importing", None)
        await self._state.catch_up()
        return _done(added=added)

    async def install_models(self, _: web.Request) -> web.Response:
        await self._state.catch_up()
        if self._state.mode != Mode.TEACH:
            raise Refusal("installing the models needs teach mode")
        self._state.models.start()
        return _done()

    async def clear_transcript(self, _: web.Request) -> web.Response:
        await self._state.transcript_copy.clear()
        await self._state.catch_up()
        return _done()


def _done(**answer: Any) -> web.Response:
    return web.json_response(answer)


def _download(content: bytes, name: str, kind: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=content, headers=headers, content_type=kind, charset="utf-8")


async def _body(request: web.Request, name: str, limit: int) -> bytes:
    content, size = bytearray(), request.content_length or 0
    while size <= limit and (chunk := await request.content.readany()):
        content += chunk
        size = max(size, len(content))
    if size > limit:
        reason = f"{name} is over the limit of {limit / 1e6:g} MB"
        raise web.HTTPRequestEntityTooLarge(limit, size, text=reason)
    return bytes(content)


async def _json(request: web.Request) -> dict[str, Any]:
    try:
        asked = json.loads(await _body(request, "the request", _LARGEST_JSON))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"the request is not valid JSON ({error})") from error
    if not isinstance(asked, dict):
        raise Refusal("the request must be a JSON object")
    return asked


def _sentence(value: object) -> str:
    text = _text(value).strip()
    if not 0 < len(text) <= LONGEST_TURN:
        raise Refusal(f"a sentence must have from 1 to {LONGEST_TURN} characters")
    return text


def _onset(request: web.Request) -> float | None:
    """Read when the tutor began, on the clock that the feed sends.

    It says which object was meant.
    """
    with suppress(KeyError, ValueError):
        if 0 < (onset := float(request.query["onset"])) < time.monotonic():
            return onset
    return None


def _text(value: object) -> str:
    """Check that a value is text, and replace NUL and lone surrogates, which cannot cross ROS."""
    if not isinstance(value, str):
        raise Refusal(f"expected text, not {json.dumps(value)[:40]}")
    return value.encode(errors="replace").decode().replace("\0", " ")
