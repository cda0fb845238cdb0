"""The `page` node: the teaching page, for a robot whose parts are nodes."""

from show_and_tell_app.nodes.base import PartNode
from show_and_tell_app.nodes.page_link import RosLink
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.page.hearing import ClipHearer
from show_and_tell_app.page.server import PageServer
from show_and_tell_app.page.settings import PageNodeSettings


class PageNode(PartNode):
    def __init__(self) -> None:
        super().__init__("page")
        parameters = Parameters(self, PageNodeSettings)
        settings = parameters.settings
        self._link = RosLink(self, lambda: parameters.settings.tutor)
        self._server = PageServer(self._link, settings, settings, ClipHearer(settings))
        self.get_logger().info(f"The page is at {self._server.url}")

    def close(self) -> None:
        self._link.close()
        self._server.close()
