"""Private requests over ROS, encrypted with a key that only the memory's owner can read.

Any node can listen to a service's traffic, or offer a service of the same name. So the key itself
is never sent: it encrypts and signs both request and answer.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Lock
from typing import Any

from cryptography.fernet import Fernet, InvalidToken

from colour_learner.errors import Refusal
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import default_key
from show_and_tell_app.settings import Settings, setting

NEEDS_KEY = (
    "stored pictures, the transcript, import, export and purge need the robot's key: "
    "copy memory.key from the concept learner's machine"
)


@dataclass(frozen=True)
class KeySettings(Settings):
    key_file: str = setting(
        "", "The key to stored pictures and talk. By default it is memory.key in your data folder."
    )

    @property
    def path(self) -> Path:
        return Path(self.key_file).expanduser() if self.key_file else default_key()


def read_key(path: Path) -> Fernet:
    try:
        return Fernet(path.read_bytes().strip())
    except (OSError, ValueError) as error:
        raise Refusal(f"{NEEDS_KEY} to {path}") from error


def own_key(path: Path) -> Fernet:
    """Read the key, making it if there is none, and keep other users from reading the file."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=path.parent, buffering=0) as draft:
                draft.write(Fernet.generate_key() + b"\n")
                os.fsync(draft)
                with suppress(FileExistsError):  # Another robot of this user got here first.
                    path.hardlink_to(draft.name)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return Fernet(path.read_bytes().strip())
    except (OSError, ValueError) as error:
        raise Refusal(f"the key {path} cannot be made or read: {error}") from error


class EncryptedServer:
    """Answers each encrypted request once, so a recorded one cannot be played again.

    A request names a session, which the server hands out, and a count that must be new in it.
    """

    def __init__(self, key: Fernet, handle: Callable[[str, dict[str, Any]], Any]) -> None:
        self._key, self._handle = key, handle
        self._session = new_id()
        self._counts: dict[str, int] = {}

    def answer(self, sealed: str) -> str:
        try:
            asked = json.loads(self._key.decrypt(sealed.encode()))
        except InvalidToken as error:
            raise Refusal(NEEDS_KEY) from error
        client, count = asked["client"], asked["count"]
        reply = {"to": [client, count], "session": self._session}
        if asked["session"] == self._session and count > self._counts.get(client, 0):
            self._counts[client] = count
            try:
                reply["answer"] = self._handle(asked["request"], asked["arguments"])
            except Refusal as error:
                reply["error"] = str(error)
        return self._key.encrypt(json.dumps(reply).encode()).decode()


class EncryptedClient:
    """Sends encrypted requests. Any thread may call it, one at a time."""

    def __init__(self, key_file: Path, send: Callable[[str], str]) -> None:
        self._key_file, self._send = key_file, send
        self._name, self._session, self._count = new_id(), "", 0
        self._lock = Lock()

    def ask(self, request: str, arguments: dict[str, Any]) -> Any:
        key = read_key(self._key_file)  # Read each time, as it may be copied here at any moment.
        with self._lock:
            reply = self._exchange(key, request, arguments)
            if reply["session"] != self._session:
                self._session = reply["session"]
                reply = self._exchange(key, request, arguments)
        if "answer" not in reply:
            raise Refusal(reply.get("error", "the concept learner has restarted; try again"))
        return reply["answer"]

    def _exchange(self, key: Fernet, request: str, arguments: dict[str, Any]) -> dict[str, Any]:
        self._count += 1
        asked = {"client": self._name, "count": self._count, "session": self._session}
        asked |= {"request": request, "arguments": arguments}
        sealed = self._send(key.encrypt(json.dumps(asked).encode()).decode())
        with suppress(InvalidToken):
            reply = json.loads(key.decrypt(sealed.encode()))
            if reply.get("to") == [self._name, self._count]:
                return reply
        raise Refusal("the answer did not come from the concept learner")
