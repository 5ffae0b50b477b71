"""Records that gcc and clang lay out differently are opaque, and all others are right for both."""

import re

import pytest

from support.harness.random_header import random_subject
from support.tools import bind, bound_names, check_rust, run, sdkbind, write

MINGW = "x86_64-pc-windows-gnu"
TYPES = """
    enum __attribute__((aligned(8))) wide { WIDE };
    typedef int wide_int __attribute__((aligned(8)));
    struct three { char bytes[3]; };
"""
MEMBERS = ["enum wide x;", "wide_int x : 3; char y;", "_Atomic struct three x;"]


def opaque_records(result):
    return set(re.findall(r"'(?:struct |union )?(\w+)' is opaque: gcc and clang", result.stderr))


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
    assert opaque_records(result) == {"inner", "outer"}
    assert bound_names() >= {"POINTER_SIZE", "NONE", "by_pointer"}
    assert not bound_names() & {"SIZE", "PLACE", "DISTANCE", "by_value"}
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
def test_a_record_is_opaque_exactly_where_the_compilers_differ(target, header):
    is_opaque = "it" in opaque_records(bind(TYPES + header, "--target", target))
    clangs = size_and_alignment("clang", f"--target={target}")
    assert is_opaque == (size_and_alignment(GCC[target]) != clangs)


@pytest.mark.parametrize("target", ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"])
def test_nothing_is_refused_where_clang_has_no_rival(target):
    records = "".join(f"struct r{i} {{ char c; {each} }};" for i, each in enumerate(MEMBERS))
    assert not opaque_records(bind(TYPES + records, "--target", target))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_what_is_bound_for_mingw_is_right_for_its_gcc(seed):
    header = random_subject(seed, 100, long_bits=32).header
    refused = opaque_records(bind(header, "--target", MINGW))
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
    assert not opaque_records(bind(header, "--target", MINGW))
    verify_for_mingw()


@pytest.mark.parametrize(("arch", "is_opaque"), [("x86_64", False), ("s390x", True)])
def test_a_bitfield_that_is_wider_than_its_type(arch, is_opaque):
    write("input.hpp", "struct padded { char c; int wide : 40; };")
    said = sdkbind("input.hpp", "-o", "bindings.rs", f"--target={arch}-unknown-linux-gnu").stderr
    assert ("gcc and clang lay it out differently" in said) == is_opaque
