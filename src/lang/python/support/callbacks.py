"""Function pointers, and Python functions that C calls."""

from __future__ import annotations

import ctypes as _c
import os as _os
import sys as _sys
from typing import Any, Callable

from .arguments import _address_in, _entry_point, _is_integer, _parameter
from .buffers import _pointee
from .calls import (
    _WORD_TYPES,
    _from_bytes,
    _padded_bytes,
    _plain_prototype,
    _Signature,
)
from .handles import (
    _POINTERS,
    _CFuncPtr,
    _checked_address,
    _text_at,
    _text_class,
    _unmarked,
    _WideString,
)

_SMALLEST_PAGE = 4096
_prototypes: dict[tuple[Any, ...], Any] = {}
# C may hold on to a function or a text for ever, and nothing else would keep it alive.
_kept_callbacks: dict[tuple[Any, Any], Any] = {}
_kept_texts: dict[Any, Any] = {}
# How many Python functions C may call. While it is zero, a compiled call of C++ may keep the GIL.
# All generated modules share it, because a call through one may wait for a callback of another's.
_callback_count: _c.c_int = vars(_sys).setdefault("_sdkbind_callback_count", _c.c_int())


def _expect_callbacks_for_good() -> None:
    _callback_count.value |= 1 << 30


def _report(error: BaseException) -> None:
    """Gives the error to sys.unraisablehook, as ctypes does with one from a callback."""

    def callback() -> None:
        raise error

    _c.PYFUNCTYPE(None)(callback)()


def _is_readable(address: int) -> bool:
    """Asks the system to copy a byte, since it reports a bad address where we would crash."""
    reader, writer = _os.pipe()
    try:
        return _os.write(writer, (_c.c_char * 1).from_address(address)) == 1
    except OSError:
        return False
    finally:
        _os.close(reader)
        _os.close(writer)


def _open_ended_text_at(cls: Any, address: int | None) -> Any:
    """Like _text_at, but also stops where memory does, in case the text has no terminator."""
    if not address:
        return None
    unit = _c.sizeof(_c.c_wchar) if cls is _WideString else 1
    end = address
    while end % _SMALLEST_PAGE or _is_readable(end):
        page = _c.string_at(end, -end % _SMALLEST_PAGE or _SMALLEST_PAGE)
        units: Any = page if unit == 1 else memoryview(page).cast("H" if unit == 2 else "I")
        if 0 in units:
            return _text_at(cls, address)
        end += len(page)
    # What follows wide text may not be characters at all.
    memory = _c.string_at(address, end - address)
    text = cls(memory if unit == 1 else memory.decode(f"utf-{8 * unit}", "replace"))
    text.address = address
    return text


def _arriving(declared: Any, has_integer: bool) -> tuple[Any, Any]:
    """The type that ctypes reads a callback's argument as, and what finishes it or None."""
    type_, mark = _unmarked(declared)
    if mark == "counted":
        return _c.POINTER(_pointee(type_)), None
    text = _text_class(type_, mark)
    if text:
        # An integer may be the length, as in expat, or something else, such as a line number.
        read = _open_ended_text_at if has_integer else _text_at
        return _c.c_void_p, lambda address: read(text, address)
    return type_, getattr(type_, "_check_retval_", None)


def _leaving(signature: _Signature) -> Callable[[Any], Any]:
    """Checks a callback's result, and makes a number of a pointer."""
    if signature.result is None:
        return lambda _: None
    convert = _parameter(signature.declared_result, "a callback's result").convert

    def address(value: Any) -> int:
        converted = convert(value)
        if isinstance(value, (str, bytes)) and not hasattr(value, "_goes_by_address_"):
            converted = _kept_texts.setdefault((signature.result, value), converted)
        return _address_in(converted)

    if issubclass(signature.result, _c.c_longdouble):
        return lambda value: convert(getattr(value, "value", value))
    return address if issubclass(signature.result, _POINTERS) else convert


def _taking_words(signature: _Signature, function: Callable[..., Any]) -> Callable[..., Any]:
    """Puts records together from their words, and takes the result apart."""
    params, result_type, returned = signature.params, signature.result, signature.returned_type()

    def gather(*words: Any) -> Any:
        arguments: dict[int, Any] = {}
        pieces = dict.fromkeys(range(len(params)), b"")
        for (kind, position, _), word in zip(signature.words or (), words):
            if kind == "param":
                arguments[position] = word
                del pieces[position]
            elif kind == "copy":
                pieces[position] = _c.string_at(word, _c.sizeof(params[position]))
            elif kind in ("integer", "double", "float"):
                pieces[position] += bytes(_WORD_TYPES[kind](word))
        for position, data in pieces.items():
            arguments[position] = _from_bytes(params[position], data)
        result = function(*(arguments[at] for at in range(len(params))))
        if signature.result_words:
            return returned.from_buffer_copy(_padded_bytes(result)).value
        if signature.returns_through_pointer:
            _c.memmove(words[0], _padded_bytes(result), _c.sizeof(result_type))
            return words[0]
        return result

    return gather


def _callback(signature: _Signature, function: Callable[..., Any]) -> Any:
    """An entry point that C can call. If the function raises, C gets zero."""
    result, returned = signature.result, signature.returned_type()
    if returned is not None and issubclass(returned, _c.Structure):
        raise TypeError("ctypes cannot return this record from a Python function")
    if signature.is_variadic:
        raise TypeError("a Python function cannot take C's variadic arguments")
    has_integer = any(_is_integer(each) for each in signature.params)
    arriving = [_arriving(each, has_integer) for each in signature.declared_params]
    types, finishers = [each[0] for each in arriving], [each[1] for each in arriving]
    needs_finishing, leave = any(finishers), _leaving(signature)
    is_record = result is not None and issubclass(result, (_c.Structure, _c.Union))

    def guarded(*values: Any) -> Any:
        try:
            if needs_finishing:
                pairs = zip(finishers, values)
                return leave(
                    function(*[finish(each) if finish else each for finish, each in pairs])
                )
            return leave(function(*values))
        except BaseException as error:
            _report(error)
            return _from_bytes(result, b"") if is_record else 0

    if returned is not None and issubclass(returned, _POINTERS):
        returned = _c.c_void_p
    if signature.words is None:
        return _plain_prototype(signature.flags, returned, types)(guarded)
    types = [_WORD_TYPES.get(kind) or types[at] for kind, at, _ in signature.words]
    return _plain_prototype(signature.flags, returned, types)(_taking_words(signature, guarded))


class _FunctionPointer(_CFuncPtr):  # type: ignore[misc]
    """Made from an address, another function pointer, or a Python function for C to call."""

    _flags_ = 0
    _signature_: _Signature

    def __new__(cls, target: Any = None) -> Any:
        if isinstance(target, (_CFuncPtr, _c.c_void_p)):
            return _c.cast(target, cls)
        address = _entry_point(target)
        if address is None and callable(target):
            _expect_callbacks_for_good()
            return _c.cast(_callback(cls._signature_, target), cls)
        return super().__new__(cls, _checked_address(address or target or 0, "a function pointer"))

    @classmethod
    def from_param(cls, value: Any) -> Any:
        if type(value) is cls:
            return value
        if isinstance(value, _CFuncPtr) or not callable(value):
            return cls(value)
        if (cls, value) not in _kept_callbacks:
            _kept_callbacks.setdefault((cls, value), cls(value))
        return _kept_callbacks[cls, value]

    def __call__(self, *arguments: Any) -> Any:
        names = [f"arg{at + 1}" for at in range(len(self._signature_.params))]
        type(self).__call__ = self._signature_.checked("function", names)  # type: ignore[method-assign]
        return self(*arguments)

    def _call_(self, *arguments: Any) -> Any:
        if not self:
            raise ValueError("a null function pointer cannot be called")
        call = self.__dict__["_call_"] = self._signature_.raw_call(self)
        return call(*arguments)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("value", "errcheck", "restype", "argtypes"):
            raise AttributeError(f"a function pointer has no '{name}' to set")
        super().__setattr__(name, value)


def _prototype(
    result: Any,
    *params: Any,
    words: tuple[tuple[str, int, int], ...] | None = None,
    result_words: tuple[str, ...] | None = None,
    is_variadic: bool = False,
    is_stdcall: bool = False,
) -> Any:
    key = (result, params, words, result_words, is_variadic, is_stdcall)
    if key not in _prototypes:
        signature = _Signature(*key)
        body = {
            "__module__": __name__,
            "_flags_": signature.flags,
            "_restype_": signature.result,
            "_argtypes_": tuple(signature.params),
            "_signature_": signature,
        }
        _prototypes[key] = type("function", (_FunctionPointer,), body)
    return _prototypes[key]
