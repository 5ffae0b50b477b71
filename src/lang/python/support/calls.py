"""The engine that needs no compiler. It calls C through ctypes, from a function that checks first.

For `int get(int *value, unsigned which)` that function is much like this one:

    def get(self, value, which):
        return self._call_(
            value if type(value._obj) is c_int else convert(value),
            which if type(which) is int and 0 <= which < 2**30 else c_uint(convert(which)),
        )

ctypes is given no `argtypes`, whose conversions cost more than those tests.
"""

from __future__ import annotations

import ctypes as _c
from collections.abc import Sequence
from typing import Any, Callable

from .arguments import _Parameter, _parameter, _promoted
from .handles import _ByRef, _CFuncPtr, _text_at, _text_class, _unmarked
from .records import _value

_WORD_TYPES: dict[str, Any] = {
    "integer": _c.c_uint64,
    "double": _c.c_double,
    "float": _c.c_float,
    "copy": _c.c_void_p,
    "result": _c.c_void_p,
    "filler": _c.c_uint64,
    "float filler": _c.c_double,
}
# ctypes' flags for cdecl, and for saving errno and GetLastError.
_CDECL, _SAVES_ERRORS = 1, 8 | 16
_compiled_sources: dict[str, Any] = {}


def _plain_prototype(flags: int, result: Any, params: Any = None) -> Any:
    body = {"_flags_": flags | _SAVES_ERRORS, "_restype_": result}
    if params is not None:
        body["_argtypes_"] = tuple(params)
    return type("function", (_CFuncPtr,), body)


def _received(type_: Any, value: Any) -> Any:
    return type_._check_retval_(value) if hasattr(type_, "_check_retval_") else value


def _padded_bytes(value: Any) -> bytes:
    return bytes(value) + bytes(7)


def _from_bytes(type_: Any, data: Any) -> Any:
    return type_.from_buffer_copy(bytes(data).ljust(_c.sizeof(type_), b"\0"))


class _Converted:
    """The type of an argument that is ready for ctypes."""

    from_param = staticmethod(lambda value: value)


class _Signature:
    """A type of C function.

    If it passes records as words, each word is (kind, the parameter that it comes from, its offset
    in that). Those are what C would put in registers and on the stack.
    """

    def __init__(
        self,
        result: Any,
        params: tuple[Any, ...],
        words: tuple[tuple[str, int, int], ...] | None,
        result_words: tuple[str, ...] | None,
        is_variadic: bool,
        is_stdcall: bool,
    ) -> None:
        self.declared_result, self.declared_params = result, params
        self.result, self.params = _unmarked(result)[0], [_unmarked(each)[0] for each in params]
        self.words, self.result_words, self.is_variadic = words, result_words, is_variadic
        self.flags = 0 if is_stdcall else _CDECL
        self.text = _text_class(*_unmarked(result))
        self.returns_through_pointer = bool(words and words[0][0] == "result")
        self.raw_type: Any = None

    def returned_type(self) -> Any:
        """What ctypes is told that the function returns."""
        words = self.result_words
        if self.text or self.returns_through_pointer:
            return _c.c_void_p
        if words is None:
            return self.result
        if len(words) < 2:
            return _WORD_TYPES[words[0]] if words else None
        fields = [(f"word{at}", _WORD_TYPES[kind]) for at, kind in enumerate(words)]
        return type("words", (_c.Structure,), {"_fields_": fields})

    def raw_call(self, pointer: Any) -> Callable[..., Any]:
        """Calls what the ctypes pointer holds at the time, with arguments that were converted."""
        if not self.raw_type:
            # Some platforms pass variadic arguments apart, so ctypes must know where they start.
            fixed = [_Converted] * len(self.params) if self.is_variadic else None
            self.raw_type = _plain_prototype(self.flags, self.returned_type(), fixed)
        raw: Callable[..., Any] = self.raw_type.from_address(_c.addressof(pointer))
        return raw if self.words is None else lambda *values: self.call_in_words(raw, values)

    def call_in_words(self, raw: Any, values: Sequence[Any]) -> Any:
        result = None
        words = []
        for kind, position, offset in self.words or ():
            if kind == "param":
                words.append(values[position])
            elif kind == "result":
                result = _value(self.result)
                words.append(_c.byref(result))
            elif kind.endswith("filler"):
                words.append(_WORD_TYPES[kind]())
            elif kind == "copy":
                words.append(_c.byref(self.params[position].from_buffer_copy(values[position])))
            else:
                data = _padded_bytes(values[position])
                words.append(_WORD_TYPES[kind].from_buffer_copy(data, offset))
        returned = raw(*words)
        if self.result_words == ():
            result = _value(self.result)
        elif self.result_words:
            is_struct = len(self.result_words) > 1
            result = _from_bytes(self.result, returned if is_struct else raw._restype_(returned))
        return returned if result is None else _received(self.result, result)

    def parameters(self, function: str, names: Sequence[str]) -> list[_Parameter]:
        pairs = zip(self.declared_params, names)
        return [_parameter(each, f"{function}() argument '{name}'") for each, name in pairs]

    def checked(self, function: str, names: Sequence[str]) -> Any:
        """A method that checks its arguments, and passes them to its object's `_call_`."""
        scope = {"__name__": __name__, "ByRef": _ByRef, "promoted": _promoted}
        scope.update(text_at=_text_at, text=self.text)
        params, arguments = [f"a{at}" for at in range(len(names))], []
        for name, parameter in zip(params, self.parameters(function, names)):
            arguments.append(parameter.source.format(a=name, p=f"{name}_"))
            scope.update({f"{name}_{key}": each for key, each in parameter.shortcuts.items()})
        if self.is_variadic:
            params.append("*_more_")
            arguments.append("*map(promoted, _more_)")
        call = f"_call_({', '.join(arguments)})"
        source = (
            f"def checked(_self_, /, {', '.join(params)}):\n"
            "    _call_ = _self_._call_\n"
            f"    return {f'text_at(text, {call})' if self.text else call}\n"
        )
        if source not in _compiled_sources:
            _compiled_sources[source] = compile(source, f"<{__name__}>", "exec")
        exec(_compiled_sources[source], scope)
        # The header's names are put in afterwards, where they can hide nothing.
        checked: Any = scope["checked"]
        variables = ("_self_", *names, *checked.__code__.co_varnames[len(names) + 1 :])
        checked.__code__ = checked.__code__.replace(co_varnames=variables, co_name=function)
        checked.__name__ = checked.__qualname__ = function
        return checked
