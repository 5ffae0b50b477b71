"""Rust's classes for real libraries give no warning, and programs on them run with no leak."""

from pathlib import Path

import pytest

from support.sdk_trees import musa_toolkit
from support.shim import SANITIZE
from support.shim.libraries import LIBRARIES, bind_library, build_library_shim
from support.shim.rust import run_sanitized
from support.tools import ROOT, SDKBIND, check_rust, run, sdkbind, write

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


def test_the_crate_and_a_packaged_crate_build_the_shim_of_an_sdk():
    musa_toolkit("musa", 40300)
    header = "namespace musa { namespace dnn { struct Handle { int GetDeviceId() const; }; } }"
    library = write(
        "mudnn.cpp", header + "int musa::dnn::Handle::GetDeviceId() const { return 3; }"
    )
    write("musa/include/mudnn.h", header)
    run("g++", "-shared", "-fPIC", library, "-o", "musa/lib/libmudnn.so")
    calls = "unsafe { assert_eq!(musa::dnn::Handle::new().unwrap().GetDeviceId(), Ok(3)) }"
    env = {"SDKBIND": SDKBIND, "MUSA_PATH": Path("musa").resolve()}

    package = ["package", "--lang=rust", "--name=dnn", "--into=made"]
    sdkbind(*package, "--sdk=musa", "--libs=mudnn", "--shim=dnn.cpp", env=env)
    write("made/tests/calls.rs", f"use dnn::*; #[test] fn calls() {{ {calls} }}")
    assert "1 passed" in run("cargo", "test", "--test=calls", cwd="made", env=env).stdout

    manifest = 'package = { name = "user", version = "0.1.0", edition = "2021" }\n'
    write("user/Cargo.toml", manifest + f'build-dependencies.sdkbind.path = "{ROOT}/packages/rust"')
    builder = 'sdkbind::Builder::sdk("musa").libs(["mudnn"]).shim("dnn.cpp").generate().unwrap()'
    write("user/build.rs", f'fn main() {{ {builder}.write_to_file("src/dnn.rs").unwrap() }}')
    write("user/src/main.rs", f'include!("dnn.rs"); fn main() {{ {calls} }}')
    run("cargo", "run", "--offline", cwd="user", env=env)
