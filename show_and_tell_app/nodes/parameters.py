"""ROS parameters, made from a settings class."""

from collections.abc import Callable, Sequence
from dataclasses import Field, fields, replace
from typing import Any, Generic, TypeVar

from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.exceptions import ParameterException
from rclpy.node import Node
from rclpy.parameter import Parameter

from colour_learner.errors import Refusal
from show_and_tell_app.settings import Settings

Kind = TypeVar("Kind", bound=Settings)


class Parameters(Generic[Kind]):
    """Declares a parameter for each field. A bad value is logged once, and the old one is kept."""

    def __init__(self, node: Node, kind: type[Kind]) -> None:
        self.settings = kind()
        self.on_change: Callable[[Kind], None] = lambda _: None
        self._types = {spec.name: type(spec.default) for spec in fields(kind)}
        self._last_refusal = ""
        node.add_on_set_parameters_callback(self._check)
        node.add_post_set_parameters_callback(self._adopt)
        for spec in fields(kind):
            try:
                node.declare_parameter(spec.name, spec.default, _describe(spec))
            except ParameterException as error:
                cause, self._last_refusal = self._last_refusal or str(error), ""
                node.get_logger().error(f"{cause}. Using {spec.name} {spec.default!r}.")
                node.declare_parameter(
                    spec.name, spec.default, _describe(spec), ignore_override=True
                )

    def _changed(self, parameters: Sequence[Parameter]) -> Kind:
        values = {p.name: self._typed(p) for p in parameters if p.name in self._types}
        return replace(self.settings, **values)

    def _typed(self, parameter: Parameter) -> Any:
        """Convert a value to its field's type, since YAML reads `patience:=10` and `tutor:=7` as
        integers.
        """
        wanted, value = self._types[parameter.name], parameter.value
        if type(value) is wanted or (type(value) is int and wanted in (float, str)):
            return wanted(value)
        raise Refusal(f"{parameter.name} must be of type {wanted.__name__}, not {value!r}")

    def _check(self, parameters: Sequence[Parameter]) -> SetParametersResult:
        try:
            self._changed(parameters)
        except Refusal as error:
            self._last_refusal = str(error)
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _adopt(self, parameters: Sequence[Parameter]) -> None:
        self.settings = self._changed(parameters)
        self.on_change(self.settings)


def _describe(spec: "Field[Any]") -> ParameterDescriptor:
    choices, limits = spec.metadata["choices"], spec.metadata["range"]
    descriptor = ParameterDescriptor(
        description=spec.metadata["description"],
        additional_constraints=f"One of: {', '.join(choices)}" if choices else "",
        read_only=not spec.metadata["live"],
        dynamic_typing=True,
    )
    if limits and isinstance(spec.default, float):
        low, high = map(float, limits)
        descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
    elif limits:
        low, high = map(int, limits)
        descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
    return descriptor
