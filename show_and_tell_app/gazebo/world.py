"""Change the running world with `gz service`, the one client that every Gazebo install has."""

import re
import subprocess

from colour_learner.errors import Refusal
from show_and_tell_app.gazebo.props import Lamp, Prop
from show_and_tell_app.ids import new_id

_PATIENCES_MS = (3_000, 5_000, 10_000, 20_000)
"""The time-out of each attempt. They grow, in case Gazebo is slow and not just silent."""


class World:
    """Adds and removes objects, and sets the lamp. Each call blocks until Gazebo has done it."""

    def __init__(self) -> None:
        self._placed: list[str] | None = None

    def place(self, prop: Prop) -> None:
        # Gazebo's renderer confuses two models that have had the same name.
        name = f"object_{new_id()[:8]}"
        self._placed = [*(self._placed or []), name]
        _request("create/blocking", "EntityFactory", f'sdf: "{prop.sdf(name)}"')

    def clear(self) -> None:
        if self._placed is None:  # An earlier run may have left something.
            self._placed = re.findall(
                r'"(object_\w+)"', _request("scene/info", "Empty", "", "Scene")
            )
        while self._placed:
            _request("remove/blocking", "Entity", f'name: "{self._placed.pop()}" type: MODEL')

    def light(self, lamp: Lamp) -> None:
        # A field that is left out is reset, not kept.
        _request(
            "light_config",
            "Light",
            'name: "lamp" type: DIRECTIONAL cast_shadows: true intensity: 1 range: 1000 '
            "attenuation_constant: 1 specular { r: 0.2 g: 0.2 b: 0.2 a: 1 } "
            + "diffuse {{ r: {} g: {} b: {} a: 1 }} ".format(*lamp.colour)
            + "direction {{ x: {} y: {} z: {} }}".format(*lamp.direction),
        )


def _request(service: str, kind: str, request: str, reply: str = "Boolean") -> str:
    """Call a Gazebo service, and call again if its reply is lost, as it now and then is.

    A repeat may be declined because the first call worked, which is just as good.
    """
    command = ["gz", "service", "--service", f"/world/table/{service}", "--req", request]
    command += ["--reqtype", f"gz.msgs.{kind}", "--reptype", f"gz.msgs.{reply}"]
    for attempt, patience_ms in enumerate(_PATIENCES_MS):
        try:
            result = subprocess.run(
                [*command, "--timeout", str(patience_ms)],
                capture_output=True,
                text=True,
                start_new_session=True,  # Ctrl-C is for the node, which then ends quietly.
            )
        except FileNotFoundError as error:
            raise Refusal("there is no gz command; install ros-jazzy-ros-gz") from error
        if "timed out" in result.stderr:
            continue
        # "False" is the default, so it prints as nothing.
        if result.stdout.strip() or attempt or service.startswith("remove"):
            return result.stdout
        raise Refusal(f"Gazebo declined {service}: {result.stderr.strip()[-200:]}")
    raise Refusal(f"Gazebo does not answer {service}; is worlds/table.sdf running?")
