"""With several --library, a symbol is found in whichever of them has it."""

import sys

import pytest

from support.tools import bind, run, run_rust, sdkbind, shared_library, write

HEADER = "int core_id(void); int extra_id(void); int both_id(void); int absent_id(void);"
LIBRARIES = ["--library", "core", "--library", "extra"]
HERE = {"LD_LIBRARY_PATH": "lib"}


@pytest.fixture(autouse=True)
def libraries():
    for name, value in [("core", 1), ("extra", 2)]:
        source = (
            f"int {name}_id(void) {{ return {value}; }} int both_id(void) {{ return {value}; }}"
        )
        shared_library(f"lib/lib{name}.so", source)


def test_python_from_a_saved_model():
    bind(HEADER, *LIBRARIES, "-o", "api.json")
    sdkbind("--from", "api.json", "-o", "api.py")
    code = "import api; print(api.core_id(), api.extra_id(), api.both_id()); api.absent_id()"
    result = run(sys.executable, "-c", code, env=HERE, status=1)
    assert result.stdout == "1 2 1\n"
    assert "cannot find 'absent_id' in libcore.so, libextra.so" in result.stderr


def test_c():
    bind(HEADER, *LIBRARIES, "-o", "api.h")
    source = (
        '#include "api.h"\nint main() { return core_id() * 100 + extra_id() * 10 + both_id(); }'
    )
    run("gcc", write("main.c", source))
    run("./a.out", env=HERE, status=121)


@pytest.mark.parametrize("option", ["--dynamic", "--link=ldflags"])
def test_rust(option):
    flags = ["-Llib", *bind(HEADER, *LIBRARIES, option).stdout.split()]
    body = 'print!("{} {} {}", core_id(), extra_id(), both_id());'
    assert run_rust(body, flags=flags, env=HERE) == "1 2 1"
