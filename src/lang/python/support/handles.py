"""Values that stand for an address: handles, and text that remembers where it came from."""

from __future__ import annotations

import ctypes as _c
from typing import Any

_CData: Any = _c.c_int.__mro__[-2]
_CFuncPtr: Any = _c._CFuncPtr  # type: ignore[attr-defined]
_ByRef: Any = type(_c.byref(_c.c_int()))
_POINTERS = (_c._Pointer, _CFuncPtr, _c.c_void_p, _c.c_char_p, _c.c_wchar_p)
_ADDRESS_LIMIT = 1 << 8 * _c.sizeof(_c.c_void_p)


def _pointer_value(pointer: Any) -> int:
    return _c.c_size_t.from_buffer_copy(pointer).value


def _raw_bytes(value: Any) -> bytes:
    """bytes() would take anything that has __index__ for a length."""
    return bytes(memoryview(value))


def _checked_address(number: int, what: str) -> int:
    # C makes pointers of small negative numbers, as in (void *)-1.
    if not -_ADDRESS_LIMIT // 2 <= number < _ADDRESS_LIMIT:
        raise OverflowError(f"{what}: {number} is not an address")
    return number % _ADDRESS_LIMIT


def _same_handle(handle: Any, other: Any) -> Any:
    if isinstance(other, _CData) and getattr(other, "_type_", None) in (handle._type_, "P"):
        other = int(other) if hasattr(other, "__index__") else _pointer_value(other)
    return int(handle) == other if isinstance(other, int) else NotImplemented


class _Handle:
    """Makes a typedef of `void *`, or of a device's address, behave as the number that it holds."""

    _is_handle_ = True
    __eq__ = _same_handle
    __bytes__ = _raw_bytes

    def __index__(self: Any) -> int:
        return self.value or 0

    def __hash__(self) -> int:
        return hash(int(self))


def _handle(name: str, type_: Any, doc: str | None = None) -> Any:
    return type(name, (_Handle, type_), {"__module__": __name__, "__doc__": doc})


def _stream_address(stream: Any) -> int:
    """Follows the __cuda_stream__ protocol, whose first providers made it an attribute."""
    answer = stream.__cuda_stream__
    version, address = answer() if callable(answer) else answer
    if version != 0:
        raise TypeError(f"version {version} of __cuda_stream__ is not known")
    return int(address)


def _start_pointer(pointer: Any, target: Any = None) -> None:
    if target is None:
        return
    if isinstance(target, pointer._type_):
        pointer.contents = target
        return
    name = f"a pointer to {pointer._type_.__name__}"
    if isinstance(target, (type(pointer), _c.c_void_p)):
        target = _pointer_value(target)
    elif hasattr(pointer._type_, "_is_stream_") and hasattr(target, "__cuda_stream__"):
        target = _stream_address(target)
    elif isinstance(target, _CData) or not hasattr(target, "__index__"):
        raise TypeError(f"cannot make {name} from {type(target).__name__}")
    _c.c_size_t.from_buffer(pointer).value = _checked_address(int(target), name)


def _set_on_pointer(pointer: Any, name: str, value: Any) -> None:
    """Python would keep such an attribute to itself, and C would never see it."""
    is_mistake = name == "value" or name in getattr(pointer._type_, "_declared_", ())
    if is_mistake and name != "contents":
        raise AttributeError(f"a pointer has no '{name}'; its record is `contents`")
    object.__setattr__(pointer, name, value)


def _with_handles(record: Any) -> Any:
    """Makes pointers to the record compare, hash and convert by their address."""
    pointer: Any = _c.POINTER(record)
    pointer.__init__ = _start_pointer
    pointer.__setattr__ = _set_on_pointer
    pointer.__index__ = _pointer_value
    pointer.__bytes__ = _raw_bytes
    pointer.__eq__ = _same_handle
    pointer.__hash__ = _Handle.__hash__
    pointer.__repr__ = lambda handle: f"<{record.__name__} * {int(handle):#x}>"
    return record


class _String(bytes):
    """A copy of C's text up to its first NUL. `address` is where the original is."""

    address: int

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (bytes(self),)  # the address would mean nothing in another process


class _NamedString(_String):
    """Text of a type that has a name, which the library may know again by its address."""

    _goes_by_address_ = True


class _WideString(str):
    address: int


def _text_class(type_: Any, mark: str) -> Any:
    """What a value of the type reads as, or None if it is not text."""
    if type_ is _c.c_char_p:
        return _NamedString if mark == "named" else _String
    return _WideString if type_ is _c.c_wchar_p else None


def _text_at(cls: Any, address: int | None) -> Any:
    if not address:
        return None
    text = cls((_c.c_wchar_p if cls is _WideString else _c.c_char_p)(address).value)
    text.address = address
    return text


def _unmarked(declared: Any) -> tuple[Any, str]:
    """A type may come as (type, mark), with what ctypes cannot say of it.

    const    a pointer through which C does not write
    named    a typedef of `const char *`
    counted  text that a size_t follows, and that may have no terminator
    device   an address in a device's memory
    """
    return declared if isinstance(declared, tuple) else (declared, "")
