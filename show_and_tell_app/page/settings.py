"""Where the page listens, and who may see it."""

import os
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

from colour_learner.errors import Refusal
from show_and_tell_app.components.settings import PresenterSettings
from show_and_tell_app.components.speech_settings import RecogniserSettings
from show_and_tell_app.settings import Settings, setting

SHORTEST_TOKEN = 16
TOKEN_VARIABLE = "SHOW_AND_TELL_TOKEN"


@dataclass(frozen=True)
class PageSettings(Settings):
    port: int = setting(8750, "The page's port; 0 takes any that is free.", range=(0, 65535))
    host: str = setting(
        "127.0.0.1", "The IP address that the page listens on. Any but loopback needs the token."
    )
    token: str = setting(
        "", "The page's password, which `ps` shows. Off loopback, one is made up if none is given."
    )
    token_file: str = setting("", f"A file with the token. Or set {TOKEN_VARIABLE}.")
    certificate: str = setting("", "A PEM file with a key and a certificate, to serve HTTPS.")

    def given_token(self) -> str:
        """Read the token from the setting, else the file, else the environment; "" if there is
        none.
        """
        if self.token_file and not self.token:
            try:
                token = Path(self.token_file).expanduser().read_text("utf-8-sig").strip()
            except (OSError, ValueError) as error:
                raise Refusal(f"cannot read the token from {self.token_file}: {error}") from error
        elif not (token := self.token or os.environ.get(TOKEN_VARIABLE, "")):
            return ""
        if len(token) < SHORTEST_TOKEN:
            raise Refusal(f"the page's token must have at least {SHORTEST_TOKEN} characters")
        return token

    @property
    def address(self) -> IPv4Address | IPv6Address:
        try:
            return ip_address("127.0.0.1" if self.host == "localhost" else self.host)
        except ValueError as error:
            raise Refusal(
                f"the page's host must be an IP address such as 0.0.0.0, not {self.host!r}"
            ) from error


@dataclass(frozen=True)
class PageNodeSettings(PageSettings, PresenterSettings, RecogniserSettings):
    tutor: str = setting("", "Who teaches through the page; recorded with each lesson.", live=True)
