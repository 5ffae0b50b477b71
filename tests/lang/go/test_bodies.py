"""Translated bodies in Go give what gcc's code gives."""

import re

import pytest

from support.bodies.checks import check_c_library_calls, check_constructs, check_random_functions
from support.bodies.languages import call_from_go
from support.go_engines import ENGINES
from support.tools import write


def test_constructs():
    check_constructs(call_from_go, has_variadic_floats=False)


def test_a_library_that_does_not_link_libc():
    check_c_library_calls(call_from_go)


def test_random_functions():
    check_random_functions(call_from_go, range(40))


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_addresses_and_numbers_survive_a_moving_stack(engine):
    header = """
        long number_after(void (*between)(void), void *number);
        static inline int fill(void (*between)(void), int *place) {
            int own = 1, *cursors[] = {place, &own};
            between();
            *cursors[0] = *cursors[1] += 4;
            return own + number_after(between, (void *)3);
        }
        static inline int twice(int n) { return 2 * n; }
        static const struct { int (*run)(int); } TABLE = {twice};
    """
    source = "long number_after(void (*between)(void), void *n) { between(); return (long)n; }"
    body = """
        var deep func(int) int
        deep = func(n int) int { if n == 0 { runtime.GC(); return 0 }; return deep(n-1) + 1 }
        var place int32
        sum := Fill(NewFuncPtr(func() { deep(100000) }), &place)
        fmt.Println(sum, place, TABLE().Run.Func()(21))
    """
    assert engine.run(body, header, source).stdout == "8 5 42\n"


def test_a_number_is_not_returned_as_a_pointer():
    header = """
        typedef void *handle;
        #define NO_HANDLE ((handle)0)
        static inline void *as_pointer(long n) { return (void *)n; }
        static inline handle as_handle(long n) { return (handle)n; }
        static inline void *rounded(void *p) { return (void *)((unsigned long)p & ~7ul); }
    """
    messages = ENGINES[0].bind(write("input.h", header), "--verbose").stderr
    assert re.findall(r"skipped '(\w+)'.*a number in a pointer", messages) == ["as_pointer"]
    assert ENGINES[0].run_main("fmt.Println(As_handle(3), Rounded(nil))").stdout == "3 <nil>\n"
