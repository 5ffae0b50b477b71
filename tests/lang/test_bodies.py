"""Translated bodies give what gcc's code gives. Go and C# have the same tests in their folders."""

import sys

import pytest

from support.bodies.checks import check_c_library_calls, check_constructs, check_random_functions
from support.bodies.languages import BIND, call_from_python, call_from_rust
from support.tools import run, sdkbind, shared_library, write


def test_constructs_in_rust(libclang):
    check_constructs(call_from_rust)


def test_constructs_in_python():
    check_constructs(call_from_python, has_atomics=False)


@pytest.mark.parametrize("call", [call_from_rust, call_from_python])
def test_random_functions(call, libclang):
    check_random_functions(call, range(libclang * 100, libclang * 100 + 40))


def test_a_library_that_does_not_link_libc_in_rust():
    check_c_library_calls(lambda names: call_from_rust(names, is_dynamic=True))


def test_a_library_that_does_not_link_libc_in_python():
    check_c_library_calls(call_from_python)


LENGTH = "#include <string.h>\nstatic inline size_t length(const char *s) { return strlen(s); }\n"


def test_a_library_that_does_not_link_libc_in_the_c_loader():
    write("input.h", LENGTH)
    shared_library("libsubject.so", "int unused;", "-nostdlib")
    sdkbind(*BIND, "-o", "api.h")
    main = '#include "api.h"\nint main(void) { return length("four"); }'
    run("gcc", "-Wall", "-Werror", write("main.c", main), "-o", "main")
    run("./main", status=4)


@pytest.mark.parametrize(
    ("redeclaration", "pattern", "expected"),
    [("", "length", 4), ("", "length|strlen", 99), ("size_t strlen(const char *);", "length", 99)],
)
def test_a_library_may_replace_a_function_of_libc(redeclaration, pattern, expected):
    write("input.h", LENGTH + redeclaration)
    shared_library("libsubject.so", "long strlen(const char *s) { return 99; }", "-nostdlib")
    sdkbind(*BIND, "--allowlist-function", pattern, "-o", "bindings.py")
    main = write("main.py", "import bindings; print(bindings.length(b'four'))")
    assert int(run(sys.executable, main).stdout) == expected
