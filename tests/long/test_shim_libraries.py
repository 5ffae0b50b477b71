"""The shims of real libraries bind nearly every function, compile cleanly, and load."""

import re

import pytest

from support.shim.libraries import LIBRARIES, bind_library, build_library_shim
from support.tools import run


@pytest.mark.parametrize("name", LIBRARIES)
def test_nearly_every_function_is_bound_and_the_rest_are_named(name, libclang):
    messages = bind_library(name, "--verbose", "-o", "api.h").stderr
    bound, declared = map(int, re.search(r"binds (\d+) of the (\d+) func", messages).groups())
    print(f"\n{name}: {bound} of {declared}")
    assert bound >= 0.95 * declared
    assert messages.count("warning: skipped") >= declared - bound
    # Each compiler gets the shim of one libclang. An optimiser calls what a vtable would have.
    compiler, level = ("g++", "-O2") if libclang > 14 else ("clang++", "-O0")
    build_library_shim(name, "-std=gnu++17", "-Wall", "-Werror", level, compiler=compiler)
    run("gcc", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "api.h")
