"""The C and Rust loaders agree with the linked code of the program that they are part of."""

from collections.abc import Callable
from pathlib import Path

import pytest

from support.loading.scenarios import CORE, generate
from support.tools import run, sdkbind, shared_library, write

HEADER = "extern int level; int get_level(void); int build(void);"
LIBRARY = (
    "int level = BUILD; int get_level(void) { return level; } int build(void) { return BUILD; }"
)
# Each builds a shared library or an object whose ask() goes through the bindings.
Asker = Callable[[str, str], list[str]]


def c_asker(c_value: str, rust_value: str) -> list[str]:
    sdkbind("api.h", "--library", "./libapi.so.2", "-o", "loader.h")
    write("ask.c", f'#include "loader.h"\nint ask(void) {{ return {c_value}; }}')
    run("gcc", "-c", "-fPIC", "ask.c")
    return ["ask.o", "-ldl"]


def rust_asker(c_value: str, rust_value: str) -> list[str]:
    sdkbind("api.h", "--library", "./libapi.so.2", "--dynamic", "-o", "api.rs")
    function = f'#[no_mangle] pub unsafe extern "C" fn ask() -> i32 {{ {rust_value} }}'
    write("ask.rs", f'include!("api.rs"); {function}')
    run("rustc", "--edition=2021", "--crate-type=staticlib", "ask.rs")
    return ["libask.a", "-ldl", "-pthread", "-Wl,--gc-sections,--strip-debug"]


@pytest.fixture(params=[c_asker, rust_asker], ids=["c", "rust"])
def asker(request: pytest.FixtureRequest) -> Asker:
    write("api.h", HEADER)
    for build in (1, 2):
        shared_library(f"libapi.so.{build}", LIBRARY, f"-DBUILD={build}")
    return request.param


def run_program(source: str, *inputs: str, **variables: str) -> str:
    """A program that is not position-independent has copies of variables and stubs of functions."""
    write("main.c", f'#include "api.h"\n#include <stdio.h>\nint ask(void);\n{source}')
    run("gcc", "-fno-pie", "-no-pie", "main.c", *inputs, "-o", "main")
    return run("./main", env=variables).stdout


def test_a_variable_is_the_programs_copy(asker: Asker) -> None:
    inputs = asker("level = 7", "*level() = 7; 7")
    main = 'int main(void) { ask(); printf("%d %d", level, get_level()); }'
    assert run_program(main, *inputs, "./libapi.so.2") == "7 7"


def test_the_programs_own_function_wins_and_its_link_to_another_build_does_not(
    asker: Asker,
) -> None:
    inputs = asker("build() * 10 + level", "build() * 10 + *level()")
    main = 'int main(void) { printf("%d", ask()); }'
    assert run_program(f"int build(void) {{ return 9; }} {main}", *inputs, "-rdynamic") == "92"
    main = (
        'int main(void) { int (*volatile f)(void) = build; printf("%d%d %d", f(), level, ask()); }'
    )
    assert run_program(main, *inputs, "./libapi.so.1") == "11 22"


def test_an_interposer_reaches_the_real_function_through_the_bindings(asker: Asker) -> None:
    inputs = asker("build()", "build()")
    shared_library("libspy.so", "int build(void) { return 100 + ask(); }", "-xnone", *inputs)
    main = 'int main(void) { int (*volatile f)(void) = build; printf("%d", f()); }'
    assert run_program(main, "./libapi.so.2", LD_PRELOAD="./libspy.so") == "102"


@pytest.mark.parametrize(("installed", "status"), [(True, 0), (False, 7)])
def test_a_first_call_that_searches_leaves_errno_alone(
    tmp_path: Path, installed: bool, status: int
) -> None:
    generate(tmp_path, "--dynamic", "-o", "loader.h", "-o", "toy.rs")
    if installed:
        shared_library(f"roots/toy-3/parts/core/lib/{CORE}", "int toy_start(void) { return 0; }")
    body = 'errno = EDOM; int status = toy_start(); printf("%d %d", status, errno);'
    write("main.c", f'#include "loader.h"\n#include <errno.h>\nint main(void) {{ {body} }}')
    run("gcc", "main.c", "-o", "c", "-ldl")
    source = """
        include!("toy.rs");
        extern "C" { fn __errno_location() -> *mut i32; }
        fn main() { unsafe {
            *__errno_location() = 33;
            let (status, errno) = (toy_start(), *__errno_location());
            print!("{status} {errno}");
        } }
    """
    run("rustc", "--edition=2021", write("rust.rs", source))
    assert run("./c").stdout == run("./rust").stdout == f"{status} 33"
