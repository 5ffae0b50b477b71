import _ctypes
import builtins as _b
import ctypes as _c
import os as _os
import typing as _t
from collections import abc as _abc

import typing_extensions as _te

_Read = _t.TypeVar("_Read")
_Written = _te.TypeVar("_Written", default=_Read)
_Data = _t.TypeVar("_Data", bound=_ctypes._CData)
_Signature = _t.TypeVar("_Signature", bound=_abc.Callable[..., _t.Any])

# What a field takes, where it is an array and where it is a pointer.
_Elements: _te.TypeAlias = _c.Array[_Data] | _b.tuple[_t.Any, ...]
_Pointing: _te.TypeAlias = _c._Pointer[_Data] | _c.Array[_Data] | None
# What a parameter takes, where it points to one type, to void, to characters and to a function.
_Reference: _te.TypeAlias = _Data | _Pointing[_Data] | _ctypes._CArgObject
_Address: _te.TypeAlias = int | _b.bytes | _ctypes._CData | _ctypes._CArgObject | None
_Text: _te.TypeAlias = _b.bytes | _c.c_char_p | _Reference[_c.c_char]
_Callback: _te.TypeAlias = _Signature | _ctypes.CFuncPtr | int | None

_Path: _te.TypeAlias = _b.str | _os.PathLike[_b.str]

class _Enumerator(int):
    name: _b.str | None
    @_b.property
    def value(self) -> int: ...

class _Enum(_c._SimpleCData[int]):
    @_b.property
    def name(self) -> _b.str | None: ...
    def __index__(self) -> int: ...

class _Chars(_b.bytes):
    raw: _b.bytes

class _Box(_c.Structure, _t.Generic[_Read]):
    value: _Read
    def __init__(self, value: _Read = ...) -> None: ...

class _Array(_c.Array[_Data]):
    _length_: int
    _type_: _b.type[_Data]

class _Field(_t.Generic[_Read, _Written]):
    offset: int
    size: int
    @_t.overload
    def __get__(self, record: None, owner: _t.Any, /) -> _te.Self: ...
    @_t.overload
    def __get__(self, record: _ctypes._CData, owner: _t.Any, /) -> _Read: ...
    def __set__(self, record: _ctypes._CData, value: _Written, /) -> None: ...

class _FunctionPointer(_ctypes.CFuncPtr, _t.Generic[_Signature]):
    def __new__(cls, target: _Callback[_Signature] = None, /) -> _te.Self: ...
