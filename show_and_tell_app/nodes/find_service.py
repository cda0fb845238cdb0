"""The `find` and `to_target_frame` services, which may have to wait for tf2."""

import time
from collections.abc import Callable

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from show_and_tell import srv

from colour_learner.errors import Refusal
from colour_learner.values import Finding, FindStatus
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.geometry import pose_to_msg
from show_and_tell_app.nodes.conversions.knowledge import finding_to_msg
from show_and_tell_app.nodes.conversions.scenes import time_from_msg
from show_and_tell_app.nodes.target_frames import TargetFrames, TransformNotReady

TRANSFORM_PATIENCE_SECONDS = 1.0
"""A transform often arrives just after its image, and the first needs /tf to be discovered."""
_RETRY_SECONDS = 0.02
_WITHOUT_AN_IMAGE = (FindStatus.NO_FRESH_FRAME, FindStatus.UNKNOWN_WORD, FindStatus.NOT_UNDERSTOOD)


class FindService:
    """`default_frame` gives the frame for positions, or "" for the image's own."""

    def __init__(
        self,
        node: ComponentNode,
        search: Callable[[srv.Find.Request], Finding],
        frames: TargetFrames,
        default_frame: Callable[[], str],
    ) -> None:
        self._search, self._frames, self._default_frame = search, frames, default_frame
        self._retry = Future()
        self._timer = node.every(_RETRY_SECONDS, self._wake_waiting_calls)
        self._timer.cancel()
        # Reentrant, so that a call that waits for a transform holds nothing else up.
        options = {"qos_profile": qos.REQUESTS, "callback_group": ReentrantCallbackGroup()}
        node.create_service(srv.Find, "find", self._answer, **options)
        node.create_service(srv.ToTargetFrame, "to_target_frame", self._transform, **options)

    async def _answer(self, request: srv.Find.Request, _: srv.Find.Response) -> srv.Find.Response:
        finding = seen = self._search(request)
        target = request.target_frame or self._default_frame()
        if target and finding.status not in _WITHOUT_AN_IMAGE:
            try:
                finding = await self._in_frame(target, finding, request)
            except Refusal as error:
                finding = Finding(FindStatus.NO_TRANSFORM, reason=str(error))
        return finding_to_msg(finding, seen.frame_id, request.with_points)

    async def _in_frame(self, target: str, first: Finding, request: srv.Find.Request) -> Finding:
        """Transform the newest answer that tf2 can. It may never know of the first one's stamp."""
        deadline, findings = time.monotonic() + TRANSFORM_PATIENCE_SECONDS, [first]
        while True:
            for finding in reversed(findings):
                try:
                    transform = self._frames.lookup(target, finding.frame_id, finding.stamp_ns)
                    return transform.finding(finding)
                except TransformNotReady:
                    if time.monotonic() > deadline and finding is first:
                        raise
            await self._pause()
            newest = self._search(request)
            if newest.status in _WITHOUT_AN_IMAGE:
                return newest
            if newest.stamp_ns != findings[-1].stamp_ns:
                findings.append(newest)

    async def _transform(
        self, request: srv.ToTargetFrame.Request, _: srv.ToTargetFrame.Response
    ) -> srv.ToTargetFrame.Response:
        source, stamp_ns = request.header.frame_id, time_from_msg(request.header.stamp)
        if not (target := self._default_frame()):
            return srv.ToTargetFrame.Response(frame_id=source)
        deadline = time.monotonic() + TRANSFORM_PATIENCE_SECONDS
        while True:
            try:
                found = self._frames.lookup(target, source, stamp_ns)
            except Refusal as error:
                if not isinstance(error, TransformNotReady) or time.monotonic() > deadline:
                    return srv.ToTargetFrame.Response(error=str(error))
                await self._pause()
            else:
                pose = pose_to_msg(found.translation, found.rotation)
                return srv.ToTargetFrame.Response(frame_id=found.frame_id, pose=pose)

    async def _pause(self) -> None:
        """Let the executor run other callbacks, such as those of /tf, for a moment."""
        if self._timer.is_canceled():
            self._timer.reset()
        await self._retry

    def _wake_waiting_calls(self) -> None:
        self._timer.cancel()
        due, self._retry = self._retry, Future()
        due.set_result(None)
