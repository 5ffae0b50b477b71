"""Defines each name when it is first used, so that importing the module costs almost nothing."""

from __future__ import annotations

import builtins as _builtins
import ctypes as _c
import os as _os
import sys as _sys
from _thread import RLock as _RLock
from typing import Any

from .handles import _CData
from .records import _complete, _unfinished
from .tables import _CONSTANTS, _ENUMERATORS, _HOMES, _SYMBOLS, _TYPES, _UNLISTED

_lock = _RLock()
_defined: dict[str, Any] = {}
_being_defined: list[str] = []
_enum_of: dict[str, str] = {}


def _enumerators() -> dict[str, str]:
    if not _enum_of:
        _enum_of.update({name: enum for enum, names in _ENUMERATORS.items() for name in names})
    return _enum_of


def _make(name: str) -> Any:
    for table in _SYMBOLS, _TYPES, _CONSTANTS:
        if name in table:
            return table[name]() if callable(table[name]) else table[name]
    if name in _enumerators():
        return _define(_enum_of[name])._enumerators_[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _define(name: str) -> Any:
    with _lock:
        _being_defined.append(name)
        try:
            value = _defined[name] if name in _defined else _make(name)
            # Each use of a constant record or array gets a copy, as in C.
            if name not in _CONSTANTS or not isinstance(value, (_c.Structure, _c.Union, _c.Array)):
                _defined[name] = value
            while _unfinished and len(_being_defined) == 1:
                _complete(next(reversed(_unfinished)))
            return value
        finally:
            _being_defined.pop()


class _Names:
    def __getattribute__(self, name: str) -> Any:
        return _define(name)


_m = _Names()


def _imported(module: str, name: str) -> Any:
    return getattr(_HOMES[module], name)


def __dir__() -> list[str]:
    with _lock:
        return sorted({*_SYMBOLS, *_TYPES, *_CONSTANTS, *_enumerators()}.difference(_UNLISTED))


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [each for each in __dir__() if not each.startswith("_")]
    value = _define(name)
    if hasattr(value, "_read_"):  # a variable of C++
        return value._read_()
    # A global named like a built-in would hide it from the code above.
    if name in _defined and not hasattr(_builtins, name):
        globals()[name] = value
    return value


class _Module(type(_sys)):  # type: ignore[misc]
    """Assigning to a variable writes it. Python would only rebind the name, and C not know."""

    def __setattr__(self, name: str, value: Any) -> None:
        is_ours = name in _SYMBOLS or name in _CONSTANTS or name in _enumerators()
        if not is_ours and (name.startswith("_") or isinstance(value, type(_sys))):
            super().__setattr__(name, value)
            return
        current = _define(name)
        if hasattr(current, "_read_") or (
            isinstance(current, _CData) and "_write_" in vars(current)
        ):
            current._write_(value)
        elif callable(current) and not isinstance(current, _CData):  # as a test may, with a mock
            super().__setattr__(name, value)
        else:
            raise AttributeError(f"{name!r} cannot be assigned to")


def _set_module_class(cls: Any) -> None:
    holders: list[Any] = [_sys.modules.get(__name__)]
    if getattr(holders[0], "__dict__", None) is not globals():
        import gc

        # It is being loaded by hand, as from module_from_spec.
        holders = gc.get_referrers(globals())
    for module in (each for each in holders if isinstance(each, type(_sys))):
        module.__class__ = cls


def _import_homes() -> None:
    """Imports the modules that types come from, and takes their exceptions for our own."""
    import importlib

    for name in _HOMES:
        _HOMES[name] = importlib.import_module(name, __package__)
    for name in "_LoadError", "_StatusError":
        errors = tuple(dict.fromkeys(getattr(home, name) for home in _HOMES.values()))
        bases = tuple(each for each in errors if sum(issubclass(one, each) for one in errors) == 1)
        globals()[name] = bases[0] if len(bases) == 1 else type(name[1:], bases, {})


def _start() -> None:
    if _HOMES:
        _import_homes()
    # A child has only the thread that forked, so no other may be half-way through a definition.
    # Homes have registered first, so a fork takes the locks in the order that definitions do.
    if hasattr(_os, "register_at_fork"):
        release = _lock.release
        _os.register_at_fork(before=_lock.acquire, after_in_parent=release, after_in_child=release)
    _set_module_class(_Module)
