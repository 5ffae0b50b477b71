"""Tells the compiled engine how to make the usual calls of C++. native_routes.h is the other half.

A route holds for all arguments of the same exact types, so there is one only where the rules would
treat all such values alike, or where the engine can see that one is different.
"""

from __future__ import annotations

import ctypes as _c
from typing import Any

from .arguments import _is_signed
from .class_calls import _check_error, _ClassEngine, _state_of_borrowed
from .class_members import _functions
from .class_objects import _CONST, _OPEN, _UNBUILT, _Object
from .class_types import (
    _LAST_RESORT,
    _CppEnum,
    _CppNumber,
    _CppObject,
    _CppPointer,
    _CppSequence,
    _CppString,
    _CppText,
    _Enumeration,
    _enumerator,
    _Wire,
)
from .loading import _LoadError
from .tables import _SHIM

# As in native_routes.h.
_SPARE_SLOT = 24
_STEPS = ["integer", "object", "real", "str", "bytes", "null", "convert", "list", "build"]
_GIVES = ["none", "signed", "unsigned", "bool", "real", "enum", "text", "string", "list", "object", "plain", "built"]  # fmt: skip
_OWNERS = ["none", "receiver", "receiver's"]
_ITEM_CODES = {"i4": "i", "u4": "I", "i8": "q", "u8": "Q", "f4": "f", "f8": "d"}


class _NoRoute(Exception):
    """Such calls are left to the module."""


def _require(condition: Any) -> None:
    if not condition:
        raise _NoRoute


def _sample_of(value: Any) -> Any:
    """A value of its type that suits any parameter that one of that type can."""
    if isinstance(value, _Enumeration):
        return _enumerator(type(value), 0)
    if type(value) in (int, bool, float, str, bytes, list):
        return type(value)()
    _require(value is None or isinstance(value, _Object))
    return value


def _item_code(type_: Any) -> int:
    _require(type(type_.item) is _CppNumber and not type_.is_writable)
    code = _ITEM_CODES.get(f"{type_.item.kind}{_c.sizeof(type_.item.wire)}")
    _require(code)
    return ord(code or "")


def _range_of(type_: Any) -> tuple[int, int]:
    parameter = getattr(type_, "parameter", None)
    low, high = getattr(parameter, "low", -(2**63)), getattr(parameter, "high", 2**63)
    return low, min(high, 2**63 - 1)


def _upcast_of(value: Any, cls: Any) -> int:
    _require(isinstance(value, _Object) and value._cpp_.is_a(cls))
    target: Any = value
    _require(target._state_ in (_OPEN, _CONST))
    return 0 if target._cpp_ is cls else int(_SHIM.address(target._cpp_.ancestors[cls][0]))


class _Route:
    def __init__(self, call: Any, receiver: Any) -> None:
        self.call, self.receiver = call, receiver
        self.kinds: list[str] = []
        self.steps: list[tuple[Any, ...]] = []
        self.may_be_pointed_into = False  # an argument other than text

    def slot(self, kind: str, at: int = -1) -> int:
        slots = self.call.slots
        return int(slots.index((kind, at))) if (kind, at) in slots else _SPARE_SLOT

    def add(
        self,
        kind: str,
        at: int,
        limits: Any = None,
        upcast: int = 0,
        convert: Any = None,
        code: int = 0,
    ) -> None:
        slot = min(self.slot("whole", at), self.slot("data", at)) if at >= 0 else self.slot("self")
        self.kinds.append(kind)
        places = slot, self.slot("size", at)
        self.steps.append((_STEPS.index(kind), *places, *_range_of(limits), upcast, convert, code))

    def add_receiver(self) -> None:
        call, receiver = self.call, self.receiver
        if call.constructs:
            _require(type(receiver) is call.constructs.type and receiver._state_ == _UNBUILT)
            self.add("build", -1)
        else:
            _require(call.receiver)
            self.add("object", -1, upcast=_upcast_of(receiver, call.receiver))
            _require(call.is_const or receiver._state_ != _CONST)

    def add_argument(self, at: int, value: Any) -> None:
        type_ = self.call.types[at]
        _require(type_.rank(value) < _LAST_RESORT and at not in self.call.retained)
        is_text = isinstance(type_, (_CppText, _CppString))
        if isinstance(type_, _CppNumber):
            self.add("real" if type_.kind == "f" else "integer", at, type_)
        elif value is None and type_.wire is _c.c_void_p and not getattr(type_, "converts", False):
            self.add("null", at)
        elif is_text and type(value) in (str, bytes):
            self.add(type(value).__name__, at)
        elif isinstance(type_, _CppPointer) and type(value) is bytes:
            self.add("bytes", at)
        elif isinstance(type_, _CppSequence) and type(value) is list:
            self.add("list", at, type_.item, code=_item_code(type_))
            self.may_be_pointed_into = True
        else:
            _require(isinstance(type_, _CppObject) and type_.hold not in ("owned", "shared"))
            self.add_object(at, type_, value)

    def add_object(self, at: int, type_: Any, value: Any) -> None:
        self.may_be_pointed_into |= type_.hold != "copy" or type_.cls.is_view
        if type_.is_own_kind(value):
            self.add("object", at, upcast=_upcast_of(value, type_.cls))
            return
        _require(type_.converts and type(value) is not list)
        call = type_.cls.find_conversion(value)[1]
        make = _functions(type_.cls.name, call.symbol)
        self.add("convert", at, call.types[0], convert=make)

    def result(self) -> tuple[Any, ...]:
        type_ = self.call.result
        gives, code, known, finish = "none", 0, None, None
        if isinstance(type_, _CppObject):
            return self.object_result(type_)
        if isinstance(type_, _CppEnum):
            _require(_is_signed(type_.wire) or _c.sizeof(type_.wire) < 8)
            gives, known = "enum", type_.type._value2member_map_
            finish = type_.type._missing_
        elif isinstance(type_, _CppNumber):
            gives = {"f": "real", "b": "bool", "i": "signed", "u": "unsigned"}[type_.kind]
        elif isinstance(type_, (_CppText, _CppString)):
            gives = "text" if isinstance(type_, _CppText) else "string"
        elif isinstance(type_, _CppSequence):
            gives, code = "list", _item_code(type_)
        else:
            _require(type_.wire is None)
        return _GIVES.index(gives), 0, 0, 0, False, code, None, None, known, finish

    def object_result(self, type_: Any) -> tuple[Any, ...]:
        call, cls = self.call, type_.cls
        receiver = self.receiver if call.receiver else None
        is_new = type_.hold in ("copy", "owned")
        _require(type_.hold != "shared" and not (call.lends and self.may_be_pointed_into))
        owner, text_count, is_from_view = "none", 0, False
        if call.lends:
            text_count = sum(each in ("str", "bytes") for each in self.kinds)
        if call.lends and receiver is not None:
            _require(cls.is_view or not is_new)
            owner = "receiver's" if is_new and receiver._cpp_ is cls else "receiver"
            is_from_view = receiver._cpp_.is_view
        destroy = _SHIM.function(cls.destroy) if is_new and cls.destroy else None
        state = _state_of_borrowed(type_, receiver)

        def find_implemented(address: int) -> Any:
            if address not in cls.implemented:
                return None
            return cls.own(address, False) if is_new else cls.borrow(address, False)

        known = None if type_.hold == "copy" else cls.implemented
        is_placed = self.slot("place") != _SPARE_SLOT and destroy and not call.lends
        gives = _GIVES.index(
            "built" if "build" in self.kinds else "plain" if is_placed else "object"
        )
        how = gives, state, _OWNERS.index(owner), text_count, is_from_view
        return *how, 0, cls.type, destroy, known, find_implemented

    def description(self) -> tuple[Any, ...]:
        call = self.call
        _require(len(call.slots) <= _SPARE_SLOT)
        slots = tuple(map(self.slot, ("result", "error", "place", "copies")))
        how = call.shape, _SHIM.address(call.symbol), call.never_blocks, tuple(self.steps), slots
        return *how, self.result(), _raise_error_at, _SHIM.address("release")


def _raise_error_at(address: int) -> None:
    _check_error(_Wire.from_address(address))


def _route_for(overloads: Any, has_receiver: bool, given: Any, names: Any) -> Any:
    """`given` ends with the values of the keywords in `names`."""
    start, end = int(has_receiver), len(given) - len(names)
    _require(start <= end)
    receiver, samples = given[0] if has_receiver else None, list(map(_sample_of, given))
    positional, named = samples[start:end], dict(zip(names, samples[end:]))
    # Which overload a list suits depends on its items.
    rivals = [each for each in overloads.calls if each.arranged(positional, named) is not None]
    _require(len(rivals) == 1 or list not in map(type, samples))
    call = overloads.choose(receiver, positional, named)[0]
    _require(call)
    if call.receiver and isinstance(receiver, _Object):
        call = receiver._cpp_.undispatched(receiver, call)
    route = _Route(call, receiver)
    if has_receiver:
        route.add_receiver()
    for at, value in (*enumerate(positional), *((call.names.index(n), named[n]) for n in names)):
        route.add_argument(at, value)
    return route.description()


class _CompiledClasses(_ClassEngine):
    """Makes Python's own kinds of function and descriptor, which it calls fastest."""

    def __init__(self, engine: Any, storage: Any) -> None:
        self.engine, self.storage = engine, storage

    def routed(self, function: Any, has_receiver: bool) -> Any:
        def learn(given: Any, names: Any) -> Any:
            try:
                return _route_for(function.overloads, has_receiver, given, names)
            except (_NoRoute, NotImplementedError, _LoadError):
                return None

        doc = (function.__doc__ or "").encode(errors="replace").decode().replace("\0", "")
        return self.engine.method(function, learn, function.__name__, doc)

    def function(self, function: Any) -> Any:
        return self.routed(function, False).as_function()

    def method(self, cls: Any, function: Any) -> Any:
        routed = self.routed(function, True)
        cls._cpp_.routed.append(routed)
        return routed.as_method(cls) or function

    def field(self, cls: Any, read: Any, write: Any) -> Any:
        get, assign = self.routed(read, True), write and self.routed(write, True)
        cls._cpp_.routed += get, assign
        return get.as_field(cls, assign)


def _start_class_engine(engine: Any) -> None:
    if started := engine and engine.start_classes(_SHIM.Destructor):
        _SHIM.engine = _CompiledClasses(engine, started[0])
        _SHIM.callback_count = _c.c_int.from_address(started[1])
