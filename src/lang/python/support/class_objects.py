"""C++ objects: who destroys each, when, and what it keeps alive until then.

An object is owned if it has a `_destroy_`, and borrowed if not. It may depend on others in four ways:

    _owner_  it points into that one, so it cannot be used once that is closed
    _needs_  memory and objects that must only not be collected
    _uses_   objects that its destructor may use. Even closing one waits for it, as `_users_` counts.
    _kept_   what its methods were given to keep. Collecting one waits for it, as `_keepers_` counts.

The counts are needed because Python finalises the objects of a cycle in any order. An object also
waits for the `_calls_` that are using it.
"""

from __future__ import annotations

import sys as _sys
from _thread import RLock as _RLock
from collections.abc import Iterable
from typing import Any

from .symbols import _address_of

# As in native_objects.h.
_UNBUILT, _OPEN, _CONST, _CLOSED, _GIVEN = range(5)

# What objects that Python does not own were given to keep, by their addresses.
_kept_for_good: dict[int, dict[Any, Any]] = {}


class _NoLock:
    def __enter__(self) -> None:
        pass

    def __exit__(self, *_error: object) -> None:
        pass


# The GIL guards the counts where there is one. A lock could be held while a collection waits for
# a thread of C++'s, which may be calling back.
_counting: Any = _NoLock() if getattr(_sys, "_is_gil_enabled", lambda: True)() else _RLock()


class _CppError(Exception):
    """C++ threw an exception."""

    def what(self) -> str:
        return str(self)


class _Ref:
    """An argument that the function may replace. Read its `value` after the call."""

    __slots__ = ("value",)
    __class_getitem__: Any = classmethod(lambda cls, _item: cls)

    def __init__(self, value: Any = None) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"Ref({self.value!r})"


_CppError.__name__ = _CppError.__qualname__ = "CppError"
_Ref.__name__ = _Ref.__qualname__ = "Ref"


class _Storage:
    """What an object holds. The compiled engine has a class with the same members."""

    __slots__ = (
        *(
            "__weakref__",
            "_address_",
            "_calls_",
            "_destroy_",
            "_is_dropped_",
            "_keepers_",
            "_kept_",
        ),
        *("_needs_", "_owner_", "_state_", "_token_", "_users_", "_uses_"),
    )

    def __new__(cls, /, *_arguments: Any, **_named: Any) -> Any:
        self: Any = object.__new__(cls)
        self._address_ = self._token_ = self._state_ = 0
        self._calls_ = self._users_ = self._keepers_ = self._is_dropped_ = 0
        self._destroy_ = self._owner_ = self._needs_ = self._uses_ = self._kept_ = None
        return self

    def __del__(self: Any) -> None:
        if self._destroy_:
            self._collect_()


class _Object:
    """The base of every C++ class. Objects are equal if they are the same one in C++."""

    __slots__ = ()
    _cpp_: Any
    # Python may have cleared the module's names by the time that the last objects are collected.
    _closed_, _lock_ = _CLOSED, _counting
    _is_loan_ = False  # see class_lifetimes.py

    def __enter__(self) -> Any:
        _address_of_object(self)
        return self

    def __exit__(self, *_error: object) -> None:
        _close_object(self)

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, _Object):
            return NotImplemented
        is_related = self._cpp_.is_a(other._cpp_) or other._cpp_.is_a(self._cpp_)
        address = getattr(other, "_address_", 0)
        return self is other or (is_related and self._address_ == address != 0)

    def __hash__(self: Any) -> int:
        return hash(self._address_)

    def __repr__(self: Any) -> str:
        is_open = _is_open(self)
        kind = "const " * (self._state_ == _CONST) + "borrowed " * (is_open and not self._destroy_)
        place = f"at {self._address_:#x}" if is_open else "(closed)"
        return f"<{kind}{type(self).__qualname__} {place}>"

    def __reduce_ex__(self, _protocol: Any) -> Any:
        raise TypeError(f"{type(self).__qualname__} cannot be copied or pickled")

    def _collect_(self: Any) -> None:
        self._is_dropped_ = 1
        self._settle_()

    def _settle_(self: Any) -> None:
        """Destroys it if it is due, and then whatever was waiting for that."""
        pending = [self]
        while pending:
            each = pending.pop()
            with self._lock_:
                is_due = each._state_ == each._closed_ or (each._is_dropped_ and not each._keepers_)
                if not is_due or each._users_ or each._calls_:
                    continue
                destroy, each._destroy_, each._state_ = each._destroy_, None, each._closed_
                each._calls_ += 1
            if destroy:
                destroy(each._token_)
            with self._lock_:
                each._calls_ -= 1
                uses, kept = each._uses_ or (), each._kept_ or {}
                each._uses_ = each._kept_ = each._needs_ = each._owner_ = None
                for used in uses:
                    used._users_ -= 1
                    pending.append(used)
                for _, counted in kept.values():
                    for other in counted:
                        other._keepers_ -= 1
                        pending.append(other)


class _Leftover(_Object, _Storage):
    """Holds what another object depends on, and has no class of its own."""

    __slots__ = ()


def _close_object(self: Any) -> None:
    """Destroys the object if Python owns it. Either way, this name for it can no longer be used."""
    if self._state_ in (_OPEN, _CONST) and (self._destroy_ or not self._cpp_.is_implemented(self)):
        self._state_ = _CLOSED
        self._settle_()


def _is_open(target: Any) -> bool:
    while target is not None and target._state_ in (_OPEN, _CONST):
        target = target._owner_
    return target is None


def _address_of_object(target: Any) -> int:
    if _is_open(target):
        address: int = target._address_
        return address
    reasons = {
        _UNBUILT: "has not been constructed; its __init__ must call super().__init__()",
        _CLOSED: "is closed",
        _GIVEN: "has been given to C++",
    }
    reason = reasons.get(target._state_, "belongs to an object that is gone")
    raise ValueError(f"this {type(target).__qualname__} {reason}")


def _lender_of(target: Any) -> Any:
    """What owns anything that is borrowed from this. A run of borrowed objects has just one."""
    return target if target._destroy_ or target._owner_ is None else target._owner_


def _holder_of(target: Any) -> Any:
    """The object whose life decides this one's."""
    lender = _lender_of(target)
    if not lender._is_loan_:
        return lender
    return target if lender._owner_ is None else lender._owner_


def _owned_among(things: Iterable[Any]) -> list[Any]:
    holders = (_holder_of(each) for each in things if isinstance(each, _Object))
    return [each for each in holders if each._destroy_ or isinstance(each, _Leftover)]


def _use(user: Any, things: Iterable[Any]) -> None:
    """Has the objects among these outlive the user, even if they are closed first."""
    used = tuple(each for each in _owned_among(things) if not _waits_for(user, each))
    with _counting:
        for each in used:
            each._users_ += 1
    if used:
        user._uses_ = (user._uses_ or ()) + used


def _waits_for(target: Any, other: Any) -> bool:
    """Whether it is destroyed only after the other. If each waited, neither would be."""
    if not target._users_ and not target._keepers_:
        return target is other
    found, seen = [other], {id(other)}
    for each in found:
        kept = (one for _, counted in (each._kept_ or {}).values() for one in counted)
        for one in (*(each._uses_ or ()), *kept):
            if one is target:
                return True
            if id(one) not in seen:
                seen.add(id(one))
                found.append(one)
    return target is other


def _kept_table(holder: Any) -> dict[Any, Any]:
    if holder is None or not holder._cpp_.sees_end_of(holder):
        return _kept_for_good.setdefault(0 if holder is None else holder._address_, {})
    table = holder._kept_ = holder._kept_ or {}
    return table


def _kept_under(keeper: Any, key: Any, make: Any) -> Any:
    """The one thing that is kept under the key. It is made if there is none yet."""
    table = _kept_table(None if keeper is None else _holder_of(keeper))
    return (table.get(key) or table.setdefault(key, ([make()], [])))[0][0]


def _keep(keeper: Any, key: Any, things: list[Any]) -> None:
    """Keeps things alive as long as the keeper, or for good, in place of those under the same key."""
    holder = None if keeper is None else _holder_of(keeper)
    things = [_holder_of(each) if isinstance(each, _Object) else each for each in things]
    things = [each for each in things if each is not holder]
    table, counted = _kept_table(holder), []
    if holder is not None and table is holder._kept_:
        counted = [each for each in _owned_among(things) if not _waits_for(holder, each)]
    with _counting:
        _, replaced = table.pop(key, ((), ()))
        if things:
            table[key] = things, counted
        for each in counted:
            each._keepers_ += 1
        for each in replaced:
            each._keepers_ -= 1
    for each in replaced:
        each._settle_()


def _bequeath(target: Any, heir: Any) -> None:
    """C++ is taking the object, so what that depends on must now last as long as the heir."""
    if target._uses_ or target._kept_ or target._needs_ or target._owner_ is not None:
        rest: Any = _Leftover()
        rest._uses_, rest._kept_, rest._needs_ = target._uses_, target._kept_, target._needs_
        rest._needs_, rest._is_dropped_ = (rest._needs_, target._owner_), 1
        target._uses_ = target._kept_ = None
        _keep(heir, id(rest), [rest])


def _checked_object(value: Any) -> Any:
    if not isinstance(value, _Object):
        raise TypeError(f"expected a C++ object, not {type(value).__name__}")
    _address_of_object(value)
    return value


def _class_of(cls: Any) -> Any:
    if not isinstance(cls, type) or not issubclass(cls, _Object):
        raise TypeError(f"expected a C++ class, not {cls!r}")
    return cls._cpp_


def _adopt(target: Any) -> Any:
    """Makes Python the owner of a borrowed object, such as one that a factory made. Returns it."""
    if not _checked_object(target)._destroy_:
        target._cpp_.take(target)
        lenders = (target._owner_, *(target._needs_ or ()))
        target._owner_, target._needs_ = None, lenders
        _use(target, lenders[:1])
        _keep(target, None, [each for each in lenders if isinstance(each, _Object)])
        for key, (things, _) in _kept_for_good.pop(target._address_, {}).items():
            _keep(target, key, things)
    return target


def _disown(target: Any) -> Any:
    """Leaves it to C++ to destroy the object, which Python then borrows. Returns it."""
    if _checked_object(target)._destroy_:
        target._cpp_.check_ownership(target)
        target._cpp_.give(target, None, _OPEN if target._state_ == _OPEN else _CONST)
    return target


def _cast(target: Any, cls: Any) -> Any:
    """The object as a base or a derived class, or None if it is not one of that class."""
    wanted = _class_of(cls)
    if target is None or _checked_object(target)._cpp_ is wanted:
        return target if isinstance(target, cls) else None
    address = target._cpp_.convert(target._address_, wanted)
    result = wanted.borrow(address, target._state_ == _CONST) if address else None
    if result is not None and not wanted.is_implemented(result):
        result._owner_, result._needs_ = _lender_of(target), target._needs_
    return result if isinstance(result, cls) else None


def _from_address(cls: Any, address: int | None) -> Any:
    """Borrows the object of this class that is at the address."""
    return _class_of(cls).borrow_at(address)


def _address_of_any(target: Any) -> int:
    """The address of a C++ object, or of a function of the library."""
    return _address_of_object(target) if isinstance(target, _Object) else _address_of(target)


def _size_of(cls: Any) -> int:
    """The size of a C++ class in bytes, or 0 if it is incomplete."""
    size: int = _class_of(cls).size
    return size
