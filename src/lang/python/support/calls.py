"""Function pointers, callbacks, and records that are passed as words."""

from __future__ import annotations

import ctypes as _c
from typing import Any, Callable

from .records import _coerce, _value

_CFuncPtr: Any = _c._CFuncPtr  # type: ignore[attr-defined]
_prototypes: dict[tuple[Any, ...], Any] = {}
# C may hold on to a function for ever, and nothing else would keep its entry point alive.
_kept_callbacks: dict[tuple[Any, Any], Any] = {}


def _is_pointer(type_: Any) -> bool:
    return type_ is not None and issubclass(type_, (_c._Pointer, _CFuncPtr))


def _plain_prototype(flags: int, result: Any, params: Any) -> Any:
    body = {"_flags_": flags, "_restype_": result, "_argtypes_": tuple(params)}
    return type("function", (_CFuncPtr,), body)


def _received(type_: Any, value: Any) -> Any:
    return type_._check_retval_(value) if hasattr(type_, "_check_retval_") else value


class _Buffer(_c._Pointer):  # type: ignore[type-arg]
    """An `unsigned char *` parameter, which also takes Python's usual writable buffers."""

    _type_ = _c.c_ubyte

    @classmethod
    def from_param(cls, value: Any) -> Any:
        if isinstance(value, bytearray):
            return (_c.c_ubyte * len(value)).from_buffer(value)
        if isinstance(value, _c.Array) and value._type_ is _c.c_char:
            return value
        return _c.POINTER(_c.c_ubyte).from_param(value)


class _ConstBuffer(_Buffer):
    _type_ = _c.c_ubyte

    @classmethod
    def from_param(cls, value: Any) -> Any:
        return value if isinstance(value, bytes) else super().from_param(value)


def _returning_address(function: Callable[..., Any], result: Any) -> Callable[..., Any]:
    return lambda *values: _c.cast(result.from_param(function(*values)), _c.c_void_p).value


class _FunctionPointer(_CFuncPtr):  # type: ignore[misc]
    """Made from an address, another function pointer, or a Python function for C to call."""

    _flags_ = 0

    def __new__(cls, target: Any = None) -> Any:
        if bind := getattr(target, "_bind_", None):
            bind()
        if isinstance(target, (_CFuncPtr, _c.c_void_p)):
            return _c.cast(target, cls)
        if not callable(target):
            return super().__new__(cls, target or 0)
        result, function = cls._restype_, cls._adapt_(target)
        if result is not None and issubclass(result, _c.Structure):
            raise TypeError("ctypes cannot return this record from a Python function")
        if _is_pointer(result):
            result, function = _c.c_void_p, _returning_address(function, result)
        if cls._is_variadic_:
            raise TypeError("a Python function cannot take C's variadic arguments")
        return cls(_plain_prototype(cls._flags_, result, cls._argtypes_)(function))

    @classmethod
    def _adapt_(cls, function: Callable[..., Any]) -> Callable[..., Any]:
        params = cls._argtypes_
        if not any(hasattr(each, "_check_retval_") for each in params):
            return function
        return lambda *values: function(*map(_received, params, values))

    @classmethod
    def from_param(cls, value: Any) -> Any:
        if type(value) is cls:
            return value
        if isinstance(value, _CFuncPtr) or not callable(value):
            return cls(value)
        if (cls, value) not in _kept_callbacks:
            _kept_callbacks.setdefault((cls, value), cls(value))
        return _kept_callbacks[cls, value]


_WORD_TYPES: dict[str, Any] = {
    "integer": _c.c_uint64,
    "double": _c.c_double,
    "float": _c.c_float,
    "copy": _c.c_void_p,
    "result": _c.c_void_p,
    "filler": _c.c_uint64,
    "float filler": _c.c_double,
}


def _padded_bytes(type_: Any, value: Any) -> bytes:
    return bytes(_coerce(type_, value)) + bytes(7)


def _from_bytes(type_: Any, data: Any) -> Any:
    return type_.from_buffer_copy(bytes(data).ljust(_c.sizeof(type_), b"\0"))


class _Flattened(_FunctionPointer):
    """Passes records as the words that C would put in registers and on the stack.

    Each word is (kind, the parameter that it comes from, its offset in that).
    """

    _flags_ = 0

    def __call__(self, *arguments: Any) -> Any:
        result_type, params = self._declared_
        if len(arguments) != len(params):
            raise TypeError(f"this function takes {len(params)} arguments, not {len(arguments)}")
        result = None
        words = []
        for kind, position, offset in self._words_:
            if kind == "param":
                words.append(arguments[position])
            elif kind == "result":
                result = _value(result_type)
                words.append(_c.byref(result))
            elif kind.endswith("filler"):
                words.append(0)
            elif kind == "copy":
                data = _padded_bytes(params[position], arguments[position])
                words.append(_c.byref(params[position].from_buffer_copy(data)))
            else:
                data = _padded_bytes(params[position], arguments[position])
                words.append(_WORD_TYPES[kind].from_buffer_copy(data, offset))
        returned = super().__call__(*words)
        if self._result_words_ == ():
            result = _value(result_type)
        elif self._result_words_:
            is_struct = len(self._result_words_) > 1
            result = _from_bytes(result_type, returned if is_struct else self._restype_(returned))
        return returned if result is None else _received(result_type, result)

    @classmethod
    def _adapt_(cls, function: Callable[..., Any]) -> Callable[..., Any]:
        result_type, params = cls._declared_

        def gather(*words: Any) -> Any:
            arguments: dict[int, Any] = {}
            pieces = dict.fromkeys(range(len(params)), b"")
            for (kind, position, _), word in zip(cls._words_, words):
                if kind == "param":
                    arguments[position] = word
                    del pieces[position]
                elif kind == "copy":
                    pieces[position] = _c.string_at(word, _c.sizeof(params[position]))
                elif kind in ("integer", "double", "float"):
                    pieces[position] += bytes(_WORD_TYPES[kind](word))
            for position, data in pieces.items():
                arguments[position] = _from_bytes(params[position], data)
            result = function(*(_received(each, arguments[at]) for at, each in enumerate(params)))
            if cls._result_words_:
                return cls._restype_.from_buffer_copy(_padded_bytes(result_type, result)).value
            if cls._words_ and cls._words_[0][0] == "result":
                _c.memmove(words[0], _padded_bytes(result_type, result), _c.sizeof(result_type))
                return words[0]
            return result

        return gather


def _flattened_body(
    result: Any, params: tuple[Any, ...], words: Any, result_words: tuple[str, ...] | None
) -> dict[str, Any]:
    returned = _c.c_void_p if words and words[0][0] == "result" else result
    if result_words is not None and len(result_words) < 2:
        returned = _WORD_TYPES[result_words[0]] if result_words else None
    elif result_words:
        fields = [(f"word{at}", _WORD_TYPES[kind]) for at, kind in enumerate(result_words)]
        returned = type("words", (_c.Structure,), {"_fields_": fields})
    return {
        "_restype_": returned,
        "_argtypes_": tuple(_WORD_TYPES.get(kind) or params[at] for kind, at, _ in words),
        "_declared_": (result, params),
        "_words_": words,
        "_result_words_": result_words,
    }


def _prototype(
    result: Any,
    *params: Any,
    words: tuple[tuple[str, int, int], ...] | None = None,
    result_words: tuple[str, ...] | None = None,
    is_variadic: bool = False,
    is_stdcall: bool = False,
) -> Any:
    key = (result, params, words, is_variadic, is_stdcall)
    if key not in _prototypes:
        body = {
            "__module__": __name__,
            "_flags_": 0 if is_stdcall else _c._FUNCFLAG_CDECL,  # type: ignore[attr-defined]
            "_restype_": result,
            "_argtypes_": params,
            "_is_variadic_": is_variadic,
        }
        if words is not None:
            body.update(_flattened_body(result, params, words, result_words))
        base = _FunctionPointer if words is None else _Flattened
        _prototypes[key] = type("function", (base,), body)
    return _prototypes[key]
