import _ctypes
import array as _array
import builtins as _b
import ctypes as _c
import mmap as _mmap
import os as _os
import typing as _t
from collections import abc as _abc

import typing_extensions as _te

_Read = _t.TypeVar("_Read")
_Written = _te.TypeVar("_Written", default=_Read)
_Data = _t.TypeVar("_Data", bound=_ctypes._CData)
_Signature = _t.TypeVar("_Signature", bound=_abc.Callable[..., _t.Any])

class _HasArrayInterface(_t.Protocol):
    @_b.property
    def __array_interface__(self) -> _t.Any: ...

class _HasDeviceInterface(_t.Protocol):
    @_b.property
    def __cuda_array_interface__(self) -> _t.Any: ...

class _HasDLPack(_t.Protocol):
    def __dlpack__(self) -> _t.Any: ...

class _HasStream(_t.Protocol):
    @_b.property
    def __cuda_stream__(self) -> _t.Any: ...

class _NotAnEnum(_t.Protocol):
    """An int, but not an enumerator."""

    def __getnewargs__(self) -> _b.tuple[int]: ...
    def __index__(self) -> int: ...

# What parameters and fields take.
_Integer: _te.TypeAlias = _t.SupportsIndex | _c._SimpleCData[int] | _c.c_bool
_PlainInteger: _te.TypeAlias = _NotAnEnum | _c.c_int | _c.c_uint
_Real: _te.TypeAlias = _t.SupportsFloat | _c._SimpleCData[float]
_Elements: _te.TypeAlias = _c.Array[_Data] | _b.tuple[_t.Any, ...] | _b.list[_t.Any]
_DeviceArray: _te.TypeAlias = _HasDeviceInterface | _HasDLPack
_Memory: _te.TypeAlias = (
    _b.memoryview[_t.Any] | _array.array[_t.Any] | _HasArrayInterface | _DeviceArray
)
_Reference: _te.TypeAlias = (
    _Data | _c._Pointer[_Data] | _c.Array[_Data] | _ctypes._CArgObject | _Memory | None
)
_Opaque: _te.TypeAlias = _c._Pointer[_Data] | int | _c.c_void_p | None
_Stream: _te.TypeAlias = _Opaque[_Data] | _HasStream
_Bytes: _te.TypeAlias = (
    _Reference[_c.c_char]
    | _Reference[_c.c_byte]
    | _Reference[_c.c_ubyte]
    | _c.c_char_p
    | _b.bytearray
    | _mmap.mmap
)
_Address: _te.TypeAlias = int | _ctypes._CData | _Bytes | _abc.Callable[..., _t.Any]
_Text: _te.TypeAlias = _b.str | _b.bytes | _Bytes
_WideText: _te.TypeAlias = _b.str | _c.c_wchar_p | _Reference[_c.c_wchar]
_Texts: _te.TypeAlias = _abc.Sequence[_b.str | _b.bytes | None]
_Callback: _te.TypeAlias = _Signature | _ctypes.CFuncPtr | int | None
_Variadic: _te.TypeAlias = _Address | _b.str | _b.bytes | float

_Path: _te.TypeAlias = _b.str | _os.PathLike[_b.str]

class _EnumType(_ctypes._PyCSimpleType):
    @_b.property
    def __members__(cls: _b.type[_Read]) -> _b.dict[_b.str, _Read]: ...
    def __iter__(cls: _b.type[_Read]) -> _abc.Iterator[_Read]: ...
    def __len__(cls) -> int: ...
    def __contains__(cls, value: _b.object) -> _b.bool: ...
    def __getitem__(cls: _b.type[_Read], key: _b.str | int) -> _Read: ...
    def __getattr__(cls: _b.type[_Read], name: _b.str) -> _Read: ...

# It stands both for the enumerators, which are ints, and for the ctypes objects that hold one.
class _Enum(int, _c._SimpleCData[int], metaclass=_EnumType):
    __getnewargs__: None  # type: ignore[assignment]
    def __new__(cls, value: int | _b.str = 0) -> _te.Self: ...
    def __init__(self, value: int | _b.str = 0) -> None: ...
    @_b.property
    def name(self) -> _b.str | None: ...
    @_b.property
    def value(self) -> _te.Self: ...
    @value.setter
    def value(self, value: int) -> None: ...

class _Handle:
    def __index__(self) -> int: ...

class _RecordPointer(_c._Pointer[_Data]):
    def __init__(self, target: _Data | _Stream[_Data] = None, /) -> None: ...
    def __index__(self) -> int: ...

class _String(_b.bytes):
    address: int

class _WideString(_b.str):
    address: int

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
