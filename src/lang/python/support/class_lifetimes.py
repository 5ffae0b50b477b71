"""Two lifetimes that are shorter than an object's: that of a view which it may have kept, and that
of the items of one of its fields. See `retained_bytes` and `items_place` in model/api.h."""

from __future__ import annotations

import ctypes as _c
from collections.abc import Iterable
from typing import Any

from .arguments import _address_in
from .buffers import _buffer_memory
from .class_objects import _CLOSED, _OPEN, _counting, _keep, _kept_under, _Object
from .tables import _SHIM


class _Recent:
    """The memory that one parameter of a method was given lately, in two generations."""

    OVERHEAD = 256  # about what one more thing costs, apart from its own bytes

    def __init__(self, older: Iterable[Any] = ()) -> None:
        self.older, self.size = list(older), 0
        self.newer: list[Any] = []

    def add(self, things: Iterable[Any]) -> None:
        for each in things:
            self.newer.append(each)
            self.size += self.OVERHEAD + _extent_of(each).nbytes

    def trimmed(self, receiver: Any) -> _Recent:
        """This one is left whole, because a copy of the object may have it too."""
        count = receiver._cpp_.size // _c.sizeof(_c.c_size_t) if receiver is not None else 0
        words = set((_c.c_size_t * count).from_address(receiver._address_)) if count else ()
        return _Recent([*(each for each in self.older if _is_pointed_to(each, words)), *self.newer])


def _extent_of(thing: Any) -> memoryview:
    try:
        return memoryview(thing)
    except (TypeError, ValueError):
        return memoryview(b"")


def _is_pointed_to(thing: Any, words: Iterable[int]) -> bool:
    view = _extent_of(thing)
    if isinstance(thing, _Object) or not view.nbytes:
        # Its memory is not known, so it lasts as long as its generation.
        return False
    start = _address_in(thing) if isinstance(thing, bytes) else _buffer_memory(view).address
    return any(start <= word <= start + view.nbytes for word in words)


def _keep_recent(receiver: Any, key: Any, things: list[Any], most_bytes: int) -> None:
    recent = _kept_under(receiver, key, _Recent)
    if recent.size >= most_bytes:
        recent = recent.trimmed(receiver)
        _keep(receiver, key, [recent])
    recent.add(things)
    for each in things:
        if isinstance(each, _Object):
            recent.add(getattr(each, "_needs_", None) or ())


class _Loan(_Object):
    """Owns the items that one reading of a field has lent. It is closed when they are destroyed."""

    __slots__ = ()
    _is_loan_ = True
    complete: Any = None  # the subclass that has the engine's storage


# Weak references to the loans, under the address of their field. One whose field is in an item
# of another loan is also under that loan's negated id.
_loans: dict[int, dict[int, Any]] = {}


def _lend_items(place: int, lender: Any) -> Any:
    import _weakref

    if not _Loan.complete:
        _Loan.complete = type("_Loan", (_Loan, _SHIM.engine.storage), {"__slots__": ()})
    loan = _Loan.complete.__new__(_Loan.complete)
    loan._state_, loan._needs_ = _OPEN, (lender,)
    # It skips the loans above it, so that walking a linked list builds no chain to check.
    is_nested = isinstance(lender, _Loan)
    loan._owner_ = lender._owner_ if is_nested else lender
    keys = (place, -id(lender)) if is_nested else (place,)
    identity, loans, lock = id(loan), _loans, _counting

    def forget(_reference: Any) -> None:
        with lock:
            for key in keys:
                if loans.get(key, {}).pop(identity, None) and not loans[key]:
                    del loans[key]

    reference = _weakref.ref(loan, forget)
    with lock:
        for key in keys:
            loans.setdefault(key, {})[identity] = reference
    return loan


def _end_loans(start: int, size: int, is_variable: bool) -> None:
    """A variable's address is not known, but nothing in it belongs to an object of Python's."""
    places, ended = range(start, start + size), []
    with _counting:
        keys = (
            list(places) if size < len(_loans) else [key for key in list(_loans) if key in places]
        )
        for key in keys:
            for reference in list(_loans.get(key, {}).values()):
                loan = reference()
                if loan is None or loan._state_ == _CLOSED:
                    continue
                if not is_variable or loan._owner_ is None or not loan._owner_._destroy_:
                    loan._state_ = _CLOSED
                    ended.append(loan)
                    keys.append(-id(loan))
    for loan in ended:
        loan._settle_()
