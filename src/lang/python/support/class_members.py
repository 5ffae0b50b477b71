"""The members of classes and namespaces: methods, constructors, operators and fields."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from .class_calls import _Overloads
from .tables import _SHIM


class _Member:
    """Stands in a class until it is first used, and then puts the real member in its place."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self.make = make

    def __set_name__(self, owner: Any, name: str) -> None:
        self.owner, self.name = owner, name

    def resolve(self) -> Any:
        value = self.make(self.owner)
        type.__setattr__(self.owner, self.name, value)
        return value

    def __get__(self, target: Any, cls: Any = None) -> Any:
        value = self.resolve()
        return value.__get__(target, cls) if hasattr(type(value), "__get__") else value

    def __set__(self, target: Any, value: Any) -> None:
        self.resolve()
        setattr(target, self.name, value)


def _described(function: Any, overloads: Any) -> Any:
    texts = {each.declaration: "" for each in overloads.calls}
    texts.update({each.declaration: f"\n    {each.doc}" for each in overloads.calls if each.doc})
    function.__doc__ = "\n\n".join(declaration + doc for declaration, doc in texts.items())
    function.__qualname__, function.__name__ = overloads.name, overloads.name.rpartition(".")[2]
    function.overloads = overloads
    return function


def _functions(name: str, *symbols: str) -> Any:
    overloads = _Overloads(name, symbols)

    def function(*arguments: Any, **named: Any) -> Any:
        return overloads.call(None, arguments, named)

    return _SHIM.engine.function(_described(function, overloads))


def _method_of(overloads: Any) -> Any:
    def method(self: Any, /, *arguments: Any, **named: Any) -> Any:
        return overloads.call(self, arguments, named)

    return _described(method, overloads)


def _methods(cls: Any, name: str, *symbols: str, is_operator: bool = False) -> Any:
    overloads = _Overloads(name, symbols, is_operator)
    statics = [each.symbol for each in overloads.calls if not each.receiver]
    if len(statics) == len(symbols):
        return staticmethod(_functions(name, *symbols))
    method = _SHIM.engine.method(cls, _method_of(overloads))
    return _PartlyStatic(method, _functions(name, *statics)) if statics else method


class _PartlyStatic:
    """Overloads of which some need an object."""

    def __init__(self, method: Any, function: Any) -> None:
        self.method, self.function = method, function

    def __get__(self, target: Any, cls: Any = None) -> Any:
        return self.function if target is None else self.method.__get__(target, cls)


def _in_place(method: Any) -> Any:
    """Python assigns what `+=` returns, and C++ does not."""

    def update(self: Any, other: Any) -> Any:
        return NotImplemented if method(self, other) is NotImplemented else self

    return update


def _ordering(name: str, compare: Any, may_be_unordered: bool = False) -> Any:
    """Makes `__lt__` or the like of `<=>`, for which the shim gives 2 if there is no order."""

    def holds(self: Any, other: Any) -> Any:
        order = compare(self, other)
        if order is NotImplemented:
            return order
        return not (may_be_unordered and order == 2) and getattr(order, name)(0)

    return holds


def _constructors(owner: Any) -> Any:
    cls = owner._cpp_
    overloads = _Overloads(f"{cls.name}.__init__", cls.constructors)

    def initialise(self: Any, /, *arguments: Any, **named: Any) -> None:
        if getattr(self, "_cpp_", None) is not cls:
            raise TypeError(f"a {type(self).__qualname__} cannot be constructed as a {cls.name}")
        if cls.implementation and type(self) is not cls.type:
            cls.implementation.construct(self, arguments, named)
        elif overloads.calls:
            overloads.call(self, arguments, named)
        else:
            advice = "; derive a class from it" if cls.implementation else ""
            raise TypeError(f"{cls.name} has no constructor that Python may call{advice}")

    return _SHIM.engine.method(owner, _described(initialise, overloads))


def _copy_object(self: Any) -> Any:
    if type(self) is not self._cpp_.type or not self._cpp_.copier:
        raise TypeError(f"{type(self).__qualname__} cannot be copied")
    return _SHIM.call(self._cpp_.copier).invoke(None, [self])


def _iterate(self: Any) -> Iterator[Any]:
    """Goes from begin() to end(), as C++'s `for` does."""
    position, end = self.begin(), self.end()
    if not hasattr(position, "op_inc") or not hasattr(position, "op_deref"):
        raise TypeError(f"{type(self).__qualname__} is not iterable")
    while position != end:
        # What it gives may be inside the iterator, so each step has a new one.
        yield position.op_deref()
        position = _copy_object(position) if position._cpp_.copier else position
        position.op_inc()


class _FieldArray:
    """A field that is an array. Its elements are read and written where they are."""

    __slots__ = ("count", "read", "write")

    def __init__(self, read: Any, write: Any, count: int) -> None:
        self.read, self.write, self.count = read, write, count

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: Any) -> Any:
        places = range(self.count)[index]
        return list(map(self.read, places)) if isinstance(index, slice) else self.read(places)

    def __setitem__(self, index: Any, value: Any) -> None:
        if not self.write:
            raise TypeError("this array cannot be assigned to")
        places = range(self.count)[index]
        places, values = (places, list(value)) if isinstance(index, slice) else ([places], [value])
        if len(values) != len(places):
            raise ValueError(f"expected {len(places)} elements, not {len(values)}")
        for place, each in zip(places, values):
            self.write(place, each)

    def __eq__(self, other: Any) -> Any:
        is_sequence = isinstance(other, (list, tuple, _FieldArray))
        return self[:] == list(other[:]) if is_sequence else NotImplemented

    def __repr__(self) -> str:
        return repr(self[:])


def _cpp_field(cls: Any, name: str, *symbols: str, count: int = 0, doc: Any = None) -> Any:
    """`symbols` are those of its getter and of any setter."""
    is_static = not _SHIM.call(symbols[0]).receiver
    accessors = (
        _functions(name, each) if is_static else _method_of(_Overloads(name, [each]))
        for each in symbols
    )
    read, write = next(accessors), next(accessors, None)
    if count:
        read, write = _array_accessors(read, write, count)
    if is_static:
        return _StaticField(read, write)
    read.__doc__ = doc or read.__doc__
    return property(read, write) if count else _SHIM.engine.field(cls, read, write)


def _array_accessors(read: Any, write: Any, count: int) -> tuple[Any, Any]:
    def read_array(*target: Any) -> Any:
        assign = write and (lambda at, value: write(*target, at, value))
        return _FieldArray(lambda at: read(*target, at), assign, count)

    def write_array(*arguments: Any) -> None:
        read_array(*arguments[:-1])[:] = arguments[-1]

    return read_array, write and write_array


class _StaticField:
    """A static member, or a variable. The module calls the last two methods for one of its own."""

    def __init__(self, read: Any, write: Any) -> None:
        self._read_, self.write = read, write

    def __get__(self, _target: Any, _cls: Any = None) -> Any:
        return self._read_()

    def __set__(self, _target: Any, value: Any) -> None:
        self._write_(value)

    def _write_(self, value: Any) -> None:
        if not self.write:
            raise AttributeError("this variable cannot be assigned to")
        self.write(value)
