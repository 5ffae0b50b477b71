"""Translated bodies in C# give what gcc's code gives."""

from support.bodies.checks import check_c_library_calls, check_constructs, check_random_functions
from support.bodies.languages import call_from_csharp
from support.dotnet import bind_csharp, run_csharp


def test_constructs():
    check_constructs(call_from_csharp, has_variadic_floats=False)


def test_a_library_that_does_not_link_libc():
    check_c_library_calls(call_from_csharp)


def test_random_functions():
    check_random_functions(call_from_csharp, range(40))


def test_errno_addresses_and_wraparound_in_a_checked_project():
    header = """
        #include <errno.h>
        int fail(int code);
        static inline int why(int code) { errno = 0; return fail(code) ? errno : -1; }
        static inline _Bool is_last(unsigned n) { return n + 1 == 0; }
        static const struct { _Bool (*run)(unsigned); } TABLE = {is_last};
    """
    bind_csharp(header, "int fail(int code) { return errno = code; }")
    body = 'Console.Write($"{why(9)} {errno()} {why(0)} {is_last(~0u)} {TABLE.run(~0u)}");'
    assert run_csharp(body, "Lib.cs", flags=["-checked"]) == "9 9 -1 True 1"
