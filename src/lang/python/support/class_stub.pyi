import builtins as _b
import enum as _enum
import typing as _t
from collections import abc as _abc

import typing_extensions as _te

from .stub import _Read, _Written

_Item = _te.TypeVar("_Item", default=_t.Any)
_Instance = _t.TypeVar("_Instance", bound=_Object)
_Binary: _te.TypeAlias = _b.str | _b.bytes | _b.bytearray | _b.memoryview

class _Object:
    """The base of every C++ class."""

    def __enter__(self) -> _te.Self: ...
    def __exit__(self, *error: _b.object) -> None: ...

class _Enumeration(_enum.IntEnum):  # type: ignore[misc]
    __getnewargs__: None  # type: ignore[assignment]

class _CppField(_t.Generic[_Read, _Written]):
    def __get__(self, target: _b.object, owner: _t.Any, /) -> _Read: ...
    def __set__(self, target: _b.object, value: _Written, /) -> None: ...

class _FieldArray(_t.Generic[_Read]):
    def __len__(self) -> int: ...
    def __iter__(self) -> _abc.Iterator[_Read]: ...
    @_t.overload
    def __getitem__(self, index: int, /) -> _Read: ...
    @_t.overload
    def __getitem__(self, index: _b.slice, /) -> _b.list[_Read]: ...
    def __setitem__(self, index: int | _b.slice, value: _t.Any, /) -> None: ...
    def __eq__(self, other: _b.object, /) -> _b.bool: ...

class _CppError(_b.Exception):
    """C++ threw an exception."""

    def what(self) -> _b.str: ...

class _Ref(_t.Generic[_Item]):
    """An argument that the function may replace. Read its `value` after the call."""

    value: _Item
    def __init__(self, value: _Item = ...) -> None: ...

def _adopt(target: _Instance | None) -> _Instance:
    """Makes Python the owner of a borrowed object, such as one that a factory made. Returns it."""

def _disown(target: _Instance) -> _Instance:
    """Leaves it to C++ to destroy the object, which Python then borrows. Returns it."""

def _cast(target: _Object | None, cls: _b.type[_Instance]) -> _Instance | None:
    """The object as a base or a derived class, or None if it is not one of that class."""

def _from_address(cls: _b.type[_Instance], address: int) -> _Instance:
    """Borrows the object of this class that is at the address."""

def _size_of(cls: _b.type[_Object]) -> int:
    """The size of a C++ class in bytes, or 0 if it is incomplete."""

def _address_of_any(target: _Object | _abc.Callable[..., _t.Any]) -> int:
    """The address of a C++ object, or of a function of the library."""
