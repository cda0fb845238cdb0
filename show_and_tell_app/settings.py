"""Settings are stated once, as dataclass fields; ROS parameters and CLI options come from them."""

from dataclasses import Field, dataclass, field, fields
from typing import Any, TypeVar

from colour_learner.errors import Refusal
from colour_learner.registry import Registry

T = TypeVar("T", str, int, float, bool)


def setting(
    default: T,
    description: str,
    *,
    choices: tuple[str, ...] = (),
    range: tuple[float, float] | None = None,
    registry: Registry[Any] | None = None,
    live: bool = False,
) -> T:
    """Declare a field of a settings class.

    One with a `registry` names a plug-in. A `live` one can be changed while its node runs.
    """
    if registry:
        description = f"{description} One of {registry.choices}."
    limits = {"choices": choices, "range": range, "registry": registry}
    return field(default=default, metadata={"description": description, "live": live, **limits})


@dataclass(frozen=True)
class Settings:
    """Refuses a value that is outside its field's choices or range."""

    def __post_init__(self) -> None:
        for spec in fields(self):
            _check(spec, getattr(self, spec.name))


def _check(spec: "Field[Any]", value: Any) -> None:
    choices, limits = spec.metadata["choices"], spec.metadata["range"]
    if registry := spec.metadata["registry"]:
        registry.check(value)
    if choices and value not in choices:
        raise Refusal(f"unknown {spec.name} {value!r}; choose from {', '.join(choices)}")
    if limits and not limits[0] <= value <= limits[1]:
        raise Refusal(f"{spec.name} must be from {limits[0]:g} to {limits[1]:g}, not {value}")
