"""Inline functions and macros. Each is the text of a function `body`, compiled on first use.

A body works on machine values: an integer or an address is an int in the range of its C type, and a
record is bytes. Those have codes as in `struct`, with "R" for a record and "" for nothing. So the
codes "Pi>d" are those of a function that takes a pointer and an int, and returns a double.
"""

from __future__ import annotations

import ctypes as _c
import struct as _struct
from typing import Any, Callable, ClassVar

from .arguments import _address_in, _Integer
from .callbacks import _callback
from .calls import _CDECL, _plain_prototype, _received, _Signature
from .handles import _CData, _pointer_value, _raw_bytes, _text_at
from .namespace import _define
from .tables import _LIBRARIES


class _Machine:
    """What a body calls. Its scope has each of these names."""

    types: ClassVar[dict[str, Any]] = {
        **dict(zip("bBhH", (_c.c_int8, _c.c_uint8, _c.c_int16, _c.c_uint16))),
        **dict(zip("iIqQ", (_c.c_int32, _c.c_uint32, _c.c_int64, _c.c_uint64))),
        **dict(zip("fdP", (_c.c_float, _c.c_double, _c.c_size_t))),
    }
    known: ClassVar[dict[Any, Any]] = {}

    @staticmethod
    def value_of(code: str, value: Any) -> Any:
        """The machine value of what ctypes has returned, or is about to pass."""
        if code == "R":
            return _raw_bytes(value)
        if isinstance(value, (_CData, bytes)):
            return _struct.unpack(code, _raw_bytes(value))[0]
        return value if code in "fd" else int(value or 0)

    @staticmethod
    def quotient(a: int, b: int) -> int:
        return a // b if (a < 0) == (b < 0) else -(-a // b)

    @staticmethod
    def remainder(a: int, b: int) -> int:
        return a - b * _Machine.quotient(a, b)

    @staticmethod
    def divide(a: float, b: float) -> float:
        if b:
            return a / b
        is_negative_zero = str(b).startswith("-")
        return a * float("-inf" if is_negative_zero else "inf")

    @staticmethod
    def single(number: float) -> float:
        return _c.c_float(number).value

    @staticmethod
    def single_of_integer(number: int) -> float:
        """A double would round first. One bit in place of those that it lacks keeps the result."""
        size = abs(number)
        if size >> 53:
            size = size >> 11 << 11 | bool(size & 2047) << 11
        return _c.c_float(-size if number < 0 else size).value

    @staticmethod
    def swap_bytes(number: int, bits: int) -> int:
        return int.from_bytes(number.to_bytes(bits // 8, "little"), "big")

    @staticmethod
    def leading_zeros(number: int, bits: int) -> int:
        return bits - number.bit_length()

    @staticmethod
    def trailing_zeros(number: int, bits: int) -> int:
        return (number & -number).bit_length() - 1 if number else bits

    @staticmethod
    def count_ones(number: int, _bits: int) -> int:
        return bin(number).count("1")

    @staticmethod
    def storage(size: int, align: int) -> tuple[Any, int]:
        room = _c.create_string_buffer(size + align)
        return room, _c.addressof(room) + -_c.addressof(room) % align

    @staticmethod
    def text(code: str, units: Any) -> int:
        if (code, units) not in _Machine.known:
            _Machine.known.setdefault((code, units), (_Machine.types[code] * len(units))(*units))
        return _c.addressof(_Machine.known[code, units])

    @staticmethod
    def symbol(library: str, name: str, version: str | None = None) -> Any:
        return _LIBRARIES[library].address(name, version)

    @staticmethod
    def entry(name: str) -> int:
        """An address at which C can call a translation."""
        if name not in _Machine.known:
            function = _define(name)
            _Machine.known.setdefault(name, _callback(function.__self__.signature, function))
        return _pointer_value(_Machine.known[name])

    @staticmethod
    def function(name: str, codes: str) -> Any:
        if (name, codes) not in _Machine.known:
            target = _define(name).__self__
            if isinstance(target, _Translation):
                call = target.body
            else:  # either engine leads back to the symbol in this way
                call = _Machine.foreign(target._entry_point_.__self__, codes)
            _Machine.known[name, codes] = call
        return _Machine.known[name, codes]

    @staticmethod
    def foreign(symbol: Any, codes: str) -> Callable[..., Any]:
        taken, given = codes.split(">")
        makers = [
            _Machine.types.get(code) or symbol.signature.params[at].from_buffer_copy
            for at, code in enumerate(taken)
        ]

        def call(*values: Any) -> Any:
            result = symbol._call_(*[make(each) for make, each in zip(makers, values)])
            return _Machine.value_of(given, result) if given else None

        return call

    @staticmethod
    def function_at(address: int, codes: str) -> Any:
        if codes not in _Machine.known:
            taken, given = codes.split(">")
            params = [_Machine.types[code] for code in taken]
            _Machine.known[codes] = _plain_prototype(_CDECL, _Machine.types.get(given), params)
        return _Machine.known[codes](address)

    @staticmethod
    def scope() -> dict[str, Any]:
        names = {name: getattr(_Machine, name) for name in vars(_Machine) if name[0] != "_"}
        names.update({f"at_{code}": each.from_address for code, each in _Machine.types.items()})
        return {**names, "ctypes": _c, "os": __import__("os"), "__name__": __name__}


class _Translation:
    """Checks arguments as a function of a library does, and gives results in the same form."""

    def __init__(self, signature: _Signature, codes: str, source: str) -> None:
        self.signature = signature
        self.taken, self.given = codes.split(">")
        scope = _Machine.scope()
        exec(compile(source, f"<{__name__}>", "exec"), scope)
        self.body = scope["body"]

    def result(self, value: Any) -> Any:
        type_ = self.signature.result
        if self.signature.text:
            return _text_at(self.signature.text, value)
        data = value if self.given == "R" else _struct.pack(self.given, value)
        result = type_.from_buffer_copy(data)
        return _received(type_, result.value if _c._SimpleCData in type_.__bases__ else result)

    def method(self, name: str, names: list[str], doc: str | None) -> Any:
        scope = {"__name__": __name__, "body": self.body, "result": self.result}
        scope.update(address=_address_in, value_of=_Machine.value_of, single=_Machine.single)
        params, lines, values = [f"a{at}" for at in range(len(names))], [], []
        for a, code, parameter in zip(params, self.taken, self.signature.parameters(name, names)):
            scope[f"{a}_convert"] = parameter.convert
            if isinstance(parameter, _Integer):
                is_usual = f"type({a}) is int and {parameter.low} <= {a} <= {parameter.high}"
                values.append(f"{a} if {is_usual} else int({a}_convert({a}))")
                continue
            # The variable keeps alive what the address is in.
            lines.append(f"    {a} = {a}_convert({a})\n")
            is_pointer = code == "P" and not issubclass(parameter.type, _c.Structure)
            value = f"address({a})" if is_pointer else f"value_of({code!r}, {a})"
            values.append(f"single({value})" if code == "f" else value)
        call = f"body({', '.join(values)})"
        is_plain = not self.given or self.signature.result is _Machine.types.get(self.given)
        exec(
            f"def checked(_self_, /, {', '.join(params)}):\n{''.join(lines)}"
            f"    return {call if is_plain else f'result({call})'}\n",
            scope,
        )
        checked: Any = scope["checked"]
        checked.__code__ = checked.__code__.replace(co_varnames=("_self_", *names), co_name=name)
        checked.__name__ = checked.__qualname__ = name
        checked.__doc__ = doc
        return checked.__get__(self)


def _translated(
    name: str, prototype: Any, names: str, codes: str, source: str, doc: str | None = None
) -> Any:
    return _Translation(prototype._signature_, codes, source).method(name, names.split(), doc)
