"""The functions and variables of libraries."""

from __future__ import annotations

import ctypes as _c
import os as _os
from typing import Any

from .arguments import _address_in, _entry_point, _stored
from .calls import _received, _Signature
from .handles import _pointer_value, _text_at, _text_class, _unmarked
from .loading import _Library, _LoadError
from .namespace import _define
from .records import _complete, _subclass
from .tables import _LIBRARIES, _SYMBOLS

# C's messages last for ever, so ours must too.
_missing_texts: dict[str, bytes] = {}


class _Symbol:
    """A function of a library, which is looked up when it is first called."""

    def __init__(
        self,
        library: _Library,
        symbol: str,
        version: str | None,
        signature: _Signature,
        not_found: int | None,
        message: str | None,
    ) -> None:
        self.library, self.symbol, self.version = library, symbol, version
        self.signature, self.not_found, self.message = signature, not_found, message
        self.pointer = _c.c_void_p()
        self._call_ = self.call_first

    def _entry_point_(self) -> int:
        address = self.pointer.value or self.library.address(self.symbol, self.version)
        self.pointer.value = address
        return address

    @property
    def _as_parameter_(self) -> _c.c_void_p:
        return _c.c_void_p(self._entry_point_())

    def call_first(self, *arguments: Any) -> Any:
        try:
            self._entry_point_()
        except _LoadError as error:
            if not self.message and self.not_found is None:
                raise
            return self.answer_for_missing(error, arguments)
        self._call_ = self.signature.raw_call(self.pointer)
        return self._call_(*arguments)

    def answer_for_missing(self, error: Exception, arguments: tuple[Any, ...]) -> Any:
        text = _address_in(_missing_texts.setdefault(str(error), _os.fsencode(str(error))))
        if self.message == "returned":
            return text
        if self.message == "stored" and _address_in(arguments[1]):
            _c.c_void_p.from_address(_address_in(arguments[1])).value = text
        return _received(self.signature.result, self.not_found)

    def method(self, name: str, names: list[str], doc: str | None) -> Any:
        """Unlike a function, a method refuses attributes such as `errcheck`, which would do nothing."""
        checked = self.signature.checked(name, names)
        checked.__doc__, checked._as_parameter_ = doc, self
        return checked.__get__(self)


def _function(
    library: str,
    symbol: str,
    prototype: Any,
    names: str = "",
    *,
    name: str | None = None,
    version: str | None = None,
    not_found: int | None = None,
    message: str | None = None,
    native: Any = None,
    doc: str | None = None,
) -> Any:
    """`native` makes the compiled engine's function, where there is one."""
    signature = prototype._signature_
    found = _Symbol(_LIBRARIES[library], symbol, version, signature, not_found, message)
    params = names.split() or [f"arg{at + 1}" for at in range(len(signature.params))]
    return (native or _Symbol.method)(found, name or symbol, params, doc)


def _address_of(function: Any) -> int:
    """The address of a function of the library. Raises LoadError if it is missing."""
    address = _entry_point(function)
    if address is None:
        raise TypeError(f"{function!r} is not a function of a library")
    return address


class _Variable:
    """Checks what is assigned to a variable's `value`, and refuses a misspelling of that."""

    _write_: Any

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if name == "contents" and isinstance(self, _c._Pointer):
            name, value = "value", _c.pointer(value)
        if name != "value" and self._write_ is not _refuse_to_write:
            raise AttributeError(f"a variable has no '{name}' to set; assign to its 'value'")
        self._write_(value)


def _refuse_to_write(_value: Any) -> None:
    raise AttributeError("this variable cannot be assigned to")


def _variable(
    library: str, symbol: str, declared: Any, is_const: bool = False, version: str | None = None
) -> Any:
    address = _LIBRARIES[library].address(symbol, version)
    type_, mark = _unmarked(declared)
    if type_ is None or not _c.sizeof(_complete(type_)):
        is_array = type_ and issubclass(type_, _c.Array)
        return _c.cast(address, _c.POINTER(type_._type_ if is_array else type_))

    # The cell keeps alive whatever a pointer in the variable is given.
    cell, convert = (type_ * 1).from_address(address), _stored(declared, f"variable '{symbol}'")
    text = _text_class(type_, mark)
    if is_const or not issubclass(type_, (_c.Structure, _c.Union, _c.Array)):
        type_ = _subclass(type_.__name__, _Variable, type_)
    if text:
        type_.value = property(lambda pointer: _text_at(text, _pointer_value(pointer)))
    if is_const and issubclass(type_, _c.Array):
        type_.__setitem__ = lambda _array, _index, value: _refuse_to_write(value)
    variable = type_.from_address(address)

    def write(value: Any) -> None:
        if isinstance(value, bytes) and isinstance(variable, _c.Array) and hasattr(variable, "raw"):
            variable.value = value
        else:
            cell[0] = convert(value)

    vars(variable)["_write_"] = _refuse_to_write if is_const else write
    return variable


def _has_function(name: str) -> bool:
    """Whether the function or variable with this C name is in its library."""
    if name not in _SYMBOLS:
        return False
    try:
        _entry_point(_define(name))
    except _LoadError:
        return False
    return True
