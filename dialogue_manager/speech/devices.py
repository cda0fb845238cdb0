"""Find a microphone or a speaker by name, in the process that will hold the device."""

import os
import subprocess
from dataclasses import dataclass
from typing import Any

from colour_learner.errors import Refusal


@dataclass(frozen=True)
class DeviceKind:
    noun: str
    direction: str
    """PortAudio's word for it."""
    role: str
    """The sound server's word for it."""


MICROPHONE = DeviceKind("microphone", "input", "source")
SPEAKER = DeviceKind("speaker", "output", "sink")


@dataclass(frozen=True)
class Device:
    kind: DeviceKind
    name: str
    index: int
    channels: int
    rate: int
    via_server: bool = False
    """It is reached through PulseAudio or PipeWire."""

    def check_present(self) -> None:
        """Refuse if the device was unplugged, which a sound server hides by moving the stream."""
        if self.via_server and self.name not in (_server_devices(self.kind) or {}):
            raise Refusal(f"the {self.kind.noun} {self.name} was unplugged")


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise Refusal("PortAudio is missing; run `sudo apt install libportaudio2`") from error
    return sounddevice


def find_device(kind: DeviceKind, wanted: str) -> Device:
    """Find the device whose name holds `wanted`, in any case, or the default one for no name."""
    channels = f"max_{kind.direction}_channels"
    cards = {card["name"]: card for card in portaudio().query_devices() if card[channels]}
    # The server comes first, because it keeps the sound cards busy.
    via_server = _server_devices(kind) if "pulse" in cards else None
    if wanted:
        names = {**(via_server or {}), **{name: name for name in cards}}
        matches = [name for name, about in names.items() if wanted.casefold() in about.casefold()]
        name = wanted if wanted in names else min(matches, key=_is_monitor, default="")
    else:
        name = _default(kind, cards) if via_server is None else _server_default(kind, via_server)
    if not name:
        choices = ", ".join([*(via_server or {}), *cards])
        named = f" named {wanted!r}" if wanted else ""
        advice = f"Plug it in, or choose from: {choices}" if choices else "Plug one in"
        raise Refusal(f"there is no {kind.noun}{named}. {advice}")

    through_server = name not in cards
    if through_server:
        os.environ[f"PULSE_{kind.role.upper()}"] = name
    card = cards["pulse" if through_server else name]
    rate = int(card["default_samplerate"])
    return Device(kind, name, card["index"], min(card[channels], 2), rate, through_server)


def _default(kind: DeviceKind, cards: dict[str, Any]) -> str:
    index = portaudio().default.device[kind.direction]
    return next((name for name, card in cards.items() if card["index"] == index), "")


def _server_default(kind: DeviceKind, via_server: dict[str, str]) -> str:
    name = os.environ.get(f"PULSE_{kind.role.upper()}") or _pactl(f"get-default-{kind.role}")
    if name not in via_server:
        return ""
    # With no microphone, the server offers a copy of what a sound card plays.
    return "" if _is_monitor(name) and name.startswith(("alsa_", "bluez_")) else name


def _server_devices(kind: DeviceKind) -> dict[str, str] | None:
    """List the sound server's devices with their descriptions, or return None without a server."""
    listing = _pactl("list", f"{kind.role}s")
    if listing is None:
        return None
    fields = [line.strip().partition(": ") for line in listing.splitlines()]
    names = [value for key, _, value in fields if key == "Name"]
    descriptions = [value for key, _, value in fields if key == "Description"]
    return {
        name: f"{name} {description}"
        for name, description in zip(names, descriptions, strict=True)
        if not name.startswith("auto_null")
    }


def _is_monitor(name: str) -> bool:
    return name.endswith(".monitor")


def _pactl(*arguments: str) -> str | None:
    try:
        return subprocess.check_output(
            ["pactl", *arguments], text=True, errors="replace", env={**os.environ, "LC_ALL": "C"}
        ).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
