"""Where the page listens, and who may see it."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from colour_learner.errors import Refusal
from show_and_tell_app.components.settings import PresenterSettings
from show_and_tell_app.components.speech_settings import RecogniserSettings
from show_and_tell_app.settings import Settings, setting

SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class PageSettings(Settings):
    port: int = setting(8750, "The page's port; 0 takes any that is free.", range=(0, 65535))
    host: str = setting(
        "127.0.0.1", "The IP address that the page listens on. Any but loopback needs the token."
    )
    token: str = setting(
        "", "The page's password. Off loopback, one is made up unless you give one."
    )
    certificate: str = setting("", "A PEM file with a key and a certificate, to serve HTTPS.")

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
