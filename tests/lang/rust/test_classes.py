"""Rust's classes over a shim give g++'s answers, with no leak and no warning."""

import os
from pathlib import Path

import pytest

from support.shim import SANITIZE, bind_cases, build_shim, compile_cpp, expected_output
from support.shim.rust import run_sanitized
from support.tools import check_rust, sdkbind, write

PROGRAMS = Path(__file__).with_name("shim")


def test_the_cases():
    bind_cases("-o", "cases.rs")
    result = run_sanitized(PROGRAMS / "cases.rs", build_shim(*SANITIZE))
    assert result.stdout == expected_output()


def bind_awkward(*options):
    header = PROGRAMS / "awkward.hpp"
    sdkbind(header, "--shim=awkward.cpp", "-o", "awkward.rs", *options, "--", "-std=c++20")


def test_what_is_hard_only_for_rust():
    bind_awkward()
    compile_cpp(*SANITIZE, "-c", "awkward.cpp")
    reported = run_sanitized(PROGRAMS / "awkward.rs", "awkward.o").stderr
    assert "a method's own panic" in reported
    assert "a closure's panic" in reported
    assert "this method is C++'s: call it on the object" in reported
    check_rust("awkward.rs", tool="clippy-driver", edition="2024")
    check_rust("awkward.rs", tool="rustdoc")


def test_options_that_shape_the_c_functions_leave_the_classes_whole():
    options = ["--bindgen-compatible", "--flat", "--no-derive-copy"]
    bind_awkward(*options, "--rust-target=1.63", "--ctypes-prefix=::std::os::raw")
    check_rust("awkward.rs", edition="2018")


@pytest.mark.parametrize(
    "option",
    ["--use-core", "--dynamic-loading=Lib", "--enable-cxx-namespaces", "--rust-target=1.60"],
)
def test_an_option_that_the_classes_cannot_follow_is_refused(option):
    write("a.hpp", "inline int f() { return 1; }")
    result = sdkbind("a.hpp", "--shim=s.cpp", "-o", "a.rs", option, status=2)
    assert option.split("=")[0] in result.stderr
    assert os.listdir() == ["a.hpp"]
