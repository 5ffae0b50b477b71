"""Compiles a C++ shim into the plain shared library that a Python module loads."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from setuptools import Extension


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


def is_plain_library(extension: Extension) -> bool:
    return getattr(extension, "is_plain_library", False)


def library_file(name: str) -> str:
    if sys.platform == "win32":
        return f"{name}.dll"
    return f"lib{name}.dylib" if sys.platform == "darwin" else f"lib{name}.so"
