"""Defines each name when it is first used, so that importing the module costs almost nothing."""

from __future__ import annotations

import builtins as _builtins
import ctypes as _c
from _thread import RLock as _RLock
from typing import Any

from .records import _complete, _unfinished
from .tables import _CONSTANTS, _ENUMERATORS, _SYMBOLS, _TYPES, _UNLISTED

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
    import importlib

    return getattr(importlib.import_module(module, __package__), name)


def __dir__() -> list[str]:
    with _lock:
        return sorted({*_SYMBOLS, *_TYPES, *_CONSTANTS, *_enumerators()}.difference(_UNLISTED))


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [each for each in __dir__() if not each.startswith("_")]
    value = _define(name)
    # A global named like a built-in would hide it from the code above.
    if name in _defined and not hasattr(_builtins, name):
        globals()[name] = value
    return value
