"""Idiomatic functions. For `status get(int *value, int which)` one is much like this:

    def get(self, which):
        value = c_int()
        status = raw(byref(value), which)
        if status not in successes:
            raise error(status)
        return value.value

The compiled engine has code of its own for the usual shapes, and leaves mistakes to this one.
"""

from __future__ import annotations

import builtins as _builtins
import ctypes as _c
from typing import Any, NoReturn

from .arguments import _is_integer, _Parameter, _parameter
from .idiom_parts import _Part, _Status
from .namespace import __dir__, __getattr__, _define, _lock
from .tables import _IDIOMS, _SYMBOLS

_GIVEN_USES = "value", "array", "call", "once", "kernel", "inout"
_MOST_ASKINGS = 16


def _signature_of(function: Any) -> Any:
    """Takes a function of either engine, or a translated one."""
    entry_point = getattr(function.__self__, "_entry_point_", function)
    return entry_point.__self__.signature


class _Idiom:
    """To the compiled engine it is both a symbol and that symbol's signature."""

    result = text = None

    def __init__(
        self,
        raw: Any,
        name: str,
        names: str,
        *parts: _Part | None,
        returns: str = "nothing",
        status: _Status | None = None,
        free: Any = None,
        room: int = 0,
        size_function: Any = None,
        is_asked: bool = False,
        too_short: int | None = None,
    ) -> None:
        self.raw, self.name, self.returns, self.status = raw, name, returns, status
        self.room, self.size_function, self.is_asked = room, size_function, is_asked
        self.too_short, self.returned = too_short, _Part("text", free=free)
        self._entry_point_, self.signature = getattr(raw.__self__, "_entry_point_", None), self
        self.parts = [part or _Part("value") for part in parts]
        checks = _signature_of(raw).parameters(name, names.split())
        for part, check in zip(self.parts, checks):
            part.start(check)
        self.given = [at for at, part in enumerate(self.parts) if part.use in _GIVEN_USES]
        self.names = [names.split()[at] for at in self.given]

    def using(self, *uses: str) -> list[tuple[int, _Part]]:
        return [(at, part) for at, part in enumerate(self.parts) if part.use in uses]

    def fail(self, status: int) -> NoReturn:
        assert self.status
        raise self.status.error(self.name, status)

    def ask_size(self, *arguments: Any) -> int:
        size = _signature_of(self.size_function).params[-1]._type_()
        status = self.size_function(*arguments, _c.byref(size))
        if self.status and status not in self.status.successes:
            self.fail(status)
        # The size of a text may leave out its terminator.
        return int(size.value) + any(part.is_text for part in self.parts)

    # The source of the function. Parameter 2 is a2, its part is p2, and its length is n2.

    def count_source(self, part: _Part) -> str:
        if part.fixed:
            return str(part.fixed)
        return "room" if part.takes_room else f"p{part.count}.parameter.convert(a{part.count})"

    def preparing_lines(self) -> list[str]:
        arrays = self.using("array")
        lines = [f"a{at}, n{at} = p{at}.measure(a{at})" for at, _ in arrays]
        for at, _ in self.using("count"):
            lengths = [f"p{i}.counted(n{i})" for i, part in arrays if part.count == at]
            lines.append(f"a{at} = max(0, {', '.join(lengths)})")
        for at, part in arrays:
            is_exact = part.count is not None and self.parts[part.count].use == "count"
            lines.append(f"p{at}.check_length(n{at}, {self.count_source(part)}, {is_exact})")
        return lines + [f"a{at} = p{at}.kernel_arguments(a{at})" for at, _ in self.using("kernel")]

    def calling_lines(self) -> list[str]:
        lines, arguments = [], []
        for at, part in enumerate(self.parts):
            if part.use in ("out", "text", "status", "length", "inout"):
                start = {"length": "element(room)", "inout": f"cell_of(a{at})"}
                lines.append(f"o{at} = p{at}.{start.get(part.use, 'element()')}")
                arguments.append(f"byref(o{at})")
            elif part.use == "results":
                lines.append(f"o{at} = p{at}.new_results({self.count_source(part)})")
                is_nullable = part.takes_room and self.is_asked
                arguments.append(f"o{at} if room else None" if is_nullable else f"o{at}")
            else:
                arguments.append({"null": "None", "room": "room"}.get(part.use, f"a{at}"))
        lines.append(f"status = result = raw({', '.join(arguments)})")
        return lines + [f"status = o{at}.value" for at, _ in self.using("status")]

    def sizing_lines(self) -> list[str]:
        call = self.calling_lines()
        check = ["if status not in successes: fail(status)"] if self.status else []
        if self.size_function:
            given = ", ".join(f"a{at}" for at in self.given)
            return [f"room = _self_.ask_size({given})", *call, *check]
        if not self.is_asked:
            return [f"room = {self.room}", *call, *check]
        is_short = "False" if self.too_short is None else f"status == {self.too_short}"
        loop = [
            "room = 0",
            *call,
            *(each.replace("if ", f"if not {is_short} and ") for each in check),
        ]
        loop += [f"room = o{self.using('length')[0][0]}.value", *call, f"if not {is_short}: break"]
        return [f"for _ in range({_MOST_ASKINGS}):", *(f"    {each}" for each in loop), *check]

    def result_source(self) -> str:
        results = ["status"] if self.status and len(self.status.successes) > 1 else []
        results += {"value": ["result"], "text": ["returned.read_text(result)"]}.get(
            self.returns, []
        )
        lengths = [f", o{at}.value" for at, _ in self.using("length")]
        for at, part in self.using("out", "inout", "text", "results"):
            reader = {"text": "read_text", "results": "read_array"}.get(part.use, "read")
            results.append(f"p{at}.{reader}(o{at}{''.join(lengths) if part.takes_room else ''})")
        return ", ".join(results)

    def body_lines(self) -> list[str]:
        lines, callbacks = self.sizing_lines(), self.using("call", "once")
        for at, part in callbacks:
            ending = ["finally:", f"    end{at}()"]
            if part.use == "once":
                ending = ["except BaseException:", f"    end{at}()", "    raise"]
            start = [f"a{at}, end{at} = p{at}.lend(a{at})", "try:"]
            lines = [*start, *(f"    {each}" for each in lines), *ending]
        return [*self.preparing_lines(), *lines, f"return {self.result_source()}"]

    def method(self, name: str, names: list[str], doc: str | None) -> Any:
        scope: dict[str, Any] = {f"p{at}": part for at, part in enumerate(self.parts)}
        scope.update(__name__=__name__, raw=self.raw, byref=_c.byref, returned=self.returned)
        scope.update(fail=self.fail, successes=self.status and self.status.successes)
        heading = f"def call(_self_, /, {', '.join(f'a{at}' for at in self.given)}):"
        exec(compile("\n    ".join([heading, *self.body_lines()]), f"<{__name__}>", "exec"), scope)
        # The header's names are put in afterwards, where they can hide nothing.
        call = scope["call"]
        others = (f".{each}" for each in call.__code__.co_varnames[len(names) + 1 :])
        variables = ("_self_", *names, *others)
        call.__code__ = call.__code__.replace(co_varnames=variables, co_name=name)
        call.__name__, call.__qualname__, call.__doc__ = name, name, doc
        return call.__get__(self)

    # For the compiled engine

    def helper_for(self, part: _Part) -> _Parameter:
        helper: Any = part.known
        if part.use == "array":
            if part.element and _is_integer(part.element) and not part.is_written:
                helper = _parameter(part.element, "")
            helper.convert = part.measure_for_engine
        elif part.use == "kernel":
            helper.convert = part.kernel_argument
        elif part.is_record:
            helper.type, helper.convert = part.record_maker()
        else:
            helper.convert = getattr(part.element, "_check_retval_", None)
        return helper  # type: ignore[no-any-return]

    def parameters(self, _name: str, _names: list[str]) -> list[_Parameter]:
        """Those that are given, then a helper for each of C's, and then one for the status."""
        status: Any = _Parameter(
            self.status and getattr(self.status.type, "_check_retval_", int), ""
        )
        status.convert = self.fail
        given = [self.parts[at].parameter for at in self.given]
        return [*given, *map(self.helper_for, self.parts), status]

    def function(self, summary: str, native: Any = None) -> Any:
        doc = "\n\n".join(filter(None, (summary, self.raw.__doc__)))
        return (native or _Idiom.method)(self, self.name, self.names, doc)


class _Raw:
    """The functions in C's shapes, and all else that the module has."""

    def __getattr__(self, name: str) -> Any:
        value = _define(name)
        if name in _SYMBOLS:
            vars(self)[name] = value
        return value

    def __dir__(self) -> list[str]:
        return __dir__()


_plain_name = __getattr__
_idiomatic: dict[str, Any] = {}


def _idiomatic_name(name: str) -> Any:
    """The module's __getattr__. The code in this module goes on seeing C's shapes, through _m."""
    if name not in _IDIOMS:
        return _plain_name(name)
    with _lock:
        if name not in _idiomatic:
            _idiomatic[name] = _IDIOMS[name]()
    if not hasattr(_builtins, name):
        globals()[name] = _idiomatic[name]
    return _idiomatic[name]


globals()["__getattr__"] = _idiomatic_name
