"""What --target changes. `make other-targets` also compiles and runs bindings for other machines."""

import re
from pathlib import Path

import pytest

from support.tools import bind, run

pytestmark = pytest.mark.usefixtures("libclang")

HEADER = r"""
    #define LONG_SIZE sizeof(long)
    #define HIGH_CHAR ((int)'\xe9')
    #define ALL_LONG (~0UL)
    #define WIDE_SIZE sizeof(L"")
    enum plain { ONE = 1 };
    #define ENUM_IS_SIGNED ((enum plain)-1 < 0)
    struct bits { char a : 1; int b : 1; short c : 1; };
    struct wide { char c; long long l; };
    #define BITS_SIZE sizeof(struct bits)
    #define WIDE_OFFSET __builtin_offsetof(struct wide, l)
"""

TRIPLES = {  # Rust's, and clang's
    "aarch64-unknown-linux-gnu": "aarch64-linux-gnu",
    "aarch64-apple-ios-sim": "arm64-apple-ios-simulator",
    "i686-unknown-linux-gnu": "i386-linux-gnu",
    "riscv64gc-unknown-linux-gnu": "riscv64-linux-gnu",
    "thumbv7em-none-eabihf": "thumbv7em-none-eabihf",
    "x86_64-pc-windows-msvc": "x86_64-pc-windows-msvc",
    "x86_64-pc-windows-gnullvm": "x86_64-w64-mingw32",
}


@pytest.mark.parametrize("triple", TRIPLES)
def test_constants_are_the_targets(triple):
    bind(HEADER, "--target", triple)
    values = re.findall(r"const ([A-Z_]+): \w+ = (-?\d+);", Path("bindings.rs").read_text())
    assert len(values) == HEADER.count("#define")
    claims = "".join(f'_Static_assert({name} == {value}, "");\n' for name, value in values)
    run("clang", f"--target={TRIPLES[triple]}", "-fsyntax-only", "-xc", "-", input=HEADER + claims)


@pytest.mark.parametrize(
    ("triple", "enum_type"), [("x86_64-pc-windows-msvc", "c_int"), ("i686-linux-gnu", "c_uint")]
)
def test_enums_have_the_targets_type(triple, enum_type):
    bind(HEADER, "--target", triple)
    assert f"pub type plain = {enum_type};" in Path("bindings.rs").read_text()


# `make other-targets` found each of these to go in other registers from Rust than from gcc.
DISPUTED = [
    (
        "aarch64",
        "struct __attribute__((packed)) r { float __attribute__((vector_size(8))) v; float f; }",
    ),
    ("aarch64", "struct r { float f; struct { float a, b; } none[0]; }"),
    ("aarch64", "struct __attribute__((packed, aligned(16))) r { __int128 wide; }"),
    ("s390x", "union r { double d; }"),
    ("s390x", "struct r { float f[1]; }"),
    ("s390x", "struct r { long : 0; float f; }"),
]


@pytest.mark.parametrize(("arch", "record"), DISPUTED)
def test_a_record_that_would_go_in_other_registers_is_refused(arch, record):
    header = f"typedef {record} r; struct fine {{ float x, y; }}; void take(r), ok(struct fine);"
    messages = bind(header, "--target", f"{arch}-unknown-linux-gnu").stderr
    assert re.findall(r"skipped '(\w+)'", messages) == ["take"]
