"""Turns a failing status into an exception, with the library's message."""

from __future__ import annotations

import ctypes as _c
import os as _os
from typing import Any, Callable

from .handles import _POINTERS
from .tables import _HOMES, _LIBRARIES, _STATUSES


class _StatusError(Exception):
    """A function returned a failing status, which is `status`."""

    status: int


_StatusError.__name__ = _StatusError.__qualname__ = "StatusError"


class _Statuses:
    """A library's successes and the names of its statuses, where its profile gives them."""

    def __init__(self, type_: Any, successes: dict[int, str], names: dict[int, str]) -> None:
        self.type, self.successes, self.names = type_, successes, names

    def number(self, status: Any) -> Any:
        """The status may have come back in an integer of the other sign."""
        return self.type(getattr(status, "value", status)).value

    def is_success(self, status: Any) -> bool:
        """Whether the status is one of the library's successes."""
        return self.number(status) in self.successes

    def status_name(self, status: Any) -> str | None:
        """The status's name in C, if it has one."""
        return self.names.get(self.number(status))


def _statuses_of(library: Any) -> Any:
    known = (_STATUSES, *(home._STATUSES for home in _HOMES.values()))
    return next((each[library.name] for each in known if library.name in each), None)


def _stored_text(function: Callable[..., Any], status: int) -> bytes | None:
    text = _c.c_char_p()
    function(status, _c.byref(text))
    return text.value


def _library_of(status: int) -> Any:
    """The one library that returns such statuses, or None."""
    enum = getattr(status, "_enum", None)
    libraries = [*_LIBRARIES.values()]
    libraries += (each for home in _HOMES.values() if enum for each in home._LIBRARIES.values())
    owners = [each for each in libraries if each.status and each.status() is enum]
    if not enum and not owners:
        owners = [each for each in libraries if each.status]
    owners.sort(key=lambda each: not each.describe)  # only a home may have bound the messages
    return owners[0] if owners and (enum or len(owners) == 1) else None


def _is_pointer_status(status: Any) -> bool:
    return status is None or isinstance(status, _POINTERS)


def _status_text(status: Any, library: Any, describe: Any) -> str:
    """The status, its name and its message. `library` and `describe` may be None."""
    # The status may have come back in an integer of the other sign.
    described = describe and describe(
        status if _is_pointer_status(status) else _c.c_longlong(status)
    )
    text = _os.fsdecode(described) if described else library and library.failure
    if _is_pointer_status(status):
        return text or repr(status)
    # An enumerator shows its own name.
    rules = library and not hasattr(status, "_enum") and _statuses_of(library)
    name = rules and rules.status_name(status)
    shown = f"{name} ({status})" if name else repr(status)
    return f"{shown}: {text}" if text else shown


def _check(status: Any, library: str | None = None) -> None:
    """Raises StatusError, with the library's own message, unless the status is a success."""
    if status == 0 and not _STATUSES:
        return
    is_pointer = _is_pointer_status(status)
    if isinstance(status, _c._SimpleCData) and not is_pointer:
        _check(status.value, library)
        return
    owner = _LIBRARIES[library] if library else _library_of(status)
    rules = _statuses_of(owner) if owner and not is_pointer else None
    if rules.is_success(status) if rules else not status:
        return
    error = _StatusError(_status_text(status, owner, owner and owner.describe))
    error.status = status
    raise error
