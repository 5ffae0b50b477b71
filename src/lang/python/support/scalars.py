"""Enums, and the scalars that ctypes lacks."""

from __future__ import annotations

import ctypes as _c
import struct as _struct
import sys as _sys
from _operator import index as _index
from collections.abc import Iterator
from typing import Any, Callable

from .handles import _CData, _raw_bytes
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
    __bytes__ = _raw_bytes

    def __init__(self: Any, value: Any = 0) -> None:
        if isinstance(value, str):
            value = type(self)[value]
        _c._SimpleCData.__init__(self, value)

    @classmethod
    def from_param(cls: Any, value: Any) -> Any:
        return cls._integer_.from_param(_index(value))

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


def _forward_to_int(name: str) -> None:
    method = getattr(int, name)

    def forward(storage: Any, *others: Any) -> Any:
        numbers = (int(each) if isinstance(each, _EnumStorage) else each for each in others)
        return method(int(storage), *numbers)

    setattr(_EnumStorage, name, forward)


for _operator in "lt", "le", "gt", "ge", "and", "or", "xor", "rand", "ror", "rxor", "invert":
    _forward_to_int(f"__{_operator}__")


class _EnumType(type(_c.c_int)):  # type: ignore[misc]
    """Lists and finds an enum's values, as the enum module does."""

    _enumerators_: dict[str, _Enumerator]
    _by_number_: _Enumerators

    @property
    def __members__(cls) -> dict[str, _Enumerator]:
        return dict(cls._enumerators_)

    def __iter__(cls) -> Iterator[_Enumerator]:
        return iter(cls._by_number_.values())

    def __len__(cls) -> int:
        return len(cls._by_number_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: Any) -> bool:
        return value in cls._by_number_

    def __getitem__(cls, key: Any) -> _Enumerator:
        if isinstance(key, str):
            return cls.__members__[key]
        if key not in cls:
            raise KeyError(key)
        return cls._by_number_[key]

    def __getattr__(cls, name: str) -> _Enumerator:
        if name == "_enumerators_" or name not in getattr(cls, "_enumerators_", ()):
            raise AttributeError(f"the enum {cls.__name__} has no '{name}'")
        return cls[name]

    def __instancecheck__(cls, value: Any) -> bool:
        return type.__instancecheck__(cls, value) or getattr(value, "_enum", None) is cls


def _enum(name: str, integer: Any, numbers: dict[str, int], doc: str | None = None) -> Any:
    # ctypes turns a result into an int only if its type derives directly from _SimpleCData.
    body = {"_type_": integer._type_, "_integer_": integer, "__doc__": doc, "__module__": __name__}
    enum: Any = _EnumType(name, (_EnumStorage, _c._SimpleCData), body)
    by_number = enum._by_number_ = _Enumerators(enum)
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
    def write(value: Any) -> bytes:
        if isinstance(value, _CData):  # it asks for C's conversion
            number: Any = getattr(value, "value", None)
            return (_index(number) % 2**128).to_bytes(16, _sys.byteorder)
        return _index(value).to_bytes(16, _sys.byteorder, signed=is_signed)

    def read(data: bytes) -> int:
        return int.from_bytes(data, _sys.byteorder, signed=is_signed)

    box = _box("int128" if is_signed else "uint128", 16, align, read, write)
    box._is_signed_ = is_signed
    return box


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
