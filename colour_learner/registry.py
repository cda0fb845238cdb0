"""Find a learner, feature, detector or policy by name. All four are registered this way."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pkgutil import resolve_name
from types import ModuleType
from typing import Generic, TypeVar

from colour_learner.errors import Refusal

Plugin = TypeVar("Plugin")


@dataclass(frozen=True)
class Registry(Generic[Plugin]):
    """Maps short names to `module:Name`, where `Name` is a class or a factory function.

    A user's own needs no entry: its `module:Name` is accepted wherever a short name is. Modules
    are imported only when chosen, so listing and checking names loads no heavy library.
    """

    kind: str
    """What it holds, as messages call it."""
    entries: Mapping[str, str]
    interface: str
    """The `module:Name` of the class or protocol that every plug-in must be an instance of."""
    reserved: tuple[str, ...] = ()
    """Further valid names, which the registry's user handles itself."""

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.reserved, *self.entries)

    @property
    def choices(self) -> str:
        """The valid names, for help texts and messages."""
        return f"{', '.join(self.names)} or module:Class"

    def check(self, name: str) -> None:
        """Refuse a name that is neither registered nor of the form `module:Name`."""
        module, _, factory = name.partition(":")
        if name not in self.names and not (module and factory):
            raise Refusal(f"unknown {self.kind} {name!r}; choose from {self.choices}")

    def module(self, name: str) -> ModuleType:
        """Import the module that defines a plug-in."""
        self.check(name)
        try:
            return import_module(self._path(name)[0])
        except ModuleNotFoundError as error:
            raise self._refusal(name, f"{error}; put its folder on PYTHONPATH") from error
        except Exception as error:  # A user's module may fail in any way.
            raise self._refusal(name, error) from error

    def make(self, name: str, *arguments: object) -> Plugin:
        """Create a plug-in by calling its class or factory with `arguments`."""
        module = self.module(name)
        try:
            plugin = getattr(module, self._path(name)[1])(*arguments)
        except Refusal:
            raise
        except Exception as error:  # So may a user's constructor.
            raise self._refusal(name, error) from error
        interface = resolve_name(self.interface)
        if not isinstance(plugin, interface):
            raise self._refusal(name, f"it is not a {interface.__name__}")
        return plugin

    def _path(self, name: str) -> tuple[str, str]:
        module, _, factory = self.entries.get(name, name).partition(":")
        return module, factory

    def _refusal(self, name: str, cause: object) -> Refusal:
        return Refusal(f"cannot load the {self.kind} {name}: {cause}")
