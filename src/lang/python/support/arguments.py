"""Checks and converts the values that go to C: arguments, fields, variables and callbacks' results.

The rules are all in `convert`. Each engine lets the usual values past on its own, and asks
`convert` about the rest.
"""

from __future__ import annotations

import ctypes as _c
from _operator import index as _index
from typing import Any

from .buffers import _fits, _fitting_kinds, _kind_of, _Memory, _memory_of, _pointee
from .handles import (
    _ADDRESS_LIMIT,
    _POINTERS,
    _ByRef,
    _CData,
    _CFuncPtr,
    _checked_address,
    _pointer_value,
    _stream_address,
    _unmarked,
)


class _WrongType(TypeError, _c.ArgumentError):
    """Python's error for a value of the wrong type, and also ctypes'."""


_WrongType.__name__ = _WrongType.__qualname__ = "ArgumentError"

# How to get at what C wants, in an object of a type that `convert` has accepted before.
_BY_CONTENTS, _BY_ADDRESS, _BY_BUFFER = 1, 2, 3
# Each length of array is a type, so a program may go through any number of them.
_MOST_KNOWN_TYPES = 64


class _Parameter:
    """A record, which is passed by value. Other types have subclasses."""

    # The argument {a} as ctypes is to get it, in Python. {p} starts the names of `shortcuts`.
    source = "{a} if type({a}) is {p}type else {p}convert({a})"

    def __init__(self, type_: Any, what: str) -> None:
        self.type, self.what = type_, what
        self.ways: dict[Any, int] = {}
        self.shortcuts: dict[str, Any] = {"type": type_, "convert": self.convert}

    def convert(self, value: Any) -> Any:
        if isinstance(value, self.type):
            return value
        if hasattr(self.type, "_check_retval_"):  # a number that ctypes lacks
            return self.type(value)
        return self.convert_stand_in(value, self.type.__name__)

    def convert_stand_in(self, value: Any, expected: str) -> Any:
        """The last resort is ctypes' own way for an object to stand for another."""
        if hasattr(value, "_as_parameter_"):
            return self.convert(value._as_parameter_)
        given = type(value).__name__
        if type(value) is _ByRef:
            given = f"byref({type(value._obj).__name__})"
        raise _WrongType(f"{self.what}: expected {expected}, not {given}")

    def remember(self, value: Any, way: int) -> bool:
        has_room = len(self.ways) < _MOST_KNOWN_TYPES
        if has_room:
            self.ways[type(value)] = way
        return has_room

    def contiguous_memory(self, value: Any) -> _Memory | None:
        memory = _memory_of(value)
        if memory and not memory.is_contiguous:
            raise ValueError(f"{self.what}: the array is not contiguous in C's order")
        return memory

    def device_address(self, value: Any) -> int | None:
        memory = self.contiguous_memory(value)
        if memory and not memory.is_on_device:
            raise _WrongType(f"{self.what}: expected a device's memory, not the host's")
        return memory.address if memory else None


def _is_integer(type_: Any) -> bool:
    return issubclass(type_, _c._SimpleCData) and _kind_of(type_) in "iunb"


def _is_signed(type_: Any) -> bool:
    return getattr(type_, "_is_signed_", _kind_of(type_) == "i")


def _is_number(value: Any) -> bool:
    """An array may have __index__ too, for when it has one element."""
    return hasattr(value, "__index__") and not hasattr(value, "__len__")


class _Unchecking(type(_c.c_int)):  # type: ignore[misc]
    # Most of the time of from_param goes in finding that a number is no instance of the class.
    __instancecheck__ = staticmethod(callable)


_wrappers: dict[str, Any] = {}


def _wrapper(type_: Any) -> Any:
    """Does what the type's from_param does for a Python number, but sooner."""
    code = type_._type_
    if code not in _wrappers:
        _wrappers[code] = _Unchecking("number", (_c._SimpleCData,), {"_type_": code}).from_param
    return _wrappers[code]


class _Integer(_Parameter):
    """Converts to an int that is in the range of the type, or of a bit-field of it."""

    def __init__(self, type_: Any, what: str, is_device: bool = False, width: int = 0) -> None:
        super().__init__(type_, what)
        self.is_device, self.is_bool = is_device, _kind_of(type_) == "b"
        bits = 1 if self.is_bool else width or 8 * _c.sizeof(type_)
        self.low = -(1 << bits - 1) if _is_signed(type_) else 0
        self.high = self.low + (1 << bits) - 1
        if width:
            return  # a bit-field is never an argument
        is_int = "isinstance({a}, int)" if hasattr(type_, "_enumerators_") else "type({a}) is int"
        if _c.sizeof(type_) == _c.sizeof(_c.c_int):
            # ctypes passes an int as a C int, and Python compares fastest below 2**30.
            low, high = max(self.low, 1 - 2**30), 2**30 - 1
            self.source = (
                f"{{a}} if {is_int} and {low} <= {{a}} <= {high} or type({{a}}) is {{p}}type "
                "else {p}type({p}convert({a}))"
            )
        else:
            # A word is passed as a pointer is, and ctypes makes one of those three times as fast.
            is_word = _c.sizeof(type_) == _c.sizeof(_c.c_void_p)
            self.shortcuts["wrap"] = _c.c_void_p.from_param if is_word else _wrapper(type_)
            self.source = (
                f"{{p}}wrap({{a}}) if {is_int} and {self.low} <= {{a}} <= {self.high} else "
                "{a} if type({a}) in {p}ways else {p}wrap({p}convert({a}))"
            )
            self.shortcuts["ways"] = self.ways

    def convert(self, value: Any) -> Any:
        if isinstance(value, int):
            number = value
        elif isinstance(value, _CData):
            return self.convert_as_c(value)
        elif self.is_device and not _is_number(value) and value is not None:
            number = self.device_address(value)  # type: ignore[assignment]
            if number is None:
                return self.convert_stand_in(value, "a device's address or array")
        elif self.is_bool and getattr(value, "dtype", None) == "bool":
            number = bool(value)
        elif hasattr(value, "__index__"):
            number = _index(value)
        else:
            return self.convert_stand_in(value, "an integer")
        if not self.low <= number <= self.high:
            raise OverflowError(f"{self.what}: {int(number)} is not from {self.low} to {self.high}")
        return number

    def convert_as_c(self, value: Any) -> Any:
        """A ctypes integer asks for C's conversion, which keeps the low bits."""
        if self.is_device and isinstance(value, _c.c_void_p):
            return value.value or 0
        if not _is_integer(type(value)) and not hasattr(value, "_is_signed_"):
            return self.convert_stand_in(value, "an integer")
        if type(value) is not self.type and not isinstance(value.value, int):
            number = ord(value.value)
        else:
            number = value.value
        if (_kind_of(type(value)), _c.sizeof(value)) == (_kind_of(self.type), _c.sizeof(self.type)):
            self.remember(value, _BY_CONTENTS)
        if self.is_bool:
            return bool(number)
        return (number - self.low) % (self.high - self.low + 1) + self.low


class _Real(_Parameter):
    """Converts to a float. A c_longdouble that is wanted as one keeps its precision."""

    source = "{p}wrap({a} if type({a}) is float else {p}convert({a}))"

    def __init__(self, type_: Any, what: str) -> None:
        super().__init__(type_, what)
        is_long = _c.sizeof(type_) > 8
        self.shortcuts["wrap"] = type_.from_param if is_long else _wrapper(type_)

    def convert(self, value: Any) -> Any:
        if isinstance(value, _c._SimpleCData) and _kind_of(type(value)) in "iufb":
            is_long = _c.sizeof(self.type) > 8 and isinstance(value, self.type)
            return value if is_long else float(value.value)
        if isinstance(value, _CData) or not (hasattr(value, "__float__") or _is_number(value)):
            return self.convert_stand_in(value, "a number")
        return float(value)


class _Held(_c.c_void_p):
    """An address, together with what keeps it valid."""

    owner: Any


def _held(address: int, owner: Any) -> _Held:
    held = _Held(address)
    held.owner = owner
    return held


def _address_in(converted: Any) -> int:
    """The address that C gets for what _Pointer.convert returned."""
    if isinstance(converted, _POINTERS):
        return _pointer_value(converted)
    if isinstance(converted, _c.Array):
        return _c.addressof(converted)
    return _c.cast(converted, _c.c_void_p).value or 0


def _entry_point(value: Any) -> int | None:
    """The address of a bound function, of any module and either engine. None for anything else."""
    find = getattr(getattr(value, "__self__", None), "_entry_point_", None)
    return find() if find else None


class _Pointer(_Parameter):
    """Converts to None, bytes, a byref, or a ctypes array or pointer."""

    source = (
        "{a} if {a} is None or type({a}) is ByRef and type({a}._obj) in {p}referents "
        "or type({a}) in {p}as_is else {p}convert({a})"
    )

    def __init__(self, type_: Any, what: str, mark: str = "") -> None:
        super().__init__(type_, what)
        self.target = self.element = target = _pointee(type_)
        while self.element and issubclass(self.element, _c.Array):
            self.element = self.element._type_
        self.is_device = mark == "device"
        self.is_const = mark == "const" or type_ in (_c.c_char_p, _c.c_wchar_p)
        is_bytes = target is None or (_is_integer(target) and _kind_of(target) != "b")
        is_bytes = is_bytes and (target is None or _c.sizeof(target) == 1)
        self.takes_bytes = self.is_const and is_bytes
        self.takes_integer = target is None or hasattr(target, "_is_opaque_")
        self.as_is = {type(None), type_, *([bytes] if self.takes_bytes else [])}
        self.referents = {target} if target else set()
        self.shortcuts.update(as_is=self.as_is, referents=self.referents)
        if self.takes_integer:
            self.shortcuts["wrap"] = _c.c_void_p.from_param
            is_address = f"type({{a}}) is int and 0 <= {{a}} < {_ADDRESS_LIMIT}"
            otherwise = f"else {{p}}wrap({{a}}) if {is_address} else"
            self.source = self.source.replace("else", otherwise)

    def convert(self, value: Any) -> Any:
        if type(value) in self.as_is:
            return value
        if isinstance(value, str):
            return self.convert_text(value)
        if type(value) is _ByRef and _fits(type(value._obj), self.target):
            if isinstance(value._obj, _CData) and len(self.referents) < _MOST_KNOWN_TYPES:
                self.referents.add(type(value._obj))
            return value
        if isinstance(value, _CData):
            return self.convert_ctypes(value)
        if hasattr(value, "_goes_by_address_") and (self.takes_bytes or self.target is None):
            return _Held(value.address)
        if isinstance(value, bytes) and self.takes_bytes:
            return value
        if hasattr(self.target, "_is_stream_") and hasattr(value, "__cuda_stream__"):
            return _Held(_stream_address(value))
        if self.takes_integer and _is_number(value):
            return _Held(_checked_address(_index(value), self.what))
        if self.target is _c.c_char_p and isinstance(value, (list, tuple)):
            return self.convert_texts(value)
        if self.target is None and (address := _entry_point(value)):
            return _Held(address)
        return self.convert_array(value)

    def refuse(self, value: Any) -> Any:
        name = self.target.__name__ if self.target else "void"
        return self.convert_stand_in(value, f"a pointer to {name}")

    def refuse_constant(self, value: Any) -> Any:
        raise _WrongType(
            f"{self.what}: C may write here, but this {type(value).__name__} is read-only; "
            "pass a bytearray or a create_string_buffer"
        )

    def convert_text(self, text: str) -> Any:
        if self.type is _c.c_char_p:
            return text.encode()
        if self.type is _c.c_wchar_p:
            return _c.create_unicode_buffer(text)
        return self.refuse_constant(text) if self.target is _c.c_char else self.refuse(text)

    def convert_texts(self, texts: Any) -> Any:
        """C may write to the texts of a `char **`, so they are copies. A null pointer ends them."""
        copies = []
        for text in texts:
            if not isinstance(text, (str, bytes, type(None))):
                raise _WrongType(f"{self.what}: expected str or bytes, not {type(text).__name__}")
            data = text.encode() if isinstance(text, str) else text
            copies.append(None if data is None else _c.create_string_buffer(data))
        addresses = [0 if copy is None else _c.addressof(copy) for copy in copies]
        table = (_c.c_size_t * (len(copies) + 1))(*addresses)
        return _held(_c.addressof(table), (table, copies))

    def convert_ctypes(self, value: Any) -> Any:
        given, target = type(value), self.target
        if isinstance(value, _POINTERS):
            # A c_char_p may have come from C, or point into a Python object.
            is_constant = isinstance(value, _c.c_char_p) and not self.is_const
            if _fits(_pointee(given), target) or (self.takes_integer and not _pointee(given)):
                if is_constant and isinstance(value._objects, bytes):
                    return self.refuse_constant(value)
                if not is_constant and self.remember(value, _BY_CONTENTS):
                    self.as_is.add(given)
                return value
        elif target is None and isinstance(value, _c._SimpleCData):
            # A number could be meant as the address, or as what is at it.
            return _Held(value.value) if hasattr(value, "_is_handle_") else self.refuse(value)
        if not _fits(given, target):
            return self.refuse(value)
        if self.remember(value, _BY_ADDRESS) and isinstance(value, _c.Array):
            self.as_is.add(given)
        return _c.byref(value)

    def convert_array(self, value: Any) -> Any:
        if self.is_device and (address := self.device_address(value)) is not None:
            return _held(address, value)
        memory, element = self.contiguous_memory(value), self.element
        if not memory:
            return self.refuse(value)
        if element and (
            memory.size != _c.sizeof(element) or memory.kind not in set(_fitting_kinds(element))
        ):
            found = f"{memory.kind}{memory.size}"
            raise _WrongType(
                f"{self.what}: expected an array of {element.__name__}, not of {found}"
            )
        if memory.is_read_only and not self.is_const:
            return self.refuse_constant(value)
        if element and memory.address % _c.alignment(element):
            if not memory.is_empty:
                raise ValueError(f"{self.what}: the array is not aligned for {element.__name__}")
            # An empty array may have any address, but C may assume that a pointer is aligned.
            memory.address += -memory.address % _c.alignment(element)
        if type(memory.owner) is memoryview and not isinstance(value, bytes):
            self.remember(value, _BY_BUFFER)
        return _held(memory.address, memory.owner)


class _AlignedPointer(_Pointer):
    """To an over-aligned type. Ours are allocated aligned, but one inside another object may not be."""

    def __init__(self, type_: Any, what: str, mark: str = "") -> None:
        super().__init__(type_, what, mark)
        self.source = "{p}convert({a})"

    def convert(self, value: Any) -> Any:
        converted, align = super().convert(value), self.target._c_align_
        if not isinstance(converted, _POINTERS) and _address_in(converted) % align:
            raise ValueError(
                f"{self.what}: {self.target.__name__} must be aligned to {align} bytes"
            )
        return converted


class _Function(_Parameter):
    """Converts to a function pointer."""

    def convert(self, value: Any) -> Any:
        if callable(value) or isinstance(value, (int, _c.c_void_p, type(None))):
            return self.type.from_param(value)
        return self.convert_stand_in(value, "a function")


def _parameter(declared: Any, what: str) -> _Parameter:
    type_, mark = _unmarked(declared)
    if issubclass(type_, _CFuncPtr):
        return _Function(type_, what)
    if issubclass(type_, _POINTERS):
        is_over_aligned = getattr(_pointee(type_), "_c_align_", 0) > 8
        return (_AlignedPointer if is_over_aligned else _Pointer)(type_, what, mark)
    if _is_integer(type_):
        return _Integer(type_, what, mark == "device")
    return (_Real if issubclass(type_, _c._SimpleCData) else _Parameter)(type_, what)


_ANY_POINTER = _Pointer(_c.c_void_p, "a variadic argument", "const")


def _promoted(value: Any) -> Any:
    """An argument for `...`, with C's promotions."""
    if isinstance(value, _c._SimpleCData) and not isinstance(value, _POINTERS):
        if _c.sizeof(value) >= (8 if _kind_of(type(value)) == "f" else _c.sizeof(_c.c_int)):
            return value
        value = ord(value.value) if isinstance(value.value, (bytes, str)) else value.value
    if isinstance(value, _CData):
        return value
    if isinstance(value, str):
        return value.encode()
    if _is_number(value):
        # Each argument has a whole word, whose low bits are right for any narrower integer.
        number = _checked_address(_index(value), _ANY_POINTER.what)
        return _c.c_size_t(number)
    if hasattr(value, "__float__") and not hasattr(value, "__len__"):
        return _c.c_double(value)
    if hasattr(value, "_as_parameter_"):
        return _promoted(value._as_parameter_)
    return _ANY_POINTER.convert(value)


def _stored(declared: Any, what: str, width: int = 0) -> Any:
    """A function that makes a value fit for ctypes to store in a field or an element."""
    type_, _ = _unmarked(declared)
    if issubclass(type_, _c.Array):
        return lambda value: value if width else _as_array(type_, value)
    if width:
        return _Integer(type_, what, width=width).convert
    convert = _parameter(declared, what).convert

    def store_pointer(value: Any) -> Any:
        converted = convert(value)
        if converted is None or isinstance(converted, type_):
            return _c.cast(converted, type_) if type(converted) is _Held else converted
        return _c.cast(_held(_address_in(converted), converted), type_)

    if issubclass(type_, _POINTERS):
        return store_pointer
    if issubclass(type_, _c._SimpleCData):
        return convert
    return lambda value: convert(type_(*value) if isinstance(value, tuple) else value)


def _as_array(type_: Any, value: Any) -> Any:
    if type_._type_ is _c.c_char or isinstance(value, type_):
        return value
    is_alike = isinstance(value, _c.Array) and len(value) == type_._length_
    if is_alike and _fits(value._type_, type_._type_) and _c.sizeof(value) == _c.sizeof(type_):
        return type_.from_buffer(value)
    return type_(*value) if isinstance(value, (tuple, list)) else value
