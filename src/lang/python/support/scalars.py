"""Enums, and the scalars that ctypes lacks."""

from __future__ import annotations

import ctypes as _c
import struct as _struct
import sys as _sys
from _operator import index as _index
from typing import Any, Callable

from .records import _complete, _record


class _Enumerator(int):
    """A value of a C enum. Its name is None if the headers give it none."""

    name: str | None = None
    _enum: Any = None

    @property
    def value(self) -> int:
        return int(self)

    def __repr__(self) -> str:
        return self.name or f"{getattr(self._enum, '__name__', 'enum')}({int(self)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (int(self),), {"name": self.name}


class _Enumerators(dict[int, _Enumerator]):
    def __init__(self, enum: Any) -> None:
        self.enum = enum

    def __missing__(self, number: int) -> _Enumerator:
        return self.make(number, None)

    def make(self, number: int, name: str | None) -> _Enumerator:
        enumerator = _Enumerator(number)
        enumerator.name, enumerator._enum = name, self.enum
        return enumerator


class _EnumStorage:
    """Makes a ctypes integer print and compare as the enumerator that it holds."""

    _check_retval_: Callable[[int], _Enumerator]

    @property
    def value(self) -> _Enumerator:
        return self._check_retval_(super().value)  # type: ignore[misc]

    @value.setter
    def value(self, number: int) -> None:
        _c._SimpleCData.__dict__["value"].__set__(self, number)

    @property
    def name(self) -> str | None:
        return self.value.name

    def __index__(self) -> int:
        return int(self.value)

    def __eq__(self, other: object) -> bool:
        return int(self) == other

    def __hash__(self) -> int:
        return hash(int(self))

    def __repr__(self) -> str:
        return repr(self.value)


def _enum(name: str, integer: Any, numbers: dict[str, int], doc: str | None = None) -> Any:
    # ctypes turns a result into an int only if its type derives directly from _SimpleCData.
    body = {"_type_": integer._type_, "__doc__": doc, "__module__": __name__}
    enum: Any = type(integer)(name, (_EnumStorage, _c._SimpleCData), body)
    by_number = _Enumerators(enum)
    enum._enumerators_ = {each: by_number.make(number, each) for each, number in numbers.items()}
    for enumerator in enum._enumerators_.values():
        by_number.setdefault(int(enumerator), enumerator)
    enum._check_retval_ = by_number.__getitem__
    return enum


def _named(enum: Any, number: int) -> Any:
    return enum._check_retval_(number)


_boxes: dict[str, Any] = {}


def _box(
    name: str, size: int, align: int, read: Callable[[bytes], Any], write: Callable[[Any], bytes]
) -> Any:
    """A record that holds one number, as `value`. Fields and results give the number itself."""

    def store(box: Any, value: Any = 0) -> None:
        _c.memmove(_c.byref(box), write(value), size)

    if name not in _boxes:
        box = _boxes[name] = _complete(_record(name, size, align, lambda: []))
        box.__init__ = store
        box.__repr__ = lambda box: f"{name}({box.value})"
        box.value = property(lambda box: read(bytes(box)), store)
        box._check_retval_ = staticmethod(lambda box: box.value)
    return _boxes[name]


def _int128(is_signed: bool, align: int) -> Any:
    return _box(
        "int128" if is_signed else "uint128",
        16,
        align,
        lambda data: int.from_bytes(data, _sys.byteorder, signed=is_signed),
        lambda value: (_index(value) % 2**128).to_bytes(16, _sys.byteorder),
    )


def _float16() -> Any:
    half = _struct.Struct("e")
    return _box("float16", 2, 2, lambda data: half.unpack(data)[0], half.pack)


def _complex(part: Any) -> Any:
    pair = part * 2
    return _box(
        f"complex_{part.__name__[2:]}",
        _c.sizeof(pair),
        _c.alignment(pair),
        lambda data: complex(*pair.from_buffer_copy(data)),
        lambda value: bytes(pair(value.real, value.imag)),
    )
