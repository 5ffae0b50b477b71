"""The checks that every language's translations go through."""

from pathlib import Path

from support.bodies.generator import random_header
from support.bodies.languages import call_from_c
from support.tools import shared_library, write

HERE = Path(__file__).parent


def assert_same_as_c(call_from_language, header, names, library=""):
    write("input.h", header)
    shared_library("libsubject.so", f'#include "input.h"\n{library}', "-Wl,--no-as-needed", "-lc")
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
