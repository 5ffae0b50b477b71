"""How each C++ type crosses the shim, and how well a Python value suits it.

`send` turns a value into what ctypes stores as the type's `wire`, and `receive` turns that back.
`rank` chooses among overloads: the lowest sum wins, and the first of equals.
"""

from __future__ import annotations

import ctypes as _c
from typing import Any

from .arguments import _address_in, _Function, _is_number, _is_signed, _parameter
from .buffers import _kind_of, _memory_of, _pointee
from .callbacks import _expect_callbacks_for_good
from .class_objects import _CONST, _address_of_object, _Object, _Ref
from .class_scopes import _scope
from .handles import _POINTERS, _CData, _text_at, _text_class, _unmarked

_PROMOTED, _CONVERTED, _CONSTRUCTED, _LAST_RESORT, _UNSUITED = 10, 30, 1000, 10**5, 10**9


class _Wire(_c.Structure):
    """The shim's one struct."""

    _fields_ = (("data", _c.c_void_p), ("size", _c.c_size_t), ("kept", _c.c_void_p))


class _Enumeration(int):
    """Marks the values of C++ enums."""

    _is_scoped_: bool


def _enumerator(enum: Any, number: int) -> Any:
    known = enum._value2member_map_
    return known[number] if number in known else enum._missing_(number)


def _wrong_type(expected: str, value: Any) -> TypeError:
    return TypeError(f"expected {expected}, not {type(value).__qualname__}")


def _decoded_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _text_in(wire: Any) -> str:
    return _decoded_text((_c.c_char * wire.size).from_address(wire.data).raw if wire.size else b"")


class _CppType:
    """This one is void. A `frame` is the call that the value belongs to; see class_calls.py."""

    wire: Any = None

    def rank(self, value: Any) -> int:
        return _UNSUITED

    def send(self, value: Any, frame: Any) -> Any:
        return None

    def receive(self, raw: Any, frame: Any) -> Any:
        return raw

    def send_all(self, values: Any, frame: Any) -> int:
        """The address of an array of them."""
        array = (self.wire * len(values))(*[self.send(each, frame) for each in values])
        frame.held.append(array)
        return _c.addressof(array)

    def receive_all(self, address: int | None, count: int, frame: Any) -> list[Any]:
        raws = (self.wire * count).from_address(address) if count else ()
        return [self.receive(each, frame) for each in raws]


class _CppNumber(_CppType):
    def __init__(self, wire: Any, is_character: bool = False) -> None:
        self.wire, self.is_character = wire, is_character
        self.parameter: Any = _parameter(wire, "")
        self.kind, size = _kind_of(wire), _c.sizeof(wire)
        # A Python int is most like a C++ int, and a float like a double.
        if self.kind == "f":
            self.order = {8: 0, 4: 1}.get(size, 2)
        else:
            self.order = {4: 0, 8: 1, 2: 4}.get(size, 5) + 2 * (not _is_signed(wire))

    def rank(self, value: Any) -> int:
        try:
            self.send(value, None)
        except (TypeError, OverflowError):
            return _UNSUITED
        if isinstance(value, (str, bytes, _Object)):
            return _LAST_RESORT
        if isinstance(value, _CData):
            return 0 if type(value) is self.wire else _CONVERTED + self.order
        if isinstance(value, _Enumeration) and value._is_scoped_:
            return _LAST_RESORT + self.order + _PROMOTED * (self.kind in "fb")
        is_bool = isinstance(value, bool) or getattr(value, "dtype", None) == "bool"
        if self.kind == "b":
            return 0 if is_bool else _CONVERTED + _PROMOTED
        if self.kind == "f":
            return self.order + _CONVERTED * (is_bool or _is_number(value))
        return self.order + _PROMOTED * (is_bool or isinstance(value, _Enumeration))

    def send(self, value: Any, frame: Any) -> Any:
        if self.is_character and isinstance(value, (str, bytes)):
            data = value.encode("utf-8", "surrogateescape") if isinstance(value, str) else value
            if len(data) == 1:
                return self.wire(data[0]).value
        number = self.parameter.convert(value)
        return number.value if isinstance(number, _CData) else number


class _CppEnum(_CppNumber):
    """It also takes a plain int, which is what combining flags gives."""

    def __init__(self, wire: Any, key: str) -> None:
        super().__init__(wire)
        self.type = _scope(key)

    def rank(self, value: Any) -> int:
        if type(value) is self.type:
            return 0
        return _UNSUITED if super().rank(value) == _UNSUITED else 2 * _CONVERTED

    def send(self, value: Any, frame: Any) -> Any:
        if isinstance(value, _Enumeration) and type(value) is not self.type:
            raise _wrong_type(self.type.__qualname__, value)
        return int(super().send(value, frame))

    def receive(self, raw: Any, frame: Any) -> Any:
        return _enumerator(self.type, raw)


class _CppPointer(_CppType):
    """It takes what a C function would. It also takes a Ref, and for numbers a list."""

    wire = _c.c_void_p

    def __init__(self, declared: Any, is_nullable: bool = False) -> None:
        self.parameter: Any = _parameter(declared, "")
        self.type, self.text = _unmarked(declared)[0], _text_class(*_unmarked(declared))
        self.is_nullable = is_nullable
        target = _pointee(self.type)
        self.item: Any = None
        if target and issubclass(target, _POINTERS):
            self.item = _CppText() if target is _c.c_char_p else _CppPointer(target, True)
        elif target and issubclass(target, _c._SimpleCData) and _kind_of(target) in "iufb":
            self.item = _CppNumber(target)
        self.received = self.type
        if isinstance(self.item, _CppNumber) and issubclass(self.type, _c._Pointer):
            # Like a Ref, it has `value`. A plain pointer would take that assignment and ignore it.
            value = property(lambda at: at[0], lambda at, number: at.__setitem__(0, number))
            self.received = type(self.type)(
                self.type.__name__, (self.type,), {"_type_": target, "value": value}
            )

    def is_copied(self, value: Any) -> bool:
        kinds = (_Ref, list, tuple) if isinstance(self.item, _CppNumber) else _Ref
        return bool(self.item) and isinstance(value, kinds)

    def items_in(self, value: Any) -> Any:
        if not isinstance(value, _Ref):
            return value
        return [0 if value.value is None and isinstance(self.item, _CppNumber) else value.value]

    def rank(self, value: Any) -> int:
        if self.is_copied(value):
            ranks: list[int] = list(map(self.item.rank, self.items_in(value)))
            return min(1 + max(ranks, default=0), _UNSUITED)
        if isinstance(self.parameter, _Function) and callable(value):
            return 1  # converting it would keep it for good
        try:
            self.convert(value)
        except (TypeError, ValueError, OverflowError):
            return _UNSUITED
        if _is_number(value) and not isinstance(value, _CData):
            return _LAST_RESORT
        return _CONVERTED if self.type is _c.c_void_p else _PROMOTED

    def convert(self, value: Any) -> Any:
        if value is None and not self.is_nullable:
            raise TypeError("a reference cannot be None")
        if self.item and type(value) in (int, float, bool):
            raise _wrong_type("a Ref, a list or an array", value)
        if isinstance(value, _Object) and self.type is _c.c_void_p:
            return _c.c_void_p(_address_of_object(value))
        return self.parameter.convert(value)

    def send(self, value: Any, frame: Any) -> Any:
        if self.is_copied(value):
            return self.send_copy(value, frame)
        converted = self.convert(value)
        if callable(value) or (isinstance(self.parameter, _Function) and value is not None):
            _expect_callbacks_for_good()
        if value is not None:
            frame.held += value, converted
        return _address_in(converted)

    def send_copy(self, value: Any, frame: Any) -> int:
        items = self.items_in(value)
        address: int = self.item.send_all(items, frame)

        def copy_back(frame: Any) -> None:
            written = self.item.receive_all(address, len(items), frame)
            if isinstance(value, _Ref):
                value.value = written[0]
            elif isinstance(value, list):
                value[:] = written

        if not self.parameter.is_const:
            frame.afterwards.append(copy_back)
        return address

    def receive(self, raw: Any, frame: Any) -> Any:
        if self.text or self.type is _c.c_void_p:
            return _text_at(self.text, raw) if self.text else raw
        pointer = _c.cast(raw, self.received)
        vars(pointer)["_needs_"] = frame.lenders()
        return pointer


class _CppNull(_CppType):
    """A nullptr_t."""

    wire = _c.c_void_p

    def rank(self, value: Any) -> int:
        return 0 if value is None else _UNSUITED

    def send(self, value: Any, frame: Any) -> Any:
        if value is not None:
            raise _wrong_type("None", value)


class _CppText(_CppPointer):
    """A C string."""

    def __init__(self) -> None:
        super().__init__(_c.c_char_p, is_nullable=True)

    def rank(self, value: Any) -> int:
        # It comes after a std::string, which keeps any NUL.
        return 1 if value is None or isinstance(value, (str, bytes)) else super().rank(value)

    def send(self, value: Any, frame: Any) -> Any:
        if not isinstance(value, (str, bytes)):
            return super().send(value, frame)
        text = value.encode("utf-8", "surrogateescape") if isinstance(value, str) else value
        return _address_in(frame.hold_text(text))

    def receive(self, raw: Any, frame: Any) -> Any:
        return _decoded_text(_c.string_at(raw)) if raw else None


class _CppString(_CppType):
    wire = _Wire

    def rank(self, value: Any) -> int:
        if isinstance(value, (str, bytes)):
            return 0
        is_buffer = isinstance(value, (bytearray, memoryview))
        return 0 if is_buffer else _CONVERTED if self.is_bytes(value) else _UNSUITED

    def is_bytes(self, value: Any) -> bool:
        memory = None if isinstance(value, _c._SimpleCData) else _memory_of(value)
        return bool(memory and memory.size == 1 and not memory.is_on_device)

    def send(self, value: Any, frame: Any) -> Any:
        if isinstance(value, str):
            value = value.encode("utf-8", "surrogateescape")
        elif not isinstance(value, bytes):
            if self.rank(value) == _UNSUITED:
                raise _wrong_type("str or bytes", value)
            value = bytes(memoryview(value))
        return _Wire(_address_in(frame.hold_text(value)), len(value))

    def receive(self, raw: Any, frame: Any) -> Any:
        return _text_in(raw)


class _CppObject(_CppType):
    """`hold` is "pointer", "reference" or "member" if it is borrowed, or else as in the model."""

    def __init__(
        self, key: str, hold: str, is_const: bool = False, is_nullable: bool = False
    ) -> None:
        self.cls = _scope(key)._cpp_
        self.hold, self.is_const, self.is_nullable = hold, is_const, is_nullable
        self.wire = _Wire if hold == "shared" else _c.c_void_p
        self.takes_const = is_const or hold == "copy"
        # Where C++ would make a temporary object.
        self.converts = hold in ("copy", "moved") or (is_const and hold == "reference")

    def is_run(self, value: Any) -> bool:
        return self.hold == "pointer" and self.cls.is_plain and isinstance(value, (list, tuple))

    def is_own_kind(self, value: Any) -> bool:
        return isinstance(value, _Object) and value._cpp_.is_a(self.cls)

    def rank_unconverted(self, value: Any) -> int:
        if value is None:
            return 0 if self.is_nullable else _UNSUITED
        if not self.is_own_kind(value) or (value._state_ == _CONST and not self.takes_const):
            return _UNSUITED
        # Nothing is moved from, or taken away, if another overload will do.
        order = {"moved": 2, "owned": 3}.get(self.hold, self.is_const)
        distance: int = value._cpp_.distance_to(self.cls)
        return order + 4 * distance

    def rank(self, value: Any) -> int:
        if self.is_run(value):
            item = _CppObject(self.cls.key, "copy")
            return min(_CONVERTED + max(map(item.rank, value), default=0), _UNSUITED)
        if self.is_own_kind(value) or not self.converts:
            return self.rank_unconverted(value)
        rank: int = self.cls.find_conversion(value)[0]
        return min(_CONSTRUCTED + rank, _UNSUITED)

    def converted(self, value: Any) -> Any:
        if not self.is_own_kind(value):
            _, call, arguments = self.cls.find_conversion(value) if self.converts else (0, None, ())
            if not call:
                raise _wrong_type(self.cls.name, value)
            return call.invoke(None, arguments)
        if value._state_ == _CONST and not self.takes_const:
            raise TypeError(f"this {type(value).__qualname__} is const, and C++ may change it")
        return value

    def send(self, value: Any, frame: Any) -> Any:
        if value is None and self.is_nullable:
            return _Wire() if self.hold == "shared" else None
        if self.is_run(value):
            return self.send_run(value, frame)
        value = self.converted(value)
        address = value._cpp_.convert(frame.use(value), self.cls)
        if self.hold == "owned":
            frame.give(value)
        elif self.hold == "shared":
            return _Wire(address, 0, value._cpp_.share_in(value))
        else:
            frame.hold_object(value, self)
        return address

    def send_run(self, values: Any, frame: Any) -> int:
        """Copies plain objects into an array, and back again if C++ may write to it."""
        item, size, align = _CppObject(self.cls.key, "copy"), self.cls.size, self.cls.align
        objects = [item.converted(each) for each in values]
        room = _c.create_string_buffer(size * len(objects) + align)
        start: int = _c.addressof(room) + -_c.addressof(room) % align
        places = [each._cpp_.convert(_address_of_object(each), self.cls) for each in objects]
        for at, place in enumerate(places):
            _c.memmove(start + at * size, place, size)

        def copy_back(_frame: Any) -> None:
            for at, each in enumerate(objects):
                if each._state_ != _CONST:
                    _address_of_object(each)
                    _c.memmove(places[at], start + at * size, size)
            if isinstance(values, list):
                values[:] = objects

        frame.held.append(room)
        if not self.is_const:
            frame.afterwards.append(copy_back)
        return start

    def receive(self, raw: Any, frame: Any) -> Any:
        if self.hold == "shared":
            shared = self.cls.receive_share(raw.data, raw.kept, self.is_const)
            memory = [each for each in frame.held if not isinstance(each, _Object)]
            if shared is not None and frame.lends and memory:
                shared._needs_ = (*(shared._needs_ or ()), *memory)
            return shared
        return frame.receive_object(self, raw) if raw else None
