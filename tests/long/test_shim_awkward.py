"""Every language's bindings of awkward C++ compile, and a header's text stays text in them."""

import sys
from pathlib import Path

import pytest

import support.shim
from support.dotnet import compile_csharp
from support.harness.go import check_go
from support.tools import run, sdkbind, write

FOLDER = Path(support.shim.__file__).parent


def bind(header, *outputs):
    options = [f"-o{output}" for output in outputs]
    sdkbind(FOLDER / header, "--shim=odd.cpp", *options, "--", "-std=c++20")


@pytest.mark.parametrize("header", ["awkward.hpp", "text.hpp"])
def test_the_bindings_compile(header):
    bind(header, "odd.h", "odd.py", "odd.rs", "api/api.go", "Odd.cs")
    run("gcc", "-fsyntax-only", "-Wall", "-Werror", "odd.h")
    run(sys.executable, "-Werror", "-m", "py_compile", "odd.py")
    run("rustc", "--edition=2021", "-Dwarnings", "--crate-type=lib", "--emit=metadata", "odd.rs")
    check_go("api/api.go")
    compile_csharp("Odd.cs", flags=["-target:library"])


def test_strings_keep_every_byte():
    bind("text.hpp", "odd.rs")
    program = r"""
        include!("odd.rs");
        fn main() {
            assert_eq!(ESCAPES.to_bytes(), b"q\"\\\n\t\xff*/{}%s\xe2\x80\xa8");
            assert_eq!(ZERO, b"a\0b\0");
        }
    """
    run("g++", "-std=c++20", "-shared", "-fPIC", "odd.cpp", "-o", "libodd.so")
    run("rustc", "--edition=2021", "-L.", write("main.rs", program))
    run("./main", env={"LD_LIBRARY_PATH": "."})
