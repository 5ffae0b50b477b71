"""Records that gcc and clang lay out differently are refused, and all others are right for both."""

import re
import sys
from pathlib import Path

import pytest

from support.awkward import UNKNOWN_SIZE, UNKNOWN_SIZE_LIBRARY
from support.harness.go import check_go
from support.harness.random_header import random_subject
from support.tools import bind, bound_names, check_rust, run, run_rust, sdkbind, write

MINGW = "x86_64-pc-windows-gnu"
TYPES = """
    enum __attribute__((aligned(8))) wide { WIDE };
    typedef int wide_int __attribute__((aligned(8)));
    struct three { char bytes[3]; };
"""
MEMBERS = ["enum wide x;", "wide_int x : 3; char y;", "_Atomic struct three x;"]


def refused_records(result):
    return set(re.findall(r"skipped '(?:struct |union )?(\w+)': gcc and clang", result.stderr))


def verify_for_mingw(*options):
    sdkbind("verify", "input.h", "--target", MINGW, *options, env={"CC": "x86_64-w64-mingw32-gcc"})


@pytest.mark.parametrize("member", MEMBERS)
def test_a_record_that_depends_on_the_compiler_is_refused_with_all_that_rests_on_it(member):
    header = f"""{TYPES}
        struct inner {{ char c; {member} }};
        struct outer {{ struct inner all[2]; int last; }};
        struct holder {{ struct inner *inner; int last; }};
        #define SIZE sizeof(struct outer)
        #define PLACE __builtin_offsetof(struct outer, last)
        typedef struct outer *handle;
        #define DISTANCE ((unsigned long)&((handle)0)->last)
        #define POINTER_SIZE sizeof(struct holder)
        #define NONE ((struct inner *)0)
        int by_value(struct inner);
        int by_pointer(struct inner *);
    """
    result = bind(header)
    write("size.c", '#include "input.h"\nint main(void) { return SIZE; }')
    sizes = set()
    for compiler in ["gcc", "clang"]:
        run(compiler, "size.c", "-o", "size")
        sizes.add(run("./size", status=None).returncode)
        sdkbind("verify", "input.h", "--blocklist-type", "wide", env={"CC": compiler})
    assert len(sizes) == 2
    assert refused_records(result) == {"inner", "outer"}
    assert bound_names() >= {"POINTER_SIZE", "NONE", "by_pointer"}
    assert not bound_names() & {"inner", "outer", "SIZE", "PLACE", "DISTANCE", "by_value"}
    check_rust()


def test_no_language_can_allocate_one_but_each_can_point_to_it():
    library = f'#include "input.h"\n{UNKNOWN_SIZE_LIBRARY}'
    outputs = ["-o", "api.py", "-o", "api.h", "-o", "api/api.go", "-o", "Api.cs"]
    result = bind(UNKNOWN_SIZE, "--library=./libsubject.so", *outputs)
    assert refused_records(result) == {"it", "it_t", "pair", "outer", "one"}
    for file in "bindings.rs", "api.pyi", "api/api.go", "Api.cs":
        assert not re.search(
            r"(?i)\b(it_t|(struct|class|type) (it|outer))\b", Path(file).read_text()
        )
    assert run_rust('print!("{}", twice(make(21)));', c_source=library) == "42"
    assert run(sys.executable, "-c", "from api import *; print(twice(make(21)))").stdout == "42\n"
    check_go("api/api.go")
    write("main.c", '#include "api.h"\nint main(void) { return second(make(21)); }')
    run("gcc", "-Wall", "-Werror", "main.c", "-o", "main")
    run("./main", status=21)
    run("gcc", "-fsyntax-only", "-xc", "-", input='#include "api.h"\nstruct it mine;', status=1)
    bind(UNKNOWN_SIZE, "--opaque-type=it")
    assert {"it", "it_t", "one"} <= bound_names()


def test_a_class_or_an_instance_that_rests_on_one_cannot_be_allocated():
    header = """
        enum __attribute__((aligned(8))) wide { WIDE };
        struct base { char c; wide x; base(); virtual int get(); };
        struct derived : base { int last; };
        template <class T> struct box { T item; int last; };
        box<base> *boxed();
    """
    assert refused_records(sdkbind(write("a.hpp", header), "-o", "bindings.rs")) == {
        "base",
        "derived",
    }
    assert "box_<c_void>" not in Path("bindings.rs").read_text()
    check_rust()


PACKED = "__attribute__((packed))"
PLAIN = "struct it { char c; int x; };"
PRAGMA = "#pragma pack(2)\n"
ALIGNED_BITS = "struct it { char c; int x : 3 __attribute__((aligned(8))); char z[2]; };"
VECTOR = "typedef {} pair __attribute__((vector_size(8))); struct it {{ char c; pair x; }};"
LINUX_32, LINUX_64 = "i686-unknown-linux-gnu", "x86_64-unknown-linux-gnu"
GCC = {LINUX_32: "i686-linux-gnu-gcc", LINUX_64: "gcc", MINGW: "x86_64-w64-mingw32-gcc"}


def size_and_alignment(*compiler):
    source = """
        #include "input.h"
        struct holder { char c; struct it it; };
        int facts[] = {sizeof(struct it), __builtin_offsetof(struct holder, it)};
    """
    assembly = run(*compiler, "-w", "-S", "-o-", write("facts.c", source)).stdout
    return re.findall(r"\.long\s+(\d+)", assembly)[:2]


@pytest.mark.usefixtures("libclang")
@pytest.mark.parametrize(
    ("target", "header"),
    [
        (LINUX_64, f"typedef struct {PACKED} it it_t; {PLAIN}"),
        (LINUX_64, f"struct __attribute__((aligned(16))) it; {PLAIN}"),
        (LINUX_64, f"struct {PACKED} it; struct it {{ char c; int x; }} {PACKED};"),
        (LINUX_64, f"struct it; struct {PACKED} it {{ char c; int x; }};"),
        (LINUX_64, f"struct it;\n{PRAGMA}{ALIGNED_BITS}"),
        (LINUX_64, ALIGNED_BITS),
        (LINUX_64, "struct it { _Atomic wide_int x; };"),
        (LINUX_64, "struct it { _Atomic struct { int a, b; } x[2]; };"),
        (LINUX_64, "struct it { _Atomic struct { int a, b; } x; _Atomic long y[2]; };"),
        (LINUX_64, "struct it { _Atomic struct { char c; enum wide w; } x; };"),
        (LINUX_32, "struct it { _Atomic long long x; };"),
        (LINUX_32, "struct it { char c; _Atomic long long x, y[2]; };"),
        (LINUX_32, "struct it { char c; _Atomic double _Complex x; };"),
        (LINUX_32, "struct it { long long x : 64 __attribute__((aligned(2))); };"),
        (LINUX_32, VECTOR.format("int")),
        (LINUX_32, VECTOR.format("float")),
        (LINUX_32, "struct it { float x __attribute__((vector_size(8))); };"),
        (MINGW, f"struct it; struct {PACKED} it {{ char c; int x : 3; int : 0; char z; }};"),
    ],
)
def test_a_record_is_refused_exactly_where_the_compilers_differ(target, header):
    is_refused = "it" in refused_records(bind(TYPES + header, "--target", target))
    clangs = size_and_alignment("clang", f"--target={target}")
    assert is_refused == (size_and_alignment(GCC[target]) != clangs)


@pytest.mark.parametrize("target", ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"])
def test_nothing_is_refused_where_clang_has_no_rival(target):
    records = "".join(f"struct r{i} {{ char c; {each} }};" for i, each in enumerate(MEMBERS))
    assert not refused_records(bind(TYPES + records, "--target", target))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_what_is_bound_for_mingw_is_right_for_its_gcc(seed):
    header = random_subject(seed, 100, long_bits=32).header
    refused = refused_records(bind(header, "--target", MINGW))
    assert 0 < len(refused) < 40
    verify_for_mingw("--blocklist-type", "|".join(refused))


def test_ordinary_bit_fields_are_bound_for_mingw():
    header = """
        #pragma pack(push, 1)
        struct wire { char kind; unsigned size : 24, flags : 8; short more : 3; };
        #pragma pack(pop)
        struct __attribute__((packed)) bytes { unsigned char low : 4, high : 4; int rest; };
        union word { unsigned all; unsigned low : 16; struct { char a : 1; int : 0, b : 2; }; };
    """
    assert not refused_records(bind(header, "--target", MINGW))
    verify_for_mingw()


@pytest.mark.parametrize(("arch", "is_refused"), [("x86_64", False), ("s390x", True)])
def test_a_bitfield_that_is_wider_than_its_type(arch, is_refused):
    write("input.hpp", "struct padded { char c; int wide : 40; };")
    said = sdkbind("input.hpp", "-o", "bindings.rs", f"--target={arch}-unknown-linux-gnu").stderr
    assert ("gcc and clang lay it out differently" in said) == is_refused
