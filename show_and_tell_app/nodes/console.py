"""The `console` node: you teach from a terminal, with the built-in table or a folder of photos."""

import sys
from queue import SimpleQueue
from threading import Thread

from dialogue_manager.acts import Turn
from show_and_tell_app.cli import terminal
from show_and_tell_app.components.presenter import Presenter
from show_and_tell_app.components.settings import ConsoleSettings
from show_and_tell_app.components.source_selector import Photo
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.nodes.tutor_link import TutorLink


class ConsoleNode(ComponentNode):
    def __init__(self) -> None:
        super().__init__("console")
        self._link = TutorLink(self, self._on_turn)
        settings = Parameters(self, ConsoleSettings).settings
        self._presenter = Presenter(settings, self._show) if settings.present else None
        self._awaited = ""
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._typed = self.create_guard_condition(self._send_next_line)
        terminal.greet(brings_objects=settings.present)
        if self._presenter:
            self._presenter.next()
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in terminal.typed_lines(sys.stdin):
            self._lines.put(line)
            self._typed.trigger()
        self._lines.put(None)
        self._typed.trigger()

    def _show(self, photo: Photo) -> None:
        terminal.draw(photo)
        self._awaited = self._link.show(photo)

    def _on_turn(self, turn: Turn) -> None:
        terminal.print_turn(turn)
        if turn.input_id == self._awaited:
            self._awaited = ""
            if self._presenter:
                self._presenter.follow(turn)
            self._send_next_line()

    def _send_next_line(self) -> None:
        """Send the next typed line, once the robot has answered the one before."""
        if self._presenter and self._presenter.finished:
            self.finished = True
        elif not self._awaited and not self._lines.empty():
            line = self._lines.get()
            if line is None:
                self.finished = True
            else:
                self._awaited = self._link.say(line or "next")
