"""The C++ cases give g++'s answers through a shim, from C. Each language has the same test."""

from pathlib import Path

import support.shim
from support.shim import CHECK_LEAKS, SANITIZE, bind_cases, build_shim, expected_output
from support.tools import run

MAIN = Path(support.shim.__file__).parent / "main.c.in"


def run_c_program(*flags, compiler):
    shim = build_shim(*flags, compiler=compiler)
    run("gcc", "-Wall", "-Werror", *SANITIZE, "-I.", "-xc", MAIN, "-xnone", shim, "-o", "main")
    return run("./main", env=CHECK_LEAKS).stdout


def test_with_gcc_under_the_address_sanitizer(libclang):
    messages = bind_cases("-o", "cases.h").stderr
    assert messages.count("warning") == 1
    assert "skipped 'Lazy<int>::bad() const', because C++ rejects a call to it" in messages
    assert run_c_program(*SANITIZE, compiler="g++") == expected_output()


def test_with_clang():
    bind_cases("-o", "cases.h")
    assert run_c_program(compiler="clang++") == expected_output()
    run("g++", "-fsyntax-only", "-Wall", "-Werror", "cases.h")
