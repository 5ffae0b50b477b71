"""Function tables. docs/tables.md says how they behave."""

from __future__ import annotations

import ctypes as _c
from typing import Any, Callable

from .arguments import _address_in
from .loading import _LoadError
from .symbols import _Symbol
from .tables import _LIBRARIES


class _Slots:
    """The addresses that one table holds. To a _Symbol, this stands for a library."""

    def __init__(self, table: str, names: list[str], addresses: Any) -> None:
        self.table, self.names, self.addresses = table, names, addresses

    def find(self, name: str) -> int:
        is_known = name != "" and name in self.names
        return int(self.addresses[self.names.index(name)]) if is_known else 0

    def address(self, symbol: str, _version: str | None = None) -> int:
        if address := self.find(symbol):
            return address
        raise _LoadError(f"cannot find '{symbol}' in this {self.table}")


class _TableMember:
    """Becomes a function of the table that it is first read from, and of no other."""

    def __init__(
        self,
        symbol: str,
        prototype: Callable[[], Any],
        params: str,
        not_found: int | None = None,
        doc: str | None = None,
    ) -> None:
        self.symbol, self.prototype, self.params = symbol, prototype, params
        self.not_found, self.__doc__ = not_found, doc

    def __set_name__(self, _owner: type, name: str) -> None:
        self.name = name

    def __get__(self, table: Any, _owner: type | None = None) -> Any:
        if table is None:
            return self
        signature = self.prototype()._signature_
        found = _Symbol(table._slots_, self.symbol, None, signature, self.not_found, None)
        method = found.method(self.name, self.params.split(), self.__doc__)
        return table.__dict__.setdefault(self.name, method)


class _Table:
    """Each of its class methods makes a table in one of the ways that a loader can give one."""

    _names_: list[str]
    _count_: int
    # The library, and the member that gives the text of its statuses, if there is one.
    _describer_: tuple[str, str] | None

    def __new__(cls, *_: Any) -> Any:
        raise TypeError(f"a {cls.__name__} is made by its load method")

    @classmethod
    def _holding_(cls, addresses: Any) -> Any:
        table: Any = object.__new__(cls)
        table._slots_ = _Slots(cls.__name__, cls._names_, addresses)
        if cls._describer_:
            library, member = _LIBRARIES[cls._describer_[0]], cls._describer_[1]
            library.status = library.status or (lambda: None)
            library.describe = lambda status: getattr(table, member)(status)
        return table

    @classmethod
    def _resolved_(cls, resolve: Callable[[bytes, Any], Any], stores: bool) -> Any:
        addresses = (_c.c_size_t * cls._count_)()
        for slot, name in enumerate(cls._names_):
            result = resolve(name.encode(), _c.byref(addresses, slot * _c.sizeof(_c.c_size_t)))
            if not stores:
                addresses[slot] = _address_in(result)
        return cls._holding_(addresses)

    @classmethod
    def _returned_(cls, pointer: Any) -> Any:
        # The library's own struct is read only where it is used. An older one may be shorter.
        start = _address_in(pointer)
        return cls._holding_((_c.c_size_t * cls._count_).from_address(start)) if start else None

    @classmethod
    def _filled_(cls, fill: Callable[[Any], Any], has_result: bool) -> Any:
        addresses = (_c.c_size_t * cls._count_)()
        result = fill(addresses)
        return (cls._holding_(addresses), result) if has_result else cls._holding_(addresses)


def _table(
    name: str,
    doc: str,
    names: str,
    count: int,
    own_names: tuple[str, str, str],
    load: Callable[..., Any],
    members: dict[str, _TableMember],
    describer: tuple[str, str] | None = None,
) -> type:
    """`names` has the C name of what is in each slot, separated by commas."""
    own = (
        classmethod(load),
        lambda table, name: table._slots_.find(name) != 0,
        lambda table, name: table._slots_.find(name),
    )
    body = {"__module__": __name__, "__doc__": doc, "_describer_": describer}
    sizes = {"_names_": names.split(","), "_count_": count}
    return type(name, (_Table,), {**body, **sizes, **dict(zip(own_names, own)), **members})
