"""Which typedefs of `void *` are integers in Go."""

import re
from pathlib import Path

import pytest

from support.go_engines import ENGINES
from support.tools import sdkbind, write

HEADER = """
typedef void *zero, *minus, *by_macro, *named_number, *asked, *data, *sized, *allocated, *converted;
typedef data derived;
typedef zero renamed;
#define CAST(type, value) ((type)(value))
#define ALLOCATE(type, count) allocate(sizeof(type) * (count))
#define ONE 1
#define NO_ZERO ((zero)0)
#define BAD_MINUS (minus)(unsigned long)-1
#define NO_BY_MACRO CAST(by_macro, 0)
#define FIRST ((named_number)ONE)
#define NO_DERIVED ((derived)0)
#define LAST_BYTE (sizeof(sized) - 1)
#define FOUR ALLOCATE(allocated, 4)
#define TO_POINTER(n) ((converted)(long)(n))
void use(zero, minus, by_macro, named_number, asked, data, sized, allocated, converted, derived, renamed);
"""
HANDLES = {"Zero", "Minus", "By_macro", "Named_number", "Derived"}


def handles(*arguments):
    sdkbind(*arguments, "-o", "api/api.go")
    return set(re.findall(r"^type (\w+) uintptr$", Path("api/api.go").read_text(), re.M))


def test_a_cast_or_the_option_makes_a_handle_whatever_is_allowed():
    write("input.h", HEADER)
    assert handles("input.h") == HANDLES
    assert handles("input.h", "--allowlist-function=use", "-o", "model.json") == HANDLES
    assert handles("--from=model.json") == HANDLES
    assert handles("input.h", "--integer-handle=ask.*") == {*HANDLES, "Asked"}
    assert "use" in sdkbind("input.h", "--integer-handle=use", "-o", "api/api.go").stderr


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_a_small_handle_survives_a_growing_stack(engine):
    header = """
        typedef void *display, *slot;
        typedef display screen;
        #define NO_DISPLAY ((display)0)
        static const struct pair { slot first; screen rest[2]; } PAIR = {(slot)3, {(screen)4}};
        extern display current;
        display open_display(screen *other);
        long visit(struct pair, display (*)(screen));
    """
    source = """
        display current = (display)5;
        display open_display(screen *other) { *other = (screen)2; return (display)1; }
        long visit(struct pair pair, display (*f)(screen)) { return (long)f(pair.rest[0]) + (long)pair.first; }
    """
    body = """
        var grow func(int) int
        grow = func(n int) int { if n == 0 { runtime.GC(); return 0 }; return grow(n-1) + 1 }
        var other Screen
        display, pair := Open_display(&other), PAIR
        sum := Visit(pair, NewFuncPtr(func(s Screen) Display { grow(100000); return s * 10 }))
        fmt.Println(display, other, display == NO_DISPLAY, pair, *Current(), sum)
    """
    assert engine.run(body, header, source).stdout == "1 2 false {3 [4 0]} 5 43\n"
