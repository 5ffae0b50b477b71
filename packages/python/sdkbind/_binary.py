"""Finds and runs the binary, and spells Python values as its options."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Union

StrPath = Union[str, "os.PathLike[str]"]
OptionValue = Union[StrPath, int, bool, Iterable[StrPath], None]


class Error(Exception):
    """sdkbind failed. The text is its own message."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status
        """1 if it failed or found a difference, and 2 for wrong usage."""


def binary() -> str:
    """The path of the binary: SDKBIND, or the one installed with this package, or one on PATH."""
    if os.environ.get("SDKBIND"):
        return os.environ["SDKBIND"]
    # An installer puts programs beside this package or beside a folder above it. An editable
    # install leaves the package elsewhere.
    for prefix in [*Path(__file__).parents[1:5], Path(sys.prefix)]:
        if (prefix / "bin/sdkbind").is_file():
            return str(prefix / "bin/sdkbind")
    on_path = shutil.which("sdkbind")
    if not on_path:
        raise Error("cannot find the sdkbind binary: reinstall the package, or set SDKBIND to it")
    return on_path


def environment() -> dict[str, str]:
    """Lets the binary see this interpreter's environment, whether or not that was activated."""
    variables = dict(os.environ)
    if sys.prefix != sys.base_prefix:
        variables["VIRTUAL_ENV"] = sys.prefix
    elif Path(sys.prefix, "conda-meta").is_dir():
        variables["CONDA_PREFIX"] = sys.prefix
        variables.pop("VIRTUAL_ENV", None)
    # A build tool may keep the build's packages, PyTorch among them, in a folder of its own.
    variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    # patchelf is installed beside the binary.
    variables["PATH"] = os.pathsep.join([*os.get_exec_path(), os.path.dirname(binary())])
    return variables


def run(*arguments: StrPath) -> str:
    """Runs sdkbind and returns its standard output. Its warnings go to `sys.stderr`."""
    try:
        result = subprocess.run([binary(), *arguments], env=environment(), capture_output=True)
    except OSError as error:
        raise Error(f"cannot run {binary()}: {error.strerror}") from None
    output = result.stdout.decode(errors="surrogateescape")
    messages = result.stderr.decode(errors="replace")
    if result.returncode != 0:
        said = (result.stdout.decode(errors="replace") + messages).rstrip()
        raise Error(said or f"sdkbind ended with status {result.returncode}", result.returncode)
    sys.stderr.write(messages)
    return output


def words(value: OptionValue) -> list[str]:
    """One string is one word, never a list of letters."""
    if value is None:
        return []
    if isinstance(value, (str, os.PathLike)):
        return [os.fspath(value)]
    return [str(value)] if isinstance(value, int) else [os.fspath(item) for item in value]


def option_words(options: Mapping[str, OptionValue]) -> list[str]:
    """`a_b=True` is `--a-b`, a list repeats its option, and None and False leave it out."""
    arguments = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            arguments.append(flag)
        elif value is not False:
            arguments += [f"{flag}={word}" for word in words(value)]
    return arguments


def operands(paths: Iterable[StrPath]) -> list[str]:
    """Spells paths so that none reads as an option."""
    return [f"./{path}" if path.startswith("-") else path for path in words(paths)]
