"""Turns a failing status into an exception, with the library's message."""

from __future__ import annotations

import ctypes as _c
import os as _os
from typing import Any, Callable

from .tables import _HOMES, _LIBRARIES


class _StatusError(Exception):
    """A function returned a failing status, which is `status`."""

    status: int


_StatusError.__name__ = _StatusError.__qualname__ = "StatusError"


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
    return owners[0] if owners and (enum or len(owners) == 1) else None


def _check(status: Any, library: str | None = None) -> None:
    """Raises StatusError, with the library's own message, unless the status is zero."""
    if status == 0:
        return
    if isinstance(status, _c._SimpleCData):
        _check(status.value, library)
        return
    owner = _LIBRARIES[library] if library else _library_of(status)
    # The status may have come back in an integer of the other sign.
    described = owner and owner.describe and owner.describe(_c.c_longlong(status))
    text = _os.fsdecode(described) if described else owner and owner.failure
    error = _StatusError(f"{status!r}: {text}" if text else repr(status))
    error.status = status
    raise error
