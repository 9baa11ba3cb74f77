"""Serves the names in `table.py`. Nothing is imported for an old name until a program asks for it."""

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from spadesite.moved.table import MEMBERS, MOVED, OLD_ARGUMENTS

_CHANGED = {name.partition(":")[0] for name in (*MOVED, *MEMBERS, *OLD_ARGUMENTS)}


class OldNameFinder:
    """Makes up the modules that have gone, and gives those that remain their old names as they are imported."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in MOVED:
            is_package = any(other.startswith(f"{name}.") for other in MOVED)
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        if name in _CHANGED and (spec := PathFinder.find_spec(name, path)) and spec.loader:
            spec.loader.exec_module = partial(_run_and_add, spec.loader.exec_module)  # type: ignore[method-assign]
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _GoneModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, MOVED[module.__name__])
        _accept_old_arguments(module.__name__, MOVED[module.__name__])


class _GoneModule(ModuleType):
    """Holds nothing itself, so that patching one of its names patches what the table points to."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [name for name in dir(self) if not name.startswith("_")]
        if name.startswith("__") or f"{self.__name__}.{name}" in MOVED:  # the import system then finds the submodule
            raise AttributeError(name)
        new = self._new_name(name)
        found = resolve_name(new)
        _warn(f"{self.__name__}.{name}", new)
        return found

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__") or isinstance(value, _GoneModule):
            super().__setattr__(name, value)
        else:
            module, attribute = self._new_name(name).split(":")
            setattr(import_module(module), attribute, value)

    def __delattr__(self, name: str) -> None:
        module, attribute = self._new_name(name).split(":")
        delattr(import_module(module), attribute)

    def __dir__(self) -> list[str]:
        return sorted({*dir(import_module(MOVED[self.__name__])), *_under(f"{self.__name__}:", MOVED)})

    def _new_name(self, name: str) -> str:
        return MOVED.get(f"{self.__name__}:{name}", f"{MOVED[self.__name__]}:{name}")


class _OldMember:
    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None and "." in self.new:
            return self
        _warn(self.old, self.new)
        return attrgetter(self.new)(owner if instance is None else instance)


def add_old_names(module: ModuleType) -> None:
    prefix = f"{module.__name__}:"
    if names := _under(prefix, MOVED):
        vars(module)["__getattr__"] = partial(_old_name, module.__name__, names)
    for old, new in _under(prefix, MEMBERS).items():
        owner, member = old.split(".")
        setattr(getattr(module, owner), member, _OldMember(old, new))
    _accept_old_arguments(module.__name__, module.__name__)


def _accept_old_arguments(old_module: str, module: str) -> None:
    for owner, adapter in _under(f"{old_module}:", OLD_ARGUMENTS).items():
        resolve_name(adapter)(getattr(sys.modules.get(module) or import_module(module), owner))


def _run_and_add(exec_module: Any, module: ModuleType) -> None:
    exec_module(module)
    add_old_names(module)


def _old_name(module: str, names: dict[str, str], name: str) -> Any:
    if name == "__all__":
        return [*(name for name in vars(sys.modules[module]) if not name.startswith("_")), *names]
    if name not in names:
        raise AttributeError(f"module {module!r} has no attribute {name!r}", name=name, obj=sys.modules[module])
    _warn(f"{module}.{name}", names[name])
    return resolve_name(names[name])


def _under(prefix: str, table: dict[str, str]) -> dict[str, str]:
    return {old.removeprefix(prefix): new for old, new in table.items() if old.startswith(prefix)}


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} has moved to {new.replace(':', '.')}.", DeprecationWarning, stacklevel=3)
