"""Calls the shim's functions through ctypes, and chooses among overloads."""

from __future__ import annotations

import ctypes as _c
from collections.abc import Sequence
from typing import Any

from .calls import _CDECL, _plain_prototype
from .class_lifetimes import _end_loans, _keep_recent, _lend_items
from .class_objects import (
    _CLOSED,
    _CONST,
    _GIVEN,
    _OPEN,
    _UNBUILT,
    _address_of_object,
    _counting,
    _CppError,
    _holder_of,
    _keep,
    _kept_under,
    _Leftover,
    _lender_of,
    _Object,
    _Storage,
    _use,
)
from .class_scopes import _scope
from .class_types import _UNSUITED, _CppObject, _text_in, _Wire, _wrong_type
from .tables import _CALLS, _LIBRARIES, _SHIM


class _ClassEngine:
    """Makes members of the functions that follow the rules. The compiled engine has quicker ones."""

    storage: Any = _Storage

    def function(self, function: Any) -> Any:
        return function

    def method(self, cls: Any, function: Any) -> Any:
        return function

    def field(self, cls: Any, read: Any, write: Any) -> Any:
        return property(read, write)


class _Shim:
    """The shim's library, and its own functions."""

    Unary = _plain_prototype(_CDECL, _c.c_void_p, [_c.c_void_p])
    Destructor = _plain_prototype(_CDECL, None, [_c.c_void_p])
    Put = _plain_prototype(_CDECL, None, [_c.c_void_p, _c.c_void_p, _c.c_size_t])

    def __init__(self, library: str, **symbols: str) -> None:
        self.library, self.symbols = library, symbols
        self.engine = _ClassEngine()
        self.functions: dict[str, Any] = {}
        self.calls: dict[str, _Call] = {}

    def address(self, symbol: str) -> int:
        address: int = _LIBRARIES[self.library].address(self.symbols.get(symbol, symbol))
        return address

    def function(self, symbol: str, prototype: Any = Destructor) -> Any:
        if symbol not in self.functions:
            self.functions.setdefault(symbol, prototype(self.address(symbol)))
        return self.functions[symbol]

    def call(self, symbol: str) -> _Call:
        if symbol not in self.calls:
            call = _CALLS[symbol]()
            call.symbol = symbol
            self.calls.setdefault(symbol, call)
        return self.calls[symbol]


class _Frame:
    """What one call's arguments and results have to do with each other."""

    loan: Any = None  # owns the items that a getter lends
    texts: Any = None  # those that C++ has been given to keep, while it is given another

    def __init__(self, receiver: Any = None, lends: bool = False) -> None:
        self.shim, self.receiver, self.lends = _SHIM, receiver, lends
        self.held: list[Any] = []  # must outlive the call
        self.referred: list[Any] = []  # the objects whose addresses C++ sees
        self.relied_on: list[Any] = []  # those that a new object may go on using
        self.used: list[Any] = []
        self.given: list[Any] = []
        self.closures: list[Any] = []
        # Each is given the frame once the call has succeeded. Holding it would make a cycle.
        self.afterwards: list[Any] = []

    def use(self, target: Any) -> int:
        """Its address. If a callback or another thread closes it, that waits for the call's end."""
        each = target
        with _counting:
            while each is not None:
                each._calls_ += 1
                self.used.append(each)
                each = each._owner_
        return _address_of_object(target)

    def end(self) -> None:
        for each in self.used:
            with _counting:
                each._calls_ -= 1
            if each._state_ == _CLOSED:
                each._settle_()

    def hold_text(self, text: bytes) -> bytes:
        self.held.append(text if self.texts is None else self.texts.setdefault(text, text))
        held: bytes = self.held[-1]
        return held

    def hold_object(self, target: Any, type_: Any) -> None:
        if type_.hold != "copy" or type_.cls.is_view:
            self.held.append(target)
        if type_.hold != "copy":
            self.referred.append(target)
        # C++ would take a temporary for any other, so it is unlikely to keep its address.
        if not type_.converts or not type_.cls.copier:
            self.relied_on.append(target)

    def give(self, target: Any) -> None:
        target._cpp_.check_ownership(target)
        if any(each is target for each in self.given):
            raise ValueError(f"this {type(target).__qualname__} is given to C++ twice")
        self.given.append(target)

    def commit(self) -> None:
        """Nothing changes hands until every argument is known to be good."""
        for target in self.given:
            target._cpp_.give(target, self.receiver, _GIVEN)
        for closure in self.closures:
            closure.open()

    def take(self, type_: Any, raw: Any) -> Any:
        """Receives what C++ gave, and releases C++'s copy."""
        try:
            return type_.receive(raw, self)
        finally:
            if type_.wire is _Wire and raw.kept and not hasattr(type_, "hold"):
                self.shim.function("release")(raw.kept)

    def lenders(self) -> tuple[Any, ...]:
        return _lenders_among([self.receiver, *self.held], None) if self.lends else ()

    def receive_object(self, type_: Any, address: int) -> Any:
        cls, receiver = type_.cls, self.receiver
        if type_.hold in ("copy", "owned"):
            result = cls.own(address, type_.is_const)
            if self.lends and not cls.is_implemented(result):
                self.lend_to_new(result, receiver)
            return result
        state = _state_of_borrowed(type_, receiver)
        is_same = receiver is not None and receiver._address_ == address and receiver._cpp_ is cls
        if is_same and receiver._state_ == state:
            return receiver
        result = cls.borrow(address, state == _CONST)
        if self.loan is not None and not cls.is_implemented(result):
            result._owner_ = self.loan
        elif self.lends and not cls.is_implemented(result):
            result._owner_ = self.owner_of(receiver, address)
            result._needs_ = _lenders_among([receiver, *self.held], None) if self.held else None
        return result

    def owner_of(self, receiver: Any, address: int | None) -> Any:
        """The object that a result most likely points into, or None."""
        owners = [each for each in self.referred if address and each._cpp_.contains(each, address)]
        owners.append(receiver)
        owners += (
            each._owner_ if each._cpp_.is_view or each._cpp_.is_plain else each
            for each in self.referred
        )
        return next((_lender_of(each) for each in owners if each is not None), None)

    def lend_to_new(self, made: Any, receiver: Any) -> None:
        """Has a new object depend on what it was made from."""
        cls = made._cpp_
        lenders = _lenders_among([receiver, *self.held], cls)
        if cls.is_view:
            is_alike = receiver is not None and receiver._cpp_ is cls
            made._owner_ = receiver._owner_ if is_alike else self.owner_of(receiver, None)
        else:
            # An object does not rely on the one that it is a clone of.
            firm = (each for each in (receiver, *self.relied_on) if each is not None)
            _use(made, [each for each in firm if not each._cpp_.is_a(cls)])
            _keep(made, None, [each for each in lenders if isinstance(each, _Object)])
        made._needs_ = tuple(each for each in lenders if each is not made._owner_) or None


def _state_of_borrowed(type_: Any, receiver: Any) -> int:
    is_in_const = type_.hold == "member" and getattr(receiver, "_state_", 0) == _CONST
    return _CONST if type_.is_const or is_in_const else _OPEN


def _lenders_among(things: Sequence[Any], cls: Any) -> tuple[Any, ...]:
    """What a result must keep alive, if it may point into these things. `cls` is that of a new one.

    A lender of the same class hands on its own lenders, or `it = it.next()` would keep every
    earlier `it`. One that owns memory does so only if it was itself made from such a lender.
    """
    found = []
    for each in things:
        if not isinstance(each, _Object):
            found.append(each)
            continue
        lender: Any = each
        earlier = (lender._owner_, *(lender._needs_ or ()))
        if lender._cpp_ is cls and lender._destroy_ and (cls.is_view or cls.is_among(earlier)):
            found += earlier
        else:
            found.append(_holder_of(lender))
        # C++ may have copied the addresses out of a view, such as a struct of options.
        if (lender._cpp_.is_view or lender._cpp_ is cls) and lender._kept_:
            found += (one for kept, _ in lender._kept_.values() for one in kept)
    return tuple({id(each): each for each in found if each is not None}.values())


class _Call:
    """One function of the shim.

    Each parameter is (name, type), with its `retained_bytes` if C++ may keep it. Each word of `slots`
    is an argument of the C function, and ends in the number of any parameter that it belongs to.
    """

    symbol: str

    def __init__(
        self,
        declaration: str,
        slots: str,
        result: Any,
        *params: Any,
        receiver: str = "",
        constructs: str = "",
        is_const: bool = False,
        const_twin: str = "",
        lends: bool = False,
        replaces: bool = False,
        has_index: bool = False,
        lends_items: tuple[int, int] | None = None,
        ends_items: tuple[int, int] | None = None,
        never_blocks: bool = False,
        shape: int | None = None,
        doc: str = "",
    ) -> None:
        self.declaration, self.doc, self.result = declaration, doc, result
        self.slots = _slots_in(slots)
        self.names, self.types = [each[0] for each in params], [each[1] for each in params]
        self.retained = {at: each[2] for at, each in enumerate(params) if len(each) > 2}
        self.receiver = _scope(receiver)._cpp_ if receiver else None
        self.constructs = _scope(constructs)._cpp_ if constructs else None
        self.is_const, self.const_twin, self.lends = is_const, const_twin, lends
        self.replaces, self.never_blocks, self.shape = replaces, never_blocks, shape
        self.has_index, self.lends_items, self.ends_items = has_index, lends_items, ends_items
        self.function: Any = None

    def load(self) -> Any:
        types = [self.types[at].wire if kind == "whole" else _c.c_void_p for kind, at in self.slots]
        returned = None if ("result", -1) in self.slots else self.result.wire
        returned = _c.c_void_p if self.constructs else returned
        self.function = _plain_prototype(_CDECL, returned, types)(_SHIM.address(self.symbol))
        return self.function

    def arranged(self, arguments: Sequence[Any], named: dict[str, Any]) -> Sequence[Any] | None:
        """The arguments in order, or None if they are not for these parameters."""
        rest = self.names[len(arguments) :]
        if len(arguments) + len(named) != len(self.names) or any(n not in named for n in rest):
            return None
        return (*arguments, *map(named.__getitem__, rest)) if named else arguments

    def signature(self) -> str:
        """Its declaration, and the parameters that it has if it leaves the others their defaults."""
        return f"({', '.join(self.names)}): {self.declaration}"

    def receiver_address(self, frame: _Frame) -> int:
        cls: Any = self.receiver
        receiver = frame.receiver
        if not isinstance(receiver, _Object) or not receiver._cpp_.is_a(cls):
            raise TypeError(f"{self.declaration}: {_wrong_type(cls.name, receiver)}")
        target: Any = receiver
        address: int = target._cpp_.convert(frame.use(target), cls)
        if target._state_ == _CONST and not self.is_const:
            raise TypeError(f"{self.declaration}: this {type(target).__qualname__} is const")
        return address

    def send(self, arguments: Sequence[Any], frame: _Frame) -> tuple[list[Any], dict[int, Any]]:
        """Returns the arguments as they cross, and what C++ may go on using of each."""
        sent: list[Any] = []
        retained = {}
        try:
            for at, type_ in enumerate(self.types):
                start = len(frame.held)
                if self.retained:
                    frame.texts = self.texts_for(at, frame.receiver)
                sent.append(type_.send(arguments[at], frame))
                if at in self.retained:
                    retained[at] = frame.held[start:]
        except (TypeError, ValueError, OverflowError) as error:
            reason = str(error).removeprefix(": ")
            error.args = (f"argument '{self.names[len(sent)]}' of {self.declaration}: {reason}",)
            raise
        return sent, retained

    def texts_for(self, at: int, receiver: Any) -> Any:
        """A parameter that keeps all its arguments keeps equal text once."""
        if self.retained.get(at) != 0 or self.replaces or isinstance(self.types[at], _CppObject):
            return None
        is_valid = receiver is None or isinstance(receiver, _Object)
        return _kept_under(receiver, "texts", dict) if is_valid else None

    def invoke(self, receiver: Any, arguments: Sequence[Any], context: Any = None) -> Any:
        """A constructor builds its receiver, or a new object. An implementation has a `context`."""
        function = self.function or self.load()
        frame = _Frame(receiver if self.receiver or self.constructs else None, self.lends)
        if self.constructs:
            receiver = frame.receiver = self.constructs.blank() if receiver is None else receiver
            if receiver._state_ != _UNBUILT:
                raise ValueError(f"this {type(receiver).__qualname__} is already constructed")
        try:
            sent, retained = self.send(arguments, frame)
            # The result, the error, and a word for the copies of the arguments.
            out = (_Wire * 3)()
            words = [self.word(kind, at, sent, out, frame, context) for kind, at in self.slots]
            if context:
                frame.closures.append(context)
            frame.commit()
            result = (self.construct if self.constructs else self.run)(
                function, words, out, frame, retained
            )
            if out[2].data:
                _keep_copies(result, out[2].data)
            for action in frame.afterwards:
                action(frame)
            return result
        finally:
            frame.end()

    def word(self, kind: str, at: int, sent: Any, out: Any, frame: _Frame, context: Any) -> Any:
        if at >= 0:
            return sent[at] if kind == "whole" else getattr(sent[at], kind)
        if kind == "self":
            return self.receiver_address(frame)
        if kind in _OUT_OFFSETS:
            return _c.addressof(out) + _OUT_OFFSETS[kind]
        return None if kind == "place" else getattr(context, kind)

    def retain(self, at: int, things: list[Any], index: int, frame: Any) -> None:
        key = self.symbol, frame.receiver._address_ if self.receiver else 0, at, index
        if self.replaces:
            # The field's old value is in use until the call has replaced it.
            frame.afterwards.append(lambda frame: _keep(frame.receiver, key, things))
        elif self.retained[at]:
            _keep_recent(frame.receiver, key, things, self.retained[at])
        else:
            for each in things:
                holder = _holder_of(each) if isinstance(each, _Object) else each
                _keep(frame.receiver, id(holder), [each])

    def settle_items(self, start: int, index: int, frame: Any) -> None:
        if self.lends_items:
            offset, size = self.lends_items
            lender = _lender_of(frame.receiver) if self.receiver else None
            frame.loan = _lend_items(start + offset + index * size, lender)
        elif self.ends_items:
            offset, size = self.ends_items
            _end_loans(start + offset + index * size, size, not self.receiver)

    def run(self, function: Any, words: Any, out: Any, frame: Any, retained: Any) -> Any:
        index = words[bool(self.receiver)] if self.has_index else 0
        for at, things in retained.items():
            self.retain(at, things, index, frame)
        if self.lends_items or self.ends_items:
            self.settle_items(words[0] if self.receiver else 0, index, frame)
        raw = function(*words)
        _check_error(out[1])
        return frame.take(self.result, out[0] if self.result.wire is _Wire else raw)

    def construct(self, function: Any, words: Any, out: Any, frame: Any, retained: Any) -> Any:
        made, address = frame.receiver, function(*words)
        if out[1].data:
            made._collect_()  # it may have inherited from what it was given
        _check_error(out[1])
        made._address_ = made._token_ = address
        made._state_, made._destroy_ = _OPEN, made._cpp_.destructor_for(made)
        if self.lends or retained:
            frame.lend_to_new(made, None)
        return made


_OUT_OFFSETS = {"result": 0, "error": _c.sizeof(_Wire), "copies": 2 * _c.sizeof(_Wire)}


def _slots_in(text: str) -> list[tuple[str, int]]:
    pieces = (word.partition(":") for word in text.split())
    return [(kind, int(number or -1)) for kind, _, number in pieces]


def _check_error(error: Any) -> None:
    if error.data:
        message = _text_in(error)
        _SHIM.function("release")(error.kept)
        raise _CppError(message)


def _keep_copies(made: Any, kept: int) -> None:
    """The shim made C++ values of some arguments, and the new object may point into those."""
    copies: Any = _Leftover()
    copies._token_, copies._destroy_ = kept, _SHIM.function("release")
    if getattr(made, "_destroy_", None):
        _use(made, [copies])
        made._needs_ = (*(made._needs_ or ()), copies)
    else:
        _keep(None, kept, [copies])


class _Overloads:
    """The calls that share a name. An operator that none of them suits gives NotImplemented."""

    def __init__(self, name: str, symbols: Sequence[str], is_operator: bool = False) -> None:
        self.name, self.is_operator = name, is_operator
        self.calls: list[_Call] = [_SHIM.call(each) for each in symbols]

    def candidates(self, receiver: Any) -> list[_Call]:
        if getattr(receiver, "_state_", 0) != _CONST:
            return self.calls
        calls = [_SHIM.call(each.const_twin) if each.const_twin else each for each in self.calls]
        # With none, the call itself says what is wrong.
        return [each for each in calls if each.is_const or not each.receiver] or calls

    def choose(self, receiver: Any, arguments: Any, named: Any) -> tuple[Any, Any]:
        """The best call and its arguments in order, or two Nones."""
        pairs = ((each, each.arranged(arguments, named)) for each in self.candidates(receiver))
        possible = [pair for pair in pairs if pair[1] is not None]
        if len(possible) == 1 and not self.is_operator:
            return possible[0]
        best, lowest = (None, None), _UNSUITED
        for call, ordered in possible:
            rank = sum(type_.rank(each) for type_, each in zip(call.types, ordered or ()))
            if rank < lowest:
                best, lowest = (call, ordered), rank  # type: ignore[assignment]
        return best

    def refusal(self, arguments: Any, named: Any) -> TypeError:
        given = [type(each).__qualname__ for each in arguments]
        given += (f"{name}={type(each).__qualname__}" for name, each in named.items())
        choices = "".join(f"\n  {each.signature()}" for each in self.calls)
        return TypeError(f"{self.name}() cannot take ({', '.join(given)}); it takes:{choices}")

    def call(self, receiver: Any, arguments: Any, named: Any) -> Any:
        call, ordered = self.choose(receiver, arguments, named)
        if not call:
            if self.is_operator:
                return NotImplemented
            raise self.refusal(arguments, named)
        if call.receiver and isinstance(receiver, _Object) and receiver._cpp_.implemented:
            call = receiver._cpp_.undispatched(receiver, call)
        return call.invoke(receiver, ordered)
