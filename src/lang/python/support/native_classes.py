"""Tells the compiled engine how to make the usual calls of C++. native_routes.h is the other half.

A route holds for all arguments of the same exact types, so there is one only where the rules would
treat all such values alike, or where the engine can see that one is different.
"""

from __future__ import annotations

import ctypes as _c
from typing import Any

from .arguments import _is_signed
from .callbacks import _callback_count
from .class_calls import _check_error, _ClassEngine, _state_of_borrowed
from .class_containers import _CppCell, _CppOptional, _CppPair, _CppSequence
from .class_members import _functions
from .class_objects import _CONST, _OPEN, _UNBUILT, _Object, _Ref
from .class_types import (
    _LAST_RESORT,
    _CppEnum,
    _CppNumber,
    _CppObject,
    _CppPointer,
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
_STEPS = ["integer", "object", "real", "text", "null", "build", "convert", "container", "ref"]
_GIVES = ["none", "signed", "unsigned", "bool", "real", "enum", "text", "container", "object", "plain", "built"]  # fmt: skip
_OWNERS = ["none", "receiver", "receiver's"]
# Which overload one of these suits depends on what it holds.
_HOLDERS = (list, tuple, _Ref)


class _NoRoute(Exception):
    """Such calls are left to the module."""


def _require(condition: Any) -> None:
    if not condition:
        raise _NoRoute


def _sample_of(value: Any) -> Any:
    """A value of its type that suits any parameter that one of that type can."""
    if isinstance(value, _Enumeration):
        return _enumerator(type(value), 0)
    if type(value) in (int, bool, float, str, bytes, *_HOLDERS):
        return type(value)()
    _require(value is None or isinstance(value, _Object))
    return value


def _form_of(type_: Any) -> str:
    """As native_values.h spells a type."""
    if type(type_) is _CppNumber:
        letters = {"i": "bh-i---q", "u": "BH-I---Q", "f": "---f---d", "b": "?"}[type_.kind]
        return letters[_c.sizeof(type_.wire) - 1]
    if isinstance(type_, _CppPair):
        return "p" + "".join(map(_form_of, type_.items))
    if isinstance(type_, _CppOptional):
        return "o" + _form_of(type_.item)
    if isinstance(type_, _CppSequence) and not type_.is_writable and not type_.is_map:
        return "l" + _form_of(type_.item)
    _require(isinstance(type_, _CppString))
    return "s"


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
        self.kinds: list[str] = []  # of the steps but the receiver's
        self.steps: list[tuple[Any, ...]] = []
        self.has_temporary = False  # the engine makes something that a result could point into

    def slot(self, kind: str, at: int = -1) -> int:
        slots = self.call.slots
        return int(slots.index((kind, at))) if (kind, at) in slots else _SPARE_SLOT

    def add(
        self,
        kind: str,
        at: int,
        limits: Any = (0, 0),
        upcast: int = 0,
        convert: Any = None,
        form: str = "",
    ) -> None:
        slot = min(self.slot("whole", at), self.slot("data", at)) if at >= 0 else self.slot("self")
        self.kinds += [kind] * (at >= 0)
        self.has_temporary |= kind in ("convert", "container", "ref")
        places = slot, self.slot("size", at)
        self.steps.append((_STEPS.index(kind), *places, *limits, upcast, convert, form))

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
        _require(at not in self.call.retained)
        if type(value) is _Ref:
            is_pointer = isinstance(type_, _CppPointer) and not type_.parameter.is_const
            _require(isinstance(type_, _CppCell) or (is_pointer and type(type_.item) is _CppNumber))
            self.add("ref", at, form=_form_of(type_.item))
            return
        if isinstance(type_, (_CppSequence, _CppOptional, _CppPair)):
            self.add("container", at, form=_form_of(type_))
            return
        _require(type(value) not in _HOLDERS and type_.rank(value) < _LAST_RESORT)
        if isinstance(type_, _CppNumber):
            self.add("real" if type_.kind == "f" else "integer", at, _range_of(type_))
        elif value is None and type_.wire is _c.c_void_p:
            self.add("null", at)
        elif (type(value) is bytes and isinstance(type_, (_CppPointer, _CppString))) or (
            type(value) is str and isinstance(type_, (_CppText, _CppString))
        ):
            self.add("text", at)
        else:
            _require(isinstance(type_, _CppObject) and type_.hold not in ("owned", "shared"))
            self.add_object(at, type_, value)

    def add_object(self, at: int, type_: Any, value: Any) -> None:
        if type_.is_own_kind(value):
            self.add("object", at, (0, max(value._cpp_.size, 1)), _upcast_of(value, type_.cls))
        else:
            call = type_.cls.find_conversion(value)[1]
            _require(isinstance(call.types[0], (_CppNumber, _CppText, _CppString, _CppObject)))
            make = _functions(type_.cls.name, call.symbol)
            self.add("convert", at, _range_of(call.types[0]), convert=make)

    def result(self) -> tuple[Any, ...]:
        type_ = self.call.result
        gives, form, known, finish = "none", "", None, None
        if isinstance(type_, _CppObject):
            return self.object_result(type_)
        if isinstance(type_, _CppEnum):
            _require(_is_signed(type_.wire) or _c.sizeof(type_.wire) < 8)
            gives, known = "enum", type_.type._value2member_map_
            finish = type_.type._missing_
        elif isinstance(type_, _CppNumber):
            gives = {"f": "real", "b": "bool", "i": "signed", "u": "unsigned"}[type_.kind]
        elif isinstance(type_, _CppText):
            gives = "text"
        elif type_.wire:
            gives, form = "container", _form_of(type_)
        return _GIVES.index(gives), 0, 0, 0, False, form, None, None, known, finish

    def object_result(self, type_: Any) -> tuple[Any, ...]:
        call, cls = self.call, type_.cls
        receiver = self.receiver if call.receiver else None
        is_new = type_.hold in ("copy", "owned")
        is_built = call.constructs and self.receiver is not None
        _require(type_.hold != "shared" and not (call.lends and self.has_temporary))
        owner, lender_count, is_from_view = "none", 0, False
        if call.lends:
            # What a new object takes from another is too much for the engine to judge.
            _require("object" not in self.kinds or (receiver is not None and not is_new))
            lender_count = sum(each in ("text", "object") for each in self.kinds)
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
        gives = _GIVES.index("built" if is_built else "plain" if is_placed else "object")
        how = gives, state, _OWNERS.index(owner), lender_count, is_from_view
        return *how, "", cls.type, destroy, known, find_implemented

    def description(self) -> tuple[Any, ...]:
        call = self.call
        _require(len(call.slots) <= _SPARE_SLOT and not call.lends_items and not call.ends_items)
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
    rivals = [each for each in overloads.calls if each.arranged(positional, named) is not None]
    _require(len(rivals) == 1 or not any(type(each) in _HOLDERS for each in samples))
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
    if base := engine and engine.start_classes(_SHIM.Destructor, _callback_count):
        _SHIM.engine = _CompiledClasses(engine, base)
