"""A helper process that holds an audio device.

Audio libraries can hang when a device is pulled out, and PortAudio sees a new device only when it
starts. A process can always be ended and started again, which a thread cannot.
"""

import contextlib
import os
import socket
import subprocess
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from colour_learner.errors import Refusal

START_UP = 30.0
"""Seconds that a busy computer may take to start the process."""
_MESSAGE, _PROBLEM = b"m", b"p"


class AudioProcess:
    """Starts the helper process and exchanges bytes with it. Every failure is a `Refusal`."""

    def __init__(self, module: str, device: str, *arguments: str) -> None:
        """Run `module` as a process. `device` is what messages call it, such as
        "the microphone".
        """
        self._device = device
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, *arguments],
                stdin=theirs.fileno(),
                # ALSA and pyttsx3 chatter, and Ctrl-C is for the parent to act on.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
        self._connection = Connection(ours.detach())

    def wait_until_open(self) -> str:
        """Wait for the device's full name, which is the first thing that the process sends."""
        return self.receive(START_UP).decode()

    def send(self, message: bytes) -> None:
        # If it has gone, the next `receive` says why.
        with contextlib.suppress(OSError):
            self._connection.send_bytes(message)

    def receive(self, timeout: float) -> bytes:
        try:
            if not self._connection.poll(timeout):
                raise Refusal(f"{self._device} has stopped responding")
            message = self._connection.recv_bytes()
        except (EOFError, OSError) as error:
            raise Refusal(f"{self._device} was lost") from error
        if message.startswith(_PROBLEM):
            raise Refusal(message[1:].decode())
        return message[1:]

    def kill(self) -> None:
        """Kill the process, from any thread. A waiting `receive` then fails at once."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._connection.close()


class ParentConnection:
    """The helper process's end of the connection."""

    def __init__(self) -> None:
        self._connection = Connection(os.dup(sys.stdin.fileno()))

    def send(self, message: bytes = b"") -> None:
        self._connection.send_bytes(_MESSAGE + message)

    def receive(self) -> bytes:
        return self._connection.recv_bytes()

    def serve(self, device: str, work: Callable[..., Any]) -> None:
        """Run `work` on the command line's arguments, and tell the parent why it ended."""
        try:
            work(self, *sys.argv[1:])
        except Exception as error:
            problem = str(error) if isinstance(error, Refusal) else f"{device} failed: {error}"
            self._connection.send_bytes(_PROBLEM + problem.encode(errors="replace"))
        finally:
            # Tidying up a lost device is where the libraries hang.
            os._exit(0)
