"""Finds and opens libraries. docs/loading.md says how they behave."""

from __future__ import annotations

import ctypes as _c
import os as _os
import sys as _sys
from collections.abc import Iterator, Sequence
from typing import Any, Callable

from .linking import _definition, _file_of, _open_files
from .namespace import _lock
from .tables import _LIBRARIES, _SEARCH_FOLDERS, _SEARCH_ROOTS, _SEARCH_VARIABLES, _TARGET


class _LoadError(OSError):
    """A library cannot be loaded, or lacks a symbol."""


_LoadError.__name__ = _LoadError.__qualname__ = "LoadError"


def _machine() -> str:
    """The processor of this program, by the name that a target gives it."""
    if _os.name == "nt":
        here = "arm64" if "ARM64" in _sys.version else "amd64"
    else:
        here = _os.uname().machine
    here = {"amd64": "x86_64", "arm64": "aarch64", "ppc64le": "powerpc64le"}.get(here, here)
    # A 32-bit program may run on a 64-bit kernel.
    if _c.sizeof(_c.c_void_p) == 4 and here.startswith(("x86_64", "i686", "arm", "aarch64")):
        return "arm" if here.startswith("a") else "i386"
    return here


def _is_this_platform(system: str, machine: str, pointer_size: int) -> bool:
    is_same_system = _sys.platform.startswith(system) and pointer_size == _c.sizeof(_c.c_void_p)
    return is_same_system and machine == _machine()


def _check_platform() -> None:
    triple, system, machine, pointer_size = _TARGET
    # Other processors have several names, so a difference between those proves nothing.
    is_comparable = pointer_size == 8 and {machine, _machine()} & {"x86_64", "aarch64"}
    if not _is_this_platform(system, machine if is_comparable else _machine(), pointer_size):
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


def _try_to_open(path: str) -> bool:
    try:
        return bool(_open_files(path, 0x1100))
    except OSError:
        return False


class _Library:
    def __init__(
        self,
        name: str,
        system_names: Sequence[str],
        file_names: Sequence[str],
        advice: str,
        opens: Sequence[str] = (),
        needs: Sequence[str] = (),
        is_driver: bool = False,
        next_library: str | None = None,
        status: Callable[[], Any] | None = None,
        describe: Callable[[Any], bytes | None] | None = None,
    ) -> None:
        self.name, self.advice, self.is_driver = name, advice, is_driver
        self.system_names, self.file_names = system_names, file_names
        self.opens = opens  # the files that it opens by name while it runs
        self.needs = needs  # the libraries that it links, which only our search may find
        self.status, self.describe = status, describe
        self.next_library = next_library  # where to seek a symbol that this one lacks
        self.files: list[_c.CDLL] = []  # a linker script may name several
        self.path = ""
        self.failure = ""

    def candidates(self) -> Iterator[str]:
        for name in self.system_names:
            is_beside = name.startswith("$ORIGIN")
            yield _os.path.abspath(_os.path.dirname(__file__)) + name[7:] if is_beside else name
        for folder in _search_folders() if self.file_names else ():
            paths = (_os.path.join(folder, name) for name in self.file_names)
            yield from filter(_os.path.isfile, paths)

    def open(self, path: str) -> list[_c.CDLL]:
        # Windows' LOAD_LIBRARY_SEARCH_SYSTEM32, _DEFAULT_DIRS and _DLL_LOAD_DIR.
        search = 0x800 if self.is_driver else 0x1000
        if _os.path.dirname(path) and not path.startswith("@"):
            path, search = _os.path.abspath(path), search | 0x100
            # The library may need the others to load, but only a path says where they are.
            if _os.path.isfile(path):
                self.preload(path)
            return _open_files(path, search)
        files = _open_files(path, search)
        if self.opens and _os.path.dirname(found := _file_of(files[0])):
            self.preload(_os.path.abspath(found))
        return files

    def preload(self, library: str) -> None:
        """Loads the files that it opens by name. The system's loader would not look for them
        beside the library, but it does take a file of that name that is loaded already."""
        folders = [_os.path.dirname(library), *_search_folders()] if self.opens else []
        for pattern in self.opens:
            for folder in folders:
                if sum(map(_try_to_open, _expand(_os.path.join(folder, pattern)))):
                    break

    def check_version(self, path: str, files: list[_c.CDLL]) -> None:
        """A module that chooses its version replaces this, to refuse the files of another."""

    def load(self, path: str | None) -> None:
        if self.files:
            if path is not None and not self.is_from(path):
                raise _LoadError(f"the library '{self.name}' is already loaded from {self.path}")
            return
        _check_platform()
        for name in self.needs:
            _LIBRARIES[name].require()
        tried = {}
        for candidate in self.candidates() if path is None else [path]:
            try:
                files = self.open(candidate or _os.curdir)
            except OSError as error:
                tried[candidate] = str(error).removeprefix(f"{candidate}: ")
                continue
            self.check_version(candidate, files)
            self.files, self.path = files, candidate
            break
        if tried and not self.files:
            lines = "".join(f"  {name}: {reason}\n" for name, reason in tried.items())
            self.failure = f"cannot load the library '{self.name}'; tried:\n{lines}{self.advice}"
            raise _LoadError(self.failure)
        self.failure = ""

    def is_from(self, path: str) -> bool:
        is_file = _os.path.exists(path) and _os.path.exists(self.path)
        return path == self.path or (is_file and _os.path.samefile(path, self.path))

    def require(self) -> list[_c.CDLL]:
        with _lock:
            if self.failure:
                raise _LoadError(self.failure)
            self.load(None)
            return self.files or [_c.pythonapi if _os.name == "nt" else _c.CDLL(None)]

    def address(self, symbol: str, version: str | None = None) -> int:
        failures, places = [], []
        library: _Library | None = self
        while library:
            try:
                if address := _definition(library.require(), symbol, version):
                    return address
                places.append(library.path or "the running program")
            except _LoadError as error:
                failures.append(error)
            library = _LIBRARIES.get(library.next_library or "")
        name = f"{symbol}@{version}" if version else symbol
        if failures:
            raise _LoadError(f"{failures[0]}\n'{name}' needs that library")
        raise _LoadError(f"cannot find '{name}' in {', '.join(places)}")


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
