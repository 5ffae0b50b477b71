"""Rust's classes for real libraries give no warning, and programs on them run with no leak."""

from pathlib import Path

import pytest

from support.shim import SANITIZE
from support.shim.libraries import LIBRARIES, bind_library, build_library_shim
from support.shim.rust import run_sanitized
from support.tools import check_rust

PROGRAMS = Path(__file__).with_name("shim_rust")
OPTIONS = {
    "leveldb": ["--role=leveldb::DB::Open:dbptr=owned"],
    "yaml": ["--instantiate=YAML::Node::as<int>"],
}


@pytest.mark.parametrize("name", LIBRARIES)
def test_the_bindings_give_no_warning(name):
    bind_library(name, "-o", "bindings.rs")
    check_rust(tool="clippy-driver", edition="2024")
    check_rust(tool="rustdoc")


@pytest.mark.parametrize("name", sorted(path.stem for path in PROGRAMS.glob("*.rs")))
def test_a_program(name):
    bind_library(name, "-o", "api.rs", *OPTIONS.get(name, []))
    build_library_shim(name, *SANITIZE)
    run_sanitized(PROGRAMS / f"{name}.rs", Path(f"lib{name}_shim.so").resolve())
