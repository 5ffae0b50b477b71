"""Makes Python classes of C++'s classes, namespaces and enums. Each member is made on first use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .class_calls import _Shim
from .class_members import _copy_object, _iterate, _Member, _StaticField
from .class_objects import (
    _CONST,
    _OPEN,
    _bequeath,
    _holder_of,
    _Object,
)
from .class_types import _UNSUITED, _CppObject, _Enumeration
from .handles import _checked_address
from .namespace import _lock
from .tables import _SCOPES, _SHIM

_scopes: dict[str, Any] = {}


def _scope(key: str) -> Any:
    """The class for a C++ class, namespace or enum."""
    if key not in _scopes:
        with _lock:
            if key not in _scopes:
                _scopes[key] = _SCOPES[key](key)
    return _scopes[key]


class _Class:
    """What is known of a C++ class. Each ancestor is (its key, the upcast, the downcast or "")."""

    type: Any

    def __init__(
        self,
        key: str,
        name: str,
        size: int,
        align: int,
        ancestors: Sequence[tuple[str, str, str]] = (),
        destroy: str = "",
        share: str = "",
        copier: str = "",
        constructors: Sequence[str] = (),
        conversions: Sequence[str] = (),
        is_plain: bool = False,
        is_view: bool = False,
        implementation: Any = None,
    ) -> None:
        self.key, self.name, self.size, self.align = key, name, size, align
        self.ancestors = {_scope(each)._cpp_: casts for each, *casts in ancestors}
        self.destroy, self.share, self.copier = destroy, share, copier
        self.constructors, self.conversions = constructors, conversions
        self.is_plain, self.is_view, self.implementation = is_plain, is_view, implementation
        self.routed: list[Any] = []  # the compiled engine's side of its members
        self.implemented: dict[int, Any] = {}  # the objects of Python subclasses, by address

    def is_a(self, other: Any) -> bool:
        return other is self or other in self.ancestors

    def is_among(self, things: Iterable[Any]) -> bool:
        return any(getattr(each, "_cpp_", None) is self for each in things)

    def distance_to(self, ancestor: Any) -> int:
        between = (each for each in self.ancestors if each.is_a(ancestor))
        return sum(1 for _ in between)

    def contains(self, target: Any, address: int) -> bool:
        return bool(0 <= address - target._address_ < max(self.size, 1))

    def convert(self, address: int, wanted: Any) -> Any:
        """The address as a base or a derived class. It is None if the object is not one of that."""
        if wanted is self:
            return address
        if wanted in self.ancestors:
            return _SHIM.function(self.ancestors[wanted][0], _Shim.Unary)(address)
        for base, (_, downcast) in wanted.ancestors.items():
            if downcast and self.is_a(base):
                return _SHIM.function(downcast, _Shim.Unary)(self.convert(address, base))
        raise TypeError(f"C++ cannot tell whether a {self.name} is a {wanted.name}")

    def find_conversion(self, value: Any) -> tuple[int, Any, Any]:
        """The constructor that makes an object of the value, with its rank and its arguments."""
        choices = [(_SHIM.call(each), (value,)) for each in self.conversions]
        if self.is_plain and isinstance(value, tuple):  # as braces do in C++
            choices += ((_SHIM.call(each), value) for each in self.constructors)
        best: tuple[int, Any, Any] = _UNSUITED, None, ()
        # Many a constructor from `const char *` would crash on a null pointer.
        for call, arguments in () if value is None else choices:
            if len(call.types) != len(arguments):
                continue
            # One conversion never leads to another, but braces may nest.
            rank = sum(
                type_.rank_unconverted(each)
                if isinstance(type_, _CppObject) and each is value
                else type_.rank(each)
                for type_, each in zip(call.types, arguments)
            )
            if rank < best[0]:
                best = rank, call, arguments
        return best

    # Objects

    def blank(self) -> Any:
        return self.type.__new__(self.type)

    def borrow(self, address: int, is_const: bool) -> Any:
        if instance := self.implemented.get(address):
            return instance.target()
        target = self.blank()
        target._address_, target._state_ = address, _CONST if is_const else _OPEN
        return target

    def borrow_at(self, address: int | None) -> Any:
        address = _checked_address(address.__index__(), self.name) if address else None
        return self.borrow(address, False) if address else None

    def own(self, address: int, is_const: bool) -> Any:
        target = self.borrow(address, is_const)
        if not target._destroy_ and (self.destroy or self.is_implemented(target)):
            target._cpp_.take(target)
        return target

    def instance_of(self, target: Any) -> Any:
        instance = target._cpp_.implemented.get(target._address_)
        return instance if instance and instance.identity == id(target) else None

    def is_implemented(self, target: Any) -> bool:
        return self.instance_of(target) is not None

    def is_shared(self, target: Any) -> bool:
        instance = self.instance_of(target)
        shared = instance.drop_share if instance else _SHIM.function("release")
        return bool(target._destroy_ == shared)

    def sees_end_of(self, target: Any) -> bool:
        """Whether Python will know when the object is destroyed."""
        if not target._state_ or self.is_implemented(target):
            return True
        return bool(target._destroy_) and not self.is_shared(target)

    def destructor_for(self, target: Any) -> Any:
        is_subclass = self.implementation and type(target) is not self.type
        symbol = self.implementation.destroy if is_subclass else self.destroy
        return _SHIM.function(symbol) if symbol else None

    def take(self, target: Any) -> None:
        destroy = self.destructor_for(target)
        if not destroy:
            raise TypeError(f"{self.name} has no destructor that Python may call")
        target._token_, target._destroy_ = target._address_, destroy
        if instance := self.instance_of(target):
            instance.held = None

    def check_ownership(self, target: Any) -> None:
        if not target._destroy_ or self.is_shared(target):
            state = "shared" if target._destroy_ else "borrowed"
            raise ValueError(f"this {self.name} is {state}, so Python cannot give it away")

    def give(self, target: Any, heir: Any, state: int) -> None:
        target._destroy_ = None
        if instance := self.instance_of(target):
            instance.held = target
        else:
            _bequeath(target, heir)
            target._state_ = state

    def share_in(self, target: Any) -> Any:
        """A share that keeps the object alive. The first one takes over its destruction."""
        holder = _holder_of(target)
        if holder._cpp_.is_shared(holder):
            return holder._token_
        self.check_ownership(target)
        kept = _SHIM.function(self.share, _Shim.Unary)(target._address_)
        if instance := self.instance_of(target):
            instance.share(target, kept)
        else:
            _bequeath(target, None)
            target._token_, target._destroy_ = kept, _SHIM.function("release")
        return kept

    def receive_share(self, address: int | None, kept: int | None, is_const: bool) -> Any:
        target = self.borrow(address, is_const) if address else None
        instance = None if target is None else self.instance_of(target)
        if target is None or target._destroy_:
            _SHIM.function("release")(kept)
        elif instance:
            instance.share(target, kept)
        else:
            target._token_, target._destroy_ = kept, _SHIM.function("release")
        return target

    def undispatched(self, target: Any, call: Any) -> Any:
        """Python has found any override already, so a subclass's object is here through super()."""
        base = self.implementation.bases.get(call.symbol) if self.is_implemented(target) else None
        if base == "":
            raise NotImplementedError(f"{call.declaration} has no implementation in C++")
        return _SHIM.call(base) if base else call


class _ScopeType(type):
    """Assigning to a variable writes it. Python would only rebind the name, and C++ not know."""

    def __setattr__(cls, name: str, value: Any) -> None:
        home = next((each for each in cls.__mro__ if name in vars(each)), cls)
        member = vars(home).get(name)
        member = member.resolve() if isinstance(member, _Member) else member
        if isinstance(member, _StaticField):
            member._write_(value)
        elif "_is_bound_" in vars(cls) and not callable(value) and not hasattr(value, "__get__"):
            raise AttributeError(f"{cls.__qualname__}.{name} cannot be assigned to")
        else:
            super().__setattr__(name, value)

    def __init__(cls: Any, name: str, bases: Any, body: dict[str, Any], **named: Any) -> None:
        super().__init__(name, bases, body, **named)
        if "_is_bound_" in body or not issubclass(cls, _Object):
            return
        own = cls._cpp_
        # A base that C++ has twice is no ancestor, but is still inherited from.
        added = (each for each in cls.__mro__ if each not in own.type.__mro__)
        other = next((e for e in added if not own.is_a(vars(e).get("_cpp_", own))), None)
        if other:
            raise TypeError(f"{name} cannot derive from both {own.name} and {other.__qualname__}")
        if cls.__del__ is not own.type.__del__:
            cls.__del__ = _finalising(cls.__del__, own.type.__del__)


def _finalising(theirs: Any, ours: Any) -> Any:
    """A subclass's __del__ need not remember to destroy the object."""

    def finalise(self: Any) -> None:
        try:
            theirs(self)
        finally:
            ours(self)

    return finalise


def _scope_body(name: str, members: dict[str, Any], doc: str | None) -> dict[str, Any]:
    body: dict[str, Any] = {each: _Member(make) for each, make in members.items()}
    body.update(__module__=__name__, __qualname__=name, __doc__=doc, __slots__=(), _is_bound_=True)
    return body


def _namespace(name: str, members: dict[str, Any], doc: str | None = None) -> Any:
    def refuse(_cls: Any, *_arguments: Any) -> Any:
        raise TypeError(f"{name} is a namespace")

    body = {**_scope_body(name, members, doc), "__new__": refuse}
    return _ScopeType(name.rpartition(".")[2], (), body)


def _cpp_class(
    key: str, name: str, members: dict[str, Any], *facts: Any, doc: Any = None, **named: Any
) -> Any:
    cls = _Class(key, name, *facts, **named)
    body = {"__copy__": _copy_object, **_scope_body(name, members, doc), "_cpp_": cls}
    if "__eq__" in body:
        body["__hash__"] = None  # what is equal to it depends on its value, which may change
    # Python would otherwise iterate with `[]`, which has no end in C++.
    body["__iter__"] = _iterate if "begin" in body and "end" in body else None
    bases = [
        each for each in cls.ancestors if not any(each in one.ancestors for one in cls.ancestors)
    ]
    while True:
        types = tuple(each.type for each in bases) or (_Object, _SHIM.engine.storage)
        try:
            cls.type = _ScopeType(name.rpartition(".")[2], types, body)
            return cls.type
        except TypeError:
            # C++ allows orders of bases that Python does not. Only isinstance is the poorer.
            bases.pop()


def _cpp_enum(name: str, members: dict[str, int], is_scoped: bool = False, doc: Any = None) -> Any:
    import enum

    # Python's enums need a member. In C++ one that has none is a type of integer.
    family: Any = getattr(enum, "ReprEnum", enum.Enum) if members else object

    class Base(_Enumeration, family):  # type: ignore[misc]
        @classmethod
        def _missing_(cls: Any, value: Any) -> Any:
            if not isinstance(value, int):
                return None
            unnamed: Any = int.__new__(cls, value)
            unnamed._name_, unnamed._value_ = None, int(value)
            return unnamed

        def __repr__(self: Any) -> str:
            return f"{name}.{self._name_}" if members and self._name_ else f"{name}({int(self)})"

    made: Any = Base
    if members:
        made = made("Enum", members)
    else:
        made._value2member_map_ = {}
    made.__module__, made.__qualname__, made.__name__ = __name__, name, name.rpartition(".")[2]
    made.__doc__, made._is_scoped_ = doc, is_scoped
    return made
