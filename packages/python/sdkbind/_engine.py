"""Builds the extension module that `compiled=True` writes beside a Python module."""

from __future__ import annotations

import sys
import sysconfig
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ._binary import Error, StrPath
from ._shim import plain_build_ext

if TYPE_CHECKING:
    from setuptools import Extension


def engine_source(module: StrPath) -> Path:
    return Path(module).with_name(f"{Path(module).stem}_native.c")


def engine_extensions(module: StrPath, package: str = "") -> list[Extension]:
    """What a setup.py needs in `ext_modules` to build the engine of a module in this package.

    Before Python 3.11 there is no engine, so the list is empty.
    """
    from setuptools import Extension

    if sys.version_info < (3, 11):
        return []
    source = engine_source(module)
    name = f"{package}.{source.stem}" if package else source.stem
    has_limited_api = not sysconfig.get_config_var("Py_GIL_DISABLED")
    return [Extension(name, [source.as_posix()], py_limited_api=has_limited_api)]


def build_beside(module: StrPath, make_extensions: Callable[[], list[Extension]]) -> None:
    """Builds each beside the module, unless it is newer than its sources."""
    try:
        from setuptools import Distribution
        from setuptools.errors import BaseError, CCompilerError
    except ImportError:
        raise Error("compiling for a module needs setuptools: pip install setuptools") from None

    for extension in make_extensions():
        (source,) = extension.sources
        extension.sources = [str(Path(source).absolute())]
        settings = {"ext_modules": [extension], "cmdclass": {"build_ext": plain_build_ext()}}
        command = Distribution(settings).get_command_obj("build_ext")
        with tempfile.TemporaryDirectory() as scratch:
            command.build_lib, command.build_temp = str(Path(module).absolute().parent), scratch
            try:
                command.ensure_finalized()
                command.run()
            except (BaseError, CCompilerError) as error:
                raise Error(f"cannot build {source}: {error}") from None
