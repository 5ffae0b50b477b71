"""Finds the compiled engine, and makes its functions. native.h is the other half."""

from __future__ import annotations

import ctypes as _c
import os as _os
import sys as _sys
from typing import Any

from .arguments import _AlignedPointer, _Integer, _Parameter, _Pointer
from .buffers import _KINDS, _fitting_kinds
from .calls import _Signature
from .handles import _ByRef
from .loading import _LoadError
from .namespace import _Module, _set_module_class
from .records import _complete
from .symbols import _Symbol


def _engine_suffixes() -> list[str]:
    import _imp

    own, *others = _imp.extension_suffixes()
    is_free_threaded = "t-" in own or "td-" in own  # as in .cpython-313t-x86_64-linux-gnu.so
    return [own] if is_free_threaded or _sys.version_info < (3, 11) else [own, *others]


def _load_engine(stem: str, name: str, generation: int) -> Any:
    """The extension module beside this file, or None if it has not been built."""
    # importlib only wraps this, and importing it would add a twentieth to our own import.
    import _imp

    if "__file__" not in globals():
        return None
    start = _os.path.join(_os.path.dirname(_os.path.abspath(__file__)), stem)
    path = next(filter(_os.path.isfile, (start + each for each in _engine_suffixes())), None)
    if not path:
        return None
    name = f"{__package__}.{name}" if __package__ else name
    spec_class: Any = type(_sys.__spec__)
    engine = _imp.create_dynamic(spec_class(name, None, origin=path))
    if getattr(engine, "generation", None) != generation:
        raise ImportError(
            f"{path} was built for another generation of {__name__}; "
            f"build it again from {stem}.c, or delete it",
            path=path,
        )
    sample = _c.c_int()
    _c.get_errno()  # so that ctypes has made this thread's place for it
    is_usable = engine.start(
        sample, _c.addressof(sample), _c.byref(sample, 1), _ByRef, _c.Array, _c.set_errno
    )
    if hasattr(engine, "module_base"):
        _set_module_class(type("module", (_Module, engine.module_base), {}))
    return engine if is_usable else None


def _native_parameter(parameter: _Parameter) -> tuple[Any, ...]:
    """What the engine needs to let the usual values past, in the order of its Parameter."""
    low, high, target, referents, shortcuts, codes, size, align = 0, 0, None, set(), 0, "", 0, 1
    if isinstance(parameter, _Integer):
        low, high = max(parameter.low, -(2**63)), min(parameter.high, 2**63 - 1)
        size = _c.sizeof(parameter.type)
    elif isinstance(parameter, _Pointer):
        target, referents, element = parameter.target, parameter.referents, parameter.element
        allowed = parameter.takes_integer, parameter.takes_bytes, parameter.type is _c.c_char_p
        shortcuts = sum(each << bit for bit, each in enumerate((*allowed, parameter.is_const)))
        if _complete(element):
            size, align, kinds = _c.sizeof(element), _c.alignment(element), _fitting_kinds(element)
            codes = "".join(each for each in _KINDS if len(each) == 1 and _KINDS[each] in kinds)
        align = target._c_align_ if isinstance(parameter, _AlignedPointer) else align
    ways = parameter.convert, parameter.type, parameter.ways, target, referents
    return (*ways, low, high, shortcuts, codes, size, align)


def _native_result(signature: _Signature) -> tuple[Any, Any, Any]:
    """The class of text, the type of an object to fill, and what finishes a value. Each may be None."""
    result = signature.result
    is_object = result is not None and not issubclass(result, _c._SimpleCData)
    return signature.text, result if is_object else None, getattr(result, "_check_retval_", None)


def _native(engine: Any, shape: int, keeps_gil: bool = False) -> Any:
    """What makes a function that is called through the engine's code for this shape of call."""

    def make(symbol: _Symbol, name: str, names: list[str], doc: str | None) -> Any:
        methods: list[Any] = []

        def find() -> int:
            try:
                return symbol._entry_point_()
            except _LoadError:
                return 0

        # The other engine knows what to do if the function is missing or is called wrongly.
        def fall_back(*arguments: Any, **named: Any) -> Any:
            if not methods:
                methods.append(symbol.method(name, names, doc))
            return methods[0](*arguments, **named)

        parameters = tuple(map(_native_parameter, symbol.signature.parameters(name, names)))
        # Python reads a built-in function's signature from the start of its docstring.
        text = f"{name}({', '.join(names)})\n--\n\n{doc or ''}"
        callables = symbol._entry_point_, find, fall_back
        result = _native_result(symbol.signature)
        return engine.function(
            shape, keeps_gil, name, text, tuple(names), parameters, *callables, *result
        )

    return make if engine else None
