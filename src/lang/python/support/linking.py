"""Does what the linkers would do for a C program on Linux. docs/loading.md gives the rules."""

from __future__ import annotations

import ctypes as _c
import os as _os
import sys as _sys
from collections.abc import Iterator, Sequence
from typing import Any

_MOST_NESTED_SCRIPTS = 4
_dl_functions: dict[str, Any] = {}


def _script_files(path: str) -> list[str]:
    """The libraries that a linker script names. There are none in any other file."""
    import re

    try:
        with open(path, "rb") as file:
            text = _os.fsdecode(file.read(4096))
    except OSError:
        return []
    words = re.split(r"""[\s,"'()]+""", re.sub(r"/\*.*?(\*/|\Z)", " ", text, flags=re.S))
    start = next((at for at, word in enumerate(words) if word in ("INPUT", "GROUP")), len(words))
    names = (f"lib{word[2:]}.so" if word.startswith("-l") else word for word in words[start:])
    return [name for name in names if ".so" in name and "\0" not in name]


def _open_files(path: str, search: int, depth: int = 0) -> list[_c.CDLL]:
    """Opens a library, or those of a linker script. `search` is for Windows."""
    try:
        return [_c.CDLL(path, _c.RTLD_LOCAL, winmode=search)]
    except OSError as error:
        script = path if "/" in path else str(error).partition(": ")[0]
        is_script = _os.name == "posix" and "/" in script and depth < _MOST_NESTED_SCRIPTS
        opened = []
        for name in _script_files(script) if is_script else ():
            for place in dict.fromkeys([_os.path.join(_os.path.dirname(script), name), name]):
                try:
                    opened += _open_files(place, search, depth + 1)
                    break
                except OSError:
                    continue
        if not opened:
            raise
        return opened


def _dl(name: str, *arguments: Any) -> int:
    """Calls a function of <dlfcn.h>. Each number is passed as a word, and str as a file's name."""
    if name not in _dl_functions:
        _dl_functions[name] = _c.CDLL(None)[name]
        _dl_functions[name].restype = _c.c_int if name in ("dladdr", "dlinfo") else _c.c_size_t
    words = (_c.c_size_t(each) if isinstance(each, int) else each for each in arguments)
    result: int = _dl_functions[name](
        *(_os.fsencode(each) if isinstance(each, str) else each for each in words)
    )
    return result


def _lookup(handle: int, symbol: str, version: str | None = None) -> int:
    if version and hasattr(_c.CDLL(None), "dlvsym"):
        return _dl("dlvsym", handle, symbol, version)
    return _dl("dlsym", handle, symbol)


class _LinkMap(_c.Structure):
    _fields_ = (
        ("offset", _c.c_size_t),
        ("name", _c.c_char_p),
        ("dynamic_section", _c.c_size_t),
        ("next", _c.c_size_t),
    )


def _link_map(handle: int) -> _LinkMap:
    address = _c.c_size_t()
    _dl("dlinfo", handle, 2, _c.byref(address))  # RTLD_DI_LINKMAP
    return _LinkMap.from_address(address.value)


def _file_of(library: _c.CDLL) -> str:
    """The path that the system's loader found, or "" where it does not say."""
    if _sys.platform == "win32":
        path = _c.create_unicode_buffer(1 << 15)
        _c.WinDLL("kernel32").GetModuleFileNameW(_c.c_void_p(library._handle), path, len(path))  # type: ignore[attr-defined]
        return path.value
    return _os.fsdecode(_link_map(library._handle).name) if _sys.platform == "linux" else ""


def _file_at(address: int) -> tuple[str, int]:
    """The name and the base address of the file that an address is in."""
    info = (_c.c_size_t * 4)()
    if not address or not _dl("dladdr", address, info):
        return "", 0
    return _os.path.basename(_os.fsdecode(_c.c_char_p(info[0]).value or b"")), info[1]


def _is_own(handle: int, address: int) -> bool:
    return bool(address) and _file_at(address)[1] == _file_at(_link_map(handle).dynamic_section)[1]


def _own_definition(path: str, symbol: str, version: str | None = None) -> int:
    """The address of a symbol that this file defines itself, if the file is loaded."""
    handle = _dl("dlopen", path, _os.RTLD_LAZY | _os.RTLD_NOLOAD)
    if not handle:
        return 0
    found = (_lookup(handle, symbol, each) for each in dict.fromkeys([version, None]))
    address = next((each for each in found if _is_own(handle, each)), 0)
    _dl("dlclose", handle)
    return address


def _stem(path: str) -> str:
    return _os.path.basename(path).partition(".")[0].rstrip("0123456789-_")


def _preloaded_files() -> list[str]:
    text = _os.environ.get("LD_PRELOAD", "")
    if _os.access("/etc/ld.so.preload", _os.R_OK):
        with open("/etc/ld.so.preload", "rb") as file:
            text += " " + _os.fsdecode(file.read())
    return text.replace(":", " ").split()


def _loaded_files(program: int) -> Iterator[str]:
    entry = _link_map(program)
    while entry.next:
        entry = _LinkMap.from_address(entry.next)
        if b"/" in (entry.name or b""):
            yield _os.fsdecode(entry.name)


def _interposed(own: int, path: str, symbol: str, version: str | None) -> int:
    """The definition that a linked program would reach, where the library's own is `own`."""
    program = _dl("dlopen", None, _os.RTLD_LAZY)
    first = _lookup(program, symbol)
    if first in (0, own):
        return own
    home = _file_at(own)[0] or path
    if own and not version and home.startswith("libc.so"):
        return first
    others = (each for each in _preloaded_files() if _stem(each) != _stem(home))
    best = next(filter(None, (_own_definition(each, symbol, version) for each in others)), own)
    if _is_own(program, first):
        # The program's may be a stub or a copy that leads to another build of the library.
        found = (_own_definition(each, symbol) for each in _loaded_files(program))
        if next(filter(None, found), best) == best:
            return first
    return best


def _definition(files: Sequence[_c.CDLL], symbol: str, version: str | None) -> int:
    """The address of a library's function or variable, or 0."""
    if _os.name == "nt":
        try:
            return _c.addressof(_c.c_char.in_dll(files[0], symbol))
        except ValueError:
            return 0
    own = next(filter(None, (_lookup(file._handle, symbol, version) for file in files)), 0)
    if _sys.platform != "linux" or not files[0]._name:
        return own
    return _interposed(own, files[0]._name, symbol, version)
