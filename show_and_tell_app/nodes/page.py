"""The `page` node: the teaching page, for a robot whose components are nodes."""

import sys
from dataclasses import replace

from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.encryption import KeySettings
from show_and_tell_app.nodes.page_link import RosLink
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.page.push_to_talk import ClipTranscriber
from show_and_tell_app.page.server import PageServer
from show_and_tell_app.page.settings import PageNodeSettings


class PageNode(ComponentNode):
    def __init__(self) -> None:
        super().__init__("page")
        # Any node can read a declared parameter, and the log, so the token goes in neither.
        token = self._parameter_overrides.pop("token", None)
        parameters = Parameters(self, PageNodeSettings)
        settings = replace(parameters.settings, token=str(token.value) if token else "")
        key_file = Parameters(self, KeySettings).settings.path
        self._link = RosLink(self, lambda: parameters.settings.tutor, key_file)
        self._server = PageServer(self._link, settings, settings, ClipTranscriber(settings))
        print(f"The page is at {self._server.url}", file=sys.stderr, flush=True)

    def close(self) -> None:
        self._link.close()
        self._server.close()
