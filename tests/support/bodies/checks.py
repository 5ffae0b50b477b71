"""The checks that every language's translations go through."""

from pathlib import Path

from support.bodies.generator import random_header
from support.bodies.languages import call_from_c
from support.tools import run, shared_library, write

HERE = Path(__file__).parent


def assert_same_as_c(call_from_language, header, names, library="", flags=()):
    write("input.h", header)
    shared_library("libsubject.so", f'#include "input.h"\n{library}', *flags)
    expected = dict(zip(names, call_from_c(names), strict=True))
    assert dict(zip(names, call_from_language(names), strict=True)) == expected


def check_random_functions(call_from_language, seeds):
    assert_same_as_c(call_from_language, *random_header(seeds))


def check_constructs(call_from_language, has_atomics=True, has_variadic_floats=True):
    """What the generator does not make: calls into a library, its variables, text and the like."""
    header = (HERE / "constructs.h").read_text()
    names = [line[5 : line.index(")")] for line in header.splitlines() if line.startswith("CASE(")]
    names = [name for name in names if has_atomics or not name.startswith("Atomic")]
    names = [name for name in names if has_variadic_floats or name != "VariadicFloat"]
    assert_same_as_c(call_from_language, header, names, (HERE / "constructs.c.in").read_text())


def check_c_library_calls(call_from_language):
    """Bodies reach the C library, though the library that is bound depends on nothing."""
    header = """
        #include <assert.h>
        #include <errno.h>
        #include <math.h>
        #include <stdio.h>
        #include <string.h>
        typedef unsigned long long word;
        word twice(word n);
        static inline size_t length(const char *text) { return strlen(text); }
        static inline word Forwarded(word a, word b) { return twice(length(&"four"[a & 3])); }
        static inline word Copied(word a, word b) { memcpy(&a, &b, a & 7); return a; }
        static inline word Errno_kept(word a, word b) { errno = a & 63; return errno; }
        static inline word Asserted(word a, word b) { assert(twice(a) == a + a); return b; }
        static inline word Variable(word a, word b) { return fileno(stderr); }
        static inline word Math(word a, word b) { return ilogb((a & 255) + 1); }
    """
    names = ["Forwarded", "Copied", "Errno_kept", "Asserted", "Variable", "Math"]
    library = "word twice(word n) { return 2 * n; }"
    assert_same_as_c(call_from_language, header, names, library, ["-nostdlib"])
    assert "NEEDED" not in run("readelf", "-d", "libsubject.so").stdout
