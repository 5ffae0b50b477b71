"""Calls whose convention depends on more than the members of their records."""

import re
from pathlib import Path

import pytest

from support.tools import bind, bound_names, run, run_rust, sdkbind, shared_library, write

pytestmark = pytest.mark.usefixtures("libclang")

TRANSPARENT = """
    #define TRANSPARENT __attribute__((__transparent_union__))
    struct point { _Alignas(8) float x; float y; };
    typedef union { struct point point; long bits; } place TRANSPARENT;
    typedef union { int *number; char *text; } TRANSPARENT pointer;
    typedef union { signed char small; unsigned char large; } TRANSPARENT byte;
    float weigh(place at, pointer factor, byte offset);
    float call(float (*back)(place));
"""


@pytest.mark.parametrize("through_model", [False, True])
def test_a_transparent_union_goes_as_its_first_member(through_model):
    assert bind(TRANSPARENT, "-o", "model.json").stderr.count("skipped") == 0
    if through_model:
        sdkbind("--from", "model.json", "-o", "bindings.rs")
    library = """
        #include "input.h"
        float weigh(place at, pointer factor, byte offset)
        { return (at.point.x - at.point.y) * *factor.number + offset.small; }
        float call(float (*back)(place)) { return back((struct point){8, 3}); }
    """
    body = """
        extern "C" fn back(at: point) -> f32 { at.x - at.y }
        let weight = weigh(point { x: 5.0, y: 1.0 }, pointer { number: &mut 10 }, -2);
        print!("{weight} {}", call(Some(back)));
    """
    assert run_rust(body, c_source=library) == "38 5"


@pytest.mark.parametrize(
    "declarations",
    [
        "typedef union { struct { double d; } s; long l; } TRANSPARENT u; void take(u);",
        "typedef union { struct { float a, b; } s; int i; } TRANSPARENT u; void take(u);",
        """union u { struct { _Alignas(8) float a; float b; } s; long l; };
           typedef union u t TRANSPARENT; void take(union u);""",
    ],
)
def test_a_transparent_union_that_the_compilers_pass_differently_is_refused(declarations):
    header = f"#define TRANSPARENT __attribute__((transparent_union))\n{declarations}"
    caller = header + declarations.split("void take")[1].replace("(", " extern ").replace(")", " v")
    caller += "void use(void) { take(v); }"
    uses_vector_register = {
        "xmm0" in run(compiler, "-O1", "-w", "-S", "-o-", "-xc", "-", input=caller).stdout
        for compiler in ["gcc", "clang"]
    }
    assert uses_vector_register == {False, True}
    assert "transparent union" in bind(header).stderr
    assert "take" not in bound_names()


def test_a_union_of_pointers_is_its_first_member_where_unions_go_by_address():
    header = (
        "union u { int *i; char *c; } __attribute__((transparent_union)); void f(union u factor);"
    )
    bind(header, "--target", "powerpc-unknown-linux-gnu")
    assert "factor: *mut c_int" in Path("bindings.rs").read_text()


RESULTS = [
    "int n;",
    "const int n;",
    "int &n;",
    "const char n[2];",
    "struct { const int n; } inner;",
    "const int *n;",
    "int n = 1;",
    "int n; R() = default;",
    "int n; R(int);",
    "int n; R() = default; template <class T> R(T, T);",
    "int n; int get() const; static const int most = 1;",
    "int n; R &operator=(const R &) = delete;",
    "private: int n;",
    "const long long a, b, c;",
]


@pytest.mark.parametrize("arch", ["x86_64", "i686", "aarch64"])
def test_msvc_results_are_bound_only_where_c_returns_them_alike(arch):
    target = f"--target={arch}-pc-windows-msvc"
    header = "".join(
        f'struct R{n} {{ {members.replace("R", f"R{n}")} }}; extern "C" R{n} make{n}();\n'
        for n, members in enumerate(RESULTS)
    )
    write("api.hpp", header)
    sdkbind("api.hpp", target, "-o", "bindings.rs")
    calls = "void use() {" + "".join(f"make{n}();" for n in range(len(RESULTS))) + "}"
    flags = ["-w", "-S", "-emit-llvm", "-o-", "-xc++", "-"]
    code = run("clang-19", target, *flags, input=header + calls).stdout
    hidden = set(re.findall(r"(?m)^declare.*@(make\d+)\(.*sret", code))
    as_in_c = set() if arch == "aarch64" else {"make13"}  # x86 returns any so large in memory
    assert "make1" in hidden
    assert bound_names() & hidden == as_in_c
    assert {"make0", "make5", "make10"} <= bound_names()


def test_the_c_loader_takes_any_member_of_a_transparent_union():
    header = """
        typedef union { int *number; char *text; } either __attribute__((transparent_union));
        int first_byte(either);
    """
    shared_library("libsubject.so", header + "int first_byte(either e) { return *e.text; }")
    bind(header, "--library=./libsubject.so", "-o", "loader.h")
    program = 'int main(void) { int n = 2; return first_byte(&n) + first_byte((char *)"A"); }'
    run("gcc", "-Wall", "-Werror", write("main.c", f'#include "loader.h"\n{program}'))
    run("./a.out", status=2 + ord("A"))
    run(
        "clang++", "-Wall", "-Werror", "-fsyntax-only", "-xc++", "-include", "loader.h", "/dev/null"
    )
