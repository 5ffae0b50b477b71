"""Compiles a C++ shim into the plain shared library that a Python module loads."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from setuptools import Extension
    from setuptools.command.build_ext import build_ext as _Command
else:
    _Command = object  # so that only a setup.py needs setuptools


def shim_extension(plan: Mapping[str, Any], package: str) -> Extension:
    """`plan` is what `--link json` printed. Only sdkbind's build_ext gives it the right name."""
    from setuptools import Extension

    source = Path(plan["shim"])
    extension = Extension(
        f"{package}.{source.stem}" if package else source.stem,
        [source.as_posix()],
        language="c++",
        # Python's own flags define NDEBUG, which the headers were not read with.
        undef_macros=["NDEBUG"],
        extra_compile_args=list(plan["shim_flags"]),
        library_dirs=list(plan["library_dirs"]),
        extra_link_args=list(plan["link_flags"]),
        depends=list(plan["files"]),
    )
    vars(extension)["is_plain_library"] = True
    return extension


def _is_plain_library(extension: Extension) -> bool:
    return getattr(extension, "is_plain_library", False)


def _library_file(name: str) -> str:
    if sys.platform == "win32":
        return f"{name}.dll"
    return f"lib{name}.dylib" if sys.platform == "darwin" else f"lib{name}.so"


class PlainLibraries(_Command):
    """A shim has the name that its bindings load, and no entry point for Python."""

    def get_ext_filename(self, fullname: str) -> str:
        *folders, name = fullname.split(".")
        plain = (each for each in self.extensions or () if _is_plain_library(each))
        if any(each.name.rpartition(".")[2] == name for each in plain):
            return os.path.join(*folders, _library_file(name))
        return str(super().get_ext_filename(fullname))  # type: ignore[no-untyped-call]

    def get_export_symbols(self, ext: Any) -> list[str]:
        return [] if _is_plain_library(ext) else super().get_export_symbols(ext)  # type: ignore[no-untyped-call]


def plain_build_ext() -> type[Any]:
    """setuptools' command, with nothing more than a shim needs."""
    from setuptools.command.build_ext import build_ext as plain

    return type("build_ext", (PlainLibraries, plain), {})
