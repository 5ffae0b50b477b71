"""Chooses among the versions and targets that one module was generated for."""

from __future__ import annotations

import ctypes as _c
import os as _os
import sys as _sys
from typing import Any, Callable

from .loading import _load_library, _LoadError, _search_folders, _try_to_open


def _is_this_platform(system: str, machine: str, pointer_size: int) -> bool:
    if _os.name == "nt":
        here = "arm64" if "ARM64" in _sys.version else "amd64"
    else:
        here = _os.uname().machine
    size = _c.sizeof(_c.c_void_p)
    here = {"amd64": "x86_64", "arm64": "aarch64", "ppc64le": "powerpc64le"}.get(here, here)
    # A 32-bit program may run on a 64-bit kernel.
    if size == 4 and (here in ("x86_64", "i686") or here.startswith(("arm", "aarch64"))):
        here = "arm" if here.startswith("a") else "i386"
    return _sys.platform.startswith(system) and (machine, pointer_size) == (here, size)


def _installed_variant(variants: list[Any]) -> Any:
    """The one whose library the loader would reach first, or else the newest."""
    named = getattr(_sys.modules.get(__package__ or ""), "_first_path_", None)
    for variant in variants if named else ():
        if _os.path.basename(_os.fsdecode(named or "")) in variant["all_files"]:
            return variant
    for variant in variants:
        if any(map(_try_to_open, variant["system_names"])):
            return variant
    for name in "variables", "roots", "folders":
        places = dict.fromkeys(place for variant in variants for place in variant[name])
        globals()[f"_SEARCH_{name.upper()}"] = list(places)
    for folder in _search_folders():
        for variant in variants:
            if any(_os.path.isfile(_os.path.join(folder, name)) for name in variant["files"]):
                return variant
    return variants[0]


def _refusing_files(names: set[str], version: str) -> Callable[..., None]:
    load = _load_library

    def load_library(library: str, path: str | _os.PathLike[str] | None = None) -> None:
        """Loads a library now, from `path` if it is given. Raises LoadError if it cannot."""
        if path is not None and _os.path.basename(_os.fsdecode(path)) in names:
            raise _LoadError(f"{_os.fsdecode(path)} is not of {version}, which is in use already")
        load(library, path)

    return load_library


def _choose_variant(variants: list[Any]) -> int:
    """Returns a position in the list, which starts with the oldest."""
    fitting = [each for each in reversed(variants) if _is_this_platform(*each["platform"])]
    if not fitting:
        triples = ", ".join(dict.fromkeys(each["triple"] for each in variants))
        raise ImportError(f"{__name__} was not generated for this platform, only for {triples}")
    chosen = _installed_variant(fitting) if fitting[1:] else fitting[0]
    others = {name for each in fitting for name in each["all_files"]} - {*chosen["all_files"]}
    globals()["_load_library"] = _refusing_files(others, chosen["version"])
    return variants.index(chosen)
