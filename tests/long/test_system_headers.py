"""Hundreds of installed headers, each named directly and with no options, in every language.

Whatever gcc accepts must give bindings that compile. HEADER_PACKAGES="a-dev b-dev" sweeps every
header of other Debian packages instead.
"""

import os
import re
import sys
from pathlib import Path

import pytest

from support.dotnet import compile_csharp
from support.harness.go import go
from support.tools import run, sdkbind, write

# Each package, and how many of its headers to take.
PACKAGES = {
    "libc6-dev": 200,
    "linux-libc-dev": 100,
    "libasound2-dev": 8,
    "libcurl4-openssl-dev": 4,
    "libncurses-dev": 10,
    "libreadline-dev": 8,
    "libssl-dev": 10,
    "libx11-dev": 10,
}
CHOSEN = dict.fromkeys(os.environ.get("HEADER_PACKAGES", "").split(), 10_000)
# It has an #error for clang, which brings a <tgmath.h> of its own.
ONLY_FOR_GCC = ["/usr/include/tgmath.h"]
BATCH_SIZE = 25
C_COMPILERS = [("gcc",), ("gcc", "-std=c99"), ("g++", "-xc++")]
AFTERWARDS = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"


def headers_of(package: str, count: int) -> list[str]:
    files = run("dpkg", "--listfiles", package).stdout.splitlines()
    public = sorted(f for f in files if re.fullmatch(r"/usr/include/(?!.*bits/).*\.h", f))
    public = [header for header in public if header not in ONLY_FOR_GCC]
    count = min(count, len(public))
    return [public[i * len(public) // count] for i in range(count)]


HEADERS = [header for each in (CHOSEN or PACKAGES).items() for header in headers_of(*each)]
BATCHES = [HEADERS[start : start + BATCH_SIZE] for start in range(0, len(HEADERS), BATCH_SIZE)]


def c_errors(compiler: tuple[str, ...], header: str, more: str = "") -> list[str]:
    text = f'#include "{header}"\n{more}'
    result = run(*compiler, "-w", "-fsyntax-only", write("use.c", text), status=None)
    return re.findall(r".*error.*", result.stderr)[:2]


def loader_errors(header: str, loader: str) -> list[str]:
    """The loader must compile wherever the header does, and before the same standard headers."""
    found = []
    for compiler in C_COMPILERS:
        more = next((m for m in (AFTERWARDS, "") if not c_errors(compiler, header, m)), None)
        if more is not None:
            found += [f"{header} {compiler}: {e}" for e in c_errors(compiler, loader, more)]
    return found


def generate(header: str) -> str:
    name = re.sub(r"\W", "_", header.removeprefix("/usr/").removesuffix(".h"))
    outputs = [f"{name}.h", f"{name}.py", f"{name}/api.go", f"{name}.cs", f"{name}_loaded.rs"]
    sdkbind(header, "--library", name, "--dynamic", *(f"-o{output}" for output in outputs))
    sdkbind(header, "-o", f"{name}.rs")
    return name


def test_the_sweep_is_large_enough() -> None:
    assert sum(not c_errors(("gcc",), header) for header in HEADERS) >= (1 if CHOSEN else 300)


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: Path(batch[0]).stem)
def test_every_language_compiles(batch: list[str]) -> None:
    names = {generate(header): header for header in batch if not c_errors(("gcc",), header)}
    if not names:
        return
    errors = [error for name in names for error in loader_errors(names[name], f"{name}.h")]
    modules = [f'pub mod {file.stem} {{ include!("{file}"); }}' for file in Path().glob("*.rs")]
    crate = write("lib.rs", "#![allow(non_snake_case)]\n" + "\n".join(modules))
    program = write("Program.cs", "static class Program { static void Main() {} }")
    # The aliases of C# hold for a whole program, so only one file can have them.
    no_aliases = [f"-define:{name.upper()}_NO_ALIASES" for name in list(names)[1:]]
    for check in (
        lambda: run("rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", crate),
        lambda: run(sys.executable, "-Werror", "-c", f"import {', '.join(names)}"),
        lambda: go("build", "./..."),
        lambda: compile_csharp(program, *(f"{name}.cs" for name in names), flags=no_aliases),
    ):
        try:
            check()
        except AssertionError as error:
            errors.append(str(error))
    assert not errors, "\n".join(errors)
