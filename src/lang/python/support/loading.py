"""Libraries, and the functions and variables in them. docs/loading.md says how they behave."""

from __future__ import annotations

import ctypes as _c
import os as _os
import sys as _sys
from collections.abc import Iterator, Sequence
from typing import Any, Callable

from .calls import _CFuncPtr, _is_pointer, _plain_prototype, _received
from .namespace import _define, _lock
from .records import _complete
from .tables import _LIBRARIES, _SEARCH_FOLDERS, _SEARCH_ROOTS, _SEARCH_VARIABLES, _SYMBOLS, _TARGET


class _LoadError(OSError):
    """A library cannot be loaded, or lacks a symbol."""


class _StatusError(Exception):
    """A function returned a failing status, which is `status`."""

    status: int


_LoadError.__name__ = _LoadError.__qualname__ = "LoadError"
_StatusError.__name__ = _StatusError.__qualname__ = "StatusError"


def _check_platform() -> None:
    triple, system, machine, pointer_size = _TARGET
    machines = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}
    # A 32-bit program may run on a 64-bit kernel.
    here = machines.get(_os.uname().machine) if _os.name == "posix" and pointer_size == 8 else None
    if (
        not _sys.platform.startswith(system)
        or pointer_size != _c.sizeof(_c.c_void_p)
        or here not in (None, machine)
    ):
        raise _LoadError(f"these bindings are for {triple}; generate them for this platform")


def _expand(pattern: str) -> list[str]:
    """What exists of a path with `*` in it, with the highest version first."""
    import glob
    import re

    found = glob.glob("*".join(map(glob.escape, pattern.split("*"))))
    found.sort(key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path))
    return found[::-1]


def _search_folders() -> Iterator[str]:
    if _os.name == "nt":
        yield from filter(_os.path.isabs, _os.environ.get("PATH", "").split(_os.pathsep))
    roots = [_os.environ.get(name, "") for name in _SEARCH_VARIABLES]
    # `python -m` puts the current folder on sys.path by its full name.
    roots += (each for each in _sys.path if not _is_current_folder(each))
    roots += (root for pattern in _SEARCH_ROOTS for root in _expand(pattern))
    for root in filter(_os.path.isabs, roots):
        for folder in _SEARCH_FOLDERS:
            yield from _expand(_os.path.join(root, folder))


def _is_current_folder(path: str) -> bool:
    return _os.path.isdir(path) and _os.path.samefile(path, _os.curdir)


class _Library:
    def __init__(
        self,
        name: str,
        system_names: Sequence[str],
        file_names: Sequence[str],
        advice: str,
        is_driver: bool = False,
        status: Callable[[], Any] | None = None,
        describe: Callable[[int], bytes | None] | None = None,
    ) -> None:
        self.name, self.advice, self.is_driver = name, advice, is_driver
        self.system_names, self.file_names = system_names, file_names
        self.status, self.describe = status, describe
        self.handle: _c.CDLL | None = None
        self.path = ""
        self.failure = ""
        self.waiting: list[Any] = []  # functions that were named before it was loaded

    def candidates(self) -> Iterator[str]:
        for name in self.system_names:
            is_beside = name.startswith("$ORIGIN")
            yield _os.path.abspath(_os.path.dirname(__file__)) + name[7:] if is_beside else name
        for folder in _search_folders() if self.file_names else ():
            paths = (_os.path.join(folder, name) for name in self.file_names)
            yield from filter(_os.path.isfile, paths)

    def open(self, path: str) -> _c.CDLL:
        # Windows' LOAD_LIBRARY_SEARCH_SYSTEM32, _DEFAULT_DIRS and _DLL_LOAD_DIR.
        search = 0x800 if self.is_driver else 0x1000
        if _os.path.dirname(path) and not path.startswith("@"):
            path, search = _os.path.abspath(path), search | 0x100
        return _c.CDLL(path, _c.RTLD_LOCAL, winmode=search)

    def load(self, path: str | None) -> None:
        if self.handle:
            if path is not None and not self.is_from(path):
                raise _LoadError(f"the library '{self.name}' is already loaded from {self.path}")
            return
        _check_platform()
        tried = {}
        for candidate in self.candidates() if path is None else [path]:
            try:
                self.handle, self.path = self.open(candidate or _os.curdir), candidate
                break
            except OSError as error:
                tried[candidate] = str(error).removeprefix(f"{candidate}: ")
        if tried and not self.handle:
            lines = "".join(f"  {name}: {reason}\n" for name, reason in tried.items())
            self.failure = f"cannot load the library '{self.name}'; tried:\n{lines}{self.advice}"
            raise _LoadError(self.failure)
        self.failure = ""
        while self.handle and self.waiting:
            function = self.waiting.pop()
            if isinstance(function, _Unbound):  # the running program may have had it
                function._try_to_bind_()

    def is_from(self, path: str) -> bool:
        is_file = _os.path.exists(path) and _os.path.exists(self.path)
        return path == self.path or (is_file and _os.path.samefile(path, self.path))

    def require(self) -> _c.CDLL:
        with _lock:
            if self.failure:
                raise _LoadError(self.failure)
            self.load(None)
            return self.handle or (_c.pythonapi if _os.name == "nt" else _c.CDLL(None))

    def address(self, symbol: str) -> int:
        try:
            return _c.addressof(_c.c_char.in_dll(self.require(), symbol))
        except _LoadError as error:
            raise _LoadError(f"cannot find '{symbol}': {error}") from None
        except ValueError:
            place = self.path or "the running program"
            raise _LoadError(f"cannot find '{symbol}' in {place}") from None


class _Unbound(_CFuncPtr):  # type: ignore[misc]
    """A function before its first call, when it becomes an ordinary ctypes function pointer."""

    _flags_ = 0

    def _bind_(self) -> None:
        _c.c_void_p.from_buffer(self).value = self._library_.address(self._symbol_)
        self.__class__ = self._prototype_

    def _try_to_bind_(self) -> _LoadError | None:
        try:
            _Unbound._bind_(self)
        except _LoadError as error:
            return error
        return None

    def __call__(self, *arguments: Any) -> Any:
        error = _Unbound._try_to_bind_(self)
        if not error:
            return self(*arguments)
        if not self._message_ and self._not_found_ is None:
            raise error
        text = _missing_texts.setdefault(str(error), _os.fsencode(str(error)))
        if self._message_ == "returned":
            return text
        if self._message_ == "stored" and arguments[1] is not None:
            place = _c.cast(self._prototype_._argtypes_[1].from_param(arguments[1]), _c.c_void_p)
            _c.cast(place.value or 0, _c.POINTER(_c.c_char_p))[0] = text
        return _received(self._prototype_._restype_, self._not_found_)


# C's messages last for ever, so ours must too.
_missing_texts: dict[str, bytes] = {}


def _forwarder(prototype: Any, library: _Library, symbol: str) -> Any:
    """An entry point for C, in case the function's address is taken before its first call."""

    def exact(type_: Any) -> Any:
        is_text = type_ in (_c.c_char_p, _c.c_wchar_p)
        return _c.c_void_p if is_text or _is_pointer(type_) else _complete(type_)

    def refuse() -> None:
        print(f"call has_function('{symbol}') before taking its address", file=_sys.stderr)
        _os.abort()

    result = exact(prototype._restype_)
    if prototype._is_variadic_ or (result and issubclass(result, _c.Structure)):
        return _c.CFUNCTYPE(None)(refuse)
    raw = _plain_prototype(prototype._flags_, result, map(exact, prototype._argtypes_))
    return raw(lambda *words: raw(library.address(symbol))(*words))


def _function(
    library_name: str,
    symbol: str,
    prototype: Any,
    not_found: int | None = None,
    message: str | None = None,
    doc: str | None = None,
) -> Any:
    library = _LIBRARIES[library_name]
    function = _Unbound()
    function.__name__, function.__doc__ = symbol, doc
    function._library_, function._symbol_, function._prototype_ = library, symbol, prototype
    function._not_found_, function._message_ = not_found, message
    if library.handle:
        function._try_to_bind_()
    else:
        library.waiting.append(function)
        function._forwarder_ = _forwarder(prototype, library, symbol)
        _c.memmove(_c.byref(function), _c.byref(function._forwarder_), _c.sizeof(function))
    return function


def _variable(library_name: str, symbol: str, type_: Any) -> Any:
    address = _LIBRARIES[library_name].address(symbol)
    if type_ is None or not _c.sizeof(_complete(type_)):
        is_array = type_ and issubclass(type_, _c.Array)
        return _c.cast(address, _c.POINTER(type_._type_ if is_array else type_))
    return type_.from_address(address)


def _load_library(library: str, path: str | _os.PathLike[str] | None = None) -> None:
    """Loads a library now, from `path` if it is given. Raises LoadError if it cannot."""
    if library not in _LIBRARIES:
        raise _LoadError(f"there is no library '{library}'")
    with _lock:
        _LIBRARIES[library].load(None if path is None else _os.fsdecode(path))


def _has_library(library: str) -> bool:
    """Whether the library is loaded or can be."""
    try:
        return bool(_LIBRARIES[library].require())
    except (KeyError, _LoadError):
        return False


def _has_function(name: str) -> bool:
    """Whether the function or variable with this C name is in its library."""
    try:
        found = _define(name) if name in _SYMBOLS else None
    except _LoadError:
        return False
    return found is not None and not (isinstance(found, _Unbound) and found._try_to_bind_())


def _stored_text(function: Callable[..., Any], status: int) -> bytes | None:
    text = _c.c_char_p()
    function(status, _c.byref(text))
    return text.value


def _library_of(status: int) -> Any:
    """The one library that returns such statuses, or None."""
    enum = type(status) if hasattr(status, "_enumerators_") else getattr(status, "_enum", None)
    owners = [each for each in _LIBRARIES.values() if each.status and each.status() is enum]
    if not enum and not owners:
        owners = [each for each in _LIBRARIES.values() if each.status]
    return owners[0] if owners and (enum or len(owners) == 1) else None


def _check(status: int, library: str | None = None) -> None:
    """Raises StatusError, with the library's own message, unless the status is zero."""
    if status == 0:
        return
    owner = _LIBRARIES[library] if library else _library_of(status)
    described = owner and owner.describe and owner.describe(int(status))
    text = _os.fsdecode(described) if described else owner and owner.failure
    error = _StatusError(f"{status!r}: {text}" if text else repr(status))
    error.status = status
    raise error
